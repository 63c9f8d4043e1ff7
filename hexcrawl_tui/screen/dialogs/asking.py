"""Dialogs for a job of several steps. Esc goes back a step, and finds it as it was left."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.widget import Widget

from hexcrawl_tui.screen.commands import key_name, typed_key
from hexcrawl_tui.screen.dialogs.dialog import Dialog
from hexcrawl_tui.screen.dialogs.form import Form
from hexcrawl_tui.screen.dialogs.page import Page
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.panels.bars import Hint, Hints

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl


class Errand(Form):
    """A form that stays open until its job is done."""

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()


class Briefing(Page):
    """Text to read, and what can be done about it. A line that ends in a colon is a heading."""

    DEFAULT_CSS = "Briefing Hints { margin-top: 1; }"

    def __init__(self, title: str, text: Sequence[str], choices: Sequence[Hint] = ()) -> None:
        super().__init__(title, partial(_set, text))
        self._choices = [
            (key, word, partial(self._choose, action)) for key, word, action in choices
        ]

    def body(self) -> Iterable[Widget]:
        yield self.scroll
        if self._choices:
            self.scroll.spare = 2
            yield Hints(lambda: [*self._choices, ("Esc", "back", self.action_close)])

    def _choose(self, action: Callable[[], object]) -> None:
        if self.app.screen is self:
            self.dismiss()
            attempt_on_top(self.app, action)

    def on_key(self, event: events.Key) -> None:
        for key, _, choose in self._choices:
            if key == key_name(typed_key(event)):
                event.stop().prevent_default()
                choose()


def _set(text: Sequence[str], width: int) -> Iterator[Line]:
    for line in text:
        role = "title" if line.endswith(":") and line[0] != " " else "text"
        yield from wrapped([(line, role)], width, 4 if line.startswith(" ") else 0)


def attempt_on_top(app: "Hexcrawl", action: Callable[[], object]) -> None:
    """A refusal goes to the dialog that is showing, if one is."""
    (app.screen if isinstance(app.screen, Dialog) else app).attempt(action)


def finish(app: "Hexcrawl", news: str) -> None:
    """Close every step, and say what was done."""
    while isinstance(app.screen, Dialog):
        app.pop_screen()
    if app.state:
        app.state.say(news)
