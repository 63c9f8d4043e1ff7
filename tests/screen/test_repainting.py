"""A key draws and repaints only what it changes, and yet the terminal shows all that it should."""

import random
from functools import partial

import pyte
import pytest

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.panels.card import CardPanel
from hexcrawl_tui.screen.panels.log import LogPanel
from hexcrawl_tui.screen.panels.map import MapPanel
from hexcrawl_tui.screen.panels.panel import CachedRows
from hexcrawl_tui.screen.repaint import _settled_panels

PLAYING = [*["enter"] * 8, *["space"] * 6, *"DDuuU123pgYzZ]X+-L?", "right", "down", "escape"]
EDITING = [*["enter", "space"] * 4, *["right", "down"] * 2, "left", "up", *"uuU1245xxttrwbgv"]
FIGHTING = [*["enter"] * 3, *"wwuU7jp[", "space", "backspace"]


@pytest.fixture
def terminal(monkeypatch):
    """What a terminal would show, given nothing but the updates that the app makes."""
    screen = pyte.Screen(0, 0)

    def display(app, _, update):
        if update is not None:
            screen.resize(app.size.height, app.size.width)
            pyte.Stream(screen).feed(update.render_segments(app.console))

    monkeypatch.setattr(Hexcrawl, "_display", display)
    return screen


def cells(screen):
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


def painted_whole(app):
    screen = pyte.Screen(*app.size)
    update = app.screen._compositor.render_full_update()
    pyte.Stream(screen).feed(update.render_segments(app.console).replace("\n", "\r\n"))
    return screen


def drawn_afresh(panel):
    """A panel's rows, made from no hex that it has kept."""
    kept = vars(panel).copy()
    panel._canvas = None
    rows = [row for _, row in panel.row_contents(*panel.size)]
    vars(panel).update(kept)
    return rows


@pytest.mark.parametrize(
    ("campaign", "size", "first", "keys"),
    [
        ("thar", (120, 40), ["escape"], PLAYING),
        ("thar", (80, 24), ["escape"], PLAYING),
        ("province", (120, 40), ["escape"], PLAYING),
        ("thar", (120, 40), ["e"], EDITING),
        ("thar", (80, 24), ["F", "enter", "enter"], FIGHTING),
    ],
)
async def test_the_screen_is_as_if_drawn_afresh(
    campaign, size, first, keys, game, opened, terminal
):
    async with opened(game(sample=campaign).folder, size) as user:
        for key in [*first, *random.Random(1).choices(keys, k=40)]:
            await user.press(key)
            await user.pilot.pause(0.01)
            assert "\n".join(terminal.display) == user.screen
            assert cells(terminal) == cells(painted_whole(user.app))
            for panel in user.app.screen.query(CachedRows):
                if panel.region:
                    assert panel._contents == drawn_afresh(panel)


async def test_the_whole_map_follows_a_move_that_changes_no_hex(game, opened):
    async with opened(game(sample="thar").folder, (60, 20)) as user:
        await user.press("z")
        panel, land = user.app.screen.query_one(MapPanel), user.state.view.land
        for hex in [land.layout.neighbour(land.here, "SE"), land.here] * 2:
            user.state.play(Input("set", (("at", hex),)), "")
            assert panel._canvas.land.here == hex
            assert panel._contents == drawn_afresh(panel)


async def test_a_step_is_one_frame_with_no_layout_even_when_a_card_comes_or_goes(
    game, opened, monkeypatch
):
    async with opened(game(sample="thar").folder) as user:
        frames, cards = [], set()
        await user.pilot.pause(0.05)
        monkeypatch.setattr(Hexcrawl, "_display", lambda app, _, update: frames.append(update))
        for _ in range(12):
            await user.press("space")
            cards.add(bool(user.app.screen.query_one(CardPanel).card))
        assert cards == {True, False}
        assert [type(frame).__name__ for frame in frames if frame] == ["_RowsUpdate"] * 12


async def test_a_screen_is_painted_whole_once_when_it_is_opened_or_uncovered(
    game, opened, monkeypatch
):
    async with opened(game(sample="thar").folder) as user:
        frames = []
        await user.press("escape")
        await user.pilot.pause(0.05)
        monkeypatch.setattr(Hexcrawl, "_display", lambda app, _, update: frames.append(update))
        for key in ("e", "escape", "e", "escape", "c", "escape", "c"):
            user.state.say("This goes as the screen is covered.")
            await user.pilot.pause(0.05)
            frames.clear()
            await user.press(key)
            await user.pilot.pause(0.05)
            assert [type(frame).__name__ for frame in frames].count("LayoutUpdate") == 1, key


async def test_rows_are_left_to_textual_while_it_has_painting_to_do(game, opened):
    """This also fails if Textual stops using the private attributes that say so."""
    async with opened(game(sample="thar").folder) as user:
        app, screen, panel = user.app, user.app.screen, user.app.screen.query_one(MapPanel)
        for disturb in (
            panel.refresh,
            partial(panel.refresh, repaint=False, layout=True),
            partial(screen._dirty_widgets.add, panel),
        ):
            await user.pilot.pause(0.05)
            assert _settled_panels(screen)
            with app.batch_update():
                assert not _settled_panels(screen)
            disturb()
            assert not _settled_panels(screen)


async def test_the_mouse_meets_a_card_only_where_it_shows(game, opened):
    async with opened(game(sample="thar").folder) as user:
        screen = user.app.screen
        assert isinstance(screen.get_widget_at(30, 2)[0], MapPanel)
        assert isinstance(screen.get_widget_at(30, 33)[0], CardPanel)
        await user.pilot.click(offset=(30, 33))
        assert isinstance(screen.get_widget_at(30, 33)[0], LogPanel)


async def test_painting_a_hex_reads_no_other_hex_again(game, opened):
    async with opened(game(sample="thar").folder) as user:
        await user.press("e", "right", "4")
        panel = user.app.screen.query_one(MapPanel)
        tiles = dict(panel._canvas._tiles)
        await user.press("enter")
        again = [hex for hex, tile in tiles.items() if panel._canvas._tiles[hex] is not tile]
        assert again == [user.state.cursor]
