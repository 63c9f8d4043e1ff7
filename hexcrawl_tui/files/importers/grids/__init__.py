"""Rows and columns of text, as Markdown, spreadsheets and pasted pages all give them.

`cells` reads single cells. `columns` and `to_tables` make random tables of a grid.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers.grids.cells import ColumnKind, kind_of, mostly_numbers

MAX_COLUMNS = 200


class GridLine(NamedTuple):
    number: int  # in the file
    cells: list[str]


@dataclass
class CellGrid:
    """Rows and columns from any format. Every line has as many cells as there are headings."""

    title: str
    headings: list[str]  # blank where the file has none
    lines: list[GridLine]
    dice: str = ""  # stated somewhere other than a heading

    def column(self, index: int) -> list[str]:
        """The cells of a column that are not blank."""
        return [line.cells[index] for line in self.lines if line.cells[index]]

    def headed(self, kind: ColumnKind) -> int | None:
        """Find the first column of numbers whose heading is of this kind."""
        for index, heading in enumerate(self.headings):
            if kind_of(heading.replace("_", " ")) == kind and mostly_numbers(self.column(index)):
                return index
        return None


def check_width(cells: list[str]) -> list[str]:
    if len(cells) > MAX_COLUMNS:
        raise Refusal(f"A table may have {MAX_COLUMNS} columns, and one row has {len(cells):,}.")
    return cells


def is_prose(lines: list[str]) -> bool:
    """Whether sentences run on from line to line, or lines are whole paragraphs."""
    run_on = sum(len(a) > 40 and a[-1] not in ".!?" and b[:1].islower() for a, b in pairwise(lines))
    return 4 * run_on > len(lines) or sum(map(len, lines)) > 400 * len(lines)
