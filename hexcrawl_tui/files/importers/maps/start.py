"""Chooses where the party starts on a map that does not say."""

from collections.abc import Iterator, Mapping, Set

from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.world.specs import HexKey

Position = tuple[int, int]  # column and row
Keys = Mapping[Position, HexKey]


def choose_start(
    layout: Layout, hexes: Set[Position], land: Set[Position], keys: Keys, gm_only: Set[Position]
) -> tuple[Position, str, bool]:
    """Return the start, the end of the report's sentence on it, and whether it needs a boat."""

    def best(area: list[Position]) -> Position:
        """Prefer a settlement, then a named hex, and among equals the nearest to the middle."""
        column, row = (sum(numbers) / len(area) for numbers in zip(*area, strict=True))
        shown = [at for at in area if at not in gm_only] or area
        named = [at for at in shown if at in keys and keys[at].name]
        settled = [at for at in shown if at in keys and keys[at].settlement]
        choices = [at for at in named if keys[at].settlement] or settled or named or shown
        return min(choices, key=lambda at: (at[0] - column) ** 2 + (at[1] - row) ** 2)

    largest = max(_connected_areas(layout, land or hexes), key=len)
    if not land:
        return best(largest), " with a boat, since the map has no land", True
    if len(largest) > 1:
        at = best(largest)
        kind = ", a settlement" if at in keys and keys[at].settlement else ""
        return at, f"{kind} on the largest stretch of land", False
    if islets := [at for at in sorted(land) if not hexes.isdisjoint(layout.around(*at))]:
        return best(islets), " with a boat, since no two land hexes touch", True
    return best(sorted(land)), ". It has no neighbours until you paint some", False


def _connected_areas(layout: Layout, hexes: Set[Position]) -> Iterator[list[Position]]:
    unseen = set(hexes)
    for first in sorted(hexes):
        if first in unseen:
            unseen.remove(first)
            area = [first]
            for at in area:
                for near in layout.around(*at):
                    if near in unseen:
                        unseen.remove(near)
                        area.append(near)
            yield area
