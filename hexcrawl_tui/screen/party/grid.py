"""The party sheet's rows and columns, and the cursor among them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.message import Message

from hexcrawl_tui.basics.text import count, one_line
from hexcrawl_tui.screen.lines import Line, Part
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.party.cells import (
    GEAR_COLUMNS,
    SheetCell,
    SheetRow,
    gear_rows,
    skill_columns,
    skill_rows,
)
from hexcrawl_tui.screen.state import Displayed, ScreenState
from hexcrawl_tui.world.specs import SKILLS
from hexcrawl_tui.world.weapons import parse_weapon

_WIDTHS = {"role": 7, "status": 6, "xp": 6}
# The columns that share the spare cells: the weight of each, and the most that it takes.
_SHARES = {"name": (5, 21), "traits": (4, 28), "attack": (10, 36), "conditions": (8, 48)}
_NUMBER_WIDTH = 3  # cells
_HEADINGS = {"speed": "Spd", "stealth": "Sth", "hp": " HP", "ac": " AC", "xp": "XP"}
_BEFORE_SKILLS, _AFTER_SKILLS = ("name", "role", "speed"), ("traits", "exhaustion", "status")
_WITHOUT_SKILLS = 48  # cells that are kept for the other columns


@dataclass
class CellClicked(Message):
    y: int
    column: str


class PartyGrid(Panel):
    """Draws the rows, and keeps the cursor and what is being typed."""

    DEFAULT_CSS = "PartyGrid { height: 1fr; }"
    BINDS = (Displayed.entry,)

    def __init__(self, state: ScreenState) -> None:
        super().__init__()
        self.state = state
        self.reset()

    def reset(self) -> None:
        """Go to the first cell of the first page."""
        self.y, self.column = 0, "name"  # The cursor keeps to a column across rows that lack it.
        self.typed: str | None = None  # while a cell is open
        self.newcomer: str | None = None  # while a new row waits for its name; see `skill_rows`
        self.new_item: str | None = None  # the same for an item; see `gear_rows`
        self.shows_gear = False  # the second page
        self._first = self._first_skill = 0  # the first row, and the first skill, in sight

    @property
    def rows(self) -> list[SheetRow]:
        if self.shows_gear:
            return gear_rows(self.state, self.newcomer, self.new_item)
        return skill_rows(self.state, self.newcomer)

    def _columns(self, skills: Iterable[str]) -> tuple[str, ...]:
        return GEAR_COLUMNS if self.shows_gear else (*_BEFORE_SKILLS, *skills, *_AFTER_SKILLS)

    def turn_to(self, gear: bool) -> None:
        """Show the second page or the first, with the cursor on the same character."""
        if gear != self.shows_gear:
            who, self.shows_gear, self.column = self.row.who, gear, "name"
            self.y = next(y for y, row in enumerate(self.rows) if row.cells and row.who == who)

    def _cursor(self, made: list[SheetRow]) -> tuple[int, str]:
        """Return the row and column nearest the cursor, whose own cell an undo may have removed."""
        y = min(self.y, len(made) - 1)
        if not made[y].cells:  # the blank row above the stores
            y = y - 1 if y else 1
        columns = self._columns(skill_columns(self.state.view))
        x = columns.index(self.column if self.column in columns else columns[-len(_AFTER_SKILLS)])
        return y, min(made[y].cells, key=lambda column: abs(columns.index(column) - x))

    @property
    def row(self) -> SheetRow:
        return (made := self.rows)[self._cursor(made)[0]]

    @property
    def cell(self) -> SheetCell:
        y, column = self._cursor(made := self.rows)
        return made[y].cells[column]

    def move_down(self, way: int) -> None:
        y, _ = self._cursor(made := self.rows)
        onward = range(y + way, len(made) if way > 0 else -1, way)
        self.y = next((at for at in onward if made[at].cells), y)

    def move_across(self, way: int, wrap: bool) -> None:
        made = self.rows
        places = [(y, column) for y, row in enumerate(made) for column in row.cells]
        here = self._cursor(made)
        there = places[(places.index(here) + way) % len(places)]
        self.y, self.column = there if wrap or there[0] == here[0] else here

    def _skills_in_sight(self, width: int) -> list[str]:
        """List the skills' columns that fit, scrolled so that the cursor's is among them."""
        skills = list(skill_columns(self.state.view))
        room = max((width - _WITHOUT_SKILLS) // (_NUMBER_WIDTH + 1), len(SKILLS))
        if len(skills) > room and (column := self._cursor(self.rows)[1]) in skills:
            x = skills.index(column)
            self._first_skill = max(min(self._first_skill, x), x - room + 1)
        self._first_skill = max(min(self._first_skill, len(skills) - room), 0)
        return skills[self._first_skill : self._first_skill + room]

    def _widths(self, width: int) -> tuple[dict[str, int], int]:
        """Return each column's width, and the gap between."""
        columns = self._columns(self._skills_in_sight(width))
        gap = 1 if width < 8 * len(columns) else 2
        widths = {column: _WIDTHS.get(column, _NUMBER_WIDTH) for column in columns}
        spare = max(width - sum(widths.values()) - gap * len(widths) - 2, 6)
        shares = {column: share for column, share in _SHARES.items() if column in widths}
        whole = sum(weight for weight, _ in shares.values())
        for column, (weight, most) in shares.items():
            widths[column] += min(round(spare * weight / whole), most)
        return widths, gap

    def lines(self, width: int, height: int) -> list[Line]:
        made, (widths, gap) = self.rows, self._widths(width)
        at, column = self._cursor(made)
        self._first = max(min(self._first, at, len(made) - height + 2), at - height + 3, 0)
        skills = skill_columns(self.state.view)
        headings: list[Part] = []
        for name, size in widths.items():
            text = set_cell_size(_heading(skills.get(name, name)), size) + " " * gap
            headings.append((text, "title" if name == column else "dim"))
        title: list[Part] = [(" PARTY: GEAR" if self.shows_gear else " PARTY", "title")]
        if not self.shows_gear and (hidden := skills.keys() - widths):
            title.append((f"  Move along a row for {count(len(hidden), 'more skill')}.", "dim"))
        lines: list[Line] = [tuple(title), ((" ", "text"), *headings)]
        for y, row in enumerate(made[self._first : self._first + height], self._first):
            parts: list[Part] = [(">" if y == at else " ", "title")]
            for name, size in ({"name": width - gap - 1} if row.wide else widths).items():
                if name == "name" and row.label:
                    label = _fit(row.label, min(size, cell_len(row.label))) + " "
                    parts.append((label, "dim"))
                    size -= cell_len(label)
                    if size < 0:
                        parts[-1], size = (label[:-1], "dim"), 0
                chosen = (y, name) == (at, column)
                parts += [self._part(row.cells.get(name), name, size, chosen), (" " * gap, "text")]
            lines.append(tuple(parts))
        return lines

    def _part(self, cell: SheetCell | None, column: str, size: int, chosen: bool) -> Part:
        """Draw one cell, or the end of what is being typed in it."""
        if chosen and self.typed:
            tail = self.typed[-size:]
            while cell_len(tail) > size:
                tail = tail[1:]
            return set_cell_size(f"{tail}_", size), "choice"
        text = one_line(cell.text[:200]) if cell else ""
        if column == "traits" and len(text) > size:
            text = " ".join(word[:2] for word in text.split())
        if column == "attack" and cell and cell_len(text) > size > 0:  # The numbers matter most.
            name, bonus, damage = parse_weapon(cell.text)
            numbers = f" {damage}" if bonus is None else f" {bonus:+} {damage}"
            text = _fit(one_line(name), max(size - len(numbers), 2)) + numbers
        role = cell.role if cell else "text"
        if chosen:
            role = "chosen" if self.typed is None else "choice"
        return _fit(text.rjust(size) if size == _NUMBER_WIDTH else text, size), role

    def on_click(self, event: events.Click) -> None:
        (widths, gap), x, y = self._widths(self.size.width), event.x - 1, event.y - 2
        made = self.rows[self._first :]
        for column, size in widths.items():
            if (x := x - size - gap) < 0:
                if 0 <= y < len(made) and made[y].cells:
                    self.post_message(CellClicked(self._first + y, column))
                return


def _heading(name: str) -> str:
    return _HEADINGS.get(name, one_line(name).title())


def _fit(text: str, size: int) -> str:
    """Pad `text` to `size` cells, or cut it and end it with a dot."""
    if cell_len(text) > size:
        return set_cell_size(text, size - 1) + "."
    return set_cell_size(text, size)
