"""A list to choose from, narrowed by typing."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from hexcrawl_tui.basics.text import fold, one_line
from hexcrawl_tui.screen.dialogs.dialog import Dialog

MAX_SHOWN = 100  # at a time. The last then leads on to the next.


class Item(NamedTuple):
    label: str
    detail: str
    choose: Callable[[], object]


class _More(Item):
    """Turns the page, and leaves the picker open."""


def matching(items: Sequence[Item], query: str) -> list[Item]:
    """Those with every word of the query. Labels that start with it come first."""
    words = fold(query).split()
    found = [one for one in items if all(w in fold(f"{one.label} {one.detail}") for w in words)]
    return sorted(found, key=lambda one: not fold(one.label).startswith(fold(query)))


class Picker(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step('cursor_up')"),
        Binding("down", "step('cursor_down')"),
        Binding("pageup", "step('page_up')"),
        Binding("pagedown", "step('page_down')"),
    ]
    DEFAULT_CSS = """
    Picker OptionList {
        height: auto; max-height: 16; background: $panel;
        text-wrap: nowrap; text-overflow: ellipsis;
        & > .option-list--option-highlighted { background: $primary; color: $background; }
    }
    """

    def __init__(self, title: str, items: Sequence[Item] | Callable[[str], Iterable[Item]]) -> None:
        """`items` may be a search, which is given what has been typed."""
        super().__init__(title, "type to narrow, arrows, Enter chooses, Esc closes")
        self._search = items if callable(items) else lambda query: matching(items, query)
        self._items: list[Item] = []
        self._first = 0  # how many of the results come before those shown

    def body(self) -> Iterable[Widget]:
        options = OptionList(markup=False, compact=True)
        options.can_focus = False
        return Input(compact=True, max_length=200), options

    def on_mount(self) -> None:
        self._list("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list(event.value)

    def _list(self, query: str, first: int = 0) -> None:
        self._first, options = first, self.query_one(OptionList)
        self._items = list(islice(self._search(query), first, first + MAX_SHOWN + 1))
        if len(self._items) > MAX_SHOWN:
            onward = partial(self._list, query, first + MAX_SHOWN - 1)
            self._items[-2:] = [_More("...", "Enter lists more, or type to narrow", onward)]
        rows = [(one_line(one.label[:80]), one_line(one.detail[:160])) for one in self._items]
        column = min(max((len(label) for label, _ in rows), default=0), 32)
        options.set_options(f"{label:{column}}  {detail}" for label, detail in rows)
        options.highlighted = 0 if rows else None
        if query.strip() and not rows:
            options.add_option(Option("Nothing matches.", disabled=True))

    async def action_step(self, action: str) -> None:
        await self.query_one(OptionList).run_action(action)

    def on_input_submitted(self) -> None:
        self._choose(self.query_one(OptionList).highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _choose(self, index: int | None) -> None:
        if index is None or self.app.screen is not self:
            return
        if isinstance(item := self._items[index], _More):
            item.choose()
        else:
            self._take(item)

    def _take(self, item: Item) -> None:
        self.dismiss()
        self.app.attempt(item.choose)
