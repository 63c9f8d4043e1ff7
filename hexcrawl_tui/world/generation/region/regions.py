"""Divides the country into named regions."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from hexcrawl_tui.basics.text import slug
from hexcrawl_tui.world.generation.area import Area
from hexcrawl_tui.world.generation.region.country import Country
from hexcrawl_tui.world.generation.region.fields import sample
from hexcrawl_tui.world.generation.region.landscape import HOT
from hexcrawl_tui.world.specs import Region

FEWEST_REGIONS, MOST_REGIONS, SMALLEST_REGION = 3, 150, 6  # the last in hexes of land
# A region is named for what strikes a traveller, which is seldom its grass.
PROMINENCE = {"grassland": 0.5, "moor": 1.0, "mountain": 2.0, "swamp": 1.6, "desert": 1.3}


def make_regions(country: Country, terrain: Sequence[str], area: Area) -> dict[str, Region]:
    """Name the regions by the `terrain` of their cells. Each has the nearest faction, if any."""
    array, centres = country.array, _centres(country)
    # At one cost for every cell, a centre takes just the hexes that `Region.centre` gives it.
    nearest = array.nearest_sources(centres, [1 if row else 0 for row in array.row]).source
    lands: dict[int, Counter[str]] = {centre: Counter() for centre in centres}
    pairs = Counter([(nearest[cell], terrain[cell]) for cell in country.land])
    for (centre, name), hexes in pairs.items():
        lands[centre][name] = hexes
    regions = (
        Region(
            _name(area, land),
            centre=array.hex(centre),
            winter=country.warmth[centre] < HOT,
            faction=area.faction_at(array.hex(centre)),
        )
        for centre, land in lands.items()
    )
    return {slug(region.name): region for region in regions}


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


def _name(area: Area, land: Counter[str]) -> str:
    lineage = area.ground.terrains.lineage

    def prominence(terrain: str) -> float:
        weights = (PROMINENCE[like] for like in lineage(terrain) if like in PROMINENCE)
        return land[terrain] * next(weights, 1)

    tables = [f"region name {like}" for like in lineage(max(land, key=prominence))]
    return area.new_place_name(f"[{area.dealer.tables.first([*tables, 'province name']).name}]")
