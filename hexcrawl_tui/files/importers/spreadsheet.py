"""Imports tables from CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.importers.grids import CellGrid, GridLine, check_width, is_prose, to_tables
from hexcrawl_tui.files.importers.grids.cells import (
    DIE,
    is_date,
    is_heading_row,
    is_roll_heading,
    kind_of,
    reads_as_result,
    span_of,
    stated_dice,
)
from hexcrawl_tui.files.importers.grids.to_tables import GENERIC
from hexcrawl_tui.files.importers.result import Imported, Report, Source, quoted
from hexcrawl_tui.files.importers.tables.batch import MAX_ROWS, UNTITLED, Batch
from hexcrawl_tui.files.importers.tables.text import without_stars

DELIMITERS = "\t;|,"  # Of two that suit a file equally, the rarer in prose wins.
SAMPLE = 200  # lines that decide the delimiter
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?e[-+]\d\d?", re.I)
SEP = re.compile(r'"?sep=(.)"?[^\w\r\n]*(?:\r\n?|\n)', re.I)


def recognises(source: Source) -> bool:
    if "\0" in source.text:
        return False
    if source.suffix in (".csv", ".tsv") or SEP.match(source.text):
        return True
    delimiter = find_delimiter(source.text)
    rows = sample(source.text, delimiter)
    body = [row for index, row in enumerate(rows) if len(row) > 1 or index > 2]
    if len(body) < 2 or any(len(row) < 2 for row in body):
        return False
    if 2 * sum(map(_is_numbered, body)) >= len(body) and not is_prose([row[0] for row in body]):
        return True
    regular = len(set(map(len, body))) == 1 and not span_of(body[-1][0].partition(" ")[0])
    return regular and (delimiter == "\t" or is_heading_row(body[0]))


def read(source: Source) -> Imported:
    batch = Batch(source)
    text, delimiter = delimited(source.text)
    lines = split_cells(text, delimiter)
    if not lines:
        raise Refusal("It is empty.")
    if not delimiter and is_prose([line.cells[0] for line in lines]):
        raise Refusal("It reads as prose, not as a table. Put each result on a line of its own.")
    sections, tables = list(_split_tables(lines)), []
    for section in sections:
        grid = make_grid(section, delimiter, source.title or UNTITLED, batch.report)
        if len(sections) == 1:
            grid.title = source.label or grid.title
        columns = to_tables.draft_tables(grid, batch.report)
        for draft in columns:
            untitled = grid.title == UNTITLED or (len(sections) > 1 and grid.title == source.title)
            if len(columns) > 1 or untitled:
                draft.name = to_tables.specific_heading(draft) or draft.name
        tables += columns
    return to_tables.finish_tables(tables, batch)


def delimited(text: str) -> tuple[str, str]:
    """Give the text less any `sep=;` line, and its delimiter."""
    stated = SEP.match(text)
    text = "\n" + text[stated.end() :] if stated else text
    return text, stated[1] if stated and stated[1] != '"' else find_delimiter(text)


def sample(text: str, delimiter: str) -> list[list[str]]:
    """Split the first lines that are not blank into cells."""
    lines = io.StringIO(text[:100_000], newline=None)
    reader = csv.reader(lines, delimiter=delimiter or "\0", skipinitialspace=True)
    return list(islice((row for row in reader if "".join(row).strip()), SAMPLE))


def _is_numbered(cells: list[str]) -> bool:
    first = next(filter(None, map(str.strip, cells)), "")
    return len(cells) > 1 and bool(span_of(_clean_cell(first)) or is_date(first))


def find_delimiter(text: str) -> str:
    """Choose the mark that best splits the lines, or "" for a list in one column."""

    def score(delimiter: str) -> float:
        rows = sample(text, delimiter)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        even = max(widths.values(), default=0)
        if numbered := sum(map(_is_numbered, rows)):
            return (even + numbered) / len(rows) if 3 * numbered > len(rows) else even / len(rows)
        # Prose puts a space after its commas, and a spreadsheet does not.
        spaced = text[:100_000].count(f"{delimiter} ") >= text[:100_000].count(delimiter)
        return 0 if spaced and even < len(rows) else even / max(len(rows), 1)

    best = max(DELIMITERS, key=score)
    return best if score(best) >= 0.5 else ""


def split_cells(text: str, delimiter: str, quotes: bool = True) -> list[GridLine]:
    """Split text into lines of cells, leaving out the blank lines."""
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=delimiter or "\0",
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        strict=True,
    )
    lines: list[GridLine] = []
    start = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                lines.append(GridLine(start, check_width([*map(_clean_cell, cells)])))
            if len(lines) > MAX_ROWS:
                raise Refusal(f"It has more than the limit of {MAX_ROWS:,} rows. Split it.")
            start = reader.line_num + 1
    except csv.Error as error:
        if quotes and delimiter not in (",", ";"):  # In typed text, quotation marks are speech.
            return split_cells(text, delimiter, quotes=False)
        advice = "Look for a quotation mark left open."
        raise Refusal(f"Line {start} is not sound CSV ({error}). {advice}") from None
    return lines


def _clean_cell(cell: str) -> str:
    """Strip a cell, and write `1.00E+02` as `100`."""
    if _EXPONENT.fullmatch(cell := cell.strip()):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return cell


def _filled(line: GridLine) -> list[str]:
    return [cell for cell in line.cells if cell]


def _split_tables(lines: list[GridLine]) -> Iterator[list[GridLine]]:
    """Split tables stacked in one sheet. Each has headings, above numbers that start again."""
    start, last = 0, None
    for index, line in enumerate(lines):
        if not (span := span_of(_filled(line)[0])):
            continue
        if last and span[0] <= min(last[1][0], 3) and index - last[0] > 1:
            yield lines[start : last[0] + 1]
            start = last[0] + 1
        last = index, span
    yield lines[start:]


def _possible_headings(lines: list[GridLine]) -> list[int]:
    """Find the first lines that have a heading's word. Dice under `No.` are only an amount."""
    found: list[int] = []
    amounts: set[int] = set()
    for at, (_, cells) in enumerate(lines[:10]):
        if is_heading_row([cell for column, cell in enumerate(cells) if column not in amounts]):
            found.append(at)
            amounts = {column for column, cell in enumerate(cells) if kind_of(cell) == "number"}
    return found


def make_grid(lines: list[GridLine], delimiter: str, title: str, report: Report) -> CellGrid:
    """Make a grid of some lines, taking its title and headings off the top."""
    # A title stands alone on its line, and headings are the last full line above the numbers.
    top = next((at for at, line in enumerate(lines) if len(_filled(line)) > 1), 0)
    body = next((at for at, line in enumerate(lines) if _is_numbered(line.cells)), 0)
    marked = _possible_headings(lines)
    wide = [at for at in marked if at < body and len(_filled(lines[at])) > 1]
    single_cells = sum(len(_filled(line)) == 1 for line in lines)
    if wide and body - 1 not in marked and len(lines[wide[-1]].cells) == len(lines[body].cells):
        top = wide[-1]  # What lies between is a row with a bad number, not other headings.
    elif body and (body - 1 in marked or top < body <= 5 or not lines[body - 1].cells[0]):
        top = body - 1
    elif not body and top not in marked and 2 * single_cells > len(lines):
        top = 0  # a list in which a few rows have something beside them
    first, headed = lines[top], not _is_numbered(lines[top].cells)
    is_alone = len(_filled(first)) == 1
    if not body and top == 0 and is_alone:
        word = _filled(first)[0]
        named = GENERIC.fullmatch(word) or fold(word) == fold(title)
        headed = bool(named or (is_roll_heading(word) and " " not in word))
    elif body and is_alone and first.cells[0] and not is_roll_heading(first.cells[0]):
        top, headed = body, False
    elif headed and not body and _is_row(first.cells, lines[top + 1 :]):
        headed = False
    if not body and not _is_numbered(first.cells) and top not in marked:
        taken = "names the columns" if headed else "is a row, not a heading"
        report.notice(f"The first line {taken}", ", ".join(_filled(first)))
    above = [" ".join(_filled(line)) for line in lines[:top]]
    if above:
        report.notice("A line above the headings names the table", above[0])
    for line, words in zip(lines[1:top], above[1:], strict=True):
        report.left_out.append(f"Line {line.number}, {quoted(words)}, is above the table.")
    rows = lines[top + 1 :] if headed else lines[top:]
    narrowest = min((len(line.cells) for line in rows if len(line.cells) > 1), default=1)
    width = len(first.cells) if headed else narrowest
    headings = [without_stars(cell) for cell in first.cells] if headed else [""] * width
    if any(_is_numbered(line.cells) for line in rows):
        width = max(width, 2)
    headings += [""] * (width - len(headings))
    fitted = [GridLine(line.number, _fit_width(line, width, delimiter, report)) for line in rows]
    title = above[0].lstrip("# ") if above else title
    return CellGrid(title, headings, fitted, stated_dice(" ".join(above)))


def _is_row(cells: list[str], below: list[GridLine]) -> bool:
    """Whether the first line of a table without numbers is a result like the others."""
    pairs = (pair for line in below[:SAMPLE] for pair in zip(cells, line.cells, strict=False))
    if any(map(span_of, cells[1:])) or any(all(map(DIE.fullmatch, pair)) for pair in pairs):
        return True
    return any(map(reads_as_result, cells)) and "weight" not in map(kind_of, cells)


def _fit_width(line: GridLine, width: int, delimiter: str, report: Report) -> list[str]:
    """Pad a line to `width`, or join its extra cells, which come from an unquoted comma."""
    cells = line.cells + [""] * (width - len(line.cells))
    if extra := list(filter(None, cells[width:])):
        report.notice("Cells past the last column are joined to it", f"line {line.number}")
        cells[width - 1] = f"{delimiter} ".join(filter(None, [cells[width - 1], *extra]))
    return cells[:width]
