"""How long a journey takes if nothing goes wrong."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.journeys.routes import FAR, Router, cut_off
from hexcrawl_tui.game.rules.common.party import daily_rations
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.party_map import look
from hexcrawl_tui.world.scene import Scene

MAX_HEXES = 2000


class Route(NamedTuple):
    hexes: list[Hex]  # on the party's map
    costs: list[float]


def known_way(rules: RuleSet, scene: Scene, goal: Hex) -> Route | None:
    """As the party would plan it now. It gives away no secret."""
    router = Router(rules, scene)
    hexes = router.route(goal, MAX_HEXES)
    if hexes[-1:] != [goal]:
        return None
    return Route(hexes, [router.cost(*move) for move in pairwise([scene.party.believed, *hexes])])


def walked_way(rules: RuleSet, scene: Scene, goal: Hex) -> Route | None:
    """As it would turn out, with the party learning the country as it goes. For the GM."""
    if out_of_reach(rules, scene, goal):
        return None
    scene, way = scene.copy(), Route([], [])
    party, layout = scene.party, scene.layout
    route: list[Hex] = []
    while party.believed != goal:
        router = Router(rules, scene)
        if len(way.hexes) >= MAX_HEXES or not (route := route or router.route(goal)):
            return None
        way.hexes.append(to := route.pop(0))
        way.costs.append(router.cost(party.believed, to))
        party.at = layout.neighbour(party.at, layout.bearing(party.believed, to))
        party.believed = to
        news = party.at != to or not all(map(scene.world.chart.get, layout.neighbours(to)))
        look(scene)
        if news or len(route) <= FAR:  # A long way is slow to find, so it is kept while it holds.
            route = []
    return way if way.hexes else None


def out_of_reach(rules: RuleSet, scene: Scene, goal: Hex) -> bool:
    """Whether water or the map's edge truly lies between the party and a hex. For the GM."""

    def is_open(hex: Hex) -> bool:
        if scene.true_map.terrain(hex) is None:
            return rules.grows
        return scene.party.boat or scene.true_map.is_land(hex)

    ends = (scene.party.at, goal), (goal, scene.party.at)
    return not is_open(goal) or any(cut_off(scene.layout, *pair, is_open) for pair in ends)


def days(rules: RuleSet, scene: Scene, way: Route, pace: str) -> int | None:
    """The days on which the party travels. None if it cannot move."""
    speed, left = rules.speed(scene, pace), _left_today(rules, scene)
    if speed <= 0 or (rules.pays_to_enter and max(way.costs, default=0) > speed):
        return None
    if not rules.pays_to_enter:
        owed = max(sum(way.costs) - rules.spent(scene)[1], 1)
        return (left > 0) + ceil(max(owed - left, 0) / speed)
    count = 0
    for cost in way.costs:
        if cost > left:
            count, left = count + 1, speed
        count, left = count or 1, left - cost
    return count


def food(rules: RuleSet, scene: Scene, days: int) -> int:
    """In rations, if none is foraged."""
    if not rules.eats:
        return 0
    if _left_today(rules, scene):
        days -= 1  # The first day is today, and they have eaten.
    elif not (rules.spent(scene)[0] or scene.in_settlement):
        first = rules.toward(scene, scene.layout.bearings[0], rules.paces(scene.house)[0])
        days += first.action == "rest"  # There is a night to pass before they set out.
    return max(days, 0) * daily_rations(scene)


def _left_today(rules: RuleSet, scene: Scene) -> float:
    """The speed that is left of a day already begun, whose pace is settled."""
    spent = rules.spent(scene)[0]
    return max(rules.speed(scene, "") - spent, 0) if spent else 0
