"""Plays one imagined journey, by the rule set's own steps with every default, on a copy."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Literal, NamedTuple

from msgspec import msgpack

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.basics.tables.references import may_give
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, run
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.journeys.plans import (
    RouteFinder,
    day_limit,
    next_call,
    play_call,
    route_to,
)
from hexcrawl_tui.game.journeys.routes import Router
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.game.rules.common.modes import cost_factors
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.rules.house_steps import actions_for
from hexcrawl_tui.world.game import Happening, Plan
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.scene import Scene

TripEnding = Literal["arrived", "astray", "never"]  # Astray, the party only thinks it has arrived.


class TripResult(NamedTuple):
    pace: str
    ending: TripEnding
    days: int
    encounters: int
    risks: tuple[str, ...]  # the fields of `Chances` that befell it


class SharedRoutes:
    """A cache of routes, for trips that stand in the same place and have seen the same of the way.

    The trips must have begun from one world, since only their changes to it are compared.
    """

    MAX_ROUTES = 20_000

    def __init__(self) -> None:
        self._hexes_read: dict[object, tuple[Hex, ...]] = {}  # by any route from a place
        self._routes: dict[object, list[Hex]] = {}

    def __call__(self, rules: RuleSet, scene: Scene, goal: Hex, pace: str) -> list[Hex]:
        if scene.world.land.changes:
            return route_to(rules, scene, goal, pace)
        place = goal, scene.party.at, scene.party.believed, pace, cost_factors(scene)
        hexes = self._hexes_read.get(place, ())
        if (route := self._routes.get((place, self._sights(scene, hexes)))) is None:
            router = Router(rules, scene, pace)
            route = router.route(goal)
            if len(self._routes) < self.MAX_ROUTES:
                hexes = self._hexes_read[place] = (*hexes, *router.hexes_read.difference(hexes))
                self._routes[place, self._sights(scene, hexes)] = route
        return route

    @staticmethod
    def _sights(scene: Scene, hexes: tuple[Hex, ...]) -> bytes:
        return msgpack.encode([*map(scene.world.party_map.changes.get, hexes, repeat(0))])


class Trip(Play):
    """A play on a copy of the scene, which counts what happens and keeps no log."""

    imagined = True

    def __init__(self, scene: Scene, seed: int) -> None:
        super().__init__(scene.copy(), PromptPolicy())
        self.game.seed = seed
        self.travel_days: list[int] = []
        self.lost = self.hungry = self.exhausted = False
        self.encounters = 0
        self._exhaustion = self._total_exhaustion()

    @property
    def days(self) -> int:
        return self.travel_days[-1] - self.travel_days[0] + 1 if self.travel_days else 0

    @property
    def risks(self) -> tuple[str, ...]:
        befell = {
            "lost": self.lost,
            "hunger": self.hungry,
            "exhaustion": self.exhausted,
            "encounter": self.encounters > 0,
        }
        return tuple(risk for risk in befell if befell[risk])

    def travel(
        self, rules: RuleSet, actions: Actions, plan: Plan, find_route: RouteFinder
    ) -> TripEnding:
        """Follow the plan to its end, and say how it ended."""
        self.party.plan = plan
        if self.game.pending:
            self._finish_pending(actions)
        while self.travellers and (call := next_call(rules, self, plan, find_route)):
            day = self.game.day
            play_call(self, actions, call)
            self._count_action(day)
        if not self.travellers or self.party.believed != plan.to:
            return "never"
        return "arrived" if self.party.at == plan.to else "astray"

    def _finish_pending(self, actions: Actions) -> None:
        """Finish the action in progress. Drop it if it has not begun, or cannot be done."""
        if self.game.checklist or self.pending.begun:
            with suppress(Refusal):
                day = self.game.day
                run(self, actions)
                self._count_action(day)
        self.game.pending = None

    def _count_action(self, day: int) -> None:
        """Note what came of an action that began on `day`."""
        happened = self.game.happened
        if Happening.TRAVELLED in happened:
            self.travel_days.append(day)
        self.lost = self.lost or Happening.LOST in happened
        self.hungry = self.hungry or Happening.HUNGRY in happened
        self.entries.clear()

    def roll_table(
        self, key: str, table: Table, *, secret: bool = True, minor: bool = False, **known: str
    ) -> Row:
        """Roll on a table, unless it is a minor one, such as a mood.

        Nobody reads a row's words, so it is filled in only for what it may give.
        """
        if minor:
            return Row()
        row = table.row(self.roll(key, table.name, table.dice).total)
        gives = row.gives or self.campaign.cached(
            ("gives", row.name, row.text), lambda: may_give(row, self.campaign.tables)
        )
        return self.roller(key, **known).fill(row) if gives else row

    def warn(self, title: str, text: str) -> None:
        """Do nothing, since nobody is there to be warned."""

    def log(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.kind == "encounter":
            self.encounters += 1
        if self.party.members:  # One action can take a level away and give it back, so look often.
            before, self._exhaustion = self._exhaustion, self._total_exhaustion()
            self.exhausted = self.exhausted or self._exhaustion > before

    def _total_exhaustion(self) -> int:
        return sum(one.exhaustion + one.mount_exhaustion for one in self.party.members.values())


@dataclass
class Trips:
    """The trips of one forecast. It can be sent to another process until it is first called."""

    scene: Scene
    goal: Hex
    expected_days: dict[str, int]  # by pace

    @cached_property
    def _routes(self) -> SharedRoutes:
        return SharedRoutes()

    @cached_property
    def _playable(self) -> tuple[RuleSet, Actions]:
        rules = campaign_rules(self.scene.campaign).under(self.scene.house)
        return rules, actions_for(rules, self.scene.house)

    def play(self, number: int) -> list[TripResult]:
        """Play a trip at each pace.

        It is seeded by its number, so the same game always gets the same forecast. No game has
        such a seed, so no trip plays the dice that are about to be thrown.
        """
        results = []
        for pace, days in self.expected_days.items():
            plan = Plan(self.goal, self.scene.game.day + 2 * day_limit(days), pace, running=False)
            trip = Trip(self.scene, -(1 << 63) + number)
            ending = trip.travel(*self._playable, plan, self._routes)
            results.append(TripResult(pace, ending, trip.days, trip.encounters, trip.risks))
        return results
