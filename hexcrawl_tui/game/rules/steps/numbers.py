"""Works out a rule file's numbers, which may name a column and be adjusted by circumstances."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hexcrawl_tui.basics.dice import Dice, parse_dice
from hexcrawl_tui.basics.text import capitalize, fold
from hexcrawl_tui.world.house import Value, When
from hexcrawl_tui.world.specs import Count

Exact = int | Fraction
_VERBS = {"set": "", "times": "times ", "plus": "plus ", "least": "at least ", "most": "at most "}
_NAMED = {
    "pace": "the pace's speed", "mode": "the mode's speed", "hex_miles": "the miles in a hex",
    "people": "the number of people", "skill": "the roller's own score",
}  # fmt: skip


class Adjustment(When, frozen=True, kw_only=True):
    """A change to a number. Its operations are applied in the order in which they are listed."""

    people: Count = 0  # It applies only to a party of at least this many.
    feet: Count | None = None  # It applies only if the slowest has no more than this speed.
    set: Value | None = None
    times: Value | None = None
    plus: Value | None = None
    least: Value | None = None
    most: Value | None = None

    def operations(self) -> Iterator[tuple[str, Value]]:
        for name in ("set", "times", "plus", "least", "most"):
            if (value := getattr(self, name)) is not None:
                yield name, value


Number = Value | tuple[Value | Adjustment, ...]  # a value, and then any adjustments


def average(dice: Dice) -> Exact:
    return Fraction(dice.mean).limit_denominator(100)


class Circumstances(NamedTuple):
    """What holds at one moment: the words that `when` can name, and the values of names."""

    words: frozenset[str]
    values: Mapping[str, Value | Fraction]
    people: int
    feet: int  # the slowest traveller's speed

    def adding(self, *words: str) -> "Circumstances":
        return self._replace(words=self.words.union(words))

    def work_out(self, number: Number, roll: Callable[[Dice], Exact] = average) -> Exact:
        """Give a number's value. Dice in it go to `roll`, unless a later `set` replaces them."""
        operations: list[tuple[str, Value]] = []
        for part in number if isinstance(number, tuple) else (number,):
            if not isinstance(part, Adjustment):
                operations = [("set", part)]
            elif self._applies(part):
                operations = [*(operations if part.set is None else ()), *part.operations()]
        total: Exact = 0
        for name, written in operations:
            total = _OPERATIONS[name](total, self._value(written, roll))
        return total

    def _applies(self, adjustment: Adjustment) -> bool:
        slow_enough = adjustment.feet is None or self.feet <= adjustment.feet
        return adjustment.holds(self.words) and self.people >= adjustment.people and slow_enough

    def _value(self, written: Value, roll: Callable[[Dice], Exact]) -> Exact:
        named = self.values.get(fold(written), written) if isinstance(written, str) else written
        value = named if isinstance(named, int | Fraction) else parse_value(named)
        return roll(value) if isinstance(value, Dice) else value


_OPERATIONS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "set": lambda total, value: value,
    "times": lambda total, value: total * value,
    "plus": lambda total, value: total + value,
    "least": max,
    "most": min,
}


@lru_cache(maxsize=1024)
def parse_value(written: Value) -> Exact | Dice:
    """Read `3`, `1.5` or `2/3` exactly, or else dice. Refuses anything else."""
    try:
        fraction = Fraction(str(written))
    except (ValueError, ZeroDivisionError):
        return parse_dice(str(written))
    return fraction.numerator if fraction.denominator == 1 else fraction


def values_in(number: Number) -> Iterator[Value]:
    """List every value that a number mentions."""
    for part in number if isinstance(number, tuple) else (number,):
        if isinstance(part, Adjustment):
            yield from (value for _, value in part.operations())
        else:
            yield part


def exact_text(number: Exact) -> str:
    """Write a number as `4`, `2/3` or `1 1/2`."""
    whole, rest = divmod(number, 1)
    return " ".join(str(part) for part in (whole, rest) if part) or "0"


def number_text(number: Number) -> str:
    """Say a number in words, as in `24 (times 3/2 when road)`."""
    base, *texts = (
        _adjustment_text(one) if isinstance(one, Adjustment) else _value_text(one)
        for one in (number if isinstance(number, tuple) else (number,))
    )
    return f"{base} ({'; '.join(texts)})" if texts else base


def _value_text(value: Value) -> str:
    """Write a value. A name is that of a column, or of something else that has a number."""
    if not isinstance(value, str) or any(map(str.isdecimal, value)):
        return str(value)
    return _NAMED.get(fold(value), f"the {capitalize(value)} figure")


def _adjustment_text(adjustment: Adjustment) -> str:
    parts = [
        f"{_VERBS[name]}{_value_text(value)}".replace("plus -", "less ")
        for name, value in adjustment.operations()
    ]
    if adjustment.people:
        parts.append(f"with {adjustment.people} or more people")
    if adjustment.feet is not None:
        parts.append(f"at speed {adjustment.feet} or less")
    return " ".join([*parts, adjustment.condition_text()]).strip()
