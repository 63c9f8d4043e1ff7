"""Chooses where people settle, and joins each land mass's settlements by the easiest roads."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import ceil, sqrt
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import hex_at
from hexcrawl_tui.world.generation.region.country import Country
from hexcrawl_tui.world.generation.region.fields import RandomSource, sample
from hexcrawl_tui.world.generation.region.hex_array import NOWHERE, Nearest

HEXES_PER_SETTLEMENT = 35  # on a small map
MOST_SETTLEMENTS = 1500  # They thin out as a map grows, and never reach this.
APPEAL = {
    "grassland": 3.0, "coastal": 2.6, "forest": 2.0, "hills": 2.0, "moor": 1.4, "jungle": 1.0,
    "swamp": 0.4, "desert": 0.0, "arctic": -0.3, "mountain": -0.5,
}  # fmt: skip
RIVER, FORK, SHORE, MAP_EDGE, LUCK = 1.2, 0.6, 0.9, -2, 0.5  # what each adds to a site's appeal


def choose_sites(country: Country, random: RandomSource) -> list[int]:
    """Choose cells for settlements: on good ground, by water, and not too near each other. The
    first is the start, a good mainland site with another to build a road to."""
    array, terrain, land = country.array, country.terrain, country.land
    streams = Counter(cell for river in country.rivers for cell in river)

    def appeal(cell: int) -> float:
        water = RIVER if cell in streams else 0.0
        if streams[cell] > 1:
            water += FORK
        if any(terrain[cell + step] in ("ocean", "lake") for step in array.steps):
            water += SHORE
        edge = MAP_EDGE if cell in array.rim else 0
        luck = LUCK / (random() + 0.12)  # Now and then it is enough for an oasis or a mine.
        return APPEAL[terrain[cell]] + water + edge + luck

    number = ceil(1 / (HEXES_PER_SETTLEMENT / len(land) + 1 / MOST_SETTLEMENTS))
    ranked = sorted(sample(land, 20_000), key=appeal, reverse=True)
    gap = round(sqrt(len(land) / number) * 0.55)
    sites = array.scatter(ranked, number, gap)
    inland = [site for site in sites if site in country.mainland]
    if len(inland) < 2:
        inland = array.scatter([cell for cell in ranked if cell in country.mainland], 2, gap)
    middle = hex_at(array.width // 2 + 1, array.height // 2 + 1)
    best = inland[: 2 + len(inland) // 4]
    start = min(best, key=lambda site: array.layout.distance(array.hex(site), middle))
    inland.remove(start)
    return [start, *inland, *(site for site in sites if site not in country.mainland)]


ROAD_COSTS = {
    "grassland": 4, "coastal": 4, "moor": 6, "forest": 7, "hills": 9, "desert": 10, "jungle": 12,
    "arctic": 14, "swamp": 20, "mountain": 32,
}  # fmt: skip
BRIDGE = 5  # so that a road crosses a river instead of running down its bed
DETOUR = 2.6  # A second way between two places is built if the first is this many times as hard.


class _Road(NamedTuple):
    """The easiest way between two settlements, by the cells where their territories touch."""

    cost: int
    near: int
    far: int


def build_roads(country: Country, sites: Sequence[int], random: RandomSource) -> list[list[int]]:
    """Join the sites by roads, as chains of cells. No link is in two chains."""
    costs = [0] * country.array.size
    for cell in country.land:
        # Uneven going makes roads wind, and draws those that leave a town onto the same line.
        costs[cell] = ROAD_COSTS[country.terrain[cell]] + int(random() * 4)
    for river in country.rivers:
        for cell in river[:-1]:
            if costs[cell]:
                costs[cell] += BRIDGE
    nearest = country.array.nearest_sources(sites, costs)
    paved = set(sites)

    def path_to_network(cell: int) -> list[int]:
        way = [cell]
        while way[-1] not in paved:
            paved.add(way[-1])
            way.append(nearest.back[way[-1]])
        return way

    return [
        path_to_network(route.near)[::-1] + path_to_network(route.far)
        for route in _worth_building(_routes(country, nearest), nearest.source)
    ]


def _routes(country: Country, nearest: Nearest) -> list[_Road]:
    """List a road for each pair of settlements whose territories touch, the easiest first."""
    source, _, cost = nearest
    best: dict[tuple[int, int], _Road] = {}
    for step in country.array.steps[:3]:
        for near in [cell for cell in country.land if source[cell] != source[cell + step]]:
            a, b = source[near], source[near + step]
            if b != NOWHERE:
                pair, total = (a, b) if a < b else (b, a), cost[near] + cost[near + step]
                if pair not in best or total < best[pair].cost:
                    best[pair] = _Road(total, near, near + step)
    return sorted(best.values())


def _worth_building(routes: list[_Road], source: list[int]) -> Iterator[_Road]:
    """Yield each road that joins two networks, and the short ones that save a long way round."""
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
    """Say whether the built roads lead from `start` to `end` at a cost of `most` or less."""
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
