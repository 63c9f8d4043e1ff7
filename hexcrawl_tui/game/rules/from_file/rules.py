"""The one `RuleSet` that plays any rule file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from fractions import Fraction
from functools import cached_property, partial
from math import ceil, inf
from pathlib import Path
from typing import Self

import msgspec

from hexcrawl_tui.basics.lazy import LazyMapping
from hexcrawl_tui.basics.tables import Library, Table, TableSpec
from hexcrawl_tui.basics.text import capitalize, count, join_parts, pick, plural
from hexcrawl_tui.game.rules.common.conditions import conditions_text, shown_conditions
from hexcrawl_tui.game.rules.common.discovery import find_features, obvious_features
from hexcrawl_tui.game.rules.common.party import give_roles
from hexcrawl_tui.game.rules.common.rule_set import (
    WILDERNESS,
    ActionCall,
    Budget,
    Cost,
    Fault,
    JsonState,
    MenuItem,
    Move,
    RuleSet,
    Setting,
    WorldOptions,
    role_settings,
)
from hexcrawl_tui.game.rules.from_file import clock, menu, movement, rates
from hexcrawl_tui.game.rules.from_file.actions import file_actions, step_rule
from hexcrawl_tui.game.rules.from_file.shape import FileHouse, FilePlay, FileScene, WorldSpec
from hexcrawl_tui.game.rules.from_file.state import Crossing, FileState, exact
from hexcrawl_tui.game.rules.steps.numbers import Adjustment
from hexcrawl_tui.game.rules.steps.rolls import Chance
from hexcrawl_tui.world.grid import parse_size
from hexcrawl_tui.world.house import House, Value
from hexcrawl_tui.world.specs import CampaignSpec

WHOLE_FROM = 6  # units a day, from which the header leaves out fractions of one
_DIE = re.compile(r"1?d(\d+)")
SWITCHES = {"auto": None, "yes": True, "no": False}
# A basic terrain that a file leaves out borrows from the first of these that it has, or its first.
LENDERS = {
    "hills": ("forest",), "jungle": ("forest", "swamp"), "forest": ("jungle",),
    "volcanic": ("mountain",), "mountain": ("hills",), "coastal": ("grassland",),
    "desert": ("grassland",), "arctic": ("mountain", "desert"), "swamp": ("jungle", "forest"),
    "underdark": ("mountain",), "grassland": (), "ocean": (),
}  # fmt: skip


class FileRules(RuleSet[FileHouse, FileState]):
    house_type, state_type = FileHouse, FileState
    folder = Path(__file__).parent
    ready_days = 14

    def __init__(self, name: str, written: Mapping[str, object]) -> None:
        """`written` is the parsed file. It can be played once it is put `under` a house."""
        self.name, self.written = name, written
        self.title = str(written.get("title", name))
        self.summary, self.credit = str(written.get("summary", "")), str(written.get("credit", ""))

    def own_defaults(self) -> dict[str, object]:
        """Give the file's values, with a stand-in for each basic terrain that it leaves out."""
        terrain = self.written.get("terrain") or {"grassland": {}}
        alias = self.written.get("alias", {})
        if isinstance(terrain, dict) and isinstance(alias, dict):
            alias = {
                name: next((one for one in lenders if one in terrain), next(iter(terrain)))
                for name, lenders in LENDERS.items()
                if name not in terrain
            } | alias
        return {"modes": {"foot": {}}, **self.written, "terrain": terrain, "alias": alias}

    def faults(self, house: House, terrains: Iterable[str]) -> Iterator[Fault]:
        from hexcrawl_tui.game.rules.from_file.checking import RuleFileChecker

        assert isinstance(house, FileHouse)
        return RuleFileChecker(house, terrains).faults()

    def under(self, house: House) -> Self:
        assert isinstance(house, FileHouse)
        rules = copy(self)
        rules.actions, rules.rest_action = file_actions(house), house.clock.rest
        rules.travel_action = house.travel.action
        return rules

    @cached_property
    def _written_tables(self) -> dict[str, TableSpec]:
        return msgspec.convert(self.written.get("tables", {}), dict[str, TableSpec])

    @property
    def own_tables(self) -> tuple[Path, ...]:
        return (WILDERNESS,)

    def tables(self) -> Mapping[str, TableSpec]:
        shipped = super().tables()
        own = {name.casefold(): table for name, table in self._written_tables.items()}
        names = [*shipped]
        if "reaction" in own:  # The rule set's own procedure serves for every creature.
            names = [name for name in names if not name.startswith("reaction ")]
        return LazyMapping({name: name for name in (*names, *own)}, partial(_either, own, shipped))

    def generate(self, tables: Library, options: WorldOptions) -> CampaignSpec:
        world = msgspec.convert(self.written.get("world", {}), WorldSpec)
        size = options.size or parse_size(world.size)
        return options._replace(size=size).region(tables, world.terrains)

    def arrive(self, play: FilePlay) -> None:
        play.state.crossing = Crossing()
        find_features(play, obvious_features(play))

    def encounter_table(self, scene: FileScene) -> Table:
        name = scene.mode.encounters
        return scene.campaign.tables[name] if name else super().encounter_table(scene)

    def menu(self, scene: FileScene) -> list[MenuItem]:
        return menu.menu(scene)

    def is_dark(self, scene: FileScene) -> bool:
        return clock.is_dark(scene)

    def working_time(self, scene: FileScene) -> Cost:
        house, left = scene.house, super().working_time(scene)
        if not left or house.action[house.clock.rest].ends == "day":
            return left
        return min(left, clock.time_left(scene) / Fraction(self.budget(scene, "").speed))

    def settings(self, scene: FileScene) -> dict[str, Setting]:
        words = {value: word for word, value in SWITCHES.items()}
        return role_settings(scene) | {
            name: Setting(capitalize(name), words[scene.state.switches.get(name)], tuple(SWITCHES))
            for name, kind in scene.house.step.items()
            if kind.switch
        }

    def apply_settings(self, play: FilePlay, values: dict[str, str]) -> None:
        give_roles(play, values)
        for name in values.keys() - set(play.house.roles):
            play.state.switches.pop(name, None)
            switch = SWITCHES[pick(values[name], SWITCHES, f"choice of {name} called")]
            if switch is not None:
                play.state.switches[name] = switch

    def paces(self, scene: FileScene) -> tuple[str, ...]:
        return tuple(scene.house.paces)

    def move_cost(self, scene: FileScene, move: Move, pace: str) -> Cost:
        """Costs are in watches, or in days under a clock that has none."""
        time = rates.planned_time(scene, move, pace)
        return inf if time is None else time

    def budget(self, scene: FileScene, pace: str) -> Budget:
        state, watch = scene.state, scene.state.watch
        key = "budget", pace, watch.name, watch.used, watch.length, state.delay
        budget = scene.campaign.cached(key, lambda: _budget(scene, pace))
        if state.crossing.paid == "0":
            return budget
        rate = movement.rate_toward(scene, state.crossing.bearing, pace)
        share = exact(state.crossing.paid) * ((rate and rate.time) or 0)
        return budget._replace(paid=budget.paid + share)

    def toward(self, scene: FileScene, bearing: str, pace: str) -> ActionCall:
        has_daylight = not clock.is_dark(scene) and clock.time_left(scene)
        if not has_daylight or movement.hindrance(scene, bearing, pace):
            return ActionCall(self.rest_action)
        answers = [("bearing", bearing)]
        if len(scene.house.paces) > 1 and not scene.state.today.pace:
            answers.append(("pace", pace))
        return ActionCall(self.travel_action, tuple(answers))

    def gauges(self, scene: FileScene) -> dict[str, str]:
        house, left = scene.house, clock.time_left(scene)
        conditions = conditions_text(shown_conditions(scene, scene.party.conditions))
        gauges = {"": join_parts(clock.watch_name(scene), conditions, between=", ")}
        if hours := house.clock.hours:
            gauges["Hours"] = f"{_decimal(left * hours)}/{hours}"
        elif not house.clock.watches:
            speed = rates.speed_here(scene)
            unit = capitalize(plural(house.travel.move.unit))
            gauges[unit] = f"{_distance(left * speed, speed)}/{_distance(speed, speed)}"
        return {name: text for name, text in gauges.items() if text}

    def json_state(self, scene: FileScene) -> JsonState:
        crossing, paid = scene.state.crossing, Fraction(0)
        if crossing.paid != "0" and (rate := movement.rate_toward(scene, crossing.bearing)):
            paid = exact(crossing.paid) * rate.cost
        return JsonState(
            watch=clock.watch_name(scene) or None,
            speed_left=_decimal(clock.time_left(scene) * rates.speed_here(scene)),
            paid=_decimal(paid),
            pace=scene.state.today.pace or None,
        )

    def terrain_line(self, scene: FileScene, terrain: str) -> str:
        row = scene.house.terrain.get(scene.campaign.plays_as.get(terrain, ""), {})
        figures = (_figure(scene.house, column, value) for column, value in row.items())
        return capitalize(", ".join(figures))

    def reference_tables(self, scene: FileScene) -> Iterator[tuple[str, list[list[str]]]]:
        house = scene.house
        followers = dict.fromkeys(name for kind in house.step.values() for name in kind.followers())
        rules = [[capitalize(name), step_rule(house, name)] for name in followers]
        yield "Steps that others lead to", [["Step", "Rule"], *rules]
        if columns := list(next(iter(house.columns_of.values()))):
            terrains = house.columns_of.items()
            rows = [[name, *(str(row[column]) for column in columns)] for name, row in terrains]
            yield "Terrain", [["Terrain", *map(capitalize, columns)], *rows]
        meanings = [[capitalize(column), text] for column, text in house.columns.items()]
        yield "What the figures mean", [["Figure", "Meaning"], *meanings]
        paces = [[name, str(pace.speed), pace.about] for name, pace in house.pace.items()]
        yield "Pace", [["Pace", "Speed", ""], *paces]
        modes = [[name, str(one.speed), one.condition_text()] for name, one in house.modes.items()]
        yield "Modes", [["Mode", "Speed", "Where"], *modes]
        yield "Numbers", [["What", "Number"], ["Hex", count(house.hex_miles, "mile")]]


def _budget(scene: FileScene, pace: str) -> Budget:
    """Give the day's travel in watches, with nothing yet paid towards the next hex."""
    house = scene.house
    daylight = [name for name in house.watches if name not in house.clock.dark]
    to_come = [name for name in clock.watches_after(scene) if name in daylight]
    left = len(to_come) if clock.is_dark(scene) else len(to_come) + clock.time_left(scene)
    spent, paid = max(len(daylight) - left, 0), -exact(scene.state.delay)
    rest_days = clock.pace_named(scene, pace)[1].rest
    return Budget(len(daylight), spent, paid, house.travel.move.part_pay, rest_days)


def _figure(house: FileHouse, column: str, value: Value) -> str:
    """Write a terrain's figure as the steps use it: `lost 2 in 6`, `miles x2/3` or `forage 15`."""
    for kind in house.step.values():
        if isinstance(kind, Chance) and kind.under == column and (die := _DIE.fullmatch(kind.dice)):
            return f"{column} {value} in {die[1]}"
    speed = house.travel.move.speed
    parts = speed if isinstance(speed, tuple) else ()
    is_factor = any(isinstance(one, Adjustment) and one.times == column for one in parts)
    return f"{column} x{value}" if is_factor else f"{column} {value}"


def _distance(part: int | Fraction, speed: int | Fraction) -> float:
    """Round a part of a day's distance, upwards so that 0 means that none is left."""
    return ceil(part) if speed >= WHOLE_FROM else _decimal(part)


def _decimal(number: int | Fraction) -> float:
    return int(number) if number == int(number) else round(float(number), 2)


def _either(own: Mapping[str, TableSpec], shipped: Mapping[str, TableSpec], name: str) -> TableSpec:
    return own[name] if name in own else shipped[name]
