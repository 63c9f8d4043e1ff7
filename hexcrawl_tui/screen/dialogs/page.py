"""Pages: dialogs of scrolling text, with or without actions under it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from textual import events
from textual.widget import Widget

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.screen.commands import typed_key
from hexcrawl_tui.screen.dialogs.dialog import DialogScreen, attempt_on_top
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.panels.bars import Hint, Hints
from hexcrawl_tui.screen.panels.panel import Lines
from hexcrawl_tui.screen.state import ScreenState

LineSource = Callable[[int], Iterable[Line]]  # makes a page's lines for a width
_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1}
_PAGES = {"pageup": -1, "[": -1, "pagedown": 1, "]": 1, "space": 1}


class ScrollingText(Lines):
    """Scrolling text. Lines are made only when scrolled to, so there may be any number."""

    DEFAULT_CSS = "ScrollingText { height: auto; }"
    ground = "panel"
    reserved = 0  # rows of the dialog that are left for other widgets

    def __init__(self, source: LineSource) -> None:
        super().__init__()
        self.show(source)

    def show(self, source: LineSource) -> None:
        """Start again from the top of `source`."""
        self._source, self._width, self._first = source, 0, 0
        self._made: list[Line] = []
        self._rest: Iterator[Line] = iter(())
        self.redraw()

    def _make_lines(self, end: int, width: int) -> list[Line]:
        """Make the lines as far as `end`, and return all that have been made."""
        if width != self._width:
            self._width, self._made, self._rest = width, [], iter(self._source(max(width, 4)))
        try:
            self._made += islice(self._rest, max(end - len(self._made), 0))
        except Refusal as refusal:  # such as a damaged journal's
            self._made += wrapped([(str(refusal), "bad")], max(width, 4))
        return self._made

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        most = max(self.app.size.height * 92 // 100 - 2 - self.reserved, 1)
        return max(min(len(self._make_lines(most, width)), most), 1)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        made = self._make_lines(self._first + height + 1, width)
        self._first = max(min(self._first, len(made) - height), 0)
        shown = made[self._first : self._first + height]
        if len(made) > self._first + height > self._first + 2:
            shown[-1] = ((f"{'more below':>{width}}", "dim"),)
        return shown

    def scroll_by_key(self, key: str) -> bool:
        """Scroll as `key` says. Return whether it is a key that scrolls."""
        step = _STEPS.get(key) or _PAGES.get(key, 0) * (self.size.height - 2)
        self._first = 0 if key == "home" else max(self._first + step, 0)
        self.redraw()
        return key in (*_STEPS, *_PAGES, "home")

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by_key("up")

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by_key("down")


class Page(DialogScreen):
    """A dialog of text to read."""

    closing_keys: tuple[str, ...] = ("enter", "q", "?")

    def __init__(self, title: str, source: LineSource, keys: str = "") -> None:
        super().__init__(title, keys or "arrows scroll, Esc closes")
        self.scroll = ScrollingText(source)

    def body(self) -> Iterable[Widget]:
        yield self.scroll

    def on_key(self, event: events.Key) -> None:
        key = typed_key(event)
        if self.scroll.scroll_by_key(key):
            event.stop()
        elif key in self.closing_keys:
            event.stop()
            self.action_close()


class ActionPage(Page):
    """A page over a line of actions, which are pressed or clicked.

    By itself it asks a question, and any action closes it. Given a state to follow, it stays open
    and is drawn again whenever the game changes.
    """

    DEFAULT_CSS = "ActionPage Hints { margin-top: 1; }"

    def __init__(
        self,
        title: str,
        source: LineSource,
        actions: Callable[[], Sequence[Hint]],
        follow: ScreenState | None = None,
    ) -> None:
        super().__init__(title, source)
        self._source, self._actions, self._followed = source, actions, follow
        self._bar = Hints(self._hints)
        self.scroll.reserved = 4 if follow else 2  # for the actions, and any refusal
        if follow:
            self.closing_keys = ("q",)

    def body(self) -> Iterable[Widget]:
        return self.scroll, self._bar

    def _hints(self) -> list[Hint]:
        hints: list[Hint] = [
            (key, word, partial(self._run, action)) for key, word, action in self._actions()
        ]
        return hints if self._followed else [*hints, ("Esc", "back", self.action_close)]

    def _run(self, action: Callable[[], object]) -> None:
        if self._followed:
            self.attempt(action)
        elif self.app.screen is self:
            self.dismiss()
            attempt_on_top(self.app, action)

    def on_mount(self) -> None:
        if self._followed:
            self.watch(self._followed, "view", self.reload, init=False)

    def reload(self) -> None:
        """Make the text and the actions afresh."""
        self.scroll.show(self._source)
        self.scroll.refresh(layout=True)
        self._bar.redraw()

    def on_key(self, event: events.Key) -> None:
        for key, _, action in self._actions():
            if key.lower() == typed_key(event):
                event.stop().prevent_default()
                self._run(action)
                return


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
