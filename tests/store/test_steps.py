"""Playing a step at a time, as the screen does."""

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store.store import Store
from tests.store.table import (
    RULE_SETS,
    act,
    answer,
    last_roll,
    press_enter,
    prompt,
    snapshot,
    texts,
    until,
    wording,
)


def edge(store, value):
    store.play(Input("continue", (("edge." + prompt(store).key, value),), "ALWAYS"))


def dice_of(store):
    return [e.roll for e in store.view(False).log() if e.roll and not e.roll.id.startswith("-")]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_reopening_at_any_prompt_gives_the_same_prompt(game, open_store, rules):
    store = open_store(game(sample=rules).folder)
    for number in range(30):
        press_enter(store, "DECISIONS" if number % 5 == 4 else "ALWAYS")
        store.write()
        assert snapshot(Store(store.folder)) == snapshot(store)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_asides_leave_the_dice_and_the_prompt_alone(game, rules):
    plain, chatty = (Store(game(sample=rules, name=name).folder) for name in "ab")
    for number in range(40):
        press_enter(plain)
        press_enter(chatty)
        act(chatty, ("roll", "oracle", "inspire")[number % 3])
        assert wording(prompt(chatty)) == wording(prompt(plain))
    assert dice_of(plain) and dice_of(chatty) == dice_of(plain)


def test_a_wrong_answer_is_refused_and_the_question_stands(store):
    act(store, "travel", "ALWAYS", bearing="S")
    until(store, "navigate")
    before = snapshot(store)
    with pytest.raises(Refusal, match="21"):
        answer(store, 21)
    with pytest.raises(Refusal, match="middle of travel"):
        act(store, "rest")
    assert snapshot(store) == before


def test_an_edge_changes_one_roll_and_the_last_one_given_stands(store):
    act(store, "travel", "ALWAYS", bearing="S")
    until(store, "navigate")
    for value, dice in (("disadvantage", "2d20kl1"), ("", "d20"), ("advantage", "2d20kh1")):
        edge(store, value)
        assert prompt(store).throw.dice.text == dice
    answer(store, "2,17")
    assert last_roll(store, "navigate").roll.total == 20


def test_an_edge_on_a_roll_that_takes_none_does_not_block_the_action(store):
    act(store, "travel", "ALWAYS", bearing="S")
    until(store, "encounter")
    edge(store, "advantage")
    answer(store, 1, "NEVER")
    assert store.paused is None


@pytest.mark.parametrize("played", [False, True])
def test_an_action_can_be_called_off_until_something_happens(store, played):
    if played:
        act(store, "rest", encounter=1)
    before = snapshot(store)
    act(store, "travel", "ALWAYS")
    until(store, "navigate")
    store.call_off()
    assert snapshot(store) == before
    assert store.undo() == "Undone: calling off travel."
    answer(store, 1)
    with pytest.raises(Refusal, match="has begun"):
        store.call_off()


def test_calling_off_keeps_what_was_done_meanwhile(store):
    act(store, "travel", "ALWAYS")
    act(store, "note", text="Second thoughts")
    act(store, "set", rations=9)
    store.call_off()
    assert (store.paused, store.scene.game.party.rations) == (None, 9)
    assert texts(store).count("Second thoughts") == 1
    with pytest.raises(Refusal, match="No action"):
        store.call_off()


def test_a_dead_party_is_followed_by_recruits(store):
    act(store, "travel", bearing="S", navigate=20)
    act(store, "set", dead="Bryn,Cade")
    assert "the road ends" in texts(store)[-1]
    with pytest.raises(Refusal, match="recruit"):
        act(store, "rest")
    act(store, "recruit", names="Esk,Fenn")
    act(store, "travel", bearing="N", navigate=20)
    store.write()
    party = Store(store.folder).view(False).party
    assert [(one.name, one.at) for one in party] == [("Esk", "0302"), ("Fenn", "0302")]


def test_an_action_ends_if_the_party_dies_in_the_middle_of_it(store):
    act(store, "travel", "ALWAYS", bearing="S")
    act(store, "set", "ALWAYS", dead="Bryn,Cade")
    assert prompt(store).card.title == "The end of the road"
    answer(store)
    press_enter(store)
    assert len(store.scene.travellers) == 2


def test_an_action_that_an_override_makes_impossible_can_be_given_up(store):
    act(store, "travel", "ALWAYS", bearing="S")
    act(store, "set", at="0308")
    assert prompt(store).key == "bearing"
    store.call_off()
    store.edit("a town", [Change(("hexes", "0308", "settlement"), True)])
    act(store, "set", rations="0")
    act(store, "visit", "ALWAYS")
    act(store, "set", at="0101")
    assert "no longer" in prompt(store).text
    answer(store)
    assert store.paused is None
