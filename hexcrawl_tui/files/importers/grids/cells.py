"""Reads single cells: a column's heading, a range, or the date that a spreadsheet made of one."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import parse_range
from hexcrawl_tui.basics.tables.ranges import Span

# `W6` is the German spelling.
_DIE = r"\d{0,9}(?:[dw] ?(?:\d{1,9}|%)|(?<=\d)df|(?-i:dF))(?:!|k[hl]?\d?|d[hl]?\d)?"
_SUM = rf"{_DIE}(?: ?[-+−–x×*] ?(?:{_DIE}|\d{{1,3}}\b))*"
DIE = re.compile(rf"(?<![^\W_])({_SUM})s?(?![^\W_])", re.I)
# What changes a roll in a way that `DIE` does not read. It is given the words after the dice first.
_MORE_DICE = re.compile(
    r"^(?:[<>=^!]|,\d| ?/ ?\d| ?[-+] ?\d*d\d)"
    r"|(?:with|at|[(,]) ?(?:dis)?advantage|explod(?:es|ing)\)|re-?roll\w* (?:\w+ )?(?:\d|ones)"
    r"|\b(?:keep|drop|tak|us)\w* (?:the )?(?:\d |two |three )?(?:high|low|best|worst)(?:est|er)?\b"
    r"|\b(?:highest|higher|lowest|lower|best|worst)(?: of (?:\d|two|three)| die\b| \d|\))",
    re.I,
)
_ODD_DICE = re.compile(r"\b(?:\d*d\d+[a-z]|\d+d[A-Za-z[{(])")  # `2d6r1`, `1dS`
_ROLL = re.compile(r"(?:(?:die|dice) )?(?:rolls?|die|dice|d|range|#|no\.?|nr\.?|%|d%)", re.I)

ColumnKind = Literal["weight", "number", "coins", "perception", "low", "high"]
_KINDS: dict[ColumnKind, str] = {
    "weight": r"weight(?:ing|s)?|chances?|odds|frequency|probability|likelihood",
    "number": r"(?:number|num\.?|no\.?|#)(?: app\w*\.?| enc\w*\.?)?|appearing|na|qty\.?|quantity"
    r"|amount|count|how many|nombre|anzahl|n[uú]mero|cantidad",
    "coins": r"[cseg]p|copper|silver|electrum|gold|platinum|coins?",
    "perception": r"(?:(?:passive|pass\.?|p\.) ?)?(?:wisdom \()?perc(?:eption|\.)?\)?"
    r"(?: \(?(?:passive|dc)\)?)?|passive|pp",
    "low": r"(?:roll |range ?)?(?:min(?:imum)?|low|from|start)(?: roll)?",
    "high": r"(?:roll |range ?)?(?:max(?:imum)?|high|to|end)(?: roll)?",
}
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


def die_in(text: str) -> str:
    """Find the first dice in some words: `d6` for `Roll (d6)`."""
    found = DIE.search(text[:200])
    if not found:
        return ""
    return re.sub(r"^(\d*d)00$", r"\g<1>100", found[1].lower().replace("w", "d").replace(" ", ""))


def stated_dice(heading: str) -> str:
    """Find the dice in a heading or title. Any not wholly understood come back as written."""
    if heading.lower().startswith("dice:"):
        heading = heading[5:].partition("|")[0].strip()
        if not DIE.search(heading):
            return heading
    if found := DIE.search(heading := heading[:200]):
        rest = heading[found.end() :] + " " + heading[: found.start()]
        return heading if _MORE_DICE.search(rest) else die_in(heading)
    return heading if _ODD_DICE.search(heading) else ""


def is_roll_heading(heading: str) -> bool:
    """Whether a column with this heading holds the totals of a roll."""
    return bool(stated_dice(heading) or _ROLL.fullmatch(heading))


def reads_as_result(cell: str) -> bool:
    """Whether a cell is worded as no heading is: with an article or an amount, or at length."""
    opening = re.match(r"(?:an?|some|\d+(?:d\d+\S*)?) \w", cell, re.I)
    is_long = cell.count(" ") > 4 and not re.match(r"(?:wh(?:at|o|ere|en|y|ich)|how)\b", cell, re.I)
    return bool(opening or is_long or re.search(r"\w{4}[.!]$", cell))


@lru_cache(maxsize=1024)
def kind_of(heading: str) -> ColumnKind | None:
    """Return what a column with this heading holds. "low" and "high" are the ends of a range."""
    return next((kind for kind in _KINDS if re.fullmatch(_KINDS[kind], heading, re.I)), None)


def is_coin(heading: str) -> bool:
    """Whether a heading names a coin, in a table where PP is platinum and not Perception."""
    return kind_of(heading) == "coins" or heading.lower() == "pp"


def is_heading_row(cells: list[str]) -> bool:
    """Whether a row has a word that only a heading would have."""
    short = (cell for cell in cells if len(cell) < 30)
    return any(is_roll_heading(c) or kind_of(c) in ("weight", "low", "perception") for c in short)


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
