"""Divides the country into named regions, each around a stretch of one terrain."""

from collections import Counter
from functools import cache
from math import sqrt
from typing import NamedTuple

from hexcrawl_tui.basics.tables import Table, TableSpec
from hexcrawl_tui.basics.text import listing, slug
from hexcrawl_tui.world.generation.region.climate import HOT
from hexcrawl_tui.world.generation.region.country import Country
from hexcrawl_tui.world.generation.region.encounters import Deck, deal_table
from hexcrawl_tui.world.generation.region.fields import sample
from hexcrawl_tui.world.generation.region.gazetteer import Gazetteer
from hexcrawl_tui.world.specs import Region

FEWEST, MOST, SMALLEST = 3, 150, 6  # regions, and the hexes of land that one needs
MAIN_TERRAINS, MAIN_SHARE = 4, 0.1  # the most that a table draws on, and the least that counts
# A region is named for what strikes a traveller, which is seldom its grass.
STRIKING = {"grassland": 0.5, "moor": 1.0, "mountain": 2.0, "swamp": 1.6, "desert": 1.3}


class Regions(NamedTuple):
    sheets: dict[str, Region]
    tables: dict[str, TableSpec]
    home: Region  # where the party starts


def make_regions(gazetteer: Gazetteer, start: int, encounters: str) -> Regions:
    country = gazetteer.country
    board, centres = country.board, _centres(country)
    # At one toll for every cell, a centre claims just the hexes that `Region.centre` gives it.
    nearest = board.claims(centres, [row > 0 for row in board.row]).source
    lands: dict[int, Counter[str]] = {centre: Counter() for centre in centres}
    pairs = Counter([(nearest[cell], gazetteer.terrain[cell]) for cell in country.land])
    for (centre, terrain), hexes in pairs.items():
        lands[centre][terrain] = hexes

    deck = cache(Deck)
    regions, tables = {}, {}
    for centre, land in lands.items():
        name, title = _name(gazetteer, centre, land), ""
        if sources := _sources(gazetteer, land, encounters):
            title = f"{name} encounters"
            tables[title] = deal_table(
                [(deck(table), hexes) for table, hexes in sources.values()],
                gazetteer.stream("encounters", centre),
                f"{name}: {listing(sources)}.",
            )
        winter = country.warmth[centre] < HOT
        regions[centre] = Region(name, centre=board.hex(centre), encounters=title, winter=winter)
    sheets = {slug(region.name): region for region in regions.values()}
    return Regions(sheets, tables, regions[nearest[start]])


def _centres(country: Country) -> list[int]:
    """Cells deep in one terrain, the more striking terrains first."""
    board, terrain, land = country.board, country.terrain, country.land
    number = min(max(round(sqrt(len(land)) / 2.7), FEWEST), MOST, len(land) // SMALLEST or 1)
    across = sqrt(len(land) / number)
    radius = min(round(across / 4), 4)

    def depth(cell: int) -> float:
        near = [terrain[other] for other in board.within(cell, radius)]
        return near.count(terrain[cell]) * sqrt(STRIKING.get(terrain[cell], 1))

    ranked = sorted(sample(land, number * 30), key=depth, reverse=True)
    return board.scatter(ranked, number, round(across * 0.85))


def _name(gazetteer: Gazetteer, centre: int, land: Counter[str]) -> str:
    def impression(terrain: str) -> float:
        weights = (STRIKING[like] for like in gazetteer.lineage(terrain) if like in STRIKING)
        return land[terrain] * next(weights, 1)

    terrain = max(land, key=impression)
    table = gazetteer.table("region name {}", terrain) or "province name"
    stream = gazetteer.stream("name", centre)
    return gazetteer.unique(lambda: Region(gazetteer.name(table, stream))).name


def _sources(
    gazetteer: Gazetteer, land: Counter[str], encounters: str
) -> dict[str, tuple[Table, int]]:
    """For each main terrain that has an encounter table: the table, and the terrain's hexes."""
    return {
        terrain: (table, hexes)
        for terrain, hexes in land.most_common(MAIN_TERRAINS)
        if hexes >= land.total() * MAIN_SHARE and (table := gazetteer.table(encounters, terrain))
    }
