"""Imports text copied from a PDF or web page: wrapped, numbered lines under a title and a die."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers.grids import CellGrid, GridLine, is_prose
from hexcrawl_tui.files.importers.grids.cells import DIE, die_in, is_coin, span_of, stated_dice
from hexcrawl_tui.files.importers.grids.to_tables import draft_tables, finish_tables
from hexcrawl_tui.files.importers.pasted import page
from hexcrawl_tui.files.importers.pasted.page import GUTTER, PageLine, unwrap_row
from hexcrawl_tui.files.importers.result import Imported, Report, Source, quoted
from hexcrawl_tui.files.importers.tables.batch import UNTITLED, Batch

_PAGE = re.compile(
    r"(?:page|p\.) ?\d+(?: of \d+)?|[-–— ]*\d{1,4}[-–— ]*|.{0,40}\| ?\d+|\d+ ?\|.*", re.I
)
_MARKUP = re.compile(r"\s*<(?:[!?]|html|table|div|svg)", re.I)
_BETWEEN_AMOUNTS = re.compile(r"(?<![x×+\s])\s+(?=[-–—\d])")  # Coins need no wide gaps.
_BULLET = re.compile(r"[-*•◦▪‣·–] +")
_OUT_OF_SEQUENCE = "A number out of sequence is part of the row above"
_NO_TABLE = (
    "It is not a map or a table: no run of lines begins with numbers such as 1, 2-3 and 4. "
    "Nor is it a key, whose entries begin with hexes such as 0304 or Hex 3, 4. "
    "For a plain list, put a die such as d6 on a line above it."
)


@dataclass
class _PastedTable:
    above: list[PageLine]  # the lines that may hold its title and die
    rows: list[list[PageLine]] = field(default_factory=list)


def recognises(source: Source) -> bool:
    return "\0" not in source.text


def read(source: Source) -> Imported:
    if _MARKUP.match(source.text):
        raise Refusal("It is HTML or XML. Open it in a browser, and copy the table from there.")
    batch = Batch(source)
    lines = page.read_lines(source.text, batch.report)
    if not lines:
        raise Refusal("It is empty.")
    starts = page.row_starts(lines)
    title = source.title or UNTITLED
    if len(starts) < 2:
        grids = [_plain_list(lines, title)]
    else:
        reader = _PageReader(batch.report)
        grids = [reader.make_grid(table, title) for table in reader.group_lines(lines, starts)]
        if len(reader.strays) > len(starts) and not any(grid.dice for grid in grids):
            raise Refusal("It is mostly prose. Copy the table alone, or put its die above it.")
        places = (f"{line.number} ({quoted(line.text)})" for line in sorted(reader.strays))
        batch.report.leave_out("Lines that are not rows", places)
    if len(grids) == 1:
        grids[0].title = source.label or grids[0].title
    drafts = [draft for grid in grids for draft in draft_tables(grid, batch.report)]
    return finish_tables(drafts, batch)


def _is_die_line(line: PageLine) -> bool:
    """Whether a line is like `d6 Encounter` or `Fen (2d6)`, and not `2d6 wolves behind them.`"""
    found = DIE.search(line.text[:80])
    if not found or len(line.text) > 80 or line.text.endswith((".", ",")):
        return False
    rest = (line.text[: found.start()] + line.text[found.end() :]).strip(" \t():")
    return not rest[:1].islower()


class _PageReader:
    """Makes grids of a page's numbered lines, and collects the strays, which are in no table."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.strays: list[PageLine] = []

    def group_lines(self, lines: list[PageLine], starts: dict[int, bool]) -> list[_PastedTable]:
        """Group lines into tables and their rows."""
        tables = [_PastedTable(lines[: min(starts)])]
        for start, end in pairwise([*starts, len(lines)]):
            row, rest = [lines[start]], lines[start + 1 : end]
            above = _heading_lines(rest) if starts.get(end) else []
            headings = {line.text.lower() for line in tables[-1].above[-5:]}
            for line in rest[: len(rest) - len(above)]:
                has_text = len(row) > 1 or bool(row[0].words)
                is_page_number = has_text and _PAGE.fullmatch(line.text[:80])
                broken = line.after_blank or row[-1] is not lines[start + len(row) - 1]
                text = line.text.lower()
                is_page_heading = text in headings or text.endswith("continued)")
                is_detached = has_text and broken and not self._carries_on(row[-1], line)
                if is_page_number or is_page_heading or is_detached:
                    self.strays.append(line)
                    continue
                if line.span:
                    self.report.notice(_OUT_OF_SEQUENCE, line.text)
                row.append(line)
            tables[-1].rows.append(row)
            if starts.get(end):
                tables.append(_PastedTable(above))
        for table in tables:
            self.strays += _cut_afterword(table.rows)
        return tables

    def _carries_on(self, last: PageLine, line: PageLine) -> bool:
        """Whether a line after a blank one or a page number still belongs to the row."""
        if any(stray.number > last.number and len(stray.text) > 40 for stray in self.strays[-1:]):
            return False  # It continues a paragraph that was left out.
        return line.text[:1].islower() or last.text.endswith(("-", ","))

    def make_grid(self, table: _PastedTable, default: str) -> CellGrid:
        """Make a grid of a table, and count as strays the lines above it that go unused."""
        above = [line for line in table.above if not _PAGE.fullmatch(line.text[:80])]
        die_line = next(filter(_is_die_line, reversed(above)), None)
        die_text = die_line.text if die_line else ""
        dice = stated_dice(die_text or " ".join(line.text for line in above[-2:]))
        headed = re.match(r"(?:roll )?\(?\d*[dw][\d%f]", die_text, re.I)
        titles = [line for line in above if len(line.text) <= 60 and line.text[-1] not in ".,"]
        titles = [line for line in titles if not line.text[0].islower() or line is die_line]
        if headed and die_line in titles:  # What follows the die line names columns.
            titles = titles[: titles.index(die_line)] or [die_line]
        titles = [line for line in titles if not re.match(r"roll\b", line.text, re.I)]
        named = titles[-1] if titles else None
        self.strays += [line for line in table.above if line is not named and line is not die_line]
        title = (_without_die(named.text) if named else "") or default
        heading = DIE.split(die_text, maxsplit=1)[-1].strip(" \t)") if headed else ""
        words = heading.split()
        only_coins = all(map(is_coin, words))
        headings = words if words and only_coins else GUTTER.split(heading)
        gutter = _BETWEEN_AMOUNTS if only_coins else GUTTER
        rolls = dice if headed else "Roll"
        if len(headings) > 1:
            split = [self._split_row(row, len(headings), gutter) for row in table.rows]
            if all(line.cells for line in split):
                title = default if named is die_line else title
                return CellGrid(title, [rolls, *headings], split, dice)
        rows = ((row[0], unwrap_row(row, self.report)) for row in table.rows)
        lines = [GridLine(first.number, [first.label, text]) for first, text in rows]
        return CellGrid(title, [rolls, heading if named is not die_line else ""], lines, dice)

    def _split_row(self, row: list[PageLine], width: int, gutter: re.Pattern[str]) -> GridLine:
        """Cut a row at each `gutter`, placing wraps by indent. Without `width` cells, give none."""
        first, columns = row[0], list[list[PageLine]]()
        edges: list[int] = []
        # A dash after the number may be an empty first cell, and not punctuation.
        dashed = first.text.partition(first.label)[2].strip()
        words = dashed if len(gutter.split(first.words)) < width else first.words
        for line in row:
            text = words if line is first else line.text
            at = len(line.text) - len(text)
            for piece in gutter.split(text):
                at = line.text.index(piece, at)
                cell = PageLine(line.number, piece, label=first.label, words=piece)
                if line is first:
                    edges.append(line.indent + at)
                    columns.append([cell])
                else:
                    columns[max(bisect_right(edges, line.indent + at + 1) - 1, 0)].append(cell)
                at += len(piece)
        cells = [first.label, *(unwrap_row(column, self.report) for column in columns)]
        return GridLine(first.number, cells if len(columns) == width else [])


def _cut_afterword(rows: list[list[PageLine]]) -> list[PageLine]:
    """Cut from the last row, and return, a paragraph after a line too short to have wrapped."""

    def paragraph_start(row: list[PageLine]) -> int:
        for at, (above, line) in enumerate(pairwise(row), 1):
            if above.words and line.text[0].isupper() and 2 * len(above.text) < len(line.text):
                return at
        return 0

    at = paragraph_start(rows[-1])
    if not at or any(map(paragraph_start, rows[:-1])):
        return []
    rows[-1], afterword = rows[-1][:at], rows[-1][at:]
    return afterword


def _heading_lines(between: list[PageLine]) -> list[PageLine]:
    """Pick out the lines between two tables that introduce the second."""
    for at, line in enumerate(between):
        if line.after_blank:
            return between[at:]
    at = len(between)
    while at and len(between) - at < 2:
        text = between[at - 1].text
        if not (_is_die_line(between[at - 1]) or (text[0].isupper() and text[-1] not in ".!?")):
            break
        at -= 1
    return between[at:]


def _without_die(text: str) -> str:
    halves = [part.strip(" \t#*:()-–—") for part in DIE.split(text)[::2]]
    return " ".join(" ".join(dict.fromkeys(halves)).split())


def _heads_list(line: PageLine, below: list[PageLine]) -> bool:
    """Whether a line's die is the list's, and not an amount like those of the rows below it."""
    if not _is_die_line(line):
        return False
    fits = die_in(line.text).removeprefix("1") == f"d{len(below)}"
    return fits or not any(map(_is_die_line, below)) or bool(_BULLET.match(below[0].text))


def _plain_list(lines: list[PageLine], title: str) -> CellGrid:
    """Make a grid of lines without numbers, if bullets, a die or their shortness shows a list."""
    bullets = [at for at, line in enumerate(lines) if _BULLET.match(line.text)]
    dice = [at for at, line in enumerate(lines[:2]) if _heads_list(line, lines[at + 1 :])]
    below_die = dice[0] + 1 if dice else 0
    top = bullets[0] if len(bullets) > 1 else below_die
    starts = bullets if len(bullets) > 1 else range(top, len(lines))
    items = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    texts = [
        " ".join([_BULLET.sub("", first.text, count=1), *(line.text for line in wrapped)])
        for first, *wrapped in items
    ]
    terse = len(texts) > 2 and all(re.fullmatch(r"[^\W_][\w '’()/&+-]{0,39}", t) for t in texts)
    marked = top <= 2 and (len(bullets) > 1 or dice) and len(texts) > 1
    if not (terse or marked) or top > 2 or is_prose(texts) or all(map(span_of, texts)):
        raise Refusal(_NO_TABLE)
    rows = [GridLine(item[0].number, [text]) for item, text in zip(items, texts, strict=True)]
    stated = die_in(" ".join(line.text for line in lines[:top]))
    return CellGrid((_without_die(lines[0].text) if top else "") or title, [""], rows, stated)
