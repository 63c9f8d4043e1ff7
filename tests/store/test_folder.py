"""A campaign's folder: renamed, deleted, shared with other programs, or holding copies."""

import os
import shutil
import stat
import threading
from pathlib import Path

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files import disk
from hexcrawl_tui.files.campaign.open_files import CampaignFiles
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.saves import jsonl
from hexcrawl_tui.files.saves.records import GAME, SAVED_FILES
from hexcrawl_tui.files.saves.save import Save
from hexcrawl_tui.store.store import Store, Unsaved
from tests.saved.make import HERE
from tests.store.table import PLAIN, act, snapshot, texts

SURVIVAL = ("party", 0, "survival")
FENS = '[tables.fens]\nrows = [{ text = "%s" }]\n'
not_on_windows = pytest.mark.skipif(os.name == "nt", reason="Windows does not allow this")


@not_on_windows
@pytest.mark.parametrize("comes_back_as", ["itself", "a copy"])
def test_a_game_whose_folder_is_renamed_is_saved_when_it_is_back(store, tmp_path, comes_back_as):
    act(store, "rest")
    store.write()
    away = store.folder.rename(tmp_path / "away")
    assert not store.refresh() and store.scene.game.day == 2
    act(store, "rest")
    store.edit("a skill", [Change(SURVIVAL, 7)])
    with pytest.raises(Unsaved, match="moved, renamed or deleted"):
        store.write()
    assert not store.folder.exists()
    (shutil.move if comes_back_as == "itself" else shutil.copytree)(away, store.folder)
    store.refresh()
    store.write()
    assert snapshot(Store(store.folder)) == snapshot(store)
    assert (store.scene.game.day, store.campaign.party["Bryn"].survival) == (3, 7)


@pytest.mark.parametrize(
    "fate", ["kept", *(pytest.param(one, marks=not_on_windows) for one in ("deleted", "renamed"))]
)
def test_a_campaign_can_be_saved_elsewhere_whole(tmp_path, open_store, monkeypatch, hexcrawl, fate):
    monkeypatch.setattr(jsonl, "_BLOCK", 700)  # so that most of it has not been read
    old, new = shutil.copytree(HERE / "format-1-thar", tmp_path / "old"), tmp_path / "a" / "new"
    turns, store = len(list(Store(old).save.turns())), open_store(old)
    if fate == "deleted":
        shutil.rmtree(old)
    elif fate == "renamed":
        new = old.rename(tmp_path / "new")
    store.edit("a skill", [Change(SURVIVAL, 7)])
    store.save_elsewhere(new)
    assert (store.folder, store.unwritten) == (new, False)
    act(store, "note", text="Moved")
    store.write()
    store.close()
    moved = Store(new)
    assert snapshot(moved) == snapshot(store) and "Naïve [notes] 龍" in texts(moved)
    assert len(list(moved.save.turns())) == turns + 2
    assert hexcrawl("check", new).out.count("\n") == 1
    assert not list(tmp_path.rglob(".lock"))


def test_saving_elsewhere_never_writes_among_other_files(store, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "campaign.toml").write_text("mine")
    act(store, "rest")
    with pytest.raises(Unsaved, match="not empty"):
        store.save_elsewhere(other)
    assert [path.read_text() for path in other.iterdir()] == ["mine"]
    store.write()
    assert Store(store.folder).scene.game.day == 2


@not_on_windows
def test_a_relative_path_outlives_the_working_directory(game, open_store, monkeypatch, tmp_path):
    folder = game(PLAIN).folder
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    store = open_store(Path(os.path.relpath(folder)))
    here.rmdir()
    act(store, "rest")
    store.write()
    assert Store(folder).scene.game.day == 2
    with pytest.raises(Refusal, match="current folder is gone"):
        Store(Path("fen"))


@pytest.mark.parametrize(
    "copy",
    [
        "fens (conflicted copy)", "fens (Bob's conflicted copy 2026-03-01)", "fens (1)",
        "fens (In Konflikt stehende Kopie von Bob)", "fens-DESKTOP-4F2K9", "fens-laptop", "fens 2",
        "fens.sync-conflict-20260301-101500-ABCDEFG", "fens copy", "fens copy 2", "fens - Copy",
        "fens - Copy (2)", "Copy of fens",
    ],
)  # fmt: skip
def test_a_copy_of_a_table_file_is_named_and_not_used(game, hexcrawl, copy):
    folder = game(PLAIN).folder
    (folder / "tables").mkdir(exist_ok=True)
    (folder / "tables/fens.toml").write_text(FENS % "Eels")
    (folder / f"tables/{copy}.toml").write_text(FENS % "Pike")
    store = Store(folder)
    assert store.campaign.table_files["fens"] == "tables/fens.toml"
    [notice] = store.take_notices()
    assert f"tables/{copy}.toml is a copy" in notice and notice in hexcrawl("check", folder).out
    assert store.take_notices() == []


def test_a_file_that_is_only_named_like_a_copy_is_used(game):
    folder = game(PLAIN).folder
    (folder / "tables").mkdir(exist_ok=True)
    (folder / "tables/fens.toml").write_text(FENS % "Eels")
    (folder / "tables/fens 2.toml").write_text(FENS.replace("fens", "deeps") % "Pike")
    store = Store(folder)
    assert "deeps" in store.campaign.tables.own and store.take_notices() == []


def test_a_likely_copy_of_a_one_table_file_is_named_but_can_still_be_rolled(game):
    folder = game(PLAIN).folder
    (folder / "tables").mkdir(exist_ok=True)
    for name in ("fens", "fens 2"):
        (folder / f"tables/{name}.toml").write_text('rows = [{ text = "Eels" }]')
    store = Store(folder)
    assert "fens 2" in store.campaign.tables.own
    assert store.take_notices()[0].startswith("tables/fens 2.toml looks like a copy of fens.toml")


@pytest.mark.parametrize("copy", ["campaign 2.toml", "game-BOBS-PC.toml", "world (1).jsonl"])
def test_a_copy_that_arrives_beside_any_other_file_is_named(store, copy):
    (store.folder / copy).write_text("")
    assert store.take_notices()[0].startswith(f"{copy} is a copy")


@not_on_windows
def test_saving_keeps_each_files_mode(store):
    act(store, "rest")
    store.write()
    paths = [store.folder / name for name in ("campaign.toml", *SAVED_FILES)]
    for path in paths:
        path.chmod(0o600)
    act(store, "travel", bearing="S")
    store.edit("a skill", [Change(SURVIVAL, 7)])
    store.write()
    assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o600}


def test_a_save_waits_for_a_reader_that_has_the_file_open(store):
    act(store, "rest")
    store.write()
    act(store, "rest")
    with (store.folder / GAME).open("rb") as reader:
        threading.Timer(0.05, reader.close).start()
        store.write()
    assert b"day = 3" in (store.folder / GAME).read_bytes()


@pytest.fixture
def hold(monkeypatch):
    """Makes a file refuse its next uses, as on Windows while a virus scanner has it."""
    held = {}

    def guarded(real, index):
        def use(*arguments, **options):
            if held.get(name := Path(arguments[index]).name):
                held[name] -= 1
                raise PermissionError(13, "Permission denied")
            return real(*arguments, **options)

        return use

    monkeypatch.setattr(Path, "open", guarded(Path.open, 0))
    monkeypatch.setattr(Path, "replace", guarded(Path.replace, 1))
    monkeypatch.setattr(disk, "_WAITS", [0] * 5)
    return held.__setitem__


@pytest.mark.parametrize("name", ["campaign.toml", *SAVED_FILES])
def test_a_file_that_is_held_for_an_instant_is_waited_for(store, hold, name):
    act(store, "travel", bearing="S")
    store.write()
    act(store, "note", text="Held")
    store.edit("a skill", [Change(SURVIVAL, 7)])
    hold(name, 3)
    store.write()
    hold(name, 3)
    assert snapshot(Store(store.folder)) == snapshot(store)


def test_a_file_that_is_held_for_longer_is_not_damaged_and_is_read_later(store, hold):
    act(store, "rest")
    store.write()
    hold(GAME, 99)
    with pytest.raises(Refusal, match="cannot be read") as refusal:
        Store(store.folder)
    assert "damaged" not in str(refusal.value)
    (store.folder / "campaign.toml").write_text(PLAIN.replace("The Plain", "The Wold"))
    hold("campaign.toml", 99)
    assert store.refresh() and store.gm_files.load_error and not store.refresh()
    hold("campaign.toml", 0)
    assert store.refresh() and store.campaign.spec.title == "The Wold"


@pytest.mark.parametrize("crash", [(CampaignFiles, "write"), (Save, "write_header")])
@pytest.mark.parametrize("change", [Change(SURVIVAL, 7), Change(("hexes", "0101"), {"name": "A"})])
def test_a_crash_never_parts_an_edit_from_its_undo(store, open_store, monkeypatch, crash, change):
    original = (store.folder / "campaign.toml").read_bytes()
    act(store, "rest")
    store.write()
    store.edit("an edit", [change])
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(*crash, lambda _: 1 / 0)
        store.write()
    store.close()
    after = open_store(store.folder)
    assert snapshot(after) == snapshot(store)
    assert after.undo() == "Undone: an edit."
    after.write()
    assert (store.folder / "campaign.toml").read_bytes() == original


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_unsaved_edit_and_an_outside_save_are_both_kept(store, line_end):
    store.edit("a skill", [Change(SURVIVAL, 7)])
    (store.folder / "campaign.toml").write_text(PLAIN.replace("Plain", "Wold"), newline=line_end)
    store.write()
    assert store.refresh()
    for campaign in (store.campaign, Store(store.folder).campaign):
        assert (campaign.spec.title, campaign.party["Bryn"].survival) == ("The Wold", 7)


def test_an_unsaved_edit_that_clashes_with_an_outside_save_is_kept_beside_it(store):
    store.edit("a skill", [Change(SURVIVAL, 7)])
    (store.folder / "campaign.toml").write_text(PLAIN.replace("survival = 3", "survival = 8"))
    store.write()
    assert "survival = 8" in (store.folder / "campaign.toml").read_text()
    assert "survival = 7" in (store.folder / "campaign (conflicted copy 1).toml").read_text()
    assert "conflicted copy 1" in store.take_notices()[0]


def test_an_edit_that_an_older_file_overwrites_is_kept_beside_it(store):
    store.edit("a skill", [Change(SURVIVAL, 7)])
    store.write()
    (store.folder / "campaign.toml").write_text(PLAIN + "\n")
    assert store.refresh() and store.campaign.party["Bryn"].survival == 3
    store.write()
    assert "survival = 7" in (store.folder / "campaign (conflicted copy 1).toml").read_text()
