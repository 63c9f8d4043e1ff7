"""Data flows down to the panels and clicks flow up, and what we use of Textual's insides holds."""

import asyncio
import inspect
import os
import re
import subprocess
import sys

import pytest
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.geometry import Region

from hexcrawl_tui.game.rules.common.fights.actions import FIGHT_ACTIONS
from hexcrawl_tui.game.rules.common.free_actions import FREE_ACTIONS
from hexcrawl_tui.screen.app import load
from hexcrawl_tui.screen.escape_key import take_escape_at_once
from hexcrawl_tui.screen.panels.bars import Footer
from hexcrawl_tui.screen.panels.map import MapPanel
from hexcrawl_tui.screen.panels.panel import CachedRows
from hexcrawl_tui.screen.panels.prompt import PromptPanel
from hexcrawl_tui.store.driver import AT_ANY_TIME


@pytest.fixture
def redrawn(monkeypatch):
    """The panels that have worked out their rows again, in order."""
    panels, update_rows = [], CachedRows.update_rows

    def record(panel, contents):
        panels.append(panel)
        update_rows(panel, contents)

    monkeypatch.setattr(CachedRows, "update_rows", record)
    return panels


def names(panels):
    return sorted(type(panel).__name__ for panel in panels)


async def test_a_key_redraws_only_what_is_bound_to_its_change_and_only_once(game, opened, redrawn):
    async with opened(game(sample="thar").folder) as user:
        await user.press("escape")  # The introduction goes.
        redrawn.clear()
        await user.press("right")
        assert names(redrawn) == ["HexPanel", "MapPanel"]
        redrawn.clear()
        await user.press("1")
        assert names(redrawn) == ["PromptPanel"]
        redrawn.clear()
        await user.press("p")  # The view, the cursor and the entry all change.
        assert len(redrawn) == len(set(redrawn)) and "LogPanel" in names(redrawn)


async def test_a_covered_screen_does_nothing_until_it_is_uncovered(game, opened, redrawn):
    async with opened(game(sample="thar").folder) as user:
        play_screen = user.app.screen
        await user.press("e")
        redrawn.clear()
        await user.press("right", "4", "enter")
        assert redrawn and all(panel.screen is not play_screen for panel in redrawn)
        assert play_screen.query_one(MapPanel).view is not user.state.view
        await user.press("escape")
        assert play_screen.query_one(MapPanel).view is user.state.view


async def test_no_panel_keeps_the_gms_view_while_the_players_look(game, opened):
    async with opened(game(sample="thar").folder) as user:
        await user.press("p")
        views = [panel.view for panel in user.app.screen.query("*") if hasattr(panel, "view")]
        assert len(views) == 9 and all(view.players for view in views)


async def test_clicks_reach_the_screen(game, opened):
    async with opened(game(sample="thar").folder) as user:

        async def click(panel, text):
            rows = user.app.screen.query_one(panel).text.splitlines()
            y = next(y for y, row in enumerate(rows) if text in row)
            await user.pilot.click(panel, (rows[y].index(text), y))
            await user.press()

        await user.press("Y")
        label = re.search(r"\d{4}", user.app.screen.query_one(MapPanel).text)[0]
        assert user.state.cursor != label
        await click(MapPanel, label)
        assert user.state.cursor == label
        await click(PromptPanel, "travel")
        assert user.state.view.action == "travel"
        await click(Footer, "players")
        assert user.state.players


@pytest.mark.parametrize(
    "screen",
    [
        "play.screen:PlayScreen",
        "editor.screen:EditorScreen",
        "party.screen:PartyScreen",
        "window:PlayersWindow",
    ],
)
def test_every_command_takes_the_arguments_that_it_is_given(screen):
    for group in load(screen).GROUPS.values():
        for command in group:
            inspect.signature(load(command.function)).bind("the screen", *command.arguments)


def test_a_prepared_campaign_is_played_without_importing_generation_or_fights():
    modules = "screen.play.screen", "store.store", "game.rules.thar"
    code = f"import sys{''.join(f', hexcrawl_tui.{one}' for one in modules)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    for unused in ("world.generation", "common.fights", "common.free_actions", "common.overrides"):
        assert unused not in loaded


def test_every_free_action_is_listed_for_the_driver_to_import():
    assert (*FREE_ACTIONS, *FIGHT_ACTIONS, "set", "stop", "prepare") == AT_ANY_TIME


# Textual's private attributes. If one fails after an upgrade, look for its name in screen/.


def test_a_lone_escape_is_a_key_without_waiting_and_other_keys_stay_whole():
    take_escape_at_once()
    parser = XTermParser()
    keys = [[event.key for event in parser.feed(sent)] for sent in ("\x1b", "q", "\x1b[D")]
    assert keys == [["escape"], ["q"], ["left"]]


def test_the_frame_rate_is_set_before_textual_reads_it():
    code = "import hexcrawl_tui.screen.app, textual.constants as c; print(c.MAX_FPS)"
    plain = {name: value for name, value in os.environ.items() if name != "TEXTUAL_FPS"}
    assert int(subprocess.check_output([sys.executable, "-c", code], env=plain)) == 500


async def test_dirty_regions_grow_until_a_panel_is_painted(game, opened):
    async with opened(game(sample="thar").folder) as user:
        panel, region = user.app.screen.query_one(MapPanel), Region(0, 1, 5, 2)
        panel.refresh(region)
        assert region in panel._dirty_regions
        panel.render_lines(region)
        assert not panel._dirty_regions


async def test_a_widgets_task_ends_when_it_is_closed(game, opened):
    async with opened(game(sample="thar").folder) as user:
        panel = user.app.screen.query_one(Footer)
        task = panel._task
        assert isinstance(task, asyncio.Task) and not task.done()
        await panel.remove()
        assert task.done()


async def test_an_uncaught_error_goes_to_handle_exception_and_fatal_error(opened, capsys):
    def fail():
        secret = "the reeve is a ghoul"
        raise ZeroDivisionError(len(secret))

    assert callable(App._handle_exception) and callable(App._fatal_error)
    with pytest.raises(ZeroDivisionError):
        async with opened() as user:
            user.app.call_later(fail)
            await user.pilot.pause()
    assert isinstance(user.app.failure, ZeroDivisionError)
    assert "ghoul" not in "".join(capsys.readouterr())
