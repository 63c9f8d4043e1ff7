"""Makes a draft of each result column of a grid. Markdown, CSV and pasted text all come here."""

import re
from dataclasses import replace
from fractions import Fraction
from math import lcm

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.importers.tables.batch import Batch
from hexcrawl_tui.importers.tables.cells import die_in, heads_rolls, is_date, span_of
from hexcrawl_tui.importers.tables.columns import Grid, Layout, Line, Part
from hexcrawl_tui.importers.tables.draft import Draft, Entry, Span, quoted

Rows = list[tuple[Entry, list[str]]]  # what a row's columns share, and its results

DETAILS = re.compile(r"(?:effect|description|detail|note|comment)s?", re.I)
_PADDING = re.compile(r"[-‐‑‒–—−\s]*")


def drafts(grid: Grid, layout: Layout, batch: Batch) -> list[Draft]:
    """The grid's tables, named after it and, where there are several, their columns."""
    made: list[Draft] = []
    for part, rows in _joined(grid, layout, batch):
        heading = "" if part.rolls is None else grid.headings[part.rolls]
        headings = [grid.headings[index] for index in part.results]
        if part.rolls is None and layout.weights is None:
            batch.notice("Rows without numbers are equally likely", grid.title)
        elif heading and not heads_rolls(heading):
            batch.notice("A column of numbers is taken for the roll", heading)
        for place, column in enumerate(headings):
            if entries := _entries(rows, place, headings, grid.title, batch):
                dice = die_in(heading or column) or grid.dice
                made.append(Draft(grid.title, entries, dice, column=column))
    if not made:
        raise Refusal("It has no results to roll. Put them in a column beside the numbers.")
    if len(made) > 1:
        batch.notice("Each column of results is a table of its own", grid.title)
        for number, draft in enumerate(made, 1):
            draft.name = (
                f"{grid.title}: {draft.column}" if draft.column else f"{grid.title} {number}"
            )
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
                above[:] = [f"{a} {b}".strip() for a, b in zip(above, results, strict=True)]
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
    if not _PADDING.fullmatch(cell) or has_results:
        words = quoted(" ".join(filter(None, line.cells)))
        batch.report.left_out.append(f"Line {line.number}, {words}, is not a row.")
    return None


def _share(cell: str, line: Line, batch: Batch) -> Fraction:
    if not cell:
        batch.notice("A blank weight counts as 1", f"line {line.number}")
        return Fraction(1)
    if not (found := re.fullmatch(r"(\d{1,7}(?:\.\d{1,6}|,\d\d?)?) ?%?", cell)):
        raise Refusal(f"Line {line.number}: {quoted(cell)} is not a weight. Write a plain number.")
    if not (share := Fraction(found[1].replace(",", "."))):
        batch.report.left_out.append(f"Line {line.number} has a weight of 0.")
    return share


def _entries(rows: Rows, place: int, headings: list[str], title: str, batch: Batch) -> list[Entry]:
    """One column. Dashes at its foot pad it, and those higher up mean that nothing happens."""
    name = headings[place] or title
    details = _details(rows, headings) if place == 0 else []
    entries = []
    for entry, results in rows:
        note = " ".join(results[at] for at in details if not _PADDING.fullmatch(results[at]))
        entries.append(replace(entry, text=results[place].replace(" ### ", ": "), note=note))
    if details:
        batch.notice("Columns that explain the first are also its rows' notes", title)
    while entries and _PADDING.fullmatch(entries[-1].text):
        if len(headings) == 1 and entries[-1].text and entries[-1].span:
            break
        batch.notice("Dashes and blanks at the foot of a column are no rows", name)
        entries.pop()
    for entry in entries:
        if _PADDING.fullmatch(entry.text):
            batch.notice('Dashes and blanks among the results read "Nothing"', name)
            entry.text = "Nothing"
    return entries


def _details(rows: Rows, headings: list[str]) -> list[int]:
    """The columns that are headed as details of the first, or are prose beside its labels."""
    sizes = [sum(len(results[at]) for _, results in rows) for at in range(len(headings))]
    return [
        at
        for at, heading in enumerate(headings)
        if at
        and (
            (DETAILS.fullmatch(heading) and heading != headings[0])
            or (not heading and sizes[at] > 4 * sizes[0])
        )
    ]
