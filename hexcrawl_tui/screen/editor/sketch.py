"""The editor's map: the land with the stroke in progress on it, and the mouse as a pen."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise

from textual import events

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.drawing.canvas import Canvas
from hexcrawl_tui.game.drawing.sprites import PARTY, Mark
from hexcrawl_tui.game.views.land import LandView, Tile
from hexcrawl_tui.screen.editor.brush import Brush
from hexcrawl_tui.screen.editor.tools import LinkTool, RegionTool, TerrainTool, region_look
from hexcrawl_tui.screen.panels.map import MapPanel
from hexcrawl_tui.screen.panels.panel import CommandChosen
from hexcrawl_tui.screen.state import WHOLE_MAP, PromptEntry
from hexcrawl_tui.world.specs import Terrain

START = Mark("(S)", "believed")
MIDDLE, RIGHT = 2, 3  # mouse buttons
_REGION = "\n"  # before a region's name where it stands in for a terrain's
_NO_REGION = Terrain(glyph=" ", colour="#606060")


class Sketch(LandView):
    """While the region tool is in hand, regions are drawn in place of terrain."""

    def __init__(self, brush: Brush) -> None:
        view = brush.gm
        super().__init__(view.rules, view.scene, players=False)
        self._tool, self._stroked, self._rubbing = brush.tool, set(brush.stroke), brush.rubbing
        self._chosen = brush.swatches[brush.place].name if brush.swatches else ""
        self._swatches = brush.swatches
        self._ends: dict[Hex, set[Hex]] = defaultdict(set)
        for a, b in pairwise(brush.stroke):
            self._ends[a].add(b)
            self._ends[b].add(a)

    def terrain(self, hex: Hex) -> str | None:
        terrain, tool = super().terrain(hex), self._tool
        if isinstance(tool, TerrainTool) and hex in self._stroked:
            return None if self._rubbing else self._chosen
        if terrain is None or not isinstance(tool, RegionTool):
            return terrain
        if hex in self._stroked:
            return _REGION + ("" if self._rubbing else self._chosen)
        at_sea = self.terrain_spec(terrain).water and hex not in self._true_map.campaign.listed
        return terrain if at_sea else _REGION + self._true_map.region(hex).name

    def terrain_spec(self, terrain: str) -> Terrain:
        if not terrain.startswith(_REGION):
            return super().terrain_spec(terrain)
        name = terrain[1:]
        return self._looks.get(name) or (region_look(name, len(name)) if name else _NO_REGION)

    @cached_property
    def _looks(self) -> dict[str, Terrain]:
        """A province is no swatch, and has none here."""
        return {one.name: one.look for one in self._swatches}

    def tile(self, hex: Hex) -> Tile | None:
        tile, tool = super().tile(hex), self._tool
        if not (tile and isinstance(tool, LinkTool) and hex in self._ends):
            return tile
        had, drawn = set(getattr(self._true_map, tool.kind)(hex)), self._ends[hex]
        ways = self._bearings(hex, tuple(had - drawn if self._rubbing else had | drawn))
        return tile._replace(roads=ways) if tool.kind == "roads" else tile._replace(rivers=ways)


class SketchPanel(MapPanel):
    def __init__(self, brush: Brush) -> None:
        super().__init__(blanks=True)
        self._brush = brush
        self._pointed: Hex | None = None  # by the mouse

    def land(self) -> tuple[LandView, object]:
        brush = self._brush
        shows_regions = isinstance(brush.tool, RegionTool)
        return Sketch(brush), (self.land_stamp, shows_regions, tuple(brush.stroke))

    def marks(self) -> dict[Hex, Mark]:
        land = self.view.land
        marks = {self._brush.gm.campaign.start: START, land.here: PARTY}
        if isinstance(self._brush.tool, LinkTool) and self.zoom < WHOLE_MAP - 1:
            for number, hex in enumerate(land.layout.neighbours(self.cursor), 1):
                marks[hex] = Mark(str(number), "choice", weak=True)
        return marks

    def watch_entry(self, old: PromptEntry, new: PromptEntry) -> None:
        self._redraw_if_current()  # The brush may have changed.

    def _cursor_moved(self) -> None:
        self._brush.follow()
        if self._brush.stroke or isinstance(self._brush.tool, LinkTool):
            self.redraw()
        else:
            super()._cursor_moved()

    def _follow(self, canvas: Canvas, width: int, height: int) -> bool:
        """The map must not slide from under the mouse."""
        if self.cursor != self._pointed:
            self._pointed = None
        return not self._pointed and super()._follow(canvas, width, height)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.prevent_default()
        if not (hex := self.hex_under(event)):
            return
        brush, self._pointed = self._brush, hex
        self.app.attempt(brush.lift)
        self._brush.state.point(hex)
        if event.ctrl or event.button == MIDDLE:
            self.post_message(CommandChosen("fill"))
        elif brush.tool.name != "key":
            self.capture_mouse()
            brush.put_down(hex, erasing=event.button == RIGHT)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        dragging = self.app.mouse_captured is self and self.size.contains(event.x, event.y)
        if dragging and (hex := self.hex_under(event)) and hex != self.cursor:
            self._pointed = hex
            self._brush.state.point(hex)

    def on_mouse_up(self) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self.app.attempt(self._brush.lift)
