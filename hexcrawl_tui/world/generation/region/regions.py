"""Divides the country into named regions, each with an encounter table from its terrains."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.tables import Row, Table, TableSpec
from hexcrawl_tui.basics.text import listing, slug
from hexcrawl_tui.world.generation.region.country import Country
from hexcrawl_tui.world.generation.region.fields import sample
from hexcrawl_tui.world.generation.region.keys import Namer
from hexcrawl_tui.world.generation.region.landscape import HOT
from hexcrawl_tui.world.specs import Region

FEWEST_REGIONS, MOST_REGIONS, SMALLEST_REGION = 3, 150, 6  # the last in hexes of land
MAIN_TERRAINS, MAIN_SHARE = 4, 0.1  # the most that a table draws on, and the least that counts
# A region is named for what strikes a traveller, which is seldom its grass.
PROMINENCE = {"grassland": 0.5, "moor": 1.0, "mountain": 2.0, "swamp": 1.6, "desert": 1.3}


class Regions(NamedTuple):
    specs: dict[str, Region]
    tables: dict[str, TableSpec]
    home: Region  # where the party starts


def make_regions(namer: Namer, start: int, encounters: str) -> Regions:
    country = namer.country
    array, centres = country.array, _centres(country)
    # At one cost for every cell, a centre takes just the hexes that `Region.centre` gives it.
    nearest = array.nearest_sources(centres, [1 if row else 0 for row in array.row]).source
    lands: dict[int, Counter[str]] = {centre: Counter() for centre in centres}
    pairs = Counter([(nearest[cell], namer.terrain[cell]) for cell in country.land])
    for (centre, terrain), hexes in pairs.items():
        lands[centre][terrain] = hexes

    terrain_rows = cache(_TerrainRows)
    regions, tables = {}, {}
    for centre, land in lands.items():
        name, title = _name(namer, centre, land), ""
        if sources := _sources(namer, land, encounters):
            title = f"{name} encounters"
            tables[title] = _mix_tables(
                [(terrain_rows(table), hexes) for table, hexes in sources.values()],
                namer.stream("encounters", centre),
                f"{name}: {listing(sources)}.",
            )
        winter = country.warmth[centre] < HOT
        regions[centre] = Region(name, centre=array.hex(centre), encounters=title, winter=winter)
    specs = {slug(region.name): region for region in regions.values()}
    return Regions(specs, tables, regions[nearest[start]])


def _centres(country: Country) -> list[int]:
    """Choose centres that lie deep in one terrain, the more prominent terrains first."""
    array, terrain, land = country.array, country.terrain, country.land
    number = min(
        max(round(sqrt(len(land)) / 2.7), FEWEST_REGIONS),
        MOST_REGIONS,
        len(land) // SMALLEST_REGION or 1,
    )
    across = sqrt(len(land) / number)
    radius = min(round(across / 4), 4)

    def depth(cell: int) -> float:
        near = [terrain[other] for other in array.within(cell, radius)]
        return near.count(terrain[cell]) * sqrt(PROMINENCE.get(terrain[cell], 1))

    ranked = sorted(sample(land, number * 30), key=depth, reverse=True)
    return array.scatter(ranked, number, round(across * 0.85))


def _name(namer: Namer, centre: int, land: Counter[str]) -> str:
    def prominence(terrain: str) -> float:
        weights = (PROMINENCE[like] for like in namer.lineage(terrain) if like in PROMINENCE)
        return land[terrain] * next(weights, 1)

    terrain = max(land, key=prominence)
    table = namer.table("region name {}", terrain) or "province name"
    stream = namer.stream("name", centre)
    return namer.unique(lambda: Region(namer.name(table, stream))).name


def _sources(namer: Namer, land: Counter[str], encounters: str) -> dict[str, tuple[Table, int]]:
    """Give the encounter table and the number of hexes of each main terrain that has a table."""
    return {
        terrain: (table, hexes)
        for terrain, hexes in land.most_common(MAIN_TERRAINS)
        if hexes >= land.total() * MAIN_SHARE and (table := namer.table(encounters, terrain))
    }


SIDES, ROWS, QUIET_ROWS = 20, 12, 2


class _TerrainRows:
    """The rows of a terrain's table, sorted once for all the regions that draw on it."""

    def __init__(self, table: Table) -> None:
        rows = list(zip(table.rows, table.odds(), strict=True))
        self.quiet = [row for row, odds in rows if row.quiet and odds]
        self.eventful = [row for row, odds in rows if not row.quiet and odds]
        self.quiet_in_1000 = sum(round(odds * 1000) for row, odds in rows if row.quiet)


def _mix_tables(
    sources: Sequence[tuple[_TerrainRows, int]], stream: Stream, about: str
) -> TableSpec:
    """Make a d20 table that draws on each terrain in proportion to its number of hexes."""
    calm = sum(source.quiet_in_1000 * hexes for source, hexes in sources)
    quiet_faces = round(SIDES * calm / (1000 * sum(hexes for _, hexes in sources)))
    if any(source.eventful for source, _ in sources):
        quiet_faces = min(quiet_faces, SIDES - 1)
    wanted = min(ROWS - min(QUIET_ROWS, quiet_faces), SIDES - quiet_faces)
    eventful = _take_rows([(source.eventful, hexes) for source, hexes in sources], wanted, stream)
    wanted = min(ROWS - len(eventful), quiet_faces)
    quiet = _take_rows([(source.quiet, hexes) for source, hexes in sources], wanted, stream)
    rows = (*_weighted(quiet, quiet_faces), *_weighted(eventful, SIDES - quiet_faces))
    return TableSpec(dice=f"d{SIDES}", about=about, rows=rows)


def _take_rows(groups: Sequence[tuple[list[Row], int]], number: int, stream: Stream) -> list[Row]:
    """Take up to `number` different rows. A group with twice the hexes gives twice as many."""
    turns = [
        ((turn + 0.5) / hexes, replace(row, roll=None, weight=1))
        for rows, hexes in groups
        for turn, row in enumerate(stream.shuffled(rows)[:number])
    ]
    turns.sort(key=lambda turn: turn[0])
    return list(dict.fromkeys(row for _, row in turns))[:number]


def _weighted(rows: Sequence[Row], faces: int) -> list[Row]:
    """Share `faces` of the die among `rows`, as evenly as possible."""
    if not rows:
        return []
    ends = pairwise(faces * place // len(rows) for place in range(len(rows) + 1))
    return [replace(row, weight=high - low) for row, (low, high) in zip(rows, ends, strict=True)]
