"""The map that the GM drew: its grid, its roads and rivers, and its kinds of terrain."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import rtoml
from msgspec import Struct

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, hex_at, position
from hexcrawl_tui.world.specs import Terrain

NO_HEX = "."
MAX_SIDE = 1000
MAX_SIZE = 500  # hexes along a side of a generated map
_BETWEEN = re.compile(r"[\s;>]+|[-–,](?<=\d{4}.)|,\s")  # what may part the hexes of a chain


# The keys of `[map]` that join hexes. An edge is the face between two, and has one mark at most.
LinkKind = Literal["roads", "trails", "rivers", "barriers", "fords", "bridges"]
USUAL_KINDS: tuple[LinkKind, ...] = ("roads", "rivers")
EDGE_KINDS: tuple[LinkKind, ...] = ("barriers", "fords", "bridges")
LINK_KINDS: tuple[LinkKind, ...] = ("roads", "trails", "rivers", *EDGE_KINDS)
TerrainRows = dict[int, dict[int, str]]  # terrains by row, and then by column


def link_name(kind: LinkKind) -> str:
    return kind.removesuffix("s")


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

    @cached_property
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

    def differences(self, other: "Grid") -> set[Hex] | None:
        """List the hexes whose characters differ. None if the grids are not of one size."""
        if self.bounds != other.bounds:
            return None
        return {
            hex_at(column, row)
            for row, (mine, theirs) in enumerate(zip(self.rows, other.rows, strict=True), self.top)
            if mine != theirs
            for column, (one, another) in enumerate(zip_longest(mine, theirs), self.left)
            if one != another
        }

    def terrain_rows(self) -> TerrainRows:
        legend = self.legend
        return {
            row: {at: legend[one] for at, one in enumerate(line, self.left) if one != NO_HEX}
            for row, line in enumerate(self.rows, self.top)
        }

    def __iter__(self) -> Iterator[Hex]:
        for row, line in enumerate(self.rows, self.top):
            for column, character in enumerate(line, self.left):
                if character != NO_HEX:
                    yield hex_at(column, row)


class Links(Struct, frozen=True):
    """Roads, or rivers: which hexes each hex is joined to."""

    ends: Mapping[Hex, tuple[Hex, ...]]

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


@cache
def built_in_terrains() -> dict[str, Terrain]:
    written = rtoml.load(Path(__file__).with_name("terrains.toml"))
    return msgspec.convert(written, dict[str, Terrain])


class Terrains:
    """A campaign's terrains over the built-in ones. Names are in lower case."""

    def __init__(self, own: Mapping[str, Terrain]) -> None:
        self.specs = dict(built_in_terrains())
        for name, spec in own.items():
            self.specs[name] = _merged(spec, self.specs.get(name, Terrain()))
        self._resolved: dict[str, Terrain] = {}

    def lineage(self, name: str) -> list[str]:
        """List a terrain, what it is like, what that is like, and so on."""
        names: list[str] = []
        while name and name not in names:
            names.append(name)
            name = self.specs[name].like if name in self.specs else ""
        return names

    def __getitem__(self, name: str) -> Terrain:
        """Give a terrain with everything that it inherits filled in."""
        if name not in self._resolved:
            terrain = Terrain(glyph=name[:1] + "  ", colour="#a0a0a0", water=False)
            for ancestor in reversed(self.lineage(name)):
                terrain = _merged(self.specs.get(ancestor, Terrain()), terrain)
            self._resolved[name] = terrain
        return self._resolved[name]


def _merged(upper: Terrain, lower: Terrain) -> Terrain:
    return msgspec.structs.replace(lower, **msgspec.to_builtins(upper))


def chain_words(text: str) -> list[str]:
    """Split a road or a river into its hexes, as they are spelt."""
    if text.replace(" ", "").replace(".", "").isdigit():  # as most are, and much quicker to split
        return text.split()
    return [word for word in _BETWEEN.split(text) if word.strip("-–")]


def parse_size(text: str) -> tuple[int, int]:
    """Parse a size such as `20x15` into columns and rows."""
    found = re.fullmatch(r"\s*(\d{1,9})\s*[x×*]\s*(\d{1,9})\s*", text, re.IGNORECASE)
    if not found or not all(1 <= int(side) <= MAX_SIZE for side in found.groups()):
        raise Refusal(
            f"A size is columns by rows, such as 20x15, up to {MAX_SIZE}x{MAX_SIZE}; "
            f'not "{text[:40]}".'
        )
    return int(found[1]), int(found[2])
