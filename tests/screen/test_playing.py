"""Travel days by keyboard."""

import pytest

from hexcrawl_tui.game.rules import NAMES

ROAD = """
title = "The [bold]Long[/] Road"
[start]
hex = "0101"
rations = 20
seed = 5
[map]
legend = { g = "grassland" }
terrain = "gg\\ngg\\ngg\\ngg\\ngg\\ngg\\ngg\\ngg"
roads = ["0101 0102 0103 0104 0105 0106 0107"]
[hexes."0202"]
note = "A cyclops sleeps here."
[[party]]
name = "Bryn"
role = "guide"
survival = 3
[tables.encounters]
rows = [{ text = "All quiet", quiet = true }]
"""
WOLVES = ROAD.replace('"All quiet", quiet = true', '"Wolves at a kill", perception = 13')


async def until(user, key):
    for _ in range(20):
        if user.state.prompt.key == key:
            return
        await user.press("enter")
    raise AssertionError(f"{key} was never asked for")


@pytest.mark.parametrize("rules", NAMES)
async def test_enter_alone_plays_days_on_a_small_screen(rules, game, opened):
    played = game(sample=rules)
    async with opened(played.folder, (80, 24)) as user:
        for _ in range(150):
            if user.state.view.day < 3:
                await user.press("enter")
        assert user.state.store.gm_view.campaign.spec.title in user.screen
    assert played.show()["day"] >= 3


async def test_a_title_is_not_markup(game, opened):
    async with opened(game(ROAD).folder) as user:
        assert "The [bold]Long[/] Road" in user.screen


async def test_quitting_in_mid_step_comes_back_to_the_same_screen(game, opened):
    folder = game(ROAD).folder
    async with opened(folder) as user:
        await user.press("enter", "3", "enter")
        await until(user, "navigate")
        before = user.screen
    async with opened(folder) as user:
        assert user.screen == before


async def test_real_dice_are_previewed_and_logged(game, opened):
    async with opened(game(ROAD).folder) as user:
        await user.press("enter", "3", "enter")
        await until(user, "navigate")
        await user.type("14")
        assert "= 17 pass" in user.screen
        await user.press("enter")
        assert "[14]+3 = 17" in user.screen


async def test_a_face_that_the_die_lacks_is_refused(game, opened):
    async with opened(game(ROAD).folder) as user:
        await user.press("enter", "3", "enter")
        await until(user, "navigate")
        await user.press("2", "5", "enter")
        assert user.state.prompt.key == "navigate"
        assert user.state.entry.notice[1] == "bad"


async def test_totals_are_remembered_and_an_edge_takes_two_dice(game, opened):
    folder = game(ROAD).folder
    async with opened(folder) as user:
        await user.press("enter", "3", "enter")
        await until(user, "navigate")
        await user.press("a", "4", "space", "1", "7", "enter")
        assert "[4 17]+3 = 20" in user.screen
        await user.press("u", "tab")
    async with opened(folder) as user:
        await user.press("1", "9", "enter")
        assert "total 19" in user.screen


async def test_bearings_are_numbered_on_the_map_and_escape_calls_off(game, opened):
    async with opened(game(ROAD).folder) as user:
        await user.press("enter")
        assert "[3]" in user.screen and "[4]" in user.screen
        await user.press("escape")
        assert "What now?" in user.screen and "[4]" not in user.screen


async def test_an_encounter_holds_on_a_card_that_players_do_not_see(game, opened):
    async with opened(game(WOLVES).folder, (80, 24)) as user:
        await user.press("enter")
        while not user.state.prompt.card:
            await user.press("space")
        assert "Wolves at a kill" in user.screen
        await user.press("p")
        assert "Wolves" not in user.screen
        await user.press("p", "enter", "p")
        assert "Wolves at a kill" in user.screen


async def test_the_hex_panel_follows_the_cursor_and_keeps_secrets(game, opened):
    async with opened(game(ROAD).folder) as user:
        await user.press("l", "down")
        assert "cyclops" in user.screen
        await user.press("p", "l", "down", "i")
        assert "cyclops" not in user.screen


async def test_six_quiet_hexes_of_road_take_two_keys(game, opened):
    played = game(ROAD.replace("survival = 3", "survival = 20"))
    async with opened(played.folder) as user:
        await user.press("J", "g")
        assert "6 days, 6 rations" in user.screen
        await user.press("enter")
        assert "The party arrives in 0107." in user.screen
    assert played.show()["at"] == "0107"


async def test_a_solo_player_is_asked_before_peeking(game, opened):
    async with opened(game("solo = true\n" + ROAD).folder) as user:
        await user.press("p", "enter", "l", "j")
        assert "cyclops" not in user.screen
        await user.press("p", "2", "enter", "l", "j")
        assert "cyclops" in user.screen


async def test_keys_can_be_rebound_and_the_palette_finds_commands(game, opened, home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nplayers = "q"\n')
    async with opened(game(ROAD).folder) as user:
        await user.press("q")
        assert "PLAYERS" in user.screen
        await user.type(":players")
        await user.press("enter")
        assert "PLAYERS" not in user.screen


async def test_a_file_saved_from_outside_is_taken_up(game, opened):
    folder = game(ROAD).folder
    async with opened(folder) as user:
        (folder / "campaign.toml").write_text(ROAD.replace("Long", "Short"))
        user.app._watch_files()
        await user.press()
        assert "Short" in user.screen
        (folder / "campaign.toml").write_text("title = ")
        user.app._watch_files()
        await user.press()
        assert "Short" in user.screen and "last good version" in user.screen


async def test_a_click_moves_the_cursor_and_chooses_an_option(game, opened):
    async with opened(game(ROAD).folder) as user:
        await user.press("Y")  # Every hex is numbered.
        lines = user.screen.splitlines()
        y = next(y for y, line in enumerate(lines) if "/0202" in line)
        await user.pilot.click(offset=(lines[y].index("/0202") + 2, y))
        assert user.state.cursor == "0202"
        await user.pilot.click(offset=(lines[-3].index("travel"), len(lines) - 3))
        assert user.state.prompt.key == "bearing"


async def test_the_players_view_does_not_pause_for_the_secret_veer(game, opened):
    async with opened(game(ROAD).folder) as user:
        await user.press("enter", "3", "enter")
        await until(user, "navigate")
        await user.press("1", "enter")
        assert user.state.prompt.key == "veer"
        await user.press("u", "p", "1", "enter")
        assert user.state.store.view(False).prompt.key != "veer"
        assert "veer" not in user.screen.lower() and "fail" not in user.screen
