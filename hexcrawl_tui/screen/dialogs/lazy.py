"""A list that is made only as far as it is shown, and never keeps a key waiting."""

import time
from collections.abc import Iterable
from typing import Generic, TypeVar

from hexcrawl_tui.screen.lines import Line

T = TypeVar("T")
TURN = 0.02  # seconds of searching, after which what has been found so far is drawn
SEARCHING: Line = (("Searching...", "dim"),)


class LazyList(Generic[T]):
    """The items of a source. One that may be slow gives None wherever it can be interrupted."""

    def __init__(self, source: Iterable[T | None] = ()) -> None:
        self.made: list[T] = []
        self.is_interrupted = False  # whether more was last asked for than there was time to make
        self._rest = iter(source)

    def up_to(self, end: float, may_interrupt: bool = False) -> list[T]:
        """Make the items as far as `end`, and return all that have been made."""
        self.is_interrupted, deadline = False, time.monotonic() + TURN
        for item in self._rest if len(self.made) < end else ():
            if item is None:
                self.is_interrupted = may_interrupt and time.monotonic() >= deadline
            else:
                self.made.append(item)
            if self.is_interrupted or len(self.made) >= end:
                break
        return self.made
