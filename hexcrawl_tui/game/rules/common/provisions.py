"""What a party does by default when its food runs short: make for a settlement, or hunt.

All of it is read from the party's own map, so it gives away no secret, and a lost party can be
wrong about the way.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import ceil, inf
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.rules.common.movement import obstacle
from hexcrawl_tui.game.rules.common.party import daily_rations, food_days
from hexcrawl_tui.world.party_map import best_sight
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.scene import Scene

REACH = 14  # days of travel past which a place is too far to count on for food


class Living(NamedTuple):
    """What a rule set says of travel and food."""

    reserve: int  # days of food to keep in hand; 0 leaves the matter to the players
    days_to_leave: Callable[[str], float]  # by terrain
    feeds: Callable[[str], bool]  # whether hunting in a terrain feeds the party, on average
    begun: float = 0  # days already spent on leaving the party's hex


class Destination(NamedTuple):
    """To a hex of the party's map."""

    to: Hex
    bearing: str  # of the first move
    days: int
    terrain: str
    settlement: bool


class Remedy(NamedTuple):
    """For a shortage of food."""

    way: Destination | None  # where to go, if the party travels
    hunt: bool = False  # It would do better to hunt here first.


def remedy(scene: Scene, living: Living) -> Remedy | None:
    """What to do about food, or None while there is enough or nothing can be done."""
    food = food_days(scene)
    if not (living.reserve and daily_rations(scene)) or food > REACH + living.reserve:
        return None
    town = pasture = None
    for way in _known_ways(scene, living):
        if way.settlement:
            town = way
            break
        if pasture is None and living.feeds(way.terrain):
            pasture = way
    if town and town.days <= food + 1:  # One hungry day is made good by the night in town.
        return Remedy(town) if food <= town.days + living.reserve else None
    if living.feeds(scene.true_map.terrain_or_default(scene.party.at)):
        if food <= living.reserve:
            return Remedy(town, hunt=True)
        return Remedy(town) if town else None
    nearest = pasture or town
    return Remedy(nearest) if nearest and food <= nearest.days + living.reserve else None


def _known_ways(scene: Scene, living: Living) -> Iterator[Destination]:
    """The ways to other hexes over country that the party has seen, quickest first."""
    layout, start = scene.layout, scene.party.believed
    first = living.days_to_leave(scene.true_map.terrain_or_default(scene.party.at)) - living.begun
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
        town = (
            sight.level >= SightLevel.MAPPED and scene.true_map.written_key(sight.source).settlement
        )
        yield Destination(hex, bearing, ceil(days), terrain, town)
        onward = days + living.days_to_leave(terrain)
        for to in layout.neighbours(hex):
            if onward < quickest.get(to, inf):
                quickest[to] = onward
                heappush(frontier, (onward, to, bearing))
