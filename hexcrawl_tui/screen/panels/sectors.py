"""The close-up of a hex: its six sectors where they lie, beside what is known of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from hexcrawl_tui.game.rules.common.rule_set import Sector
from hexcrawl_tui.screen.lines import Line, Part, fitted

WIDTH = 30  # of the narrowest panel
NAME = 18  # characters of a feature's name that are sure to fit
_FLAT = (" / 1_ \\  ", "/6_  2_\\ ", "\\5_  3_/ ", " \\ 4_ /  ")
_POINTY = (" /6_ 1_\\  ", "|5_   2_| ", " \\4_ 3_/  ")
_SLOT = re.compile(r"(\d_)")  # a sector's number, and room for its sign


def close_up(sectors: Sequence[Sector]) -> Iterator[list[Part]]:
    if not any(one.explored or one.here or one.features for one in sectors):
        return
    outline = _FLAT if sectors[0].bearing == "N" else _POINTY
    slots = {f"{one.number}_": _signed(one) for one in sectors}
    notes, margin = list(_notes(sectors)), len(outline[0])
    for row, note in zip_longest(outline, notes):
        drawn = [slots.get(piece, (piece, "edge")) for piece in _SLOT.split(row or " " * margin)]
        yield [*drawn, *fitted(note or (), WIDTH - margin)]


def _signed(sector: Sector) -> Part:
    if sector.here:
        sign, role = "@", "party"
    elif sector.hiding:
        sign, role = "!", "secret"
    elif sector.features:
        sign, role = "*", "name"
    else:
        sign, role = (".", "good") if sector.explored else ("?", "dim")
    return f"{sector.number}{sign}", role


def _notes(sectors: Sequence[Sector]) -> Iterator[Line]:
    """What is left to do comes first, since a small screen may cut off the rest."""
    left = " ".join(str(one.number) for one in sectors if not one.explored)
    yield (("explore ", "dim"), (left, "text")) if left else (("all explored", "good"),)
    if hiding := " ".join(str(one.number) for one in sectors if one.hiding):
        yield ("hidden in ", "dim"), (hiding, "secret")
    for one in sectors:
        for name in one.features:
            options = name if len(name) <= NAME else name.removeprefix("The ")
            yield (f"{one.number} ", "name"), (options, "text")
