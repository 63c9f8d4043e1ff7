"""What is drawn on top of the land, and the legend that explains it."""

from collections.abc import Sequence

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.drawing.sprites import Mark
from hexcrawl_tui.game.views.land import LandView

PARTY, BELIEVED = Mark("(@)", "party"), Mark("(?)", "believed")
BEHIND, GOAL = Mark("(&)", "believed"), Mark(">X<", "route")
TRAIL, ROUTE = Mark("o", "trail", weak=True), Mark("x", "route", weak=True)


def marks(land: LandView, route: Sequence[Hex] = (), bearings: bool = False) -> dict[Hex, Mark]:
    """With `bearings`, the party's neighbours are numbered as the prompt numbers them."""
    found = dict.fromkeys(land.trail, TRAIL) | dict.fromkeys(route, ROUTE)
    found |= {hex: BEHIND for hex in land.left_behind if hex}
    if goal := route[-1] if route else land.goal:
        found[goal] = GOAL
    found[land.believed] = BELIEVED
    found[land.here] = PARTY
    for number, hex in enumerate(land.layout.neighbours(land.here) if bearings else (), 1):
        found[hex] = Mark(f"[{number}]", "choice")
    return found


def legend(land: LandView) -> list[tuple[Mark, str]]:
    signs = [
        (PARTY, "party"),
        (BELIEVED, "thinks it is here" * (land.believed != land.here)),
        (BEHIND, "left behind" * bool(land.left_behind)),
        (Mark("#", "name"), "settlement"),
        (Mark("*", "name"), "found"),
        (Mark("!", "secret"), "" if land.players else "not found"),
        (Mark("=", "road"), "road"),
        (Mark("~", "river"), "river"),
        (TRAIL, "trail"),
        (Mark("+", "label"), "visited"),
        (Mark(".", "label"), "seen"),
    ]
    return [(mark, meaning) for mark, meaning in signs if meaning]
