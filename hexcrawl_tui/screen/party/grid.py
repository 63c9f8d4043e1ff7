"""The party sheet's rows and columns, and the cursor among them."""

from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.message import Message

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.screen.lines import Line, Part
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.party.cells import COLUMNS, Cell, Row, rows
from hexcrawl_tui.screen.state import Displayed, ScreenState

_WIDTHS = {"role": 7, "status": 6}
_NUMBER = 3  # cells
_HEADINGS = {"speed": "Spd", "stealth": "Sth"}


@dataclass
class CellClicked(Message):
    y: int
    column: str


class Grid(Panel):
    DEFAULT_CSS = "Grid { height: 1fr; }"
    BINDS = (Displayed.entry,)

    def __init__(self, state: ScreenState) -> None:
        super().__init__()
        self.state = state
        self.y, self.wanted = 0, "name"  # The cursor keeps to a column across rows that lack it.
        self.typed: str | None = None  # while a cell is open
        self.newcomer: str | None = None
        self._first = 0

    @property
    def rows(self) -> list[Row]:
        return rows(self.state, self.newcomer)

    def _place(self, made: list[Row]) -> tuple[int, str]:
        """The cell nearest the cursor, since an undo may have taken its own away."""
        y = min(self.y, len(made) - 1)
        y += 0 if made[y].cells else -1 if y else 1
        wanted = COLUMNS.index(self.wanted)
        return y, min(made[y].cells, key=lambda column: abs(COLUMNS.index(column) - wanted))

    @property
    def row(self) -> Row:
        return (made := self.rows)[self._place(made)[0]]

    @property
    def cell(self) -> Cell:
        y, column = self._place(made := self.rows)
        return made[y].cells[column]

    def up_or_down(self, way: int) -> None:
        y, _ = self._place(made := self.rows)
        onward = range(y + way, len(made) if way > 0 else -1, way)
        self.y = next((at for at in onward if made[at].cells), y)

    def along(self, way: int, wrap: bool) -> None:
        made = self.rows
        places = [(y, column) for y, row in enumerate(made) for column in row.cells]
        here = self._place(made)
        there = places[(places.index(here) + way) % len(places)]
        self.y, self.wanted = there if wrap or there[0] == here[0] else here

    def _widths(self, width: int) -> tuple[dict[str, int], int]:
        """The name and the traits share what is left. Also gives the gap between columns."""
        gap = 1 if width < 104 else 2
        widths = {column: _WIDTHS.get(column, _NUMBER) for column in COLUMNS}
        spare = max(width - sum(widths.values()) - gap * len(widths) - 2, 6)
        widths["name"] += min(spare * 5 // 9, 21)
        widths["traits"] += min(spare - spare * 5 // 9, 28)
        return widths, gap

    def lines(self, width: int, height: int) -> list[Line]:
        made, (widths, gap) = self.rows, self._widths(width)
        at, column = self._place(made)
        self._first = max(min(self._first, at, len(made) - height + 2), at - height + 3, 0)
        headings = tuple(
            (f"{_heading(name, size):{size + gap}}", "title" if name == column else "dim")
            for name, size in widths.items()
        )
        lines: list[Line] = [((" PARTY", "title"),), ((" ", "text"), *headings)]
        for y, row in enumerate(made[self._first : self._first + height], self._first):
            parts: list[Part] = [(">" if y == at else " ", "title")]
            for name, size in widths.items():
                if name == "name" and row.label:
                    parts.append((label := _fitted(row.label, size).rstrip() + " ", "dim"))
                    size -= cell_len(label)
                    if size < 0:
                        parts[-1], size = (label[:-1], "dim"), 0
                chosen = (y, name) == (at, column)
                parts += [self._part(row.cells.get(name), name, size, chosen), (" " * gap, "text")]
            lines.append(tuple(parts))
        return lines

    def _part(self, cell: Cell | None, column: str, size: int, chosen: bool) -> Part:
        if chosen and self.typed:
            tail = self.typed[-size:]
            while cell_len(tail) > size:
                tail = tail[1:]
            return set_cell_size(f"{tail}_", size), "choice"
        text = one_line(cell.text[:200]) if cell else ""
        if column == "traits" and len(text) > size:
            text = " ".join(word[:2] for word in text.split())
        role = "choice" if self.typed is not None else "chosen"
        text = text.rjust(size) if size == _NUMBER else text
        return _fitted(text, size), role if chosen else cell.role if cell else "text"

    def on_click(self, event: events.Click) -> None:
        (widths, gap), x, y = self._widths(self.size.width), event.x - 1, event.y - 2
        made = self.rows[self._first :]
        for column, size in widths.items():
            if (x := x - size - gap) < 0:
                if 0 <= y < len(made) and made[y].cells:
                    self.post_message(CellClicked(self._first + y, column))
                return


def _heading(column: str, size: int) -> str:
    return _HEADINGS.get(column, column.title()[:size])


def _fitted(text: str, size: int) -> str:
    return (
        set_cell_size(text, size - 1) + "." if cell_len(text) > size else set_cell_size(text, size)
    )
