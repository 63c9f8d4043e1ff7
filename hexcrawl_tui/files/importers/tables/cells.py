"""Reads the cells that hold numbers: ranges, and the die above them."""

import re
from functools import lru_cache
from itertools import pairwise

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import parse_range
from hexcrawl_tui.basics.tables.ranges import Span

MAX_CELL = 40  # No range is longer, so prose is turned away before any pattern sees it.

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


@lru_cache(maxsize=4096)
def span_of(cell: str) -> Span | None:
    """The totals that a cell stands for, if it is a range."""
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
    return not cell.strip("-‐‑‒–—− \t\n")


def die_in(text: str) -> str:
    """The first dice in some words: `d6` for `Roll (d6)`."""
    found = DIE.search(text[:200])
    if not found:
        return ""
    return re.sub(r"^(\d*d)00$", r"\g<1>100", found[1].lower().replace("w", "d").replace(" ", ""))


def stated_dice(heading: str) -> str:
    """The dice in a heading or a title. Any not wholly understood come back as written."""
    if heading.lower().startswith("dice:"):
        heading = heading[5:].partition("|")[0].strip()
        if not DIE.search(heading):
            return heading
    if found := DIE.search(heading := heading[:200]):
        rest = heading[found.end() :] + " " + heading[: found.start()]
        return heading if _MORE_DICE.search(rest) else die_in(heading)
    return heading if _ODD_DICE.search(heading) else ""


def heads_rolls(heading: str) -> bool:
    """Whether a column with this heading holds the totals of a roll."""
    return bool(stated_dice(heading) or _ROLL.fullmatch(heading))


def follows(before: Span, after: Span) -> bool:
    """Whether one range starts where another ends, on a plain die, a d10's 0 or a d66."""
    end, start = before[1], after[0]
    carried = end > 10 and end % 10 in (4, 6, 8) and start == end - end % 10 + 11
    hundreds = end > 100 and end % 100 == 66 and start == end + 45
    return start == end + 1 or carried or hundreds or (end in (9, 99, 999) and after == (0, 0))


def unbroken(spans: list[Span]) -> bool:
    """Whether the ranges, in any order, leave no gap and do not overlap."""
    return all(follows(*pair) for pair in pairwise(sorted(spans)))
