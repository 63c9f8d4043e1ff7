"""Generates a whole region from a seed: land, rivers, settlements, roads and named regions.

`country` makes the natural world out of `relief`, `waters` and `climate`. `sites` and `roads`
settle it, `keys` and `regions` name what is there, and `sheet` writes it down. Every stage takes
time in proportion to the number of hexes.
"""

from collections.abc import Mapping
from random import Random

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.basics.tables import Library
from hexcrawl_tui.world.generation.region.country import Progress, make_country
from hexcrawl_tui.world.generation.region.gazetteer import Gazetteer
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.generation.region.keys import hide_secrets, key_settlement
from hexcrawl_tui.world.generation.region.regions import make_regions
from hexcrawl_tui.world.generation.region.roads import build_roads
from hexcrawl_tui.world.generation.region.sheet import draw_map, opening
from hexcrawl_tui.world.generation.region.sites import choose_sites
from hexcrawl_tui.world.specs import CampaignSpec, Start

__all__ = ["LONGEST_SIDE", "make_region"]

LONGEST_SIDE = 500


def make_region(
    tables: Library,
    seed: int,
    width: int,
    height: int,
    layout: Layout,
    palette: Mapping[str, str] | None = None,
    island: bool = False,
    encounters: str = "encounters {}",
    progress: Progress | None = None,
) -> CampaignSpec:
    """A campaign that lacks only its party and its rule set.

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
    board = HexArray(width, height, layout)
    chance = Random(Stream(seed, "region").die(1 << 64)).random
    country = make_country(board, chance, island, progress)

    progress("Laying the roads", 0.62)
    sites = choose_sites(country, chance)
    roads = build_roads(country, sites, chance)

    progress("Founding the settlements", 0.72)
    gazetteer = Gazetteer(country, tables, seed, palette or {})
    settlements = {site: key_settlement(gazetteer, site) for site in sites}
    start = board.hex(sites[0])
    nearby = [site for site in sites if site in country.mainland]
    nearby.sort(key=lambda site: layout.distance(start, board.hex(site)))
    secrets, rumours = hide_secrets(gazetteer, settlements, nearby)

    progress("Naming the regions", 0.85)
    regions = make_regions(gazetteer, sites[0], encounters)
    keys = settlements | secrets
    in_order = sorted(keys, key=lambda cell: (board.column[cell], board.row[cell]))
    spec = CampaignSpec(
        title=gazetteer.name("province name", gazetteer.stream("title")),
        about=opening(board, settlements, nearby, regions.home),
        start=Start(hex=start, seed=seed),
        map=draw_map(gazetteer, roads),
        regions=regions.sheets,
        hexes={board.hex(cell): keys[cell] for cell in in_order},
        rumours=tuple(rumours),
        tables=regions.tables,
    )
    progress("Done", 1.0)
    return spec
