"""Makes a draft's dice and ranges agree, so that every total gives exactly one row."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate

from hexcrawl_tui.dice import Dice, TooManyDice, parse_dice
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.importers.result import quoted, some
from hexcrawl_tui.importers.tables.draft import Draft
from hexcrawl_tui.tables.ranges import (
    OPEN,
    Span,
    digit_dice,
    flat_dice,
    implied_dice,
    range_text,
    under_die,
    zero_face,
)

Say = Callable[[str], None]


def numbered(draft: Draft, say: Say) -> tuple[str, list[Span] | None]:
    """The dice, and each entry's range. Without ranges, the entries go by their weights."""
    stated = _stated(draft.dice)
    spans = [entry.span for entry in draft.entries if entry.span]
    if len(spans) < len(draft.entries):
        even = flat_dice(1, total := sum(entry.weight for entry in draft.entries))
        if stated and len(stated.totals) == total:
            return stated.text, None
        if stated:
            say(f"it says {stated.text}, but its rows fill a {even.text}, which is rolled instead.")
        return "", None
    spans = under_die(spans, stated)
    dice = _fitting(stated, spans, draft.hinted, say)
    return _mended(dice, spans, draft.rolls_again, say)


def _stated(text: str) -> Dice | None:
    if not text:
        return None
    try:
        if (dice := parse_dice(text)).sides:
            return dice
    except TooManyDice as error:
        raise Refusal(f"{quoted(text)} is past the limit. {error}") from None
    except Refusal:
        pass
    raise Refusal(
        f"Its dice, {quoted(text)}, are not understood. Write them like 2d6+1, 2d20kh1 or 4dF."
    )


def _fitting(stated: Dice | None, spans: list[Span], hinted: bool, say: Say) -> Dice:
    """The stated dice, unless the rows show them to be another spelling or a slip."""
    ends = [end for span in spans for end in span if abs(end) != OPEN]
    low, high = min(ends), max(ends)
    covered = range_text(low, high)
    if not stated:
        dice = implied_dice(spans)
        say(f"it has no die. Its rows cover {covered}, so {dice.text} is rolled.")
        return dice
    least, most = stated.span
    if min(spans)[0] == 0 and zero_face(spans, stated):
        least, most = 0, most - 1
    short = min(spans)[0] > least or max(end for _, end in spans) < most
    beyond = [range_text(*span) for span in spans if span[1] < least or span[0] > most]
    if not short and not beyond:
        return stated
    has_open_end = len(ends) < 2 * len(spans)
    if not short and (not hinted or has_open_end or (not stated.is_flat and low != 1)):
        say(f"{stated.text} cannot reach the rows at {some(beyond)} without a modifier.")
        return stated
    if by_digits := digit_dice(ends):
        dice = by_digits
    elif stated.is_flat and not beyond:  # To roll again on a total with no row gives these odds.
        dice = flat_dice(max(min(spans)[0], least), min(max(end for _, end in spans), most))
    elif least <= low and high <= most:
        return stated
    elif hinted:
        dice = implied_dice(spans)
    else:
        raise Refusal(f"It says {stated.text}, but its rows cover {covered}. Mend one of them.")
    say(f"it says {stated.text}, but its rows cover {covered}, so {dice.text} is rolled.")
    return dice


def _mended(dice: Dice, spans: list[Span], rolls_again: bool, say: Say) -> tuple[str, list[Span]]:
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
    (least, most), (low, first_end) = dice.span, mended[order[0]]
    if low > least:
        gaps.insert(0, range_text(least, low - 1))
        mended[order[0]] = (least, first_end)
    last_start, high = mended[before]
    if high < most and not (low == 0 and zero_face(spans, dice)):
        gaps.append(range_text(high + 1, most))
        mended[before] = (last_start, most)
    places = {"a gap": gaps, "an overlap": overlaps}
    faults = [f"{fault} at {some(totals)}" for fault, totals in places.items() if totals]
    found = f"its rows have {' and '.join(faults)}."
    if hidden or (gaps and (dice.is_flat or rolls_again)):
        widths = _widths(dice, spans)
        mended = [(end - n + 1, end) for n, end in zip(widths, accumulate(widths), strict=True)]
        dice = flat_dice(1, sum(widths))
        say(f"{found} They are renumbered for {dice.text}, each keeping its share of the odds.")
    elif faults:
        say(f"{found} The row next to them takes those totals.")
    return dice.text, mended


def _widths(dice: Dice, spans: list[Span]) -> list[int]:
    """How many faces of one large die each range deserves."""
    places = [(bisect_left(dice.totals, a), bisect_right(dice.totals, b)) for a, b in spans]
    if dice.is_flat:
        return [max(end - start, 1) for start, end in places]
    below, rarest = [0.0, *accumulate(dice.odds.values())], max(min(dice.odds.values()), 1e-4)
    return [max(round((below[end] - below[start]) / rarest), 1) for start, end in places]
