"""House rules, by keys."""

import asyncio

import pytest

from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.world.calendar import Month, Season
from hexcrawl_tui.world.house import OwnStep, WeatherEffect

PLAIN = """\
[map]
legend = { g = "grassland" }
terrain = "gg\\ngg"

[[party]]
name = "Odo"
"""


async def test_a_number_is_overridden_marked_and_put_back(game, opened):
    folder = game(PLAIN).folder
    async with opened(folder, (80, 24)) as user:
        await user.press(*"Rfirst", "enter", "x", "enter")
        assert "whole number" in user.screen
        await user.press("backspace", *"14", "enter")
        assert "* 14 (usually 11)" in user.screen
        assert user.state.store.gm_view.campaign.house.march.first_dc == 14
        await user.press("enter", "backspace", "enter")
        assert "usually" not in user.screen
    assert "first_dc" not in (folder / "campaign.toml").read_text()


async def test_steps_are_skipped_added_moved_and_removed(game, opened):
    async with opened(game(PLAIN).folder) as user:
        await user.press(*"Rskip nav", "enter", *"add", "enter", *"after nav", "enter")
        await user.press(*"Fever", "tab", "tab", "d", "tab", "c", "tab", *"12", "enter")
        house = user.state.store.gm_view.campaign.house
        assert house.skip == ("navigate",)
        assert house.steps == (
            OwnStep("Fever", "navigate", "travel", every="day", check="constitution", dc=12),
        )
        await user.press(*"fev", "enter", "shift+tab", "shift+tab", "left", "enter")
        titles = [line.title for line in user.state.view.checklist]
        assert titles.index("Fever") + 1 == titles.index("Navigate")
        await user.press("enter", "shift+tab", "y", "enter")
        assert user.state.store.gm_view.campaign.house.steps == ()


@pytest.mark.parametrize("rules", NAMES)
async def test_a_step_is_added_under_any_rules(game, opened, rules):
    async with opened(game(f'rules = "{rules}"\n{PLAIN}').folder) as user:
        await user.press(*"Radd a step", "enter", "enter", *"Omens", "enter")
        (step,) = user.state.store.gm_view.campaign.house.steps
        assert (step.name, step.after) == ("Omens", "start")


async def test_the_calendar_and_the_weather(game, opened):
    folder = game(PLAIN).folder
    async with opened(folder) as user:
        await user.press(*"Rcal", "enter", *"Tides", "tab", *"A, B", "tab", "f7")
        await user.press(*"Dry 9 summer", "tab", *"Ice 4, Mud", "tab", "9", "ctrl+s")
        assert "Day 1, A, 1 Ice, Dry" in user.state.view.date
        await user.press(*"weather", "enter")
        await user.press(*"storm", "enter", *"50", "enter")
        assert "* speed 50%" in user.screen
    house = load(folder).house
    assert (house.calendar.name, house.calendar.weekdays) == ("Tides", ("A", "B"))
    assert house.calendar.seasons == (Season("Dry", 9, "summer"),)
    assert (house.calendar.months, house.calendar.moon) == ((Month("Ice", 4), Month("Mud")), 9)
    assert house.weather.on and house.weather.effects == {"storm": WeatherEffect(speed=50)}


async def test_players_are_not_shown_the_house_rules(game, opened):
    async with opened(game(PLAIN).folder) as user:
        await user.type("pR")
        assert "House rules are the GM's" in user.screen


async def test_the_list_leads_on_past_its_first_page_and_shows_what_is_added(game, opened):
    async with opened(game(PLAIN).folder, (80, 24)) as user:
        await user.press("R")
        assert "more below" in user.screen
        await user.press("up")
        assert "weather effect" in user.screen and "more below" not in user.screen
        await user.press(*"add a sup", "enter", *"Oil", "enter")
        assert "Supply: Oil" in user.screen and "Calendar" in user.screen


async def test_a_search_that_finds_nothing_says_so(game, opened):
    async with opened(game(PLAIN).folder) as user:
        await user.press(*"Rzzz", "down", "pagedown", "up", "pageup", "enter")
        assert "Nothing matches." in user.screen


async def test_a_rule_file_is_taken_followed_and_its_mistakes_shown(game, opened):
    folder = game('rules = "oldschool"\n' + PLAIN).folder
    file = folder / "rules" / "oldschool.toml"
    async with opened(folder) as user:
        await user.press(*"Rrule file", "enter")
        assert "Copied the oldschool rules" in user.screen
        await user.press("escape", "escape")
        user.app.save()
        text = file.read_text("utf-8")
        file.write_text(text.replace("foot = { speed = 24", "foot = { speed = 9"), "utf-8")
        await until_shown(user, "9/9")
        file.write_text(text.replace('["veer"]', '["vere"]'), "utf-8")
        await until_shown(user, "rules/oldschool.toml: line ")
        assert "9/9" in user.screen


async def test_a_small_map_marks_its_sites_and_a_hex_says_what_its_figures_are(game, opened):
    keys = "".join(
        f'[hexes."{hex}"]\nfeatures = [{{ name = "Tower" }}]\n' for hex in ("0102", "0202")
    )
    async with opened(game(f'rules = "oldschool"\n{PLAIN}{keys}').folder, (120, 40)) as user:
        assert "! not found" in user.screen
        assert "Miles x1, lost 1 in 6, encounter 1 in 6" in user.screen
        await user.press("p")
        assert "not found" not in user.screen


async def until_shown(user, words):
    async with asyncio.timeout(20):
        while words not in user.screen:
            await user.pilot.pause(0.1)


async def test_the_mode_is_set_and_shown_with_each_supplys_days(game, opened):
    played = game('rules = "5e"\nstart.rations = 9\n' + PLAIN)
    async with opened(played.folder, (80, 24)) as user:
        await user.press(*":canoe", "enter", *"canoe", "enter")
        header = user.screen.splitlines()[0]
        assert "By canoe" in header and "Water 7 (7 days)" in header
        await user.press(*"Radd a sup", "enter", *"Oil", "tab", "6", "tab", "2", "enter", "escape")
        assert "Water 7 (7d)  Oil 6 (3d)" in user.screen.splitlines()[0]
    assert played.show()["days_left"] == {"rations": 9, "Water": 7, "Oil": 3}
