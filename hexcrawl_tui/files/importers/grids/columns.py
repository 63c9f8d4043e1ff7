"""Works out what each column of a grid is for, after reshaping a grid with unusual numbering."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from hexcrawl_tui.basics.dice import is_dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables.ranges import Span, range_text
from hexcrawl_tui.basics.text import join_parts
from hexcrawl_tui.files.importers.grids import CellGrid, GridLine
from hexcrawl_tui.files.importers.grids.cells import (
    date_ranges,
    die_in,
    follows,
    is_date,
    is_padding,
    is_roll_heading,
    kind_of,
    mostly_numbers,
    span_of,
    unbroken,
)
from hexcrawl_tui.files.importers.result import Report, quoted, some

_NOTES = re.compile(r"(?:note|comment|remark)s?", re.I)

MAX_READINGS = 20  # of a column's dates, kept while the rest of it is read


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


def column_roles(grid: CellGrid) -> ColumnRoles:
    """Work out what each column is for, from its heading and its cells."""
    filled = [index for index in range(len(grid.headings)) if grid.column(index)]
    perception, weights = _perception_column(grid), grid.headed("weight")
    candidates = (index for index in filled if index not in (perception, weights))
    numeric = [index for index in candidates if mostly_numbers(grid.column(index))]
    rolls = [index for index in numeric if is_roll_heading(grid.headings[index])]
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
    for group in groups:  # In `No. | Creature`, the creature is the result.
        if len(first := group.results[:2]) == 2 and kind_of(grid.headings[first[0]]) == "number":
            group.results[:2] = reversed(first)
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


def reshape_grid(grid: CellGrid, report: Report) -> list[CellGrid]:
    """Restore ranges saved as dates, join split rolls, and split a grid of several tables."""
    for index in range(len(grid.headings)):
        _restore_dates(grid, index, report)
    _join_min_and_max(grid)
    _join_two_dice(grid, report)
    return [*_split_range_columns(grid, report)] or [*_split_at_restarts(grid, report)] or [grid]


def _restore_dates(grid: CellGrid, index: int, report: Report) -> None:
    """Turn a column's dates back into ranges, unless it holds results that may be dates."""
    heading, cells = grid.headings[index], grid.column(index)
    dated = [line for line in grid.lines if is_date(line.cells[index])]
    if not dated or kind_of(heading) == "weight":
        return
    counts = index > 0 and kind_of(heading) == "number"
    rolls = not counts and (index == 0 or is_roll_heading(heading)) and mostly_numbers(cells)
    spans = None if counts else _ranges_in_sequence(cells, die_in(heading))
    if spans is None and not rolls:
        ranged = any(span[0] < span[1] for span in map(span_of, cells) if span)
        if not (counts or ranged):
            return
        dated = [line for line in dated if counts or not line.cells[index].isdecimal()]
        options = [date_ranges(line.cells[index]) for line in dated]
        if all(len(option) == 1 for option in options):
            spans = [option.pop() for option in options]
    if spans is None:
        raise Refusal(
            f"Line {dated[0].number}: {quoted(dated[0].cells[index])} is a date, where a range "
            "should be, and no one range fits. Spreadsheets turn ranges such as 1-2 into dates. "
            "Format the column as text and retype them."
        )
    for line, span in zip(dated, spans, strict=True):
        report.notice("Dates are the ranges that a spreadsheet changed", line.cells[index])
        line.cells[index] = range_text(*span)


def _ranges_in_sequence(cells: list[str], dice: str) -> list[Span] | None:
    """Return the ranges of a column's dates, if just one reading lets each row follow the last."""
    runs: list[tuple[Span | None, list[Span]]] = [(None, [])]  # the last range, and the dates'
    for cell in cells:
        span, dated = span_of(cell), is_date(cell)
        if span or dated:
            options = {span} if span and not dated else date_ranges(cell)
            runs = [
                (option, [*restored, option] if dated else restored)
                for last, restored in runs[:MAX_READINGS]
                for option in options
                if (follows(last, option) if last else option[0] <= 11) or option[0] == 1
            ]
    if len(runs) > 1 and is_dice(dice):
        runs = [run for run in runs if run[0] and run[0][1] == parse_dice(dice).span[1]]
    return runs[0][1] if len(runs) == 1 else None


def _join_min_and_max(grid: CellGrid) -> None:
    low, high = grid.headed("low"), grid.headed("high")
    if low is None or high is None or is_roll_heading(grid.headings[0]):
        return
    grid.headings[low] = "Roll"
    last = grid.lines[-1].cells
    if last[low] and not last[high] and len(grid.column(high)) == len(grid.lines) - 1:
        last[low] += "+"  # The one row with no highest total takes the rest of the die.
    for _, cells in grid.lines:
        ends = (cells[index].removesuffix(".0") for index in (low, high))
        cells[low], cells[high] = join_parts(*ends, between="-"), ""


def _join_two_dice(grid: CellGrid, report: Report) -> None:
    """Join `d6 | d6 | Result`, where the first die picks a block and the second a row."""
    dice = [die for die in map(die_in, grid.headings[:2]) if is_dice(die)]
    if len(dice) < 2 or len(grid.headings) < 3:
        return
    blocks, rows = (parse_dice(die).span[1] for die in dice)
    seconds = [span_of(line.cells[1]) for line in grid.lines]
    if max(blocks, rows) > 20 or not all(seconds) or len(set(seconds)) == len(seconds):
        return
    place, lines, first = 10 if rows <= 10 else 100, [], None
    for (number, cells), second in zip(grid.lines, seconds, strict=True):
        first = span_of(cells[0]) if cells[0] else first
        if not first or not second or first[0] < 1 or first[1] > blocks:
            return
        for tens in range(first[0] * place, first[1] * place + 1, place):
            lines.append(GridLine(number, [f"{tens + second[0]}-{tens + second[1]}", *cells[2:]]))
    both = "d66" if blocks == rows == 6 else f"{dice[0]}x{place}+{dice[1]}"
    grid.headings[:2], grid.lines = [both], lines
    report.notice("Two columns of dice are read as the digits of one roll", grid.title)


def _split_range_columns(grid: CellGrid, report: Report) -> Iterator[CellGrid]:
    """Split `Creature | Forest | Hills`, with ranges under each terrain and a dash for never."""
    ranged = [at for at in range(len(grid.headings)) if _holds_ranges(grid.column(at))]
    others = [at for at in range(len(grid.headings)) if at not in ranged and grid.column(at)]
    if len(ranged) < 2 or not others or ranged[-1] - ranged[0] >= len(ranged):
        return
    report.notice("Each column of ranges is a table of its own", grid.title)
    for at in ranged:
        lines = [line for line in grid.lines if not is_padding(line.cells[at])]
        yield _subgrid(grid, grid.headings[at], [at, *others], lines)


def _holds_ranges(cells: list[str]) -> bool:
    cells = [cell for cell in cells if not is_padding(cell)]
    if not mostly_numbers(cells):
        return False
    spans = sorted(filter(None, map(span_of, cells)))
    apart = all(before[1] < after[0] for before, after in pairwise(spans))
    return apart and any(low < high for low, high in spans) and spans[0][0] <= 3


def _split_at_restarts(grid: CellGrid, report: Report) -> Iterator[CellGrid]:
    """Split a grid wherever its numbers start again, under a subheading or beside a label."""
    numeric = (at for at in range(len(grid.headings))[:2] if mostly_numbers(grid.column(at)))
    if (rolls := next(numeric, None)) is None or grid.headed("weight") == rolls:
        return
    spans = [span_of(line.cells[rolls]) for line in grid.lines]
    first = next(filter(None, spans), None)
    starts = [at for at, span in enumerate(spans) if span and first and span[0] == first[0]]
    runs = [[*filter(None, spans[a:b])] for a, b in pairwise([*starts, len(spans)])]
    if len(runs) < 2 or not all(len(run) > 1 and unbroken(run) for run in runs):
        return
    report.notice("Numbers that start again begin another table", grid.title)
    tops = [0]
    for at in starts[1:]:
        has_subheading = not spans[at - 1] and (starts[0] or grid.lines[at - 1].cells[rolls])
        tops.append(at - 1 if has_subheading else at)
    for top, end in pairwise([*tops, len(spans)]):
        lines, results = grid.lines[top:end], [*range(rolls + 1, len(grid.headings))]
        name = ""
        if not spans[top] and lines[0].cells != grid.headings:
            name = join_parts(*(cell for cell in lines.pop(0).cells if not is_roll_heading(cell)))
        if rolls and not any(line.cells[0] not in ("", lines[0].cells[0]) for line in lines):
            name = lines[0].cells[0] or name
        elif rolls:
            results.insert(0, 0)
        yield _subgrid(grid, name.strip("*_ "), [rolls, *results], lines)


def _subgrid(grid: CellGrid, name: str, columns: list[int], lines: list[GridLine]) -> CellGrid:
    """Make a grid of some lines and columns, (the rolls first), with `name` over its results."""
    rolls, *results = columns
    headings = [f"{name} {grid.headings[at]}".strip() for at in results]
    headings[:1] = [name] if name else headings[:1]
    lines = [GridLine(number, [cells[at] for at in columns]) for number, cells in lines]
    over_rolls = grid.headings[rolls] if is_roll_heading(grid.headings[rolls]) else "Roll"
    return CellGrid(grid.title, [over_rolls, *headings], lines, grid.dice)
