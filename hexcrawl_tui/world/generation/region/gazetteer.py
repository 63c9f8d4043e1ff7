"""Puts words to the country: its terrains as the campaign calls them, and names for its places."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.tables import Library, Roller, Table
from hexcrawl_tui.basics.text import slug
from hexcrawl_tui.world.generation.region.country import Country
from hexcrawl_tui.world.specs import Feature, HexKey, Region
from hexcrawl_tui.world.terrain import Terrains

Named = TypeVar("Named", HexKey, Feature, Region)

TRIES = 4  # how often a place is rolled before its name is told apart by a qualifier
QUALIFIERS = ("Little", "Great", "Old", "New", "Upper", "Nether", "Far", "High", "Low", "Outer")


class Gazetteer:
    """No two things that it names have the same name."""

    def __init__(
        self, country: Country, tables: Library, seed: int, palette: Mapping[str, str]
    ) -> None:
        self.country, self.tables, self.seed = country, tables, seed
        self.terrain = [palette.get(name, name) for name in country.terrain]
        self.lineage = Terrains({}).lineage
        self._taken: set[str] = set()
        self._qualified: dict[str, Iterator[str]] = {}

    def stream(self, *name: str | int) -> Stream:
        return Stream(self.seed, "region", *name)

    def table(self, pattern: str, terrain: str) -> Table | None:
        """The table for `terrain`, or else for the nearest terrain that it is like."""
        tables = (self.tables.get(pattern.format(name)) for name in self.lineage(terrain))
        return next(filter(None, tables), None)

    def name(self, table: Table | str, stream: Stream) -> str:
        row = Roller(self.tables, stream).roll(table)
        return row.name or row.text

    def unique(self, roll: Callable[[], Named]) -> Named:
        for _ in range(TRIES):
            place = roll()
            if self._take(place.name):
                return place
        names = self._qualified.setdefault(place.name, _qualified(place.name))
        return replace(place, name=next(filter(self._take, names)))

    def _take(self, name: str) -> bool:
        before = len(self._taken)
        self._taken.add(slug(name))
        return len(self._taken) > before


def _qualified(name: str) -> Iterator[str]:
    article = "The " if name.startswith("The ") else ""
    yield from (f"{article}{word} {name.removeprefix(article)}" for word in QUALIFIERS)
    # The number goes first, where a long name's slug cannot lose it.
    yield from (f"{article}No. {number} {name.removeprefix(article)}" for number in count(2))
