"""Makes `docs/images/page.png`, the players' page on a TV and a phone. It needs Chromium."""

import asyncio
import os
import shutil
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Browser, async_playwright

from hexcrawl_tui.files.campaign.creating import copy_sample
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.views.cards import current_cards
from hexcrawl_tui.store.feed import PlayersFeed
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.web.server import PageServer

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "page.png"
BEARINGS = ("SE", "NE", "SE", "S", "SE", "NE", "N", "NE", "SE", "S")
DEVICE = "height: 720px; border: 10px solid #000; border-radius: 18px; margin: 6px"


def play(store: Store) -> None:
    """Travel until there is a map to show, and a card."""
    for days, bearing in enumerate(BEARINGS):
        store.play(Input("travel", (("bearing", bearing), ("navigate", "20"))))
        if days > 5 and current_cards(store.view(players=True)):
            return
        store.play(Input("rest"))


async def shoot(browser: Browser, address: str, width: int, height: int) -> str:
    page = await browser.new_page(viewport={"width": width, "height": height})
    await page.goto(address)
    await page.locator("#places > *").first.wait_for(state="attached")
    picture = b64encode(await page.screenshot()).decode()
    return f'<img style="{DEVICE}" src="data:image/png;base64,{picture}">'


async def main(folder: Path) -> None:
    copy_sample(folder, "thar", seed=3)
    with Store(folder, writing=True) as store:
        play(store)
        server = PageServer(PlayersFeed(store))
        server.listen(0)
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            sizes = (1920, 1080), (390, 844)
            shots = [await shoot(browser, server.local_address, *size) for size in sizes]
            page = await browser.new_page(viewport={"width": 1800, "height": 800})
            await page.set_content(f'<div style="display: inline-flex">{"".join(shots)}</div>')
            await page.locator("div").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["HEXCRAWL_HOME"] = home
        asyncio.run(main(Path(home) / "thar"))
