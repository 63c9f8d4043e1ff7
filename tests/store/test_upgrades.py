"""Saves that are older or newer than this version."""

import json
import shutil

import msgspec
import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves import upgrades
from hexcrawl_tui.files.saves.header import parse_game
from hexcrawl_tui.files.saves.records import GAME, HISTORY, JOURNAL, WORLD
from hexcrawl_tui.store.store import Store
from tests.saved.make import HERE
from tests.store.mishaps import read_files
from tests.store.table import PLAIN, RULE_SETS, act, answer, last_roll, prompt, snapshot, texts


@pytest.mark.parametrize("rules", RULE_SETS)
def test_format_1_becomes_2_at_its_first_save_and_is_undone_and_ruled_across_that(tmp_path, rules):
    folder = shutil.copytree(HERE / f"format-1-{rules}", tmp_path / rules)
    old = read_files(folder)
    with Store(folder, writing=True) as store:
        before, [roll, *_] = snapshot(store), store.changeable_rolls()
        store.write()
        assert read_files(folder) == old
        act(store, "note", text="In format 2")
        store.write()
    new = read_files(folder)
    assert b"\nformat = 2\n" in new.pop(GAME)
    assert all(data.startswith(old[name]) for name, data in new.items())
    store = Store(folder)
    store.change_roll(roll)
    assert "In format 2" in texts(store) and "The GM rerolls" in " ".join(texts(store)[-5:])
    store.undo()
    store.undo()
    assert snapshot(store) == before


@pytest.fixture(params=RULE_SETS)
def released(request, tmp_path):
    """A save of format 1, in mid-step."""
    return shutil.copytree(HERE / f"format-1-{request.param}", tmp_path / "old")


def test_all_of_the_partys_state_is_read_at_every_turn_of_format_1(released):
    store = Store(released)
    while saved := store.save.header.game:
        game = msgspec.to_builtins(parse_game(saved, released))
        party = game.pop("party")
        assert json.dumps(game | party | {"rules": saved["rules"]}, sort_keys=True) == json.dumps(
            saved, sort_keys=True
        )
        store.undo()


def test_an_action_begun_in_format_1_is_called_off_in_format_2(released):
    with Store(released, writing=True) as store:
        while not (store.paused and can_call_off(store)):
            store.undo()
        action = store.scene.game.actions
        act(store, "note", text="In format 2")
        store.write()
    store = Store(released)
    before = snapshot(store)
    store.call_off()
    assert (store.scene.game.actions, store.paused) == (action - 1, None)
    assert "In format 2" in texts(store)
    store.undo()
    assert snapshot(store) == before


def can_call_off(store):
    try:
        store.call_off()
    except Refusal:
        return False
    store.undo()
    return True


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_damaged_save_is_recovered_from_a_history_of_either_format(released, hexcrawl, upgraded):
    if upgraded:
        hexcrawl("do", released, "set", "rations=77")
    store = Store(released)
    if not upgraded:  # Only the header of format 1 knows of an undo.
        store.redo()
    before = snapshot(store)
    (released / GAME).write_text("format = 1\n")
    assert f"in {before['game']['party']['believed']}" in hexcrawl("recover", released).out
    store = Store(released)
    assert snapshot(store) == before
    while store.save.header.game:
        store.undo()
    assert store.scene.game.day == 1


@pytest.fixture
def campaign(game):
    campaign = game(PLAIN)
    campaign.do("travel bearing=S navigate=20")
    return campaign


def replace(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (GAME, b"\nturn = ", b"\nparties = 2\nturn = "),
        (GAME, b"[game]\n", b"[game]\nmorale = 3\n"),
        (GAME, b"[game.state.today]\n", b"[game.state.today]\nmorale = 3\n"),
        (GAME, b'rules = "thar"', b'rules = "seafaring"'),
        (WORLD, b'"chart":', b'"factions":{"Eels":1},"chart":'),
        (WORLD, b'"entered":true', b'"entered":true,"burnt":true'),
        (WORLD, b'["0303",3]', b'["0303",3,"at night"]'),
        (JOURNAL, b'"kind":"move"', b'"kind":"sail"'),
        (HISTORY, b'"label":', b'"party":2,"label":'),
    ],
)
@pytest.mark.parametrize("command", [["do", "rest"], ["recover"]])
def test_state_that_is_not_known_is_refused_untouched(campaign, hexcrawl, command, name, old, new):
    replace(campaign.folder / name, old, new)
    before = read_files(campaign.folder)
    assert "newer hexcrawl" in hexcrawl(command[0], campaign.folder, *command[1:], status=2).err
    assert read_files(campaign.folder) == before


def test_data_in_an_old_shape_is_upgraded_as_it_is_read(campaign, monkeypatch):
    def renaming(old, new):
        return [lambda data: {new if key == old else key: value for key, value in data.items()}]

    before = snapshot(Store(campaign.folder))
    replace(campaign.folder / GAME, b"\nactions =", b"\nturns =")
    replace(campaign.folder / HISTORY, b'"actions":', b'"turns":')
    for name in (HISTORY, WORLD):
        replace(campaign.folder / name, b'"chart":', b'"notes":')
    with pytest.raises(Refusal, match="newer hexcrawl"):
        Store(campaign.folder)
    monkeypatch.setattr(upgrades, "GAME_UPGRADES", renaming("turns", "actions"))
    monkeypatch.setattr(upgrades, "WORLD_UPGRADES", renaming("notes", "chart"))
    campaign.do("rest")
    store = Store(campaign.folder)
    store.undo()
    assert snapshot(store) == before
    store.undo()
    store.redo()
    assert snapshot(store) == before


def test_a_step_goes_on_without_a_ruling_that_only_an_older_version_allowed(store):
    act(store, "travel", "DECISIONS", bearing="S", navigate=20, encounter=11)
    store.change_roll(last_roll(store, "reaction"), "t5")
    store.write()
    for name in (GAME, HISTORY):
        replace(store.folder / name, b'"t5"', b'"t1"')  # which 2d6 cannot give
    store = Store(store.folder)
    assert prompt(store).card.text == "Wolves"
    answer(store, stops="NEVER")
    assert not store.paused
