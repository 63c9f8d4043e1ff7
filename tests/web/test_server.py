"""What the server sends, and to whom. Nothing here listens on any address but the loopback."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp
import pytest
import segno
from yarl import URL

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store.feed import PlayersFeed
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.web import parts, room
from hexcrawl_tui.web.server import LOOPBACK, SEND_DELAY, PageServer

AMBUSH = """
[[events]]
day = 2
text = "A bell tolls under the water."
note = "SECRET bell"
"""


@asynccontextmanager
async def served(folder, room_hosts=None):
    with Store(folder, writing=True) as store:
        server = PageServer(PlayersFeed(store))
        server.listen(0, room_hosts)
        async with aiohttp.ClientSession(read_bufsize=2**20) as session, asyncio.timeout(60):
            yield SimpleNamespace(
                store=store, server=server, get=session.get, address=server.local_address
            )
        await server.close()


async def next_event(stream):
    name, data, _ = [(await stream.content.readline()).decode() for _ in range(3)]
    return name.removeprefix("event: ").strip(), json.loads(data.removeprefix("data: "))


async def first_events(stream):
    return dict([await next_event(stream) for _ in parts.PARTS])


async def part(page, name, reach=1):
    return await (await page.get(f"{page.address}parts/{name}/{reach}")).json()


async def test_it_sends_what_the_party_knows_and_no_secret(fen):
    played = fen(AMBUSH)
    played.do("rest")
    played.do("rest")
    async with served(played.folder) as page:
        sent = await first_events(await page.get(page.address + "events"))
    assert "SECRET" not in json.dumps(sent)
    assert "Eel Stair" in sent["map"]["svg"]
    (left, top, right, bottom), (x, y) = sent["map"]["extent"], sent["map"]["party"]
    assert left < x < right and top < y < bottom
    assert [one["name"] for one in sent["places"]["places"]] == ["Eel Stair"]
    assert [one["name"] for one in sent["party"]["people"]] == ["Bryn"]
    assert [one["name"] for one in sent["threads"]["threads"]] == ["The lost bell"]
    assert "A bell tolls under the water." in json.dumps(sent["journal"])


async def test_secret_rolls_notes_and_edits_send_no_byte(fen):
    played = fen()
    played.do("rest")
    async with served(played.folder) as page:
        stream = await page.get(page.address + "events")
        await first_events(stream)
        before, file = stream.content.total_bytes, played.folder / "campaign.toml"
        file.write_text(file.read_text().replace("cyclops", "gorgon and her sisters"))
        assert page.store.refresh()
        for secret in (
            Input("roll", (("dice", "d20"), ("public", "no"))),
            Input("note", (("text", "ambush"), ("public", "no"))),
        ):
            assert [entry.public for entry in page.store.play(secret)] == [False]
            await asyncio.sleep(5 * SEND_DELAY)
        page.store.undo()
        await asyncio.sleep(5 * SEND_DELAY)
        assert stream.content.total_bytes == before
        # However slow the machine, anything that those had sent would come ahead of this.
        page.store.play(Input("note", (("text", "parley"), ("public", "yes"))))
        name, journal = await next_event(stream)
        assert (name, journal["days"][0]["story"][-1]["text"]) == ("journal", "parley")


async def test_a_fight_shows_none_of_the_foes_numbers(fen):
    played = fen("[creatures.Grub]\nac = 17\nhp = 43\n")
    played.do("fight creature=Grub number=1")
    async with served(played.folder) as page:
        fighters = (await part(page, "fight"))["fighters"]
    assert {one["foe"]: (one["hp"], one["state"]) for one in fighters} == {
        False: (12, "12/12, unhurt"),
        True: (None, "unhurt"),
    }


async def test_what_is_far_or_old_is_sent_only_when_asked_for(fen, monkeypatch):
    played = fen()
    for _ in range(3):
        played.do("rest")
    played.do("set at=0503")
    played.do("note hex=0503 text=camp public=yes")
    monkeypatch.setattr(parts, "HEXES", 2)
    monkeypatch.setattr(parts, "PLACES", 1)
    monkeypatch.setattr(parts, "ENTRIES", 2)
    async with served(played.folder) as page:
        for name, far in (("map", "Eel Stair"), ("places", "Eel Stair"), ("journal", "Day 2")):
            near, whole = await part(page, name), await part(page, name, 256)
            assert near["more"] and far not in json.dumps(near)
            assert not whole["more"] and far in json.dumps(whole)


@pytest.mark.parametrize("path", ["", "events", "page.js", "parts/map/1"])
async def test_it_answers_only_to_its_own_name(fen, path):
    async with served(fen().folder) as page:
        port = urlsplit(page.address).port
        for host, status in {
            f"localhost:{port}": 200,
            f"evil.example:{port}": 403,
            f"localhost.evil.example:{port}": 403,
            f"localhost:{port}@evil.example": 403,
        }.items():
            response = await page.get(page.address + path, headers={"Host": host})
            assert response.status == status, host
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]


async def test_it_serves_no_file_by_path_and_takes_no_orders(fen):
    async with served(fen().folder) as page, aiohttp.ClientSession() as session:
        for path in ("campaign.toml", "../server.py", "%2e%2e/server.py", "static/page.js",
                     "parts/scene/1", "parts/map/0"):  # fmt: skip
            assert (await page.get(URL(page.address + path, encoded=True))).status == 404, path
        assert (await session.post(page.address)).status == 405


async def test_in_the_room_everything_is_behind_the_password(fen):
    async with served(fen().folder, [LOOPBACK]) as page:
        assert page.server.room_addresses == [page.address]
        root, password = page.address.removesuffix("/").rsplit("/", 1)
        assert len(password) == 24 and password != room.new_password()
        for path in ("", "events", "page.js", "parts/party/1"):
            assert (await page.get(page.address + path)).status == 200
            for wrong in (f"{root}/{path}", f"{root}/{password[:-1]}/{path}"):
                assert (await page.get(wrong)).status == 404
        assert str((await page.get(f"{root}/{password}")).url) == page.address


def test_the_likeliest_private_address_comes_first(monkeypatch):
    adapters = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "VirtualBox Host-Only Ethernet Adapter": ["192.168.56.1"],
        "docker0": ["172.17.0.1"],
        "eth0": ["203.0.113.9", "169.254.3.3", "10.1.2.3"],
        "wlan0": ["192.168.1.23"],
    }
    listed = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    assert room.private_addresses() == ["192.168.1.23", "10.1.2.3", "192.168.56.1", "172.17.0.1"]


def test_the_qr_code_is_the_addresses_and_fits_a_small_terminal():
    address = f"http://192.168.100.100:8439/{room.new_password()}/"
    lines = room.qr_lines(address)
    rows = [[cell in dark for cell in line] for line in lines for dark in ("▀█", "▄█")]
    code = segno.make_qr(address, error="l").matrix
    assert [row[2:-2] for row in rows[2:-3]] == [list(map(bool, row)) for row in code]
    assert len(lines) == 17


def test_a_port_that_cannot_be_had_is_refused(fen, hexcrawl):
    folder = fen().folder
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert "is in use" in hexcrawl("players", folder, "--web", "--port", port, status=2).err
    assert "cannot be used" in hexcrawl("players", folder, "--web", "--port", 70000, status=2).err


def test_lan_prints_the_address_and_then_its_code(fen, hexcrawl, monkeypatch):
    def interrupt(feed):
        raise KeyboardInterrupt

    monkeypatch.setattr(room, "private_addresses", lambda: [LOOPBACK])
    monkeypatch.setattr(PlayersFeed, "refresh", interrupt)
    command = "players", fen().folder, "--lan", "--port", 0
    first, *rest = hexcrawl(*command, status=130).out.split("\n")
    assert rest[:17] == room.qr_lines(first.split()[-1])
    monkeypatch.setattr(room, "private_addresses", list)
    assert room.NO_NETWORK in hexcrawl(*command, status=130).err
