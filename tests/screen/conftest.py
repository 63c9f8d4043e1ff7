"""Drives the app by its keys, and reads the screen as a user would."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace
from textual.events import Paste

from hexcrawl_tui.files.user.settings import read_settings
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.store.store import Store


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def state(self):
        return self.app.state

    @property
    def screen(self):
        """All the text that is showing."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        while self.app.typeahead.busy or self._is_searching():
            await asyncio.sleep(0.002)
        await self.pilot.pause()
        for _ in range(500):  # A change is saved a moment after it is painted.
            if not self._is_saving():
                break
            await asyncio.sleep(0.002)

    def _is_saving(self):
        saver = self.app.saver
        return self.app.is_running and saver and not saver.fault and self.state.store.unwritten

    def _is_searching(self):
        return self.app.screen_stack and self.app.dialog and self.app.dialog.is_searching

    async def type(self, text):
        await self.press(*text)

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self.press()

    async def wait(self):
        """Until the work behind a progress bar is over."""
        await self.app.workers.wait_for_complete()
        await self.press()


@pytest.fixture
def opened(monkeypatch):
    """`async with opened(folder) as user`. With no folder it is the start screen."""

    async def no_wait(*_, **__):
        pass

    # The pilot waits for the processor to fall idle after each key, which is slow.
    monkeypatch.setattr("textual.app.wait_for_idle", no_wait)

    @asynccontextmanager
    async def open_app(folder=None, size=(120, 40), writing=True, recap=False):
        settings = replace(read_settings(), recap=recap)
        store = Store(folder, writing=writing, ask=settings.ask) if folder else None
        async with Hexcrawl(settings, store).run_test(size=size) as pilot:
            await pilot.pause()
            yield User(pilot)

    return open_app
