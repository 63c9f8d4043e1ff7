"""What a forecast finds, added up from its trips. The structs' fields are the keys of the JSON."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

from msgspec import Struct

from hexcrawl_tui.game.forecast.trip import Trip, TripEnding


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


@dataclass
class Tally:
    """The trips so far at one pace."""

    trips: int = 0
    encounters: int = 0
    days: Counter[int] = field(default_factory=Counter)
    trips_with: Counter[str] = field(default_factory=Counter)

    def add(self, trip: Trip, ending: TripEnding) -> None:
        self.trips += 1
        self.encounters += trip.encounters
        if ending != "never":
            self.days[trip.days] += 1
        risks = {"lost": trip.lost, "hunger": trip.hungry, "exhaustion": trip.exhausted}
        self.trips_with.update([ending, *(risk for risk in risks if risks[risk])])
        if trip.encounters:
            self.trips_with["encounter"] += 1

    def outlook(self, rations_for: Callable[[int], int]) -> PaceOutlook:
        food: Counter[int] = Counter()
        for days, trips in self.days.items():
            food[rations_for(days)] += trips
        shares = (
            round(self.trips_with[name] / self.trips, 5) for name in Chances.__struct_fields__
        )
        each = round(self.encounters / self.trips, 2)
        return PaceOutlook(self.trips, _spread(self.days), _spread(food), Chances(*shares), each)


def _spread(counts: Counter[int]) -> Spread:
    if not (total := counts.total()):
        return Spread()
    histogram = dict(sorted(counts.items()))
    running = list(zip(histogram, accumulate(histogram.values()), strict=True))
    median, p90 = (next(v for v, n in running if n * 10 >= total * tenths) for tenths in (5, 9))
    mean = sum(value * number for value, number in histogram.items()) / total
    return Spread(min(counts), median, p90, max(counts), round(mean, 2), histogram)
