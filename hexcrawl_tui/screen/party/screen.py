"""The party sheet: one grid for everyone, filled in like a spreadsheet."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import nfc, one_line
from hexcrawl_tui.screen.commands import HELP_COMMANDS, MOVES, UNDO_COMMANDS, Command, CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.free_actions import rolls
from hexcrawl_tui.screen.lines import Part
from hexcrawl_tui.screen.overlay import OverlayScreen, StatusBar
from hexcrawl_tui.screen.panels.bars import Footer, Header
from hexcrawl_tui.screen.party import changes
from hexcrawl_tui.screen.party.cells import SKILL, skill_columns, skill_rows
from hexcrawl_tui.screen.party.grid import CellClicked, PartyGrid

MAX_TYPED = 200
_CELLS = (
    *(
        Command(f"cursor {way}", f"{way},{key}", f"move {way}", "party.screen:move", (x, y))
        for way, (key, x, y) in MOVES.items()
    ),
    Command("next cell", "tab", "keep what is typed, and go on", "party.screen:tab", (1,)),
    Command("last cell", "shift+tab", "or go back", "party.screen:tab", (-1,)),
    Command("edit cell", "enter", "type in the cell, or keep what is typed", "party.screen:enter"),
    Command("switch", "space", "the cell's next choice", "party.screen:switch"),
    Command("page", "g", "turn to hit points, gear and the purse, or back", "party.screen:turn"),
    Command("clear", "x,delete", "clear the cell", "party.screen:clear"),
)
_ROWS = (
    Command("add", "a", "add a character", "party.screen:add"),
    Command("mount", "m", "give this character a mount", "party.screen:mount"),
    Command("item", "i", "give this character, or the party, an item", "party.screen:add_item"),
    Command("skill", "n", "add a column for a skill of any name", "party.screen:add_skill"),
    Command("check", "r", "roll this character's skill", "party.screen:roll_check"),
    Command("remove", "d", "remove this character, mount, item or supply", "party.screen:remove"),
    Command("absent", "t", "absent tonight, or back", "party.screen:mark", ("absent",)),
    Command("behind", "b", "left behind here, or rejoined", "party.screen:mark", ("behind",)),
    Command("supply", "s", "track a further supply", "house_rules:edit_supply"),
    *UNDO_COMMANDS,
)
_APP = (
    *HELP_COMMANDS,
    Command("leave", "escape,q", "drop what is typed, or go back to play", "party.screen:leave"),
)


def show(screen: CommandScreen) -> None:
    PartyScreen.open(screen.app)


class PartyScreen(OverlayScreen):
    GROUPS: ClassVar = {"Cells": _CELLS, "Rows": _ROWS, "App": _APP}
    ABOUT = (
        "Type a number straight into a cell, or press Enter first for words. Tab keeps it and "
        "opens the next cell, so a whole character is one run of typing. A cell in which nothing "
        "is typed stays as it is."
    )

    def compose(self) -> ComposeResult:
        self.grid = PartyGrid(self.state)
        yield from (Header(), self.grid)
        yield StatusBar().data_bind(OverlayScreen.status)
        yield Footer().data_bind(OverlayScreen.hints)

    def reset(self) -> None:
        super().reset()
        for grid in self.query(PartyGrid):
            grid.reset()

    def advice(self) -> list[Part]:
        return [(self.grid.cell.about, "dim")]

    def footer_commands(self) -> dict[str, str]:
        if self.grid.typed is not None:
            words = {"next cell": "", "edit cell": "done", "leave": "cancel"}
        elif self.grid.shows_gear:
            words = {"edit cell": "edit", "page": "skills"}
            words |= dict.fromkeys(("item", "add", "remove", "clear", "undo", "help"), "")
            words |= {"leave": "play"}
        else:
            words = {"edit cell": "edit", "page": "hp, gear"}
            words |= dict.fromkeys(("add", "mount", "remove", "absent", "behind", "undo"), "")
            words |= {"skill": "new skill", "check": "", "supply": "new supply"}
            words |= {"switch": "", "help": "", "leave": "play"}
        return words

    def takes(self, key: str) -> bool:
        """Take a key as typing in the cell, if it is. Backspace starts from the cell's own text."""
        grid = self.grid
        if key == "backspace":
            grid.typed = (grid.typed or grid.cell.text)[:-1]
        elif grid.typed is not None and (len(key) == 1 or key == "space"):
            grid.typed = (grid.typed + (" " if key == "space" else key))[:MAX_TYPED]
        elif len(key) == 1 and key in "0123456789+-@":
            grid.typed = key
        else:
            return False
        self.changed()
        return True

    def on_paste(self, event: events.Paste) -> None:
        self.grid.typed = ((self.grid.typed or "") + one_line(event.text))[:MAX_TYPED]
        self.changed()

    def changed(self) -> None:
        """Clear the notice, which has the grid and its advice drawn again."""
        self.state.say("")

    def commit(self) -> None:
        """Apply what is typed, and close the cell. If it is refused, it stays to be corrected."""
        grid = self.grid
        if typed := nfc(grid.typed or "").strip():
            grid.cell.put(typed)
        grid.typed = grid.newcomer = grid.new_item = None
        self.changed()

    def on_cell_clicked(self, message: CellClicked) -> None:
        y, column = message.y, message.column

        def go() -> None:
            grid = self.grid
            again = (y, column) == (grid.y, grid.column) and grid.typed is None
            self.commit()
            grid.y, grid.column = y, column
            if again:
                self.perform("switch" if grid.cell.choices else "edit cell")
            else:
                self.changed()

        self.app.attempt(go)


def move(sheet: PartyScreen, across: int, down: int) -> None:
    sheet.commit()
    if down:
        sheet.grid.move_down(down)
    else:
        sheet.grid.move_across(across, wrap=False)
    sheet.changed()


def tab(sheet: PartyScreen, way: int) -> None:
    """Go to the next or previous cell. If one was open, so is the next, within its row."""
    grid, typing = sheet.grid, sheet.grid.typed is not None
    sheet.commit()
    y = grid.y
    grid.move_across(way, wrap=True)
    grid.typed = "" if typing and grid.y == y else None
    sheet.changed()


def enter(sheet: PartyScreen) -> None:
    """Open the cell for typing, or apply what has been typed."""
    if sheet.grid.typed is None:
        sheet.grid.typed = ""
        sheet.changed()
    else:
        sheet.commit()


def switch(sheet: PartyScreen) -> None:
    """Give the cell its next choice, or open it if it has no choices."""
    sheet.commit()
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
        sheet.changed()


def _add_row(sheet: PartyScreen, newcomer: str) -> None:
    """Show a row that waits for a name, and put the cursor there."""
    grid = sheet.grid
    grid.newcomer, grid.typed, grid.column = newcomer, "", "name"
    named = ((y, row) for y, row in enumerate(grid.rows) if "name" in row.cells)
    grid.y = max(y for y, row in named if row.who == newcomer)
    sheet.changed()


def add(sheet: PartyScreen) -> None:
    sheet.commit()
    _add_row(sheet, "")


def _current_character(sheet: PartyScreen) -> str:
    sheet.commit()
    if not (who := sheet.grid.row.who):
        raise Refusal("Move to a character's row first.")
    return who


def mount(sheet: PartyScreen) -> None:
    who = _current_character(sheet)
    sheet.grid.turn_to(gear=False)
    _add_row(sheet, who)


def turn(sheet: PartyScreen) -> None:
    sheet.commit()
    sheet.grid.turn_to(gear=not sheet.grid.shows_gear)
    sheet.changed()


def add_item(sheet: PartyScreen) -> None:
    """Show a row that waits for an item: the character's or, from the rows below, the party's."""
    sheet.commit()
    grid = sheet.grid
    grid.turn_to(gear=True)
    grid.new_item = who = grid.row.who
    grid.typed, grid.column = "", "name"
    grid.y = max(y for y, row in enumerate(grid.rows) if row.wide and row.who == who)
    sheet.changed()


def add_skill(sheet: PartyScreen) -> None:
    who, grid = _current_character(sheet), sheet.grid

    def submit(values: dict[str, str]) -> None:
        skill = changes.add_skill(sheet.state, who, values["skill"])
        grid.turn_to(gear=False)
        grid.column = SKILL + skill
        sheet.changed()

    sheet.app.show_dialog(Form("A skill", [Field("skill", "Name", hint="such as Arcana")], submit))


def roll_check(sheet: PartyScreen) -> None:
    who = _current_character(sheet)
    rolls.check(sheet, who, skill_columns(sheet.state.view).get(sheet.grid.column, ""))


def remove(sheet: PartyScreen) -> None:
    sheet.commit()
    row = sheet.grid.row
    if row.remove is None:
        raise Refusal("Only a character, a mount, an item or a further supply can be removed.")
    row.remove()
    name = row.cells["name"].text if "name" in row.cells else row.label
    sheet.state.say(f"{name} is removed. {sheet.app.key_for('undo')} undoes it.")


def mark(sheet: PartyScreen, status: str) -> None:
    """Give the cursor's character a status, or lift it if they have it."""
    who = _current_character(sheet)
    cell = next(row for row in skill_rows(sheet.state, None) if row.who == who).cells["status"]
    cell.put("here" if cell.text == status else status)


def leave(sheet: PartyScreen) -> None:
    """Drop what is typed, or close the sheet if nothing is."""
    if sheet.grid.typed is None:
        sheet.close()
    else:
        sheet.grid.typed = None
        sheet.commit()
