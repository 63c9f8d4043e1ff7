"""A picker that stays open, for a list whose items are changed one after another."""

from collections.abc import Callable, Iterable

from textual.widgets import Input, OptionList

from hexcrawl_tui.screen.dialogs.picker import Item, Picker


class Menu(Picker):
    def __init__(self, title: str, search: Callable[[str], Iterable[Item]]) -> None:
        """`search` is asked again after each choice, so the list shows what the choice did."""
        super().__init__(title, search)
        self._before: set[str] | None = None  # every label, when the last choice was made

    def _take(self, item: Item) -> None:
        self._before = {one.label for one in self._search("")}
        self.attempt(item.choose)
        self._show_again()

    def on_screen_resume(self) -> None:
        self._show_again()

    def _show_again(self) -> None:
        """The highlight goes to what the choice has added, or else stays where it was."""
        options, query = self.query_one(OptionList), self.query_one(Input)
        if self._before is None or options.highlighted is None:
            return
        wanted, first = self._items[options.highlighted].label, self._first
        if added := [one.label for one in self._search("") if one.label not in self._before]:
            wanted, first = added[0], 0
            with query.prevent(Input.Changed):
                query.clear()
        self._list(query.value, first)
        query.select_all()
        if wanted in (labels := [one.label for one in self._items]):
            options.highlighted = labels.index(wanted)
