"""The close-up of a hex's six sectors."""

from collections.abc import Iterator

from hexcrawl_tui.rules.common.ruleset import Sector
from hexcrawl_tui.tui.lines import Part

_CLOSE_UP = ("   ___ ___ ", "  / 6 | 1 \\", " < 5  |  2 >", "  \\_4_|_3_/")


def close_up(sectors: tuple[Sector, ...]) -> Iterator[list[Part]]:
    """The six sectors, clockwise from the top right, beside a count of those covered."""
    if not any(one.explored or one.here or one.features for one in sectors):
        return
    by_number = {str(one.number): one for one in sectors}
    covered = f"{sum(one.explored for one in sectors)} of 6 covered"
    notes = ("", covered, "@ here  . covered", "* something found")
    for row, note in zip(_CLOSE_UP, notes, strict=True):
        parts = [_sector(by_number[c]) if c in by_number else (c, "edge") for c in f"{row:13}"]
        yield [*parts, (note, "dim")]


def _sector(sector: Sector) -> Part:
    if sector.here:
        return "@", "party"
    if sector.features:
        return "*", "name"
    return (".", "good") if sector.explored else (str(sector.number), "dim")
