"""Pages: dialogs of scrolling text, with or without actions under it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.screen.dialogs.dialog import Dialog, attempt_on_top
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.panels.bars import Hint, HintLine

LineSource = Callable[[int], Iterable[Line | None]]  # for a width; see `LazyList`
_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1}
_PAGES = {"pageup": -1, "[": -1, "pagedown": 1, "]": 1, "space": 1}
T = TypeVar("T")
SEARCH_TIME = 0.02  # seconds of searching, after which what has been found so far is drawn
SEARCHING: Line = (("Searching...", "dim"),)


class LazyList(Generic[T]):
    """The items of a source, made only as far as they are shown, so that no key is kept waiting.

    A source that may be slow gives None wherever it can be interrupted.
    """

    def __init__(self, source: Iterable[T | None] = ()) -> None:
        self.made: list[T] = []
        self.is_interrupted = False  # whether more was last asked for than there was time to make
        self._rest = iter(source)

    def up_to(self, end: float, may_interrupt: bool = False) -> list[T]:
        """Make the items as far as `end`, and return all that have been made."""
        self.is_interrupted, deadline = False, time.monotonic() + SEARCH_TIME
        for item in self._rest if len(self.made) < end else ():
            if item is None:
                self.is_interrupted = may_interrupt and time.monotonic() >= deadline
            else:
                self.made.append(item)
            if self.is_interrupted or len(self.made) >= end:
                break
        return self.made


class ScrollingText:
    """Scrolling text. Lines are made only when scrolled to, so there may be any number."""

    def __init__(self, source: LineSource) -> None:
        self._height = 0  # as it was last drawn
        self.show(source)

    def show(self, source: LineSource) -> None:
        """Start again from the top of `source`."""
        self._source, self._width, self._first = source, 0, 0
        self._lines = LazyList[Line]()

    def _read_source(self, width: int) -> Iterator[Line | None]:
        try:
            yield from self._source(width)
        except Refusal as refusal:  # such as a damaged journal's
            yield from wrapped([(str(refusal), "bad")], width)

    def lines(self, width: int, most: int) -> list[Line]:
        if width != self._width:
            self._width, self._lines = width, LazyList(self._read_source(max(width, 4)))
        made, self._height = self._lines.up_to(self._first + most + 1, may_interrupt=True), most
        self._first = max(min(self._first, len(made) - most), 0)
        shown = made[self._first : self._first + most]
        if self.is_searching:
            return [*shown[: most - 1], SEARCHING]
        if len(made) > self._first + most > self._first + 2:
            shown[-1] = more_below(width)
        return shown

    @property
    def is_searching(self) -> bool:
        return self._lines.is_interrupted

    def make_line(self) -> bool:
        """Make the next line before it is scrolled to. Returns whether there was one."""
        made = len(self._lines.made)
        return len(self._lines.up_to(made + 1)) > made

    @property
    def visible(self) -> range:
        """The rows that are sure to be showing. The one below them may say that there is more."""
        is_cut = len(self._lines.made) > self._first + self._height
        return range(self._first, self._first + self._height - (1 if is_cut else 0))

    def scroll_to(self, row: int) -> None:
        self._first = max(row, 0)

    def reveal(self, row: int) -> None:
        """Bring a row to the middle, unless it is showing."""
        if row not in self.visible:
            self.scroll_to(row - self._height // 2)

    def press(self, key: str) -> bool:
        """Scroll as `key` says. Return whether it is a key that scrolls."""
        step = _STEPS.get(key) or _PAGES.get(key, 0) * (self._height - 2)
        self._first = 0 if key == "home" else max(self._first + step, 0)
        return key in (*_STEPS, *_PAGES, "home")


def more_below(width: int) -> Line:
    return ((f"{'more below':>{width}}", "dim"),)


class Page(Dialog):
    """A dialog of text to read."""

    closing_keys: tuple[str, ...] = ("enter", "q", "?")

    def __init__(self, title: str, source: LineSource, keys: str = "") -> None:
        super().__init__(title, keys or "arrows scroll, Esc closes")
        self.scroll = ScrollingText(source)

    def body(self, width: int, most: int) -> list[Line]:
        return self.scroll.lines(width, most)

    def press(self, key: str) -> bool:
        meant = "escape" if key in self.closing_keys else key
        return self.scroll.press(key) or super().press(meant)


class ActionPage(Page):
    """A page over a line of actions, which are pressed or clicked.

    By itself it asks a question, and any action closes it. One that `stays_open`
    is drawn again whenever the game changes.
    """

    fills_height = False  # If so, it does not change size with its text.

    def __init__(
        self,
        title: str,
        source: LineSource,
        actions: Callable[[], Sequence[Hint]],
        stays_open: bool = False,
    ) -> None:
        super().__init__(title, source)
        self._source, self._actions, self._stays_open = source, actions, stays_open
        self._bar, self._bar_row = HintLine((), 0), 0  # as last drawn
        if stays_open:
            self.closing_keys = ("q",)

    def body(self, width: int, most: int) -> list[Line]:
        lines = self.scroll.lines(width, max(most - 2, 1))
        if self.fills_height:
            lines += [()] * (most - 2 - len(lines))
        self._bar, self._bar_row = HintLine(self._hints(), width), len(lines) + 1
        return [*lines, (), self._bar.line]

    def _hints(self) -> list[Hint]:
        hints: list[Hint] = [
            (key, word, partial(self._run, action)) for key, word, action in self._actions()
        ]
        return hints if self._stays_open else [*hints, ("Esc", "back", self.close)]

    def _run(self, action: Callable[[], object]) -> None:
        if self._stays_open:
            self.attempt(action)
        else:
            self.close()
            attempt_on_top(self.app, action)

    def reload(self) -> None:
        """Make the text afresh."""
        self.scroll.show(self._source)

    def game_changed(self) -> None:
        if self._stays_open:
            self.reload()

    uncovered = game_changed

    def press(self, key: str) -> bool:
        for shown, _, action in self._actions():
            if shown.lower() == key:
                self._run(action)
                return True
        return super().press(key)

    def click(self, x: int, y: int) -> None:
        if y == self._bar_row:
            self._bar.click(x)


def paragraphs(*texts: str) -> LineSource:
    """Make a page's lines from plain text. A paragraph that ends in a colon is a heading."""

    def lines(width: int) -> Iterator[Line]:
        for text in texts:
            indented = text.startswith(" ")
            role = "title" if text.endswith(":") and not indented else "text"
            yield from wrapped([(text, role)], width, 4 if indented else 0)

    return lines


def question_page(title: str, text: Sequence[str], *answers: Hint) -> ActionPage:
    """Make a page of plain text that closes when one of `answers` is chosen."""
    return ActionPage(title, paragraphs(*text), lambda: answers)
