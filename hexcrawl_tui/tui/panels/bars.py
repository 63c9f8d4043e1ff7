"""The top and bottom lines of the screen."""

from collections.abc import Callable, Sequence

from textual import events

from hexcrawl_tui.text import one_line
from hexcrawl_tui.tui.desk import ENTRY, GAME, Desk
from hexcrawl_tui.tui.lines import Line, Part, length, spread
from hexcrawl_tui.tui.panels.panel import Lines, Panel

Hint = tuple[str, str, Callable[[], object]]  # a key, a word for what it does, and the doing


class Header(Panel):
    DEFAULT_CSS = "Header { height: 1; }"
    ground = "panel"

    def lines(self, width: int, height: int) -> list[Line]:
        view, solo = self.desk.view, self.desk.view.campaign.solo
        if self.desk.unsaved:
            badge = " NOT SAVED ", "warning"
        elif view.players:
            badge = (" solo ", "dim") if solo else (" PLAYERS ", "chosen")
        else:
            badge = (" PEEKING ", "warning") if solo else (" GM ", "secret")
        gauges: list[Part] = []
        for gauge, value in view.gauges.items():
            gauges += [(f"  {gauge} " if gauge else "  ", "dim"), (value, "text")]
        rest = [(f"  {view.date}", "strong"), *gauges]
        room = width - length([badge]) - 2
        title = one_line(view.campaign.sheet.title[:200])
        if length([(title, ""), *rest]) > room:  # Leave out what the party panel also shows.
            rest = [(text.partition(" (")[0], role) for text, role in rest]
        name = (f" {title[: max(room - length(rest), 24)]}", "title")
        while rest and length([name, *rest]) > room + 1:
            rest = rest[:-2]
        return [spread([name, *rest], [badge], width)]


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

    def __init__(self, desk: Desk, hints: Callable[[], Sequence[Hint]]) -> None:
        super().__init__(desk)
        self._hints = hints
