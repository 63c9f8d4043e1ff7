"""Reads the cells that hold numbers: ranges, and the die above them."""

import re
from functools import lru_cache
from itertools import pairwise

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.importers.tables.draft import Span
from hexcrawl_tui.tables import parse_range

MAX_CELL = 40  # No range is longer, so prose is turned away before any pattern sees it.

# `W6` is the German spelling.
_DIE = r"\d{0,9}[dw] ?(?:\d{1,9}|%)(?:k[hl]?\d?)?"
DIE = re.compile(rf"(?<![^\W_])({_DIE}(?: ?[-+] ?(?:{_DIE}|\d{{1,3}}\b))*)s?(?![^\W_])", re.I)
_ROLL = re.compile(r"(?:(?:die|dice) )?(?:rolls?|die|dice|d|range|#|no\.?|nr\.?|%|d%)", re.I)
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./ ]+\d+(?:, \d+)?"
    r"|\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ T][\d:]+)?|\d\d?/\d\d?|4\d{4}",
    re.I,
)


@lru_cache(maxsize=4096)
def span_of(cell: str) -> Span | None:
    """The totals that a cell stands for, if it is a range."""
    if len(cell) > MAX_CELL or not any(map(str.isdecimal, cell)):
        return None
    # Emphasis, list punctuation, and what spreadsheets add to keep a range from becoming a date.
    text = re.sub(r"""[*_`'"()%\u200b]|^=|\.0$|[.:]$""", "", cell.strip()).strip()
    if found := re.fullmatch(r"([1-9]\d?) ?[-–—] ?0", text):  # the 0 of a ten-sided die
        return int(found[1]), 10 ** len(found[1])
    if found := re.fullmatch(r"([<>]) ?(\d{1,8})", text):
        text = f"{found[1]}={int(found[2]) + (1 if found[1] == '>' else -1)}"
    if len(faces := re.split(r", ?| or ", text)) > 1 and all(map(str.isdecimal, faces)):
        if len(faces) > 2 and any(int(b) != int(a) + 1 for a, b in pairwise(faces)):
            return None
        text = f"{faces[0]}-{faces[-1]}"
    try:
        return parse_range(text)
    except Refusal:
        return None


def is_padding(cell: str) -> bool:
    return not cell.strip("-‐‑‒–—− \t\n")


def is_date(cell: str) -> bool:
    """Whether a cell is what a spreadsheet makes of `1-2`: a date, or a date's serial number."""
    return len(cell) <= MAX_CELL and bool(_DATE.fullmatch(cell))


def die_in(heading: str) -> str:
    """The dice that a heading states: `d6` for `Roll (d6)`."""
    found = DIE.search(heading[:200])
    return found[1].lower().replace("w", "d").replace(" ", "") if found else ""


def heads_rolls(heading: str) -> bool:
    """Whether a column with this heading holds the totals of a roll."""
    return bool(die_in(heading) or _ROLL.fullmatch(heading) or heading.lower().startswith("dice:"))


def follows(before: Span, after: Span) -> bool:
    """Whether one range starts where another ends, on a plain die, a d10's 0 or a d66."""
    end, start = before[1], after[0]
    carried = end > 10 and end % 10 in (4, 6, 8) and start == end - end % 10 + 11
    hundreds = end > 100 and end % 100 == 66 and start == end + 45
    return start == end + 1 or carried or hundreds or (end, *after) == (9, 0, 0)


def unbroken(spans: list[Span]) -> bool:
    """Whether the ranges, in any order, leave no gap and do not overlap."""
    return all(follows(*pair) for pair in pairwise(sorted(spans)))
