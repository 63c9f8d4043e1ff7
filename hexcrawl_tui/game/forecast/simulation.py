"""Plays a journey many times, on a copy of the game that is taken at the start."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.game.forecast.imagined import imagine, unseen_terrain
from hexcrawl_tui.game.forecast.outlook import Outlook, Tally
from hexcrawl_tui.game.forecast.trip import SharedRoutes, Trip
from hexcrawl_tui.game.journeys.estimates import rations_needed
from hexcrawl_tui.game.journeys.plans import day_limit, expected_days
from hexcrawl_tui.game.rules.common.house_steps import actions_for
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.game import Plan
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.scene import Scene, copy_game

TRIPS, MAX_TRIPS = 200, 100_000  # at each pace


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
