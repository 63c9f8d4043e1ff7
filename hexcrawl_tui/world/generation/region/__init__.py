"""Generates a whole region from a seed: land, rivers, settlements, roads and named regions.

`country` makes the natural world, `settlements` places towns and roads, and `keys` and `regions`
name what is there. Every stage takes time in proportion to the number of hexes.
"""

import re
from collections.abc import Mapping, Sequence
from random import Random
from string import ascii_letters

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.basics.tables import Library
from hexcrawl_tui.basics.text import listing
from hexcrawl_tui.world.generation.region.country import OnStage, make_country
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.generation.region.keys import (
    Namer,
    directions,
    hide_secrets,
    key_settlement,
)
from hexcrawl_tui.world.generation.region.regions import make_regions
from hexcrawl_tui.world.generation.region.settlements import build_roads, choose_sites
from hexcrawl_tui.world.specs import CampaignSpec, HexKey, MapSpec, Region, Start

LONGEST_SIDE = 500
NAMED_NEIGHBOURS = 3  # settlements that the introduction mentions


def make_region(
    tables: Library,
    seed: int,
    width: int,
    height: int,
    layout: Layout,
    palette: Mapping[str, str] | None = None,
    island: bool = False,
    encounters: str = "encounters {}",
    progress: OnStage | None = None,
) -> CampaignSpec:
    """Generate a campaign that lacks only its party and its rule set.

    The terrains are arctic, coastal, desert, forest, grassland, hills, jungle, lake, moor,
    mountain, ocean and swamp, and `palette` renames any of them. `island` rings the land with sea.
    Each region's table is dealt from the tables `encounters.format(terrain)`.
    """
    if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
        raise Refusal(
            f"A generated map cannot be {width}x{height}. "
            f"Choose a size from 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}."
        )
    progress = progress or (lambda stage, done: None)
    array = HexArray(width, height, layout)
    random = Random(Stream(seed, "region").die(1 << 64)).random
    country = make_country(array, random, island, progress)

    progress("Laying the roads", 0.62)
    sites = choose_sites(country, random)
    roads = build_roads(country, sites, random)

    progress("Founding the settlements", 0.72)
    namer = Namer(country, tables, seed, palette or {})
    settlements = {site: key_settlement(namer, site) for site in sites}
    start = array.hex(sites[0])
    nearby = [site for site in sites if site in country.mainland]
    nearby.sort(key=lambda site: layout.distance(start, array.hex(site)))
    secrets, rumours = hide_secrets(namer, settlements, nearby)

    progress("Naming the regions", 0.85)
    regions = make_regions(namer, sites[0], encounters)
    keys = settlements | secrets
    in_order = sorted(keys, key=lambda cell: (array.column[cell], array.row[cell]))
    spec = CampaignSpec(
        title=namer.name("province name", namer.stream("title")),
        about=_introduction(array, settlements, nearby, regions.home),
        start=Start(hex=start, seed=seed),
        map=_map_spec(namer, roads),
        regions=regions.specs,
        hexes={array.hex(cell): keys[cell] for cell in in_order},
        rumours=tuple(rumours),
        tables=regions.tables,
    )
    progress("Done", 1.0)
    return spec


def _map_spec(namer: Namer, roads: Sequence[Sequence[int]]) -> MapSpec:
    array, terrain = namer.country.array, namer.terrain
    legend: dict[str, str] = {}
    for name in sorted(set(terrain) - {""}, reverse=True):
        # A terrain takes its initial if it can, so that the rows can be read and edited by hand.
        choices = name[0] + name[0].upper() + ascii_letters
        if name in ("ocean", "sea"):
            choices = "~" + choices
        legend[next(letter for letter in choices if letter not in legend)] = name
    letters = {name: letter for letter, name in legend.items()}

    def written(chains: Sequence[Sequence[int]]) -> tuple[str, ...]:
        return tuple(" ".join(map(array.hex, chain)) for chain in chains)

    return MapSpec(
        orientation=array.layout.orientation,
        shifted=array.layout.shifted,
        stock=True,
        legend=dict(sorted(legend.items())),
        terrain="".join(
            "".join([letters[terrain[cell]] for cell in row]) + "\n" for row in array.rows()
        ),
        roads=written(roads),
        rivers=written(namer.country.rivers),
    )


def _introduction(
    array: HexArray, settlements: dict[int, HexKey], nearby: Sequence[int], home: Region
) -> str:
    """Write what the players are told first. `nearby` is the start, then its neighbours."""
    start, *others = nearby[: NAMED_NEIGHBOURS + 1]
    region = re.sub("^The ", "the ", home.name)
    text = f"You set out from {settlements[start].name}, in {region}."
    if others:
        places = (f"{settlements[site].name} ({directions(array, start, site)})" for site in others)
        text += f" The road will take you to {listing(places)}."
        text += " What lies off it, you must find out for yourselves."
    return text
