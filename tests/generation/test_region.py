from functools import cache
from hashlib import sha256
from itertools import pairwise, product
from random import Random

import msgspec
import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout, hex_at, position
from hexcrawl_tui.basics.tables import Library, TableSpec
from hexcrawl_tui.game.rules import rule_set
from hexcrawl_tui.world.generation.region import make_region
from hexcrawl_tui.world.generation.region.country import make_country
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.grid import Grid, Links, built_in_terrains
from hexcrawl_tui.world.specs import CampaignSpec

LAYOUTS = [Layout(*pair) for pair in product(("flat", "pointy"), ("even", "odd"))]
SIZES = [(12, 10), (30, 20), (41, 47)]
WATER = ("ocean", "lake")


def library(own=None):
    return Library(own or {}, rule_set("thar").tables)


class World:
    """A generated sheet, read back as the rest of the program reads it."""

    def __init__(self, seed, size, layout=LAYOUTS[0], own=None, **options):
        self.layout, self.size = layout, size
        self.sheet = sheet = make_region(library(own), seed, *size, layout, **options)
        grid = Grid(sheet.map.first, sheet.map.terrain.split(), sheet.map.legend)
        self.terrain = {hex: grid.terrain(hex) for hex in grid}
        self.land = {hex for hex, terrain in self.terrain.items() if terrain not in WATER}
        self.roads = [chain.split() for chain in sheet.map.roads]
        self.rivers = [chain.split() for chain in sheet.map.rivers]
        self.settlements = {hex for hex, key in sheet.hexes.items() if key.settlement}

    def land_mass(self, hex):
        return reached(hex, lambda at: self.land.intersection(self.layout.neighbours(at)))


def reached(start, onward):
    seen, waiting = {start}, [start]
    while waiting:
        new = set(onward(waiting.pop())) - seen
        seen |= new
        waiting += new
    return seen


cached_world = cache(World)


@pytest.fixture(params=range(24), ids="seed {}".format)
def world(request):
    """Two seeds for each size in each layout."""
    seed = request.param
    return cached_world(seed, SIZES[seed % 3], LAYOUTS[seed % 4])


def test_the_map_is_whole_and_the_sheet_is_valid(world):
    width, height = world.size
    assert set(world.terrain) == {
        hex_at(column + 1, row + 1) for column in range(width) for row in range(height)
    }
    assert set(world.terrain.values()) <= set(built_in_terrains())
    assert {"ocean", "mountain", "hills", "forest", "grassland"} <= set(world.terrain.values())
    assert 0.6 < len(world.land) / len(world.terrain) < 0.85
    assert msgspec.convert(msgspec.to_builtins(world.sheet), CampaignSpec) == world.sheet


def test_links_join_neighbours_and_none_is_drawn_twice(world):
    for chains in (world.roads, world.rivers):
        links = [link for chain in chains for link in pairwise(chain)]
        assert links
        assert all(b in world.layout.neighbours(a) for a, b in links)
        assert len({frozenset(link) for link in links}) == len(links)
    assert {hex for road in world.roads for hex in road} <= world.land


def test_rivers_merge_and_end_in_water(world):
    links = [link for river in world.rivers for link in pairwise(river)]
    downstream = dict(links)
    assert len(downstream) == len(links), "a river forks"
    for river in world.rivers:
        assert set(river[1:-1]) <= world.land
        hex = river[-1]
        for _ in links:
            hex = downstream[hex] if hex in world.land else hex
        assert world.terrain[hex] in WATER


@pytest.mark.parametrize(("layout", "seed"), list(product(LAYOUTS, range(3))))
def test_rivers_never_climb(layout, seed):
    country = make_country(HexArray(40, 30, layout), Random(seed).random, False, lambda *_: None)
    assert country.rivers
    for river in country.rivers:
        levels = [country.level[cell] for cell in river]
        assert levels == sorted(levels, reverse=True)
        assert levels[0] > levels[-1] or country.terrain[river[-1]] != "ocean"


def test_roads_join_all_the_settlements_of_a_land_mass(world):
    roads, waiting = Links.along(world.roads), set(world.settlements)
    while waiting:
        hex = waiting.pop()
        neighbours = world.settlements & world.land_mass(hex)
        assert neighbours <= reached(hex, roads.__getitem__)
        waiting -= neighbours


def test_the_party_starts_in_a_settlement_on_a_road_on_the_mainland(world):
    start = world.sheet.start
    assert start.hex in world.settlements
    assert Links.along(world.roads)[start.hex]
    assert world.sheet.hexes[start.hex].name in world.sheet.about
    mainland = world.land_mass(start.hex)
    assert all(len(world.land_mass(hex)) <= len(mainland) for hex in world.land - mainland)


def test_settlements_are_landmarks_with_names_of_their_own(world):
    keys = [world.sheet.hexes[hex] for hex in world.settlements]
    assert world.settlements <= world.land
    assert 20 < len(world.land) / len(keys) < 40
    assert len({key.name for key in keys}) == len(keys)
    assert all(
        (key.features[0].name, key.features[0].kind) == (key.name, "landmark") for key in keys
    )


def test_every_secret_has_a_rumour_and_a_landmark_in_its_hex(world):
    keys = [key for key in world.sheet.hexes.values() if "secret" in (f.kind for f in key.features)]
    secrets = {f.name for key in keys for f in key.features if f.kind == "secret"}
    assert secrets == {rumour.about for rumour in world.sheet.rumours} - {""}
    assert len(secrets) >= 2
    assert all(key.features[0].kind == "landmark" for key in keys)


def test_each_region_has_a_name_of_its_own_and_a_faction(world):
    regions = world.sheet.regions.values()
    assert len({region.name for region in regions}) == len(regions) >= 3
    assert {region.centre for region in regions} <= world.land
    assert {region.faction for region in regions} <= set(world.sheet.factions)


def test_names_stay_unique_when_the_tables_run_out():
    one = TableSpec(rows=("The Same",))
    own = {name: one for name in library().names() if " name" in name}
    sheet = World(1, (40, 40), own=own).sheet
    names = [key.name for key in sheet.hexes.values() if key.settlement]
    names += [region.name for region in sheet.regions.values()]
    assert len(set(names)) == len(names) > 30


def test_a_large_map_has_climates_and_roads_keep_to_easy_ground():
    world = World(5, (90, 90))
    rows = {name: [] for name in world.terrain.values()}
    for hex, terrain in world.terrain.items():
        rows[terrain].append(position(hex)[1])
    assert {"lake", "swamp", "moor", "coastal"} <= set(rows)
    assert max(rows["arctic"]) < 25
    assert sum(rows["desert"]) / len(rows["desert"]) > 50
    hard = {hex for hex in world.land if world.terrain[hex] in ("mountain", "swamp")}
    paved = {hex for road in world.roads for hex in road}
    assert len(hard & paved) / len(paved) < len(hard) / len(world.land) / 2


@pytest.mark.parametrize(("layout", "seed"), list(product(LAYOUTS, range(3))))
def test_an_island_is_ringed_with_sea_and_takes_its_palette(layout, seed):
    palette = {"coastal": "beach", "hills": "hill", "mountain": "volcanic"}
    palette |= dict.fromkeys(("forest", "grassland", "moor", "swamp", "desert"), "jungle")
    world = World(seed, (9, 14), layout, palette=palette, island=True)
    assert {world.terrain[hex] for hex in world.land} == {"beach", "jungle", "hill", "volcanic"}
    assert 45 <= len(world.land) <= 55
    assert all(set(layout.neighbours(hex)) <= set(world.terrain) for hex in world.land)


@pytest.mark.parametrize("size", [*product((1, 2, 3, 4), repeat=2), (1, 500), (120, 2)], ids=str)
def test_tiny_and_thin_maps_have_somewhere_to_start(size):
    for seed, (layout, island) in enumerate(product(LAYOUTS, (False, True))):
        world = World(seed, size, layout, island=island)
        start = world.sheet.start.hex
        assert len(world.terrain) == size[0] * size[1]
        assert start in world.settlements & world.land
        assert Links.along(world.roads)[start] or len(world.land_mass(start)) == 1
        assert world.sheet.regions


@pytest.mark.parametrize("size", [(0, 5), (5, -1), (501, 5), (5, 501)])
def test_other_sizes_are_refused(size):
    with pytest.raises(Refusal, match="1x1 to 500x500"):
        World(1, size)


def test_the_seed_decides_the_world():
    assert World(7, (20, 15)).sheet == World(7, (20, 15)).sheet
    assert len({World(seed, (20, 15)).sheet.map.terrain for seed in (-7, 0, 7, 10**30)}) == 4


def test_a_seed_draws_the_same_map_on_every_python():
    drawn = msgspec.json.encode(World(7, (50, 50)).sheet.map)
    assert sha256(drawn).hexdigest()[:16] == "331d6634d8e20d98"


def test_progress_rises_from_nothing_to_all():
    done = []
    World(1, (12, 10), progress=lambda stage, fraction: done.append(fraction))
    assert done == sorted(set(done))
    assert (done[0], done[-1]) == (0, 1)
    assert len(done) > 5


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_board_agrees_with_the_layout(layout):
    board = HexArray(7, 6, layout)
    for cell in board.cells:
        steps = {other: layout.distance(board.hex(cell), board.hex(other)) for other in board.cells}
        assert board.around(cell) == [other for other in steps if steps[other] == 1]
        assert board.within(cell, 3) == [other for other in steps if steps[other] <= 3]
