"""Words a GM's note for a solo player, for whom the app has done the rolling."""

import re

from hexcrawl_tui.basics.text import join_parts, sentence

_RULING = (
    r"\bDC ?\d|\dd\d+ (?:\w+ )?damage|\b(?:gives?|ha(?:s|ve)|with) (?:dis)?advantage\b"
    r"|\b(?:[Ff]ailure|[Oo]therwise|fall is)\b.*\dd\d"
)
_BRACKETED = rf" ?\([^()]*(?:{_RULING})[^()]*\)"
_HEADING = re.compile(r"\(([^()]+)\) ")  # says what a generated line is about
_SENTENCE = r"\S.*?(?:[.!?][\"'”’]?(?= |$)|$)"
# The longest opening of a clause that stands by itself, and comes before any ruling.
_OPENING = rf"((?:(?!{_RULING}).)+)(?::|, and) "
_FEWEST_WORDS = 3  # in an opening that is more than a label


def without_rulings(note: str) -> str:
    """Leave out of a note whatever tells a GM what to roll, and keep what is so."""
    lines = map(_kept_line, re.sub(_BRACKETED, "", note).splitlines())
    return "\n".join(filter(None, lines))


def _kept_line(line: str) -> str:
    heading = _HEADING.match(line)
    sentences = re.findall(_SENTENCE, line[heading.end() :] if heading else line)
    kept = join_parts(*map(_kept_sentence, sentences))
    return f"{heading[1]}: {kept}" if heading and kept else kept


def _kept_sentence(text: str) -> str:
    if not re.search(_RULING, text):
        return text
    clauses = (_opening(one) if re.search(_RULING, one) else one for one in text.split("; "))
    return sentence("; ".join(filter(None, clauses)))


def _opening(clause: str) -> str:
    found = re.match(_OPENING, clause)
    return found[1] if found and len(found[1].split()) >= _FEWEST_WORDS else ""
