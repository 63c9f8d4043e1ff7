"""A picker that stays open, for a list whose items are changed one after another."""

from collections.abc import Callable, Iterable

from textual.widgets import Input, OptionList

from hexcrawl_tui.tui.dialogs.picker import Item, Picker


class Menu(Picker):
    def __init__(self, title: str, search: Callable[[str], Iterable[Item]]) -> None:
        """`search` is asked again after each choice, so the list shows what the choice did."""
        super().__init__(title, search)

    def _choose(self, index: int | None) -> None:
        if index is not None and self.app.screen is self:
            self.attempt(self._items[index].choose)
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        options, query = self.query_one(OptionList), self.query_one(Input)
        was = None if options.highlighted is None else self._items[options.highlighted].label
        self._list(query.value)
        query.select_all()
        if was in (labels := [one.label for one in self._items]):
            options.highlighted = labels.index(was)
