"""The look of the play screen."""

import pytest

from hexcrawl_tui.files.user.settings import Settings
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.store.store import Store

CAMPAIGN = """
title = "The Fen Road"
start = { hex = "0202", rations = 12, seed = 7 }
party = [{ name = "Bryn", role = "guide", survival = 3 }, { name = "Cade", role = "spotter" }]
tables.encounters.rows = [{ name = "Wolves", text = "Five wolves at a kill.", perception = 13 }]
hexes."0202" = { name = "Mirefoot", settlement = true, text = "Huts on stilts." }
hexes."0303".features = [{ name = "Drowned chapel" }]
[map]
legend = { g = "grassland", f = "forest", s = "swamp", m = "mountain", "~" = "ocean" }
terrain = "ggfm\\ngsff\\n~ssg\\n~~gg"
roads = ["0101 0102 0202 0203"]
rivers = ["0401 0402 0302 0202"]
"""
SCENES = {
    "flat": ("dark", "", ["enter"]),
    "pointy": ("parchment", 'orientation = "pointy"', ["right"]),
    "card": ("mono", "", ["space"]),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_screen(scene, game, snap_compare):
    theme, more, keys = SCENES[scene]
    app = Hexcrawl(Settings(theme=theme), Store(game(CAMPAIGN + more).folder, writing=True))
    assert snap_compare(app, press=keys, terminal_size=(80, 24))
