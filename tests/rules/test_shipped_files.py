"""Worked cases of the four shipped rule files, with every number that they hold."""

import json

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.rules import IN_FILES, shipped_file
from tests.rules.expedition import PARTY, SOUTH, Expedition, campaign
from tests.rules.headless import Sitting, new_campaign

ROAD, RIVER = {"roads": [SOUTH]}, {"rivers": [SOUTH]}
UPSTREAM = {"rivers": [" ".join(reversed(SOUTH.split()))]}
QUIET = {"skip": ["encounter", "night"]}


@pytest.mark.parametrize("rules", IN_FILES)
def test_a_shipped_file_passes_the_checks_that_a_gms_own_would(rules):
    text = shipped_file(rules).read_text(encoding="utf-8")
    assert campaign(rules, text=text).house == campaign(rules).house


@pytest.mark.parametrize("rules", IN_FILES)
def test_at_most_one_party_in_20_loses_anyone_in_30_days(rules):
    played = [Sitting(new_campaign(rules, seed)).play_until(31) for seed in range(100, 120)]
    deaths = [any(one.dead for one in each.scene.party.members.values()) for each in played]
    assert sum(deaths) <= 1


@pytest.mark.parametrize(
    ("rules", "terrain", "links", "mode", "to", "days"),
    [
        ("oldschool", "grassland", ROAD, "foot", "0225", 4),
        ("5e", "grassland", ROAD, "foot", "0213", 3),
        ("jungle", "jungle", RIVER, "foot", "0207", 6),
        ("jungle", "jungle", RIVER, "canoe", "0207", 3),
        ("watches", "forest", ROAD, "foot", "0207", 3),
    ],
)
def test_a_forecast_agrees_with_the_sum_by_hand(
    game, hexcrawl, rules, terrain, links, mode, to, days
):
    land = {"legend": {"x": terrain}, "terrain": "xxx\n" * 30} | links
    start = {"hex": "0201", "rations": 99, "mode": mode}
    house = {"skip": ["weather", "event"]} if rules == "watches" else {}
    played = game({"rules": rules, "map": land, "start": start, "party": PARTY, "house": house})
    forecast = json.loads(hexcrawl("forecast", played.folder, to, "--trips", 20, "--json").out)
    assert next(iter(forecast["paces"].values()))["days"]["histogram"] == {str(days): 20}


# 5e


@pytest.mark.parametrize(
    ("terrain", "fastest", "distance", "forage", "navigate", "search"),
    [
        ("arctic", 24, "6d6", 20, 10, 10),
        ("coastal", 24, "2d10", 10, 5, 15),
        ("desert", 24, "6d6", 20, 10, 10),
        ("forest", 24, "2d8", 10, 15, 15),
        ("grassland", 30, "6d6", 15, 5, 15),
        ("hills", 24, "2d10", 15, 10, 15),
        ("mountain", 18, "4d10", 20, 15, 20),
        ("swamp", 18, "2d8", 10, 15, 20),
        ("underdark", 24, "2d6", 20, 10, 20),
    ],
)
def test_5e_terrain(terrain, fastest, distance, forage, navigate, search):
    played = Expedition("5e", terrain)
    log = played.do("travel bearing=S pace=fast navigate=t20 encounter=18")
    assert played.state.speed_left == fastest - 6
    assert played.rolls("navigate")[0].dc == navigate
    [far] = played.rolls("distance")
    assert far.dice == distance
    assert f"Distance: {far.total * 10} feet" in log

    played = Expedition("5e", terrain)
    played.do("hunt")
    assert played.rolls("hunt.Ash")[0].dc == forage

    for passive, found in ((search, True), (search - 1, False)):
        spotter = [{"name": "Ash", "perception": passive - 10 - (5 if fastest == 18 else 0)}]
        key = {"0202": {"features": [{"name": "Cave", "kind": "hidden"}]}}
        played = Expedition("5e", terrain, party=spotter, hexes=key, house=QUIET)
        assert ("Cave" in played.do("travel bearing=S navigate=t20")) == found


@pytest.mark.parametrize(
    ("terrain", "links", "pace", "speed", "miles"),
    [
        ("grassland", {}, "normal", 30, 24),
        ("grassland", {}, "slow", 30, 18),
        ("forest", ROAD, "fast", 30, 30),
        ("mountain", ROAD, "fast", 30, 24),
        ("grassland", {}, "normal", 25, 20),
        ("grassland", {}, "normal", 40, 24),
        ("grassland", {}, "fast", 15, 9),
    ],
)
def test_5e_miles_a_day(terrain, links, pace, speed, miles):
    party = [{"name": "Ash", "speed": speed, "traits": ["pathfinder"]}]
    played = Expedition("5e", terrain, map=links, party=party)
    played.do(f"travel bearing=S pace={pace}")
    assert played.state.speed_left == miles - 6


@pytest.mark.parametrize(
    ("pace", "survival", "stealth"),
    [("fast", "2d20kl1", "2d20kl1"), ("normal", "d20", "2d20kl1"), ("slow", "2d20kh1", "d20")],
)
def test_5e_paces_give_advantage_and_disadvantage(pace, survival, stealth):
    played = Expedition("5e")
    played.do(f"travel bearing=S pace={pace} navigate=t20 encounter=18")
    assert (played.rolls("navigate")[0].dice, played.rolls("stealth")[0].dice) == (
        survival,
        stealth,
    )


@pytest.mark.parametrize(
    ("mode", "terrain", "links", "miles"),
    [
        ("keelboat", "ocean", {}, 8),
        ("rowboat", "ocean", {}, 12),
        ("ship", "ocean", {}, 48),
        ("longship", "ocean", {}, 72),
        ("galley", "ocean", {}, 96),
        ("keelboat", "forest", RIVER, 32),
        ("canoe", "forest", RIVER, 36),
        ("canoe", "forest", UPSTREAM, 12),
        ("canoe", "grassland", {}, 16),
    ],
)
def test_5e_vessels(mode, terrain, links, miles):
    party = [{"name": "Ash", "traits": ["pathfinder"]}]
    played = Expedition("5e", terrain, map=links, party=party, start={"mode": mode})
    played.do("travel bearing=S")
    assert played.state.speed_left == miles - 6


def test_5e_skis_allow_a_fast_pace_on_snow():
    played = Expedition("5e", "arctic", start={"mode": "skis"})
    played.do("travel bearing=S pace=fast navigate=t20")
    assert played.state.speed_left == 24


def test_5e_each_hour_past_the_eighth_takes_a_save():
    played = Expedition("5e", map=ROAD, house=QUIET)
    with pytest.raises(Refusal, match="spent"):
        played.do("march")
    for _ in range(4):
        played.do("travel bearing=S")
    with pytest.raises(Refusal, match="no time left"):
        played.do("travel bearing=S")
    played.do("march bearing=S save.Ash=11 save.Bo=10")
    assert (played.rolls("save.ash") or played.rolls("save.Ash"))[0].dc == 11
    assert (played.party.at, played.state.paid) == ("0205", 3)
    played.do("march bearing=S save.Ash=11 save.Bo=11")
    assert played.party.at == "0206"
    assert (played.member("Ash").exhaustion, played.member("Bo").exhaustion) == (1, 0)
    played.do("rest")
    assert played.member("Ash").exhaustion == 0
    assert not played.party.conditions


def test_5e_navigates_once_a_day_and_veers_until_dawn():
    played = Expedition("5e", "forest", start={"hex": "0205"}, house=QUIET)
    played.do("travel bearing=S navigate=11 veer=1")
    assert (played.party.at, played.party.believed, played.party.lost) == ("0306", "0206", True)
    played.do("travel bearing=SW")
    assert not played.rolls("navigate")
    assert played.party.at == "0307"
    played.do("rest")
    assert not played.party.lost
    assert played.party.at != played.party.believed


def test_5e_checks_for_an_encounter_once_by_day_and_once_by_night():
    played = Expedition("5e", map=ROAD)
    assert "Wolves" not in played.do("travel bearing=S encounter=17")
    played.do("travel bearing=S")
    assert not played.rolls("encounter")
    assert "Wolves" in played.do("rest night=18")
    assert "Wolves" in played.do("rest encounter=18 night=17")


def test_5e_thirst_tires_daily_and_hunger_from_the_fifth_day():
    played = Expedition("5e", "desert", house=QUIET)
    played.do("set water=0")
    played.do("rest")
    played.do("rest")
    assert played.member("Ash").exhaustion == 2
    played.do("set water=14")
    played.do("rest")
    assert played.member("Ash").exhaustion == 1

    played = Expedition("5e", start={"rations": 0}, house=QUIET)
    levels = []
    for _ in range(6):
        played.do("rest")
        levels.append(played.member("Bo").exhaustion)
    assert levels == [0, 0, 0, 0, 1, 2]


def test_5e_foraging_yields_a_d6_and_the_bonus_but_not_at_a_fast_pace():
    played = Expedition("5e", map=ROAD, start={"rations": 2}, house=QUIET)
    played.do("travel bearing=S forage=12 yield=4")
    assert played.party.rations == 9
    played = Expedition("5e", map=ROAD, start={"rations": 2}, house=QUIET)
    played.do("travel bearing=S pace=fast")
    assert not played.rolls("forage")


# oldschool


@pytest.mark.parametrize(
    ("terrain", "miles", "lost", "encounter"),
    [
        ("grassland", 24, 1, 1),
        ("farmland", 24, 1, 1),
        ("badlands", 16, 2, 2),
        ("forest", 16, 2, 2),
        ("hills", 16, 2, 2),
        ("desert", 16, 3, 2),
        ("mountain", 12, 2, 3),
        ("jungle", 12, 3, 3),
        ("swamp", 12, 3, 3),
    ],
)
def test_oldschool_terrain(terrain, miles, lost, encounter):
    played = Expedition("oldschool", terrain)
    log = played.do(f"travel bearing=S lost={lost + 1} encounter={encounter + 1}")
    assert (played.state.speed_left, played.party.lost, "Wolves" in log) == (
        miles - 6,
        False,
        False,
    )
    played = Expedition("oldschool", terrain)
    log = played.do(f"travel bearing=S lost={lost} encounter={encounter}")
    assert played.party.lost and "Wolves" in log
    assert not any(one.public for one in played.entries if one.roll)
    played.do("travel bearing=S")
    assert not played.rolls("lost") and not played.rolls("encounter")

    played = Expedition("oldschool", terrain, map=ROAD)
    played.do("travel bearing=S")
    assert played.state.speed_left == miles * 3 / 2 - 6
    assert (played.rolls("lost"), played.rolls("encounter")[0].dc) == ([], encounter)


@pytest.mark.parametrize(
    ("mode", "terrain", "miles"),
    [
        ("mounted", "grassland", 48),
        ("mounted", "forest", 32),
        ("camel", "grassland", 30),
        ("mule", "grassland", 24),
        ("raft", "ocean", 12),
        ("canoe", "ocean", 18),
        ("riverboat", "ocean", 36),
        ("ship", "ocean", 72),
        ("flying", "mountain", 48),
    ],
)
def test_oldschool_modes(mode, terrain, miles):
    played = Expedition("oldschool", terrain, start={"mode": mode})
    played.do("travel bearing=S lost=6 encounter=6")
    assert played.state.speed_left == miles - 6
    if terrain == "ocean":
        assert (played.rolls("lost")[0].dc, played.rolls("encounter")[0].dc) == (2, 2)


def test_oldschool_what_is_paid_outlasts_the_night():
    played = Expedition("oldschool", "forest", house={"skip": ["lost", "encounter"]})
    for _ in range(3):
        played.do("travel bearing=S")
    assert (played.party.at, played.state.paid) == ("0203", 4)
    played.do("rest")
    assert played.days_to("0209") == 2
    played.do("go to=0209")
    assert (played.party.at, played.game.day, played.state.speed_left) == ("0209", 3, 0)


@pytest.mark.parametrize(
    ("answers", "dice", "says"),
    [
        ("surprise=3 surprise.them=3", "4d6", "Neither side"),
        ("surprise=2 surprise.them=3", "d4", "The party is surprised"),
        ("surprise=3 surprise.them=2", "d4", "They are surprised"),
    ],
)
def test_oldschool_surprise_and_distance(answers, dice, says):
    played = Expedition("oldschool", map=ROAD)
    log = played.do(f"travel bearing=S encounter=1 {answers}")
    [far] = played.rolls("distance")
    assert far.dice == dice
    assert says in log and f"{far.total * 10} yards" in log


def test_oldschool_reactions():
    table = campaign("oldschool").tables["reaction"]
    moods = [table.row(total).text for total in range(2, 13)]
    assert table.dice.text == "2d6"
    assert moods == [
        "attacking",
        *["unfriendly"] * 3,
        *["unsure"] * 3,
        *["uninterested"] * 3,
        "friendly",
    ]


def test_oldschool_a_forced_march_is_half_as_far_again_and_then_a_day_of_rest():
    played = Expedition("oldschool", house={"skip": ["lost", "encounter"]})
    assert played.days_to("0213", "forced") == 3
    played.do("travel bearing=S pace=forced")
    assert played.state.speed_left == 30
    played.do("rest")
    with pytest.raises(Refusal, match="must rest"):
        played.do("travel bearing=S")
    played.do("rest")
    played.do("travel bearing=S")
    assert played.party.at == "0203"


def test_oldschool_six_days_of_travel_cost_one_on_checks_until_a_rest():
    check = {"name": "Look", "check": "perception", "dc": 1}
    played = Expedition("oldschool", map=ROAD, house={"skip": ["encounter"], "steps": [check]})
    bonuses = []
    for day in range(1, 10):
        if day != 8:
            played.do("travel bearing=S")
            bonuses.append(played.rolls("look")[0].modifier)
        played.do("rest")
    assert bonuses == [2, 2, 2, 2, 2, 2, 1, 2]


def test_oldschool_foraging_and_hunting_succeed_one_time_in_six():
    played = Expedition("oldschool", map=ROAD, start={"rations": 4}, house={"skip": ["encounter"]})
    played.do("travel bearing=S forage=1 berries=5")
    assert played.party.rations == 9
    played.do("rest")
    played.do("hunt hunt=2 gather=2")
    assert (played.party.rations, played.game.day) == (5, 3)
    played.do("hunt hunt=1 game=1,1,1,1 gather=2")
    assert played.party.rations == 7


# jungle

CALM = {"skip": ["morning", "afternoon", "night"]}


@pytest.mark.parametrize(
    ("mode", "terrain", "links", "days"),
    [
        ("foot", "jungle", {}, 6),
        ("foot", "mountain", ROAD, 6),
        ("canoe", "jungle", RIVER, 3),
        ("canoe", "lake", {}, 3),
        ("canoe", "swamp", RIVER, 6),
        ("canoe", "jungle", {}, 6),
    ],
)
def test_jungle_days_for_six_hexes(mode, terrain, links, days):
    party = [{"name": "Ash", "traits": ["pathfinder"]}]
    played = Expedition("jungle", terrain, map=links, party=party, start={"mode": mode}, house=CALM)
    assert played.days_to("0207") == days
    played.do("go to=0207")
    assert (played.party.at, played.game.day) == ("0207", days)


@pytest.mark.parametrize(
    ("answers", "at", "left", "bonus"),
    [
        ("pace=fast hurry=3", "0202", 1, -2),
        ("pace=fast hurry=2", "0202", 0, -2),
        ("pace=slow dawdle=2", "0201", 0, 8),
        ("pace=slow dawdle=3", "0202", 0, 8),
        ("", "0202", 0, 3),
    ],
)
def test_jungle_paces(answers, at, left, bonus):
    played = Expedition("jungle", "jungle", house=CALM)
    played.do(f"travel bearing=S navigate=20 {answers}")
    assert (played.party.at, played.state.speed_left) == (at, left)
    assert played.rolls("navigate")[0].modifier == bonus


@pytest.mark.parametrize(("pace", "found"), [("normal", True), ("fast", False)])
def test_jungle_a_fast_party_has_five_less_passive_perception(pace, found):
    key = {"0202": {"features": [{"name": "Idol", "kind": "hidden", "dc": 8}]}}
    played = Expedition("jungle", "jungle", map=ROAD, hexes=key, house=CALM)
    assert ("Idol" in played.do(f"travel bearing=S pace={pace}")) == found


@pytest.mark.parametrize(("terrain", "dc"), [("coastal", 10), ("lake", 10), ("hills", 15)])
def test_jungle_navigation_dc(terrain, dc):
    played = Expedition("jungle", terrain, start={"mode": "canoe"})
    played.do("travel bearing=S")
    assert played.rolls("navigate")[0].dc == dc


def test_jungle_a_lost_party_wanders_until_a_success():
    played = Expedition("jungle", "jungle", start={"hex": "0205"}, house=CALM)
    played.do("travel bearing=S navigate=11 veer=1")
    assert (played.party.at, played.party.believed) == ("0204", "0206")
    played.do("rest")
    assert played.party.lost
    played.do("travel bearing=S navigate=12")
    assert (played.party.at, played.party.believed, played.party.lost) == ("0205", "0205", False)


def test_jungle_three_checks_a_day_on_the_table_of_the_terrain_or_the_river():
    played = Expedition("jungle", "jungle", map=ROAD)
    assert played.do("travel bearing=S morning=16 afternoon=15").count("Wolves") == 1
    assert played.do("rest night=16").count("Wolves") == 1
    assert played.do("rest morning=16 afternoon=16 night=16").count("Wolves") == 3
    played = Expedition("jungle", "jungle", map=RIVER)
    assert "Encounters river" in played.do("travel bearing=S morning=16 afternoon=1")


@pytest.mark.parametrize(
    ("pace", "face", "levels"),
    [("normal", 15, 0), ("normal", 14, 1), ("fast", 19, 1), ("fast", 20, 0)],
)
def test_jungle_thirst(pace, face, levels):
    played = Expedition("jungle", "jungle", map=ROAD, house=CALM)
    played.do("set water=0 forage=no")
    played.do(f"travel bearing=S pace={pace}")
    played.do(f"rest thirst.Ash={face}")
    assert played.member("Ash").exhaustion == levels


def test_jungle_foraging_is_dc_10_for_a_d6_and_the_bonus():
    played = Expedition("jungle", "jungle", map=ROAD, house=CALM)
    played.do("set water=0")
    played.do("travel bearing=S forage=7 yield=2")
    assert played.scene.supply("Water") == 5


# watches

STILL = {"skip": ["weather", "event"]}


@pytest.mark.parametrize(
    ("terrain", "links", "watches"),
    [
        ("grassland", {}, 1),
        *((name, {}, 2) for name in ("forest", "desert", "hills")),
        *((name, {}, 3) for name in ("mountain", "jungle", "swamp")),
        ("mountain", ROAD, 1),
    ],
)
def test_watches_for_a_hex(terrain, links, watches):
    played = Expedition("watches", terrain, map=links, house=STILL)
    for _ in range(watches):
        assert played.party.at == "0201"
        played.do("travel bearing=S" if links else "travel bearing=S lost=4")
    assert played.party.at == "0202"
    assert played.state.watch == ("morning", "afternoon", "night")[watches % 3]


def test_watches_being_lost_costs_a_watch_and_no_more():
    played = Expedition("watches", house=STILL)
    played.do("travel bearing=S lost=3")
    assert (played.party.at, played.state.watch, played.party.lost) == ("0201", "afternoon", False)
    played.do("travel bearing=S lost=4")
    assert played.party.at == "0202"


@pytest.mark.parametrize(
    ("answers", "says"),
    [
        ("event=1", "Wolves"),
        ("event=2", "A sign"),
        ("event=3 weather=1 weather=6", "The weather is extreme"),
        ("event=4", "-1 rations"),
        ("event=4 loss='a Fatigue'", "Fatigue: Ash 1"),
        ("event=5", "Fatigue: Ash 1"),
        ("event=5 obstacle='a watch'", "loses 1 watch"),
        ("event=6", "A find"),
    ],
)
def test_watches_event_die(answers, says):
    assert says in Expedition("watches").do(f"explore {answers}")


def test_watches_travel_by_night_rolls_twice_and_a_day_without_camp_is_paid_for():
    played = Expedition("watches", house={"skip": ["weather"]})
    for _ in range(2):
        played.do("travel bearing=S lost=6 event=6")
    played.do("travel bearing=S lost=6 event=6 event=6")
    assert (played.game.day, played.party.at) == (2, "0204")
    assert played.member("Ash").conditions == {"Fatigue": 1}
    played.do("travel bearing=S lost=6 event=6")
    assert played.party.at == "0204"
    played.do("camp event=6")
    assert (played.member("Ash").conditions, played.party.rations) == ({}, 198)


@pytest.mark.parametrize(
    ("people", "dice"), [(1, "d4"), (2, "d6"), (3, "d8"), (4, "d10"), (6, "d12")]
)
def test_watches_supply_grows_with_helpers(people, dice):
    party = [{"name": f"Hand {n}"} for n in range(people)]
    played = Expedition("watches", party=party, house=STILL)
    played.do("supply supply=3")
    assert (played.rolls("supply")[0].dice, played.party.rations) == (dice, 203)


def test_watches_explore_finds_one_feature_with_no_roll():
    features = [{"name": name, "kind": "hidden"} for name in ("Cave", "Well")]
    played = Expedition("watches", hexes={"0201": {"features": features}}, house=STILL)
    assert [("Cave" in log, "Well" in log) for log in map(played.do, ["explore"] * 2)] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    ("season", "weathers"),
    [
        ("spring", "nice fair fair unpleasant inclement extreme"),
        ("summer", "nice nice fair unpleasant inclement extreme"),
        ("autumn", "fair fair unpleasant inclement inclement extreme"),
        ("winter", "fair unpleasant inclement inclement extreme extreme"),
    ],
)
def test_watches_weather(season, weathers):
    for face, weather in enumerate(weathers.split(), 1):
        played = Expedition("watches", start={"season": season})
        played.do(f"explore weather={face} event=6")
        assert played.game.weather == weather


@pytest.mark.parametrize(
    ("answers", "fatigue", "watches"),
    [
        ("weather=4", 1, 1),
        ("weather=4 'foul weather=a watch'", 0, 2),
        ("weather=5", 1, 2),
        ("weather=6", 1, 3),
    ],
)
def test_watches_bad_weather(answers, fatigue, watches):
    played = Expedition("watches", house={"skip": ["event", "lost", "sleepless"]})
    played.do(f"travel bearing=S {answers}")
    assert played.member("Ash").conditions.get("Fatigue", 0) == fatigue
    for _ in range(watches - 1):
        assert played.party.at == "0201"
        played.do("travel bearing=S")
    assert played.party.at == "0202"


def test_watches_extreme_weather_twice_running_stops_travel():
    played = Expedition("watches", house={"skip": ["event"]})
    played.do("camp weather=6")
    played.do("camp")
    played.do("camp weather=6")
    with pytest.raises(Refusal, match="no speed"):
        played.do("travel bearing=S")
