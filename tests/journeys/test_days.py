"""A day that plays itself follows the way, and work pays for the time that it takes."""

import pytest

from hexcrawl_tui.store.store import Store
from tests.journeys.lands import QUIET
from tests.store.table import act

BEND = "0102 0202 0302 0303 0304 0305"  # east, and then south
BRANCH = "0302 0402"


def country(rules="oldschool", **links):
    return {
        "rules": rules,
        "solo": False,
        "start": {"hex": "0102", "rations": 90, "seed": 1, "coin": 0},
        "map": {"orientation": "pointy", "legend": {"g": "grassland"}, "terrain": "gggggg\n" * 6}
        | links,
        "party": [{"name": "Bryn", "traits": ["pathfinder"]}],
        "tables": {"encounters": QUIET},
    }


def walk(played, line, hexes):
    """Repeat a command until the party has been in so many hexes, and give them."""
    for _ in range(40):
        if len(trail := Store(played.folder).scene.party.trail) >= hexes:
            break
        played.do(line)
    return " ".join(trail[:hexes])


@pytest.mark.parametrize("rules", ["thar", "island", "province", "5e", "oldschool", "watches"])
def test_a_day_follows_a_road_round_its_bends(game, rules):
    played = game(country(rules, roads=[BEND]))
    assert BEND.startswith(walked := walk(played, "day", 5)) and walked.endswith("0304")


def test_a_day_afloat_follows_the_river(game):
    played = game(country("jungle", rivers=[BEND]))
    played.do("set mode=canoe")
    played.do("day bearing=E")
    assert walk(played, "day", 5) == BEND.removesuffix(" 0305")


def test_travel_alone_keeps_its_bearing(game):
    assert walk(game(country(roads=[BEND])), "travel", 4) == "0102 0202 0302 0402"


def test_a_day_by_command_stops_at_a_fork_until_it_is_given_a_bearing(game):
    played = game(country(roads=[BEND, BRANCH]))
    assert "The way forks here, east and south-" in played.do("day")
    assert played.show()["day"] == 1
    played.hexcrawl("do", played.folder, "day", status=2)
    played.do("day bearing=E")
    assert "0402" in Store(played.folder).scene.party.trail


def test_a_day_on_screen_asks_at_a_fork(game):
    store = Store(game(country(roads=[BEND, BRANCH])).folder)
    act(store, "travel", "DICE")
    while (prompt := store.gm_view.prompt).throw:
        act(store, "continue", "ALWAYS", **{prompt.key: ""})
    assert (store.scene.party.at, prompt.key, prompt.default) == ("0302", "bearing", "E")
    assert prompt.text.startswith("The way forks here")


def town(game, rules):
    spec = country(rules, roads=[BEND]) | {"house": {"wage": 60}}
    return game(spec | {"hexes": {hex: {"settlement": True} for hex in ("0102", "0202")}})


@pytest.mark.parametrize("rules", ["thar", "island", "5e", "oldschool", "watches"])
def test_a_day_of_work_pays_one_wage(game, rules):
    played = town(game, rules)
    while played.show()["day"] == 1:
        played.do("work")
    assert played.show()["coin"] == 60


@pytest.mark.parametrize("rules", ["island", "5e", "oldschool"])
def test_work_after_a_march_pays_for_what_is_left_of_the_day(game, rules):
    played = town(game, rules)
    played.do("travel bearing=E")
    played.do("work")
    assert 0 < played.show()["coin"] < 60


def test_a_province_pays_by_the_watch_but_not_at_night(game):
    played = town(game, "province")
    while played.show()["watch"] != "night":
        assert "bring in 60 gold" in played.do("work")
    assert "too late" in played.do("work")
