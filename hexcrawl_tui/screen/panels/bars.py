"""The top and bottom lines of the screen."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, chop_cells
from textual import events
from textual.reactive import var

from hexcrawl_tui.basics.text import join_parts, one_line
from hexcrawl_tui.screen.lines import Line, Part, fitted, length
from hexcrawl_tui.screen.panels.panel import CommandChosen, Lines, Panel
from hexcrawl_tui.screen.state import Displayed

if TYPE_CHECKING:  # The start screen must not wait for it.
    from hexcrawl_tui.game.views.view import View

Hint = tuple[str, str, Callable[[], object]]  # a key, a word for what it does, and its action
_DAYS_LEFT = re.compile(r" \((\d+) days?\)$")


class CommandHint(NamedTuple):
    key: str
    word: str
    command: str


class Header(Panel):
    """The title, the date, the gauges, and a badge that says whose view this is."""

    BINDS = (Displayed.unsaved,)
    DEFAULT_CSS = "Header { height: 1; }"
    ground = "panel"

    def lines(self, width: int, height: int) -> list[Line]:
        view, solo = self.view, self.view.solo
        if self.unsaved:
            badge = " NOT SAVED ", "warning"
        elif view.players:
            badge = (" solo ", "dim") if solo else (" PLAYERS ", "chosen")
        else:
            badge = (" PEEKING ", "warning") if solo else (" GM ", "secret")
        title, room = one_line(view.title[:200]), width - length([badge]) - 2
        for rest in _status_forms(view):
            if length([(title, ""), *rest]) <= room:
                break
        title = chop_cells(title or " ", max(room - length(rest), room // 3, 2))[0]
        return [(*fitted([(f" {title}", "title"), *rest], room + 2), badge)]


def _status_forms(view: "View") -> Iterator[list[Part]]:
    """The date and the gauges, in ever shorter forms. Every form has the rations."""
    date, gauges, day = view.date, view.gauges, f"Day {view.day}"
    yield _status(date, gauges)
    food = {"Rations": str(view.food[0])} if view.food else {}
    yield _status(date, gauges | food)
    # A gauge's picture, such as the pool's dice, says no more than the number after it.
    bare = {name: value.rpartition("] ")[2] for name, value in (gauges | food).items()}
    short = {name: _DAYS_LEFT.sub(r" (\1d)", value) for name, value in bare.items()}
    yield _status(date, short)
    weather = join_parts(day, view.weather, between=", ")
    yield _status(weather, short)
    # A supply's days left say more than its amount, if there is room for only one.
    bare |= {
        name: f"{days[1]}d" for name, value in bare.items() if (days := _DAYS_LEFT.search(value))
    }
    yield _status(weather, bare)
    yield _status(day, bare)
    yield _status(day, food | bare)  # If this is cut too, the rations are not at the cut end.


def _status(when: str, gauges: Mapping[str, str]) -> list[Part]:
    parts = [(f"  {when}", "strong")]
    for name, value in gauges.items():
        parts += [(f"  {name} " if name else "  ", "dim"), (value, "text")]
    return parts


class HintLine:
    """A line of keys that can also be clicked. Those that do not fit go, but never the last two."""

    def __init__(self, hints: Sequence[Hint], width: int) -> None:
        hints, parts, end = list(hints), list[Part](), 0
        self._actions: list[tuple[int, Callable[[], object]]] = []  # with the column each ends at
        excess = sum(len(key + word) + 3 for key, word, _ in hints) - width
        while len(hints) > 2 and excess > 0:
            key, word, _ = hints.pop(-3)
            excess -= len(key + word) + 3
        for key, word, action in hints:
            parts += [(f" {key}", "title"), (f" {word} ", "dim")]
            end += cell_len(key + word) + 3
            self._actions.append((end, action))
        self.line: Line = tuple(parts)

    def click(self, x: int) -> None:
        if action := next((action for end, action in self._actions if x < end), None):
            action()


class Hints(Lines):
    """A `HintLine` at the foot of a screen."""

    DEFAULT_CSS = "Hints { height: 1; }"
    ground = "panel"

    def __init__(self, hints: Callable[[], Sequence[Hint]]) -> None:
        super().__init__()
        self._hints, self._drawn = hints, HintLine((), 0)

    def lines(self, width: int, height: int) -> list[Line]:
        self._drawn = HintLine(self._hints(), width)
        return [self._drawn.line]

    def on_click(self, event: events.Click) -> None:
        self._drawn.click(event.x)


class Footer(Hints):
    """The keys of a screen's commands. It must be bound to the screen's `hints`."""

    hints: var[Sequence[CommandHint]] = var((), init=False)

    def __init__(self) -> None:
        super().__init__(
            lambda: [(key, word, partial(self._choose, name)) for key, word, name in self.hints]
        )

    def watch_hints(self) -> None:
        self.redraw()

    def _choose(self, command: str) -> None:
        self.post_message(CommandChosen(command))
