"""What the numbers beside a table's rows mean, whether typed, in TOML or imported."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from hexcrawl_tui.basics.dice import MAX_SIDES, Dice, TooManyDice, parse_dice
from hexcrawl_tui.basics.errors import Refusal

Span = tuple[int, int]  # the lowest and the highest total of a row

OPEN = 10**9  # The far end of `11+` and `<=2`.
COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100, 1000)
_TOP_AS_ZERO = (10, 100, 1000)  # These dice show their highest face as 0, 00 or 000.

_NUMBER = r"(-?\d{1,8})"
_RANGE = rf"{_NUMBER}(?:\s*(?:[-‐‑‒–—,]|to|or|\.\.)\s*{_NUMBER})?"
_LIST = r"\d{1,8}(?:(?:\s*,\s*|,? or )\d{1,8}){2,}"
_MORE = r"(?:or|and|&) (?:more|higher|above|over|greater|better|up)"
_LESS = r"(?:or|and|&) (?:less|lower|below|under|fewer)"
OPEN_END = rf"{_MORE}|{_LESS}"  # the words that may follow a number
_UPWARDS = rf"{_NUMBER}\s*(?:\+|{_MORE})|(?:≥|>=)\s*{_NUMBER}"
_DOWNWARDS = rf"{_NUMBER}\s*(?:-|{_LESS})|(?:≤|<=|up to)\s*{_NUMBER}"
_BEYOND = rf"([<>])\s*{_NUMBER}"


@lru_cache(maxsize=1024)
def parse_range(cell: str | int) -> Span:
    """Read a range as books print it: `4`, `01-05`, `96-00`, `7-0`, `11+`, `≤2`.

    What a lone `0` means depends on the die and the other rows: see `under_die`.
    """
    text = str(cell).strip().lower().replace("−", "-")
    text = re.sub(r"^[‐‑‒–—](?=\d)", "-", re.sub(r"(?<!\d)\+(?=\d)", "", text))
    if not text.startswith("-"):
        text = text.replace("--", "-")  # a typed dash, where it cannot be a minus
    if found := re.fullmatch(_RANGE, text):
        low, high = _ends(found[1], found[2] or found[1])
        if low <= high:
            return low, high
        raise Refusal(f'The range "{cell}" runs backwards. Put the lower number first.')
    if re.fullmatch(_LIST, text):
        faces = re.findall(r"\d+", text)
        steps = [_ends(*pair) for pair in pairwise(faces)]
        if all(high == low + 1 for low, high in steps):
            return steps[0][0], steps[-1][1]
    if found := re.fullmatch(_UPWARDS, text):
        return int(found[1] or found[2]), OPEN
    if found := re.fullmatch(_DOWNWARDS, text):
        return -OPEN, int(found[1] or found[2])
    if found := re.fullmatch(_BEYOND, text):
        return (int(found[2]) + 1, OPEN) if found[1] == ">" else (-OPEN, int(found[2]) - 1)
    raise Refusal(f'"{text[:40]}" is not a range. Write it like 4, 1-5, 96-00 or 11+.')


def _ends(first: str, last: str) -> Span:
    low, high = int(first), int(last)
    if high == 0 and low > 0:  # 7-0, 91-0 and 96-00
        return low, 10 ** max(len(first), len(last))
    if first == last and last in ("00", "000"):
        return 10 ** len(last), 10 ** len(last)
    return low, high


def range_text(low: int, high: int) -> str:
    if low == -OPEN or high == OPEN:
        return f"{low}+" if high == OPEN else f"<={high}"
    return str(low) if low == high else f"{low}{' to ' if low < 0 else '-'}{high}"


def zero_face(spans: Sequence[Span], dice: Dice | None) -> int | None:
    """Find the total that these rows write as zero: the 10 of a d10, if no row has a 10."""
    if dice:
        top = dice.span[1] if dice.is_flat and dice.span[0] == 1 else 0
    elif min(spans)[0] >= 0:
        top = max(high for _, high in spans) + 1
    else:
        return None
    if top not in _TOP_AS_ZERO or any(low <= top <= high for low, high in spans):
        return None
    return top


def under_die(spans: Sequence[Span], dice: Dice | None) -> list[Span]:
    """Give a row of `0` or `00` the highest face of its die. `dice` are those stated, if any."""
    if (top := zero_face(spans, dice)) is None:
        return list(spans)
    zeros = [(0, 0), *((face, face) for face in _TOP_AS_ZERO if face > top)]
    return [(top, top) if span in zeros else span for span in spans]


def implied_dice(spans: Sequence[Span]) -> Dice:
    """Guess the dice from the rows' ranges. An open end, as in `91+`, reaches a real die's top."""
    (low, first_end), (last_start, high) = min(spans), max(spans, key=lambda span: span[1])
    ends = [end for span in spans for end in span if abs(end) != OPEN]
    if high == OPEN and low in (11, 111):
        ends.append(low * 6)
    if by_digits := digit_dice(ends):
        return by_digits
    top = max(last_start, 1) if high == OPEN else high
    if low in (-OPEN, 2) and 7 <= top <= 12 and (high == OPEN or top == 12):
        return parse_dice("2d6")
    if low == -OPEN:
        low = min(first_end, 1)
    if 2 <= low <= 4:  # as many dice as the lowest total
        for sides in COMMON_SIDES:
            if sides <= 20 and (low * sides >= top if high == OPEN else low * sides == top):
                return parse_dice(f"{low}d{sides}")
    if high == OPEN:
        high = next((sides for sides in COMMON_SIDES if sides >= top), top)
    if low == 0 and high + 1 in _TOP_AS_ZERO:
        return flat_dice(1, high + 1)
    return flat_dice(low, high)


def digit_dice(ends: Sequence[int]) -> Dice | None:
    """Give dice that are read a digit each, such as d66, if the rows' ends fit them."""
    low, digits = str(min(ends)), str(max(ends))
    if low not in ("11", "111") or len(digits) != len(low) or min(digits) < "4":
        return None
    pairs = (pair for end in ends for pair in zip(str(end), digits, strict=True))
    if not all("1" <= digit <= top for digit, top in pairs):
        return None
    places = zip(digits, ("x100", "x10", "")[-len(digits) :], strict=True)
    return parse_dice("d66" if digits == "66" else "+".join(f"d{a}{b}" for a, b in places))


def flat_dice(low: int, high: int) -> Dice:
    """Make one die that gives every total from `low` to `high` the same chance."""
    sides = high - low + 1
    if sides > MAX_SIDES:
        raise TooManyDice(
            f"Its rows need a die of {sides:,} sides, and the limit is {MAX_SIDES:,}."
        )
    die = Dice.flat(sides)
    return die if low == 1 else parse_dice(f"{die.text}{low - 1:+}")
