"""The top and bottom lines of the screen."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from rich.cells import chop_cells
from textual import events

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.screen.lines import Line, Part, fitted, length
from hexcrawl_tui.screen.panels.panel import Lines, Panel
from hexcrawl_tui.screen.state import ENTRY, GAME, Viewer

if TYPE_CHECKING:  # The start screen must not wait for it.
    from hexcrawl_tui.game.views.view import View

Hint = tuple[str, str, Callable[[], object]]  # a key, a word for what it does, and the doing


class Header(Panel):
    DEFAULT_CSS = "Header { height: 1; }"
    ground = "panel"

    def lines(self, width: int, height: int) -> list[Line]:
        view, solo = self.state.view, self.state.view.solo
        if self.state.unsaved:
            badge = " NOT SAVED ", "warning"
        elif view.players:
            badge = (" solo ", "dim") if solo else (" PLAYERS ", "chosen")
        else:
            badge = (" PEEKING ", "warning") if solo else (" GM ", "secret")
        title, room = one_line(view.title[:200]), width - length([badge]) - 2
        readings = list(_readings(view))
        whole_title = (one for one in readings if length([(title, ""), *one]) <= room)
        rest = next(whole_title, readings[-1])
        title = chop_cells(title or " ", max(room - length(rest), room // 3, 2))[0]
        return [(*fitted([(f" {title}", "title"), *rest], room + 2), badge)]


def _readings(view: "View") -> Iterator[list[Part]]:
    """The date and the gauges, in ever shorter forms. Every form has the rations."""
    date, gauges, day = view.date, view.gauges, f"Day {view.day}"
    weather = ", ".join(filter(None, (day, view.weather)))
    food = {"Rations": str(view.food[0])} if view.food else {}
    options = gauges | food
    # A gauge's picture, such as the pool's dice, says no more than the number after it.
    bare = {name: value.rpartition("] ")[2] for name, value in options.items()}
    forms = [(date, gauges), (date, options), (date, bare), (weather, bare), (day, bare)]
    forms.append((day, food | bare))  # If this is cut too, the rations are not at the cut end.
    for when, shown in forms:
        parts = [(f"  {when}", "strong")]
        for name, value in shown.items():
            parts += [(f"  {name} " if name else "  ", "dim"), (value, "text")]
        yield parts


class Hints(Lines):
    """The keys that matter most, as far as they fit. The last two always do."""

    DEFAULT_CSS = "Hints { height: 1; }"
    ground = "panel"

    def __init__(self, hints: Callable[[], Sequence[Hint]] = tuple) -> None:
        super().__init__()
        self._hints = hints
        self._ends: list[tuple[int, Hint]] = []

    def lines(self, width: int, height: int) -> list[Line]:
        hints, parts, self._ends = list(self._hints()), [], []
        while len(hints) > 2 and sum(len(key + word) + 3 for key, word, _ in hints) > width:
            del hints[-3]
        for hint in hints:
            parts += [(f" {hint[0]}", "title"), (f" {hint[1]} ", "dim")]
            self._ends.append((length(parts), hint))
        return [tuple(parts)]

    def on_click(self, event: events.Click) -> None:
        if hint := next((hint for end, hint in self._ends if event.x < end), None):
            hint[2]()


class Footer(Panel, Hints):
    """Hints that change with the game."""

    DEFAULT_CSS = "Footer { height: 1; }"
    watches = (GAME, ENTRY)

    def __init__(self, state: Viewer, hints: Callable[[], Sequence[Hint]]) -> None:
        super().__init__(state)
        self._hints = hints
