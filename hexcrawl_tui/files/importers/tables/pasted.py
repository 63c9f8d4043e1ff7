"""Text copied from a PDF or a web page: numbered lines that wrap, under a title and a die."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers.result import Imported, Source, quoted, some
from hexcrawl_tui.files.importers.tables.batch import UNTITLED, Batch
from hexcrawl_tui.files.importers.tables.cells import DIE, die_in, span_of, stated_dice
from hexcrawl_tui.files.importers.tables.columns import COINS, Grid, Line
from hexcrawl_tui.files.importers.tables.grid import drafts, tell_apart
from hexcrawl_tui.files.importers.tables.pasted_lines import (
    GUTTER,
    Printed,
    printed_lines,
    row_starts,
    unwrapped,
)

_PAGE = re.compile(
    r"(?:page|p\.) ?\d+(?: of \d+)?|[-–— ]*\d{1,4}[-–— ]*|.{0,40}\| ?\d+|\d+ ?\|.*", re.I
)
_MARKUP = re.compile(r"\s*<(?:[!?]|html|table|div|svg)", re.I)
_BETWEEN_AMOUNTS = re.compile(r"(?<![x×+\s])\s+(?=[-–—\d])")  # Coins need no wide gaps.
_BULLET = re.compile(r"[-*•◦▪‣·–] +")
_NO_TABLE = (
    "It is not a map or a table: no run of lines begins with numbers such as 1, 2-3 and 4. "
    "For a plain list, put a die such as d6 on a line above it."
)


@dataclass
class _Table:
    above: list[Printed]
    rows: list[list[Printed]] = field(default_factory=list)


def recognises(source: Source) -> bool:
    return "\0" not in source.text


def is_prose(lines: list[str]) -> bool:
    """Whether sentences run on from line to line, or lines are whole paragraphs."""
    run_on = sum(len(a) > 40 and a[-1] not in ".!?" and b[:1].islower() for a, b in pairwise(lines))
    return 4 * run_on > len(lines) or sum(map(len, lines)) > 400 * len(lines)


def read(source: Source) -> Imported:
    if _MARKUP.match(source.text):
        raise Refusal("It is HTML or XML. Open it in a browser, and copy the table from there.")
    batch = Batch(source)
    lines = printed_lines(source.text, batch)
    if not lines:
        raise Refusal("It is empty.")
    starts = row_starts(lines)
    title = source.title or UNTITLED
    if len(starts) < 2:
        grids = [_plain_list(lines, title)]
    else:
        tables, strays = _tables(lines, starts, batch)
        grids = [_grid(table, title, strays, batch) for table in tables]
        if len(strays) > len(starts) and not any(grid.dice for grid in grids):
            raise Refusal("It is mostly prose. Copy the table alone, or put its die above it.")
        if strays:
            places = [f"{line.number} ({quoted(line.text)})" for line in sorted(strays)]
            batch.report.left_out.append(f"Lines that are not rows: {some(places)}.")
    if len(grids) == 1:
        grids[0].title = source.label or grids[0].title
    tell_apart(made := [draft for grid in grids for draft in drafts(grid, batch)])
    for draft in made:
        batch.add(draft)
    return batch.imported(batch.typed_wording)


def _is_die_line(line: Printed) -> bool:
    """`d6 Encounter` or `Fen Encounters (2d6)`, but not a wrapped `2d6 wolves behind them.`"""
    found = DIE.search(line.text[:80])
    if not found or len(line.text) > 80 or line.text.endswith((".", ",")):
        return False
    rest = (line.text[: found.start()] + line.text[found.end() :]).strip(" \t():")
    return not rest[:1].islower()


def _tables(
    lines: list[Printed], starts: dict[int, bool], batch: Batch
) -> tuple[list[_Table], list[Printed]]:
    """Deals the lines out to tables and their rows. What belongs to none is a stray."""
    tables = [_Table(lines[: min(starts)])]
    strays: list[Printed] = []
    for start, end in pairwise([*starts, len(lines)]):
        row, rest = [lines[start]], lines[start + 1 : end]
        above = _heading_lines(rest) if starts.get(end) else []
        headings = {line.text.lower() for line in tables[-1].above[-5:]}
        for line in rest[: len(rest) - len(above)]:
            has_text = len(row) > 1 or bool(row[0].words)
            paged = has_text and _PAGE.fullmatch(line.text[:80])
            broken = line.after_blank or row[-1] is not lines[start + len(row) - 1]
            running = line.text.lower() in headings or line.text.lower().endswith("continued)")
            if paged or running or (has_text and broken and not _carries_on(row[-1], line, strays)):
                strays.append(line)
                continue
            if line.span:
                batch.notice("A number out of sequence is part of the row above", line.text)
            row.append(line)
        tables[-1].rows.append(row)
        if starts.get(end):
            tables.append(_Table(above))
    for table in tables:
        strays += _cut_afterword(table.rows)
    return tables, strays


def _cut_afterword(rows: list[list[Printed]]) -> list[Printed]:
    """Takes off the last row a paragraph that follows a line too short to have wrapped."""

    def paragraph(row: list[Printed]) -> int:
        for at, (above, line) in enumerate(pairwise(row), 1):
            if above.words and line.text[0].isupper() and 2 * len(above.text) < len(line.text):
                return at
        return 0

    at = paragraph(rows[-1])
    if not at or any(map(paragraph, rows[:-1])):
        return []
    rows[-1], afterword = rows[-1][:at], rows[-1][at:]
    return afterword


def _carries_on(last: Printed, line: Printed, strays: list[Printed]) -> bool:
    """Whether a line after a blank one or a page number still belongs to the row."""
    if strays and strays[-1].number > last.number and len(strays[-1].text) > 40:
        return False  # It continues a paragraph that was left out.
    return line.text[:1].islower() or last.text.endswith(("-", ","))


def _heading_lines(between: list[Printed]) -> list[Printed]:
    """Those of the lines between two tables that introduce the second."""
    blank = next((at for at, line in enumerate(between) if line.after_blank), None)
    if blank is not None:
        return between[blank:]
    at = len(between)
    while at and len(between) - at < 2:
        text = between[at - 1].text
        if not (_is_die_line(between[at - 1]) or (text[0].isupper() and text[-1] not in ".!?")):
            break
        at -= 1
    return between[at:]


def _grid(table: _Table, default: str, strays: list[Printed], batch: Batch) -> Grid:
    above = [line for line in table.above if not _PAGE.fullmatch(line.text[:80])]
    die_line = next(filter(_is_die_line, reversed(above)), None)
    dice = stated_dice(die_line.text if die_line else " ".join(line.text for line in above[-2:]))
    headed = die_line and re.match(r"(?:roll )?\(?\d*[dw][\d%f]", die_line.text, re.I)
    titles = [line for line in above if len(line.text) <= 60 and line.text[-1] not in ".,"]
    titles = [line for line in titles if not line.text[0].islower() or line is die_line]
    if headed and die_line in titles:  # What follows the die line names columns.
        titles = titles[: titles.index(die_line)] or [die_line]
    titles = [line for line in titles if not re.match(r"roll\b", line.text, re.I)]
    named = titles[-1] if titles else None
    strays += [line for line in table.above if line is not named and line is not die_line]
    title = (_without_die(named.text) if named else "") or default
    heading = DIE.split(die_line.text, maxsplit=1)[-1].strip(" \t)") if die_line and headed else ""
    words = heading.split()
    only_coins = all(COINS.fullmatch(word) or word.lower() == "pp" for word in words)
    headings = words if words and only_coins else GUTTER.split(heading)
    gutter = _BETWEEN_AMOUNTS if only_coins else GUTTER
    rolls = dice if headed else "Roll"
    split = (
        [_cells(row, len(headings), gutter, batch) for row in table.rows]
        if len(headings) > 1
        else []
    )
    if split and all(line.cells for line in split):
        return Grid(default if named is die_line else title, [rolls, *headings], split, dice)
    lines = [Line(row[0].number, [row[0].label, unwrapped(row, batch)]) for row in table.rows]
    return Grid(title, [rolls, heading if named is not die_line else ""], lines, dice)


def _cells(row: list[Printed], width: int, gutter: re.Pattern[str], batch: Batch) -> Line:
    """A row cut at each `gutter`, or no cells if it has not `width`. Wraps go by their indent."""
    first, columns = row[0], list[list[Printed]]()
    edges: list[int] = []
    # A dash after the number may be an empty first cell, and not punctuation.
    dashed = first.text.partition(first.label)[2].strip()
    words = dashed if len(gutter.split(first.words)) < width else first.words
    for line in row:
        text = words if line is first else line.text
        at = len(line.text) - len(text)
        for piece in gutter.split(text):
            at = line.text.index(piece, at)
            cell = Printed(line.number, piece, label=first.label, words=piece)
            if line is first:
                edges.append(line.indent + at)
                columns.append([cell])
            else:
                columns[max(bisect_right(edges, line.indent + at + 1) - 1, 0)].append(cell)
            at += len(piece)
    cells = [first.label, *(unwrapped(column, batch) for column in columns)]
    return Line(first.number, cells if len(columns) == width else [])


def _without_die(text: str) -> str:
    halves = [part.strip(" \t#*:()-–—") for part in DIE.split(text)[::2]]
    return " ".join(" ".join(dict.fromkeys(halves)).split())


def _heads_list(line: Printed, below: list[Printed]) -> bool:
    """Whether a line's die is the list's, and not an amount like those of the rows below it."""
    if not _is_die_line(line):
        return False
    fits = die_in(line.text).removeprefix("1") == f"d{len(below)}"
    return fits or not any(map(_is_die_line, below)) or bool(_BULLET.match(below[0].text))


def _plain_list(lines: list[Printed], title: str) -> Grid:
    """Lines without numbers are a table if bullets, a die or their shortness shows it."""
    bullets = [at for at, line in enumerate(lines) if _BULLET.match(line.text)]
    dice = [at for at, line in enumerate(lines[:2]) if _heads_list(line, lines[at + 1 :])]
    top = bullets[0] if len(bullets) > 1 else dice[0] + 1 if dice else 0
    items: list[list[str]] = []
    numbers = []
    for line in lines[top:]:
        if len(bullets) < 2 or _BULLET.match(line.text):
            items.append([])
            numbers.append(line.number)
        items[-1].append(_BULLET.sub("", line.text, count=1) if not items[-1] else line.text)
    texts = [" ".join(item) for item in items]
    terse = len(texts) > 2 and all(re.fullmatch(r"[^\W_][\w '’()/&+-]{0,39}", t) for t in texts)
    marked = top <= 2 and (len(bullets) > 1 or dice) and len(texts) > 1
    if not (terse or marked) or top > 2 or is_prose(texts) or all(map(span_of, texts)):
        raise Refusal(_NO_TABLE)
    rows = [Line(number, [text]) for number, text in zip(numbers, texts, strict=True)]
    stated = die_in(" ".join(line.text for line in lines[:top]))
    return Grid((_without_die(lines[0].text) if top else "") or title, [""], rows, stated)
