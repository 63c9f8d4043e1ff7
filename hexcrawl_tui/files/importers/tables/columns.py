"""Works out what each column of a grid is for."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers.result import quoted, some
from hexcrawl_tui.files.importers.tables.cells import heads_rolls, is_padding, span_of, unbroken
from hexcrawl_tui.files.importers.tables.dates import is_date

MAX_COLUMNS = 200

WEIGHT = re.compile(r"weight(?:ing|s)?|chances?|odds|frequency|probability|likelihood", re.I)
NUMBER = re.compile(
    r"(?:number|num\.?|no\.?|#)(?: app\w*\.?| enc\w*\.?)?|appearing|na|qty\.?|quantity|amount"
    r"|count|how many|nombre|anzahl|n[uú]mero|cantidad",
    re.I,
)
COINS = re.compile(r"[cseg]p|copper|silver|electrum|gold|platinum|coins?", re.I)
_PERCEPTION = re.compile(
    r"(?:(?:passive|pass\.?|p\.) ?)?(?:wisdom \()?perc(?:eption|\.)?\)?(?: \(?(?:passive|dc)\)?)?"
    r"|passive|pp",
    re.I,
)
LOW = re.compile(r"(?:roll |range ?)?(?:min(?:imum)?|low|from|start)(?: roll)?", re.I)
HIGH = re.compile(r"(?:roll |range ?)?(?:max(?:imum)?|high|to|end)(?: roll)?", re.I)
_NOTES = re.compile(r"(?:note|comment)s?", re.I)
_SHARE = re.compile(r"\d{0,9}(?:[.,]| in )\d{1,20}%?")


class Line(NamedTuple):
    number: int  # in the file
    cells: list[str]


@dataclass
class Grid:
    """Rows and columns from any format. Every line has as many cells as there are headings."""

    title: str
    headings: list[str]  # blank where the file has none
    lines: list[Line]
    dice: str = ""  # stated somewhere other than a heading

    def column(self, index: int) -> list[str]:
        """The cells of a column that are not blank."""
        return [line.cells[index] for line in self.lines if line.cells[index]]

    def headed(self, pattern: re.Pattern[str]) -> int | None:
        """The first column of numbers that has such a heading."""
        for index, heading in enumerate(self.headings):
            if pattern.fullmatch(heading.replace("_", " ")) and mostly_numbers(self.column(index)):
                return index
        return None


@dataclass
class Part:
    """A column of rolls, if there is one, and the columns of results that go with it."""

    rolls: int | None
    results: list[int] = field(default_factory=list)


class Layout(NamedTuple):
    parts: list[Part]  # several, where a table is printed in halves or beside another
    weights: int | None
    perception: int | None
    counter: int | None  # a column that only counts the rows, where weights decide


def check_width(cells: list[str]) -> list[str]:
    if len(cells) > MAX_COLUMNS:
        raise Refusal(f"A table may have {MAX_COLUMNS} columns, and one row has {len(cells):,}.")
    return cells


def mostly_numbers(cells: list[str]) -> bool:
    cells = [cell for cell in cells[:200] if not is_padding(cell)]
    numbers = (span_of(cell) or is_date(cell) or _SHARE.fullmatch(cell) for cell in cells)
    return 2 * sum(map(bool, numbers)) > len(cells)


def is_heading_row(cells: list[str]) -> bool:
    """Whether a row names a column for what only a heading would call it."""
    known = (WEIGHT, LOW, _PERCEPTION)
    return any(
        len(cell) < 30 and (heads_rolls(cell) or any(kind.fullmatch(cell) for kind in known))
        for cell in cells
    )


def reads_as_result(cell: str) -> bool:
    """Whether a cell is worded as no heading is: with an article or an amount, or at length."""
    opening = re.match(r"(?:an?|some|\d+(?:d\d+\S*)?) \w", cell, re.I)
    is_long = cell.count(" ") > 4 and not re.match(r"(?:wh(?:at|o|ere|en|y|ich)|how)\b", cell, re.I)
    return bool(opening or is_long or re.search(r"\w{4}[.!]$", cell))


def layout_of(grid: Grid) -> Layout:
    filled = [index for index in range(len(grid.headings)) if grid.column(index)]
    perception, weights = _perception_column(grid), grid.headed(WEIGHT)
    numeric = [
        index
        for index in filled
        if index not in (perception, weights) and mostly_numbers(grid.column(index))
    ]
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
    parts = [Part(index) for index in rolls] or [Part(None)]
    for index in sorted(filled, key=lambda index: bool(_NOTES.fullmatch(grid.headings[index]))):
        if index not in (*rolls, weights, perception, counter):
            parts[max(sum(start < index for start in rolls) - 1, 0)].results.append(index)
    if len(parts) > 1 and not parts[-1].results and (last := parts.pop().rolls) is not None:
        parts[-1].results.append(last)
    return Layout(parts, weights, perception, counter)


def _perception_column(grid: Grid) -> int | None:
    has_coins = any(map(COINS.fullmatch, grid.headings))
    for index, heading in enumerate(grid.headings):
        platinum = has_coins and heading.lower() == "pp"
        has_numbers = any(re.search(r"\d", cell) for cell in grid.column(index))
        if _PERCEPTION.fullmatch(heading.replace("_", " ")) and has_numbers and not platinum:
            return index
    return None


def _unlabelled_rolls(grid: Grid, numeric: list[int], filled: list[int]) -> list[int]:
    """With no die in a heading, only the numbers can show that a column is a roll."""
    spans = {index: [*filter(None, map(span_of, grid.column(index)))] for index in numeric}
    first = numeric[0]
    if first != filled[0]:
        runs = (index for index in numeric if spans[index] and unbroken(spans[index]))
        return [index for index in runs if min(spans[index])[0] == 1][:1]
    ours, heading = spans[first], grid.headings[first]
    starts_low = bool(ours) and min(ours)[0] <= 11
    has_ranges = any(low < high for low, high in ours)
    rising = ours == sorted(set(ours)) and starts_low and ours[-1][0] <= 2 * len(ours)
    unnamed = heading.lower() in ("", "number", "result", "total")
    if not starts_low or not (unbroken(ours) or has_ranges or grid.dice or (unnamed and rising)):
        named = f", {quoted(heading)}," if heading else ""
        raise Refusal(
            f"The first column{named} is not a die roll: it runs {some(grid.column(first), 6)}. "
            'If it is one, head it with the die, such as "d12"; if it holds weights, "Weight".'
        )
    halves = [first]
    for index in numeric[1:]:
        if spans[index] and index - 1 not in halves and unbroken(ours + spans[index]):
            halves.append(index)
            ours = ours + spans[index]
    return halves
