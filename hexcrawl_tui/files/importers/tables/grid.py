"""Makes a draft of each result column of a grid. Markdown, CSV and pasted text all come here."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import lcm

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables.ranges import Span
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.importers.result import quoted
from hexcrawl_tui.files.importers.tables.amounts import DICE
from hexcrawl_tui.files.importers.tables.batch import Batch, check_counts, check_length
from hexcrawl_tui.files.importers.tables.cells import (
    die_in,
    heads_rolls,
    is_padding,
    span_of,
    stated_dice,
)
from hexcrawl_tui.files.importers.tables.columns import (
    COINS,
    NUMBER,
    Grid,
    Layout,
    Line,
    Part,
    layout_of,
)
from hexcrawl_tui.files.importers.tables.draft import Draft, Entry
from hexcrawl_tui.files.importers.tables.reshape import plain_grids

Rows = list[tuple[Entry, list[str]]]  # what a row's columns share, and its results

DETAILS = re.compile(r"(?:effect|description|detail|note|comment)s?", re.I)
GENERIC = re.compile(r"(?:result|name|text|entry|item|encounter|outcome|event|value)s?", re.I)
_AMOUNT = re.compile(
    rf"[-+]?(?:{DICE}|\d[\d,./–-]*)(?: \([\d,]+\))?(?: ?(?:[csegpx]p|lbs?|ft)\.?)?", re.I
)
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.I)
_WEIGHT = re.compile(r"(\d{1,7}(?:\.\d{1,6}|,\d\d?)?)(?: ?%|(?:/| in )([1-9]\d?|100))?")


def drafts(grid: Grid, batch: Batch, linked: bool = False) -> list[Draft]:
    """The grid's tables, named after it and, where there are several, their columns.

    Other tables may roll on any one column of a grid that is `linked`.
    """
    check_counts(1, len(grid.lines) * (len(grid.headings) - 1))
    plain = plain_grids(grid, batch)
    made = [draft for one in plain for draft in _columns(one, linked, batch)]
    if not made:
        raise Refusal("It has no results to roll. Put them in a column beside the numbers.")
    if len(made) > 1:
        for number, draft in enumerate(made, 1):
            if draft.column:
                draft.name = f"{grid.title}: {draft.column}"
            elif not draft.whole:
                draft.name = f"{grid.title} {number}"
    return made


def telling_column(draft: Draft) -> str:
    """The heading of a table's results, unless any table might have it."""
    return (
        "" if GENERIC.fullmatch(draft.column) or DETAILS.fullmatch(draft.column) else draft.column
    )


def tell_apart(made: list[Draft]) -> None:
    """Where tables have one name, add the headings of their results."""
    names = Counter(fold(draft.name) for draft in made)
    both = Counter((fold(draft.name), fold(draft.column)) for draft in made)
    for draft in made:
        name, column = fold(draft.name), fold(telling_column(draft))
        if column and not name.endswith(column) and names[name] > both[name, column]:
            draft.name = f"{draft.name}: {draft.column}"


def _columns(grid: Grid, linked: bool, batch: Batch) -> list[Draft]:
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
        stated = stated_dice(heading)
        blank = Draft(grid.title, [], stated or grid.dice, hinted=not stated)
        one_result = _is_one_result(rows, headings)
        # Dice Roller gives the whole row, whatever its columns are.
        if one_result or (len(headings) > 1 and heading.lower().startswith("dice:")):
            batch.notice("One roll gives the whole row", grid.title)
            whole = [replace(entry, text=_whole_row(headings, cells)) for entry, cells in rows]
            made.append(replace(blank, entries=whole, whole=True, aliases=[]))
        if one_result and not linked:
            continue
        for place, column in enumerate(headings):
            own = "" if stated else die_in(column)
            fixed = one_result or bool(blank.dice and not die_in(column))
            if entries := _entries(rows, place, headings, grid.title, fixed, batch):
                dice = own or blank.dice
                made.append(replace(blank, entries=entries, dice=dice, column=column, aliases=[]))
    if len(made) > 1:
        batch.notice("Each column of results is a table of its own", grid.title)
    return made


def _is_one_result(rows: Rows, headings: list[str]) -> bool:
    """Whether columns are parts of a result, as coins and statistics are, and not alternatives."""

    def holds_amounts(at: int) -> bool:
        cells = [results[at].strip("*_` ") for _, results in rows if not is_padding(results[at])]
        amounts = (_AMOUNT.fullmatch(cell.removeprefix("dice:").strip()) for cell in cells)
        return bool(COINS.fullmatch(headings[at])) or 2 * sum(map(bool, amounts)) > len(cells)

    details = _details(rows, headings)
    parts = [at for at in range(len(headings)) if at not in details]
    never_full = all(any(is_padding(results[at]) for at in parts) for _, results in rows)
    return len(parts) > 1 and (never_full or any(map(holds_amounts, parts)))


def _whole_row(headings: list[str], cells: list[str]) -> str:
    """`Wolf; HD: 2`, or `3d6 CP; Gems: 1d4`."""
    parts = []
    for at, (heading, cell) in enumerate(zip(headings, cells, strict=True)):
        if is_padding(cell):
            continue
        is_amount = not re.search(r"[^\W\d]{2}", cell.replace("dice:", ""))
        if is_amount and (COINS.fullmatch(heading) or heading.lower() == "pp"):
            parts.append(f"{cell} {heading}")
        else:
            parts.append(f"{heading}: {cell}" if heading and (at or is_amount) else cell)
    return "; ".join(parts) or "Nothing"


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
        elif line is grid.lines[-1] and layout.weights is not None and _TOTAL.fullmatch(results[0]):
            batch.notice("A last line of totals is no row", f"line {line.number}")
            continue
        if layout.weights is not None:
            shares.append(_share(line.cells[layout.weights], line, batch))
        if layout.perception is not None:
            _read_perception(line.cells[layout.perception], entry)
        rows.append((entry, results))
    scale = lcm(*(share.denominator for share in shares))
    for (entry, _), share in zip(rows, shares, strict=False):
        entry.weight = int(share * scale)
    return [row for row in rows if row[0].weight]


def _read_perception(cell: str, entry: Entry) -> None:
    """Take the passive score from `13`, `+3` or `+3 (passive 13)`, and note the rest: `(smell)`."""
    if passive := re.search(r"(?<![-+−/\d])[1-3]?\d(?!\d| ?(?:ft|feet|m\b|'))", cell):
        entry.perception = int(passive[0])
    elif bonus := re.search(r"[-+−]\d\d?(?!\d)", cell):
        entry.perception = 10 + int(bonus[0].replace("−", "-"))
    if re.search(r"[^\W\d_]{3}", cell):
        entry.note = f"Perception: {cell}"


def _span(cell: str, line: Line, has_results: bool, batch: Batch) -> Span | None:
    if span := span_of(cell):
        return span
    if has_results and cell and not _TOTAL.fullmatch(cell):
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
    rows: Rows, place: int, headings: list[str], title: str, fixed: bool, batch: Batch
) -> list[Entry]:
    """One column. A dash or a blank means that nothing happens, unless it pads the column."""
    name = headings[place] or title
    details = _details(rows, headings) if place == 0 else []
    entries = []
    for entry, results in rows:
        notes = (
            _detail(headings[at], results[at]) for at in details if not is_padding(results[at])
        )
        note = "\n".join(filter(None, [*notes, entry.note]))
        entries.append(replace(entry, text=results[place].replace(" ### ", ": "), note=note))
    if details:
        batch.notice("Columns that explain the first are also its rows' notes", title)
    while entries and is_padding(entries[-1].text):
        if not _pads(entries[-1], len(headings), fixed):
            break
        batch.notice("Dashes and blanks at the foot of a column are no rows", name)
        entries.pop()
    for entry in entries:
        if is_padding(entry.text):
            batch.notice('Dashes and blanks among the results read "Nothing"', name)
            entry.text = "Nothing"
    return entries


def _pads(last: Entry, columns: int, fixed: bool) -> bool:
    """Whether a column's empty last row only fills it out. Its die may be `fixed` by the file."""
    if last.span is None:
        return True
    if last.span[0] < last.span[1]:
        return False
    if columns == 1:
        return not (last.text or fixed)
    return not (last.text and fixed)


def _detail(heading: str, cell: str) -> str:
    return f"{heading}: {cell}" if NUMBER.fullmatch(heading) else cell


def _details(rows: Rows, headings: list[str]) -> list[int]:
    """The columns that are headed as details of the first, or are prose beside its labels."""
    sizes = [sum(len(results[at]) for _, results in rows) for at in range(len(headings))]
    return [
        at
        for at, heading in enumerate(headings)
        if at
        and (
            (DETAILS.fullmatch(heading) and heading != headings[0])
            or NUMBER.fullmatch(heading)
            or (not heading and sizes[at] > 4 * sizes[0])
        )
    ]
