"""Two variations on the common dialogs: a page with actions, and a form for long writing."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual import events
from textual.widget import Widget

from hexcrawl_tui.screen.commands import typed_key
from hexcrawl_tui.screen.dialogs.dialog import Dialog
from hexcrawl_tui.screen.dialogs.edit_form import EditForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.dialogs.page import Scroll, Source
from hexcrawl_tui.screen.panels.bars import Hint, Hints
from hexcrawl_tui.screen.state import GAME, ScreenState


class Board(Dialog):
    """A page that follows the game, over a line of actions that are pressed or clicked."""

    DEFAULT_CSS = "Board Hints { margin-top: 1; }"

    def __init__(
        self, state: ScreenState, title: str, source: Source, actions: Callable[[], Sequence[Hint]]
    ) -> None:
        super().__init__(title, "arrows scroll, Esc closes")
        self.state, self._source, self._actions = state, source, actions
        self.scroll, self._bar = Scroll(source), Hints(self._hints)
        self.scroll.spare = 4  # for the actions, and a refusal

    def body(self) -> Iterable[Widget]:
        return self.scroll, self._bar

    def _hints(self) -> list[Hint]:
        return [(key, word, partial(self._do, act)) for key, word, act in self._actions()]

    def _do(self, action: Callable[[], object]) -> None:
        self.attempt(action)

    def on_mount(self) -> None:
        self._unsubscribe = self.state.subscribe((GAME,), self.reread)

    def on_unmount(self) -> None:
        self._unsubscribe()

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


class Writing(EditForm):
    """A form for long text, which may be written in `$EDITOR`."""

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
