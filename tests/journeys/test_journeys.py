"""`go` and `wait`, through the commands."""

import pytest

from hexcrawl_tui.files.saves.records import Input
from tests.journeys.lands import land, opened

ROAD = ["0101 0201 0301 0401 0501 0601 0701"]
WOLVES = {"encounters": {"rows": ["Wolves"]}}


@pytest.mark.parametrize(("rules", "day", "quiet"), [("thar", 6, "Six"), ("island", 2, "Two")])
def test_six_quiet_hexes_of_road_are_one_action(game, rules, day, quiet):
    played = game(land("ggggggg", rules, sure=False, roads=ROAD))
    out = played.do("go to=0701")
    assert f"{quiet} quiet days of travel through grassland." in out
    assert "arrives in 0701" in out
    assert (played.show()["at"], played.show()["day"]) == ("0701", day)
    played.do("undo")
    assert played.show()["at"] == "0101"


def test_a_province_journey_sleeps_first_and_counts_its_days(game):
    keyed = {f"0{n}01": {"note": "Nothing."} for n in range(1, 5)}
    played = game(land("gggg", "province", hexes=keyed))
    assert "Three quiet days" in played.do("go to=0401")
    played.do("set watch=night")
    assert "sleeps" in played.do("go to=0301")
    assert (played.show()["day"], played.show()["watch"]) == (6, "morning")


def test_each_encounter_stops_it_and_no_such_day_is_called_quiet(game):
    played = game(land("gggg", tables=WOLVES))
    for line, at in [("go to=0401", "0201"), ("go", "0301"), ("go", "0401")]:
        out = played.do(line)
        assert "Wolves" in out and "quiet" not in out
        assert played.show()["at"] == at
    assert "Say where to" in played.refuses("go")


def test_on_screen_a_card_holds_it_and_one_answer_resumes(game):
    store = opened(game(land("gggggg", events=[{"hex": "0401", "text": "Bells"}])))
    store.play(Input("go", (("to", "0601"),), "ALWAYS"))
    card = store.paused.prompt.card
    assert (card.text, card.lead) == ("Bells", "Two quiet days of travel through grassland.")
    log = store.play(Input("continue", ((store.paused.prompt.key, ""),), "ALWAYS"))
    assert [entry.text for entry in log[-2:]] == [card.lead, "The party arrives in 0601."]


def test_a_discovery_stops_it(game):
    played = game(land("ggggg", "island", hexes={"0301": {"features": [{"name": "Idol"}]}}))
    assert "Idol" in played.do("go to=0501")
    assert played.show()["at"] == "0301"


def test_a_shortage_stops_it(game):
    played = game(land("ggggggg", rations=4))
    played.do("go to=0701")
    assert (played.show()["at"], played.show()["rations"]) == ("0301", 0)
    assert "hungry" in played.do("go")


def test_a_lost_party_arrives_somewhere_else_and_a_solo_player_is_not_told(game):
    played = game(land("gggg gggg gggg", start="0102", sure=False, solo=True))
    out = played.do("go to=0302 navigate=1 veer=20 navigate=20")
    assert "arrives in 0302" in out
    assert not any(word in out for word in ("lost", "eer", "0303", "0203"))
    assert (played.show()["at"], played.show()["believed"]) == ("0303", "0302")


def test_an_island_party_that_strays_steers_back(game):
    played = game(land("gggg gggg gggg", "island", start="0102", sure=False))
    assert "strays" in played.do("go to=0302 navigate=1 side=1 navigate=20")
    assert played.show()["at"] == "0302"


def test_it_finds_its_way_out_of_a_bay(game):
    played = game(land("ggggggg gg~~~gg gggg~gg gggg~gg gg~~~gg", start="0103"))
    assert "arrives in 0703" in played.do("go to=0703")


@pytest.mark.parametrize(
    ("to", "why"),
    [("0101", "already"), ("0301", "open water"), ("0909", "no hex"), ("0401", "cuts"),
     ("there", "not a hex"), ("0201 pace=gallop", "no pace")],
)  # fmt: skip
def test_the_gm_is_told_why_not(game, to, why):
    assert why in game(land("gg~g")).refuses(f"go to={to}")


@pytest.mark.parametrize("terrain", ["ggg~g", "gggg~", "ggg"])
def test_a_solo_party_must_go_and_see(game, terrain):
    played = game(land(terrain, solo=True))
    assert "finds no way on to 0501" in played.do("go to=0501")
    assert played.show()["at"] in ("0301", "0401")


def test_a_hopeless_search_along_a_shore_is_halted(game):
    played = game(land(" ".join(["ggg~g"] * 60), start="0130", solo=True))
    assert "far longer than it looked" in played.do("go to=0530")
    assert played.show()["day"] == 1 + 3 * 4 + 10
    played.do("go")
    assert played.show()["day"] > 30


@pytest.mark.parametrize("rules", ["thar", "island", "province"])
def test_a_wait_stops_for_an_event_and_can_be_taken_up(game, rules):
    played = game(
        land("gg", rules, hexes={"0101": {"note": "Bare."}}, events=[{"day": 3, "text": "Bells"}])
    )
    out = played.do("wait days=5")
    assert "Bells" in out and "Two quiet days pass." in out
    assert played.show()["day"] == 3
    assert "Two quiet days pass." in played.do("go")  # The day of the bells was not one.
    assert played.show()["day"] == 6
    played.refuses("wait days=0")


def test_the_gm_is_told_where_a_lost_party_has_really_arrived(game):
    played = game(land("gggg gggg gggg", start="0102", sure=False))
    out = played.do("go to=0302 navigate=1 veer=20 navigate=20")
    assert "arrives in 0302. (GM: It is really in 0303.)" in out
    assert "0303" not in played.text("log", "--players")


IDOL = {"features": [{"name": "Idol", "dc": 0}]}


@pytest.mark.parametrize("rules", ["thar", "island"])
def test_a_wait_does_not_call_the_day_of_a_discovery_quiet(game, rules):
    party = [{"name": "Bryn", "role": "guide", "traits": ["pathfinder"]}]
    party.append({"name": "Cade", "role": "spotter"})
    played = game(land("ggg", rules, hexes={"0201": IDOL}, party=party))
    assert "Idol" in played.do("travel bearing=E")
    assert "quiet day" not in played.do("wait days=1")
    assert "A quiet day passes." in played.do("wait days=1")


def test_a_day_of_province_travel_that_ends_in_a_discovery_is_not_quiet(game):
    keyed = {"0101": {"note": "Nothing."}, "0201": IDOL, "0301": IDOL}
    played = game(land("ggg", "province", hexes=keyed))
    out = played.do("go to=0301") + played.do("go")
    assert out.count("Idol") == 2 and "quiet day" not in out


def test_a_day_on_which_the_party_strays_is_not_quiet(game):
    played = game(land("gggg gggg gggg", "island", start="0102", sure=False))
    out = played.do("go to=0202 navigate=1 side=1 navigate=20")
    assert "strays" in out and "quiet day" not in out


def test_the_quiet_days_come_before_the_discovery_that_ends_them(game):
    store = opened(game(land("gggggggg", "island", hexes={"0601": IDOL})))
    store.play(Input("go", (("to", "0801"),), "ALWAYS"))
    lead = store.paused.prompt.card.lead
    assert lead == "Two quiet days of travel through grassland."
    log = store.play(Input("continue", ((store.paused.prompt.key, ""),), "ALWAYS"))
    assert [entry.text or entry.title for entry in log[:2]] == [lead, "Idol"]
