"""Names a region's places, and keys its settlements and the secrets that rumours lead to."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import COMPASS
from hexcrawl_tui.basics.tables import Library, Roller, Table
from hexcrawl_tui.basics.text import count, slug
from hexcrawl_tui.world.generation.places import (
    make_hex_key,
    make_secret,
    make_settlement,
    rumour_text,
)
from hexcrawl_tui.world.generation.region.country import Country
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.grid import Terrains
from hexcrawl_tui.world.specs import Feature, HexKey, Region, Rumour

Named = TypeVar("Named", HexKey, Feature, Region)

TRIES = 4  # how often a place is rolled before its name is told apart by a qualifier
QUALIFIERS = ("Little", "Great", "Old", "New", "Upper", "Nether", "Far", "High", "Low", "Outer")


class Namer:
    """Rolls names for a country's places, so that no two are the same."""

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
        """Find the table for `terrain`, or else for the nearest terrain that it is like."""
        tables = (self.tables.get(pattern.format(name)) for name in self.lineage(terrain))
        return next(filter(None, tables), None)

    def name(self, table: Table | str, stream: Stream) -> str:
        row = Roller(self.tables, stream).roll(table)
        return row.name or row.text

    def unique(self, roll: Callable[[], Named]) -> Named:
        """Roll a place until its name is unused, or else add a qualifier to the name."""
        for _ in range(TRIES):
            place = roll()
            if self._take(place.name):
                return place
        names = self._qualified.setdefault(place.name, _qualified(place.name))
        return replace(place, name=next(filter(self._take, names)))

    def _take(self, name: str) -> bool:
        is_free = slug(name) not in self._taken
        self._taken.add(slug(name))
        return is_free


def _qualified(name: str) -> Iterator[str]:
    article = "The " if name.startswith("The ") else ""
    yield from (f"{article}{word} {name.removeprefix(article)}" for word in QUALIFIERS)
    # The number goes first, where a long name's slug cannot lose it.
    yield from (
        f"{article}No. {number} {name.removeprefix(article)}" for number in itertools.count(2)
    )


RUMOURS = 6  # at most: one for each of the settlements nearest the start
SECRET_REACH = 3  # how many hexes from its settlement a secret may lie


def key_settlement(namer: Namer, site: int) -> HexKey:
    lineage, stream = namer.lineage(namer.terrain[site]), namer.stream("town", site)
    key = namer.unique(lambda: make_settlement(namer.tables, lineage, stream))
    # A settlement is its own landmark, so that a lost party can recognise it.
    return replace(key, features=(Feature(key.name), *key.features))


def hide_secrets(
    namer: Namer, settlements: dict[int, HexKey], nearby: Sequence[int]
) -> tuple[dict[int, HexKey], list[Rumour]]:
    """Put a secret near each of the first of `nearby`. The party has heard the first rumour."""
    array, mainland = namer.country.array, namer.country.mainland
    keys: dict[int, HexKey] = {}
    rumours: list[Rumour] = []
    for site in nearby[:RUMOURS]:
        near = array.within(site, SECRET_REACH)
        if free := sorted(mainland.intersection(near).difference(settlements, keys)):
            stream = namer.stream("rumour", site)
            cell = stream.choice(free)
            keys[cell] = _key_secret(namer, cell)
            name = keys[cell].features[-1].name
            hearsay = rumour_text(namer.tables, stream, name, namer.terrain[cell])
            way = f"The talk puts it {directions(array, site, cell)} of {settlements[site].name}."
            rumours.append(Rumour(f"{hearsay} {way}", about=name, heard=not rumours))
    return keys, rumours


def directions(array: HexArray, start: int, end: int) -> str:
    """Say where `end` lies from `start`, such as `3 hexes north-east`."""
    hexes = array.hex(start), array.hex(end)
    return f"{count(array.layout.distance(*hexes), 'hex')} {COMPASS[array.layout.bearing(*hexes)]}"


def _key_secret(namer: Namer, cell: int) -> HexKey:
    """Key a hex with a secret. It gets a landmark too, since the lack of one would be a clue."""
    lineage, stream = namer.lineage(namer.terrain[cell]), namer.stream("secret", cell)
    key = make_hex_key(namer.tables, lineage, stream)
    secret = namer.unique(lambda: make_secret(namer.tables, lineage, stream))
    return replace(key, features=(*key.features, secret))
