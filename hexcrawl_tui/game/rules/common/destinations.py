"""The places that the party could make for when its food runs short.

They are read from its own map, so they give away no secret, and a lost party can be wrong.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import ceil, inf
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.rules.common.movement import obstacle, terrain_here
from hexcrawl_tui.game.rules.common.supplies import can_get_food
from hexcrawl_tui.world.party_map import best_sight
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.scene import Scene

REACH = 14  # days of travel past which a place is too far to count on for food


class Destination(NamedTuple):
    """A hex of the party's map, and the quickest way there."""

    to: Hex
    bearing: str  # of the first move
    days: int
    terrain: str
    settlement: bool  # one where the party can pay for food


def destinations(
    scene: Scene, days_to_cross: Callable[[str], float], begun: float = 0
) -> Iterator[Destination]:
    """List the hexes that can be reached over land that the party has seen, nearest first.

    `days_to_cross` is by terrain, and `begun` is the days already spent on leaving this hex.
    """
    layout, start = scene.layout, scene.party.believed
    can_pay = can_get_food(scene)
    first = days_to_cross(terrain_here(scene)) - begun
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
        if scene.campaign.terrains[terrain].water and not scene.crosses_water:
            continue
        mapped = sight.level >= SightLevel.MAPPED
        town = can_pay and mapped and scene.known_key(sight.source).settlement
        yield Destination(hex, bearing, ceil(days), terrain, town)
        onward = days + days_to_cross(terrain)
        for to in layout.neighbours(hex):
            if onward < quickest.get(to, inf):
                quickest[to] = onward
                heappush(frontier, (onward, to, bearing))
