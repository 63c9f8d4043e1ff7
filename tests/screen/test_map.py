"""The map on screen: its rulers, layers, sizes and lines."""

import re

from hexcrawl_tui.files.user.settings import read_settings
from hexcrawl_tui.screen.panels.map import MapPanel

VALE = r"""
start = { hex = "0202", seed = 7 }
party = [{ name = "Bryn" }]
hexes."0402" = { name = "Mirefoot Landing", settlement = true }
hexes."0303".features = [{ name = "Drowned chapel", kind = "hidden" }]
regions."The Wolds".hexes = ["0501", "0502", "0601"]
factions."Ash League".holds = ["0104", "0204"]
threads."Lost Dogs" = { text = "Find the dogs.", hex = "0604" }
[map]
legend = { g = "grassland" }
terrain = "gggggg\ngggggg\ngggggg\ngggggg"
stock = true
roads = ["0102 0202 0302 0402"]
"""


def shown(user):
    return user.app.screen.query_one(MapPanel).text


async def test_only_the_cursors_hex_is_numbered_and_the_rulers_number_the_rest(game, opened):
    async with opened(game(VALE).folder) as user:
        await user.press("right")
        top, *rows = shown(user).splitlines()
        assert top.split() == ["01", "02", "03", "04", "05", "06"]
        assert [row[:2] for row in rows if row[:2].strip()] == ["01", "02", "03", "04"]
        assert re.findall(r"\d{4}", shown(user)) == ["0302"]
        assert top.index("03") == next(row for row in rows if "0302" in row).index("0302") + 1
        assert "Mirefoot Landing" in shown(user) and shown(user).isascii()


async def test_one_key_goes_round_the_layers(game, opened):
    signs = ["0603", "!", "THE WOLDS", "ASH LEAGUE", "Lost Dogs"]
    async with opened(game(VALE).folder) as user:
        for wanted in [*([sign] for sign in signs), []]:
            await user.press("Y")
            assert [sign for sign in signs if sign in shown(user)] == wanted


async def test_one_key_gives_the_map_the_whole_screen_and_back(game, opened):
    async with opened(game(VALE).folder, (80, 24)) as user:
        before, panel = user.screen, user.app.screen.query_one(MapPanel)
        await user.press("Z")
        assert panel.size.width == 80 and panel.size.height >= 16 and "Bryn" not in user.screen
        await user.press("Z")
        assert user.screen == before


async def test_braille_lines_are_a_setting(game, opened):
    async with opened(game(VALE).folder) as user:
        await user.press(":", *"braille", "enter")
        assert re.search("[\u2801-\u28ff]", shown(user)) and read_settings().braille


async def test_no_color_leaves_the_terminal_its_own_colours(game, opened, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with opened(game(VALE).folder) as user:
        for keys in ((), ("?",)):
            await user.press(*keys)
            styles = {
                one.style for row in user.app.screen._compositor.render_strips() for one in row
            }
            colours = {one for style in styles if style for one in (style.color, style.bgcolor)}
            assert all(one is None or one.is_default for one in colours)
