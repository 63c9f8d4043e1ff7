"""Plays a journey many times, by the rule set's own steps with every default, on copies."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import Literal

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, run, start
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.forecast.imagined import imagine, unseen_terrain
from hexcrawl_tui.game.forecast.outlook import Chances, Outlook, PaceOutlook, Spread
from hexcrawl_tui.game.journeys.estimates import rations_needed
from hexcrawl_tui.game.journeys.plans import (
    RouteFinder,
    day_limit,
    expected_days,
    next_call,
    route_to,
)
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.rules.house_steps import actions_for
from hexcrawl_tui.world.game import Happening, Plan
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.scene import Scene, copy_game

TRIPS, MAX_TRIPS = 200, 100_000  # at each pace
TripEnding = Literal["arrived", "astray", "never"]  # Astray, the party only thinks it has arrived.


class SharedRoutes:
    """A cache of routes, for trips that have come the same way and seen the same things."""

    MAX_SIGHTS, MAX_ROUTES = 300, 5_000  # Past so many new sights, trips are seldom alike.

    def __init__(self) -> None:
        self._routes: dict[object, list[Hex]] = {}

    def __call__(self, rules: RuleSet, scene: Scene, goal: Hex) -> list[Hex]:
        sights = scene.world.party_map.changes
        if scene.world.land.changes or len(sights) > self.MAX_SIGHTS:
            return route_to(rules, scene, goal)
        key = goal, scene.party.at, scene.party.believed, *sights, *sights.values()
        if (route := self._routes.get(key)) is None:
            route = route_to(rules, scene, goal)
            if len(self._routes) < self.MAX_ROUTES:
                self._routes[key] = route
        return route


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

    def travel(
        self, rules: RuleSet, actions: Actions, plan: Plan, find_route: RouteFinder
    ) -> TripEnding:
        """Follow the plan to its end, and say how it ended."""
        self.party.plan = plan
        if self.game.pending:
            self._finish_pending(actions)
        while self.travellers and (call := next_call(rules, self, plan, find_route)):
            start(self, actions, call.action, {key: [value] for key, value in call.answers})
            self._run_action(actions)
        if not self.travellers or self.party.believed != plan.to:
            return "never"
        return "arrived" if self.party.at == plan.to else "astray"

    def _finish_pending(self, actions: Actions) -> None:
        """Finish the action in progress. Drop it if it has not begun, or cannot be done."""
        if self.game.checklist or self.pending.begun:
            with suppress(Refusal):
                self._run_action(actions)
        self.game.pending = None

    def _run_action(self, actions: Actions) -> None:
        day = self.game.day
        run(self, actions)
        happened = self.game.happened
        if Happening.TRAVELLED in happened:
            self.travel_days.append(day)
        self.lost = self.lost or Happening.LOST in happened
        self.hungry = self.hungry or Happening.HUNGRY in happened
        self.entries.clear()

    def roll_table(
        self, key: str, table: Table, *, secret: bool = True, minor: bool = False, **known: str
    ) -> Row:
        """Roll on a table, but pass over a minor one, such as a mood: it changes no outcome."""
        if minor:
            return Row()
        return super().roll_table(key, table, secret=secret, minor=minor, **known)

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
        names = Chances.__struct_fields__
        shares = (round(self.trips_with[name] / self.trips, 5) for name in names)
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


class Forecast:
    """A journey's simulation. Iterate `run`, in another thread if need be, and read `outlook`."""

    def __init__(
        self,
        rules: RuleSet,
        scene: Scene,
        goal: Hex,
        trips: int = TRIPS,
        pace: str | None = None,
        *,
        players: bool = False,
    ) -> None:
        """Refuse an impossible journey. For `players`, or solo, use only what the party knows."""
        if not scene.travellers:
            raise Refusal("Nobody is there to make the journey.")
        self._rules, self._goal, self._trips = rules, goal, trips
        for_players, paces = players or scene.campaign.solo, rules.paces(scene)
        paces = paces if pace is None else (pick(pace, paces, "pace"),)
        self._days = self._days_by_pace(scene, paces, for_players)
        start = scene.party.believed if for_players else scene.party.at
        self._labels = scene.label(start), scene.label(goal)
        self._assumed = _assumption(unseen_terrain(rules, scene)) if for_players else ""
        scene = imagine(rules, scene, goal) if for_players else scene
        # The trips fill hexes that nobody is shown, so they get a stock that is not stored.
        campaign = replace(scene.campaign, stock=scene.campaign.stock.copy())
        self._scene = Scene(campaign, copy_game(scene.game), World.empty())
        self._scene.world.commit(scene.world.contents)
        self._actions = actions_for(rules, scene.house)
        self._tallies = {pace: Tally() for pace in self._days}

    def _days_by_pace(
        self, scene: Scene, paces: tuple[str, ...], for_players: bool
    ) -> dict[str, int]:
        """Count the expected days at each pace that can be taken. Refuses if none can."""
        days, refusals = {}, []
        for pace in paces:
            try:
                days[pace] = expected_days(self._rules, scene, self._goal, pace, for_players)
            except Refusal as refusal:
                refusals.append(refusal)
        if not days:
            raise refusals[0]
        return days

    def run(self) -> Iterator[float]:
        """Play the trips, and yield the share that is done after each. To cancel, stop iterating.

        A trip is seeded by its number, so the same game always gets the same forecast. No game has
        such a seed, so no trip plays the dice that are about to be thrown.
        """
        scene, routes, done = self._scene, SharedRoutes(), 0
        self._tallies = {pace: Tally() for pace in self._days}
        for number in range(self._trips):
            for pace, tally in self._tallies.items():
                until = scene.game.day + 2 * day_limit(self._days[pace])
                trip = Trip(scene, -(1 << 63) + number)
                plan = Plan(self._goal, until, pace, running=False)
                tally.add(trip, trip.travel(self._rules, self._actions, plan, routes))
                done += 1
                yield done / (self._trips * len(self._tallies))

    def outlook(self) -> Outlook:
        """Sum up the trips played so far."""
        rations_for = partial(rations_needed, self._rules, self._scene)
        paces = {pace: one.outlook(rations_for) for pace, one in self._tallies.items() if one.trips}
        rations, eats = self._scene.party.rations, self._scene.house.has_rations
        return Outlook(*self._labels, rations, eats, self._assumed, paces)


def _assumption(unseen: str | None) -> str:
    country = f"is taken as {unseen}" if unseen else "is made afresh for each trip"
    return (
        f"By the party's own map. Unseen country {country}, and encounters come from the rule "
        "set's tables."
    )
