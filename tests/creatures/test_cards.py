"""The card of an encounter, through the commands."""

import re

import pytest

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store.store import Store

WOLVES = {"text": "There are [2d4] wolves.", "creature": "wolves", "number": "2d4"}
LURKER = {"Lurker": {"ac": 17, "hp": 41, "perception": 9, "stats": "STR 15, drags under"}}
QUIET = {"text": "Calm.", "quiet": True}


def scene(text):
    return {"text": text, "unique": True}


def met(campaign, *arguments):
    return campaign.show("state", *arguments)["encounter"]


@pytest.mark.parametrize("rules", NAMES)
def test_an_encounter_can_be_called_under_any_rules_and_is_never_quiet(moor, rules):
    campaign = moor(QUIET | {"weight": 99}, WOLVES, rules=rules)
    for _ in range(3):
        told, last = campaign.do("encounter"), met(campaign)
        assert last["creature"] == "Wolf"
        assert last["text"] == f"There are {last['number']} wolves."
        assert f"{last['number']} Wolves: AC 12, HP 11" in told
        assert "Wants " in told
    assert campaign.show()["day"] == 1


def test_a_row_takes_the_creature_of_a_row_that_it_rolls_on(moor):
    campaign = moor(tables={"here": {"rows": ["Look! [beasts]"]}, "beasts": {"rows": [WOLVES]}})
    campaign.do("encounter")
    last = met(campaign)
    assert (last["creature"], last["text"]) == ("Wolf", f"Look! There are {last['number']} wolves.")


def test_a_campaigns_own_creature_is_run_from_its_stat_line(moor):
    campaign = moor(creatures=LURKER)
    told = campaign.do("encounter creature=lurkers number=3")
    assert "3 Lurkers: AC 17, HP 41; STR 15, drags under" in told
    assert "Passive Perception 9" in told
    assert "Lurker" in campaign.refuses("encounter creature=lurkr")
    shown = campaign.show("creatures")
    assert (shown["Lurker"]["ac"], shown["Lurker"]["attacks"]) == (17, [])
    assert shown["Wolf"]["attacks"][0]["damage"] == "1d6+2"
    assert "Lurker: AC 17" in campaign.text("creatures")


def test_a_misspelt_creature_is_reported_and_stops_nothing(moor, hexcrawl):
    campaign = moor({"text": "Eyes.", "creature": "Wolff"})
    assert 'no creature "Wolff"' in campaign.do("encounter")
    assert met(campaign)["text"] == "Eyes."
    assert 'no creature "Wolff"' in "".join(hexcrawl("check", campaign.folder, status=2)[1:])


@pytest.mark.parametrize(
    ("creature", "table"),
    [("Wolf", "Reaction animal"), ("Zombie", "Reaction mindless"), ("Bandit", "Reaction")],
)
def test_the_reaction_fits_the_creatures_mind(moor, creature, table):
    assert f"{table}: 2d6" in moor().do(f"encounter creature={creature}")


def test_a_reaction_table_of_the_campaign_or_of_its_rules_serves_for_all(moor):
    own = moor(tables={"here": {"rows": [WOLVES]}, "reaction": {"rows": ["glum"]}})
    assert "Reaction: glum." in own.do("encounter")
    assert "Reaction: 2d6" in moor(WOLVES, rules="oldschool", name="other").do("encounter")


def test_what_a_row_gives_agrees_with_its_text_and_replaces_treasure(moor):
    gives = {"coin": "3d6x10", "items": ["[1d4+1] pearls"], "when": "for a song"}
    text = "He has [3d6x10] gold and [1d4+1] pearls."
    campaign = moor({"text": text, "creature": "Bandit", "gives": gives})
    told, last = campaign.do("encounter"), met(campaign)
    coin, pearls = re.findall(r"\d+", last["text"])
    assert (last["loot"]["coin"], last["loot"]["items"]) == (int(coin), [f"{pearls} pearls"])
    assert f"for a song: {coin} gold, {pearls} pearls" in told


def test_treasure_is_rolled_for_those_who_carry_any(moor):
    campaign = moor()
    assert "Carried: " in campaign.do("encounter creature=Bandit")
    loot = met(campaign)["loot"]
    assert loot["carried"]
    assert loot["coin"] or loot["items"]
    campaign.do("encounter creature=Wolf")
    assert met(campaign)["loot"] is None


def test_a_unique_row_comes_up_once_and_leaves_the_odds_of_an_encounter_alone(moor):
    campaign = moor(QUIET, scene("A comet."), "Crows.")
    seen = []
    for total in (2, 2, 1, 2):
        campaign.do(f"rest encounter={total}")
        seen.append(met(campaign)["text"])
    assert seen == ["A comet.", "Crows.", "Calm.", "Crows."]


@pytest.mark.parametrize("taken_back", [["encounter", "undo"], ["encounter keep=ignore"]])
def test_a_scene_that_was_taken_back_can_still_happen(moor, taken_back):
    campaign = moor(scene("A comet."))
    for line in (*taken_back, "encounter"):
        campaign.do(line)
    assert met(campaign)["text"] == "A comet."


@pytest.mark.parametrize("again", ["encounter", "rest"])
def test_a_table_that_has_run_out_gives_a_creature_of_the_country(moor, again):
    campaign = moor(scene("A [red|green] comet."))
    campaign.do("encounter")
    campaign.do(again)
    assert "forest" in campaign.show("creatures")[met(campaign)["creature"]]["habitats"]


def test_creatures_are_known_again_but_not_people_who_only_fight_alike(moor):
    rows = [{"name": name, "text": "Hello.", "creature": "Commoner"} for name in ("Neap", "Agnes")]
    campaign = moor(*rows, WOLVES)
    first = [campaign.do(f"rest encounter={total}") for total in (1, 2, 3)]
    assert "before" not in "".join(first)
    assert "Met before, on day 1 in 0202" in campaign.do("rest encounter=1")
    assert "met before, on day 3 in 0202" in campaign.do("rest encounter=3")


def test_players_with_a_gm_get_no_figures(moor):
    campaign = moor({"text": "Ripples.", "creature": "Lurker"}, creatures=LURKER)
    campaign.do("encounter")
    assert met(campaign, "--players")["creature"] is None
    assert campaign.show("creatures", "--players") == {}
    for what in ("state", "log", "creatures"):
        assert not re.search("Lurker|AC 17", campaign.text(what, "--players"))


def test_a_solo_player_reads_the_campaigns_creatures_once_they_are_met(moor):
    campaign = moor({"text": "Ripples.", "creature": "Lurker"}, creatures=LURKER, solo=True)
    assert "AC 17, HP 41" not in campaign.text("creatures")
    assert '"Lurker"' not in campaign.refuses("encounter creature=lurkr")
    assert "Wolf: AC 12" in campaign.text("creatures")
    campaign.do("encounter")
    assert "1 Lurker: AC 17" in campaign.text("state")
    assert "Lurker: AC 17" in campaign.text("creatures")


@pytest.mark.parametrize("solo", [False, True])
def test_a_features_card_says_who_is_there_except_to_a_solo_player(moor, solo):
    den = {"name": "Den", "dc": 0, "creature": "Wolf", "number": 3}
    campaign = moor(
        QUIET,
        hexes={"0203": {"features": [den]}},
        solo=solo,
        map={"legend": {"g": "grassland"}, "terrain": "ggg\nggg\nggg"},
        terrains={"grassland": {"encounters": "here"}},
        party=[{"name": "Bryn", "role": "guide"}, {"name": "Cade", "role": "spotter"}],
    )
    store = Store(campaign.folder)
    store.play(
        Input("travel", (("bearing", "S"), ("navigate", "20"), ("pace", "explore")), "TELLINGS")
    )
    card = store.view(players=solo).prompt.card
    assert (card.title, card.encounter and card.encounter.number) == ("Den", None if solo else 3)
    assert ("3 Wolves: AC 12" in " ".join(card.figures)) != solo


def test_a_pinned_encounter_has_its_creature(moor):
    campaign = moor(QUIET)
    campaign.do("pin text=Eyes. hex=0202 creature=wolves number=5")
    assert "5 Wolves: AC 12" in campaign.do("rest")


def test_a_unique_row_of_a_nested_table_comes_up_once(moor):
    sights = {"rows": [scene("a comet") | {"weight": 3}, "crows"]}
    campaign = moor(tables={"here": {"rows": ["You see [sights]."]}, "sights": sights})
    told = "".join(campaign.do("rest") for _ in range(8))
    assert (told.count("a comet"), told.count("crows")) == (1, 7)
