"""Reads a column's heading: the dice that it states, and what it says the column holds."""

import re
from functools import lru_cache
from typing import Literal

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
