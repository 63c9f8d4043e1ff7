"""Reads cells that hold ranges, and those that a spreadsheet made dates of: `1-2` as `2-Jan`."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import parse_range
from hexcrawl_tui.basics.tables.ranges import Span

MAX_CELL = 40  # No range is longer, so prose is turned away before any pattern sees it.


# How each month begins in the languages of Western Europe, and in Polish and Russian.
_MONTHS = (
    "j[aä]n|ene|gen|sty|янв", "f[eé][bv]|lut|фев", "m[aä]r|mr[zt]|maa|мар", "a[pvb]r|kwi|апр",
    "ma[yijg]|mei|ма[йя]", "jun|juin|giu|cze|июн", "jul|juil|lug|lip|июл", "aug|ao[uû]|ago|sie|авг",
    "se[pt]|wrz|сен", "o[cktu]t|paź|окт", "nov|lis|ноя", "d[eéi][cz]|des|gru|дек",
)  # fmt: skip
_MONTH = rf"(?:{'|'.join(_MONTHS)})[^\W\d]{{0,7}}\.?"
_GAP = r"(?:[-./ ]+(?:de )?)"
_DATE = re.compile(
    rf"(?:\d\d?{_GAP}{_MONTH}(?:{_GAP}\d+)?|{_MONTH}{_GAP}\d+(?:, \d+)?"
    r"|\d{1,4}([-./]) ?\d\d?\1 ?\d{1,4}|\d\d?/\d\d?|\d\d?\.\d\d?\.|\d\d?[月월] ?\d\d?[日일])"
    r"(?:[ T]0?0:[0:]+| 12:[0:]+ AM)?|4\d{4}|\d\d?-(?-i:[^\W\dA-Z]{3,6})\.?",
    re.I,
)
_DAY_ZERO = date(1899, 12, 30)  # from which a spreadsheet counts the days of a date shown as 46024

_SHARE = re.compile(r"\d{0,9}(?:[.,]| in )\d{1,20}%?")


@lru_cache(maxsize=4096)
def span_of(cell: str) -> Span | None:
    """Parse a cell as a range of totals, or return None."""
    if len(cell) > MAX_CELL or not any(map(str.isdecimal, cell)):
        return None
    # Emphasis, list punctuation, and what spreadsheets add to keep a range from becoming a date.
    text = re.sub(r"""[*_`'"()%†‡\u200b]|^=|[.:]$""", "", cell.strip()).strip()
    text = re.sub(r"^(-?\d+)(?:\.0+|(?<!9),0+)$", r"\1", text)  # `4.00`, but `9,0` is two faces
    try:
        return parse_range(text)
    except Refusal:
        return None


def is_padding(cell: str) -> bool:
    """Whether a cell is blank, or only a dash."""
    return not cell.strip("-‐‑‒–—− \t\n")


def follows(before: Span, after: Span) -> bool:
    """Whether one range starts where another ends, on a plain die, a d10's 0 or a d66."""
    end, start = before[1], after[0]
    carried = end > 10 and end % 10 in (4, 6, 8) and start == end - end % 10 + 11
    hundreds = end > 100 and end % 100 == 66 and start == end + 45
    return start == end + 1 or carried or hundreds or (end in (9, 99, 999) and after == (0, 0))


def unbroken(spans: list[Span]) -> bool:
    """Whether the ranges, in any order, leave no gap and do not overlap."""
    return all(follows(*pair) for pair in pairwise(sorted(spans)))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def date_ranges(cell: str) -> set[Span]:
    """List the ranges that could have become this date, as day and month or month and year."""
    if cell.isdecimal():
        cell = str(_DAY_ZERO + timedelta(int(cell)))
    parts = re.findall(rf"\d+|(?<![^\W\d]){_MONTH}", re.split(r"[ T]\d+:", cell)[0], re.I)
    if len(parts) < 2:  # a month in some other language
        return set()
    if len(parts[0]) == 4 and parts[0].isdecimal():
        parts.reverse()
    first, second, *year = map(_date_part, parts)
    low, high = sorted((first, second))
    if not year:  # `Nov-20` and `20-Nov` are both 11-20, and `Nov-00` is 11-00.
        last = high % 100 or 100
        return {(high, 100) if low == 0 else (low, last)}
    found = {(low, high)}
    if low == 1:  # A month and a year are saved as the first of that month.
        found.add((high, year[0] % 100 or 100))
    return {(start, end) for start, end in found if start < end} or found


def _date_part(part: str) -> int:
    if part.isdecimal():
        return int(part)
    return next(month for month, names in enumerate(_MONTHS, 1) if re.match(names, part, re.I))


def count_filled(values: Iterable[object]) -> int:
    return sum(map(bool, values))


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    """Whether over half of the cells pass a test."""
    return 2 * count_filled(map(test, cells)) > len(cells)


def mostly_numbers(cells: list[str]) -> bool:
    """Whether over half of the filled cells are ranges, dates or fractions."""
    cells = [cell for cell in cells[:200] if not is_padding(cell)]
    return mostly(cells, lambda cell: span_of(cell) or is_date(cell) or _SHARE.fullmatch(cell))
