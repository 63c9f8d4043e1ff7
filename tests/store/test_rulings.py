"""Rerolling and overruling."""

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves.jsonl import JsonlFile
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store import rulings
from hexcrawl_tui.store.store import Store
from tests.store.table import PLAIN, act, answer, last_roll, prompt, snapshot, texts, until


def overrule(store, key, value=""):
    return store.change_roll(last_roll(store, key), str(value))


@pytest.mark.parametrize("played", [False, True])
def test_overruling_changes_what_followed_and_undo_restores_it(store, played):
    if played:
        act(store, "rest", encounter=1)
    act(store, "travel", bearing="S", navigate=1, veer=1, encounter=16)
    lost = snapshot(store)
    assert lost["state"]["at"] == "0403"
    overrule(store, "navigate", 15)
    state = snapshot(store)["state"]
    assert (state["at"], state["lost"], state["encounter"]["text"]) == ("0304", False, "A pedlar")
    assert store.scene.world.party_exploration.get("0403") is None
    assert texts(store)[-1].startswith("The GM overrules") and "which was 4" in texts(store)[-1]
    assert last_roll(store, "navigate").roll.how == "overruled"
    assert texts(store).count(texts(store)[0]) == 1
    store.write()
    assert snapshot(Store(store.folder)) == snapshot(store)
    store.undo()
    assert snapshot(store) == lost


def test_each_ruling_stays_in_force_and_in_the_log_with_the_notes_between(store):
    act(store, "travel", bearing="S", navigate=1, veer=1, encounter=1)
    act(store, "note", text="First note")
    overrule(store, "navigate", "t15")
    act(store, "note", text="Second note")
    overrule(store, "encounter", 16)
    state = snapshot(store)["state"]
    assert (state["at"], state["encounter"]["text"]) == ("0304", "A pedlar")
    told = [text[:11] for text in texts(store) if "note" in text or "The GM" in text]
    assert told == ["First note", "The GM over", "Second note", "The GM over"]
    assert not any("The GM" in entry.text for entry in store.view(True).log())


def test_rerolls_differ_from_one_another_and_spare_the_other_dice(store):
    act(store, "travel", bearing="S", navigate=20)
    stealth, totals = last_roll(store, "stealth"), set()
    for _ in range(8):
        overrule(store, "spot")
        totals.add(last_roll(store, "spot").roll.total)
    assert len(totals) > 3
    assert sum(text.startswith("The GM rerolls") for text in texts(store)) == 8
    assert last_roll(store, "stealth") == stealth


def test_a_ruling_with_a_card_up_shows_the_new_card(store):
    act(store, "travel", "DECISIONS", bearing="S", navigate=20, encounter=11)
    assert prompt(store).card.text == "Wolves"
    overrule(store, "encounter", 16)
    assert prompt(store).card.text == "A pedlar"
    answer(store, stops="DECISIONS")
    overrule(store, "encounter", 12)
    assert prompt(store).card.text == "Wolves"
    assert sum("The GM overrules" in text for text in texts(store)) == 2


def test_a_ruling_in_mid_step_asks_whatever_now_comes_next(store):
    act(store, "travel", "ALWAYS", bearing="S")
    until(store, "navigate")
    store.play(Input("continue", (("edge.navigate", "advantage"),), "ALWAYS"))
    answer(store, "18,19")
    answer(store, "5,6")
    overrule(store, "navigate", "1,2")
    assert prompt(store).key == "veer"
    overrule(store, "navigate", "1,20")
    assert prompt(store).key == "stealth"


def test_a_ruling_during_a_journey_leaves_the_earlier_days_and_goes_on(store):
    days = (("navigate", "20"),) * 2 + (("encounter", "1"), ("encounter", "16"))
    store.play(Input("go", (("to", "0307"), *days), "ALWAYS"))
    assert (store.scene.game.day, prompt(store).card.text) == (2, "A pedlar")
    first_day = [entry for entry in store.view(False).log() if entry.day == 1]
    overrule(store, "encounter", 11)
    assert (store.scene.game.day, prompt(store).card.text) == (2, "Wolves")
    assert [entry for entry in store.view(False).log() if entry.day == 1] == first_day
    overrule(store, "encounter", 1)
    assert store.scene.game.day > 2


def test_the_roll_that_killed_the_party_can_be_overruled(store):
    store.play(Input("set", (("exhaustion.Bryn", "5"), ("exhaustion.Cade", "5"))))
    act(store, "set", hunter="Cade", rations=0)
    act(store, "rest", forage="t1")
    assert not store.scene.living
    overrule(store, "forage", "t30")
    assert [one.name for one in store.scene.living] == ["Bryn", "Cade"]


def test_bad_faces_and_old_rolls_are_refused(store):
    act(store, "travel", bearing="S", navigate=20)
    old, before = last_roll(store, "navigate"), snapshot(store)
    with pytest.raises(Refusal, match="21"):
        store.change_roll(old, "21")
    assert snapshot(store) == before
    act(store, "rest")
    assert store.changeable_rolls() == []
    with pytest.raises(Refusal, match="last action"):
        store.change_roll(old)


def test_a_solo_player_is_told_only_of_rulings_on_their_own_rolls(game):
    store = Store(game("solo = true\n" + PLAIN).folder)
    act(store, "travel", bearing="S", navigate=1, veer=1)
    overrule(store, "veer", 20)
    overrule(store, "spot", 20)
    assert sum("The GM" in entry.text for entry in store.view(True).log()) == 1


def test_finding_the_rulable_rolls_reads_only_the_end_of_the_journal(store, monkeypatch):
    monkeypatch.setattr(rulings, "MAX_ENTRIES_BACK", 20)
    for number in range(100):
        act(store, "note", text=number)
    reads, read = [], JsonlFile.get
    monkeypatch.setattr(JsonlFile, "get", lambda *a: reads.append(a) or read(*a))
    assert store.changeable_rolls() == []
    assert len(reads) == 20
