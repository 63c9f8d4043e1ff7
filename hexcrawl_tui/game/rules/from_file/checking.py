"""Finds what is wrong with a rule file that has the right shape: names, numbers and loops."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import asdict

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.rules.common import modes, supplies
from hexcrawl_tui.game.rules.common.conditions import EXHAUSTION
from hexcrawl_tui.game.rules.common.rule_set import RESERVED_ACTIONS, Fault
from hexcrawl_tui.game.rules.from_file import clock
from hexcrawl_tui.game.rules.from_file.shape import FileHouse
from hexcrawl_tui.game.rules.from_file.travel_kinds import Course, MoveStep, Time
from hexcrawl_tui.game.rules.steps import circumstances
from hexcrawl_tui.game.rules.steps.base import StepKind
from hexcrawl_tui.game.rules.steps.effects import ConditionStep, Consume, Gain
from hexcrawl_tui.game.rules.steps.numbers import Adjustment, parse_value, values_in
from hexcrawl_tui.game.rules.steps.rolls import SCORE, Chance, ChoiceStep, EventDie, Rolled
from hexcrawl_tui.game.rules.steps.world import EncounterStep, WeatherStep
from hexcrawl_tui.world.calendar import PHASES
from hexcrawl_tui.world.house import Value, When, word_list, word_set

Keys = tuple[str | int, ...]
MAX_RUNS = 100  # of steps, that one step may lead to
NUMBERS = (
    "dc", "under", "over", "bonus", "add", "times", "amount", "hexes", "surprise", "distance",
    "limit", "speed", "cost", "lose", "spend", "gain",
)  # fmt: skip


class RuleFileChecker:
    def __init__(self, house: FileHouse, terrains: Iterable[str]) -> None:
        self.house = house
        weathers = [*house.weather.kinds]
        for kind in house.step.values():
            if isinstance(kind, WeatherStep):
                weathers += [name for names in kind.lists.values() for name in names]
        seasons = (name for one in house.calendar.seasons for name in (one.name, one.kind))
        self.words = set(map(fold, (
            *clock.WORDS, *circumstances.WORDS, *modes.WORDS, *terrains, *house.paces, *house.modes,
            *house.conditions, *house.clock.watches, *house.traits, *weathers, *seasons,
            *(month.name for month in house.calendar.months),
            *(PHASES if house.calendar.moon else ()),
        )))  # fmt: skip
        self.columns = {column for row in house.columns_of.values() for column in row}
        party = (fold(name) for name, one in house.conditions.items() if one.party)
        self.names = {"hex_miles", "pace", "mode", "people", *self.columns, *party}

    def faults(self) -> Iterator[Fault]:
        house = self.house
        yield from self._tables_of_values()
        yield from self._clock()
        for name, action in house.action.items():
            if name in RESERVED_ACTIONS or name != fold(name):
                yield ("action", name), "that name cannot be used. Choose another, in lower case."
            yield from self._conditions(("action", name), action)
            yield from self._names(("action", name, "steps"), action.steps, house.step, "step")
        for name, mode in house.modes.items():
            yield from self._conditions(("modes", name), mode)
        for name, kind in house.step.items():
            yield from self._step(("step", name), kind)
        if loops := list(self._loops()):
            yield from loops
        else:
            yield from self._travel()

    def _names(
        self, place: Keys, names: Iterable[str], known: Iterable[str], what: str
    ) -> Iterator[Fault]:
        known = list(known)
        for name in names:
            if name not in known:
                yield place, f'there is no {what} "{name[:40]}". {suggest(name, sorted(known))}'

    def _conditions(self, place: Keys, condition: When) -> Iterator[Fault]:
        parts = {"when": condition.when, "also": condition.also, "unless": condition.unless}
        for key, words in parts.items():
            yield from self._names((*place, key), word_set(words), self.words, "circumstance")

    def _value(self, place: Keys, value: Value, names: set[str]) -> Iterator[Fault]:
        try:
            if not (isinstance(value, str) and fold(value) in names):
                parse_value(value)
        except Refusal:
            example = 'Write it like 2, "2/3" or "2d6".'
            mend = suggest(str(value), sorted(names)) if names else example
            yield place, f'"{str(value)[:40]}" is no number, dice or column. {mend}'

    def _tables_of_values(self) -> Iterator[Fault]:
        house = self.house
        for name, row in house.columns_of.items():
            for column in sorted(self.columns - row.keys()):
                yield ("terrain", name), f'it has no "{column}", as other terrains do. Add it.'
            for column, value in row.items():
                yield from self._value(("terrain", name, column), value, set())
        for name, pace in house.pace.items():
            if name != fold(name):
                yield ("pace", name), "write its name in lower case."
            yield from self._value(("pace", name, "speed"), pace.speed, set())
        for name, mode in house.modes.items():
            yield from self._value(("modes", name, "speed"), mode.speed, set())

    def _clock(self) -> Iterator[Fault]:
        house, times = self.house, self.house.clock
        for key, names in (("dawn", times.dawn), ("watch", times.watch), ("night", times.night)):
            yield from self._names(("clock", key), names, house.step, "step")
        yield from self._names(("clock", "dark"), times.dark, times.watches, "watch")
        if len(set(times.watches)) < len(times.watches):
            yield ("clock", "watches"), "two have the same name. Rename one."
        if times.watches and set(times.watches) <= set(times.dark):
            yield ("clock", "dark"), "every watch is dark, so no journey could start. Remove one."
        rest = house.action.get(times.rest)
        if rest is None:
            mend = f'Add [action.{times.rest}] with ends = "day", or name another as clock.rest.'
            yield ("action",), f'there is no "{times.rest}", so a day could never end. {mend}'
        elif not rest.ends:
            yield ("action", times.rest), 'a day could never end. Give it ends = "day".'
        elif rest.words:
            mend = "Remove its when, also and unless."
            yield ("action", times.rest), f"a day could never end if this were refused. {mend}"

    def _step(self, place: Keys, kind: StepKind) -> Iterator[Fault]:
        house = self.house
        yield from self._conditions(place, kind)
        yield from self._names(place, kind.followers(), house.step, "step")
        for key, number in asdict(kind).items():
            if key in NUMBERS and number is not None:
                names = self.names | {SCORE} if key == "under" else self.names
                for value in values_in(number):
                    yield from self._value((*place, key), value, names)
                for part in number if isinstance(number, tuple) else ():
                    if isinstance(part, Adjustment):
                        yield from self._conditions((*place, key), part)
        if kind.every and not house.clock.hours:
            yield (*place, "every"), "the clock does not count hours. Set clock.hours."
        yield from self._keys_of_kind(place, kind)

    def _keys_of_kind(self, place: Keys, kind: StepKind) -> Iterator[Fault]:
        house = self.house
        match kind:
            case Rolled():
                edges = list(kind.other_words())
                yield from self._names(place, edges, self.words, "circumstance")
                if kind.dc is not None and kind.under is not None:
                    yield place, 'it has both "dc" and "under". Keep one.'
                if edges and (kind.under is not None or parse_dice(kind.dice).sides != (20,)):
                    yield place, 'only a d20 against a "dc" has advantage. Use "bonus".'
            case Chance() if (kind.under is None) == (kind.over is None):
                yield place, 'it needs either "under" or "over", as in: under = 2'
            case EventDie():
                yield from (((*place, "faces"), fault) for fault in kind.table.faults())
            case ChoiceStep() if not kind.options:
                yield (*place, "options"), "there is nothing to choose from. Add an option."
            case ConditionStep():
                known = map(fold, (EXHAUSTION, *house.conditions))
                yield from self._names((*place, "name"), word_set(kind.name), known, "condition")
            case Consume() | Gain():
                stocked = map(fold, (supplies.RATIONS, *house.supplies))
                yield from self._names((*place, "supply"), word_set(kind.supply), stocked, "supply")
            case EncounterStep():
                words = map(fold, kind.table_when)
                yield from self._names((*place, "table_when"), words, self.words, "circumstance")
                stealth = filter(None, word_list(kind.stealth))
                yield from self._names((*place, "stealth"), stealth, house.step, "step")
            case WeatherStep():
                totals = len(parse_dice(kind.dice).totals)
                for season, names in kind.lists.items():
                    if len(names) != totals:
                        yield (*place, season), f"it must list {totals}, one for each total."

    def _loops(self) -> Iterator[Fault]:
        steps = self.house.step
        followers = {
            name: [f for f in kind.followers() if f in steps] for name, kind in steps.items()
        }
        runs: dict[str, int] = {}
        try:
            for name in TopologicalSorter(followers).static_order():
                runs[name] = 1 + sum(runs[follower] for follower in followers[name])
                if runs[name] > MAX_RUNS:
                    yield ("step", name), f"it leads to over {MAX_RUNS} steps. Shorten it."
                    return
        except CycleError as error:
            first, circle = error.args[1][0], " > ".join(reversed(error.args[1]))
            yield ("step", first), f"it leads back to itself ({circle}). Break the circle."

    def _travel(self) -> Iterator[Fault]:
        house = self.house
        if house.first_travel is None:
            mend = 'List a step of kind "course", and then one of kind "move", in an action.'
            yield ("action",), f"no action moves the party. {mend}"
            return
        nested = {name for kind in house.step.values() for name in kind.followers()}
        nested.update(house.clock.dawn, house.clock.watch, house.clock.night)
        for name, kind in house.step.items():
            limited = kind.words or kind.each != "action" or kind.every or kind.switch
            if isinstance(kind, Course | MoveStep) and (limited or name in nested):
                mend = "List it in an action alone, with no when, unless, each or every."
                yield ("step", name), f"a journey could stall without this step. {mend}"
        for name, action in house.action.items():
            kinds = [type(house.step.get(key)) for key in action.steps]
            order = [kind for kind in kinds if kind in (Course, MoveStep)]
            if order not in ([], [Course, MoveStep]):
                yield ("action", name, "steps"), 'it needs one "course", and after it one "move".'
        yield from self._endless_time(house.action[house.travel.action].steps)

    def _endless_time(self, names: Iterable[str]) -> Iterator[Fault]:
        """A journey repeats its action until the time is used up, so that cannot keep adding it."""
        for name in names:
            kind = self.house.step.get(name)
            if kind is None or kind.each in ("watch", "day"):
                continue
            if isinstance(kind, Time) and kind.gain:
                mend = 'Give it each = "day", or list it in an action of its own.'
                yield ("step", name), f"travel that gains time could never end a day. {mend}"
            yield from self._endless_time(kind.followers())
