"""A table as its file has it, and the repairs that make every total give exactly one row."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from hexcrawl_tui.basics.dice import Dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import ranges
from hexcrawl_tui.basics.tables.ranges import OPEN, Span, flat_dice, range_text
from hexcrawl_tui.files.importers.result import quoted, some
from hexcrawl_tui.files.importers.tables.text import try_dice

_Remark = Callable[[str], None]  # adds a sentence about one table to the report


@dataclass(slots=True)
class DraftRow:
    """A row as its file has it."""

    text: str
    span: Span | None = None
    weight: int = 1  # counts only where there are no spans
    note: str = ""
    perception: int | None = None
    once: bool = False


@dataclass
class TableDraft:
    """A table before its dice and ranges are made to agree and its text is converted."""

    name: str
    entries: list[DraftRow]
    dice: str = ""  # as stated, right or wrong
    about: str = ""
    column: str = ""  # the heading of its results
    whole_row: bool = False  # Its rows join several columns.
    dice_unsure: bool = False  # They are from a title or sentence, so may not be the table's.
    rolls_again: bool = False  # Its own program throws again on a total that has no row.
    aliases: tuple[str, ...] = ()


def fit_ranges(draft: TableDraft, remark: _Remark) -> tuple[str, list[Span] | None]:
    """Return dice and ranges that agree, or no ranges for a table that goes by weights."""
    stated = try_dice(draft.dice) if draft.dice else None
    if draft.dice and not (stated and stated.sides):
        advice = "Write them like 2d6+1, 2d20kh1 or 4dF."
        raise Refusal(f"Its dice, {quoted(draft.dice)}, are not understood. {advice}")
    spans = [entry.span for entry in draft.entries if entry.span]
    if len(spans) < len(draft.entries):
        even = flat_dice(1, total := sum(entry.weight for entry in draft.entries)).text
        if stated and len(stated.totals) == total:
            return stated.text, None
        if stated:
            remark(f"it says {stated.text}, but its rows fill a {even}, which is rolled instead.")
        return "", None
    if len(spans) > 1 and spans[-1] == (-OPEN, spans[-2][1] + 1):
        spans[-1] = (spans[-1][1], OPEN)  # After `51-90`, `91-` runs upwards.
    spans = ranges.under_die(spans, stated)
    dice = _choose_dice(stated, spans, draft, remark)
    return _repair_ranges(dice, spans, draft.rolls_again, remark)


def _written_span(dice: Dice, spans: list[Span]) -> Span:
    """Return the lowest and highest total as the rows write them, which may be 00 and 99."""
    top = ranges.zero_face(spans, dice) if min(spans)[0] == 0 else None
    return (0, top - 1) if top else dice.span


def _choose_dice(
    stated: Dice | None, spans: list[Span], draft: TableDraft, remark: _Remark
) -> Dice:
    """Choose the stated dice, unless the rows show them to be another spelling or a slip."""
    ends = [end for span in spans for end in span if abs(end) != OPEN]
    low, high = min(ends), max(ends)
    covered = range_text(low, high)
    if not stated and max(spans) in ((21, OPEN), (101, OPEN)):
        raise Refusal(
            f"It has no die, and {high}+ may be the rest of a large one or need a modifier to a "
            f"d{high - 1}. Head the numbers with the die."
        )
    if not stated:
        dice = ranges.implied_dice(spans)
        remark(f"it has no die. Its rows cover {covered}, so {dice.text} is rolled.")
        return dice
    least, most = _written_span(stated, spans)
    short = min(spans)[0] > least or max(end for _, end in spans) < most
    beyond = [range_text(*span) for span in spans if span[1] < least or span[0] > most]
    if not short and not beyond:
        return stated
    has_open_end = len(ends) < 2 * len(spans)
    if not short and (not draft.dice_unsure or has_open_end or (not stated.is_flat and low != 1)):
        remark(f"{stated.text} cannot reach the rows at {some(beyond)} without a modifier.")
        return stated
    # Ranges that stop at 25 on a d100 may leave the rest to "nothing", or be half of a table.
    odd_end = high < most - 1 and high not in ranges.COMMON_SIDES
    stops_early = odd_end and any(a < b for a, b in spans)
    if by_digits := ranges.digit_dice(ends):
        dice = by_digits
    elif stated.is_flat and not beyond:
        if stops_early and not (has_open_end or draft.rolls_again):
            raise Refusal(
                f"It says {stated.text}, but its rows stop at {high}. "
                f'Add a row for {range_text(high + 1, most)}, such as "Nothing", or mend the die.'
            )
        # To roll again on a total with no row gives just these odds.
        dice = flat_dice(max(min(spans)[0], least), min(max(end for _, end in spans), most))
    elif least <= low and high <= most:
        return stated
    elif draft.dice_unsure or (stated.text.endswith("d66") and low == 1):
        dice = ranges.implied_dice(spans)
    else:
        raise Refusal(f"It says {stated.text}, but its rows cover {covered}. Mend one of them.")
    remark(f"it says {stated.text}, but its rows cover {covered}, so {dice.text} is rolled.")
    return dice


def _repair_ranges(
    dice: Dice, spans: list[Span], rolls_again: bool, remark: _Remark
) -> tuple[str, list[Span]]:
    """Close the gaps and overlaps between ranges, losing no row."""
    order = sorted(range(len(spans)), key=spans.__getitem__)
    repaired, gaps, overlaps = list(spans), [], []
    before, row_covered, totals = order[0], False, dice.totals
    for index in order[1:]:
        (low, high), reach = spans[index], repaired[before][1]
        if low <= reach:
            overlaps.append(range_text(low, min(high, reach)))
            if high <= reach:
                row_covered = True
                continue
            repaired[index] = (reach + 1, high)
        elif missed := totals[bisect_right(totals, reach) : bisect_left(totals, low)]:
            gaps.append(range_text(missed[0], missed[-1]))
            repaired[before] = (repaired[before][0], low - 1)
        before = index
    least, most = _written_span(dice, spans)
    low, first_end = repaired[order[0]]
    if low > least:
        gaps.insert(0, range_text(least, low - 1))
    # An open end tells `check` that the rows past the dice are for a modifier.
    repaired[order[0]] = (-OPEN if first_end < least else min(low, least), first_end)
    last_start, high = repaired[before]
    if high < most:
        gaps.append(range_text(high + 1, most))
    repaired[before] = (last_start, OPEN if last_start > most else max(high, most))
    places = {"a gap": gaps, "an overlap": overlaps}
    faults = [f"{fault} at {some(where)}" for fault, where in places.items() if where]
    found = f"its rows have {' and '.join(faults)}."
    if row_covered or (gaps and (dice.is_flat or rolls_again)):
        widths = _widths(dice, spans)
        repaired = [(end - n + 1, end) for n, end in zip(widths, accumulate(widths), strict=True)]
        dice = flat_dice(1, sum(widths))
        remark(f"{found} They are renumbered for {dice.text}, each keeping its share of the odds.")
    elif faults:
        remark(f"{found} The row next to them takes those totals.")
    if not dice.is_flat:
        _check_reachable(dice, repaired)
    return dice.text, repaired


def _check_reachable(dice: Dice, spans: list[Span]) -> None:
    """Refuse a row that has only totals that the dice skip, as a d66 skips 17."""
    for low, high in spans:
        within = low <= dice.span[1] and high >= dice.span[0]
        if within and bisect_left(dice.totals, low) == bisect_right(dice.totals, high):
            raise Refusal(f"{dice.text} cannot give {range_text(low, high)}. Mend that row.")


def _widths(dice: Dice, spans: list[Span]) -> list[int]:
    """Count the faces of one large die that give each range its share of the odds."""
    places = [(bisect_left(dice.totals, a), bisect_right(dice.totals, b)) for a, b in spans]
    if dice.is_flat:
        return [max(end - start, 1) for start, end in places]
    below, rarest = [0.0, *accumulate(dice.odds.values())], max(min(dice.odds.values()), 1e-4)
    return [max(round((below[end] - below[start]) / rarest), 1) for start, end in places]
