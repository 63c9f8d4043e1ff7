"""The form that writes a note in the journal, and the screen that searches it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Static

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.files.exporters.journal import parse_days
from hexcrawl_tui.game.views.search import SHOWING, JournalIndex
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.dialog import DialogScreen
from hexcrawl_tui.screen.dialogs.edit_form import LongTextForm
from hexcrawl_tui.screen.dialogs.form import Field, Switch
from hexcrawl_tui.screen.dialogs.page import ScrollingText
from hexcrawl_tui.screen.free_actions.inputs import (
    audience_answer,
    audience_field,
    play_free_action,
)
from hexcrawl_tui.screen.lines import Line, heading, wrapped
from hexcrawl_tui.screen.panels.log import entry_lines
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.journal import Entry

NOTE, ON_HEX = "a note", "hex "
CURSOR = "."  # typed for the cursor's hex
GUTTER = 8  # columns for a hex's name
MAX_LINES = 20_000  # of one entry


def note(screen: CommandScreen) -> None:
    """Ask for a note. It is put on the party's hex, unless the cursor is on another."""
    state = screen.state
    hex = _drafted_hex(screen) or state.cursor
    land = state.view.land
    today, there = f"today, in {land.label(land.here)}", ON_HEX + land.label(hex)

    def submit(values: dict[str, str]) -> None:
        if not values["text"]:
            raise Refusal("Write something, or press Esc.")
        where = {"hex": hex} if values.get("on") == there else {}
        play_free_action(
            state, "note", "a note", {"text": values["text"]} | where | audience_answer(values)
        )
        state.say(f"Noted. {screen.app.key_for('journal')} opens the journal.", "dim")

    fields = [Field("text", "Note", lines=8)]
    if hex != land.here:
        fields.append(Field("on", "On", there, (there, today)))
    fields += audience_field(state)
    form = LongTextForm(f"Journal: {state.view.date}", fields, submit)
    form.draft_name = NOTE  # The title changes with the day.
    screen.app.push_screen(form)


def _drafted_hex(screen: CommandScreen) -> Hex | None:
    """The hex that an unfinished note is on, if it is not the party's."""
    place = screen.app.find_draft(NOTE).get("on", "")
    return parse_hex(place.removeprefix(ON_HEX)) if place.startswith(ON_HEX) else None


def read(screen: CommandScreen) -> None:
    screen.app.push_screen(JournalScreen(screen.state))


class JournalScreen(DialogScreen):
    """The journal under its filters. The latest day is at the top, and each day reads down."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"scroll('{key}')") for key in ("up", "down", "pageup", "pagedown")
    ]
    DEFAULT_CSS = """
    JournalScreen > #frame { height: 92%; width: 100; }
    JournalScreen .filters { height: 1; margin-bottom: 1; }
    JournalScreen .filter { width: auto; }
    JournalScreen .filter:focus-within .label { color: $primary; text-style: reverse; }
    JournalScreen .filter:focus-within { height: 1; }  /* so that Textual restyles it on focus */
    JournalScreen .filter:first-child, JournalScreen #words { width: 1fr; }
    JournalScreen .label { width: auto; color: $secondary; margin-right: 1; }
    JournalScreen Input { width: 8; margin-right: 1; }
    JournalScreen Switch { width: 20; }
    JournalScreen ScrollingText { height: 1fr; }
    """

    def __init__(self, state: ScreenState) -> None:
        super().__init__("Journal", "type to search, Tab next field, arrows scroll, Esc closes")
        self.state, self._index = state, JournalIndex(state.view)
        self._words = Input(compact=True, max_length=200, id="words")
        self._days = Input(placeholder="4-9", compact=True, max_length=16)
        self._hex = Input(compact=True, max_length=16)
        self._showing = Switch(tuple(SHOWING), "")
        self.scroll = ScrollingText(self._lines)

    def body(self) -> Iterable[Widget]:
        self._hex.placeholder = self.state.view.land.label(self.state.cursor)
        named = {"Words": self._words, "Days": self._days, "Hex": self._hex, "Show": self._showing}
        filters = (
            Horizontal(Static(name, classes="label"), widget, classes="filter")
            for name, widget in named.items()
        )
        return Horizontal(*filters, classes="filters"), self.scroll

    @on(Input.Changed)
    @on(Switch.Changed)
    def _search(self) -> None:
        self.scroll.show(self._lines)

    def action_scroll(self, key: str) -> None:
        self.scroll.scroll_by_key(key)

    def _found(self) -> Iterator[Entry]:
        days, name = self._days.value.strip(), self._hex.value.strip()
        hex = None
        if name:
            hex = self.state.cursor if name == CURSOR else parse_hex(name)
        return self._index.find(self._words.value, parse_days(days), hex, self._showing.value)

    def _lines(self, width: int) -> Iterator[Line]:
        try:
            found = self._found()
        except Refusal as refusal:
            yield from wrapped([(str(refusal), "dim")], width)
            return
        days = 0
        for days, (day, entries) in enumerate(groupby(found, lambda entry: entry.day), 1):
            if days > 1:
                yield ()
            yield from self._day(day, list(entries)[::-1], width)
        if not days:
            yield (("Nothing in the journal fits.", "dim"),)

    def _day(self, day: int, entries: list[Entry], width: int) -> Iterator[Line]:
        """Lay out one day. The margin names the hex when it changes, and has a bar by a note."""
        yield heading(self._index.date(day), width)
        last = None
        for entry in entries:
            for line in entry_lines(entry, max(width - GUTTER, 4), MAX_LINES):
                label = "" if entry.at == last else self.state.view.land.label(entry.at)
                bar = "│" if entry.kind == "note" else " "
                yield ((f"{label:{GUTTER - 1}}", "label"), (bar, "accent"), *line)
                last = entry.at
