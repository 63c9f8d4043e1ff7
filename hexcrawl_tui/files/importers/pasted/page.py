"""Puts the lines of a printed page in reading order, and finds those that start rows."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables.ranges import Span
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.files.importers.grids.cells import die_in, follows, span_of, unbroken
from hexcrawl_tui.files.importers.result import Report

MAX_LINES = 100_000
MAX_PAGE_COLUMNS = 5
LOOK_AHEAD = 4  # numbered lines searched for the row that should come next

GUTTER = re.compile(r"\s{2,}|\t")
_LABEL = (
    r"\(?((?:[≤≥<>]=? ?|[-+−–])?\d{1,4}(?: ?(?:[-‐‑‒–—−]{1,2}|to|,) ?[-+−]?\d{1,4}(?![\dd]))?"
    r"(?:\+| or (?:less|lower|more|higher)| and up)?)"
    r"(?:[.):]{1,2}(?!\d)|[-–—]?(?=\s|$|[A-Z][a-z]))"
)
_START = re.compile(rf"{_LABEL}\s*(?:[-–—:|=]\s+|\.{{2,}}\s*)?")
_INNER = re.compile(rf"(?<=\s){_LABEL}(?=\s*\S)")
_TYPOGRAPHIC = re.compile("[ﬀ-ﬆ\xa0\u2002-\u200a\u202f]")  # ligatures and odd spaces
_BROKEN_RANGE = re.compile(r"^ *(\d{1,3}[-–])(\r?\n) *(?=\d)", re.M)
_COMPOUND = re.compile(r"(?:\d|\b(?:half|well|self|ill|one|two|three|four|six|\w+-\w+))-$", re.I)


class PageLine(NamedTuple):
    """A line of the page that is not blank."""

    number: int
    text: str
    indent: int = 0
    after_blank: bool = False
    label: str = ""  # the range that it begins with, if any
    span: Span | None = None
    words: str = ""  # what follows the label


def read_lines(text: str, report: Report) -> list[PageLine]:
    """Split text into lines in reading order, with side-by-side columns one after the other."""
    text = _TYPOGRAPHIC.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _BROKEN_RANGE.sub(r"\2\1", re.sub("\xad(?![\r\n])|\u200b", "", text))
    raw = text.splitlines()
    if len(raw) > MAX_LINES:
        raise Refusal(f"Pasted text may have {MAX_LINES:,} lines. Split it.")
    lines = [
        _parse_line(number, line, after_blank=not before.strip())
        for number, (before, line) in enumerate(pairwise(["", *raw]), 1)
        if line.strip(" \t-_=")
    ]
    if len(numbered := [at for at, line in enumerate(lines) if line.span]) == 1:
        at = numbered[0]
        return lines[:at] + _split_run_on(lines[at]) + lines[at + 1 :]
    lines = _pair_numbers(lines, report)
    done: list[PageLine] = []
    for _ in range(MAX_PAGE_COLUMNS - 1):
        left, right = _split_columns(lines)
        if not right:
            break
        report.notice("Side by side columns are read one after the other", right[0].text)
        done, lines = done + left, right
    return done + lines


def _parse_line(number: int, raw: str, indent: int = 0, after_blank: bool = False) -> PageLine:
    text = raw.strip()
    line = PageLine(number, text, indent + len(raw) - len(raw.lstrip()), after_blank, words=text)
    if (found := _START.match(text)) and (span := span_of(found[1])):
        return line._replace(label=found[1], span=span, words=text[found.end() :])
    return line


def _pair_numbers(lines: list[PageLine], report: Report) -> list[PageLine]:
    """Pair up a table that was copied as all its numbers and then all its results."""
    top = end = next((at for at, line in enumerate(lines) if line.span), len(lines))
    while end < len(lines) and lines[end].span and not lines[end].words:
        end += 1
    numbers, results = lines[top:end], lines[end:]
    if len(numbers) < 3 or not results or not unbroken([n.span for n in numbers if n.span]):
        return lines
    headings = len(results) - len(numbers)
    if headings not in (0, 1) or (headings and not (top and results[0].text.istitle())):
        raise Refusal(
            f"It has {len(numbers)} numbers in a column, then {count(len(results), 'line')}, "
            "which cannot be paired. Put each result on one line, after its number."
        )
    report.notice("A column of numbers is paired with the lines after it", results[headings].text)
    pairs = zip(numbers, results[headings:], strict=True)
    rows = [_parse_line(number.number, f"{number.label}: {line.text}") for number, line in pairs]
    return lines[:top] + results[:headings] + rows


def _next_label(text: str, last: Span, start: int = 0) -> re.Match[str] | None:
    """Find in a line the range that follows `last`. One after a wide gap is likeliest."""
    labels = [
        found
        for found in _INNER.finditer(text, start, start + 2000)
        if (span := span_of(found[1])) and follows(last, span)
    ]
    gapped = (found for found in labels if text[: found.start()].endswith(("  ", "\t")))
    capital = (found for found in labels if text[found.end() :].lstrip()[:1].isupper())
    return next(gapped, None) or next(capital, None) or next(iter(labels), None)


def _split_run_on(line: PageLine) -> list[PageLine]:
    """Split a whole table that was copied as one line."""
    cuts, last = [0], line.span
    is_short = len(line.text) < 20_000
    while last and is_short and (found := _next_label(line.text, last, cuts[-1] + 1)):
        cuts.append(found.start())
        last = span_of(found[1])
    return [_parse_line(line.number, line.text[a:b]) for a, b in pairwise([*cuts, len(line.text)])]


def _split_columns(lines: list[PageLine]) -> tuple[list[PageLine], list[PageLine]]:
    """Split off the page's left column, if what is beside it carries on its numbers."""
    starts = list(row_starts(lines))
    last = lines[starts[-1]].span if len(starts) > 1 else None
    if not last or not _next_label(lines[starts[0]].text, last):
        return lines, []
    left, right, edge = lines[: starts[0]], list[PageLine](), 0
    for line in lines[starts[0] :]:
        cut = len(line.text)
        if right and edge > 8 and line.indent >= edge - 2:
            cut = 0
        elif found := _next_label(line.text, last):
            cut, edge = found.start(), line.indent + found.start()
        else:
            gaps = (gap.end() for gap in GUTTER.finditer(line.text))
            cut = next((end for end in gaps if line.indent + end >= edge - 2), cut)
        if cut:
            left.append(_parse_line(line.number, line.text[:cut], line.indent, line.after_blank))
        if cut < len(line.text):
            right.append(_parse_line(line.number, line.text[cut:], line.indent + cut))
            if (span := right[-1].span) and follows(last, span):
                last = span
    enough = sum(bool(line.span) for line in right) >= max(2, len(starts) // 3)
    return (left, right) if enough else (lines, [])


def row_starts(lines: list[PageLine]) -> dict[int, bool]:
    """Map the index of each line that starts a row to whether it also starts a new table.

    A wrapped line or a page number can begin with a number too, so the sequence decides.
    """
    numbered = [(at, line.span) for at, line in enumerate(lines) if line.span]
    worded = [(at, span) for at, span in numbered if lines[at].words]
    spans = [span for _, span in worded]
    if spans != sorted(spans) and unbroken(spans) and min(spans)[0] < 12:
        return {at: False for at, _ in worded}  # two columns, copied a line from each in turn
    starts: dict[int, bool] = {}
    last: Span | None = None
    resume = 0
    for place, (at, span) in enumerate(numbered):
        if last and span[0] == 1 and place >= resume:
            resume = place + _inner_rows(lines[at - 1], last, numbered[place : place + 21])
        if place < resume:
            continue
        words, ahead = lines[at].words, numbered[place + 1 : place + 1 + LOOK_AHEAD]
        weak = not words or words[0].islower()  # It looks more like a wrap than a row.
        leads = any(follows(span, later) for _, later in ahead)
        twin = ahead[0][0] if weak and ahead and ahead[0][1][0] == span[0] else None
        if twin and (lines[twin].words[:1].isupper() or (not words and twin == at + 1)):
            continue  # The real row of this number is the next one.
        if last is None:
            lower = any(later[0] < span[0] for _, later in ahead[:1])
            starts_row = (leads or not weak) and (not lower or (leads and span[0] <= 3))
        elif follows(last, span):
            starts_row = bool(words) or at + 1 < len(lines)
        elif span[0] <= 3 and span[0] < last[0] and ahead and follows(span, ahead[0][1]):
            starts_row = not (weak and follows(last, ahead[0][1]))
        elif any(follows(last, later) for _, later in ahead[: LOOK_AHEAD if weak else 1]):
            starts_row = bool(words) and not weak and span == last
        else:  # a gap or an overlap in the book
            near = last[0] <= span[0] <= last[1] + 10
            starts_row = (leads and span[0] >= last[0]) or (not weak and near)
        if starts_row:
            starts[at] = last is not None and span[0] < last[0] and not follows(last, span)
            last = span
    return starts


def _inner_rows(above: PageLine, last: Span, numbered: list[tuple[int, Span]]) -> int:
    """Count the numbered lines that are a small table inside a row, as after `Roll 1d3:`."""
    die = die_in(above.text[-40:])
    if not (die or above.text.endswith(":")):
        return 0
    for size, ((_, before), (_, after)) in enumerate(pairwise(numbered), 1):
        if die.endswith(f"d{before[1]}") or not follows(before, after):
            return size if follows(last, after) else 0
    return 0


def unwrap_row(row: list[PageLine], report: Report) -> str:
    """Join a row's lines, mending the words that were broken at a line's end."""
    parts = [part for part in (row[0].words, *(line.text for line in row[1:])) if part]
    joined = []
    for part, after in pairwise(parts):
        end = part[-40:]
        if not re.search(r"\w[-‐\xad]$", end):
            joined.append(f"{part} ")
        elif _COMPOUND.search(end) or not after[0].islower():
            joined.append(part)
        else:
            word = end.split()[-1] + after.split()[0]
            report.notice("A hyphen at the end of a line is dropped", word)
            joined.append(part[:-1])
    if len(parts) > 1:
        report.notice("Wrapped lines are joined to their rows", row[0].label)
    return "".join(joined + parts[-1:])
