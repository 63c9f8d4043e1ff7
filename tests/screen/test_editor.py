"""The map editor, by keys and by mouse."""

import shlex
import sys
from contextlib import nullcontext

from textual import events

from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.game.drawing.rulers import RULER_WIDTH
from hexcrawl_tui.screen.panels.map import MapPanel

DOWNS = """\
title = "The Downs" # working title

[start]
hex = "0202"
seed = 3

[map]
legend = { g = "grassland", f = "forest" }
terrain = '''
g g g f
g g g f
g g g f
'''

[[party]]
name = "Odo"

[hexes."0202"]
features = [{ name = "Hollow" }]

[[rumours]]
text = "There is a hollow."
about = "Hollow"
"""
STOCKED = DOWNS.replace("[map]", "[map]\nstock = true")


def rows(user):
    return user.state.store.gm_view.campaign.grid.rows


async def mouse(user, kind, hex, button=1):
    panel = user.app.screen.query_one(MapPanel)
    x, y = panel._canvas.middle(hex)
    x, y = x - panel._left + panel.region.x + RULER_WIDTH, y - panel._top + panel.region.y + 1
    user.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
    await user.pilot.pause()


async def test_a_paint_is_the_only_change_to_the_file(game, opened):
    folder = game(DOWNS).folder
    async with opened(folder, (80, 24)) as user:
        await user.type("e2")
        assert "[forest]" in user.screen
        await user.press("enter", "escape")
        assert "0202 forest" in user.screen and "TRAVEL" in user.screen
    painted = DOWNS.replace("f\ng g g f\ng g g f", "f\ng f g f\ng g g f")
    assert (folder / "campaign.toml").read_text() == painted


async def test_strokes_fills_and_growth_are_one_undo_each(game, opened):
    async with opened(game(DOWNS).folder) as user:
        await user.type("e2 hj")
        assert rows(user) == ["gggf"] * 3
        await user.type(" ")
        assert rows(user) == ["gggf", "ffgf", "fggf"]
        await user.type("u3fx")
        assert rows(user) == ["hhhf", "hhhf", ".hhf"]
        await user.press("G", "1", "tab", "tab", "tab", "1", "enter")
        assert rows(user) == ["hhhhh", "hhhhf", "hhhhf", "h.hhf"]
        await user.press("space", "l", "escape", *"uuu")
        assert rows(user) == ["gggf"] * 3
        await user.type("@x")
        assert "Move the start first" in user.screen


async def test_roads_go_all_six_ways_and_rivers_are_cut(game, opened):
    async with opened(game(DOWNS).folder) as user:
        await user.type("er1@2@3@4@5@6@")
        campaign = user.state.store.gm_view.campaign
        assert set(campaign.roads["0202"]) == set(campaign.layout.neighbours("0202"))
        await user.type("xwk jjl ")
        assert user.state.store.gm_view.campaign.spec.map.roads == ()
        assert user.state.store.gm_view.campaign.spec.map.rivers == ("0201 0202 0203 0303",)
        await user.type("h01")
        assert user.state.store.gm_view.campaign.spec.map.rivers == ("0201 0202", "0203 0303")


async def test_the_mouse_drags_to_paint_and_to_erase(game, opened):
    async with opened(game(DOWNS).folder) as user:
        await user.type("e")
        await user.pilot.click("Palette", offset=(8, 2))
        for button, expected in ((1, "f"), (3, ".")):
            await mouse(user, events.MouseDown, "0101", button)
            await mouse(user, events.MouseMove, "0103", button)
            await mouse(user, events.MouseUp, "0103", button)
            assert rows(user) == [f"{expected}ggf"] * 3


async def test_a_new_terrain_and_a_new_region_are_painted(game, opened):
    async with opened(game(DOWNS).folder) as user:
        await user.press(*"enSalt", "tab", *"desert", "tab", "_", "tab", *"pale", "enter")
        assert "is not a colour" in user.screen
        await user.press("ctrl+u", *"white", *["tab"] * 4, "3", "enter", "enter")
        campaign = user.state.store.gm_view.campaign
        assert campaign.grid.terrain("0202") == "salt"
        assert (campaign.terrains["salt"].glyph, campaign.house.terrain["salt"].speed) == ("_ ", 3)
        await user.press(*"gnQuag", "enter", "f", "x")
        assert len(user.state.store.gm_view.campaign.listed) == 11
        assert user.screen.count("Q") > 11


async def test_keying_keeps_what_the_seed_put_there(game, opened):
    async with opened(game(STOCKED).folder) as user:
        seeded = {hex: user.state.view.land.key(hex).features for hex in ("0302", "0101")}
        await user.press(*"eleOak", "tab", *"Tall.", "ctrl+s")
        user.app.post_message(events.Paste("0101 Mill: It turns.\rGM: Rats."))
        await user.pilot.pause()
        await user.press("ctrl+s")
        keys = user.state.store.gm_view.campaign.keys
        assert (keys["0302"].name, keys["0302"].text, keys["0101"].note) == (
            "Oak",
            "Tall.",
            "Rats.",
        )
        assert all(seeded.values()) and {hex: keys[hex].features for hex in seeded} == seeded
        await user.type("R")
        assert user.state.view.land.key("0302").features not in ((), seeded["0302"])


async def test_a_renamed_feature_is_still_found_and_rumoured(game, opened):
    played = game(DOWNS)
    played.do("set cleared=Hollow")
    async with opened(played.folder) as user:
        await user.press(*"eF", "enter", *"Dell", "ctrl+s")
        (one,) = user.state.view.land.detail("0202").features
        assert (one.feature.name, one.found, one.cleared) == ("Dell", True, True)
        assert user.state.store.gm_view.campaign.spec.rumours[0].about == "Dell"
        await user.press("enter", "shift+tab", "y", "enter")
        assert not user.state.view.land.tile("0202").found


async def test_reveal_start_and_title(game, opened):
    folder = game(DOWNS).folder
    async with opened(folder) as user:
        await user.type("ellv")
        assert user.state.store.view(True).land.terrain("0402") == "forest"
        await user.type("v")
        assert user.state.store.view(True).land.terrain("0402") is None
        await user.press(*"SAWold", "ctrl+s")
        assert user.state.view.land.here == "0402"
    assert (load(folder).start, load(folder).spec.title) == ("0402", "Wold")


async def test_land_that_play_made_is_painted_after_a_peek(game, opened):
    async with opened(game('rules = "province"\n[[party]]\nname = "Odo"').folder) as user:
        await user.type("e")
        assert "That would show secrets" in user.screen
        await user.press("p", "2", "enter", "e", "x")
        assert "cannot be erased" in user.screen
        land = user.state.view.land
        sectors = [bool(one.features or one.unrolled) for one in land.detail(land.here).sectors]
        await user.press(*"pglacier", "enter", "f", *"eCamp", "ctrl+s")
        land = user.state.view.land
        assert land.terrain(land.here) == "glacier"
        assert [bool(one.features) for one in land.detail(land.here).sectors] == sectors


async def test_long_text_is_written_in_the_users_editor(game, opened, monkeypatch):
    script = "import sys; open(sys.argv[1], 'a').write('From outside.')"
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", script]))
    async with opened(game(DOWNS).folder) as user:
        monkeypatch.setattr(user.app, "suspend", nullcontext)
        await user.press("e", "e", "ctrl+o")
        monkeypatch.setenv("VISUAL", "no-such-editor")
        await user.press("ctrl+o")
        assert "cannot be started" in user.screen
        await user.press("ctrl+s")
        assert user.state.store.gm_view.campaign.keys["0202"].text == "From outside."


async def test_quitting_with_the_pen_down_keeps_the_stroke(game, opened):
    folder = game(DOWNS).folder
    async with opened(folder) as user:
        await user.press(*"e2 j", "ctrl+q")
    assert load(folder).grid.rows == ["gggf", "gfgf", "gfgf"]


async def test_a_terrain_inherits_water_until_it_is_told(game, opened):
    async with opened(game(DOWNS).folder, (80, 24)) as user:
        await user.press(*"enreef", "tab", *"ocean")
        assert "[as the terrain it is like] no" in user.screen
        await user.press("enter")
        assert user.state.store.gm_view.campaign.terrains["reef"].water
        await user.press("c", "tab", "tab", "tab", "n", "enter")
        assert not user.state.store.gm_view.campaign.terrains["reef"].water
        await user.press("c", "tab", "tab", "tab", "a", "enter")
        assert user.state.store.gm_view.campaign.terrains["reef"].water


async def test_neither_enter_nor_one_escape_loses_a_key(game, opened):
    async with opened(game(DOWNS).folder) as user:
        await user.press(*"eeOak", "enter", *"Tall", "escape")
        assert "Esc again" in user.screen
        await user.press("ctrl+s")
        key = user.state.store.gm_view.campaign.keys["0202"]
        assert (key.name, key.text) == ("Oak", "Tall")


async def test_play_goes_on_with_the_cursor_back_on_the_party(game, opened):
    async with opened(game(DOWNS).folder) as user:
        await user.type("egll")
        assert "no regions yet. n makes one" in user.screen
        await user.press("escape")
        assert user.state.cursor == "0202"


async def test_a_broken_file_is_explained_in_full(game, opened):
    folder = game(DOWNS).folder
    async with opened(folder, (80, 24)) as user:
        (folder / "campaign.toml").write_text(DOWNS + "[house]\nhex_mils = 6\n")
        await user.press("e", "2", "enter")
        assert '"hex_miles"?' in user.screen
