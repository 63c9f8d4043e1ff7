"""The GM's files changing under a game, in the editor or from outside."""

from itertools import permutations

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store.store import FILE_CHANGED, Store
from tests.store.table import (
    PLAIN,
    RULE_SETS,
    act,
    answer,
    press_enter,
    prompt,
    snapshot,
    texts,
    until,
)

SURVIVAL = ("party", 0, "survival")
NEW_TABLE = Change(("tables", "fish"), {"rows": [{"text": "Eel"}]}, "tables/fish.toml")


def on_disk(store):
    return (store.folder / "campaign.toml").read_text(encoding="utf-8")


def save_outside(store, old, new):
    assert old in on_disk(store)
    text = on_disk(store).replace(old, new) + "\n"
    (store.folder / "campaign.toml").write_text(text, encoding="utf-8")


def at_navigate(store):
    act(store, "travel", "ALWAYS", bearing="S")
    until(store, "navigate")


def test_an_edit_in_mid_step_changes_the_prompt_and_undoes_to_the_letter(store):
    at_navigate(store)
    store.edit("a skill", [Change(SURVIVAL, 7)])
    store.write()
    assert prompt(store).throw.modifier == 7
    assert on_disk(store) == PLAIN.replace("survival = 3", "survival = 7")
    assert store.undo() == "Undone: a skill."
    store.write()
    assert (prompt(store).throw.modifier, on_disk(store)) == (3, PLAIN)


def test_an_answer_that_an_edit_makes_needless_is_passed_over(store):
    at_navigate(store)
    answer(store, 1)
    store.edit("a road", [Change(("map", "roads"), ["0303 0304"])])
    answer(store, stops="NEVER")
    assert (store.paused, store.scene.game.party.at) == (None, "0304")


def test_an_answer_that_an_edit_makes_wrong_is_asked_for_again(store):
    at_navigate(store)
    answer(store, 1)
    store.edit("a second guide", [Change(("party", 1, "role"), "guide")])
    assert (prompt(store).key, prompt(store).throw.dice.text) == ("navigate", "2d20kh1")
    answer(store, "3,19")
    assert prompt(store).key == "stealth"


def test_a_rename_is_one_step_and_keeps_progress(store):
    store.play(Input("set", (("exhaustion.Bryn", "2"),)))
    before, heard = snapshot(store), []
    store.subscribe(lambda: heard.append(store.view(False).party[0][:3]))
    rename = Input("rename", (("old", "Bryn"), ("new", "Brin")))
    store.edit("a name", [Change(("party", 0, "name"), "Brin")], rename)
    assert heard == [("Brin", "guide", 2)]
    store.undo()
    assert snapshot(store) == before


@pytest.mark.parametrize(
    "edit", [([Change(SURVIVAL, "high")],), ([Change(SURVIVAL, 9)], Input("fly"))]
)
def test_a_refused_edit_leaves_nothing_behind(store, edit):
    before = snapshot(store)
    with pytest.raises(Refusal):
        store.edit("nonsense", *edit)
    assert (snapshot(store), store.unwritten) == (before, False)


def test_undoing_a_new_file_removes_it(store):
    store.edit("a table", [NEW_TABLE])
    store.write()
    assert "fish" in Store(store.folder).campaign.tables.own
    store.undo()
    store.write()
    assert not (store.folder / NEW_TABLE.file).exists()
    store.redo()
    assert "fish" in store.campaign.tables.own


def test_a_file_saved_from_outside_is_taken_up_and_an_earlier_edit_still_undoes(store):
    at_navigate(store)
    store.edit("a skill", [Change(SURVIVAL, 7)])
    store.write()
    assert not store.refresh()
    save_outside(store, "The Plain", "The Wide and Windy Plain")
    assert store.refresh()
    store.undo()
    store.write()
    assert "Windy" in on_disk(store) and prompt(store).throw.modifier == 3


def test_undo_leaves_alone_a_line_that_was_changed_again_from_outside(store):
    store.edit("a skill", [Change(SURVIVAL, 7)])
    store.write()
    save_outside(store, "survival = 7", "survival = 8")
    assert store.undo().endswith(FILE_CHANGED)
    store.write()
    assert "survival = 8" in on_disk(store)


def test_a_broken_file_is_never_written_to_and_play_goes_on(store):
    save_outside(store, "survival = 3", "survival = = 3")
    broken = on_disk(store)
    assert store.refresh() and "survival" in str(store.gm_files.load_error)
    with pytest.raises(Refusal, match="until this is mended"):
        store.edit("a skill", [Change(SURVIVAL, 7)])
    act(store, "travel", bearing="S", navigate=20)
    store.write()
    assert on_disk(store) == broken
    save_outside(store, "= = 3", "= 4")
    assert store.refresh() and not store.gm_files.load_error
    assert store.scene.game.party.at == "0304"


def test_a_file_saved_from_outside_wins_over_an_edit_not_yet_written(store):
    store.edit("a skill", [Change(SURVIVAL, 7)])
    save_outside(store, "survival = 3", "survival = 8")
    store.write()
    store.refresh()
    assert (store.campaign.party["Bryn"].survival, store.unwritten) == (8, False)


@pytest.mark.parametrize(("old", "new"), list(permutations(RULE_SETS, 2)))
def test_the_rules_can_be_changed_in_the_middle_of_an_action(game, open_store, old, new):
    store = open_store(game(PLAIN.replace('"thar"', f'"{old}"')).folder)
    act(store, "travel", bearing="S")
    act(store, "rest")
    act(store, "travel", "ALWAYS")
    before, game = snapshot(store), store.scene.game
    store.edit("the rules", [Change(("rules",), new)])
    assert (store.scene.game.party.at, store.scene.game.day) == (game.party.at, game.day)
    assert (store.rules.name, store.paused, store.changeable_rolls()) == (new, None, [])
    for _ in range(10):
        press_enter(store, "DECISIONS")
    store.write()
    assert snapshot(Store(store.folder)) == snapshot(store)
    assert texts(store).count(f"Play goes on under the {new} rules.") == 1
    for _ in range(11):
        store.undo()
    assert snapshot(store) == before


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_hex_under_the_party_can_be_rubbed_out(game, open_store, rules):
    store = open_store(game(PLAIN.replace('"thar"', f'"{rules}"')).folder)
    act(store, "set", at="0508")
    act(store, "travel", "ALWAYS", bearing="N")
    store.write()
    save_outside(store, "ggggs", "gggg.")
    store.refresh()
    for _ in range(10):
        press_enter(store, "DECISIONS")
    assert store.scene.game.day > 1
