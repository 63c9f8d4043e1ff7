"""Small pieces of English, and the cleaning of users' text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from hexcrawl_tui.basics.errors import Refusal, suggest

_LONG_NAME = 8  # A name of this many letters is still recognised with two typing mistakes.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WORD = re.compile(r"[^\W_]+")
_NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS, 1)}


def printable(text: str) -> str:
    """Remove anything that a terminal would obey. Line feeds stay."""
    if text.isprintable():  # much the quicker test
        return text
    return _CONTROL.sub(lambda found: " " if found[0] == "\t" else "", text)


def one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:  # as nearly all is
        return text.strip()
    return " ".join(printable(text).split())


def nfc(text: str) -> str:
    """Join each accent to its letter, as it is when typed."""
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """Give the form in which names are compared: any case, either spelling of an accent."""
    return nfc(text.strip()).casefold()


def find(word: str, names: Iterable[str]) -> str | None:
    """Find the one of `names` that `word` means."""
    wanted = fold(word)
    return next((name for name in names if fold(name) == wanted), None)


def pick(word: str, names: Iterable[str], what: str) -> str:
    """Find the one of `names` that `word` means, or refuse and say what it could have been."""
    names = list(names)
    if (name := find(word, names)) is None:
        raise Refusal(f'There is no {what} "{word[:80]}". {suggest(word, names)}')
    return name


def misspelling_of(word: str, known: Iterable[str]) -> str | None:
    """Find the known name that `word` is a typing mistake for.

    This is stricter than `suggest`, which would take "guard" for "guide" and "deception" for
    "perception".
    """
    for name in known:
        mistakes = 2 if len(name) >= _LONG_NAME and name[0] == word[:1] else 1
        if _is_within(mistakes, word, name):
            return name
    return None


def _is_within(mistakes: int, a: str, b: str) -> bool:
    """Whether so many wrong, extra, missing or swapped letters account for the difference."""
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    if a == b or not mistakes:
        return a == b
    mended = (a[1:], b[1:]), (a[1:], b), (a, b[1:]), (a[1:2] + a[:1] + a[2:], b)
    return any(_is_within(mistakes - 1, *pair) for pair in mended)


def parse_int(word: str, what: str, low: int = 0, high: int = 1_000_000) -> int:
    """Read a typed whole number. `what` names it in the refusal."""
    if not re.fullmatch(r"[+-]?\d{1,12}", word.strip()) or not low <= int(word) <= high:
        raise Refusal(f'{what} takes a whole number from {low} to {high}, not "{word[:80]}".')
    return int(word)


def parse_amount(value: str, key: str, now: int) -> int:
    """Read a number or, if it has a sign, a change to the number `now`."""
    if value.strip()[:1] in ("+", "-"):
        return now + parse_int(value, key, -now)
    return parse_int(value, key)


def parse_bool(word: str, what: str) -> bool:
    """Read a typed yes or no. `what` names it in the refusal."""
    if fold(word) not in ("yes", "y", "true", "on", "no", "n", "false", "off"):
        raise Refusal(f'{what} takes yes or no, not "{word[:80]}".')
    return fold(word) in ("yes", "y", "true", "on")


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("x", "ch", "ss")) else "s")


def count(number: int, noun: str, many: str = "") -> str:
    """Write a number with its noun: `1 hex`, `2 hexes`."""
    return f"{number} {noun if number == 1 else many or plural(noun)}"


def in_words(number: int) -> str:
    """Spell a number from 1 to 99. Any other stays in figures."""
    if not 0 < number < 100:
        return str(number)
    if number < 20:
        return _NUMBERS[number - 1]
    tens, units = divmod(number, 10)
    return f"{_TENS[tens - 2]}-{_NUMBERS[units - 1]}" if units else _TENS[tens - 2]


def mid_sentence(name: str) -> str:
    """Write a name as it stands within a sentence: "the Old Mill"."""
    return "the" + name.removeprefix("The") if name.startswith("The ") else name


def listing(words: Iterable[str]) -> str:
    """Join words as `a, b and c`."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def join_parts(*parts: str, between: str = " ") -> str:
    """Join those of `parts` that are not empty."""
    return between.join(filter(None, parts))


def capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Give text a capital and a full stop, unless it has its own."""
    text = capitalize(text.strip())
    last = text.rstrip("\"'”’")[-1:]
    return text + "." if last.isalnum() or last == ")" else text


def slug(title: str) -> str:
    """Make a file name from a title."""
    return "-".join(_WORD.findall(fold(title)))[:60] or "untitled"


def snake_case(words: str) -> str:
    """Give `animal_handling` for `Animal handling` or `animal-handling`."""
    return fold(words).replace(" ", "_").replace("-", "_")
