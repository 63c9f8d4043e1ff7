"""Damaged saves, and `hexcrawl recover`."""

import pytest

from hexcrawl_tui.files.saves.records import FORMAT, GAME, HISTORY, JOURNAL, WORLD
from hexcrawl_tui.store.store import Store
from tests.store.table import PLAIN, last_roll, snapshot

HARMS = {
    "halved": lambda data: data[: len(data) // 2],
    "clipped": lambda data: data[:-9],
    "emptied": lambda data: b"",
    "deleted": lambda data: None,
    "scrawled on": lambda data: data[:40] + b"\xff\x00{" * 9 + data[67:],
    "lengthened": lambda data: data[:200] + b"\xff\x00 junk" + data[200:],
}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def harm(path, how):
    data = HARMS[how](path.read_bytes())
    path.unlink()
    if data is not None:
        path.write_bytes(data)


@pytest.fixture
def played(game):
    campaign = game(PLAIN)
    for line in (
        "travel bearing=S navigate=20", "rest", "note text=Undone", "undo", "note text=Kept",
        "travel bearing=S navigate=1 veer=1", "overrule navigate=19",
    ):  # fmt: skip
        campaign.do(line)
    return campaign


@pytest.mark.parametrize("how", HARMS)
@pytest.mark.parametrize("name", [GAME, JOURNAL, HISTORY, WORLD])
def test_one_damaged_file_is_named_and_kept_and_the_game_comes_back(played, hexcrawl, name, how):
    folder, before = played.folder, snapshot(Store(played.folder))
    harm(folder / name, how)
    damaged = files(folder)
    rebuilt = name == WORLD or (name, how) == (GAME, "deleted")
    if not rebuilt:
        message = hexcrawl("check", folder, status=2).err
        assert f"{name} is damaged" in message and "hexcrawl recover" in message
        if name == GAME:
            assert f"{name} is damaged" in hexcrawl("do", folder, "rest", status=2).err
        assert files(folder) == damaged
        said = hexcrawl("recover", folder).out
        assert "day 2, in 0305" in said
        del damaged["campaign.toml"]
        assert files(folder / "damaged-1") == damaged
    after = snapshot(Store(folder))
    if name == JOURNAL:
        assert "journal is lost" in said
        del before["log"], after["log"]
    assert after == before
    hexcrawl("check", folder)
    played.do("rest")
    played.do("undo")
    assert played.show() == before["state"]


def test_undo_and_rulings_reach_back_past_a_repair(played, hexcrawl):
    harm(played.folder / GAME, "halved")
    hexcrawl("recover", played.folder)
    store = Store(played.folder)
    store.change_roll(last_roll(store, "navigate"), "1")
    assert store.scene.game.party.believed != store.scene.game.party.at
    for _ in range(6):
        store.undo()
    assert store.save.header.game == {}


def test_with_two_files_damaged_an_earlier_state_comes_back(played, hexcrawl):
    harm(played.folder / WORLD, "emptied")
    harm(played.folder / HISTORY, "clipped")
    assert "latest play is lost" in hexcrawl("recover", played.folder).out
    assert played.show()["at"] == "0404"


def test_the_tail_of_a_save_that_never_finished_is_ignored(played, hexcrawl):
    before = played.show("log")
    for name in (JOURNAL, HISTORY, WORLD):
        with (played.folder / name).open("ab") as file:
            file.write(b'{"half a rec')
    assert played.show("log") == before
    played.do("rest")
    hexcrawl("check", played.folder)
    assert "nothing to recover" in hexcrawl("recover", played.folder, status=2).err


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rations = 36", 'rations = "many"'),
        ('rules = "thar"', "rules = [1]"),
        ('at = "0305"', 'at = "nowhere"'),
        ("\nturn = ", "\nturn = 99"),
        ("\npage = ", "\npage = -9"),
        ("\nworld = ", "\nworld = -"),
    ],
)
def test_a_wrong_value_in_the_game_is_damage_too(played, hexcrawl, old, new):
    before, path = played.show(), played.folder / GAME
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    assert "is damaged" in hexcrawl("check", played.folder, status=2).err
    hexcrawl("recover", played.folder)
    assert played.show() == before


@pytest.mark.parametrize("command", [["show"], ["check"], ["recover"], ["do", "rest"]])
def test_a_newer_format_is_refused_untouched(played, hexcrawl, command):
    path = played.folder / GAME
    path.write_text(path.read_text().replace(f"format = {FORMAT}", f"format = {FORMAT + 1}"))
    before = files(played.folder)
    assert "newer hexcrawl" in hexcrawl(command[0], played.folder, *command[1:], status=2).err
    assert files(played.folder) == before
    assert not list(played.folder.glob("damaged-*"))
