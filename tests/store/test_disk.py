"""A disk that will not take the game, and files that change under an open one."""

import errno
import os
from itertools import count
from pathlib import Path

import pytest

from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.store import disk
from hexcrawl_tui.store.store import Store, Unsaved
from tests.store.table import PLAIN, act, snapshot


def failure(code):
    return OSError(code, os.strerror(code))


@pytest.fixture
def read_only(monkeypatch):
    """Permissions do not bind root, so this stands in for them. Gives the way to end it."""
    patch, real_open = pytest.MonkeyPatch(), Path.open

    def refuse(*_):
        raise failure(errno.EROFS)

    def begin():
        patch.setattr(disk, "hold_lock", refuse)
        patch.setattr(
            Path,
            "open",
            lambda path, mode="r", *a, **k: (
                real_open(path, mode, *a, **k) if "r" in mode else refuse()
            ),
        )
        return patch.undo

    yield begin
    patch.undo()


@pytest.mark.parametrize("played", [False, True])
@pytest.mark.parametrize("room", range(5))
def test_a_disk_that_fills_at_any_point_of_a_save_loses_nothing(store, monkeypatch, played, room):
    if played:
        act(store, "rest")
        store.write()
    saved = snapshot(store)
    act(store, "travel", bearing="S")
    store.edit("a note", [Change(("note",), "Mind the wolves")])
    edited = snapshot(store)
    syncs, fsync = count(), os.fsync

    def fill_up(descriptor):
        if next(syncs) >= room:
            os.ftruncate(descriptor, os.fstat(descriptor).st_size - 9)
            raise failure(errno.ENOSPC)

    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(Unsaved, match="cannot be saved: No space left"):
        store.write()
    assert snapshot(Store(store.folder))["log"] in (saved["log"], edited["log"])
    act(store, "rest")
    store.undo()
    assert store.unwritten and not store.refresh()
    monkeypatch.setattr(os, "fsync", fsync)
    store.write()
    assert snapshot(Store(store.folder)) == snapshot(store)
    assert not list(store.folder.glob(".*.new"))


def test_a_read_only_folder_can_be_played_in_and_is_saved_when_it_can_be(
    game, open_store, read_only
):
    folder = game(PLAIN).folder
    end = read_only()
    store = open_store(folder)
    act(store, "travel", bearing="S", navigate=20)
    with pytest.raises(Unsaved, match="Read-only"):
        store.write()
    end()
    store.write()
    assert Store(folder).scene.game.party.at == "0304"


def test_a_command_says_that_it_cannot_save(game, read_only):
    campaign = game(PLAIN)
    read_only()
    assert "cannot be saved: Read-only" in campaign.refuses("rest")


def test_a_game_played_without_the_lock_never_overwrites_another(game, open_store, read_only):
    campaign = game(PLAIN)
    end = read_only()
    store = open_store(campaign.folder)
    act(store, "set", rations=1)
    end()
    campaign.do("set rations=2")
    with pytest.raises(Unsaved, match="a different game"):
        store.write()
    assert campaign.show()["rations"] == 2


@pytest.mark.parametrize("mishap", ["mangled", "deleted", "touched"])
def test_an_open_game_outlives_a_mishap_to_its_file(store, mishap):
    act(store, "set", rations=1)
    store.write()
    path = store.folder / "game.toml"
    if mishap == "deleted":
        path.unlink()
    else:
        path.write_text("oops" if mishap == "mangled" else path.read_text() + "\n")
    store.refresh()
    act(store, "set", rations="+1")
    store.write()
    assert Store(store.folder).scene.game.party.rations == 2
    kept = [path.read_text() for path in store.folder.glob("damaged-1/*")]
    assert kept == ["oops"] * (mishap == "mangled")
