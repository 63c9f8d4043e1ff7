"""The numbers and settings that every rule set has. `[house]` overrides them."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, force_setattr

from hexcrawl_tui.basics.text import fold, join_parts, snake_case
from hexcrawl_tui.world.calendar import Calendar
from hexcrawl_tui.world.specs import SKILLS, Bonus, Count, Name, Spec

Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Price = Annotated[float, Meta(ge=0, le=1_000_000)]  # in gold
# The description of each of these tells the reader what else to check.
DiceText = Annotated[str, Meta(description="dice")]
RangeText = Annotated[str, Meta(description="range")]
TerrainName = Annotated[str, Meta(description="terrain")]
BEST, EVERYONE = "best", "everyone"  # who may roll, besides the holders of a role
USAGE_DICE = (0, 4, 6, 8, 10, 12, 20)  # the sizes through which a supply's die steps


Value = int | float | str  # a number, a fraction such as "2/3", dice, or the name of a column
Words = str | tuple[str, ...]


def word_list(words: Words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words


@lru_cache(maxsize=1024)
def word_set(words: Words) -> frozenset[str]:
    return frozenset(map(fold, word_list(words)))


# The circumstances that do not read as English after "when"
_PHRASES = {
    "road": "on a road", "trail": "on a trail", "river": "on a river", "water": "on open water",
    "ford": "at a ford", "bridge": "at a bridge", "settlement": "in a settlement",
    "riverside": "by fresh water", "low": "supplies are low", "entered": "a hex is entered",
    "moved": "the party has moved", "spent": "the time for travel is spent",
    "carrying": "carrying a boat or gear", "pathfinder": "led by a pathfinder",
    "same weather": "the weather is as yesterday's", "surprise": "either side is surprised",
}  # fmt: skip


@lru_cache(maxsize=1024)
def _any_of(words: Words) -> str:
    *most, last = [_PHRASES.get(word, word) for word in word_list(words)] or [""]
    return f"{', '.join(most)} or {last}" if most else last


class When(Spec, frozen=True, kw_only=True, dict=True):
    """A condition on circumstances, which are words such as `road`, `fast` or `winter`."""

    when: Words = ()  # any one of these
    also: Words = ()  # and all of these
    unless: Words = ()  # and none of these

    @cached_property
    def _sets(self) -> tuple[frozenset[str], ...]:
        return word_set(self.when), word_set(self.also), word_set(self.unless)

    @cached_property
    def wanted(self) -> frozenset[str]:
        return word_set(self.when) | word_set(self.also)

    @cached_property
    def words(self) -> frozenset[str]:
        """Every circumstance that it names."""
        return self.wanted | word_set(self.unless)

    def holds(self, words: frozenset[str]) -> bool:
        when, also, unless = self._sets
        return not (when and when.isdisjoint(words)) and also <= words and unless.isdisjoint(words)

    def why_not(self, words: frozenset[str]) -> str:
        """Say briefly why it does not hold, or nothing if it does."""
        if self.holds(words):
            return ""
        if barring := words & word_set(self.unless):
            return _PHRASES.get(word := min(barring), f"not when {word}")
        return f"only when {_any_of(self.when or self.also)}"

    def condition_text(self) -> str:
        """Say when it holds, as in `when afloat and downstream, unless dark`."""
        wanted = [_any_of(self.when), *(_PHRASES.get(word, word) for word in word_list(self.also))]
        parts = {"when": join_parts(*wanted, between=" and "), "unless": _any_of(self.unless)}
        return ", ".join(f"{opening} {text}" for opening, text in parts.items() if text)


class Mode(When, frozen=True):
    """A way of travelling. Its condition says on which moves it can be used."""

    speed: Value = 1
    feet: Count = 0  # If the slowest traveller has less speed, the party goes in proportion.
    afloat: bool = False
    flies: bool = False  # over water and barriers
    carried: bool = False  # Where it cannot be used the party walks, and is not stopped.
    encounters: str = ""


class Condition(Spec, frozen=True):
    """Something that a character or the party has levels of, such as Fatigue."""

    party: bool = False
    most: Count = 0  # 0 for no limit
    rolls: Bonus = 0  # added to checks, for each level
    deadly: Count = 0  # the level that kills, or 0
    clears: Literal["dawn"] | None = None
    shown: bool = True


class WeatherEffect(Spec, frozen=True):
    speed: Count = 100  # percent of the usual
    navigate: Bonus = 0  # added to the DC, as are the next two
    forage: Bonus = 0
    spot: Bonus = 0

    def added_to(self, step: str) -> int:
        """Give what is added to the DC of a rule file's step that has one of these names."""
        return {"navigate": self.navigate, "forage": self.forage, "spot": self.spot}.get(step, 0)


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
    mounts: Count = 0  # used each day by each mount
    days: Count = 0  # The party can carry so many days' worth, and starts with that.
    uses: Positive = 1  # in each unit
    die: bool = False  # The amount is the size of a die, which is rolled each day and steps down.
    exhausts: bool = False  # Going short costs everyone a level of exhaustion.
    price: Price = 0  # of a unit, or of a size of its die

    def __post_init__(self) -> None:
        if self.die and self.start not in USAGE_DICE:
            raise ValueError("a usage die must start as 4, 6, 8, 10, 12 or 20")
        if self.die and not (self.each or self.mounts):
            force_setattr(self, "daily", 1)


class OwnStep(Spec, frozen=True):
    """A step that the GM adds to the checklist: a reminder, a check or a table roll."""

    name: Name
    after: str = ""  # a step's key, or "start"; by default it comes last
    action: str = ""  # by default, the rule set's travel
    every: Literal["pass", "day"] = "pass"
    text: str = ""
    check: str | None = None
    dc: Count = 10
    who: str = BEST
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
    modes: dict[str, Mode]  # The first is the usual one.
    conditions: dict[str, Condition]
    terrain: Mapping[str, object]  # each rule set has its own numbers
    alias: dict[str, TerrainName]
    calendar: Calendar
    weather: Weather
    exhaustion: Exhaustion
    search: Count
    buy_days: Count
    experience: bool
    side_initiative: bool
    criticals: bool
    prices: bool
    ration_price: Price
    wage: Count
    healing: Annotated[int, Meta(ge=0, le=100)]
    false_rumours: Count
    obvious_settlements: bool
    moments: bool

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
    def consumed(self) -> frozenset[str]:
        """The supplies that a step of the rule set's own uses up."""
        return frozenset()

    @property
    def has_rations(self) -> bool:
        return True

    @property
    def eats(self) -> bool:
        """Whether rations are used up, which a house rule can prevent."""
        return self.has_rations

    def terrain_numbers(self, terrain: str) -> dict[str, int | None]:
        """Give a terrain's whole numbers, by their keys in `[house.terrain]`."""
        row = self.terrain[terrain]
        return asdict(row) if isinstance(row, Spec) else {}

    def tables_named(self) -> Iterator[tuple[tuple[str, ...], str]]:
        """List the tables that the rules roll on by name, each with the keys that name it."""
        for name, mode in self.modes.items():
            if mode.encounters:
                yield ("modes", name, "encounters"), mode.encounters
