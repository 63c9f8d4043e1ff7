"""The numbers and settings that every rule set has. `[house]` overrides them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, force_setattr

from hexcrawl_tui.basics.text import fold, snake_case
from hexcrawl_tui.world.specs import SKILLS, Bonus, Count, Name, Spec

Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
# The description of each of these tells the reader what else to check.
DiceText = Annotated[str, Meta(description="dice")]
RangeText = Annotated[str, Meta(description="range")]
TerrainName = Annotated[str, Meta(description="terrain")]
SeasonKind = Literal["spring", "summer", "autumn", "winter"]


class Season(Spec, frozen=True):
    name: Name
    days: Positive = 90
    like: SeasonKind | None = None  # which of the four it plays as, if not the one it is named for

    @property
    def kind(self) -> str:
        return self.like or self.name.lower()


class Calendar(Spec, frozen=True):
    name: str
    seasons: Annotated[tuple[Season, ...], Meta(min_length=1)]
    weekdays: tuple[str, ...]

    def season(self, day_of_year: int) -> Season:
        """Give the season on a day counted from 0. Years repeat."""
        day = day_of_year % sum(season.days for season in self.seasons)
        for season in self.seasons:
            if (day := day - season.days) < 0:
                break
        return season

    def first_day(self, name: str) -> int:
        """Give the day of the year, from 0, on which a season begins."""
        names = [season.name for season in self.seasons]
        return sum(season.days for season in self.seasons[: names.index(name)])


class WeatherEffect(Spec, frozen=True):
    speed: Count = 100  # percent of the usual
    navigate: Bonus = 0  # added to the DC, as are the next two
    forage: Bonus = 0
    spot: Bonus = 0


class Weather(Spec, frozen=True):
    on: bool
    moves: dict[Literal["N", "NE", "SE", "S", "SW", "NW"], RangeText]  # ranges of 2d6, by bearing
    flowers: dict[str, Annotated[tuple[Name, ...], Meta(min_length=19, max_length=19)]]
    effects: dict[str, WeatherEffect] = field(default_factory=dict)

    @property
    def kinds(self) -> list[str]:
        return sorted({kind for flower in self.flowers.values() for kind in flower})


class Supply(Spec, frozen=True):
    """Something besides food that runs out."""

    start: Count = 0
    each: Count = 0  # used each day by each character
    daily: Count = 0  # used each day by the party as a whole
    exhausts: bool = False  # Going short costs everyone a level of exhaustion.

    def need(self, heads: int) -> int:
        """Give the amount that a party of `heads` uses in a day."""
        return self.daily + self.each * heads


class OwnStep(Spec, frozen=True):
    """A step that the GM adds to the checklist: a reminder, a check or a table roll."""

    name: Name
    after: str = ""  # a step's key, or "start"; by default it comes last
    action: str = ""  # by default, the rule set's travel
    every: Literal["pass", "day"] = "pass"
    text: str = ""
    check: str | None = None
    dc: Count = 10
    who: str = "best"  # or "everyone", or a role
    table: str = ""  # With a check, it is rolled when the check fails.

    def __post_init__(self) -> None:
        if self.check:
            force_setattr(self, "check", snake_case(self.check))
        force_setattr(self, "who", fold(self.who))


class Exhaustion(Spec, frozen=True):
    rules: Literal["5.1", "5.2.1"]
    checks: Positive
    half_speed: Positive
    saves: Positive
    no_speed: Positive
    deadly: bool
    death: Positive
    penalty: Count
    feet: Count


class House(Spec, frozen=True):
    """The house rules. `rules/common/defaults.toml` explains each, and a rule set adds more."""

    skip: tuple[str, ...]
    steps: tuple[OwnStep, ...]
    supplies: dict[str, Supply]
    terrain: Mapping[str, object]  # each rule set has its own numbers
    alias: dict[str, TerrainName]
    calendar: Calendar
    weather: Weather
    exhaustion: Exhaustion
    search: Count
    buy_days: Count
    false_rumours: Count
    obvious_settlements: bool

    @property
    def roles(self) -> tuple[str, ...]:
        """The roles that the rule set gives out."""
        return ()

    @property
    def traits(self) -> tuple[str, ...]:
        """The traits that a character's sheet offers. A rule set may add its own."""
        return ("pathfinder", "provider", "ranger", "cook")

    @property
    def skills(self) -> tuple[str, ...]:
        """The skills that a character's sheet has a place for."""
        return tuple(dict.fromkeys((*SKILLS, *(own.check for own in self.steps if own.check))))

    @property
    def has_rations(self) -> bool:
        return True

    @property
    def eats(self) -> bool:
        """Whether rations are used up, which a house rule can prevent."""
        return self.has_rations

    def terrain_numbers(self, terrain: str) -> dict[str, int | None]:
        """Give a terrain's numbers, by their keys in `[house.terrain]`."""
        row = self.terrain[terrain]
        return asdict(row) if isinstance(row, Spec) else {}
