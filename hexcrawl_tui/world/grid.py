"""The map that the GM drew: its terrain, roads and rivers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from hexcrawl_tui.basics.hexes import Hex, hex_at, position

NO_HEX = "."
MAX_SIDE = 1000


class Bounds(NamedTuple):
    """Columns and rows, both ends included."""

    left: int
    top: int
    right: int
    bottom: int

    def including(self, column: int, row: int) -> "Bounds":
        left, top, right, bottom = self
        return Bounds(min(left, column), min(top, row), max(right, column), max(bottom, row))


class Grid:
    """Terrain as rows of characters, so that a huge map costs no more to load than its text."""

    def __init__(self, first: Hex, rows: Sequence[str], legend: Mapping[str, str]) -> None:
        self.rows, self.legend = rows, legend
        self.left, self.top = position(first)

    @property
    def bounds(self) -> Bounds | None:
        if not self.rows:
            return None
        right = self.left + max(map(len, self.rows)) - 1
        return Bounds(self.left, self.top, right, self.top + len(self.rows) - 1)

    def terrain(self, hex: Hex) -> str | None:
        column, row = position(hex)
        x, y = column - self.left, row - self.top
        if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]):
            return self.legend.get(self.rows[y][x])
        return None

    def __iter__(self) -> Iterator[Hex]:
        for row, line in enumerate(self.rows, self.top):
            for column, character in enumerate(line, self.left):
                if character != NO_HEX:
                    yield hex_at(column, row)


class Links(Struct, frozen=True):
    """Roads, or rivers: which hexes each hex is joined to."""

    ends: dict[Hex, tuple[Hex, ...]]

    @classmethod
    def along(cls, chains: Sequence[Sequence[Hex]]) -> "Links":
        """Join each hex of each chain to the next."""
        ends: dict[Hex, tuple[Hex, ...]] = {}
        for chain in chains:
            for a, b in pairwise(chain):
                if b not in (known := ends.get(a, ())):
                    ends[a] = (*known, b)
                    ends[b] = (*ends.get(b, ()), a)
        return cls(ends)

    def __getitem__(self, hex: Hex) -> tuple[Hex, ...]:
        return self.ends.get(hex, ())

    def pairs(self) -> Iterator[tuple[Hex, Hex]]:
        """Yield each link once."""
        return ((a, b) for a, ends in self.ends.items() for b in ends if a < b)
