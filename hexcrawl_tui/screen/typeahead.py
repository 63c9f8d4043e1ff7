"""Keeps quick typing in order. Textual sends a key to whatever has the focus when it arrives, so
one typed just after Tab, or while a dialog is opening, would otherwise go to the wrong place."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from textual.app import App
from textual.events import Event
from textual.message_pump import MessagePump

TIMEOUT = 1.0  # seconds to wait for a widget, which may have been closed meanwhile


class Typeahead:
    """A queue of keys and pastes that are waiting to be delivered."""

    def __init__(self, app: App[None], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[Event] = deque()
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def hold(self, *events: Event) -> None:
        """Queue events. Each is delivered once all before it have had their effect."""
        self._waiting += events
        if not self.busy:
            self._task = asyncio.create_task(self._drain())
            self._task.add_done_callback(lambda task: self._app.call_later(_raise_from, task))

    async def _drain(self) -> None:
        await self._wait_for_focus()
        while self._waiting and self._app.screen_stack:
            await self._deliver(self._waiting.popleft())
            await self._wait_for_focus()

    async def _wait_for_focus(self) -> None:
        """Wait for each node from the focus up to the app, until the focus stays put."""
        app, last = self._app, None
        while app.screen_stack and (target := app.screen.focused or app.screen) is not last:
            last = target
            for pump in (*target.ancestors_with_self, app):
                await _wait_for_queue(pump)


async def _wait_for_queue(pump: MessagePump) -> None:
    """Wait until a node has handled the messages that it has now, or has been closed."""
    reached = asyncio.Event()
    if pump.call_later(reached.set):
        waiting = asyncio.ensure_future(reached.wait())
        await asyncio.wait(
            [waiting, *filter(None, [pump._task])], timeout=TIMEOUT, return_when="FIRST_COMPLETED"
        )
        waiting.cancel()


def _raise_from(task: asyncio.Task[None]) -> None:
    if not task.cancelled():
        task.result()
