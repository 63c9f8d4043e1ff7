"""What a forecast finds: as structs, whose fields are the JSON's keys, and as lines of text."""

from msgspec import Struct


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
