"""Words a GM's note for a solo player, for whom the app has done the rolling."""

import re

from hexcrawl_tui.basics.text import sentence

_RULING = (
    r"\bDC ?\d|\dd\d+ (?:\w+ )?damage|\b(?:gives?|ha(?:s|ve)|with) (?:dis)?advantage\b"
    r"|\b(?:[Ff]ailure|[Oo]therwise|fall is)\b.*\dd\d"
)
_BRACKETED = re.compile(rf" ?\([^()]*(?:{_RULING})[^()]*\)")
_SENTENCE = re.compile(r"[^ \n].*?(?:[.!?][\"'”’]?(?= |$)|$)", re.MULTILINE)
# The longest opening of a clause that stands by itself, and comes before any ruling.
_OPENING = re.compile(rf"((?:(?!{_RULING}).)+)(?::|, and) ")
_FEWEST_WORDS = 3  # in an opening that is more than a label


def without_rulings(note: str) -> str:
    """Leave out of a note whatever tells a GM what to roll, and keep what is so."""
    lines = (_SENTENCE.findall(line) for line in _BRACKETED.sub("", note).splitlines())
    return "\n".join(filter(None, (" ".join(filter(None, map(_kept, one))) for one in lines)))


def _kept(text: str) -> str:
    if not re.search(_RULING, text):
        return text
    clauses = (_opening(one) if re.search(_RULING, one) else one for one in text.split("; "))
    return sentence("; ".join(filter(None, clauses)))


def _opening(clause: str) -> str:
    found = _OPENING.match(clause)
    return found[1] if found and len(found[1].split()) >= _FEWEST_WORDS else ""
