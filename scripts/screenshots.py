"""Makes the pictures in `docs/images` by playing the samples: `python scripts/screenshots.py`."""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from hexcrawl_tui.files.campaign.creating import copy_sample
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.files.user.settings import Settings
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.store.store import Store

IMAGES = Path(__file__).parents[1] / "docs" / "images"
LOST = (
    "travel bearing=SE", "rest", "travel bearing=NE", "rest",
    "travel bearing=SE navigate=2 veer=20", "rest",
)  # fmt: skip
# name: rule set, theme, size, actions played beforehand, keys
SHOTS = {
    "play": ("thar", "dark", (120, 38), LOST, "enter 3 enter enter 1 4"),
    "card": ("thar", "parchment", (80, 24), (), "space"),
    "solo": ("province", "dim", (80, 24), ("explore",) * 3, ""),
}


async def shoot(name: str, home: Path) -> None:
    rules, theme, size, actions, keys = SHOTS[name]
    copy_sample(home / name, rules, seed=3)
    store = Store(home / name, writing=True)
    for action, *answers in map(str.split, actions):
        store.play(Input(action, tuple(pair.partition("=")[::2] for pair in answers)))
    app = Hexcrawl(Settings(theme=theme, recap=False), store)
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys.split())
        await pilot.pause()
        picture = app.export_screenshot()
    # The picture uses the reader's own fonts, and fetches none.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")
    (IMAGES / f"{name}.svg").write_text(re.sub(r"\n\s*", "\n", picture), encoding="utf-8")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        os.environ["HEXCRAWL_HOME"] = folder
        for shot in SHOTS:
            asyncio.run(shoot(shot, Path(folder)))
