"""Makes a draft's dice and ranges agree, so that every total gives exactly one row."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate

from hexcrawl_tui.dice import Dice, TooManyDice, parse_dice
from hexcrawl_tui.dice.expression import MAX_SIDES
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.importers.result import quoted, some
from hexcrawl_tui.importers.tables.draft import Draft, Span
from hexcrawl_tui.tables.ranges import OPEN, range_text

Say = Callable[[str], None]
COMMON_SIDES = (4, 6, 8, 10, 12, 20)


def numbered(draft: Draft, say: Say) -> tuple[str, list[Span] | None]:
    """The dice, and each entry's range. Without ranges, the entries go by their weights."""
    stated = _stated(draft.dice, say)
    spans = [entry.span for entry in draft.entries if entry.span]
    if len(spans) < len(draft.entries):
        total = sum(entry.weight for entry in draft.entries)
        _check_size(total)
        if stated and len(stated.totals) == total:
            return stated.text, None
        if stated:
            say(f"it says {stated.text}, but its rows fill a d{total}, which is rolled instead.")
        return "", None
    if spans[-2:] == [(9, 9), (0, 0)] or (spans[-1] == (0, 0) and max(spans)[1] == 9):
        spans[-1] = (10, 10)  # A d10 shows its ten as 0.
    dice = _fitting(stated, spans, say)
    return _mended(dice, spans, say)


def _stated(text: str, say: Say) -> Dice | None:
    try:
        dice = parse_dice(text)
        return dice if dice.sides and dice.totals else None
    except TooManyDice:
        raise
    except Refusal:
        if text:
            say(f"its dice, {quoted(text)}, cannot be rolled here.")
        return None


def _fitting(stated: Dice | None, spans: list[Span], say: Say) -> Dice:
    """The stated dice if they suit the rows, or else the dice that the rows imply."""
    ends = [end for span in spans for end in span if abs(end) != OPEN]
    low, high = min(ends), max(ends)
    open_ended = len(ends) < 2 * len(spans)
    if stated:
        least, most = stated.span
        short = min(spans)[0] > least or max(end for _, end in spans) < most
        beyond = [range_text(*span) for span in spans if span[1] < least or span[0] > most]
        if not short and not beyond:
            return stated
        if not short and beyond and (open_ended or not stated.is_flat) and low != 1:
            say(f"{stated.text} cannot reach the rows at {some(beyond)} without a modifier.")
            return stated
        if short and not stated.is_flat and least <= low and high <= most:
            say(f"its rows cover {low}-{high}, so the end rows take the rest of {stated.text}.")
            return stated
    _check_size(high - low + 1)
    if stated:  # A plain die that is too large or too small is still no bell curve.
        dice = _by_digits(ends) or (_flat(low, high) if stated.is_flat else _implied(spans))
    else:
        dice = _by_digits(ends) or _implied(spans)
    covered = range_text(low, high)
    if stated:
        say(f"it says {stated.text}, but its rows cover {covered}, so {dice.text} is rolled.")
    else:
        say(f"it has no die. Its rows cover {covered}, so {dice.text} is rolled.")
    return dice


def _by_digits(ends: list[int]) -> Dice | None:
    """d66 and its kin, where a die is read for each digit."""
    low, digits = str(min(ends)), str(max(ends))
    if low not in ("11", "111") or len(digits) != len(low) or min(digits) < "4":
        return None
    pairs = (pair for end in ends for pair in zip(str(end), digits, strict=True))
    if not all("1" <= digit <= top for digit, top in pairs):
        return None
    places = zip(digits, ("x100", "x10", "")[-len(digits) :], strict=True)
    return parse_dice("d66" if digits == "66" else "+".join(f"d{a}{b}" for a, b in places))


def _implied(spans: list[Span]) -> Dice:
    """The likeliest dice for rows that run so. An open end, as in `10+`, reaches a real die's."""
    (low, first_end), (last_start, high) = min(spans), max(spans, key=lambda span: span[1])
    top = max(last_start, 1) if high == OPEN else high
    if low in (-OPEN, 2) and 7 <= top <= 12 and (high == OPEN or top == 12):
        return parse_dice("2d6")
    if low == -OPEN:
        low = min(first_end, 1)
    if high == OPEN:
        high = next((sides for sides in COMMON_SIDES if sides >= top), top)
    if 2 <= low <= 4 and high % low == 0 and high // low in COMMON_SIDES:
        return parse_dice(f"{low}d{high // low}")
    return _flat(low, high)


def _flat(low: int, high: int) -> Dice:
    sides = high - low + 1
    _check_size(sides)
    die = "d66k1" if sides == 66 else f"d{sides}"  # A plain `d66` is two dice.
    return parse_dice(die if low == 1 else f"{die}{low - 1:+}")


def _check_size(sides: int) -> None:
    if sides > MAX_SIDES:
        raise Refusal(f"Its rows need a die of {sides:,} sides, and the limit is {MAX_SIDES:,}.")


def _mended(dice: Dice, spans: list[Span], say: Say) -> tuple[str, list[Span]]:
    """The ranges without gaps and overlaps. No row is lost."""
    order = sorted(range(len(spans)), key=spans.__getitem__)
    mended, gaps, overlaps = list(spans), [], []
    before, hidden = order[0], False
    for index in order[1:]:
        (low, high), reach = spans[index], mended[before][1]
        if low <= reach:
            overlaps.append(range_text(low, min(high, reach)))
            if high <= reach:
                hidden = True
                continue
            mended[index] = (reach + 1, high)
        elif missed := dice.totals[
            bisect_right(dice.totals, reach) : bisect_left(dice.totals, low)
        ]:
            gaps.append(range_text(missed[0], missed[-1]))
            mended[before] = (mended[before][0], low - 1)
        before = index
    faults = [f"a gap at {some(gaps)}"] * bool(gaps)
    faults += [f"an overlap at {some(overlaps)}"] * bool(overlaps)
    found = f"its rows have {' and '.join(faults)}."
    if hidden or (gaps and dice.is_flat):
        widths = _widths(dice, spans)
        mended = [(end - n + 1, end) for n, end in zip(widths, accumulate(widths), strict=True)]
        dice = _flat(1, sum(widths))
        say(f"{found} They are renumbered for {dice.text}, each keeping its share of the odds.")
    elif faults:
        say(f"{found} The lower row takes those totals.")
    return dice.text, mended


def _widths(dice: Dice, spans: list[Span]) -> list[int]:
    """How many faces of one large die each range deserves."""
    places = [(bisect_left(dice.totals, a), bisect_right(dice.totals, b)) for a, b in spans]
    if dice.is_flat:
        return [max(end - start, 1) for start, end in places]
    below, rarest = [0.0, *accumulate(dice.odds.values())], max(min(dice.odds.values()), 1e-4)
    return [max(round((below[end] - below[start]) / rarest), 1) for start, end in places]
