"""What play under a rule file keeps between steps."""

from fractions import Fraction
from functools import lru_cache

from msgspec import field

from hexcrawl_tui.world.game import State


class ActionState(State):
    """The action in progress."""

    dawn_due: bool = False  # Today's dawn steps have not run, as on the first day.
    bearing: str = ""  # once a course is set
    words: list[str] = field(default_factory=list)  # of the move: road, river, its pace...
    moving: bool = False  # A course is set, and the move is still to be made.
    entered: bool = False
    watch_over: bool = False
    skips_to_night: bool = False
    day_over: bool = False
    dawned: bool = False  # The day was over, and the next has begun.


class FileWatch(State):
    """One watch, or the whole day under a clock that has none. Times are shares of it."""

    name: str = ""  # by default, the first
    used: str = "0"
    length: str = "1"
    distance: str = "0"  # added to its speed
    thrown: list[int] = field(default_factory=list)  # the dice of a speed that is rolled
    done: list[str] = field(default_factory=list)


class FileDay(State):
    pace: str = ""
    moved: bool = False
    done: dict[str, int] = field(default_factory=dict)  # how often each limited step has run


class Crossing(State):
    """The way out of the party's hex."""

    bearing: str = ""
    paid: str = "0"  # as a share of the whole
    faces: int | None = None  # by which a party that is lost at random has turned
    done: list[str] = field(default_factory=list)


class FileState(State):
    """Fractions are kept as text, such as `2/3`, so that they stay exact."""

    started: bool = False
    delay: str = "0"  # watches of travel that are owed before the party gets any further
    rest_days: int = 0  # that are owed
    yesterday: str = ""  # its weather
    lost_by: str = ""  # the step that says how the party is lost
    veer: int = 0  # faces clockwise
    switches: dict[str, bool] = field(default_factory=dict)
    today: FileDay = field(default_factory=FileDay)
    watch: FileWatch = field(default_factory=FileWatch)
    crossing: Crossing = field(default_factory=Crossing)
    now: ActionState = field(default_factory=ActionState)


@lru_cache(maxsize=1024)
def exact(saved: str) -> Fraction:
    return Fraction(saved)
