"""The form that writes a note in the journal, and the dialog that searches it."""

from collections.abc import Iterator

from textual.geometry import Region

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.game.views.search import ENTRY_FILTERS, JournalIndex, parse_days
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.dialog import Dialog, Switch, TextBox
from hexcrawl_tui.screen.dialogs.edit_form import LongTextForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.dialogs.page import ScrollingText
from hexcrawl_tui.screen.free_actions.inputs import (
    audience_answer,
    audience_field,
    play_free_action,
)
from hexcrawl_tui.screen.lines import Line, Part, heading, length, wrapped
from hexcrawl_tui.screen.panels.log import entry_lines
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.journal import Entry

NOTE, ON_HEX = "a note", "hex "
CURSOR = "."  # typed for the cursor's hex
GUTTER = 8  # columns for a hex's name
FILTERS_WIDTH = 60  # columns for all but the words
MAX_LINES = 20_000  # of one entry


def write_note(screen: CommandScreen) -> None:
    """Ask for a note. It is put on the party's hex, unless the cursor is on another."""
    state = screen.state
    hex = _drafted_hex(screen) or state.cursor
    land = state.view.land
    today, there = f"today, in {land.label(land.here)}", ON_HEX + land.label(hex)

    def submit(values: dict[str, str]) -> None:
        answers = {"text": values["text"], "hex": hex if values.get("on") == there else ""}
        play_free_action(state, "note", "a note", answers | audience_answer(values))
        state.say(f"Noted. {screen.app.key_for('journal')} opens the journal.", "dim")

    fields = [Field("text", "Note", lines=8, needed="Write something, or press Esc.")]
    if hex != land.here:
        fields.append(Field("on", "On", there, (there, today)))
    fields += audience_field(state)
    form = LongTextForm(f"Journal: {state.view.date}", fields, submit)
    form.draft_name = NOTE  # The title changes with the day.
    screen.app.show_dialog(form)


def _drafted_hex(screen: CommandScreen) -> Hex | None:
    """The hex that an unfinished note is on, if it is not the party's."""
    place = screen.app.find_draft(NOTE).get("on", "")
    return parse_hex(place.removeprefix(ON_HEX)) if place.startswith(ON_HEX) else None


def open_journal(screen: CommandScreen) -> None:
    screen.app.show_dialog(JournalDialog(screen.state))


class JournalDialog(Dialog):
    """The journal under its filters. The latest day is at the top, and each day reads down."""

    width = 100

    def __init__(self, state: ScreenState) -> None:
        super().__init__("Journal", "type to search, Tab next field, arrows scroll, Esc closes")
        self.state, self._index = state, JournalIndex(state.view)
        self._words, self._days = TextBox(max_length=200), TextBox(hint="4-9", max_length=16)
        self._hex = TextBox(hint=state.view.land.label(state.cursor), max_length=16)
        self._showing = Switch(tuple(ENTRY_FILTERS))
        self.inputs = self._words, self._days, self._hex, self._showing
        self.scroll = ScrollingText(self._lines)

    def body(self, width: int, most: int) -> list[Line]:
        sizes = {"Words": max(width - FILTERS_WIDTH, 4), "Days": 8, "Hex": 8, "Show": 20}
        filters: list[Part] = []
        for (label, size), one in zip(sizes.items(), self.inputs, strict=True):
            filters += [(label, "chosen" if one is self.focused else "dim"), (" ", "text")]
            filters += [*one.draw(Region(length(filters), 0, size, 1))[0], (" ", "text")]
        lines = [tuple(filters), (), *self.scroll.lines(width, max(most - 2, 1))]
        return lines + [()] * (most - len(lines))

    @property
    def is_searching(self) -> bool:
        return self.scroll.is_searching

    def input_changed(self) -> None:
        self.scroll.show(self._lines)

    def press(self, key: str) -> bool:
        if key in ("up", "down", "pageup", "pagedown"):
            return self.scroll.press(key)
        return super().press(key)

    def _found(self) -> Iterator[Entry | None]:
        days, name = self._days.value.strip(), self._hex.value.strip()
        hex = None
        if name:
            hex = self.state.cursor if name == CURSOR else parse_hex(name)
        return self._index.find(self._words.value, parse_days(days), hex, self._showing.value)

    def _lines(self, width: int) -> Iterator[Line | None]:
        try:
            found = self._found()
        except Refusal as refusal:
            yield from wrapped([(str(refusal), "dim")], width)
            return
        day: list[Entry] = []  # the entries of the one that is being read
        for entry in found:
            if entry is None:
                yield None
            elif day and entry.day != day[0].day:
                yield from self._day(day[::-1], width)
                yield ()
                day = [entry]
            else:
                day.append(entry)
        if day:
            yield from self._day(day[::-1], width)
        else:
            yield (("Nothing in the journal fits.", "dim"),)

    def _day(self, entries: list[Entry], width: int) -> Iterator[Line]:
        """Lay out one day. The margin names the hex when it changes, and has a bar by a note."""
        yield heading(self._index.date(entries[0].day), width)
        last = None
        for entry in entries:
            for line in entry_lines(entry, max(width - GUTTER, 4), MAX_LINES):
                label = "" if entry.at == last else self.state.view.land.label(entry.at)
                bar = "│" if entry.kind == "note" else " "
                yield ((f"{label:{GUTTER - 1}}", "label"), (bar, "accent"), *line)
                last = entry.at
