"""Every state can be reopened, undone and redone exactly."""

from random import Random

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves import save
from hexcrawl_tui.store.store import Store
from tests.store.table import PLAIN, RULE_SETS, act, do_anything, snapshot


@pytest.mark.parametrize("rules", RULE_SETS)
def test_hundreds_of_inputs_of_every_kind_undo_and_redo_across_restarts(
    game, open_store, rules, monkeypatch
):
    monkeypatch.setattr(
        save, "_REWRITE_AFTER", 2000
    )  # so that the world is written out whole on the way
    folder, random = game(sample=rules).folder, Random(1)
    store = open_store(folder)
    states = [snapshot(store)]

    def restarted(store):
        if random.random() < 0.9:
            return store
        store.write()
        store.close()
        return open_store(folder)

    while len(states) <= 210:
        turn = store.save.header.turn
        if do_anything(store, random) and store.save.header.turn != turn:
            states.append(snapshot(store))
        store = restarted(store)
        assert snapshot(store) == states[-1]
    for state in reversed(states[:-1]):
        store.undo()
        store = restarted(store)
        assert snapshot(store) == state
    with pytest.raises(Refusal, match="nothing to undo"):
        store.undo()
    for state in states[1:]:
        store.redo()
        store = restarted(store)
        assert snapshot(store) == state
    with pytest.raises(Refusal, match="nothing to redo"):
        store.redo()


def test_undo_brings_back_the_same_dice(store):
    first = act(store, "travel", bearing="S")
    store.undo()
    assert act(store, "travel", bearing="S") == first


def test_a_campaign_without_a_seed_keeps_its_dice_once_played(game, open_store):
    folder = game(PLAIN.replace("seed = 3\n", "")).folder
    store = open_store(folder)
    first = act(store, "travel", bearing="S")
    store.undo()
    store.write()
    assert act(Store(folder), "travel", bearing="S") == first


def test_a_new_input_ends_redo(store):
    act(store, "note", text="one")
    assert store.undo() == "Undone: note."
    act(store, "note", text="two")
    with pytest.raises(Refusal, match="nothing to redo"):
        store.redo()


def test_subscribers_hear_of_each_change_once_and_of_no_refusal(store):
    heard = []
    unsubscribe = store.subscribe(lambda: heard.append(store.scene.game.party.rations))
    act(store, "set", rations=5)
    with pytest.raises(Refusal):
        act(store, "set", rations="lots")
    store.undo()
    unsubscribe()
    store.redo()
    assert heard == [5, 40]
