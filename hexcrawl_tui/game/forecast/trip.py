"""One trip of a forecast: the journey, played by the rule set's own steps with every default."""

from contextlib import suppress
from typing import Literal

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, run, start
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.journeys.plans import RouteFinder, next_call, route_to
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.game import Happening, Plan
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.scene import Scene

TripEnding = Literal["arrived", "astray", "never"]  # Astray, the party only thinks it has arrived.


class SharedRoutes:
    """A cache of routes, for trips that have come the same way and seen the same things."""

    MAX_SIGHTS, MAX_ROUTES = 100, 20_000  # Past so many new sights, trips are seldom alike.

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
