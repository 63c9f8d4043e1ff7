"""What the GM can have in hand. A tool turns a stroke over the map into changes to the file."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.editing import links, painting, regions
from hexcrawl_tui.files.editing.areas import connected_hexes
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import Terrain
from hexcrawl_tui.world.terrain import built_in_terrains
from hexcrawl_tui.world.true_map import TrueMap

_TINTS = (
    "#d06a4c", "#3f9b52", "#e0c070", "#9a7fc0", "#56c4c4", "#d878a8", "#a4c24a", "#e09040",
    "#7f96e0", "#a8a39c", "#25a878",
)  # fmt: skip


class Swatch(NamedTuple):
    key: str
    name: str
    look: Terrain


def region_look(name: str, number: int) -> Terrain:
    """Its initial, so that regions can be told apart without colour."""
    initial = (name.removeprefix("The ").removeprefix("the ") + "?")[0]
    mark = initial if cell_len(initial) == 1 else str(number % 10)
    return Terrain(glyph=f"{mark}   ", colour=_TINTS[number % len(_TINTS)])


class Tool:
    name = "key"
    advice = "Click or move to a hex, and Enter writes its key. This tool paints nothing."

    def __init__(self) -> None:
        self.chosen = ""  # a swatch's key

    def swatches(self, campaign: Campaign) -> list[Swatch]:
        return []

    def under(self, true_map: TrueMap, hex: Hex) -> str | None:
        """The key of the swatch that a hex has."""
        return None

    def stroke(self, true_map: TrueMap, hexes: Sequence[Hex], erasing: bool) -> list[Change]:
        raise Refusal("Take up terrain, a region, a road or a river first.")

    def fill(self, true_map: TrueMap, hex: Hex, erasing: bool) -> list[Change]:
        raise Refusal("Only terrain and regions can be filled.")

    def wipe(self, true_map: TrueMap, hex: Hex) -> list[Change]:
        """Erase all that this tool could have put in a hex."""
        return self.stroke(true_map, [hex], True)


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
        made = any(true_map.world.land.items())
        if true_map.terrain(hex) and (erasing or made):
            return self.stroke(
                true_map, connected_hexes(true_map.campaign.layout, hex, true_map.terrain), erasing
            )
        if made:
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
        return regions.fill_region(
            true_map.campaign, hex, self._region(erasing), world=true_map.world
        )


class LinkTool(Tool):
    advice = "A digit from 1 to 6 goes to that neighbour. Or drag from hex to hex."

    def __init__(self, kind: links.LinkKind) -> None:
        super().__init__()
        self.kind, self.name = kind, kind.removesuffix("s")

    def stroke(self, true_map: TrueMap, hexes: Sequence[Hex], erasing: bool) -> list[Change]:
        return self._along(true_map, list(pairwise(hexes)), erasing)

    def wipe(self, true_map: TrueMap, hex: Hex) -> list[Change]:
        return self._along(
            true_map, [(hex, end) for end in getattr(true_map, self.kind)(hex)], True
        )

    def _along(
        self, true_map: TrueMap, steps: list[tuple[Hex, Hex]], erasing: bool
    ) -> list[Change]:
        changes = links.edit_links(true_map.campaign, self.kind, steps, erasing)
        if erasing and not changes and any(b in getattr(true_map, self.kind)(a) for a, b in steps):
            raise Refusal(f"A {self.name} that play has made cannot be erased.")
        return changes
