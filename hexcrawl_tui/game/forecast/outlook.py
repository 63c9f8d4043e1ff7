"""What a forecast finds: as structs, whose fields are the JSON's keys, and as lines of text."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from textwrap import wrap

from msgspec import Struct

from hexcrawl_tui.basics.text import capitalize, count

MAX_BARS = 8  # in a histogram


class Spread(Struct, frozen=True):
    """A count over many trips: half need at most `median`, and nine in ten at most `p90`."""

    least: int | None = None
    median: int | None = None
    p90: int | None = None
    most: int | None = None
    mean: float | None = None
    histogram: dict[int, int] = {}  # trips, by value


class Chances(Struct, frozen=True):
    """The share of all trips, from 0 to 1, in which each thing happened."""

    lost: float
    hunger: float
    exhaustion: float
    encounter: float
    astray: float  # The party thinks it has arrived, and is in another hex.
    never: float  # It dies, finds no way, or runs out of time.


class PaceOutlook(Struct, frozen=True):
    trips: int
    days: Spread  # of the trips that end, in the right hex or not
    food: Spread  # in rations, if none is foraged
    chances: Chances
    encounters: float  # in the average trip


class Outlook(Struct, frozen=True):
    start: str
    to: str
    rations: int  # that the party has
    eats: bool
    assumed: str  # what was put in the place of secrets, if they were left out
    paces: dict[str, PaceOutlook]


def report_lines(outlook: Outlook, width: int = 78) -> list[str]:
    having = f" The party has {count(outlook.rations, 'ration')}." if outlook.eats else ""
    lines = wrap(f"From {outlook.start} to {outlook.to}.{having} {outlook.assumed}", width)
    for name, pace in outlook.paces.items():
        lines += ["", f"{capitalize(name)}, {count(pace.trips, 'trip')}"]
        for sentence in _sentences(pace, outlook.eats):
            lines += wrap(sentence, width, initial_indent="  ", subsequent_indent="    ")
        lines += _bars(pace, width)
    return lines


def _sentences(pace: PaceOutlook, eats: bool) -> Iterator[str]:
    chances = pace.chances
    if pace.days.histogram:
        yield f"Time: {_usually(pace.days, 'day')}."
    if pace.food.most:
        yield f"Food: {_usually(pace.food, 'ration')}."
    hunger = f", hunger {_percent(chances.hunger)}" if eats else ""
    lost, exhaustion = _percent(chances.lost), _percent(chances.exhaustion)
    yield f"Getting lost {lost}{hunger}, exhaustion {exhaustion}."
    each = f", {pace.encounters:.1f} a trip" if chances.encounter else ""
    yield f"Encounters {_percent(chances.encounter)}{each}."
    if chances.astray:
        yield f"{_percent(chances.astray)} end in the wrong hex, and take it for the right one."
    if chances.never:
        yield f"{_percent(chances.never)} never arrive: they die, or find no way."


def _usually(spread: Spread, unit: str) -> str:
    rarely = "" if spread.least == spread.most else f", and within {spread.p90} nine times in ten"
    return count(spread.median or 0, unit) + rarely


def _bars(pace: PaceOutlook, width: int) -> Iterator[str]:
    """Draw a histogram, with a bar for each day, or for each few days if there are many."""
    if not (histogram := pace.days.histogram):
        return
    least, most = min(histogram), max(histogram)
    span = ceil((most - least + 1) / MAX_BARS)
    trips: Counter[int] = Counter()
    for days, number in histogram.items():
        trips[days - (days - least) % span] += number
    room = max(min(width - 22, 40), 1)
    for low in range(least, most + 1, span):
        label = count(low, "day") if span == 1 else f"{low}-{low + span - 1} days"
        bar = "#" * ceil(room * trips[low] / pace.trips)
        yield f"{label:>14} {_percent(trips[low] / pace.trips):>4} {bar}".rstrip()


def _percent(share: float) -> str:
    """Format a share. Only what never or always happened is 0% or 100%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"
