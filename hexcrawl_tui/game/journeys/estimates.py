"""How long a journey takes if nothing goes wrong."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.journeys.routes import FAR, Router, cut_off
from hexcrawl_tui.game.rules.common.party import daily_rations
from hexcrawl_tui.game.rules.common.rule_set import Move, RuleSet
from hexcrawl_tui.world.party_map import look_around
from hexcrawl_tui.world.scene import Scene

MAX_HEXES = 2000


class Itinerary(NamedTuple):
    """The hexes of a journey, and the move into each."""

    hexes: list[Hex]  # on the party's map
    moves: list[Move]


def known_route(rules: RuleSet, scene: Scene, goal: Hex) -> Itinerary | None:
    """Plan a route as the party would now, from its own map. It gives away no secret."""
    router = Router(rules, scene)
    hexes = router.route(goal, MAX_HEXES)
    if hexes[-1:] != [goal]:
        return None
    steps = pairwise([scene.party.believed, *hexes])
    return Itinerary(hexes, [router.move(*step) for step in steps])


def walked_route(rules: RuleSet, scene: Scene, goal: Hex) -> Itinerary | None:
    """Find the route that the party would end up taking, as it learns the land. For the GM."""
    if out_of_reach(rules, scene, goal):
        return None
    scene, itinerary = scene.copy(), Itinerary([], [])
    party, layout = scene.party, scene.layout
    route: list[Hex] = []
    while party.believed != goal:
        router = Router(rules, scene)
        if len(itinerary.hexes) >= MAX_HEXES or not (route := route or router.route(goal)):
            return None
        itinerary.hexes.append(to := route.pop(0))
        itinerary.moves.append(router.move(party.believed, to))
        party.at = layout.neighbour(party.at, layout.bearing(party.believed, to))
        party.believed = to
        all_mapped = all(map(scene.world.party_map.get, layout.neighbours(to)))
        look_around(scene)
        # A long route is slow to find, so it is kept while the party learns nothing new.
        if party.at != to or not all_mapped or len(route) <= FAR:
            route = []
    return itinerary if itinerary.hexes else None


def out_of_reach(rules: RuleSet, scene: Scene, goal: Hex) -> bool:
    """Say whether water or the map's edge truly cuts the party off from a hex. For the GM."""

    def is_open(hex: Hex) -> bool:
        if scene.true_map.terrain(hex) is None:
            return rules.endless
        return scene.crosses_water or scene.true_map.is_land(hex)

    ends = (scene.party.at, goal), (goal, scene.party.at)
    return not is_open(goal) or any(cut_off(scene.layout, *pair, is_open) for pair in ends)


def travel_days(rules: RuleSet, scene: Scene, route: Itinerary, pace: str) -> int | None:
    """Count the days on which the party travels. None if it cannot move."""
    today, budget = rules.budget(scene, ""), rules.budget(scene, pace)
    left = max(today.speed - today.spent, 0) if today.spent else 0  # at the pace already chosen
    costs = [rules.move_cost(scene, move, pace) for move in route.moves]
    if budget.speed <= 0:
        return None
    if budget.carries_over:
        further_days = ceil(max(sum(costs) - today.paid - left, 0) / budget.speed)
        days = further_days + 1 if left else max(further_days, 1)
        return days + (days - 1) * budget.rest_days
    if max(costs, default=0) > budget.speed:
        return None
    count = 0
    for cost in costs:
        if cost > left:
            count, left = count + 1, budget.speed
        count, left = max(count, 1), left - cost
    return count


def rations_needed(rules: RuleSet, scene: Scene, days: int) -> int:
    """Count the rations that a journey takes, if none is foraged."""
    return max(rules.meals(scene, days), 0) * daily_rations(scene)
