"""Roads that join the settlements of each land mass by the easiest ground."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from hexcrawl_tui.world.generation.region.country import Country
from hexcrawl_tui.world.generation.region.fields import Chance
from hexcrawl_tui.world.generation.region.hex_array import NOWHERE, Claims

TOLLS = {
    "grassland": 4, "coastal": 4, "moor": 6, "forest": 7, "hills": 9, "desert": 10, "jungle": 12,
    "arctic": 14, "swamp": 20, "mountain": 32,
}  # fmt: skip
BRIDGE = 5  # so that a road crosses a river instead of running down its bed
DETOUR = 2.6  # A second way between two places is built if the first is this many times as hard.


class Route(NamedTuple):
    """The easiest way between two settlements, known by where their hinterlands touch."""

    cost: int
    near: int
    far: int


def build_roads(country: Country, sites: Sequence[int], chance: Chance) -> list[list[int]]:
    """Chains of cells. No link is in two of them."""
    tolls = [0] * country.board.size
    for cell in country.land:
        # Uneven going makes roads wind, and draws those that leave a town onto the same line.
        tolls[cell] = TOLLS[country.terrain[cell]] + int(chance() * 4)
    for river in country.rivers:
        for cell in river[:-1]:
            tolls[cell] += BRIDGE if tolls[cell] else 0
    claims = country.board.claims(sites, tolls)
    paved = set(sites)

    def way_home(cell: int) -> list[int]:
        way = [cell]
        while way[-1] not in paved:
            paved.add(way[-1])
            way.append(claims.back[way[-1]])
        return way

    return [
        way_home(route.near)[::-1] + way_home(route.far)
        for route in _worth_building(_routes(country, claims), claims.source)
    ]


def _routes(country: Country, claims: Claims) -> list[Route]:
    """A route for each pair of settlements whose hinterlands touch, the easiest first."""
    source, _, cost = claims
    best: dict[tuple[int, int], Route] = {}
    for step in country.board.steps[:3]:
        for near in [cell for cell in country.land if source[cell] != source[cell + step]]:
            a, b = source[near], source[near + step]
            if b != NOWHERE:
                pair, total = (a, b) if a < b else (b, a), cost[near] + cost[near + step]
                if pair not in best or total < best[pair].cost:
                    best[pair] = Route(total, near, near + step)
    return sorted(best.values())


def _worth_building(routes: list[Route], source: list[int]) -> Iterator[Route]:
    """Each route that joins two networks, and the short ones that save a long way round."""
    if not routes:
        return
    short = routes[len(routes) * 2 // 3].cost
    built: dict[int, list[tuple[int, int]]] = defaultdict(list)
    networks: dict[int, list[int]] = {}
    for route in routes:
        a, b = source[route.near], source[route.far]
        small, large = sorted((networks.setdefault(a, [a]), networks.setdefault(b, [b])), key=len)
        if small is not large:
            large += small
            networks.update(dict.fromkeys(small, large))
        elif route.cost > short or _reaches(built, a, b, route.cost * DETOUR):
            continue
        built[a].append((route.cost, b))
        built[b].append((route.cost, a))
        yield route


def _reaches(built: dict[int, list[tuple[int, int]]], start: int, end: int, most: float) -> bool:
    queue, seen = [(0, start)], set()
    while queue and queue[0][0] <= most:
        spent, site = heappop(queue)
        if site == end:
            return True
        if site not in seen:
            seen.add(site)
            for cost, other in built[site]:
                heappush(queue, (spent + cost, other))
    return False
