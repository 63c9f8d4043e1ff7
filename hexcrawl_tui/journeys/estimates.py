"""How long a journey takes if nothing goes wrong."""

from math import ceil
from typing import Any, NamedTuple

from hexcrawl_tui.engine.chart import look
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.journeys.routes import Router
from hexcrawl_tui.rules.common.ruleset import RuleSet

MAX_HEXES = 1000


class Way(NamedTuple):
    hexes: list[Hex]  # on the party's map
    costs: list[float]


def known_way(rules: RuleSet[Any, Any], scene: Scene[Any, Any], goal: Hex) -> Way | None:
    """As the party would plan it now."""
    router = Router(rules, scene)
    hexes = router.route(goal, MAX_HEXES)
    if hexes[-1:] != [goal]:
        return None
    starts = [scene.game.believed, *hexes]
    return Way(hexes, [router.moves(a)[b][0] for a, b in zip(starts, hexes, strict=False)])


def walked_way(rules: RuleSet[Any, Any], scene: Scene[Any, Any], goal: Hex) -> Way | None:
    """As it would turn out, with the party learning the country as it goes. For the GM."""
    scene, way = scene.copy(), Way([], [])
    game, layout, router = scene.game, scene.layout, Router(rules, scene)
    while game.believed != goal:
        if len(way.hexes) >= MAX_HEXES or not (route := router.route(goal)):
            return None
        way.hexes.append(route[0])
        way.costs.append(router.moves(game.believed)[route[0]][0])
        game.at = layout.neighbour(game.at, layout.bearing(game.believed, route[0]))
        game.believed = route[0]
        look(scene)
    return way


def days(rules: RuleSet[Any, Any], scene: Scene[Any, Any], way: Way, pace: str) -> int | None:
    """The days on which the party travels. None if it cannot move."""
    speed, (spent, paid) = rules.speed(scene, pace), rules.spent(scene)
    if speed <= 0:
        return None
    spent = spent if spent < speed else 0
    if not rules.pays_to_enter:
        return max(ceil((sum(way.costs) - paid + spent) / speed - 1e-9), 1)
    count = 0 if spent else 1
    for number, cost in enumerate(way.costs):
        if spent and spent + cost > speed + 1e-9:
            count, spent = count + 1, 0
        elif not number:
            count = 1
        spent += cost
    return count


def food(rules: RuleSet[Any, Any], scene: Scene[Any, Any], days: int) -> int:
    """In rations, if none is foraged."""
    return days * len(scene.travellers) * rules.eats
