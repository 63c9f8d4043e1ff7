"""Provinces, as play makes them."""

from collections import Counter

import pytest

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.world.generation.province import ProvinceDraft
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.true_map import TrueMap
from tests.rules.headless import Sitting, campaign_of, new_campaign

D12 = [0, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3]


def reach(start, step, within=None):
    seen, edge = {start}, [start]
    while edge:
        new = {hex for hex in step(edge.pop()) if within is None or hex in within} - seen
        seen |= new
        edge += new
    return seen


def provinces(scene):
    hexes = {}
    for hex, land in scene.world.land.items():
        hexes.setdefault(land.province, set()).add(hex)
    return hexes


@pytest.fixture(scope="module")
def worlds():
    """Parties that have wandered through several provinces each."""
    scenes = []
    for seed in range(25):
        played = Sitting(new_campaign("province", seed))
        played.do("set boat=yes rations=100000")
        stream = Stream(seed, "wander")
        while len(provinces(played.scene)) < 7:
            played.scene.party.members.clear()  # so that exhaustion never ends the walk
            before = dict(played.scene.world.land.items())
            played.do(f"travel bearing={stream.choice(played.scene.layout.bearings)}")
            assert before.items() <= dict(played.scene.world.land.items()).items()
        scenes.append(played.scene)
    return scenes


def each(worlds):
    return [(scene, *province) for scene in worlds for province in provinces(scene).items()]


def test_a_province_is_8_to_30_connected_hexes_of_up_to_four_terrains(worlds):
    for scene, entry, hexes in each(worlds):
        assert 8 <= len(hexes) <= 30
        assert reach(entry, scene.layout.neighbours, hexes) == hexes
        assert len({scene.true_map.terrain(hex) for hex in hexes}) <= 4
    assert 18 < sum(len(hexes) for *_, hexes in each(worlds)) / len(each(worlds)) < 20


def test_the_entry_is_land_and_water_cuts_nothing_off(worlds):
    for scene, entry, hexes in each(worlds):
        land = set(filter(scene.true_map.is_land, hexes))
        assert entry in land
        assert reach(entry, scene.layout.neighbours, land) == land


def test_one_road_joins_the_settlements_and_crosses_the_border_twice(worlds):
    for scene, _, hexes in each(worlds):
        roads = {hex: set(scene.true_map.roads(hex)) for hex in hexes if scene.true_map.roads(hex)}
        assert sum(len(ends - hexes) for ends in roads.values()) >= 2
        assert all(map(scene.true_map.is_land, roads))
        assert reach(min(roads), scene.true_map.roads, hexes) == set(roads)
        assert {hex for hex in hexes if scene.true_map.key(hex).settlement} <= set(roads)


def test_rivers_run_to_water_or_over_the_border(worlds):
    for scene, _, hexes in each(worlds):
        for source in filter(scene.true_map.rivers, hexes):
            course = reach(source, scene.true_map.rivers)
            assert any(hex not in hexes or not scene.true_map.is_land(hex) for hex in course)


@pytest.mark.parametrize("kind", ["roads", "rivers"])
def test_roads_and_rivers_meet_their_neighbours(worlds, kind):
    crossings = 0
    for scene, _, hexes in each(worlds):
        links = getattr(scene.true_map, kind)
        for hex, other in [(one, end) for one in hexes for end in links(one)]:
            assert other in scene.layout.neighbours(hex)
            assert hex in links(other) or not scene.true_map.terrain(other)
            crossings += other not in hexes and bool(scene.true_map.terrain(other))
    assert crossings > 50


def test_each_has_a_name_a_faction_and_encounters(worlds):
    for scene, entry, _ in each(worlds):
        region = scene.true_map.region(entry)
        assert region.name
        assert region.faction
        assert len(scene.world.provinces.get(entry).encounters.rows) >= 12


def test_one_land_hex_in_twelve_has_a_settlement(worlds):
    land = [(scene, hex) for scene, _, hexes in each(worlds) for hex in hexes]
    towns = [
        scene.true_map.key(hex).settlement for scene, hex in land if scene.true_map.is_land(hex)
    ]
    assert sum(towns) / len(towns) == pytest.approx(1 / 12, abs=0.015)


def test_terrain_shares_match_the_d12():
    campaign, ranks = new_campaign("province", 1), Counter()
    empty = TrueMap(campaign, World.empty())
    for seed in range(300):
        draft = ProvinceDraft(
            campaign.layout, campaign.terrains, campaign.tables, empty, campaign.start
        )
        draft.choose_hexes(19, Stream(seed, "shape"))
        draft.roll_terrain(campaign.house.making.terrains, D12, Stream(seed, "paint"))
        ranks.update(draft.biome.index(name) for name in draft.terrain.values())
    shares = [12 * ranks[rank] / ranks.total() for rank in range(4)]
    assert shares == pytest.approx([1, 1, 4, 6], abs=0.25)


def test_a_hole_in_the_map_is_filled_and_nothing_else_is_touched():
    map = {"legend": {"h": "hills"}, "terrain": "hhh\nh.h\nhhh"}
    data = {"rules": "province", "map": map, "start": {"hex": "0201"}, "party": [{"name": "Bryn"}]}
    played = Sitting(campaign_of(data))
    played.do("travel bearing=S")
    assert provinces(played.scene) == {"0202": {"0202"}}
    assert played.scene.true_map.is_land("0202")
