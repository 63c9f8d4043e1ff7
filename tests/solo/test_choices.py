"""What a solo card offers, what Enter takes, and when loot has been earned."""

import pytest

from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store.store import Store
from tests.solo.test_solo_play import WELL, press, world

BANDITS = {"text": "Bandits.", "creature": "Bandit", "number": 1, "reaction": "hostile"}
HOARD = {"gives": {"coin": 30, "when": "under the floor"}}
PIT = {"name": "Pit", "check": "athletics", "dc": 15, "damage": "1d6"}


def answers(prompt):
    return [one.value for one in prompt.options]


def card_text(prompt):
    return " ".join((prompt.card.text, *prompt.card.facts, *prompt.card.figures))


def meeting_with_loot(game):
    """Give a store that holds the card of bandits who carry something."""
    store = Store(game(world(row=BANDITS | {"number": 6})).folder)
    for _ in range(20):
        prompt = press(store, "encounter")
        if (loot := prompt.card.encounter.loot) and loot.carried and loot.coin:
            return store, prompt, loot
        press(store, keep="ignore")
    raise AssertionError("No bandit had anything.")


def test_what_strangers_carry_is_neither_shown_nor_there_to_take(game):
    store, prompt, _ = meeting_with_loot(game)
    assert "take" not in answers(prompt)
    assert "Carried" not in card_text(prompt)
    press(store, keep="talk", **{"try": "20"})
    assert store.view(True).on_offer == []


def test_what_strangers_carry_comes_with_beating_them(game):
    store, _, loot = meeting_with_loot(game)
    press(store, keep="fight")
    press(store, "end", outcome="won")
    assert store.scene.party.coin == 20 + loot.coin


def test_a_hoard_waits_until_its_guards_are_dealt_with(game):
    lair = {"name": "The Camp", "creature": "Bandit", "number": 2} | HOARD
    store = Store(game(world(features=[lair])).folder)
    press(store, "approach", card="look", **{"try": "20"})
    press(store, outcome="")
    assert (store.scene.party.coin, store.view(True).on_offer) == (20, [])
    press(store, keep="talk", **{"try": "20"})
    assert press(store, outcome="").card is not None
    while store.paused:
        press(store, **{store.view(True).prompt.key: ""})
    assert store.scene.party.coin == 50


def test_the_end_of_a_site_is_told_and_its_hoard_handed_over(game):
    site = {"name": "The Keep", "parts": [{"name": "Cell"}]} | HOARD
    store = Store(game(world(features=[site])).folder)
    press(store, "delve")
    assert "seen all of The Keep" in card_text(press(store, part=""))
    assert "30 gold" in card_text(press(store, outcome=""))


@pytest.mark.parametrize(
    ("place", "task"),
    [
        ({"creature": "Wolf"}, "win over or beat what holds"),
        ({"parts": [{"name": "Cell"}]}, "go through to the end of"),
    ],
)
def test_a_place_says_what_would_finish_its_thread(game, place, task):
    job = {"text": "Go.", "hex": "0303", "about": "The Den", "heard": True}
    store = Store(game(world(features=[{"name": "The Den"} | place], threads={"Job": job})).folder)
    assert f"To finish Job, {task} the Den." in press(store, "approach").card.figures


def test_a_part_tells_how_its_check_went_and_not_how_to_roll_it(game):
    pit = PIT | {"note": "DC 15 Athletics, or 1d6 damage. It was dug from below."}
    store = Store(game(world(features=[{"name": "The Keep", "parts": [pit]}])).folder)
    press(store, "delve")
    assert press(store, part="on", check="20").card.text == "Ada manages it. It was dug from below."


@pytest.mark.parametrize(
    ("part", "hp", "default"),
    [
        (PIT, 20, "on"),
        (PIT, 4, "back"),
        (PIT | {"kind": "choice"}, 20, "pass"),
        (PIT | {"kind": "choice", "dc": 5}, 20, "on"),
        (PIT | {"kind": "choice", "dc": 5}, 4, "pass"),
    ],
)
def test_enter_takes_no_bad_risk_inside_a_place(game, part, hp, default):
    played = game(world(features=[{"name": "The Keep", "parts": [part | HOARD]}]))
    played.do(f"set hp.Ada={hp}")
    prompt = press(Store(played.folder), "delve")
    assert prompt.default == default
    assert "take" not in answers(prompt)


@pytest.mark.parametrize(("rations", "default"), [(10, "help"), (1, "talk")])
def test_enter_does_not_stake_the_last_of_the_food(game, rations, default):
    row = BANDITS | {"reaction": "friendly", "gives": {"coin": 5, "when": "for help"}}
    played = game(world(row=row))
    played.do(f"set rations={rations}")
    assert press(Store(played.folder), "encounter").default == default


def test_a_promised_reward_is_shown_and_comes_only_with_help(game):
    row = BANDITS | {"reaction": "friendly", "gives": {"coin": 5, "when": "for help"}}
    store = Store(game(world(row=row)).folder)
    assert "for help: 5 gold" in card_text(press(store, "encounter"))
    press(store, keep="on")
    assert store.view(True).on_offer == []
    press(store, "encounter", keep="help", **{"try": "20"})
    press(store, outcome="")
    assert store.scene.party.coin == 25


@pytest.mark.parametrize("rules", NAMES)
def test_the_oracle_can_be_asked_once_about_a_card_which_then_still_waits(game, rules):
    store = Store(game(world(rules, features=[WELL])).folder)
    before = answers(press(store, "approach"))
    prompt = press(store, card="oracle", oracle="25")
    assert "meets the eye? Yes. Inspiration: " in card_text(prompt)
    assert answers(prompt) == [one for one in before if one != "oracle"]
    assert "It is a chimney." in card_text(press(store, card="look", **{"try": "20"}))


def test_an_event_can_be_acted_on_and_enter_passes_it_by(game):
    store = Store(game(world(events=[{"day": 2, "text": "A horn.", "note": "Orcs."}])).folder)
    prompt = press(store, "rest")
    while not (prompt and prompt.card and prompt.card.title == "Event"):
        prompt = press(store, **{prompt.key: ""}) if store.paused else press(store, "rest")
    assert prompt.default == "on"
    outcome = press(store, card="watch", **{"try": "20"})
    assert "experience" in card_text(outcome)
    assert "Orcs" not in card_text(outcome)


@pytest.mark.parametrize(
    ("answers", "coin"),
    [({"keep": "on"}, 40), ({"keep": "talk", "try": "20"}, 40), ({"keep": "talk", "try": "1"}, 20)],
)
def test_a_gift_is_lost_by_giving_offence(game, answers, coin):
    row = {"text": "A girl.", "perception": 10, "reaction": "friendly", "gives": {"coin": 20}}
    store = Store(game(world(row=row)).folder)
    press(store, "encounter", **answers)
    while store.paused:
        press(store, **{store.view(True).prompt.key: ""})
    assert (store.scene.party.coin, store.view(True).on_offer) == (coin, [])


def test_what_was_tried_for_and_missed_cannot_then_be_taken(game):
    row = {"text": "A girl.", "perception": 10, "reaction": "friendly"} | HOARD
    played = game(world(row=row))
    played.do("encounter keep=talk try=1")
    assert "nothing here to take" in played.refuses("take")
