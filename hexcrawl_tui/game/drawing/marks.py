"""The signs that go on top of the land, and the legend that explains them."""

from collections.abc import Sequence
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.grid import LinkKind, link_name


class Mark(NamedTuple):
    """Up to three characters in the middle of a hex. A weak one goes beside a feature's."""

    text: str
    role: str
    weak: bool = False


PARTY, BELIEVED = Mark("(@)", "party"), Mark("(?)", "believed")
BEHIND, GOAL = Mark("(&)", "believed"), Mark(">X<", "route")
TRAIL, ROUTE = Mark("o", "trail", weak=True), Mark("x", "route", weak=True)
SETTLEMENT, FOUND, UNFOUND = Mark("#", "name"), Mark("*", "name"), Mark("!", "secret")
THREAD = Mark("?", "trail", weak=True)
LINK_MARKS: dict[LinkKind, Mark] = {
    "roads": Mark("-", "road"),
    "trails": Mark(":", "track"),
    "rivers": Mark("~", "river"),
    "barriers": Mark("X", "bad"),
    "fords": Mark("%", "river"),
    "bridges": Mark("H", "road"),
}


def marks(land: LandView, route: Sequence[Hex] = (), bearings: bool = False) -> dict[Hex, Mark]:
    """Place the party, its trail and its route. `bearings` numbers its neighbours too."""
    placed = dict.fromkeys(land.trail, TRAIL) | dict.fromkeys(route, ROUTE)
    placed |= {hex: BEHIND for hex in land.left_behind if hex}
    goal = route[-1] if route else land.goal
    if goal:
        placed[goal] = GOAL
    placed[land.believed] = BELIEVED
    placed[land.here] = PARTY
    if bearings:
        for number, hex in enumerate(land.layout.neighbours(land.here), 1):
            placed[hex] = Mark(f"[{number}]", "choice")
    return placed


def legend(land: LandView, layer: str, threads: bool = False) -> list[tuple[Mark, str]]:
    """List the marks that this map can show in a layer, each with its meaning."""
    shows_unfound = not land.players and (layer == "features" or land.has_few_keys)
    signs = [
        (PARTY, "party"),
        (BELIEVED, "thinks it is here" if land.believed != land.here else ""),
        (BEHIND, "left behind" if land.left_behind else ""),
        (THREAD, "thread" if threads or layer == "threads" else ""),
        (Mark("+", "label"), "visited" if layer == "numbers" else ""),
        (Mark(".", "label"), "seen" if layer == "numbers" else ""),
        (SETTLEMENT, "settlement"),
        (FOUND, "found"),
        (UNFOUND, "not found" if shows_unfound else ""),
        *((LINK_MARKS[kind], link_name(kind)) for kind in land.link_kinds),
        (TRAIL, "party's trail" if "trails" in land.link_kinds else "trail"),
    ]
    return [(mark, meaning) for mark, meaning in signs if meaning]
