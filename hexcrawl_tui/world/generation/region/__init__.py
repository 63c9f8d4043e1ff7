"""Generates a whole region from a seed: land, rivers, settlements, roads and named regions.

`country` makes the natural world, `settlements` places towns and roads, `keys` fills the hexes
and `regions` names the land. Every stage takes time in proportion to the number of hexes.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from random import Random
from string import ascii_letters

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, Layout, label, position
from hexcrawl_tui.basics.tables import Library
from hexcrawl_tui.basics.text import listing, mid_sentence
from hexcrawl_tui.world.generation.area import Area, Ground
from hexcrawl_tui.world.generation.dealer import Dealer
from hexcrawl_tui.world.generation.names import VariedNames
from hexcrawl_tui.world.generation.region.country import Country, OnStage, make_country
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.generation.region.keys import Keyed, area_of, divide, key_region
from hexcrawl_tui.world.generation.region.regions import make_regions
from hexcrawl_tui.world.generation.region.settlements import build_roads, choose_sites
from hexcrawl_tui.world.grid import Terrains
from hexcrawl_tui.world.specs import CampaignSpec, Density, MapSpec, Region, Start, Tone
from hexcrawl_tui.world.stock import block_hexes, block_of

LONGEST_SIDE = 500
MOST_KEYED = 2500  # hexes of a map whose whole key goes in its file, at about 700 bytes each
NAMED_NEIGHBOURS = 3  # settlements that the introduction mentions


def make_region(
    tables: Library,
    seed: int,
    width: int,
    height: int,
    layout: Layout,
    palette: Mapping[str, str] | None = None,
    island: bool = False,
    progress: OnStage | None = None,
    tone: Tone = "mixed",
    density: Density = "normal",
    filled: bool = True,
) -> CampaignSpec:
    """Generate a campaign that lacks only its party and its rule set.

    The terrains are arctic, coastal, desert, forest, grassland, hills, jungle, lake, moor,
    mountain, ocean and swamp, and `palette` renames any of them. An `island` is ringed with sea,
    and has no secret features. Unless it is `filled`, play is left to make the lesser places.
    Of a huge map, only the settlements and the block round the start are keyed.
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
    terrain = [(palette or {}).get(name, name) for name in country.terrain]
    ground = _ground(country, terrain, roads, secrets=not island)
    dealer = Dealer(tables, Stream(seed, "region", "key"), tone)
    names = VariedNames(tables, Stream(seed, "region", "names"), partial(area_of, width, height))
    towns = list(map(array.hex, sites))
    is_huge = width * height > MOST_KEYED
    if is_huge:
        block = block_hexes(block_of(towns[0]))
        areas = [[hex for hex in block if ground.terrain(hex) and not ground.is_water(hex)]]
    else:
        areas = divide(list(map(array.hex, country.land)), width, height)
    keyed = key_region(ground, dealer, names, towns, areas, density if filled else None)

    progress("Naming the regions", 0.85)
    whole = Area(ground, dealer, names, around=None if is_huge else keyed.situation)
    regions = make_regions(country, terrain, whole)
    mainland = [array.hex(site) for site in sites if site in country.mainland]
    spec = CampaignSpec(
        title=whole.new_name("[province name]"),
        about=_introduction(ground, keyed, mainland, list(regions.values())),
        note="\n\n".join(quarrel.overview() for quarrel in keyed.quarrels),
        tone=tone,
        density=density,
        start=Start(hex=towns[0], seed=seed),
        map=replace(
            _map_spec(country, terrain, roads), stock=filled, plots=is_huge, secrets=not island
        ),
        regions=regions,
        hexes={str(hex): key for hex, key in keyed.keys.items()},
        **asdict(keyed.situation),
    )
    progress("Done", 1.0)
    return spec


def _ground(
    country: Country, terrain: Sequence[str], roads: Sequence[Sequence[int]], secrets: bool
) -> Ground:
    array = country.array

    @cache
    def terrain_at(hex: Hex) -> str | None:
        column, row = position(hex)
        is_on_map = 0 < column <= array.width and 0 < row <= array.height
        return terrain[array.cell(column, row)] if is_on_map else None

    def crosses(chains: Sequence[Sequence[int]]) -> Callable[[Hex], bool]:
        return {array.hex(cell) for chain in chains for cell in chain}.__contains__

    def written(hex: Hex) -> str:
        return label(hex, "03.04" if max(array.width, array.height) > 99 else "0304")

    rivers = crosses(country.rivers)
    return Ground(array.layout, Terrains({}), terrain_at, crosses(roads), rivers, written, secrets)


def _map_spec(country: Country, terrain: Sequence[str], roads: Sequence[Sequence[int]]) -> MapSpec:
    array = country.array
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
        legend=dict(sorted(legend.items())),
        terrain="".join(
            "".join([letters[terrain[cell]] for cell in row]) + "\n" for row in array.rows()
        ),
        roads=written(roads),
        rivers=written(country.rivers),
    )


def _introduction(
    ground: Ground, keyed: Keyed, towns: Sequence[Hex], regions: Sequence[Region]
) -> str:
    """Write what the players are told first. The start is the first of `towns`."""
    start, keys, distance = towns[0], keyed.keys, ground.layout.distance
    home = min(regions, key=lambda region: distance(start, Hex(region.centre)))
    lines = [f"You set out from {keys[start].name}, in {mid_sentence(home.name)}."]
    lines += [quarrel.heading.text for quarrel in keyed.quarrels[:1]]
    if others := sorted(towns[1:], key=lambda hex: distance(start, hex))[:NAMED_NEIGHBOURS]:
        places = (f"{keys[hex].name} ({ground.directions(start, hex)})" for hex in others)
        lines.append(f"The road will take you to {listing(places)}.")
    return " ".join(lines)
