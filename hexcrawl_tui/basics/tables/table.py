"""A table as it is written, and as it is rolled."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Annotated
from zlib import crc32

from msgspec import Meta, Struct

from hexcrawl_tui.basics.dice import Dice, is_dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.tables.ranges import (
    OPEN,
    Span,
    implied_dice,
    parse_range,
    range_text,
    under_die,
    zero_face,
)

SMALL_DIE = 1000  # sides


class Gives(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """What a row or a feature has for the party. An amount is a number or dice."""

    coin: str | int = ""
    rations: str | int = ""
    days: str | int = ""  # of food for the whole party
    items: tuple[str, ...] = ()
    when: str = ""  # what the party must do for it. With nothing, it is theirs.

    def __post_init__(self) -> None:
        check_amounts(coin=self.coin, rations=self.rations, days=self.days)


def check_amounts(**amounts: str | int) -> None:
    """Refuse, as msgspec expects, an amount that is not dice, a number or a bracket."""
    for key, amount in amounts.items():
        if amount and "[" not in (text := str(amount)) and not is_dice(text):
            raise ValueError(f'{key} takes a number or dice, such as "2d4", not "{text[:80]}"')


class Errand(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """What a row asks for, and where that leads. With no place named, one is generated."""

    text: str
    settlement: bool = False  # It leads to the nearest one.
    hex: str = ""  # or to this hex
    place: str = ""  # or to a new place of this name
    creature: str = ""  # that holds the new place, and must be dealt with
    number: str | int = ""
    ending: str = ""  # read aloud on getting there

    def __post_init__(self) -> None:
        check_amounts(number=self.number)
        if sum(map(bool, (self.settlement, self.hex, self.place))) > 1:
            raise ValueError("an errand leads to a settlement, a hex or a place. Keep one of them")
        if self.creature and not self.place:
            raise ValueError('an errand\'s creature needs a lair, such as place = "The Den"')
        try:
            if self.hex:
                parse_hex(self.hex)
        except Refusal as error:
            raise ValueError(str(error)) from None


class Row(
    Struct,
    frozen=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    kw_only=True,
    cache_hash=True,
):
    roll: str | int | None = None  # Without one, a row takes the next `weight` totals.
    name: str = ""
    text: str = ""
    note: str = ""  # for the GM alone
    kind: str = ""  # a tag by which generators choose a table to go on with
    perception: int | None = None  # passive; a row that has one is a creature
    reaction: str | bool = True  # a creature's: rolled, left out, or these words
    quiet: bool = False
    weight: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    once: bool = False  # never twice within one result
    creature: str = ""  # what it fights as, by its name in the bestiary
    number: str | int = ""  # dice. If the row has a bracket with the same dice, it is that roll.
    gives: Gives | None = None
    unique: bool = False  # one particular scene, which comes up once in a campaign
    id: str = ""  # Optional: it says which scene this is, however much else is edited.
    asks: str | Errand = ""  # an errand to somewhere else, which can be taken up as a thread
    tags: str = ""  # words that it makes true of a generated place
    needs: str = ""  # words that must be true of a place for it to be dealt there

    def __post_init__(self) -> None:
        if self.number:
            check_amounts(number=self.number)

    @property
    def scene(self) -> str:
        """What a unique row is remembered by."""
        return self.id or f"{crc32(f'{self.name} {self.text}'.encode()):08x}"


class TableSpec(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A `[tables.NAME]`, as it is written."""

    dice: str = ""  # Without any, one die as large as the rows need.
    about: str = ""
    aliases: tuple[str, ...] = ()  # other names by which brackets may call it
    extend: bool = False  # add to the built-in table of this name instead of replacing it
    rows: tuple[str | Row, ...]


class Table:
    """Rows with their ranges worked out."""

    def __init__(self, name: str, spec: TableSpec) -> None:
        self.name, self.spec = name, spec

    @cached_property
    def rows(self) -> list[Row]:
        return [Row(text=row) if isinstance(row, str) else row for row in self.spec.rows]

    @cached_property
    def numbered(self) -> bool:
        return any(isinstance(row, Row) and row.roll is not None for row in self.spec.rows)

    @cached_property
    def ranges(self) -> list[Span]:
        if self._goes_by_weight:
            ends = accumulate(row.weight for row in self.rows)
            return [(end - row.weight + 1, end) for row, end in zip(self.rows, ends, strict=True)]
        totals = parse_dice(self.spec.dice).totals if self.spec.dice else [1]
        ranges, last = [], totals[0] - 1
        for number, row in enumerate(self.rows, 1):
            if row.roll is None:
                at = bisect_right(totals, last)
                taken = totals[at : at + row.weight] or [last + 1, last + row.weight]
                ranges.append((taken[0], taken[-1]))
            else:
                try:
                    ranges.append(parse_range(row.roll))
                except Refusal as error:
                    raise Refusal(f"row {number}: {error}") from None
            last = ranges[-1][1]
        return under_die(ranges, parse_dice(self.spec.dice) if self.spec.dice else None)

    @cached_property
    def dice(self) -> Dice:
        if self.spec.dice:
            return parse_dice(self.spec.dice)
        return implied_dice(self.ranges) if self.numbered else Dice.flat(self.ranges[-1][1])

    @cached_property
    def _zero_face(self) -> int | None:
        """The total that counts as 0, where the first row is such as `00-09`."""
        return zero_face(self.ranges, self.dice) if min(self.ranges)[0] == 0 else None

    @cached_property
    def _order(self) -> tuple[list[int], list[int]]:
        order = sorted(range(len(self.rows)), key=self.ranges.__getitem__)
        return [self.ranges[index][0] for index in order], order

    @cached_property
    def rows_by_face(self) -> list[Row]:
        """The row for each face of the die. Empty unless a roll is one throw of a small die."""
        if not self._goes_by_weight or any(row.once for row in self.rows):
            return []
        if sum(row.weight for row in self.rows) > SMALL_DIE:
            return []
        return [row for row in self.rows for _ in range(row.weight)]

    def index(self, total: int) -> int:
        """Find which row a total gives. One past either end takes the end row."""
        lows, order = self._order
        total = 0 if total == self._zero_face else total
        return order[max(bisect_right(lows, total) - 1, 0)]

    def row(self, total: int) -> Row:
        return self.rows[self.index(total)]

    def odds(self, dice: Dice | None = None, modifier: int = 0) -> list[float]:
        """Give the chance of each row."""
        chances = [0.0] * len(self.rows)
        for total, chance in (dice or self.dice).odds.items():
            chances[self.index(total + modifier)] += chance
        return chances

    def faults(self) -> Iterator[str]:
        """Yield all that is wrong: bad dice or ranges, gaps, overlaps and unreachable rows."""
        if not self.spec.rows:
            yield "it has no rows. Add one, or remove the table."
            return
        try:
            yield from self.gaps_and_overlaps
            yield from self._unreachable_rows()
        except Refusal as error:
            yield str(error)

    @property
    def _goes_by_weight(self) -> bool:
        return not self.numbered and not self.spec.dice

    @cached_property
    def totals(self) -> Sequence[int]:
        """Every total of the dice, as the rows write it."""
        return self.dice.totals if self._zero_face is None else range(self._zero_face)

    def totals_in(self, low: int, high: int) -> Sequence[int]:
        return self.totals[bisect_left(self.totals, low) : bisect_right(self.totals, high)]

    @cached_property
    def gaps_and_overlaps(self) -> list[str]:
        """The totals that no row holds, or two do. They skew every roll of the table."""
        if self._goes_by_weight:
            return []
        found: list[str] = []

        def check_gap(low: int, high: int, rows: str) -> None:
            if missed := self.totals_in(low, high):
                gap = range_text(missed[0], missed[-1])
                found.append(f"{rows} leave a gap at {gap}. Widen one, or add a row.")

        before, *order = self._order[1]
        start, reach = self.ranges[before]
        for index in order:
            low, high = self.ranges[index]
            rows = f"rows {before + 1} and {index + 1}"
            if low <= reach:
                shared = range_text(low, min(high, reach))
                found.append(f"{rows} overlap at {shared}. Give each total to one row.")
            else:
                check_gap(reach + 1, low - 1, rows)
            if high > reach:
                reach, before = high, index
        if not self.spec.extend:  # Added rows have only their widths to give.
            for low, high in ((-OPEN, start - 1), (reach + 1, OPEN)):
                check_gap(low, high, f"on {self.dice.text}, its rows")
        return found

    def _unreachable_rows(self) -> Iterator[str]:
        """Report rows that cannot come up, except past an open end, where a modifier may reach."""
        if self._goes_by_weight:
            return
        least, most = self.totals[0], self.totals[-1]
        open_below = any(low == -OPEN for low, _ in self.ranges)
        open_above = any(high == OPEN for _, high in self.ranges)
        for number, (low, high) in enumerate(self.ranges, 1):
            for_a_modifier = (open_below and high < least) or (open_above and low > most)
            if not for_a_modifier and not self.totals_in(low, high):
                yield (
                    f"row {number} can never come up, as {self.dice.text} cannot give "
                    f"{range_text(low, high)}. Correct the dice or the row. If it is for a "
                    f"modifier, leave the end row's range open, as in {most + 1}+."
                )
