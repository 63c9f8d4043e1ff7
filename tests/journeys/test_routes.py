"""Routes and estimates, checked against a plain search and against play."""

import random
from heapq import heappop, heappush

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import hex_at
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.journeys import estimates
from hexcrawl_tui.game.rules.common.rule_set import Move
from tests.journeys.lands import land, opened, travel

RULES = ["thar", "island", "province"]


def costs(store, way):
    return [store.rules.move_cost(store.scene, move, "") for move in way.moves]


def way_to(store, goal):
    return estimates.known_route(store.rules, store.scene, goal)


def patchwork(seed, rules, size=8, **more):
    """Random country with lakes and a road, in a ring of sea. Gives a hex to go to as well."""
    dice, inner = random.Random(seed), range(2, size + 2)
    cells = {(column, row): dice.choice("gggffs~~") for column in inner for row in inner}
    row = dice.choice(inner)
    cells |= {(column, row): dice.choice("gf") for column in inner}
    start, goal = dice.sample([at for at, cell in cells.items() if cell != "~"], 2)
    whole = range(1, size + 3)
    terrain = " ".join("".join(cells.get((x, y), "~") for x in whole) for y in whole)
    roads = [" ".join(hex_at(column, row) for column in inner)]
    return land(terrain, rules, start=hex_at(*start), roads=roads, **more), hex_at(*goal)


def least_cost(store, goal):
    scene, rules, true_map = store.scene, store.rules, store.scene.true_map
    frontier, done = [(0, scene.game.party.at)], set()
    while frontier:
        cost, hex = heappop(frontier)
        if hex == goal:
            return cost
        if hex not in done:
            done.add(hex)
            for to in filter(true_map.is_land, scene.layout.neighbours(hex)):
                move = Move(true_map.terrain(hex), true_map.terrain(to), to in true_map.roads(hex))
                heappush(frontier, (cost + rules.move_cost(scene, move, ""), to))
    return None


@pytest.mark.parametrize("rules", RULES)
def test_the_route_through_known_country_is_the_quickest(game, rules):
    for seed in range(30):
        campaign, goal = patchwork(seed, rules)
        store = opened(game(campaign, name=str(seed)), charted=True)
        way = way_to(store, goal)
        assert (way and sum(costs(store, way))) == least_cost(store, goal)


@pytest.mark.parametrize("rules", RULES)
def test_estimates_agree_with_play(game, rules):
    for seed in range(16):
        campaign, goal = patchwork(seed, rules)
        store = opened(game(campaign, name=str(seed)), charted=rules == "province")
        paces = store.rules.paces(store.scene)
        if seed % 2:  # Set out in mid-day, or at night, and at another pace.
            for _ in range(3 if rules == "province" else 1):
                first = (("pace", paces[1]),) if len(paces) > 1 else ()
                store.play(Input("travel" if first else "rest", first))
        scene, pace = store.scene, paces[seed // 2 % len(paces)]
        if (way := estimates.walked_route(store.rules, scene, goal)) is None:
            with pytest.raises(Refusal):
                travel(store, goal)
            continue
        days = estimates.travel_days(store.rules, scene, way, pace)
        food, rations = estimates.rations_needed(store.rules, scene, days), scene.game.party.rations
        moves = [entry for entry in travel(store, goal, pace) if entry.kind == "move"]
        assert list(dict.fromkeys([scene.game.party.at, *way.hexes])) == list(
            dict.fromkeys([scene.game.party.at, *(move.at for move in moves)])
        )
        assert moves[-1].day - moves[0].day + 1 == days
        assert rations - store.scene.game.party.rations == food


@pytest.mark.parametrize("rules", RULES)
def test_a_party_that_strays_still_ends_its_journey(game, rules):
    for seed in range(20):
        campaign, goal = patchwork(seed, rules, sure=False, solo=True)
        campaign["start"]["seed"] = seed
        store = opened(game(campaign, name=str(seed)))
        try:
            last = travel(store, goal)[-1].text
        except Refusal as refusal:
            last = str(refusal)
        assert last.startswith(("The party arrives", "The party finds no", "The party knows of no"))


def test_thar_goes_round_a_known_swamp_but_through_an_unseen_one(game):
    campaign = land("ggssgg gggggg")
    store = opened(game(campaign, name="a"), charted=True)
    assert costs(store, way_to(store, "0601")) == [1] * 6
    assert "0301" in way_to(opened(game(campaign, name="b")), "0601").hexes


def test_the_island_takes_a_longer_road(game):
    road = "0101 0102 0202 0302 0401"
    store = opened(game(land("gggg gggg", "island", roads=[road])), charted=True)
    way = way_to(store, "0401")
    assert (way.hexes, costs(store, way)) == (road.split()[1:], [1] * 4)


@pytest.mark.parametrize("road", ["0101 0201 0202", "0101 0102 0202"])
def test_of_two_equal_ways_the_road_is_taken(game, road):
    assert way_to(opened(game(land("ggg ggg", roads=[road]))), "0202").hexes == road.split()[1:]


def test_a_boat_crosses_the_water(game):
    played = game(land("g~~g"))
    assert "cuts the party off" in played.refuses("go to=0401")
    played.do("set boat=yes")
    assert "arrives in 0401" in played.do("go to=0401")


def test_a_hex_ringed_by_known_water_has_no_route(game):
    store = opened(game(land("ggggg gg~~g gg~g~ gg~~g", "province")), charted=True)
    assert way_to(store, "0403") is None


@pytest.mark.parametrize("rules", RULES)
def test_a_way_across_a_huge_map(game, rules):
    store = opened(game(land(" ".join(["gfgsg" * 100] * 500), rules)))
    distance = store.scene.layout.distance("0101", "500.500")
    assert len(way_to(store, "500.500").hexes) == distance
    assert len(estimates.walked_route(store.rules, store.scene, "500.500").hexes) >= distance


def test_a_provider_needs_no_food_and_the_motionless_have_no_estimate(game):
    party = [{"name": "Bryn", "role": "guide", "speed": 0, "traits": ["provider"]}]
    store = opened(played := game(land("ggg", party=party)))
    assert estimates.rations_needed(store.rules, store.scene, 5) == 0
    assert estimates.travel_days(store.rules, store.scene, way_to(store, "0301"), "explore") is None
    assert "too little speed" in played.refuses("go to=0301")
