"""Pickers: lists to choose from, narrowed by typing."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from hexcrawl_tui.basics.text import fold, one_line
from hexcrawl_tui.screen.dialogs.dialog import Dialog, TextBox
from hexcrawl_tui.screen.dialogs.page import SEARCHING, LazyList, more_below
from hexcrawl_tui.screen.lines import Line, fitted

MAX_ROWS = 16
MAX_LABEL = 32  # the widest that labels are padded to


class Item(NamedTuple):
    """One line of a picker, and what choosing it does."""

    label: str
    detail: str
    choose: Callable[[], object]


Search = Callable[[str], Iterable[Item | None]]  # given what has been typed; see `LazyList`


def matching(items: Sequence[Item], query: str) -> list[Item]:
    """Return the items that have every word of `query`. Labels that start with it come first."""
    words = fold(query).split()
    found = [one for one in items if all(w in fold(f"{one.label} {one.detail}") for w in words)]
    return sorted(found, key=lambda one: not fold(one.label).startswith(fold(query)))


class Picker(Dialog):
    """A search box over a list. Choosing an item closes it.

    Results are fetched only as far as they are scrolled to, so there may be any number.
    """

    def __init__(self, title: str, items: Sequence[Item] | Search) -> None:
        super().__init__(title, "type to narrow, arrows, Enter chooses, Esc closes")
        self._search = items if callable(items) else lambda query: matching(items, query)
        self.query = TextBox(max_length=200, selected=False)
        self.inputs = [self.query]
        self._items = LazyList[Item]()
        self._highlighted = self._first = self._rows = 0

    def input_changed(self) -> None:
        """Start the search again."""
        self._items = LazyList(self._search(self.query.value))
        self._highlighted = self._first = 0

    def opened(self) -> None:
        self.input_changed()

    def items(self, end: float = inf) -> list[Item]:
        """Fetch the results as far as `end`, however long it takes, and return all so far."""
        return self._items.up_to(end)

    @property
    def is_searching(self) -> bool:
        return self._items.is_interrupted

    @property
    def highlighted(self) -> Item | None:
        items = self.items(self._highlighted + 1)
        return items[self._highlighted] if items else None

    def body(self, width: int, most: int) -> list[Line]:
        self._rows = rows = max(min(most - 2, MAX_ROWS), 1)
        self._first = max(min(self._first, self._highlighted), self._highlighted + 1 - rows)
        end = self._first + rows
        items = self._items.up_to(end + 1, may_interrupt=True)
        labels = [one_line(one.label[:80]) for one in items[self._first : end]]
        column = min(max(map(cell_len, labels), default=0), MAX_LABEL)
        lines = self.query.draw(Region(0, 0, width, 1))
        for index, label in enumerate(labels, self._first):
            padded = label + " " * (column - cell_len(label))
            detail = one_line(items[index].detail[:160])
            line = fitted([(padded, "text"), (f"  {detail}", "dim")], width)
            is_chosen = index == self._highlighted
            lines.append(tuple((text, "chosen") for text, _ in line) if is_chosen else line)
        if self.is_searching:
            lines.append(SEARCHING)
        elif len(items) > rows:
            lines.append(more_below(width) if len(items) > end else ())
        elif self.query.value.strip() and not items:
            lines.append((("Nothing matches.", "dim"),))
        return lines

    def press(self, key: str) -> bool:
        if key == "enter":
            self._choose()
        elif key in ("up", "down"):
            wanted = self._highlighted + (1 if key == "down" else -1)
            items = self.items(wanted + 1 if wanted >= 0 else inf)
            self._highlighted = wanted % max(len(items), 1)
        elif key in ("pageup", "pagedown"):
            self._move(self._rows if key == "pagedown" else -self._rows)
        else:
            return super().press(key)
        return True

    def _move(self, step: int) -> None:
        """Move the highlight, as far as either end."""
        wanted = max(self._highlighted + step, 0)
        self._highlighted = max(min(wanted, len(self.items(wanted + 1)) - 1), 0)

    def wheel(self, step: int) -> None:
        self._move(step)

    def click(self, x: int, y: int) -> None:
        if 0 < y <= self._rows and self._first + y <= len(self._items.made):
            self._highlighted = self._first + y - 1
            self._choose()

    def _choose(self) -> None:
        if item := self.highlighted:
            self.close()
            self.app.attempt(item.choose)


class MenuPicker(Picker):
    """A picker that stays open, for a list whose items are changed one after another."""

    def __init__(self, title: str, search: Search) -> None:
        """`search` is asked again after each choice, so the list shows what the choice did."""
        super().__init__(title, search)
        self._labels_before: set[str] | None = None  # when the last choice was made

    def _choose(self) -> None:
        if item := self.highlighted:
            self._labels_before = set(self._all_labels())
            self.attempt(item.choose)
            self._list_again()

    def _all_labels(self) -> list[str]:
        return [one.label for one in self._search("") if one]

    def uncovered(self) -> None:
        self._list_again()

    def _list_again(self) -> None:
        """List the items afresh. The highlight goes to a new one, or else stays where it was."""
        if self._labels_before is None or self.highlighted is None:
            return
        wanted, first, typed = self.highlighted.label, self._first, self.query.value
        if added := [label for label in self._all_labels() if label not in self._labels_before]:
            wanted, first, typed = added[0], 0, ""
        self.query = TextBox(typed, max_length=self.query.max_length)  # Typing replaces it.
        self.inputs = [self.query]
        self.input_changed()
        if wanted in (labels := [one.label for one in self.items()]):
            self._highlighted, self._first = labels.index(wanted), first
