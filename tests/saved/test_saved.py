"""Campaigns saved by earlier versions. If one fails here, mend the code and not the campaign."""

import json
import shutil

import msgspec
import pytest

from hexcrawl_tui.files.saves.records import (
    FORMAT,
    HISTORY,
    JOURNAL,
    WORLD,
    JournalRecord,
    UndoRecord,
    WorldRecord,
)
from hexcrawl_tui.files.saves.upgrades import upgraded_game, upgraded_record
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.records import WorldChanges
from tests.saved.make import HERE, facts
from tests.store.table import press_enter, snapshot, texts

KEPT = sorted(path.name for path in HERE.glob("format-*"))


@pytest.fixture(params=KEPT)
def folder(request, tmp_path):
    return shutil.copytree(HERE / request.param, tmp_path / request.param)


def holds(read, saved):
    """Whether all that was saved has been read. A later version may add to it."""
    if isinstance(saved, dict):
        return all(key in read and holds(read[key], value) for key, value in saved.items())
    if isinstance(saved, list):
        return len(read) == len(saved) and all(map(holds, read, saved))
    return read == saved


def test_the_present_format_is_kept_for_every_rule_set():
    assert {f"format-{FORMAT}-{rules}" for rules in NAMES} <= set(KEPT)


def test_it_opens_whole(folder, hexcrawl):
    hexcrawl("check", folder)
    store = Store(folder)
    assert facts(store) == json.loads((folder / "facts.json").read_text(encoding="utf-8"))
    assert "Naïve [notes] 龍" in texts(store)
    game = msgspec.to_builtins(store.scene.game) | {"rules": store.rules.name}
    saved_game = upgraded_game(store.save.header.game)
    saved_game.pop("edition", None)  # a checksum, which changes when a spec gains keys
    assert holds(game, saved_game)
    world = WorldChanges if folder.name.startswith("format-1-") else WorldRecord
    for name, kind in ((JOURNAL, JournalRecord), (HISTORY, UndoRecord), (WORLD, world)):
        for line in (folder / name).read_bytes().splitlines():
            saved = upgraded_record(json.loads(line))
            if kind is WorldChanges:  # Format 1 wrote the changes bare.
                saved = upgraded_record({"changes": saved})["changes"]
            assert holds(msgspec.to_builtins(msgspec.convert(saved, kind)), saved)


def test_it_can_be_undone_to_the_start_and_redone(folder):
    store = Store(folder)
    before, turns = snapshot(store), facts(store)["turns"]
    for _ in range(turns):
        store.undo()
    assert (store.scene.game.day, store.save.header.game) == (1, {})
    for _ in range(turns):
        store.redo()
    assert snapshot(store) == before
    store.redo()
    assert "To be redone" in texts(store)


def test_it_can_be_played_on(folder):
    with Store(folder, writing=True) as store:
        day = store.scene.game.day
        if store.campaign.stock.on_hold:
            store.fill_hexes()
        for _ in range(30):
            press_enter(store, "DECISIONS")
        store.write()
    assert Store(folder).scene.game.day > day
