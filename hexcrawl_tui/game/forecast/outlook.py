"""What a forecast finds. Its fields are the keys of the JSON."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

from msgspec import Struct

from hexcrawl_tui.game.forecast.trip import Ending, Trip


class Spread(Struct, frozen=True):
    """Half of the trips need no more than `median`, and nine in ten no more than `p90`."""

    least: int | None = None
    median: int | None = None
    p90: int | None = None
    most: int | None = None
    mean: float | None = None
    histogram: dict[int, int] = {}  # trips, by value


class Chances(Struct, frozen=True):
    """Each is a share of all the trips, from 0 to 1."""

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
    befell: Counter[str] = field(default_factory=Counter)

    def add(self, trip: Trip, ending: Ending) -> None:
        self.trips += 1
        self.encounters += trip.encounters
        if ending != "never":
            self.days[trip.days] += 1
        self.befell.update(
            {ending: 1},
            lost=trip.lost, hunger=trip.hungry, exhaustion=trip.exhausted,
            encounter=trip.encounters > 0,
        )  # fmt: skip

    def outlook(self, food_for: Callable[[int], int]) -> PaceOutlook:
        food: Counter[int] = Counter()
        for days, trips in self.days.items():
            food[food_for(days)] += trips
        shares = (round(self.befell[name] / self.trips, 5) for name in Chances.__struct_fields__)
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
