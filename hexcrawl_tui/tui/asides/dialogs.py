"""Two variations on the common dialogs: a page with actions, and a form for long writing."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.text import printable
from hexcrawl_tui.tui.commands import typed_key
from hexcrawl_tui.tui.desk import GAME, Desk
from hexcrawl_tui.tui.dialogs.dialog import Dialog
from hexcrawl_tui.tui.dialogs.form import Field
from hexcrawl_tui.tui.dialogs.page import Scroll, Source
from hexcrawl_tui.tui.dialogs.revision import Revision
from hexcrawl_tui.tui.panels.bars import Hint, Hints


class Board(Dialog):
    """A page that follows the game, over a line of actions that are pressed or clicked."""

    DEFAULT_CSS = "Board Hints { margin-top: 1; }"

    def __init__(
        self, desk: Desk, title: str, source: Source, actions: Callable[[], Sequence[Hint]]
    ) -> None:
        super().__init__(title, "arrows scroll, Esc closes")
        self.desk, self._source, self._actions = desk, source, actions
        self.scroll, self._bar = Scroll(source), Hints(self._hints)
        self.scroll.spare = 4  # for the actions, and a refusal

    def body(self) -> Iterable[Widget]:
        return self.scroll, self._bar

    def _hints(self) -> list[Hint]:
        return [(key, word, partial(self._do, act)) for key, word, act in self._actions()]

    def _do(self, action: Callable[[], object]) -> None:
        self.attempt(action)

    def on_mount(self) -> None:
        self._unsubscribe = self.desk.subscribe((GAME,), self.reread)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_screen_suspend(self) -> None:
        """Two frames, one over the other, would be hard to tell apart."""
        self.query("#frame").set(visible=False)

    def on_screen_resume(self) -> None:
        self.query("#frame").set(visible=True)

    def reread(self) -> None:
        self.scroll.read(self._source)
        self.scroll.refresh(layout=True)
        self._bar.redraw()

    def on_key(self, event: events.Key) -> None:
        key = typed_key(event)
        if action := next((act for name, _, act in self._hints() if name.lower() == key), None):
            action()
        elif key == "q":
            self.action_close()
        elif not self.scroll.turn(key):
            return
        event.stop()


class Writing(Revision):
    """One slip onto Esc does not throw away what has been written."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "abandon")]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[dict[str, str]], object],
        about: str = "",
    ) -> None:
        """`submit` is given every value. One that was not touched is exactly as it came."""
        opening = {one.key: one.value for one in fields}
        super().__init__(title, fields, lambda changed: submit(opening | changed), about)
        self._warned_of: list[str] | None = None

    def action_abandon(self) -> None:
        now = [self._readers[field.key]() for field in self._fields if field.lines > 1]
        before = [printable(field.value) for field in self._fields if field.lines > 1]
        if now in (before, self._warned_of):
            self.action_close()
        else:
            self._warned_of = now
            self.attempt(_warn)


def _warn() -> None:
    raise Refusal("Ctrl+S keeps what you have written. Esc again throws it away.")
