"""Something to read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from textual import events
from textual.widget import Widget

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.screen.commands import typed_key
from hexcrawl_tui.screen.dialogs.dialog import Dialog
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.panels.panel import Lines

Source = Callable[[int], Iterable[Line]]  # is given the width
_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1}
_PAGES = {"pageup": -1, "[": -1, "pagedown": 1, "]": 1, "space": 1}


class Scroll(Lines):
    """Lines that are made only as they are scrolled to, so there may be any number."""

    DEFAULT_CSS = "Scroll { height: auto; }"
    ground = "panel"
    spare = 0  # lines of the dialog that are left for something else

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.read(source)

    def read(self, source: Source) -> None:
        self._source, self._width, self._first = source, 0, 0
        self._made: list[Line] = []
        self._rest: Iterator[Line] = iter(())
        self.redraw()

    def _upto(self, end: int, width: int) -> list[Line]:
        if width != self._width:
            self._width, self._made, self._rest = width, [], iter(self._source(max(width, 4)))
        try:
            self._made += islice(self._rest, max(end - len(self._made), 0))
        except Refusal as refusal:  # such as a damaged journal's
            self._made += wrapped([(str(refusal), "bad")], max(width, 4))
        return self._made

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        most = max(self.app.size.height * 92 // 100 - 2 - self.spare, 1)
        return max(min(len(self._upto(most, width)), most), 1)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        made = self._upto(self._first + height + 1, width)
        self._first = max(min(self._first, len(made) - height), 0)
        shown = made[self._first : self._first + height]
        if len(made) > self._first + height > self._first + 2:
            shown[-1] = ((f"{'more below':>{width}}", "dim"),)
        return shown

    def turn(self, key: str) -> bool:
        """Whether it was a key that scrolls."""
        step = _STEPS.get(key) or _PAGES.get(key, 0) * (self.size.height - 2)
        self._first = 0 if key == "home" else max(self._first + step, 0)
        self.redraw()
        return key in (*_STEPS, *_PAGES, "home")

    def on_mouse_scroll_up(self) -> None:
        self.turn("up")

    def on_mouse_scroll_down(self) -> None:
        self.turn("down")


class Page(Dialog):
    def __init__(self, title: str, source: Source, keys: str = "") -> None:
        super().__init__(title, keys or "arrows scroll, Esc closes")
        self.scroll = Scroll(source)

    def body(self) -> Iterable[Widget]:
        yield self.scroll

    def on_key(self, event: events.Key) -> None:
        key = typed_key(event)
        if self.scroll.turn(key):
            event.stop()
        elif key in ("enter", "q", "?"):
            event.stop()
            self.action_close()
