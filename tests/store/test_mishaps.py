"""Saved files that are stale, missing, re-encoded, edited or merged."""

import shutil
import tempfile
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.saves import jsonl
from hexcrawl_tui.files.saves.jsonl import Damaged
from hexcrawl_tui.files.saves.record_files import RecordFiles
from hexcrawl_tui.files.saves.records import GAME, HISTORY, JOURNAL, SAVED_FILES, WORLD
from hexcrawl_tui.files.saves.recovery import Recovery, find_damage
from hexcrawl_tui.store.store import Store, Unsaved
from tests.saved.make import HERE
from tests.store.mishaps import RESAVINGS, conflict, read_files, records, resave
from tests.store.table import PLAIN, QUIET, RULE_SETS, act, snapshot, texts

SUBSETS = [names for size in range(1, 5) for names in combinations(SAVED_FILES, size)]


def play_to(store, day):
    while store.scene.game.day < day:
        act(store, "travel", bearing="S", navigate=20)
        act(store, "note", text=f"Quarterday {store.scene.game.day}")
        act(store, "rest")
        store.write()


def put_back(folder, files, names=SAVED_FILES):
    for name in names:
        (folder / name).write_bytes(files[name])


def undo_all(store):
    """The game at each step back to the start. It is then redone."""
    games = []
    while any(store.save.turns()):
        store.undo()
        games.append((store.scene.game.day, store.scene.game.party.at, len(texts(store))))
    for _ in games:
        store.redo()
    return games


@pytest.fixture
def played(game, open_store):
    """A store that was opened on day 4 and is on day 5, and its files as they were on day 3."""
    store = open_store(game(QUIET).folder)
    play_to(store, 3)
    old = read_files(store.folder)
    play_to(store, 4)
    store.close()
    store = open_store(store.folder)
    play_to(store, 5)
    return store, old


@pytest.fixture(params=[*RULE_SETS, "format 2"])
def folder(request, tmp_path):
    if request.param in RULE_SETS:
        return shutil.copytree(HERE / f"format-1-{request.param}", tmp_path / "kept")
    store, _ = request.getfixturevalue("played")
    store.undo()
    store.write()
    store.close()
    return store.folder


@pytest.mark.parametrize("names", [[GAME], [WORLD], [GAME, WORLD]])
def test_play_goes_on_from_the_newest_state_that_the_files_hold(played, hexcrawl, names):
    store, old = played
    store.undo()
    store.write()
    store.close()
    put_back(store.folder, old, names)
    assert snapshot(Store(store.folder)) == snapshot(store)
    assert ("game.toml is older" in hexcrawl("check", store.folder).out) == (GAME in names)
    hexcrawl("do", store.folder, "redo")
    hexcrawl("do", store.folder, "note", "text=Later")
    after = Store(store.folder)
    assert after.scene.game.day == 5 and {"Quarterday 4", "Later"} <= set(texts(after))
    assert hexcrawl("check", store.folder).out == "The Plain: no problems.\n"


@pytest.mark.parametrize("names", [[HISTORY], [JOURNAL], [HISTORY, JOURNAL]])
def test_the_game_outlives_an_older_history_or_journal_and_says_so(played, open_store, names):
    store, old = played
    store.close()
    put_back(store.folder, old, names)
    after = open_store(store.folder)
    assert (after.scene.game, after.save.world.contents) == (
        store.scene.game,
        store.save.world.contents,
    )
    assert {notice.split()[0] for notice in after.take_notices()} == set(names)
    act(after, "note", text="Later")
    after.write()
    (store.folder / GAME).unlink()
    assert snapshot(Store(store.folder)) == snapshot(after)


def test_later_play_in_the_journal_alone_is_kept_and_named(played, hexcrawl):
    store, old = played
    store.close()
    put_back(store.folder, old, [GAME, HISTORY])
    assert "journal.jsonl holds later play" in hexcrawl("check", store.folder).out
    hexcrawl("do", store.folder, "note", "text=Later")
    assert b"Quarterday 4" in (store.folder / JOURNAL).read_bytes()


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize("names", SUBSETS, ids=" ".join)
def test_an_open_app_never_steps_back_and_restores_the_files(played, names, deleted):
    store, old = played
    before = snapshot(store)
    put_back(store.folder, old, names)
    if deleted:
        for name in names:
            (store.folder / name).unlink()
    store.refresh()
    store.write()
    assert snapshot(store) == before == snapshot(Store(store.folder))
    assert len(undo_all(Store(store.folder))) == 12
    assert find_damage(store.folder) is None


@pytest.mark.parametrize("how", [*RESAVINGS, "longer words", "shorter words"])
def test_a_save_whose_every_file_is_saved_again_opens_whole(folder, hexcrawl, monkeypatch, how):
    monkeypatch.setattr(jsonl, "_BLOCK", 700)  # so that records straddle blocks
    before, steps = Store(folder), undo_all(Store(folder))
    game, world, lines = before.scene.game, before.save.world.contents, len(texts(before))
    for name in (*SAVED_FILES, "campaign.toml"):
        path = folder / name
        if (name, how) == ("campaign.toml", "CR"):  # which is not TOML
            continue
        if how in RESAVINGS:
            resave(path, how)
        else:
            new = b"The whole weary company " if how == "longer words" else b"We "
            path.write_bytes(path.read_bytes().replace(b"The party ", new))
    hexcrawl("check", folder)
    for _ in range(2):  # before and after it is next written
        with Store(folder, writing=True) as store:
            assert (store.scene.game.party.at, store.scene.game.day) == (game.party.at, game.day)
            assert store.save.world.contents.party_map == world.party_map
            assert (len(texts(store)), undo_all(store)) == (lines, steps)
            assert store.take_notices() == []
            store.redo()
            store.undo()
            store.write()
    if how == "longer words":
        assert any("weary company" in text for text in texts(Store(folder)))


def test_words_can_be_replaced_under_an_open_app(played):
    store, _ = played
    for name, data in read_files(store.folder).items():
        (store.folder / name).write_bytes(data.replace(b"Quarterday", b"Quarter Day"))
    assert store.refresh() and "Quarter Day 1" in texts(store)
    play_to(store, 6)
    assert snapshot(Store(store.folder)) == snapshot(store)


def test_an_older_header_of_format_1_loses_nothing(tmp_path, hexcrawl):
    folder = shutil.copytree(HERE / "format-1-thar", tmp_path / "kept")
    old = read_files(folder)
    hexcrawl("do", folder, "note", "text=Later")
    before = snapshot(Store(folder))
    put_back(folder, old, [GAME])
    assert snapshot(Store(folder)) == before


def test_later_play_in_a_journal_of_format_1_is_named(tmp_path):
    folder = shutil.copytree(HERE / "format-1-thar", tmp_path / "kept")
    (folder / GAME).unlink()
    assert len(Store(folder).take_notices()) == 1
    lines = (folder / HISTORY).read_bytes().splitlines(keepends=True)
    (folder / HISTORY).write_bytes(b"".join(lines[:4]))
    store = Store(folder)
    assert store.scene.game.day == 3 and "later play" in store.take_notices()[1]


@pytest.fixture
def forked(played, tmp_path):
    """The same campaign on another machine, where play went otherwise from day 3 to day 4."""
    store, old = played
    other = tmp_path / "laptop"
    other.mkdir()
    shutil.copy(store.folder / "campaign.toml", other)
    put_back(other, old)
    with Store(other, writing=True) as laptop:
        act(laptop, "note", text="On the laptop")
        play_to(laptop, 4)
    return store, read_files(other)


@pytest.mark.parametrize("ours_first", [False, True])
def test_a_git_conflict_goes_on_with_the_longer_game_and_keeps_both(forked, open_store, ours_first):
    store, theirs = forked
    store.close()
    for name, ours in read_files(store.folder).items():
        sides = (ours, theirs[name]) if ours_first else (theirs[name], ours)
        (store.folder / name).write_bytes(conflict(*sides))
    held, after = records(store.folder), open_store(store.folder)
    assert snapshot(after) == snapshot(store)
    assert "Git conflict" in after.take_notices()[0] and find_damage(store.folder) is None
    act(after, "note", text="Later")
    after.write()
    assert records(store.folder) > held
    assert snapshot(Store(store.folder)) == snapshot(after)


def test_another_machines_game_that_arrives_under_an_open_one_is_kept_aside(forked):
    store, theirs = forked
    before = snapshot(store)
    put_back(store.folder, theirs)
    store.refresh()
    store.write()
    assert snapshot(Store(store.folder)) == snapshot(store) == before
    assert "other-game-1" in store.take_notices()[0]
    assert "On the laptop" in texts(Store(store.folder / "other-game-1"))


def test_records_that_a_sync_moved_to_a_conflicted_copy_are_found_there(forked, open_store):
    store, theirs = forked
    store.close()
    copy = (store.folder / JOURNAL).rename(store.folder / "journal (conflicted copy).jsonl")
    put_back(store.folder, theirs, [JOURNAL])
    after = open_store(store.folder)
    assert snapshot(after) == snapshot(store)
    act(after, "note", text="Later")
    after.write()
    copy.unlink()
    assert snapshot(Store(store.folder)) == snapshot(after)


def test_an_open_app_follows_play_that_a_sync_brings(played, tmp_path):
    store, _ = played
    other = shutil.copytree(store.folder, tmp_path / "laptop", ignore=lambda *_: [".lock"])
    with Store(other, writing=True) as laptop:
        play_to(laptop, 6)
    for name in (GAME, HISTORY, JOURNAL, WORLD):
        put_back(store.folder, read_files(other), [name])
        store.refresh()
        assert not store.unwritten
    assert snapshot(store) == snapshot(laptop)


MISHAPS = st.dictionaries(
    st.sampled_from(SAVED_FILES),
    st.tuples(st.sampled_from(["stale", "missing", "conflict", *RESAVINGS]), st.integers(0, 20)),
)
INPUTS = st.lists(st.sampled_from(["travel", "rest", "note", "edit", "undo"]), max_size=3)


def put_in(store, input, number):
    if input == "edit":
        store.edit("a note", [Change(("note",), f"Edit {number}")])
    elif input == "undo":
        if any(store.save.turns()):
            store.undo()
    elif input == "note" or store.paused:
        act(store, "note", text=f"Note {number}")
    else:
        act(store, input)


def befall(path, how, older):
    if how == "missing" or (how == "stale" and older is None):
        path.unlink(missing_ok=True)
    elif how == "stale":
        path.write_bytes(older)
    elif path.exists() and how == "conflict":
        path.write_bytes(conflict(path.read_bytes(), older or b""))
    elif path.exists():
        resave(path, how)


def has_another_history(folder, store):
    """Whether the folder holds a game that began apart from the store's."""
    there = RecordFiles.open(folder, store.save.header).history.ids()
    return there and not there & store.save.files.history.ids()


# The saves are lost, a new game is begun, and the old game's history is then put back.
BEGUN_AGAIN = [
    ([], {}, False),
    ([], dict.fromkeys(SAVED_FILES, ("missing", 0)), False),
    ([], {HISTORY: ("stale", 1)}, True),
]


@settings(max_examples=40, deadline=None)
@example(False, BEGUN_AGAIN)
@given(st.booleans(), st.lists(st.tuples(INPUTS, MISHAPS, st.booleans()), min_size=1, max_size=4))
def test_no_write_makes_a_readable_record_disappear(from_format_1, rounds):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if from_format_1:
            shutil.copytree(HERE / "format-1-thar", folder, dirs_exist_ok=True)
        else:
            (folder / "campaign.toml").write_bytes(PLAIN.encode())
        store, versions = Store(folder, writing=True), [read_files(folder)]
        try:
            for inputs, mishaps, stays_open in rounds:
                for input in inputs:
                    with suppress(Refusal):  # The party may be spent, or undo may meet a gap.
                        put_in(store, input, len(versions))
                    store.write()
                    versions.append(read_files(folder))
                game, log = store.save.header.game, texts(store)
                for file, (how, age) in mishaps.items():
                    befall(folder / file, how, versions[age % len(versions)].get(file))
                held = records(folder)
                if stays_open:
                    store.refresh()
                else:
                    store.close()
                    try:
                        store = Store(folder, writing=True)
                    except Damaged:
                        Recovery(folder).apply()
                        store = Store(folder, writing=True)
                if all(how in RESAVINGS for how, _ in mishaps.values()):
                    assert store.scene.game == Store(folder).scene.game
                    assert (store.save.header.game.get("day"), texts(store)) == (
                        game.get("day"),
                        log,
                    )
                act(store, "note", text=f"After {len(versions)}")
                if has_another_history(folder, store):
                    with pytest.raises(Unsaved, match="a different game"):
                        store.write()
                    assert records(folder) == held
                    break
                store.write()
                versions.append(read_files(folder))
                assert records(folder) > held
                again = Store(folder)
                assert again.scene.game == store.scene.game
                assert again.save.world.contents == store.save.world.contents
        finally:
            store.close()
