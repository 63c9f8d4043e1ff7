"""Plays a journey many times, and sums up what happens."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.game.forecast.imagined import imagine, unseen_terrain
from hexcrawl_tui.game.forecast.outlook import Chances, Outlook, PaceOutlook, Spread
from hexcrawl_tui.game.forecast.trips import TripResult, Trips
from hexcrawl_tui.game.journeys.estimates import rations_needed
from hexcrawl_tui.game.journeys.plans import expected_days
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.scene import Scene

TRIPS, MAX_TRIPS = 200, 100_000  # at each pace
LONG = 3_000  # days of play, from which a forecast is worth starting other processes for


@dataclass
class Tally:
    """The trips so far at one pace."""

    trips: int = 0
    encounters: int = 0
    days: Counter[int] = field(default_factory=Counter)
    trips_with: Counter[str] = field(default_factory=Counter)

    def add(self, trip: TripResult) -> None:
        self.trips += 1
        self.encounters += trip.encounters
        if trip.ending != "never":
            self.days[trip.days] += 1
        self.trips_with.update((trip.ending, *trip.risks))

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
        self._scene = (imagine(rules, scene, goal) if for_players else scene).for_imagining()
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
        """Play the trips, and yield the share that is done so far. To cancel, stop iterating."""
        play, count = Trips(self._scene, self._goal, self._days).play, self._trips
        played: Iterator[list[TripResult]] = map(play, range(count))
        if count * sum(self._days.values()) >= LONG:
            from hexcrawl_tui.basics.processes import in_processes

            played = in_processes(play, count)
        self._tallies = {pace: Tally() for pace in self._days}
        for done, results in enumerate(played, 1):
            for trip in results:
                self._tallies[trip.pace].add(trip)
            yield done / count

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
