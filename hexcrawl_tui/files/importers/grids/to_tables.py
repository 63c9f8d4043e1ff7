"""Makes a draft table of each column of results in a grid."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import lcm

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, join_parts
from hexcrawl_tui.files.importers.grids import CellGrid, GridLine
from hexcrawl_tui.files.importers.grids.cells import (
    count_filled,
    die_in,
    is_coin,
    is_padding,
    is_roll_heading,
    kind_of,
    span_of,
    stated_dice,
)
from hexcrawl_tui.files.importers.grids.columns import (
    ColumnGroup,
    ColumnRoles,
    column_roles,
    reshape_grid,
)
from hexcrawl_tui.files.importers.result import Imported, Report, quoted
from hexcrawl_tui.files.importers.tables.batch import Batch, check_counts, check_length
from hexcrawl_tui.files.importers.tables.draft import DraftRow, TableDraft
from hexcrawl_tui.files.importers.tables.text import DICE, without_html, without_stars

_Rows = list[tuple[DraftRow, list[str]]]  # what a row's columns share, and its results
_Section = tuple[ColumnGroup, _Rows]

_DETAILS = re.compile(r"(?:effect|description|detail|note|comment|remark)s?", re.I)
GENERIC = re.compile(r"(?:result|name|text|entry|item|encounter|outcome|event|value)s?", re.I)
_AMOUNT = re.compile(
    rf"[-+]?(?:{DICE}|\d[\d,./–-]*)(?: \([\d,]+\))?(?: ?(?:[csegpx]p|lbs?|ft)\.?)?", re.I
)
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.I)
_WEIGHT = re.compile(r"(\d{1,7}(?:\.\d{1,6}|,\d\d?)?)(?: ?%|(?:/| in )([1-9]\d?|100))?")


def draft_tables(grid: CellGrid, report: Report, linked: bool = False) -> list[TableDraft]:
    """Make a grid's tables, named after it and, where there are several, their columns.

    Other tables may roll on any one column of a grid that is `linked`.
    """
    check_counts(1, len(grid.lines) * (len(grid.headings) - 1))
    plain = reshape_grid(grid, report)
    tables = [draft for one in plain for draft in _column_tables(one, linked, report)]
    if not tables:
        raise Refusal("It has no results to roll. Put them in a column beside the numbers.")
    if len(tables) > 1:
        for number, draft in enumerate(tables, 1):
            if draft.column:
                draft.name = f"{grid.title}: {draft.column}"
            elif not draft.whole_row:
                draft.name = f"{grid.title} {number}"
    return tables


def specific_heading(draft: TableDraft) -> str:
    """Return the heading of a table's results, or "" if any table might have it."""
    is_generic = GENERIC.fullmatch(draft.column) or _DETAILS.fullmatch(draft.column)
    return "" if is_generic else draft.column


def rename_namesakes(tables: list[TableDraft]) -> None:
    """Rename tables that share a name, by adding the headings of their results."""
    names = Counter(fold(draft.name) for draft in tables)
    both = Counter((fold(draft.name), fold(draft.column)) for draft in tables)
    for draft in tables:
        name, column = fold(draft.name), fold(specific_heading(draft))
        if column and not name.endswith(column) and names[name] > both[name, column]:
            draft.name = f"{draft.name}: {draft.column}"


def finish_tables(tables: list[TableDraft], batch: Batch) -> Imported:
    """Import tables whose cells are plain text, dropping any tags and stars that came with it."""
    rename_namesakes(tables)
    for draft in tables:
        batch.add(draft)
    return batch.finish(lambda text: batch.convert_text(without_stars(without_html(text))))


def _column_tables(grid: CellGrid, linked: bool, report: Report) -> list[TableDraft]:
    roles, tables = column_roles(grid), []
    if roles.counter is not None:
        report.notice("Beside weights, a column that counts the rows is ignored", grid.title)
    for group, rows in _join_halves(grid, roles, report):
        heading = "" if group.rolls is None else grid.headings[group.rolls]
        headings = [grid.headings[index] for index in group.results]
        spans = [entry.span for entry, _ in rows if entry.span]
        if group.rolls is None and roles.weights is None:
            report.notice("Rows without numbers are equally likely", grid.title)
        elif not is_roll_heading(heading) and (heading or spans != sorted(spans)):
            report.notice("A column of numbers is the roll, not weights", heading or grid.title)
        stated = stated_dice(heading)
        blank = TableDraft(grid.title, [], stated or grid.dice, dice_unsure=not stated)
        one_result = _is_one_result(rows, headings)
        # Dice Roller gives the whole row, whatever its columns are.
        if rows and (one_result or (len(headings) > 1 and heading.lower().startswith("dice:"))):
            report.notice("One roll gives the whole row", grid.title)
            entries = [replace(entry, text=_whole_row(headings, cells)) for entry, cells in rows]
            tables.append(replace(blank, entries=entries, whole_row=True))
        if one_result and not linked:
            continue
        for place, column in enumerate(headings):
            if place and kind_of(column) == "number" and not linked:
                continue  # It counts the first column's results, and is in their notes.
            dice = stated or die_in(column) or grid.dice
            fixed = one_result or bool(blank.dice and not die_in(column))
            if entries := _column_rows(rows, place, headings, grid.title, fixed, report):
                tables.append(replace(blank, entries=entries, dice=dice, column=column))
    if len(tables) > 1:
        report.notice("Each column of results is a table of its own", grid.title)
    return tables


def _is_one_result(rows: _Rows, headings: list[str]) -> bool:
    """Whether columns are parts of a result, as coins and statistics are, and not alternatives."""

    def holds_amounts(at: int) -> bool:
        cells = [results[at].strip("*_` ") for _, results in rows if not is_padding(results[at])]
        amounts = (_AMOUNT.fullmatch(cell.removeprefix("dice:").strip()) for cell in cells)
        return kind_of(headings[at]) == "coins" or count_filled(amounts) > len(cells) / 2

    details = _detail_columns(rows, headings)
    parts = [at for at in range(len(headings)) if at not in details]
    never_full = all(any(is_padding(results[at]) for at in parts) for _, results in rows)
    return len(parts) > 1 and (never_full or any(map(holds_amounts, parts)))


def _whole_row(headings: list[str], cells: list[str]) -> str:
    """Join a row's cells as one result: `Wolf; HD: 2`, or `3d6 CP; Gems: 1d4`."""
    parts = []
    for at, (heading, cell) in enumerate(zip(headings, cells, strict=True)):
        if is_padding(cell):
            continue
        is_amount = not re.search(r"[^\W\d]{2}", cell.replace("dice:", ""))
        if is_amount and is_coin(heading):
            parts.append(f"{cell} {heading}")
        else:
            parts.append(f"{heading}: {cell}" if heading and (at or is_amount) else cell)
    return "; ".join(parts) or "Nothing"


def _join_halves(grid: CellGrid, roles: ColumnRoles, report: Report) -> list[_Section]:
    """Read each group's rows. A group that carries on another's numbers is its second half."""
    joined: list[_Section] = []
    for group in roles.groups:
        rows = _read_rows(grid, group, roles, report)
        if joined and rows and joined[-1][1] and len(group.results) == len(joined[-1][0].results):
            end, start = joined[-1][1][-1][0].span, rows[0][0].span
            if end and start and start[0] > end[1]:
                joined[-1][1].extend(rows)
                continue
        joined.append((group, rows))
    return joined


def _read_rows(grid: CellGrid, group: ColumnGroup, roles: ColumnRoles, report: Report) -> _Rows:
    rows: _Rows = []
    weights = []
    for line in grid.lines:
        results = [line.cells[index] for index in group.results]
        entry = DraftRow("")
        if line.cells == grid.headings:
            report.notice("A repeated row of headings is skipped", f"line {line.number}")
            continue
        if group.rolls is not None:
            cell = line.cells[group.rolls]
            if not cell and rows and any(results):
                report.notice("A line with no number continues the row above", " ".join(results))
                above = rows[-1][1]
                pairs = zip(above, results, strict=True)
                above[:] = [check_length(f"{a} {b}".strip()) for a, b in pairs]
                continue
            entry.span = span_of(cell)
            if not entry.span:
                _skip_line(line, cell, any(results), report)
                continue
        elif not any(results):
            continue
        elif line is grid.lines[-1] and roles.weights is not None and _TOTAL.fullmatch(results[0]):
            report.notice("A last line of totals is no row", f"line {line.number}")
            continue
        if roles.weights is not None:
            weights.append(_read_weight(line.cells[roles.weights], line, report))
        if roles.perception is not None:
            _read_perception(line.cells[roles.perception], entry)
        rows.append((entry, results))
    scale = lcm(*(weight.denominator for weight in weights))
    for (entry, _), weight in zip(rows, weights, strict=False):
        entry.weight = int(weight * scale)
    return [row for row in rows if row[0].weight]


def _read_perception(cell: str, entry: DraftRow) -> None:
    """Take the passive score from `13`, `+3` or `+3 (passive 13)`, and note the rest: `(smell)`."""
    if passive := re.search(r"(?<![-+−/\d])[1-3]?\d(?!\d| ?(?:ft|feet|m\b|'))", cell):
        entry.perception = int(passive[0])
    elif bonus := re.search(r"[-+−]\d\d?(?!\d)", cell):
        entry.perception = 10 + int(bonus[0].replace("−", "-"))
    if re.search(r"[^\W\d_]{3}", cell):
        entry.note = f"Perception: {cell}"


def _skip_line(line: GridLine, roll: str, has_results: bool, report: Report) -> None:
    """Report a line whose `roll` is not a range, or refuse it if it looks like a mistyped row."""
    if has_results and roll and not _TOTAL.fullmatch(roll):
        advice = "Write it like 4, 1-5 or 11+."
        raise Refusal(f"Line {line.number}: {quoted(roll)} is not a range. {advice}")
    if not is_padding(roll) or has_results:
        words = quoted(join_parts(*line.cells))
        report.left_out.append(f"Line {line.number}, {words}, is not a row.")


def _read_weight(cell: str, line: GridLine, report: Report) -> Fraction:
    if not cell:
        report.notice("A blank weight counts as 1", f"line {line.number}")
        return Fraction(1)
    if not (found := _WEIGHT.fullmatch(cell)):
        raise Refusal(f"Line {line.number}: {quoted(cell)} is not a weight. Write a plain number.")
    if not (weight := Fraction(found[1].replace(",", ".")) / int(found[2] or 1)):
        report.left_out.append(f"Line {line.number} has a weight of 0.")
    return weight


def _column_rows(
    rows: _Rows, place: int, headings: list[str], title: str, fixed: bool, report: Report
) -> list[DraftRow]:
    """Read one column. A dash or a blank means that nothing happens, unless it pads the column."""
    name = headings[place] or title
    details = _detail_columns(rows, headings) if place == 0 else []
    labels = [f"{heading}: " if kind_of(heading) == "number" else "" for heading in headings]
    entries = []
    for entry, results in rows:
        notes = (labels[at] + results[at] for at in details if not is_padding(results[at]))
        note = join_parts(*notes, entry.note, between="\n")
        entries.append(replace(entry, text=results[place].replace(" ### ", ": "), note=note))
    if details:
        report.notice("Columns that explain the first are also its rows' notes", title)
    while entries and _is_filler(entries[-1], len(headings), fixed):
        report.notice("Dashes and blanks at the foot of a column are no rows", name)
        entries.pop()
    for entry in entries:
        if is_padding(entry.text):
            report.notice('Dashes and blanks among the results read "Nothing"', name)
            entry.text = "Nothing"
    return entries


def _is_filler(last: DraftRow, columns: int, fixed: bool) -> bool:
    """Whether a column's last row only fills it out. Its die may be `fixed` by the file."""
    if not is_padding(last.text) or (last.span and last.span[0] < last.span[1]):
        return False
    if last.span is None:
        return True
    if columns == 1:
        return not (last.text or fixed)
    return not (last.text and fixed)


def _detail_columns(rows: _Rows, headings: list[str]) -> list[int]:
    """Find the columns that are headed as details of the first, or are prose beside its labels."""
    sizes = [sum(len(results[at]) for _, results in rows) for at in range(len(headings))]
    return [
        at
        for at, heading in enumerate(headings[1:], 1)
        if (_DETAILS.fullmatch(heading) and heading != headings[0])
        or kind_of(heading) == "number"
        or (not heading and sizes[at] > 4 * sizes[0])
    ]
