"""A grid of cells, and what each of its columns is for."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers.grids.headings import ColumnKind, heads_rolls, kind_of
from hexcrawl_tui.files.importers.grids.ranges import mostly_numbers, span_of, unbroken
from hexcrawl_tui.files.importers.result import quoted, some

MAX_COLUMNS = 200

_NOTES = re.compile(r"(?:note|comment)s?", re.I)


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


@dataclass
class ColumnGroup:
    """A column of rolls, if there is one, and the columns of results that go with it."""

    rolls: int | None
    results: list[int] = field(default_factory=list)


class ColumnRoles(NamedTuple):
    """Which columns of a grid hold what, by their indexes."""

    groups: list[ColumnGroup]  # several, where a table is printed in halves or beside another
    weights: int | None
    perception: int | None
    counter: int | None  # a column that only counts the rows, where weights decide


def check_width(cells: list[str]) -> list[str]:
    if len(cells) > MAX_COLUMNS:
        raise Refusal(f"A table may have {MAX_COLUMNS} columns, and one row has {len(cells):,}.")
    return cells


def column_roles(grid: CellGrid) -> ColumnRoles:
    """Work out what each column is for, from its heading and its cells."""
    filled = [index for index in range(len(grid.headings)) if grid.column(index)]
    perception, weights = _perception_column(grid), grid.headed("weight")
    candidates = (index for index in filled if index not in (perception, weights))
    numeric = [index for index in candidates if mostly_numbers(grid.column(index))]
    rolls = [index for index in numeric if heads_rolls(grid.headings[index])]
    if not rolls and numeric and weights is None and len(filled) > 1:
        rolls = _unlabelled_rolls(grid, numeric, filled)
    # A column straight after the rolls is their results, whatever its heading: `d6 | 2d6 coins`.
    rolls = [index for index in rolls if index - 1 not in rolls]
    if rolls:
        weights = None  # Beside a die, "Weight" is what the loot weighs.
    counts = [str(number) for number in range(1, len(grid.lines) + 1)]
    counted = weights is not None and len(filled) > 2 and grid.column(filled[0]) == counts
    counter = filled[0] if counted and filled[0] != weights else None
    groups = [ColumnGroup(index) for index in rolls] or [ColumnGroup(None)]
    for index in sorted(filled, key=lambda index: bool(_NOTES.fullmatch(grid.headings[index]))):
        if index not in (*rolls, weights, perception, counter):
            groups[max(sum(start < index for start in rolls) - 1, 0)].results.append(index)
    if len(groups) > 1 and not groups[-1].results and (last := groups.pop().rolls) is not None:
        groups[-1].results.append(last)
    return ColumnRoles(groups, weights, perception, counter)


def _perception_column(grid: CellGrid) -> int | None:
    has_coins = "coins" in map(kind_of, grid.headings)
    for index, heading in enumerate(grid.headings):
        platinum = has_coins and heading.lower() == "pp"
        has_numbers = any(re.search(r"\d", cell) for cell in grid.column(index))
        if kind_of(heading.replace("_", " ")) == "perception" and has_numbers and not platinum:
            return index
    return None


def _unlabelled_rolls(grid: CellGrid, numeric: list[int], filled: list[int]) -> list[int]:
    """Find the columns of rolls by their numbers, when no heading has a die."""
    spans = {index: [*filter(None, map(span_of, grid.column(index)))] for index in numeric}
    first = numeric[0]
    if first != filled[0]:
        runs = (index for index in numeric if spans[index] and unbroken(spans[index]))
        return [index for index in runs if min(spans[index])[0] == 1][:1]
    covered, heading = spans[first], grid.headings[first]
    starts_low = bool(covered) and min(covered)[0] <= 11
    has_ranges = any(low < high for low, high in covered)
    rising = covered == sorted(set(covered)) and starts_low and covered[-1][0] <= 2 * len(covered)
    unnamed = heading.lower() in ("", "number", "result", "total")
    if not starts_low or not (unbroken(covered) or has_ranges or grid.dice or (unnamed and rising)):
        named = f", {quoted(heading)}," if heading else ""
        raise Refusal(
            f"The first column{named} is not a die roll: it runs {some(grid.column(first), 6)}. "
            'If it is one, head it with the die, such as "d12"; if it holds weights, "Weight".'
        )
    halves = [first]
    for index in numeric[1:]:
        if spans[index] and index - 1 not in halves and unbroken(covered + spans[index]):
            halves.append(index)
            covered = covered + spans[index]
    return halves
