"""Restores the ranges that a spreadsheet made into dates: `1-2` saved as `2-Jan` or `01-févr`."""

import re
from datetime import date, timedelta

from hexcrawl_tui.basics.tables.ranges import Span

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


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def readings(cell: str) -> set[Span]:
    """The ranges that could have become this date: a day and a month, or a month and a year."""
    if cell.isdecimal():
        cell = str(_DAY_ZERO + timedelta(int(cell)))
    parts = re.findall(rf"\d+|(?<![^\W\d]){_MONTH}", re.split(r"[ T]\d+:", cell)[0], re.I)
    if len(parts) < 2:  # a month in some other language
        return set()
    if len(parts[0]) == 4 and parts[0].isdecimal():
        parts.reverse()
    first, second, *year = map(_number, parts)
    low, high = sorted((first, second))
    if not year:  # `Nov-20` and `20-Nov` are both 11-20, and `Nov-00` is 11-00.
        last = high % 100 or 100
        return {(high, 100) if low == 0 else (low, last)}
    found = {(low, high)}
    if low == 1:  # A month and a year are saved as the first of that month.
        found.add((high, year[0] % 100 or 100))
    return {(start, end) for start, end in found if start < end} or found


def _number(part: str) -> int:
    if part.isdecimal():
        return int(part)
    return next(month for month, names in enumerate(_MONTHS, 1) if re.match(names, part, re.I))
