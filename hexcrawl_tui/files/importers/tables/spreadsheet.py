"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.importers.result import Imported, Source, quoted
from hexcrawl_tui.files.importers.tables.batch import MAX_ROWS, UNTITLED, Batch
from hexcrawl_tui.files.importers.tables.cells import DIE, heads_rolls, span_of, stated_dice
from hexcrawl_tui.files.importers.tables.columns import (
    WEIGHT,
    Grid,
    Line,
    check_width,
    is_heading_row,
    reads_as_result,
)
from hexcrawl_tui.files.importers.tables.dates import is_date
from hexcrawl_tui.files.importers.tables.grid import GENERIC, drafts, tell_apart, telling_column
from hexcrawl_tui.files.importers.tables.pasted import is_prose
from hexcrawl_tui.files.importers.tables.wording import without_stars

DELIMITERS = "\t;|,"  # Of two that suit a file equally, the rarer in prose wins.
SAMPLE = 200  # lines that decide the delimiter
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?e[-+]\d\d?", re.I)
_SEP = re.compile(r'"?sep=(.)"?[^\w\r\n]*(?:\r\n?|\n)', re.I)


def recognises(source: Source) -> bool:
    if "\0" in source.text:
        return False
    if source.suffix in (".csv", ".tsv") or _SEP.match(source.text):
        return True
    delimiter = _delimiter(source.text)
    rows = _sample(source.text, delimiter)
    body = [row for index, row in enumerate(rows) if len(row) > 1 or index > 2]
    if len(body) < 2 or any(len(row) < 2 for row in body):
        return False
    if 2 * sum(map(_is_numbered, body)) >= len(body) and not is_prose([row[0] for row in body]):
        return True
    regular = len(set(map(len, body))) == 1 and not span_of(body[-1][0].partition(" ")[0])
    return regular and (delimiter == "\t" or is_heading_row(body[0]))


def read(source: Source) -> Imported:
    batch = Batch(source)
    stated = _SEP.match(source.text)
    text = "\n" + source.text[stated.end() :] if stated else source.text
    delimiter = stated[1] if stated and stated[1] != '"' else _delimiter(text)
    lines = _lines(text, delimiter)
    if not delimiter and is_prose([line.cells[0] for line in lines]):
        raise Refusal("It reads as prose, not as a table. Put each result on a line of its own.")
    sections, made = list(_sections(lines)), []
    for section in sections:
        grid = _grid(section, delimiter, source.title or UNTITLED, batch)
        if len(sections) == 1:
            grid.title = source.label or grid.title
        columns = drafts(grid, batch)
        for draft in columns:
            untitled = grid.title == UNTITLED or (len(sections) > 1 and grid.title == source.title)
            if len(columns) > 1 or untitled:
                draft.name = telling_column(draft) or draft.name
        made += columns
    tell_apart(made)
    for draft in made:
        batch.add(draft)
    if not batch.drafts:
        raise Refusal("It is empty.")
    return batch.imported(batch.typed_wording)


def _sample(text: str, delimiter: str) -> list[list[str]]:
    lines = io.StringIO(text[:100_000], newline=None)
    reader = csv.reader(lines, delimiter=delimiter or "\0", skipinitialspace=True)
    return list(islice((row for row in reader if "".join(row).strip()), SAMPLE))


def _is_numbered(cells: list[str]) -> bool:
    first = next(filter(None, map(str.strip, cells)), "")
    return len(cells) > 1 and bool(span_of(_plain(first)) or is_date(first))


def _delimiter(text: str) -> str:
    """The mark that best splits the lines, or none for a list in one column."""

    def merit(delimiter: str) -> float:
        rows = _sample(text, delimiter)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        even = max(widths.values(), default=0)
        if numbered := sum(map(_is_numbered, rows)):
            return (even + numbered) / len(rows) if 3 * numbered > len(rows) else even / len(rows)
        # Prose puts a space after its commas, and a spreadsheet does not.
        spaced = text[:100_000].count(f"{delimiter} ") >= text[:100_000].count(delimiter)
        if spaced and even < len(rows):
            return 0
        return even / max(len(rows), 1)

    best = max(DELIMITERS, key=merit)
    return best if merit(best) >= 0.5 else ""


def _lines(text: str, delimiter: str, quotes: bool = True) -> list[Line]:
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=delimiter or "\0",
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        strict=True,
    )
    lines: list[Line] = []
    start = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                lines.append(Line(start, check_width([*map(_plain, cells)])))
            if len(lines) > MAX_ROWS:
                raise Refusal(f"It has more than the limit of {MAX_ROWS:,} rows. Split it.")
            start = reader.line_num + 1
    except csv.Error as error:
        if quotes and delimiter not in (",", ";"):  # In typed text, quotation marks are speech.
            return _lines(text, delimiter, quotes=False)
        raise Refusal(
            f"Line {start} is not sound CSV ({error}). Look for a quotation mark left open."
        ) from None
    return lines


def _plain(cell: str) -> str:
    """A cell without outer spaces, and `1.00E+02` as `100`."""
    if _EXPONENT.fullmatch(cell := cell.strip()):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return cell


def _filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell]


def _sections(lines: list[Line]) -> Iterator[list[Line]]:
    """Tables stacked in one sheet: each starts with headings, above numbers that start again."""
    start, last = 0, None
    for index, line in enumerate(lines):
        if not (span := span_of(_filled(line)[0])):
            continue
        if last and span[0] <= min(last[1][0], 3) and index - last[0] > 1:
            yield lines[start : last[0] + 1]
            start = last[0] + 1
        last = index, span
    if lines:
        yield lines[start:]


def _grid(lines: list[Line], delimiter: str, title: str, batch: Batch) -> Grid:
    """Takes the title and the headings off the top of the rows."""
    # A title stands alone on its line, and headings are the last full line above the numbers.
    top = next((at for at, line in enumerate(lines) if len(_filled(line)) > 1), 0)
    body = next((at for at, line in enumerate(lines) if _is_numbered(line.cells)), 0)
    marked = [at for at, line in enumerate(lines[:10]) if is_heading_row(line.cells)]
    wide = [at for at in marked if at < body and len(_filled(lines[at])) > 1]
    if wide and body - 1 not in marked and len(lines[wide[-1]].cells) == len(lines[body].cells):
        top = wide[-1]  # What lies between is a row with a bad number, not other headings.
    elif body and (body - 1 in marked or top < body <= 5 or not lines[body - 1].cells[0]):
        top = body - 1
    elif not body and top not in marked and _mostly_one_cell(lines):
        top = 0  # a list in which a few rows have something beside them
    first, headed = lines[top], not _is_numbered(lines[top].cells)
    if not body and top == 0 and len(_filled(first)) == 1:
        word = _filled(first)[0]
        named = GENERIC.fullmatch(word) or fold(word) == fold(title)
        headed = bool(named or (heads_rolls(word) and " " not in word))
    elif body and len(_filled(first)) == 1 and first.cells[0] and not heads_rolls(first.cells[0]):
        top, headed = body, False
    elif headed and not body and _is_row(first.cells, lines[top + 1 :]):
        headed = False
    if not body and not _is_numbered(first.cells) and top not in marked:
        taken = "names the columns" if headed else "is a row, not a heading"
        batch.notice(f"The first line {taken}", ", ".join(_filled(first)))
    above = [" ".join(_filled(line)) for line in lines[:top]]
    if above:
        batch.notice("A line above the headings names the table", above[0])
    for line, words in zip(lines[1:top], above[1:], strict=True):
        batch.report.left_out.append(f"Line {line.number}, {quoted(words)}, is above the table.")
    rows = lines[top + 1 :] if headed else lines[top:]
    width = len(first.cells) if headed else _usual_width(rows)
    headings = [without_stars(cell) for cell in first.cells] if headed else [""] * width
    if any(_is_numbered(line.cells) for line in rows):
        width = max(width, 2)
    headings += [""] * (width - len(headings))
    fitted = [Line(line.number, _fitted(line, width, delimiter, batch)) for line in rows]
    return Grid(
        above[0].lstrip("# ") if above else title, headings, fitted, stated_dice(" ".join(above))
    )


def _mostly_one_cell(lines: list[Line]) -> bool:
    return 2 * sum(len(_filled(line)) == 1 for line in lines) > len(lines)


def _is_row(cells: list[str], below: list[Line]) -> bool:
    """Whether the first line of a table without numbers is a result like the others."""
    pairs = (pair for line in below[:SAMPLE] for pair in zip(cells, line.cells, strict=False))
    if any(map(span_of, cells[1:])) or any(all(map(DIE.fullmatch, pair)) for pair in pairs):
        return True
    return any(map(reads_as_result, cells)) and not any(map(WEIGHT.fullmatch, cells))


def _usual_width(lines: list[Line]) -> int:
    return min((len(line.cells) for line in lines if len(line.cells) > 1), default=1)


def _fitted(line: Line, width: int, delimiter: str, batch: Batch) -> list[str]:
    """Cells past the last column come from a comma that nobody put in quotation marks."""
    cells = line.cells + [""] * (width - len(line.cells))
    if extra := list(filter(None, cells[width:])):
        batch.notice("Cells past the last column are joined to it", f"line {line.number}")
        cells[width - 1] = f"{delimiter} ".join(filter(None, [cells[width - 1], *extra]))
    return cells[:width]
