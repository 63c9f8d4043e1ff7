"""Random keys, clicks, pastes and resizes never crash the app or break the layout.

`HEXCRAWL_KEYS=5000 pytest tests/screen/test_at_random.py` runs for longer.
"""

import os
import random
import re
import string

import pytest
from rich.cells import cell_len
from textual import events
from textual.geometry import Size

from hexcrawl_tui.game.rules import NAMES

TIMES = int(os.environ.get("HEXCRAWL_KEYS", 100))
SEED = int(os.environ.get("HEXCRAWL_SEED", 1))
KEYS = [
    *string.ascii_letters, *string.digits, *"[]/?:+-@,.",
    *["enter"] * 22, *["escape"] * 7, *["space", "tab", "ctrl+s"] * 4,
    *["up", "down", "left", "right", "backspace"] * 2, "pageup", "pagedown", "home", "delete",
]  # fmt: skip
AWKWARD = [
    "[/]",
    "[bold]x",
    "a\x1b[2J\x07\x00b",
    "龍の巣",
    "🐉👩‍👩‍👧",
    "e\u0301",
    "word " * 10_000,
    "x" * 900,
]
SIZES = [(80, 24), (120, 40), (200, 60), (60, 16), (20, 6)]


def awkward_campaign():
    def key(text):
        features = [{"name": text, "text": text, "note": text}]
        return {"name": text, "text": text, "note": text, "features": features}

    return {
        "title": " ".join(AWKWARD),
        "start": {"hex": "0202", "rations": 99},
        "map": {"legend": {"g": "grassland", "x": "[/]龍"}, "terrain": "gxg\ngxg\nggg"},
        "terrains": {"[/]龍": {"like": "forest", "glyph": "龍[", "colour": "#123456"}},
        "hexes": {f"0{n // 3 + 1}0{n % 3 + 1}": key(text) for n, text in enumerate(AWKWARD)},
        "party": [{"name": text[:300]} for text in AWKWARD],
        "tables": {"encounters": {"rows": [{"name": t, "text": t} for t in AWKWARD[2:]]}},
    }


@pytest.mark.parametrize("start", [*NAMES, "awkward", "start screen", "editor", "window"])
async def test_nothing_breaks(start, game, opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("VISUAL", "true")
    played = game(sample=start) if start in NAMES else game(awkward_campaign())
    chance = random.Random(f"{start} {SEED}")
    folder = None if start == "start screen" else played.folder
    async with opened(folder, (80, 24), writing=start != "window") as user:
        app = user.app
        monkeypatch.setattr(app, "exit", lambda *_, **__: None)
        await user.press(*["e"] * (start == "editor"))
        for _ in range(TIMES):
            roll = chance.random()
            if roll < 0.03:
                size = Size(*chance.choice(SIZES))
                await user.pilot.resize_terminal(*size)
            elif roll < 0.06:
                app.post_message(events.Paste(chance.choice(AWKWARD)))
            elif roll < 0.10:
                await user.pilot.click(offset=tuple(map(chance.randrange, app.screen.size)))
            key = chance.choice(KEYS)
            if key != "/" or not app.dialog:  # No path leaves the test's folder.
                await user.press(key)
            # A joiner with nothing to join takes no room, though Rich counts as if it did.
            lines = re.sub("\u200d(?!👩|👧)", "", user.screen).split("\n")
            assert not {"\x1b", "\x07", "\x00"} & set("".join(lines))
            assert [line for line in lines if cell_len(line) != app.screen.size.width] == []
    assert played.show()["day"] >= 1
