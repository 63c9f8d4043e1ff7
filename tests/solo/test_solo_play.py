"""The app as a solo player's GM: choices on cards, wounds and growth, searches, and pace."""

from itertools import pairwise

import pytest

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.game.rules.common.rumours import leads
from hexcrawl_tui.game.rules.common.solo.approaches import solo_rules
from hexcrawl_tui.game.rules.common.solo.outcomes import RESULTS, SEQUELS
from hexcrawl_tui.store.store import Store

HERO = {"name": "Ada", "hp": 20, "ac": 12, "attack": "Axe +5 1d8+3", "skills": {"persuasion": 3}}
WELL = {"name": "The Well", "text": "A well.", "note": "It is a chimney."}
WELL |= {"gives": {"coin": 30, "when": "in the bucket"}}


def world(rules="thar", features=(), row=None, **more):
    row = row or {"text": "Bandits.", "creature": "Bandit", "number": 2, "reaction": "hostile"}
    return {
        "rules": rules,
        "solo": True,
        "start": {"hex": "0303", "rations": 10, "coin": 20, "seed": 1},
        "map": {"legend": {"g": "grassland"}, "terrain": "ggggg\n" * 5},
        "hexes": {"0303": {"features": list(features)}},
        "party": [HERO],
        "tables": {name: {"rows": [row]} for name in ("encounters", "terrain grassland")},
    } | more


def press(store, action="continue", **answers):
    """Play as the screen does, and give the prompt that follows."""
    store.play(Input(action, tuple(answers.items()), "DECISIONS"), players=True)
    return store.view(True).prompt


def hero(game):
    return game.show("state")["party"]["Ada"]


def test_every_effect_of_an_approach_exists():
    named = {
        one for way in solo_rules().approaches.values() for one in way.always + way.wins + way.costs
    }
    assert named == {*RESULTS, *SEQUELS}


@pytest.mark.parametrize("rules", NAMES)
def test_a_hostile_card_shows_odds_and_stakes_and_a_wrong_word_starts_the_fight(game, rules):
    store = Store(game(world(rules, tables={"reaction": {"rows": ["hostile"]}})).folder)
    alert = {"surprise.them": "6"} if rules == "oldschool" else {}
    prompt = press(store, "encounter", creature="Bandit", number="2", **alert)
    odds = {one.label: one.detail for one in prompt.options}
    assert (odds["talk"], odds["flee"], odds["fight"]) == ("50%", "50%", "even")
    assert "go on" not in odds
    assert "Talk (Persuasion 50%): peace, and what they know; or a fight." in prompt.card.figures
    press(store, keep="talk", **{"try": "10"})
    press(store, outcome="")
    assert [one.name for one in store.view(True).fight.fighters if one.foe] == [
        "Bandit 1",
        "Bandit 2",
    ]


def test_a_script_is_asked_nothing_and_can_still_choose(game):
    played = game(world())
    played.do("encounter")
    assert (hero(played)["hp"], played.show("state")["rations"]) == (20, 10)
    played.do("encounter keep=flee try=1 damage=4")
    assert (hero(played)["hp"], played.show("state")["rations"]) == (16, 9)
    played.do("encounter keep=on result=lost damage=2")
    assert hero(played)["hp"] == 14


def test_wounds_foul_weather_and_the_dark_lower_the_odds(game):
    played = game(world("province"))
    played.do("set hp.Ada=10 watch=night weather=storm")
    prompt = press(Store(played.folder), "encounter")
    assert {one.label: one.detail for one in prompt.options}["talk"] == "20%"
    assert "Made harder: wounds, storm, the dark." in prompt.card.figures


@pytest.mark.parametrize(("die", "hp"), [(20, 20), (1, 17)])
def test_a_closer_look_opens_the_note_and_the_loot_and_a_failure_hurts(game, die, hp):
    played = game(world(features=[WELL]))
    assert "nothing here to take" in played.refuses("take")
    told = played.do(f"approach card=look try={die}" + (" damage=3" if die == 1 else ""))
    assert "It is a chimney." in told
    assert (played.show("state")["coin"], hero(played)["hp"]) == (50, hp)
    assert "nothing here" in played.refuses("approach")


def test_talk_can_clear_a_lair_and_finish_its_thread(game):
    lair = {"name": "The Camp", "creature": "Bandit", "number": 2}
    job = {"text": "Move them on.", "hex": "0303", "about": "The Camp", "heard": True}
    played = game(world(features=[lair], threads={"Squatters": job | {"reward": {"coin": 9}}}))
    played.do("approach card=look keep=talk try=20 try=20")
    assert played.show("state")["coin"] == 29
    assert "nothing here" in played.refuses("approach")


def test_going_inside_leads_on_from_part_to_part(game):
    parts = [{"name": "Hall", "creature": "Wolf", "number": 1}, {"name": "Cell", "note": "Ink."}]
    store = Store(game(world(features=[{"name": "The Keep", "parts": parts}])).folder)
    press(store, "approach")
    assert press(store, card="inside").card.title == "The Keep: Hall"
    press(store, part="slip", **{"try": "20"})
    assert press(store, outcome="").card.title == "The Keep: Cell"
    assert press(store, part="").card.text == "Ink."


def test_signs_leave_three_hexes_and_then_one(game):
    rumour = {"text": "A den.", "about": "The Den", "heard": True}
    sheet = world("province", rumours=[rumour])
    sheet["hexes"]["0305"] = {"features": [{"name": "The Den", "kind": "secret"}]}
    played = game(sheet)
    first = played.do("search signs=signs try=12").split("It is in ")[1].split(".")[0].split(" or ")
    assert len(first) == 3
    assert "0305" in first
    assert Store(played.folder).view(True).situation.thread_hexes == set(first)
    assert "It is in 0305." in played.do("search signs=signs try=9")  # The second try is easier.
    played.do("set at=0305")
    played.do("search search=1 signs=signs try=6")
    assert "The Den" in played.show("state")["found"]


def test_a_fall_scars_and_then_kills_and_an_heir_takes_up_the_threads(game):
    played = game(world())
    played.do('thread text="Find the bell"')
    for line in ("fight creature=wolf", "adjust who=Ada hp=-20", "end life=5"):
        played.do(line)
    assert (hero(played)["hp"], played.show("state")["coin"]) == (5, 10)
    for line in ("fight creature=wolf", "adjust who=Ada hp=-20"):
        played.do(line)
    assert "The end of the road" in played.do("end life=8")
    assert "Bo inherits the map, and what was left undone: Find the bell." in played.do(
        "recruit names=Bo"
    )


def test_hunger_that_the_rules_only_count_ends_in_death(game):
    played = game(world("oldschool", row={"text": "Calm.", "quiet": True}))
    played.do("set rations=0")
    store = Store(played.folder)
    while store.scene.living and store.scene.game.day < 30:
        store.play(Input("rest"))
    assert not store.scene.living


def test_experience_brings_a_level(game):
    played = game(world())
    played.do("set xp=+300")
    played.do("rest skill=stealth")
    with Store(played.folder) as store:
        grown, sheet = store.scene.characters["Ada"], store.view(True).characters["Ada"]
    assert (grown.hp, grown.attack, grown.stealth, sheet.hp) == (25, "Axe +6 1d8+4", 2, 20)


def test_a_twist_speaks_of_an_open_thread(game):
    played = game(world())
    played.do('thread text="The Drowned Bell"')
    assert "The Drowned Bell" in played.do("oracle oracle=33")


def test_a_border_is_one_card_and_can_be_rerolled_in_stages(game):
    sheet = world("province", house={"moments": False})
    store = Store(game(sheet | {"map": sheet["map"] | {"terrain": "ggggg\n" * 3}}).folder)
    prompt = press(store, "travel", bearing="S")
    assert prompt.card.title.startswith("A new province: ")
    assert press(store, card="reroll").card.title == "A new province, 1 of 8"


@pytest.mark.parametrize("rules", NAMES)
def test_enter_alone_begins_a_story_and_meets_a_decision_every_second_day(
    tmp_path, hexcrawl, rules
):
    hexcrawl("new", tmp_path / "c", "--rules", rules, "--solo", "--sample", "--seed", 3)
    store, days = Store(tmp_path / "c"), [1]
    while (view := store.view(True)).day < 8:
        if view.fight:
            press(store, "end" if view.fight.result else "round")
        elif store.paused:
            days += [view.day] if view.prompt.card and len(view.prompt.options) > 1 else []
            press(store, **{view.prompt.key: ""})
        else:
            store.play(Input(*view.menu[0].call, "DECISIONS"), players=True)
    assert max(later - day for day, later in pairwise([*days, 7])) <= 2
    assert len(view.party) == 1
    assert any(lead.name for lead in leads(store.scene).values())


def test_a_grown_sheet_follows_each_gain_and_its_undoing(game):
    scene = Store(game(sample="province").folder).scene
    name, sheet = next(iter(scene.sheets.items()))
    for gain in (1, 2, 1):
        scene.edit_member(sheet).growth["survival"] = gain
        assert scene.characters[name].survival == sheet.survival + gain
