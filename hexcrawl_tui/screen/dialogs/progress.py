"""A progress bar, shown while slow work is done in a thread."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from textual.widget import Widget

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.rules.common.rule_set import Progress
from hexcrawl_tui.screen.dialogs.dialog import DialogScreen, attempt_on_top
from hexcrawl_tui.screen.lines import Line, spread
from hexcrawl_tui.screen.panels.panel import Lines

T = TypeVar("T")
TICK = 0.1  # seconds between drawings of the bar


class _Cancelled(Exception):
    pass


class _ProgressBar(Lines):
    DEFAULT_CSS = "_ProgressBar { height: 2; margin: 1; }"
    ground = "panel"
    stage, done = "", 0.0

    def lines(self, width: int, height: int) -> list[Line]:
        filled = round(width * self.done)
        return [
            spread([(self.stage, "text")], [(f"{self.done:.0%}", "dim")], width),
            (("#" * filled, "accent"), ("." * (width - filled), "edge")),
        ]


class ProgressScreen(DialogScreen, Generic[T]):
    """Runs `job` in a thread and passes its result to `then`. A refusal goes to the screen beneath.

    Esc stops the job at its next report of progress, so it should write nothing before its last.
    """

    DEFAULT_CSS = "ProgressScreen > #frame { width: 60; }"

    def __init__(
        self,
        title: str,
        job: Callable[[Progress], T],
        then: Callable[[T], object],
        keys: str = "Esc cancels",
    ) -> None:
        super().__init__(title, keys)
        self._job, self._then, self._bar, self._cancelled = job, then, _ProgressBar(), False

    def body(self) -> Iterable[Widget]:
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(TICK, self._bar.redraw)
        self.run_worker(self._work())

    def _report(self, stage: str, done: float) -> None:
        if self._cancelled:
            raise _Cancelled
        self._bar.stage, self._bar.done = stage, done

    async def _work(self) -> None:
        running = asyncio.ensure_future(asyncio.to_thread(self._job, self._report))
        with suppress(_Cancelled, Refusal):
            await running
        self.app.call_later(self._end, running)

    def _end(self, ended: "asyncio.Future[T]") -> None:
        self.dismiss()
        if not isinstance(ended.exception(), _Cancelled):
            attempt_on_top(self.app, lambda: self._then(ended.result()))

    def action_close(self) -> None:
        self._cancelled, self._bar.stage = True, "Stopping"

    def on_unmount(self) -> None:
        self._cancelled = True
