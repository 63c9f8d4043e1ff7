"""What a party does by default when its food runs short: make for a settlement, or hunt.

All of it is read from the party's own map, so it gives away no secret, and a lost party can be
wrong about the way.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import ceil, inf
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.rules.common.movement import obstacle, terrain_here
from hexcrawl_tui.game.rules.common.party import daily_rations, food_days
from hexcrawl_tui.world.party_map import best_sight
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.scene import Scene

REACH = 14  # days of travel past which a place is too far to count on for food


class FoodRules(NamedTuple):
    """What a rule set says of travel and food."""

    reserve: int  # days of food to keep in hand; 0 leaves the matter to the players
    days_to_leave: Callable[[str], float]  # by terrain
    feeds: Callable[[str], bool]  # whether hunting in a terrain feeds the party, on average
    begun: float = 0  # days already spent on leaving the party's hex


class Destination(NamedTuple):
    """A hex of the party's map, and the quickest way there."""

    to: Hex
    bearing: str  # of the first move
    days: int
    terrain: str
    settlement: bool


class FoodPlan(NamedTuple):
    """What to do about a shortage of food."""

    way: Destination | None  # where to go, if the party travels
    hunt: bool = False  # It would do better to hunt here first.


def plan_for_food(scene: Scene, rules: FoodRules) -> FoodPlan | None:
    """Decide what to do about food. None while there is enough, or nothing can be done."""
    food = food_days(scene)
    if not (rules.reserve and daily_rations(scene)) or food > REACH + rules.reserve:
        return None
    town = hunting_ground = None
    for way in _destinations(scene, rules):
        if way.settlement:
            town = way
            break
        if hunting_ground is None and rules.feeds(way.terrain):
            hunting_ground = way
    if town and town.days <= food + 1:  # One hungry day is made good by the night in town.
        return FoodPlan(town) if food <= town.days + rules.reserve else None
    if rules.feeds(terrain_here(scene)):
        if food <= rules.reserve:
            return FoodPlan(town, hunt=True)
        return FoodPlan(town) if town else None
    nearest = hunting_ground or town
    return FoodPlan(nearest) if nearest and food <= nearest.days + rules.reserve else None


def _destinations(scene: Scene, rules: FoodRules) -> Iterator[Destination]:
    """List the hexes that can be reached over land that the party has seen, nearest first."""
    layout, start = scene.layout, scene.party.believed
    first = rules.days_to_leave(terrain_here(scene)) - rules.begun
    frontier = sorted(
        (first, layout.neighbour(start, bearing), bearing)
        for bearing in layout.bearings
        if not obstacle(scene, bearing)
    )
    # The six hexes around are judged by eye, since the map may have been drawn astray.
    quickest = dict.fromkeys((start, *layout.neighbours(start)), first)
    while frontier:
        days, hex, bearing = heappop(frontier)
        if days > REACH:
            return
        sight = best_sight(scene.world, hex)
        terrain = scene.true_map.terrain(sight.source) if sight else None
        if sight is None or terrain is None or days > quickest[hex]:
            continue
        if scene.campaign.terrains[terrain].water and not scene.party.boat:
            continue
        mapped = sight.level >= SightLevel.MAPPED
        town = mapped and scene.true_map.written_key(sight.source).settlement
        yield Destination(hex, bearing, ceil(days), terrain, town)
        onward = days + rules.days_to_leave(terrain)
        for to in layout.neighbours(hex):
            if onward < quickest.get(to, inf):
                quickest[to] = onward
                heappush(frontier, (onward, to, bearing))
