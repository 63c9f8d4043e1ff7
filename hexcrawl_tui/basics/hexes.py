"""Hex names and hex geometry.

A hex is identified by its canonical name, so it reads the same in code, saves and JSON. Names say
nothing of who is whose neighbour; that is the business of a `Layout`.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress, repeat
from typing import Literal, NamedTuple, NewType

from hexcrawl_tui.basics.errors import Refusal

Hex = NewType("Hex", str)
Position = tuple[int, int]  # a column and a row
Orientation = Literal["flat", "pointy"]
Parity = Literal["even", "odd"]
LabelStyle = Literal["0304", "03.04", "C4"]

_CANONICAL = re.compile(r"\d{4}|[1-9]\d\d\.[1-9]?\d\d|\d\d\.[1-9]\d\d", re.ASCII)
_NUMBERS = r"(\d\d)(\d\d)|(-?\d{1,4})\s*[.,]\s*(-?\d{1,4})"
_LETTERS = r"([A-Z]{1,2})(\d{1,3})"

# Axial steps, clockwise. A bearing's place in its layout's list is its face.
_AXIAL: dict[Orientation, dict[str, tuple[int, int]]] = {
    "flat": {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)},
    "pointy": {
        "NE": (1, -1),
        "E": (1, 0),
        "SE": (0, 1),
        "SW": (-1, 1),
        "W": (-1, 0),
        "NW": (0, -1),
    },
}
_BEARINGS = {orientation: tuple(steps) for orientation, steps in _AXIAL.items()}
COMPASS = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip
LEFT, RIGHT, ABOUT = -1, 1, 3  # turns, in faces clockwise


@lru_cache(maxsize=2048)  # Padding a number takes far longer than looking it up.
def _padded(number: int) -> str:
    return f"{number:02}"


def hex_at(column: int, row: int) -> Hex:
    dot = "" if 0 <= column < 100 and 0 <= row < 100 else "."
    return Hex(f"{_padded(column)}{dot}{_padded(row)}")


def hexes_in_row(columns: range, row: int) -> list[Hex]:
    """Give `hex_at` for each of `columns`, with less work."""
    end = f".{_padded(row)}"
    undotted = range(100) if 0 <= row < 100 else ()
    return [hex_at(at, row) if at in undotted else Hex(_padded(at) + end) for at in columns]


@lru_cache(maxsize=1 << 15)  # An export of a huge map goes over about so many, several times.
def position(hex: Hex) -> Position:
    """Give a hex's column and row."""
    column, dot, row = hex.partition(".")
    return (int(column), int(row)) if dot else divmod(int(hex), 100)


def parse_hex(name: str) -> Hex:
    """Read a hex as people name it: `0304`, `03.04`, `3,4` or `C4`."""
    if _CANONICAL.fullmatch(name):  # as nearly all are in a file, of which there may be thousands
        return Hex(name)
    if found := re.fullmatch(_NUMBERS, name.strip()):
        return hex_at(int(found[1] or found[3]), int(found[2] or found[4]))
    if found := re.fullmatch(_LETTERS, name.strip().upper()):
        column = sum((ord(letter) - 64) * 26**i for i, letter in enumerate(found[1][::-1]))
        return hex_at(column, int(found[2]))
    raise Refusal(f'"{name[:80]}" is not a hex. Write the column, then the row: 0304 or 3,4.')


def label(hex: Hex, style: LabelStyle) -> str:
    """Write a hex's name as the GM's book prints it."""
    if style == "0304":
        return hex
    column, row = position(hex)
    if style == "C4" and 0 < column <= 702 and 0 <= row < 1000:
        first, last = divmod(column - 1, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}{row}"
    return f"{_padded(column)}.{_padded(row)}"


class Layout(NamedTuple):
    """The shape of the hexes, and which columns sit lower (pointy: which rows sit right)."""

    orientation: Orientation = "flat"
    shifted: Parity = "even"

    @property
    def bearings(self) -> tuple[str, ...]:
        """The six directions, clockwise. The index of each is its face, and its sector less one."""
        return _BEARINGS[self.orientation]

    def is_shifted(self, line: int) -> bool:
        return line % 2 == (1 if self.shifted == "odd" else 0)

    def to_axial(self, column: int, row: int) -> tuple[int, int]:
        offset = 1 if self.shifted == "even" else 0
        if self.orientation == "flat":
            return column, row - (column + offset) // 2
        return column - (row + offset) // 2, row

    def from_axial(self, q: int, r: int) -> tuple[int, int]:
        offset = 1 if self.shifted == "even" else 0
        if self.orientation == "flat":
            return q, r + (q + offset) // 2
        return q + (r + offset) // 2, r

    def steps(self, column: int, row: int) -> tuple[Position, ...]:
        """List the columns and rows by which each neighbour differs, in the order of `bearings`."""
        return _steps(self, column % 2, row % 2)

    def around(self, column: int, row: int) -> list[Position]:
        """List the positions of the six neighbours, in the order of `bearings`."""
        return [(column + across, row + down) for across, down in self.steps(column, row)]

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        """List the six neighbours, in the order of `bearings`."""
        return _neighbours(self, hex)

    def neighbour(self, hex: Hex, bearing: str) -> Hex:
        return _neighbour(self, hex, bearing)

    def bearings_to(self, hex: Hex, ends: Iterable[Hex]) -> tuple[str, ...]:
        """List the bearings of some of a hex's neighbours, clockwise."""
        column, row = position(hex)
        taken = [(x - column, y - row) for x, y in map(position, ends)]
        return _bearings_of(self, column % 2, row % 2, *taken)

    def turn(self, bearing: str, faces: int) -> str:
        """Turn a bearing `faces` clockwise: see LEFT, RIGHT and ABOUT."""
        return self.bearings[(self.bearings.index(bearing) + faces) % 6]

    def flood(self, start: Position, inside: Callable[[Position], bool]) -> list[Position]:
        """List `start`, and all that is joined to it by hexes that are `inside`."""
        reached, seen = [start], {start}
        for column, row in reached:
            for across, down in self.steps(column, row):
                if (near := (column + across, row + down)) not in seen:
                    seen.add(near)
                    if inside(near):
                        reached.append(near)
        return reached

    def distance(self, start: Hex, end: Hex) -> int:
        (q, r), (to_q, to_r) = _axial(self, start), _axial(self, end)
        return (abs(q - to_q) + abs(r - to_r) + abs(q + r - to_q - to_r)) // 2

    def distances(self, start: Hex, ends: Iterable[Hex]) -> list[int]:
        return _distances(*_axial(self, start), map(_axial, repeat(self), ends))

    def within(self, centre: Hex, reach: int, least: int = 0) -> Iterator[Hex]:
        """Yield the hexes from `least` to `reach` steps from `centre`, the nearest first."""
        return chain.from_iterable(self.ring(centre, radius) for radius in range(least, reach + 1))

    def centre(self, hex: Hex) -> tuple[float, float]:
        """Give a hex's centre, with neighbours one unit apart and y growing southwards."""
        q, r = _axial(self, hex)
        if self.orientation == "flat":
            return q * 0.75**0.5, r + q / 2
        return q + r / 2, r * 0.75**0.5

    def bearing(self, start: Hex, end: Hex) -> str:
        """Give the bearing that points most nearly from `start` to `end`."""
        neighbours = _neighbours(self, start)
        if end not in neighbours:
            goal = complex(*self.centre(end))
            end = min(neighbours, key=lambda hex: abs(complex(*self.centre(hex)) - goal))
        return self.bearings[neighbours.index(end)]

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """List a shortest chain of neighbours from `start` to `end`, both included."""
        hexes = [start]
        while hexes[-1] != end:
            hexes.append(self.neighbour(hexes[-1], self.bearing(hexes[-1], end)))
        return hexes

    def ring(self, centre: Hex, radius: int) -> Iterator[Hex]:
        """Yield the hexes exactly `radius` steps from `centre`."""
        if radius == 0:
            yield centre
        steps = list(_AXIAL[self.orientation].values())
        q, r = _axial(self, centre)
        q, r = q + steps[4][0] * radius, r + steps[4][1] * radius
        for along_q, along_r in steps:
            for _ in range(radius):
                yield hex_at(*self.from_axial(q, r))
                q, r = q + along_q, r + along_r


class NearestFinder:
    """Finds which of many fixed hexes is nearest to another, without measuring to them all."""

    def __init__(self, layout: Layout, hexes: Iterable[Hex]) -> None:
        self._layout = layout
        ranked = sorted((_axial(layout, hex), index) for index, hex in enumerate(hexes))
        self._places, self._indexes = [one[0] for one in ranked], [one[1] for one in ranked]
        self._last = 0  # in `_places`

    def index(self, hex: Hex) -> int:
        """Give the index of the nearest hex, and of several the first. There must be one."""
        places, (q, r) = self._places, _axial(self._layout, hex)
        # No hex outside this strip of the map is as near as the one that was found last.
        (reach,) = _distances(q, r, [places[self._last]])
        first, end = bisect_left(places, (q - reach,)), bisect_left(places, (q + reach + 1,))
        distances = _distances(q, r, places[first:end])
        ranked = zip(distances, self._indexes[first:end], range(first, end), strict=True)
        _, index, self._last = min(ranked)
        return index


def _distances(q: int, r: int, ends: Iterable[tuple[int, int]]) -> list[int]:
    return [(abs(q - x) + abs(r - y) + abs(q + r - x - y)) // 2 for x, y in ends]


@lru_cache(maxsize=16)
def _steps(layout: Layout, column: int, row: int) -> tuple[Position, ...]:
    q, r = layout.to_axial(column, row)
    ends = (layout.from_axial(q + dq, r + dr) for dq, dr in _AXIAL[layout.orientation].values())
    return tuple((to_column - column, to_row - row) for to_column, to_row in ends)


@lru_cache(maxsize=1024)
def _bearings_of(layout: Layout, column: int, row: int, *steps: Position) -> tuple[str, ...]:
    return tuple(compress(layout.bearings, map(steps.__contains__, layout.steps(column, row))))


@lru_cache(maxsize=2048)
def _neighbours(layout: Layout, hex: Hex) -> tuple[Hex, ...]:
    column, row = position(hex)
    return tuple([hex_at(column + x, row + y) for x, y in layout.steps(column, row)])


@lru_cache(maxsize=2048)
def _neighbour(layout: Layout, hex: Hex, bearing: str) -> Hex:
    column, row = position(hex)
    across, down = _steps(layout, column % 2, row % 2)[layout.bearings.index(bearing)]
    return hex_at(column + across, row + down)


@lru_cache(maxsize=4096)
def _axial(layout: Layout, hex: Hex) -> tuple[int, int]:
    return layout.to_axial(*position(hex))
