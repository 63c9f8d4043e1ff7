"""Where the party starts on a map that does not say."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.world.specs import HexKey

Position = tuple[int, int]  # column and row


class Choice(NamedTuple):
    at: Position
    remark: str  # how the report's sentence about it ends
    boat: bool = False


def choose_start(
    layout: Layout,
    hexes: Set[Position],
    land: Set[Position],
    keys: Mapping[Position, HexKey],
    gm_only: Set[Position],
) -> Choice:
    """A hex of the largest land mass: a settlement, else a named hex, else the middle one."""
    if not land:
        sea = max(_masses(layout, hexes), key=len)
        return Choice(_best(sea, keys, gm_only), " with a boat, since the map has no land", True)
    mass = max(_masses(layout, land), key=len)
    if len(mass) > 1:
        at = _best(mass, keys, gm_only)
        settled = at in keys and keys[at].settlement
        return Choice(at, ", a settlement" * settled + " on the largest stretch of land")
    if islets := [at for at in sorted(land) if not hexes.isdisjoint(layout.around(*at))]:
        remark = " with a boat, since no two land hexes touch"
        return Choice(_best(islets, keys, gm_only), remark, True)
    return Choice(_best(sorted(land), keys, gm_only), ". It has no neighbours until you paint some")


def _masses(layout: Layout, hexes: Set[Position]) -> Iterator[list[Position]]:
    unseen = set(hexes)
    for first in sorted(hexes):
        if first in unseen:
            unseen.remove(first)
            mass = [first]
            for at in mass:
                for near in layout.around(*at):
                    if near in unseen:
                        unseen.remove(near)
                        mass.append(near)
            yield mass


def _best(
    mass: list[Position], keys: Mapping[Position, HexKey], gm_only: Set[Position]
) -> Position:
    column, row = (sum(numbers) / len(mass) for numbers in zip(*mass, strict=True))
    shown = [at for at in mass if at not in gm_only] or mass
    named = [at for at in shown if at in keys and keys[at].name]
    settled = [at for at in shown if at in keys and keys[at].settlement]
    best = [at for at in named if keys[at].settlement] or settled or named or shown
    return min(best, key=lambda at: (at[0] - column) ** 2 + (at[1] - row) ** 2)
