"""A region's own encounter table, dealt from the tables of its terrains."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.tables import Row, Table, TableSpec

SIDES, ROWS, QUIET_ROWS = 20, 12, 2


class Deck:
    """A terrain's table, sorted once for all the regions that draw on it."""

    def __init__(self, table: Table) -> None:
        rows = list(zip(table.rows, table.odds(), strict=True))
        self.quiet = [row for row, odds in rows if row.quiet and odds]
        self.eventful = [row for row, odds in rows if not row.quiet and odds]
        self.quiet_in_1000 = sum(round(odds * 1000) for row, odds in rows if row.quiet)


def deal_table(decks: Sequence[tuple[Deck, int]], stream: Stream, about: str) -> TableSpec:
    """A d20 table. Each deck comes with its number of hexes, and has a say in proportion."""
    calm = sum(deck.quiet_in_1000 * hexes for deck, hexes in decks)
    quiet_faces = round(SIDES * calm / (1000 * sum(hexes for _, hexes in decks)))
    if any(deck.eventful for deck, _ in decks):
        quiet_faces = min(quiet_faces, SIDES - 1)
    wanted = min(ROWS - min(QUIET_ROWS, quiet_faces), SIDES - quiet_faces)
    eventful = _deal([(deck.eventful, hexes) for deck, hexes in decks], wanted, stream)
    wanted = min(ROWS - len(eventful), quiet_faces)
    quiet = _deal([(deck.quiet, hexes) for deck, hexes in decks], wanted, stream)
    rows = (*_widened(quiet, quiet_faces), *_widened(eventful, SIDES - quiet_faces))
    return TableSpec(dice=f"d{SIDES}", about=about, rows=rows)


def _deal(piles: Sequence[tuple[list[Row], int]], number: int, stream: Stream) -> list[Row]:
    """Up to `number` different rows. A pile with twice the hexes is dealt from twice as often."""
    turns = [
        ((turn + 0.5) / hexes, replace(row, roll=None, weight=1))
        for rows, hexes in piles
        for turn, row in enumerate(stream.shuffled(rows)[:number])
    ]
    turns.sort(key=lambda turn: turn[0])
    return list(dict.fromkeys(row for _, row in turns))[:number]


def _widened(rows: Sequence[Row], faces: int) -> list[Row]:
    """`rows` sharing `faces` of the die as evenly as they can."""
    if not rows:
        return []
    ends = pairwise(faces * place // len(rows) for place in range(len(rows) + 1))
    return [replace(row, weight=high - low) for row, (low, high) in zip(rows, ends, strict=True)]
