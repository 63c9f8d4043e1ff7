"""A progress bar, shown while slow work is done in a thread."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from hexcrawl_tui.game.rules.common.rule_set import Progress
from hexcrawl_tui.screen.dialogs.dialog import Dialog, attempt_on_top
from hexcrawl_tui.screen.lines import Line, spread

T = TypeVar("T")
TICK = 0.1  # seconds between drawings of the bar


class _Cancelled(Exception):
    pass


class ProgressDialog(Dialog, Generic[T]):
    """Runs `job` in a thread and passes its result to `then`. A refusal goes to what is beneath.

    Esc stops the job at its next report of progress, so it should write nothing before its last.
    """

    width = 60

    def __init__(
        self,
        title: str,
        job: Callable[[Progress], T],
        then: Callable[[T], object],
        keys: str = "Esc cancels",
    ) -> None:
        super().__init__(title, keys)
        self._job, self._then, self._cancelled = job, then, False
        self._stage, self._done = "", 0.0

    def body(self, width: int, most: int) -> list[Line]:
        filled = round(width * self._done)
        return [
            (),
            spread([(self._stage, "text")], [(f"{self._done:.0%}", "dim")], width),
            (("#" * filled, "accent"), ("." * (width - filled), "edge")),
            (),
        ]

    def opened(self) -> None:
        self.panel.run_worker(self._work())

    def _report(self, stage: str, done: float) -> None:
        if self._cancelled:
            raise _Cancelled
        self._stage, self._done = stage, done

    async def _work(self) -> None:
        running = asyncio.ensure_future(asyncio.to_thread(self._job, self._report))
        running.add_done_callback(asyncio.Future.exception)  # or asyncio logs it as unread
        try:
            while not running.done():
                await asyncio.wait([running], timeout=TICK)
                self.panel.refit()
        finally:
            self._cancelled = True  # The app may be ending.
        self.app.call_later(self._end, running)

    def _end(self, ended: "asyncio.Future[T]") -> None:
        self.close()
        if not isinstance(ended.exception(), _Cancelled):
            attempt_on_top(self.app, lambda: self._then(ended.result()))

    def cancel(self) -> None:
        self._cancelled, self._stage = True, "Stopping"
