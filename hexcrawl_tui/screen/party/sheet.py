"""The party sheet: one grid for everyone, filled in like a spreadsheet."""

from textual import events
from textual.app import ComposeResult

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import nfc, one_line
from hexcrawl_tui.screen.commands import HELP_COMMANDS, MOVES, UNDO_COMMANDS, Command, CommandScreen
from hexcrawl_tui.screen.lines import Part
from hexcrawl_tui.screen.overlay import OverlayScreen, StatusBar
from hexcrawl_tui.screen.panels.bars import Footer, Header
from hexcrawl_tui.screen.party.grid import CellClicked, Grid

MAX_TYPED = 80
_CELLS = (
    *(
        Command(f"cursor {way}", f"{way},{key}", f"move {way}", "party.sheet:move", (x, y))
        for way, (key, x, y) in MOVES.items()
    ),
    Command("next cell", "tab", "keep what is typed, and go on", "party.sheet:tab", (1,)),
    Command("last cell", "shift+tab", "or go back", "party.sheet:tab", (-1,)),
    Command("edit cell", "enter", "type in the cell, or keep what is typed", "party.sheet:enter"),
    Command("switch", "space", "the cell's next choice", "party.sheet:switch"),
    Command("clear", "x,delete", "clear the cell", "party.sheet:clear"),
)
_ROWS = (
    Command("add", "a", "add a character", "party.sheet:add"),
    Command("mount", "m", "give this character a mount", "party.sheet:mount"),
    Command("remove", "d", "remove this character, mount or supply", "party.sheet:remove"),
    Command("absent", "t", "absent tonight, or back", "party.sheet:mark", ("absent",)),
    Command("behind", "b", "left behind here, or rejoined", "party.sheet:mark", ("behind",)),
    Command("supply", "s", "track a further supply", "house.forms:supply"),
    *UNDO_COMMANDS,
)
_APP = (
    *HELP_COMMANDS,
    Command("leave", "escape,q", "drop what is typed, or go back to play", "party.sheet:leave"),
)
_GROUPS = {"Cells": _CELLS, "Rows": _ROWS, "App": _APP}


def show(screen: CommandScreen) -> None:
    screen.app.push_screen(PartyScreen(screen.state))


class PartyScreen(OverlayScreen):
    GROUPS = _GROUPS
    ABOUT = (
        "Type a number straight into a cell, or press Enter first for words. Tab keeps it and "
        "opens the next cell, so a whole character is one run of typing. A cell in which nothing "
        "is typed stays as it is."
    )

    def compose(self) -> ComposeResult:
        self.grid = Grid(self.state)
        yield from (Header(), self.grid)
        yield StatusBar().data_bind(OverlayScreen.status)
        yield Footer().data_bind(OverlayScreen.hints)

    def advice(self) -> list[Part]:
        return [(self.grid.cell.about, "dim")]

    def footer_commands(self) -> dict[str, str]:
        if self.grid.typed is not None:
            words = {"next cell": "", "edit cell": "done", "leave": "cancel"}
        else:
            words = {"edit cell": "edit"}
            words |= dict.fromkeys(("add", "mount", "remove", "absent", "behind", "undo"), "")
            words |= {"supply": "new supply", "switch": "", "help": "", "leave": "play"}
        return words

    def takes(self, key: str) -> bool:
        """Backspace in an untouched cell takes up its text, to mend the end of it."""
        grid = self.grid
        if key == "backspace":
            grid.typed = (grid.typed or grid.cell.text)[:-1]
        elif grid.typed is not None and (len(key) == 1 or key == "space"):
            grid.typed = (grid.typed + (" " if key == "space" else key))[:MAX_TYPED]
        elif len(key) == 1 and key in "0123456789+-":
            grid.typed = key
        else:
            return False
        self.state.say("")
        return True

    def on_paste(self, event: events.Paste) -> None:
        self.grid.typed = ((self.grid.typed or "") + one_line(event.text))[:MAX_TYPED]
        self.state.say("")

    def keep(self) -> None:
        """Close the open cell. If what is typed is refused, it stays to be mended."""
        grid = self.grid
        if typed := nfc(grid.typed or "").strip():
            grid.cell.put(typed)
        grid.typed = grid.newcomer = None
        self.state.say("")

    def on_cell_clicked(self, message: CellClicked) -> None:
        y, column = message.y, message.column

        def go() -> None:
            grid = self.grid
            again = (y, column) == (grid.y, grid.wanted) and grid.typed is None
            self.keep()
            grid.y, grid.wanted = y, column
            if again:
                self.perform("switch" if grid.cell.choices else "edit cell")
            else:
                self.state.say("")

        self.app.attempt(go)


def move(sheet: PartyScreen, across: int, down: int) -> None:
    sheet.keep()
    if down:
        sheet.grid.up_or_down(down)
    else:
        sheet.grid.along(across, wrap=False)
    sheet.state.say("")


def tab(sheet: PartyScreen, way: int) -> None:
    """Typing runs on along a row, and stops at its end."""
    grid, typing = sheet.grid, sheet.grid.typed is not None
    sheet.keep()
    y = grid.y
    grid.along(way, wrap=True)
    grid.typed = "" if typing and grid.y == y else None
    sheet.state.say("")


def enter(sheet: PartyScreen) -> None:
    if sheet.grid.typed is None:
        sheet.grid.typed = ""
        sheet.state.say("")
    else:
        sheet.keep()


def switch(sheet: PartyScreen) -> None:
    sheet.keep()
    if not (choices := (cell := sheet.grid.cell).choices):
        enter(sheet)
    else:
        after = choices.index(cell.text) + 1 if cell.text in choices else 0
        cell.put(choices[after % len(choices)])


def clear(sheet: PartyScreen) -> None:
    if sheet.grid.typed is None:
        sheet.grid.cell.put("")
    else:
        sheet.grid.typed = ""
        sheet.state.say("")


def _begin(sheet: PartyScreen, newcomer: str) -> None:
    grid = sheet.grid
    grid.newcomer, grid.typed, grid.wanted = newcomer, "", "name"
    grid.y = max(
        y for y, row in enumerate(grid.rows) if "name" in row.cells and row.who == newcomer
    )
    sheet.state.say("")


def add(sheet: PartyScreen) -> None:
    sheet.keep()
    _begin(sheet, "")


def _who(sheet: PartyScreen) -> str:
    sheet.keep()
    if not (who := sheet.grid.row.who):
        raise Refusal("Move to a character's row first.")
    return who


def mount(sheet: PartyScreen) -> None:
    _begin(sheet, _who(sheet))


def remove(sheet: PartyScreen) -> None:
    sheet.keep()
    row = sheet.grid.row
    if row.remove is None:
        raise Refusal("Only a character, a mount or a further supply can be removed.")
    row.remove()
    name = row.cells["name"].text if row.who else row.label
    sheet.state.say(f"{name} is removed. {sheet.app.key_for('undo')} undoes it.")


def mark(sheet: PartyScreen, status: str) -> None:
    who = _who(sheet)
    cell = next(row for row in sheet.grid.rows if row.who == who).cells["status"]
    cell.put("here" if cell.text == status else status)


def leave(sheet: PartyScreen) -> None:
    if sheet.grid.typed is None:
        sheet.close()
    else:
        sheet.grid.typed = None
        sheet.keep()
