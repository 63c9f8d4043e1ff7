"""Drafts, failed saves and unforeseen errors, on screen."""

import errno
import os
import shutil
from contextlib import contextmanager

import pytest

from hexcrawl_tui.screen.start.screen import StartScreen


@pytest.fixture
def thar(game):
    return game(sample="thar")


@pytest.fixture
def full_disk(monkeypatch):
    @contextmanager
    def filled():
        def refuse(*_):
            raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            yield

    return filled


FORMS = {
    "a note": ["n"],
    "a hex's text": ["e", "e", "tab"],
    "a pasted table": [":", *"paste table", "enter"],
    "a table's rows": [":", *"new table", "enter", "tab"],
    "an event": [":", *"schedule", "enter"],
}


@pytest.mark.parametrize("keys", FORMS.values(), ids=FORMS)
async def test_half_typed_text_is_there_on_return_until_it_is_thrown_away(thar, opened, keys):
    async with opened(thar.folder) as user:
        await user.press(*keys, *"eels rise", "ctrl+q")
    async with opened(thar.folder) as user:
        assert "Unfinished" in user.screen
        await user.press(*keys)
        assert "eels rise" in user.screen
        await user.press("escape", "escape", "ctrl+q")
    async with opened(thar.folder) as user:
        await user.press(*keys)
        assert "eels rise" not in user.screen


async def test_a_note_is_finished_on_a_later_day_on_its_own_hex_and_only_once(thar, opened):
    async with opened(thar.folder) as user:
        await user.press("l")
        label = user.state.view.land.label(user.state.cursor)
        await user.press("n", *"half", "ctrl+q")
    thar.do("rest")
    async with opened(thar.folder) as user:
        await user.press("n")
        assert f"[hex {label}]" in user.screen
        await user.press(*" done", "ctrl+s", "n")
        assert "draft" not in user.screen
    assert thar.text("log").count("half done") == 1
    async with opened(thar.folder) as user:
        assert "Unfinished" not in user.screen


async def test_a_key_pasted_on_the_map_is_a_draft_and_a_second_paste_joins_it(thar, opened):
    for text in ("0101 Eelmarket: Reeds.", "0102 Pikeford: Mud."):
        async with opened(thar.folder) as user:
            await user.press("e")
            await user.paste(text)
            shown = user.screen
            await user.press("ctrl+q")
    assert "Eelmarket" in shown and "Pikeford" in shown


async def test_the_gms_draft_never_shows_to_players_and_outlasts_theirs(thar, opened):
    async with opened(thar.folder) as user:
        await user.press("n", *"traitor", "ctrl+q")
    async with opened(thar.folder) as user:
        await user.press("p")
        assert "Unfinished" not in user.screen
        await user.press("n")
        assert "traitor" not in user.screen and "draft" not in user.screen
        await user.press(*"hello", "ctrl+s", "p", "n")
        assert "traitor" in user.screen


async def test_an_unreadable_file_of_drafts_does_not_stop_play(thar, opened):
    (thar.folder / ".drafts.json").write_bytes(b"<<<<<<< \xff")
    async with opened(thar.folder) as user:
        await user.press("n", *"fine", "ctrl+s")
    assert "fine" in thar.text("log")


async def test_leaving_warns_every_time_that_play_would_be_lost(thar, opened, full_disk, home):
    async with opened(thar.folder) as user:
        with full_disk():
            for key in ("q", "q", "ctrl+q", "C"):
                await user.press("w", key)
                assert "If you leave now" in user.screen and user.app.return_code is None
                await user.press("escape")
            await user.press("C", "q")
            assert isinstance(user.app.screen, StartScreen)
    assert not list(home.glob("*rescued*"))


async def test_leaving_warns_if_the_saved_game_has_just_been_deleted(thar, opened):
    thar.do("rest")
    async with opened(thar.folder) as user:
        shutil.rmtree(thar.folder)
        await user.press("q")
        assert "If you leave now" in user.screen


async def test_a_draft_that_cannot_be_written_is_warned_of(thar, opened, full_disk):
    async with opened(thar.folder) as user:
        with full_disk():
            await user.press("n", *"half", "ctrl+q")
            assert "If you leave now" in user.screen
        await user.press("escape", "ctrl+q")
        assert user.app.return_code == 0


@pytest.mark.parametrize("keys", [["ctrl+s"], ["q", "s"]])
async def test_when_the_folder_has_gone_another_is_offered(thar, opened, tmp_path, hexcrawl, keys):
    async with opened(thar.folder, size=(200, 40)) as user:
        await user.press("n", *"before", "ctrl+s")
        user.app.save()
        shutil.rmtree(thar.folder)
        await user.press("n", *"after", "ctrl+s", "escape")
        user.app.save()
        assert str(thar.folder) in user.state.unsaved and "Ctrl+S" in user.state.unsaved
        await user.press(*keys)
        await user.paste(str(tmp_path / "new place"))
        await user.press("enter")
        assert "NOT SAVED" not in user.screen
        await user.press("n", *"later", "ctrl+s", "q")
    log = hexcrawl("show", tmp_path / "new place", "log").out
    assert "after" in log and "later" in log


async def test_an_app_that_is_ended_with_its_folder_gone_saves_in_the_data_folder(
    thar, opened, tmp_path, hexcrawl
):
    async with opened(thar.folder) as user:
        thar.folder.rename(tmp_path / "renamed")
        await user.press("n", *"kept", "ctrl+s")
    assert "kept" in hexcrawl("show", "campaign-rescued", "log").out


async def test_the_editor_on_a_full_disk_is_a_plain_message(thar, opened, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("VISUAL", "true")
    async with opened(thar.folder) as user:
        await user.press("n", *"half")
        monkeypatch.setattr("tempfile.mkdtemp", refuse)
        await user.press("ctrl+o")
        assert "No space left" in user.screen and "half" in user.screen


async def test_exporting_works_after_the_starting_folder_is_deleted(
    thar, opened, tmp_path, monkeypatch
):
    (started := tmp_path / "started").mkdir()
    monkeypatch.chdir(started)
    monkeypatch.setenv("HOME", str(tmp_path))
    async with opened(thar.folder) as user:
        started.rmdir()
        await user.press("E", "enter", "enter")
        await user.wait()
        assert "Exported" in user.screen
    assert list(tmp_path.glob("*-map.*"))
