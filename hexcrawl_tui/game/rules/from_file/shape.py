"""The shape of a rule file. A campaign's `[house]` overrides any of it, in the same shape."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field

from hexcrawl_tui.basics.tables import TableSpec
from hexcrawl_tui.basics.text import fold, snake_case
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.supplies import RATIONS
from hexcrawl_tui.game.rules.from_file.state import FileState
from hexcrawl_tui.game.rules.from_file.travel_kinds import (
    Course,
    Distance,
    Found,
    Lost,
    MoveStep,
    Time,
)
from hexcrawl_tui.game.rules.steps.base import StepNames
from hexcrawl_tui.game.rules.steps.effects import ConditionStep, Consume, Gain, Reminder, TableStep
from hexcrawl_tui.game.rules.steps.rolls import (
    Chance,
    Check,
    ChoiceStep,
    EventDie,
    Rolled,
    StepGroup,
)
from hexcrawl_tui.game.rules.steps.world import (
    Discover,
    EncounterStep,
    LookStep,
    RumourStep,
    WeatherStep,
)
from hexcrawl_tui.world.house import BEST, EVERYONE, House, Positive, TerrainName, Value, When
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Count, Name, Spec

CommonKind = (
    Check | Chance | EventDie | ChoiceStep | StepGroup | ConditionStep | Consume | Gain | TableStep
    | Reminder | Discover | EncounterStep | LookStep | RumourStep | WeatherStep
)  # fmt: skip
TravelKind = Course | MoveStep | Distance | Time | Lost | Found


class DayClock(Spec, frozen=True):
    watches: tuple[Name, ...] = ()  # With none, the day is one long watch.
    dark: tuple[str, ...] = ()
    hours: Annotated[int, Meta(ge=0, le=24)] = 0  # of travel in a watch; 0 if they are not counted
    rest: str = "rest"  # the action that passes the time
    dawn: StepNames = ()
    watch: StepNames = ()
    night: StepNames = ()


class ActionSpec(When, frozen=True):
    steps: StepNames = ()
    about: str = ""
    ends: Literal["watch", "day"] | None = None
    feeds: bool = False  # It is the default for a party that is short of food.


class PaceSpec(Spec, frozen=True):
    speed: Value = 1
    about: str = ""
    rest: Count = 0  # days that must be spent without travel after a day at this pace


class WorldSpec(Spec, frozen=True):
    """What `hexcrawl new` generates."""

    size: Annotated[str, Meta(description="size")] = "20x15"
    terrains: dict[TerrainName, TerrainName] = field(default_factory=dict)


class Travel(NamedTuple):
    """The action that journeys are made of."""

    action: str
    course: Course
    move: MoveStep


class FileHouse(House, frozen=True, kw_only=True, dict=True):
    title: str = ""
    summary: str = ""
    credit: str = ""
    hex_miles: Positive = 6
    world: WorldSpec = field(default_factory=WorldSpec)
    clock: DayClock = DayClock()
    action: dict[str, ActionSpec]
    step: dict[str, CommonKind | TravelKind]
    pace: dict[str, PaceSpec] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)  # what each means, in words
    terrain: Mapping[str, dict[str, Value]]
    tables: dict[str, TableSpec] = field(default_factory=dict)

    @cached_property
    def paces(self) -> dict[str, PaceSpec]:
        return self.pace or {"steady": PaceSpec()}

    @cached_property
    def watches(self) -> tuple[str, ...]:
        return self.clock.watches or ("",)

    @cached_property
    def travel(self) -> Travel:
        assert self.first_travel, "A rule file without one is refused on loading."
        return self.first_travel

    @cached_property
    def first_travel(self) -> Travel | None:
        for name, action in self.action.items():
            kinds = [self.step.get(key) for key in action.steps]
            course = next((kind for kind in kinds if isinstance(kind, Course)), None)
            move = next((kind for kind in kinds if isinstance(kind, MoveStep)), None)
            if course and move:
                return Travel(name, course, move)
        return None

    @cached_property
    def columns_of(self) -> dict[str, dict[str, Value]]:
        """Each terrain's columns, by names in lower case."""
        return {
            name: {fold(column): value for column, value in row.items()}
            for name, row in self.terrain.items()
        }

    @cached_property
    def wanted(self) -> frozenset[str]:
        """Every circumstance that any action's condition names."""
        return frozenset().union(*(action.words for action in self.action.values()))

    @property
    def roles(self) -> tuple[str, ...]:
        named = (fold(kind.who) for kind in self.step.values() if isinstance(kind, Rolled))
        return tuple(dict.fromkeys(who for who in named if who not in (BEST, EVERYONE)))

    @property
    def skills(self) -> tuple[str, ...]:
        named = (kind.skill for kind in self.step.values() if isinstance(kind, Rolled | Gain))
        return tuple(dict.fromkeys((*super().skills, *map(snake_case, filter(None, named)))))

    @cached_property
    def consumed(self) -> frozenset[str]:
        """The supplies that a step of the file uses up."""
        steps = (kind for name, kind in self.step.items() if name not in self.skip)
        return frozenset(fold(kind.supply) for kind in steps if isinstance(kind, Consume))

    @property
    def has_rations(self) -> bool:
        return RATIONS in self.consumed

    def terrain_numbers(self, terrain: str) -> dict[str, int | None]:
        return {
            key: value for key, value in self.terrain[terrain].items() if isinstance(value, int)
        }

    def tables_named(self) -> Iterator[tuple[tuple[str, ...], str]]:
        yield from super().tables_named()
        for name, kind in self.step.items():
            yield from ((("step", name), table) for table in kind.tables())


FileScene = Scene[FileHouse, FileState]
FilePlay = Play[FileHouse, FileState]
