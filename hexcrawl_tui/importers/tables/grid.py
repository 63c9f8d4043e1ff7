"""Makes a draft of each result column of a grid. Markdown, CSV and pasted text all come here."""

import re
from dataclasses import replace
from fractions import Fraction
from math import lcm

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.importers.result import quoted
from hexcrawl_tui.importers.tables.batch import Batch, check_counts, check_length
from hexcrawl_tui.importers.tables.cells import die_in, heads_rolls, is_date, is_padding, span_of
from hexcrawl_tui.importers.tables.columns import Grid, Layout, Line, Part, layout_of
from hexcrawl_tui.importers.tables.draft import Draft, Entry, Span
from hexcrawl_tui.importers.tables.reshape import plain_grids
from hexcrawl_tui.importers.tables.wording import number_appearing

Rows = list[tuple[Entry, list[str]]]  # what a row's columns share, and its results

DETAILS = re.compile(r"(?:effect|description|detail|note|comment)s?", re.I)
_NUMBER = re.compile(r"(?:number|no\.?|#)(?: appearing)?|qty\.?|quantity|amount|count", re.I)
_WEIGHT = re.compile(r"(\d{1,7}(?:\.\d{1,6}|,\d\d?)?)(?: ?%|(?:/| in )([1-9]\d?|100))?")


def drafts(grid: Grid, batch: Batch) -> list[Draft]:
    """The grid's tables, named after it and, where there are several, their columns."""
    check_counts(1, len(grid.lines) * (len(grid.headings) - 1))
    made = [draft for plain in plain_grids(grid, batch) for draft in _columns(plain, batch)]
    if not made:
        raise Refusal("It has no results to roll. Put them in a column beside the numbers.")
    if len(made) > 1:
        for number, draft in enumerate(made, 1):
            draft.name = (
                f"{grid.title}: {draft.column}" if draft.column else f"{grid.title} {number}"
            )
    return made


def _columns(grid: Grid, batch: Batch) -> list[Draft]:
    layout, made = layout_of(grid), []
    if layout.counter is not None:
        batch.notice("Beside weights, a column that counts the rows is ignored", grid.title)
    for part, rows in _joined(grid, layout, batch):
        heading = "" if part.rolls is None else grid.headings[part.rolls]
        headings = [grid.headings[index] for index in part.results]
        spans = [entry.span for entry, _ in rows if entry.span]
        if part.rolls is None and layout.weights is None:
            batch.notice("Rows without numbers are equally likely", grid.title)
        elif not heads_rolls(heading) and (heading or spans != sorted(spans)):
            batch.notice("A column of numbers is the roll, not weights", heading or grid.title)
        for place, column in enumerate(headings):
            dice = die_in(heading or column) or grid.dice
            if entries := _entries(rows, place, headings, grid.title, bool(dice), batch):
                made.append(Draft(grid.title, entries, dice, column=column))
    if len(made) > 1:
        batch.notice("Each column of results is a table of its own", grid.title)
    return made


def _joined(grid: Grid, layout: Layout, batch: Batch) -> list[tuple[Part, Rows]]:
    """The parts with their rows. One that carries on another's numbers is its second half."""
    joined: list[tuple[Part, Rows]] = []
    for part in layout.parts:
        rows = _rows(grid, part, layout, batch)
        if joined and rows and joined[-1][1] and len(part.results) == len(joined[-1][0].results):
            end, start = joined[-1][1][-1][0].span, rows[0][0].span
            if end and start and start[0] > end[1]:
                joined[-1][1].extend(rows)
                continue
        joined.append((part, rows))
    return joined


def _rows(grid: Grid, part: Part, layout: Layout, batch: Batch) -> Rows:
    rows: Rows = []
    shares = []
    for line in grid.lines:
        results = [line.cells[index] for index in part.results]
        entry = Entry("")
        if line.cells == grid.headings:
            batch.notice("A repeated row of headings is skipped", f"line {line.number}")
            continue
        if part.rolls is not None:
            cell = line.cells[part.rolls]
            if not cell and rows and any(results):
                batch.notice("A line with no number continues the row above", " ".join(results))
                above = rows[-1][1]
                pairs = zip(above, results, strict=True)
                above[:] = [check_length(f"{a} {b}".strip()) for a, b in pairs]
                continue
            entry.span = _span(cell, line, any(results), batch)
            if not entry.span:
                continue
        elif not any(results):
            continue
        if layout.weights is not None:
            shares.append(_share(line.cells[layout.weights], line, batch))
        if layout.perception is not None:
            stated = re.match(r"\d\d?\b", line.cells[layout.perception])
            entry.perception = int(stated[0]) if stated else None
        rows.append((entry, results))
    scale = lcm(*(share.denominator for share in shares))
    for (entry, _), share in zip(rows, shares, strict=False):
        entry.weight = int(share * scale)
    return [row for row in rows if row[0].weight]


def _span(cell: str, line: Line, has_results: bool, batch: Batch) -> Span | None:
    if is_date(cell):
        raise Refusal(
            f"Line {line.number}: {quoted(cell)} is a date, where a range should be. Spreadsheets "
            "turn ranges such as 1-2 into dates. Format the column as text and retype them."
        )
    if span := span_of(cell):
        return span
    if has_results and cell.lower().rstrip(":") not in ("", "total", "sum"):
        raise Refusal(
            f"Line {line.number}: {quoted(cell)} is not a range. Write it like 4, 1-5 or 11+."
        )
    if not is_padding(cell) or has_results:
        words = quoted(" ".join(filter(None, line.cells)))
        batch.report.left_out.append(f"Line {line.number}, {words}, is not a row.")
    return None


def _share(cell: str, line: Line, batch: Batch) -> Fraction:
    if not cell:
        batch.notice("A blank weight counts as 1", f"line {line.number}")
        return Fraction(1)
    if not (found := _WEIGHT.fullmatch(cell)):
        raise Refusal(f"Line {line.number}: {quoted(cell)} is not a weight. Write a plain number.")
    if not (share := Fraction(found[1].replace(",", ".")) / int(found[2] or 1)):
        batch.report.left_out.append(f"Line {line.number} has a weight of 0.")
    return share


def _entries(
    rows: Rows, place: int, headings: list[str], title: str, stated: bool, batch: Batch
) -> list[Entry]:
    """One column. Dashes at its foot pad it, and those higher up mean that nothing happens.

    A lone column has no neighbour to be padded to, least of all where its die is `stated`.
    """
    name = headings[place] or title
    details = _details(rows, headings) if place == 0 else []
    entries = []
    for entry, results in rows:
        note = "\n".join(
            _detail(headings[at], results[at]) for at in details if not is_padding(results[at])
        )
        entries.append(replace(entry, text=results[place].replace(" ### ", ": "), note=note))
    if details:
        batch.notice("Columns that explain the first are also its rows' notes", title)
    while entries and is_padding(entries[-1].text):
        if len(headings) == 1 and entries[-1].span and (entries[-1].text or stated):
            break
        batch.notice("Dashes and blanks at the foot of a column are no rows", name)
        entries.pop()
    for entry in entries:
        if is_padding(entry.text):
            batch.notice('Dashes and blanks among the results read "Nothing"', name)
            entry.text = "Nothing"
    return entries


def _detail(heading: str, cell: str) -> str:
    return f"{heading}: {number_appearing(cell)}" if _NUMBER.fullmatch(heading) else cell


def _details(rows: Rows, headings: list[str]) -> list[int]:
    """The columns that are headed as details of the first, or are prose beside its labels."""
    sizes = [sum(len(results[at]) for _, results in rows) for at in range(len(headings))]
    return [
        at
        for at, heading in enumerate(headings)
        if at
        and (
            (DETAILS.fullmatch(heading) and heading != headings[0])
            or _NUMBER.fullmatch(heading)
            or (not heading and sizes[at] > 4 * sizes[0])
        )
    ]
