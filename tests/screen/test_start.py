"""The start screen, and the ways from it into a campaign."""

import os
import subprocess
import sys

from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.store.store import Store

FEN = """
title = "The [red]Fen"
[map]
legend = { g = "grassland" }
terrain = "gg\\ngg"
[[party]]
name = "Bryn"
"""


async def open_path(user, path):
    await user.press("o")
    await user.paste(str(path))
    await user.press("enter")


async def test_a_newcomer_presses_enter_and_can_come_back_to_continue(opened, home):
    async with opened(size=(80, 24)) as user:
        await user.press("enter")
        assert user.state.store.folder == home / "the-borrowed-shore"
        await user.press("enter", "enter")
        prompt = user.state.prompt.key
        await user.press("C")
        assert "thar, day 1" in user.screen
        assert "home/the-borrowed-shore" in user.screen
        await user.press("enter")  # which also shows that the lock was let go
        assert user.state.prompt.key == prompt
        assert len(user.app.screen_stack) == 1


async def test_the_last_campaign_played_comes_first_and_all_can_be_reached(opened, home):
    for number in range(7):
        file = home / f"c{number}" / "campaign.toml"
        file.parent.mkdir(parents=True)
        file.write_text(FEN.replace("Fen", f"Fen {number}"))
        os.utime(file, (number, number))
    async with opened(size=(80, 24)) as user:
        assert "1  The [red]Fen 6" in user.screen
        assert "c lists all 7" in user.screen
        assert "Open a folder" in user.screen
        await user.press("c", "n", "space", "0", "enter")
        await user.press("C", "4", "enter")
        assert user.state.store.gm_view.campaign.rules == "island"
        await user.press("C")
        row = next(y for y, line in enumerate(user.screen.split("\n")) if "Fen 6" in line)
        await user.pilot.click(offset=(10, row))
        assert user.state.store.folder == home / "c6"


async def test_a_broken_campaign_lists_its_problems_and_is_remembered_once_mended(game, opened):
    file = game(FEN.replace("terrain", "terain")).folder / "campaign.toml"
    async with opened() as user:
        await open_path(user, file.parent)
        assert 'Did you mean "terrain"?' in user.screen
        file.write_text(FEN)
        await user.press("r")
        assert user.state.view.day == 1
    async with opened() as user:
        assert "1  The [red]Fen" in user.screen


async def test_a_campaign_that_is_open_elsewhere_says_so(game, opened, monkeypatch):
    monkeypatch.setattr("hexcrawl_tui.files.saves.lock.TIMEOUT", 0)
    with Store(game(FEN).folder, writing=True) as other:
        async with opened() as user:
            await open_path(user, other.folder)
            assert "cannot be opened" in user.screen
            assert "hexcrawl players" in user.screen
            assert user.state is None


async def test_a_damaged_save_is_recovered_only_when_asked(game, opened):
    played = game(FEN)
    played.do("rest")
    save = played.folder / "game.toml"
    save.write_text("cut sh")
    async with opened() as user:
        await open_path(user, played.folder)
        assert "The last good state is day 2" in user.screen
        await user.press("escape")
        assert save.read_text() == "cut sh"
        await user.press("enter", "enter")
        assert user.state.view.day == 2
    assert (played.folder / "damaged-1" / "game.toml").read_text() == "cut sh"


async def test_damage_in_the_newest_journal_page_is_told_and_play_goes_on(game, opened):
    played = game(FEN)
    played.do("rest")
    journal = played.folder / "journal.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b'"entries"', b"'entries'"))
    async with opened() as user:
        await open_path(user, played.folder)
        assert "journal.jsonl lacks the latest entries" in user.screen
        assert user.state.view.day == 2


async def test_a_conflicted_copy_is_named_on_screen(game, opened):
    folder = game(FEN).folder
    (folder / "campaign (conflicted copy).toml").write_text(FEN, encoding="utf-8")
    async with opened() as user:
        await open_path(user, folder)
        assert "campaign (conflicted copy).toml is a copy" in user.screen


async def test_the_form_keeps_what_was_typed_and_every_answer_reaches_the_campaign(opened, home):
    async with opened(size=(80, 24)) as user:
        await user.press("n", "i", "tab", *"Ys", "tab", "tab", *"9x", "tab", *"Al,Bo", "enter")
        assert "A size is columns by rows" in user.screen
        await user.press("up", "end", "8", "tab", "tab", "g", "tab", "s", "tab")
        await user.press("y", "tab", "p", "tab", "o", "tab", "c")
        await user.press("tab", "7", "enter")
        await user.wait()
        assert user.state.players
    sheet = load(home / "ys").spec
    assert (sheet.rules, sheet.solo, sheet.start.seed) == ("island", True, 7)
    assert (sheet.tone, sheet.density) == ("grim", "sparse")
    assert (sheet.map.orientation, sheet.map.shifted, sheet.map.labels) == ("pointy", "odd", "C4")
    assert [len(row) for row in sheet.map.terrain.split()] == [9] * 8
    assert [one.name for one in sheet.party] == ["Al", "Bo"]


async def test_a_campaign_is_built_by_keys_alone_and_a_day_is_played_in_it(opened, home):
    async with opened(size=(80, 24)) as user:
        await user.press("n", "tab", *"Mire", "tab", "b", "tab", *"5x5", "tab", *"Al,Bo", "enter")
        await user.wait()
        await user.press("p", *"swamp", "enter", "down", "enter")
        await user.press("e", *"Eelmarket", "ctrl+s", "escape")
        for _ in range(40):
            if user.state.view.day == 1:
                await user.press("enter")
        assert "Day 2" in user.screen
    campaign = load(home / "mire")
    assert (campaign.grid.terrain("0304"), campaign.keys["0304"].name) == ("swamp", "Eelmarket")
    assert [one.role for one in campaign.spec.party] == ["guide", "hunter"]


async def test_a_new_province_is_made_step_by_step(opened):
    async with opened() as user:
        await user.press("n", "p", "enter")
        await user.wait()
        assert user.state.view.action == "remake"
        assert user.state.store.paused


async def test_cancelling_a_large_map_leaves_nothing_behind(opened, home):
    async with opened() as user:
        await user.press("n", "tab", "tab", "tab", *"500x500", "enter")
        assert "Making the campaign" in user.screen
        await user.press("escape")
        await user.wait()
        assert "500x500" in user.screen
        assert user.state is None
    assert not list(home.glob("*"))


def test_the_start_screen_is_drawn_without_rules_or_dialogs():
    code = (
        "import sys, hexcrawl_tui.screen.app, hexcrawl_tui.screen.start.screen; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    for part in ("game.rules.common", "store.store", "screen.dialogs", "game.views"):
        assert f"hexcrawl_tui.{part}" not in loaded


async def test_a_sample_is_chosen_by_the_game_that_one_plays(opened):
    async with opened(size=(80, 24)) as user:
        await user.press(*"gcairn", "enter")
        assert user.state.view.rules_name == "watches"
        assert "morning" in user.screen
