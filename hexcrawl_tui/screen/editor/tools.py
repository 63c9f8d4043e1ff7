"""The editor's tools, which turn strokes into edits, and the brush that holds the selected one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.editing import links, painting, regions
from hexcrawl_tui.files.editing.areas import connected_hexes
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.game.drawing.layers import TINTS
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import EDGE_KINDS, LinkKind, built_in_terrains
from hexcrawl_tui.world.specs import Terrain
from hexcrawl_tui.world.true_map import TrueMap

PAGE_SIZE = 9  # swatches, one for each digit but the eraser's


class Swatch(NamedTuple):
    """A terrain or a region that can be painted with."""

    key: str
    name: str
    look: Terrain


def region_look(name: str, number: int) -> Terrain:
    """Make a colour and a glyph for a region. The glyph is its initial, for mono themes."""
    initial = (name.removeprefix("The ").removeprefix("the ") + "?")[0]
    mark = initial if cell_len(initial) == 1 else str(number % 10)
    return Terrain(glyph=mark, colour=TINTS[number % len(TINTS)])


class Tool:
    """The base of the tools, which refuses whatever a subclass does not do."""

    name: str
    advice: str  # how to use it, shown under the map

    def __init__(self) -> None:
        self.chosen = ""  # a swatch's key

    def swatches(self, campaign: Campaign) -> list[Swatch]:
        return []

    def under(self, true_map: TrueMap, hex: Hex) -> str | None:
        """Return the key of the swatch that a hex is painted with."""
        return None

    def stroke(self, true_map: TrueMap, hexes: Sequence[Hex], erasing: bool) -> list[Change]:
        raise Refusal("Take up terrain, a region, a road or a river first.")

    def fill(self, true_map: TrueMap, hex: Hex, erasing: bool) -> list[Change]:
        raise Refusal("Only terrain and regions can be filled.")

    def erase(self, true_map: TrueMap, hex: Hex) -> list[Change]:
        """Erase all that this tool could have put in a hex."""
        return self.stroke(true_map, [hex], True)


class KeyTool(Tool):
    name = "key"
    advice = "Click or move to a hex, and Enter writes its key. This tool paints nothing."


class TerrainTool(Tool):
    name = "terrain"
    advice = "A digit picks a terrain. Enter or a click paints it, even past the edge."

    def __init__(self) -> None:
        super().__init__()
        self._order: dict[str, None] = {}  # A terrain keeps its digit while the editor is open.

    def swatches(self, campaign: Campaign) -> list[Swatch]:
        basic = [name for name, one in built_in_terrains().items() if not one.like]
        basic = sorted(basic, key=lambda name: name != "ocean" and name not in basic[:6])
        own = [name for name in campaign.terrains.specs if name not in built_in_terrains()]
        self._order |= dict.fromkeys([*campaign.grid.legend.values(), *own, *basic, self.chosen])
        known = filter(campaign.plays_as.get, self._order)
        return [Swatch(name, name, campaign.terrains[name]) for name in known]

    def under(self, true_map: TrueMap, hex: Hex) -> str | None:
        return true_map.terrain(hex)

    def stroke(self, true_map: TrueMap, hexes: Sequence[Hex], erasing: bool) -> list[Change]:
        if not erasing:
            return painting.paint(true_map.campaign, hexes, self.chosen)
        changes = painting.erase(true_map.campaign, hexes)
        if not changes and any(map(true_map.terrain, hexes)):
            raise Refusal("Land that play has made cannot be erased. Paint over it.")
        return changes

    def fill(self, true_map: TrueMap, hex: Hex, erasing: bool) -> list[Change]:
        grown_in_play = any(true_map.world.land)
        if true_map.terrain(hex) and (erasing or grown_in_play):
            area = connected_hexes(true_map.campaign.layout, hex, true_map.terrain)
            return self.stroke(true_map, area, erasing)
        if grown_in_play:
            raise Refusal("The unknown has no edge to fill to. Draw over it with the pen.")
        return [] if erasing else painting.fill(true_map.campaign, hex, self.chosen)


class RegionTool(Tool):
    name = "region"
    advice = "A digit picks a region, and Enter or a click puts a hex in it."

    def swatches(self, campaign: Campaign) -> list[Swatch]:
        names = {key: region.name or key for key, region in campaign.spec.regions.items()}
        return [
            Swatch(key, name, region_look(name, n)) for n, (key, name) in enumerate(names.items())
        ]

    def under(self, true_map: TrueMap, hex: Hex) -> str | None:
        return true_map.campaign.region(hex)

    def _region(self, erasing: bool) -> str | None:
        if not (erasing or self.chosen):
            raise Refusal("There is no region to paint with. Make a new one first.")
        return None if erasing else self.chosen

    def stroke(self, true_map: TrueMap, hexes: Sequence[Hex], erasing: bool) -> list[Change]:
        on_land = list(filter(true_map.terrain, hexes)) or hexes
        changes = regions.paint_region(true_map.campaign, on_land, self._region(erasing))
        if erasing and not changes and any(true_map.region(hex).name for hex in on_land):
            raise Refusal("That belongs to the nearest centre or province. Paint another over it.")
        return changes

    def fill(self, true_map: TrueMap, hex: Hex, erasing: bool) -> list[Change]:
        return regions.fill_region(true_map.campaign, hex, self._region(erasing), true_map.world)


class LinkTool(Tool):
    """Draws links between hexes. If it has several kinds, the digits after 6 choose one."""

    def __init__(self, name: str, *kinds: LinkKind) -> None:
        super().__init__()
        self.name, self.kinds, self.kind = name, kinds, kinds[0]
        if self.kind in EDGE_KINDS:
            self.advice = "A digit from 1 to 6 marks that side of the hex. Or drag across a side."
        else:
            self.advice = "A digit from 1 to 6 goes to that neighbour. Or drag from hex to hex."

    def ends(self, true_map: TrueMap, hex: Hex) -> tuple[Hex, ...]:
        """List the hexes that this kind of link joins `hex` to."""
        return true_map.links(hex).get(self.kind, ())

    def stroke(self, true_map: TrueMap, hexes: Sequence[Hex], erasing: bool) -> list[Change]:
        return self._edit_links(true_map, list(pairwise(hexes)), erasing)

    def erase(self, true_map: TrueMap, hex: Hex) -> list[Change]:
        around = true_map.campaign.layout.neighbours(hex)
        return self._edit_links(true_map, [(hex, end) for end in around], True)

    def _edit_links(
        self, true_map: TrueMap, steps: list[tuple[Hex, Hex]], erasing: bool
    ) -> list[Change]:
        changes = [
            change
            for kind in (self.kinds if erasing else [self.kind])
            for change in links.edit_links(true_map.campaign, kind, steps, erasing)
        ]
        if erasing and not changes and any(b in self.ends(true_map, a) for a, b in steps):
            raise Refusal(f"A {self.name} that play has made cannot be erased.")
        return changes


class Brush:
    """The selected tool and its stroke. A stroke becomes one edit when it is finished."""

    def __init__(self, state: ScreenState) -> None:
        self.state = state
        tools = (
            TerrainTool(),
            RegionTool(),
            LinkTool("road", "roads", "trails"),
            LinkTool("river", "rivers"),
            LinkTool("edge", *EDGE_KINDS),
            KeyTool(),
        )
        self.tools = {tool.name: tool for tool in tools}
        self.tool: Tool = tools[0]
        self.erasing = False
        self.stroke: list[Hex] = []
        self.stroke_erases = False
        self._cache: tuple[object, Tool | None, list[Swatch]] = None, None, []  # of `swatches`

    @property
    def gm(self) -> GMView:
        """The GM's view. Unlike `state.gm`, it is not refused while the editor is closing."""
        return self.state.store.gm_view

    @property
    def swatches(self) -> list[Swatch]:
        """What the tool can paint. If the chosen one has gone, as by undo, the first is chosen."""
        campaign, tool = self.gm.campaign, self.tool
        if self._cache[0] is not campaign or self._cache[1] is not tool:
            self._cache = campaign, tool, (swatches := tool.swatches(campaign))
            if all(one.key != tool.chosen for one in swatches):
                tool.chosen = swatches[0].key if swatches else ""
        return self._cache[2]

    @property
    def chosen_index(self) -> int:
        return next((n for n, one in enumerate(self.swatches) if one.key == self.tool.chosen), 0)

    @property
    def page(self) -> list[Swatch]:
        """The page of swatches that has the chosen one."""
        first = self.chosen_index - self.chosen_index % PAGE_SIZE
        return self.swatches[first : first + PAGE_SIZE]

    def choose(self, key: str) -> None:
        self.tool.chosen, self.erasing, self._cache = key, False, (None, None, [])
        self.changed()

    def changed(self) -> None:
        """Have the editor's panels drawn again."""
        self.state.say("")

    def start_stroke(self, hex: Hex, erasing: bool = False) -> None:
        self.stroke, self.stroke_erases = [hex], erasing or self.erasing
        self.changed()

    def extend_stroke(self) -> None:
        """Draw on to the cursor. A road or a river is shortened by going back along it."""
        stroke, cursor = self.stroke, self.state.cursor
        if stroke and isinstance(self.tool, LinkTool) and stroke[-2:-1] == [cursor]:
            stroke.pop()
        elif stroke:
            stroke += self.state.view.land.layout.line(stroke[-1], cursor)[1:]

    def finish_stroke(self) -> None:
        hexes, self.stroke = self.stroke, []
        if hexes:
            before = self.state.view
            try:
                self.apply(hexes, self.stroke_erases)
            finally:
                if self.state.view is before:  # No edit has wiped the stroke off the screen.
                    self.changed()

    def apply(self, hexes: list[Hex], erasing: bool) -> None:
        """Edit the campaign with the tool's stroke over `hexes`."""
        changes = self.tool.stroke(self.gm.scene.true_map, hexes, erasing)
        self.state.store.edit(f"{'erasing' if erasing else 'drawing'} {self.tool.name}", changes)
