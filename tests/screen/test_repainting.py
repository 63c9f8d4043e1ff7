"""A key draws and repaints only what it changes, and yet the terminal shows all that it should."""

import random

import pyte
import pytest

from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.panels.map import MapPanel

PLAYING = [*["enter"] * 6, *["space"] * 6, *"DDuuU123p", "right", "down"]
EDITING = [*["enter", "space"] * 4, *["right", "down"] * 2, "left", "up", *"uuU1245xxttrwbgv"]


@pytest.fixture
def terminal(monkeypatch):
    """What a terminal would show, given nothing but the updates that Textual makes."""
    screen = pyte.Screen(120, 40)

    def display(app, _, update):
        if update is not None:
            pyte.Stream(screen).feed(update.render_segments(app.console))

    monkeypatch.setattr(Hexcrawl, "_display", display)
    return screen


def drawn_afresh(panel):
    kept, panel._canvas = panel._canvas, None
    rows = [row for _, row in panel.row_contents(*panel.size)]
    panel._canvas = kept
    return rows


@pytest.mark.parametrize(
    ("campaign", "first", "keys"),
    [
        ("thar", "escape", PLAYING),
        ("province", "escape", PLAYING),
        ("thar", "e", EDITING),
    ],
)
async def test_the_screen_is_as_if_drawn_afresh(campaign, first, keys, game, opened, terminal):
    async with opened(game(sample=campaign).folder) as user:
        for key in [first, *random.Random(1).choices(keys, k=40)]:
            await user.press(key)
            await user.pilot.pause(0.01)
            assert "\n".join(terminal.display) == user.screen
            for panel in user.app.screen.query(MapPanel):
                assert panel._contents == drawn_afresh(panel)


async def test_painting_a_hex_reads_no_other_hex_again(game, opened):
    async with opened(game(sample="thar").folder) as user:
        await user.press("e", "right", "4")
        panel = user.app.screen.query_one(MapPanel)
        tiles = dict(panel._canvas._tiles)
        await user.press("enter")
        again = [hex for hex, tile in tiles.items() if panel._canvas._tiles[hex] is not tile]
        assert again == [user.state.cursor]
