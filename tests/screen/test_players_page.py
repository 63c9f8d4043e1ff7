"""Serving the players' page from the app, on the loopback address, and cards in their window."""

import asyncio
import re

import aiohttp
import pytest

from hexcrawl_tui.web import room

TEXT = "The bell tolls on under the black water. " * 12 + "Then it stops."
FEN = """
title = "Fen"
[start]
rations = 9
seed = 3
[map]
legend = { g = "grassland" }
terrain = "ggg\\nggg\\nggg"
[[party]]
name = "Bryn"
[[events]]
day = 2
text = "TEXT"
note = "A cyclops rings it."
"""


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    monkeypatch.setattr("hexcrawl_tui.web.server.USUAL_PORTS", [0])


def address_on(screen):
    return re.search(r"http://[\w.:/]+", screen)[0]


async def fetch(address):
    async with aiohttp.ClientSession() as session, session.get(address) as response:
        return await response.text()


async def until_refused(address):
    with pytest.raises(aiohttp.ClientConnectionError):
        async with asyncio.timeout(30):
            while True:
                await fetch(address)


async def test_a_key_serves_the_players_view_until_it_is_stopped(game, opened):
    async with opened(game(FEN).folder) as user:
        await user.press("W")
        address = address_on(user.screen)
        assert "Bryn" in await fetch(address + "parts/party/1")
        await user.press("escape", "W")
        assert address_on(user.screen) == address
        await user.press("s")
        await until_refused(address)


async def test_leaving_the_campaign_stops_it(game, opened):
    async with opened(game(FEN).folder) as user:
        await user.press("W")
        address = address_on(user.screen)
        await user.press("escape", "C")
        await until_refused(address)


async def test_quitting_ends_a_browsers_stream_cleanly(game, opened):
    async with aiohttp.ClientSession() as session:
        async with opened(game(FEN).folder) as user:
            await user.press("W")
            stream = await session.get(address_on(user.screen) + "events")
        assert "Bryn" in await stream.text()


async def test_the_room_gets_a_whole_qr_code_on_a_small_screen(game, opened, monkeypatch):
    async with opened(game(FEN).folder, (80, 24)) as user:
        monkeypatch.setattr(room, "private_addresses", list)
        await user.press("W")
        local = address_on(user.screen)
        await user.press("r")
        assert "no private network" in user.screen
        monkeypatch.setattr(room, "private_addresses", lambda: ["127.0.0.1"])
        await user.press("r")
        address = address_on(user.screen)
        assert address != local
        shown = user.screen.split(address)[1].split("\n")[1:18]
        assert all(row in line for row, line in zip(room.qr_lines(address), shown, strict=True))
        for one in (address, local):
            assert "Bryn" in await fetch(one + "parts/party/1")


async def test_a_card_reaches_the_page_once_the_gm_has_kept_it(game, opened):
    folder = game(FEN.replace("TEXT", TEXT).replace("day = 2", "day = 1")).folder
    async with opened(folder) as user:
        await user.press("W")
        cards = address_on(user.screen) + "parts/cards/1"
        await user.press("escape")
        for _ in range(30):
            if (card := user.state.view.prompt.card) and card.text == TEXT:
                break
            await user.press("enter")
        assert "cyclops" in user.screen
        assert "bell" not in await fetch(cards)
        await user.press("enter")
        assert TEXT in (told := await fetch(cards))
        assert "cyclops" not in told


@pytest.mark.parametrize("times", [1, 5])
async def test_the_window_shows_a_card_whole(game, opened, times):
    played = game(FEN.replace("TEXT", TEXT * times + " Amen."))
    played.do("rest")
    async with opened(played.folder, (80, 24), writing=False) as user:
        assert "cyclops" not in user.screen
        if times == 1:
            assert f"{TEXT} Amen." in " ".join(user.screen.split())
        else:
            assert "c reads on" in user.screen
            await user.press("c", "space", "space")
            assert "Amen." in user.screen
