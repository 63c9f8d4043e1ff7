"""The editor's panels: the map that is drawn on, the tabs of tools, and the palette."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from math import ceil

from textual import events
from textual.dom import DOMNode
from textual.reactive import var

from hexcrawl_tui.basics.hexes import COMPASS, Hex
from hexcrawl_tui.game.drawing.canvas import Canvas
from hexcrawl_tui.game.drawing.marks import LINK_MARKS, PARTY, Mark
from hexcrawl_tui.game.drawing.sprites import swatch
from hexcrawl_tui.game.views.land import LandView, Tile
from hexcrawl_tui.screen.editor.tools import (
    PAGE_SIZE,
    Brush,
    KeyTool,
    LinkTool,
    RegionTool,
    TerrainTool,
    region_look,
)
from hexcrawl_tui.screen.lines import Line, Part, heading, length
from hexcrawl_tui.screen.panels.map import MapPanel
from hexcrawl_tui.screen.panels.panel import CommandChosen, Panel
from hexcrawl_tui.screen.state import WHOLE_MAP, Displayed, PromptEntry
from hexcrawl_tui.world.grid import LINK_KINDS, LinkKind, link_name
from hexcrawl_tui.world.specs import Terrain

START = Mark("(S)", "believed")
MIDDLE, RIGHT = 2, 3  # mouse buttons
_REGION_PREFIX = "\n"  # before a region's name where it stands in for a terrain's
_NO_REGION = Terrain(glyph=" ", colour="#606060")
_KEY_TOOL_COMMANDS = (
    "key hex",
    "features",
    "reroll",
    "reveal",
    "start",
    "paste key",
    "grow",
    "title",
)


class EditorLandView(LandView):
    """The GM's land with the unfinished stroke on it. The region tool shows regions as terrain."""

    def __init__(self, brush: Brush) -> None:
        view = brush.gm
        super().__init__(view.rules, view.scene, players=False)
        self._tool, self._stroked, self._erases = brush.tool, set(brush.stroke), brush.stroke_erases
        self._chosen = brush.swatches[brush.chosen_index].name if brush.swatches else ""
        self._looks = {one.name: one.look for one in brush.swatches}  # A province has none.
        self._ends: dict[Hex, set[Hex]] = defaultdict(set)
        for a, b in pairwise(brush.stroke):
            self._ends[a].add(b)
            self._ends[b].add(a)

    def terrain(self, hex: Hex) -> str | None:
        terrain, tool = super().terrain(hex), self._tool
        if isinstance(tool, TerrainTool) and hex in self._stroked:
            return None if self._erases else self._chosen
        if terrain is None or not isinstance(tool, RegionTool):
            return terrain
        if hex in self._stroked:
            return _REGION_PREFIX + ("" if self._erases else self._chosen)
        at_sea = self.terrain_spec(terrain).water and hex not in self._true_map.campaign.listed
        return terrain if at_sea else _REGION_PREFIX + self._true_map.region(hex).name

    def terrain_spec(self, terrain: str) -> Terrain:
        if not terrain.startswith(_REGION_PREFIX):
            return super().terrain_spec(terrain)
        name = terrain[1:]
        return self._looks.get(name) or (region_look(name, len(name)) if name else _NO_REGION)

    @cached_property
    def link_kinds(self) -> tuple[LinkKind, ...]:
        """Every kind while a link is being drawn, since it may be the map's first of its kind."""
        return LINK_KINDS if self._ends and isinstance(self._tool, LinkTool) else super().link_kinds

    def tile(self, hex: Hex) -> Tile | None:
        tile, tool = super().tile(hex), self._tool
        if not (tile and isinstance(tool, LinkTool) and hex in self._ends):
            return tile
        had, drawn = set(tool.ends(self._true_map, hex)), self._ends[hex]
        ways = self.layout.bearings_to(hex, had - drawn if self._erases else had | drawn)
        return tile.with_links(tool.kind, ways)


class WithBrush(DOMNode):
    """The reactive that the editor and its panels have in common. Each opening has a new brush."""

    brush: var[Brush] = var(None, init=False)  # type: ignore[arg-type]  # set before it is read


class EditorMap(MapPanel, WithBrush):
    """The map panel, in which the mouse draws, erases and fills."""

    def __init__(self) -> None:
        super().__init__(blanks=True)
        self.data_bind(WithBrush.brush)
        self._mouse_hex: Hex | None = None  # while the mouse has put the cursor there

    def watch_brush(self) -> None:
        """Have the next drawing start afresh, with the cursor in the middle."""
        self._canvas, self._framed_for, self._mouse_hex = None, (), None

    def land(self) -> tuple[LandView, object, tuple[Hex, ...]]:
        brush = self.brush
        return EditorLandView(brush), isinstance(brush.tool, RegionTool), tuple(brush.stroke)

    def marks(self) -> dict[Hex, Mark]:
        land = self.view.land
        marks = {self.brush.gm.campaign.start: START, land.here: PARTY}
        if isinstance(self.brush.tool, LinkTool) and self.zoom < WHOLE_MAP - 1:
            for number, hex in enumerate(land.layout.neighbours(self.cursor), 1):
                marks[hex] = Mark(str(number), "choice", weak=True)
        return marks

    def watch_entry(self, old: PromptEntry, new: PromptEntry) -> None:
        self._redraw_if_current()  # The brush may have changed.

    def _cursor_moved(self) -> None:
        self.brush.extend_stroke()
        if self.brush.stroke or isinstance(self.brush.tool, LinkTool):
            self.redraw()
        else:
            super()._cursor_moved()

    def _follow(self, canvas: Canvas, width: int, height: int) -> bool:
        """Scroll to the cursor, unless that would slide the map from under the mouse."""
        if self.cursor != self._mouse_hex:
            self._mouse_hex = None
        return not self._mouse_hex and super()._follow(canvas, width, height)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.prevent_default()
        if not (hex := self.hex_under(event)):
            return
        brush, self._mouse_hex = self.brush, hex
        self.app.attempt(brush.finish_stroke)
        self.brush.state.point(hex)
        if event.ctrl or event.button == MIDDLE:
            self.post_message(CommandChosen("fill"))
        elif not isinstance(brush.tool, KeyTool):
            self.capture_mouse()
            brush.start_stroke(hex, erasing=event.button == RIGHT)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        dragging = self.app.mouse_captured is self and self.size.contains(event.x, event.y)
        if dragging and (hex := self.hex_under(event)) and hex != self.cursor:
            self._mouse_hex = hex
            self.brush.state.point(hex)

    def on_mouse_up(self) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self.app.attempt(self.brush.finish_stroke)


class ToolTabs(Panel, WithBrush):
    BINDS = (WithBrush.brush, Displayed.entry)
    DEFAULT_CSS = "ToolTabs { height: 1; }"

    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._keys = keys
        self._ends: list[tuple[int, str]] = []  # each tab's last column, and its command

    def lines(self, width: int, height: int) -> list[Line]:
        parts: list[Part] = [(" EDITOR ", "title")] if width >= 62 else []
        gap = " " if width >= 54 else ""
        self._ends = []
        for name, tool in self.brush.tools.items():
            key = self._keys.get(f"{name} tool", "")
            if tool is self.brush.tool:
                parts += [(f"[{key} {name}]", "chosen")]
            else:
                parts += [(f" {key}", "title"), (f" {name}{gap}", "text")]
            self._ends.append((length(parts), f"{name} tool"))
        return [tuple(parts)]

    def on_click(self, event: events.Click) -> None:
        if command := next((name for end, name in self._ends if event.x < end), None):
            self.post_message(CommandChosen(command))


class Palette(Panel, WithBrush):
    BINDS = (WithBrush.brush, Displayed.entry)
    DEFAULT_CSS = "Palette { height: 12; }"

    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._keys = keys
        self._commands: list[str] = []  # by line

    def _entries(self) -> list[tuple[str, Line]]:
        """List the palette's lines, each with the command that it runs."""
        brush, tool = self.brush, self.brush.tool
        if isinstance(tool, KeyTool):
            return [(name, ((name, "text"),)) for name in _KEY_TOOL_COMMANDS]
        page = brush.page  # first, as it chooses a swatch if none is chosen
        in_use = None if brush.erasing else tool.chosen
        looks: list[Line] = [
            (swatch(one.look), (" ", "text"), _name(one.name, one.key == in_use)) for one in page
        ]
        if isinstance(tool, LinkTool):
            looks = [((COMPASS[way], "text"),) for way in self.view.land.layout.bearings]
            for kind in tool.kinds if len(tool.kinds) > 1 else ():
                mark, chosen = LINK_MARKS[kind], kind == tool.kind and not brush.erasing
                looks.append(((f"{mark.text * 3} ", mark.role), _name(link_name(kind), chosen)))
        entries = [(f"swatch {number}", look) for number, look in enumerate(looks, 1)]
        entries.append(("eraser", (_name("eraser", brush.erasing),)))
        if not isinstance(tool, LinkTool):
            entries.append(("new", ((f"a new {tool.name}", "dim"),)))
        return entries

    def lines(self, width: int, height: int) -> list[Line]:
        brush, keys, entries = self.brush, self._keys, self._entries()
        page, pages = brush.chosen_index // PAGE_SIZE + 1, ceil(len(brush.swatches) / PAGE_SIZE)
        turn = f"{page} of {pages}, {keys.get('more swatches', ':')} for more"
        self._commands = ["more swatches", *(command for command, _ in entries)]
        return [
            heading(brush.tool.name.upper(), width, turn if pages > 1 else ""),
            *(((f"{keys.get(command, ':')} ", "title"), *line) for command, line in entries),
        ]

    def on_click(self, event: events.Click) -> None:
        if event.y < len(self._commands):
            self.post_message(CommandChosen(self._commands[event.y]))


def _name(name: str, chosen: bool) -> Part:
    return (f"[{name}]", "chosen") if chosen else (name, "text")
