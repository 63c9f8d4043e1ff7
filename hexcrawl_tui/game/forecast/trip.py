"""One trip: the journey's own orders, played by the rule set's own steps, with every default."""

from contextlib import suppress
from typing import Literal

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, run, start
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.journeys.plans import Routes, next_call, route_to
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.game import Happening, Plan
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.scene import Scene

Ending = Literal["arrived", "astray", "never"]  # Astray, the party only thinks it has arrived.
_NOBODY = PromptPolicy()


class SharedRoutes:
    """Trips that have come the same way and seen the same things pick the same route."""

    MOST_NOTES, MOST_ROUTES = 100, 20_000  # Past so many new notes, trips are seldom alike.

    def __init__(self) -> None:
        self._routes: dict[object, list[Hex]] = {}

    def __call__(self, rules: RuleSet, scene: Scene, goal: Hex) -> list[Hex]:
        notes = scene.world.party_map.changes
        if scene.world.land.changes or len(notes) > self.MOST_NOTES:
            return route_to(rules, scene, goal)
        key = goal, scene.party.at, scene.party.believed, *notes, *notes.values()
        if (route := self._routes.get(key)) is None:
            route = route_to(rules, scene, goal)
            if len(self._routes) < self.MOST_ROUTES:
                self._routes[key] = route
        return route


class Trip(Play):
    """A play that keeps a score in place of a log."""

    def __init__(self, scene: Scene, seed: int) -> None:
        super().__init__(scene.copy(), _NOBODY)
        self.game.seed = seed
        self.travel_days: list[int] = []
        self.lost = self.hungry = self.exhausted = False
        self.encounters = 0
        self._exhaustion = self._levels()

    @property
    def days(self) -> int:
        return self.travel_days[-1] - self.travel_days[0] + 1 if self.travel_days else 0

    def make(self, rules: RuleSet, actions: Actions, plan: Plan, routes: Routes) -> Ending:
        game = self.game
        game.party.plan = plan
        if game.pending:
            self._finish(actions)
        while self.travellers and (order := next_call(rules, self, plan, routes)):
            start(self, actions, order.action, {key: [value] for key, value in order.answers})
            self._act(actions)
        if not self.travellers or game.party.believed != plan.to:
            return "never"
        return "arrived" if game.party.at == plan.to else "astray"

    def _finish(self, actions: Actions) -> None:
        """The action in progress, unless nothing has come of it yet, or it cannot be done."""
        if self.game.checklist or self.pending.begun:
            with suppress(Refusal):
                self._act(actions)
        self.game.pending = None

    def _act(self, actions: Actions) -> None:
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
        """A minor table, such as a creature's mood, only colours a telling that nobody hears."""
        if minor:
            return Row()
        return super().roll_table(key, table, secret=secret, minor=minor, **known)

    def warn(self, title: str, text: str) -> None:
        """Nobody is there to be warned."""

    def log(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.encounters += entry.kind == "encounter"
        if self.party.members:  # One action can take a level away and give it back, so look often.
            before, self._exhaustion = self._exhaustion, self._levels()
            self.exhausted = self.exhausted or self._exhaustion > before

    def _levels(self) -> int:
        return sum(one.exhaustion + one.mount_exhaustion for one in self.party.members.values())
