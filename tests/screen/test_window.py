"""The players' window."""

import asyncio
import string

import pytest

from hexcrawl_tui.screen.window import PlayersWindow

FEN = """
title = "Fen"
[start]
rations = 9
seed = 3
[map]
legend = { g = "grassland" }
terrain = "ggg\\nggg\\nggg"
[hexes."0101"]
note = "A cyclops sleeps here."
[[party]]
name = "Bryn"
"""


@pytest.fixture
def played(game):
    played = game(FEN)
    played.do("rest")
    return played


def window(user):
    return next(one for one in user.app.screen_stack if isinstance(one, PlayersWindow))


async def caught_up(user):
    window(user).feed.refresh()
    await user.press()
    return user.screen


async def test_it_follows_the_believed_hex_by_itself(played, opened):
    async with opened(played.folder, (80, 24), writing=False) as user:
        played.do("set at=0303 believed=0202")
        async with asyncio.timeout(10):
            while window(user).state.cursor != "0202":
                await asyncio.sleep(0.02)
        await user.press()
        assert "0202" in user.screen.split("PARTY")[1]
        assert "(?)" not in user.screen


async def test_a_secret_change_alters_nothing_on_screen(played, opened):
    for _ in range(6):
        played.do("rest")
    async with opened(played.folder, (80, 24), writing=False) as user:
        user.app.screen.query_one("LogPanel").scroll_back(2)
        await user.pilot.click(offset=(5, 5))
        assert window(user).state.cursor == "0101"
        before = user.screen
        assert "earlier" in before
        played.do("note text=ambush public=no")
        (played.folder / "campaign.toml").write_text(FEN.replace("cyclops", "gorgon"))
        assert await caught_up(user) == before
        played.do("note text=parley public=yes")
        assert await caught_up(user) != before


async def test_no_key_writes_or_shows_a_secret(played, opened):
    files = {path: path.read_bytes() for path in played.folder.iterdir()}
    async with opened(played.folder, writing=False) as user:
        for key in [*string.ascii_letters.replace("q", ""), *":?/+-", "enter", "space"]:
            await user.press(key)
            assert "cyclops" not in user.screen
            if user.app.dialog:
                await user.press("escape")
        assert window(user).state.players
    assert {path: path.read_bytes() for path in played.folder.iterdir()} == files


@pytest.mark.parametrize("name", ["campaign.toml", "game.toml", "journal.jsonl"])
async def test_it_outlasts_a_broken_file_in_silence(name, played, opened):
    file = played.folder / name
    async with opened(played.folder, writing=False) as user:
        played.do("rest")
        sound = file.read_bytes()
        file.write_bytes(sound.replace(b'"', b" "))
        shown = await caught_up(user)
        assert "Bryn" in shown
        assert "cyclops" not in shown
        assert name not in shown
        file.write_bytes(sound)
        played.do("rest")
        assert "Day 4" in await caught_up(user)


def test_a_fault_is_not_quoted_on_the_players_terminal(game, hexcrawl):
    error = hexcrawl("players", game(FEN.replace('here."', "here.")).folder, status=2).err
    assert "hexcrawl check" in error
    assert "cyclops" not in error
