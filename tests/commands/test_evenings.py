"""The recap, evenings, and days that the GM rolls ahead."""

import pytest

from hexcrawl_tui.game.rules import NAMES

VALE = """
title = "The Vale"
[start]
hex = "0101"
seed = 3
rations = 200
[map]
legend = { g = "grassland" }
terrain = "gg\\ngg\\ngg\\ngg"
[[party]]
name = "Ash"
[[events]]
day = 9
text = "The dam breaks."
[hexes.0102]
name = "Mirefoot"
features = [{ name = "Smugglers' cellar", kind = "hidden" }]
[factions."The League"]
clock = [{ days = 20, news = "The ford is chained." }]
[threads."The Dogs"]
text = "Find the dogs. They left at dawn."
heard = true
due = 12
[tables.encounters]
rows = [{ text = "[Wolves|Bears|Pedlars|Crows] number [2d20].", reaction = false }]
"""


def test_the_recap_tells_the_last_evening_and_keeps_the_gms_part_from_players(game):
    played = game(VALE)
    played.do("note text='We lost the mule.' public=yes")
    played.do("evening name='The cellar'")
    assert "Day 1: We lost the mule." in played.show("recap")["story"]
    played.do("note text='We met a bishop.' public=yes")
    played.do("note text='He is a wolf.' public=no")
    page = played.show("recap")
    assert (page["evening"], page["story"]) == (
        "Evening 2: The cellar",
        ["Day 1: We met a bishop."],
    )
    assert page["threads"][0].startswith("The Dogs (due on day 13): Find the dogs.")
    assert page["coming"] == ["Day 9: The dam breaks.", "Day 21: The League. The ford is chained."]
    assert "S  Mirefoot (0102), grassland: Smugglers' cellar." in page["around"]
    told = played.text("recap", "--players")
    assert "bishop" in told and "The Dogs" in told
    assert not [word for word in ("wolf", "dam", "League", "Smugglers") if word in told]


def met(played):
    log = played.show("log")
    return [(one["day"], one["text"]) for one in log if one["kind"] == "encounter"]


@pytest.mark.parametrize("rules", [name for name in NAMES if name != "province"])
def test_play_uses_the_days_that_were_rolled_ahead(game, rules):
    played = game(f'rules = "{rules}"\n{VALE}\n[house.weather]\non = true')
    played.do("wait days=1")
    before = len(met(played))
    played.do("prepare day=3 weather=Hail encounter='A bishop on stilts.'")
    played.do("prepare day=4 encounter=none")
    while played.show()["day"] < 3:
        played.do("rest")
    assert played.show()["weather"] == "hail"
    while played.show()["day"] < 5:
        played.do("rest")
    assert [one for one in met(played)[before:] if one[0] in (3, 4)] == [(3, "A bishop on stilts.")]


@pytest.mark.parametrize("rules", ["thar", "island", "jungle"])
def test_a_journey_meets_what_was_rolled_for_it(game, rules):
    road = 'roads = ["0101 0102 0103 0104"]\n[[party]]'
    played = game(f'rules = "{rules}"\n{VALE.replace("[[party]]", road)}[house.weather]\non = true')
    played.do("prepare days=8 to=0104")
    prepared = played.show("recap")["prepared"]
    assert len(prepared) == 8 and not met(played)
    played.do("go to=0104")
    while (state := played.show())["day"] <= 8:
        assert state["day"] == 1 or f", {state['weather']}," in prepared[state["day"] - 1]
        played.do("go" if state["bound_for"] else "rest")
    assert met(played)
    assert all(text in prepared[day - 1] for day, text in met(played) if day <= 8)
    assert {day for day, _ in met(played)} >= {
        day for day, line in enumerate(prepared, 1) if "No encounter" not in line
    }


def test_rolling_ahead_is_secret_and_can_be_undone(game):
    played = game(VALE)
    seen = played.text("log", "--players"), played.text("recap", "--players")
    played.do("prepare days=5")
    assert (played.text("log", "--players"), played.text("recap", "--players")) == seen
    played.do("undo")
    assert played.show("recap")["prepared"] == []
    assert "the GM's" in game(f"solo = true\n{VALE}", name="solo").refuses("prepare days=2")


def test_the_recap_has_a_line_a_day_and_counts_no_day_that_has_only_dawned(game):
    played = game(VALE.replace('rows = [{ text = "[', 'rows = [{ quiet = true, text = "['))
    played.do("note text='We lost the mule.' public=yes")
    played.do("travel bearing=S navigate=t30")
    played.do("note text='We met a bishop.' public=yes")
    played.do("rest")
    crossed, day = played.show("recap")["story"]
    assert crossed.startswith("In 1 day you crossed 1 hex")
    assert day == "Day 1: We lost the mule. Mirefoot. We met a bishop."
