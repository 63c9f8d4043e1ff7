"""Pickers: lists to choose from, narrowed by typing."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from hexcrawl_tui.basics.text import fold, one_line
from hexcrawl_tui.screen.dialogs.dialog import DialogScreen

MAX_SHOWN = 100  # at a time. The last then leads on to the next.


class Item(NamedTuple):
    """One line of a picker, and what choosing it does."""

    label: str
    detail: str
    choose: Callable[[], object]


class _More(Item):
    """The last item of a long list. It shows the next page, and leaves the picker open."""


def matching(items: Sequence[Item], query: str) -> list[Item]:
    """Return the items that have every word of `query`. Labels that start with it come first."""
    words = fold(query).split()
    found = [one for one in items if all(w in fold(f"{one.label} {one.detail}") for w in words)]
    return sorted(found, key=lambda one: not fold(one.label).startswith(fold(query)))


class Picker(DialogScreen):
    """A search box over a list. Choosing an item closes it."""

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
        self._show_results("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._show_results(event.value)

    def _show_results(self, query: str, first: int = 0) -> None:
        self._first, options = first, self.query_one(OptionList)
        self._items = list(islice(self._search(query), first, first + MAX_SHOWN + 1))
        if len(self._items) > MAX_SHOWN:
            next_page = partial(self._show_results, query, first + MAX_SHOWN - 1)
            self._items[-2:] = [_More("...", "Enter lists more, or type to narrow", next_page)]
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
            self._run(item)

    def _run(self, item: Item) -> None:
        self.dismiss()
        self.app.attempt(item.choose)


class MenuPicker(Picker):
    """A picker that stays open, for a list whose items are changed one after another."""

    def __init__(self, title: str, search: Callable[[str], Iterable[Item]]) -> None:
        """`search` is asked again after each choice, so the list shows what the choice did."""
        super().__init__(title, search)
        self._labels_before: set[str] | None = None  # when the last choice was made

    def _run(self, item: Item) -> None:
        self._labels_before = {one.label for one in self._search("")}
        self.attempt(item.choose)
        self._show_again()

    def on_screen_resume(self) -> None:
        self._show_again()

    def _show_again(self) -> None:
        """List the items afresh. The highlight goes to a new one, or else stays where it was."""
        options, query = self.query_one(OptionList), self.query_one(Input)
        if self._labels_before is None or options.highlighted is None:
            return
        wanted, first = self._items[options.highlighted].label, self._first
        if added := [one.label for one in self._search("") if one.label not in self._labels_before]:
            wanted, first = added[0], 0
            with query.prevent(Input.Changed):
                query.clear()
        self._show_results(query.value, first)
        query.select_all()
        if wanted in (labels := [one.label for one in self._items]):
            options.highlighted = labels.index(wanted)
