"""Makes the natural world: drains the land into lakes and rivers, and puts the stages together."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import sqrt
from typing import NamedTuple

from hexcrawl_tui.world.generation.region.fields import CellValues, RandomSource, quantile, sample
from hexcrawl_tui.world.generation.region.hex_array import NOWHERE, HexArray
from hexcrawl_tui.world.generation.region.landscape import (
    Relief,
    cover_land,
    make_climate,
    raise_land,
)

RIVER_SHARE, MOST_RIVER = 0.1, 7500  # hexes of river: of a small map's land, and on any map
SNOWMELT = 1.5  # what a mountain adds to its rain, so that rivers rise in the ranges
LARGEST_LAKE = 150  # More water than this is an inland sea.


class Drainage(NamedTuple):
    down: list[int]  # where each cell's water goes next
    level: CellValues  # the height of the ground, with hollows silted up to their brims
    depth: CellValues  # of that silt
    order: list[int]  # the land, each cell after the one that it drains into


def drain(array: HexArray, relief: Relief, random: RandomSource) -> Drainage:
    """Flood the land from the sea, lowest cell first. Water leaves by the way the flood came."""
    # The roughness makes rivers wander where an even slope would rule them straight.
    rough = 3 / (8 + sqrt(len(array.cells)) / 6)
    level, down = list(relief.height), [NOWHERE] * array.size
    dry = bytearray(array.size)
    across, along = _edge_heights(array.width), _edge_heights(array.height)
    for cell in relief.land:
        dry[cell] = True
        level[cell] += random() * rough + across[array.column[cell]] + along[array.row[cell]]
    steps, order, depth = array.steps, [], [0.0] * array.size
    lowest = min(level)
    for cell in relief.sea:
        level[cell] = lowest
    front: list[tuple[float, int]] = []

    def lowest_first() -> Iterator[int]:
        yield from relief.sea
        while front:
            yield heappop(front)[1]

    for cell in lowest_first():
        for step in steps:
            if dry[cell + step]:
                near = cell + step
                dry[near], down[near] = False, cell
                order.append(near)
                heappush(front, (level[near], near))
                if level[near] < level[cell]:
                    level[near], depth[near] = level[cell], level[cell] - level[near]
    return Drainage(down, level, depth, order)


def _edge_heights(side: int) -> list[float]:
    """Give heights that raise the edges, or rivers, which never leave the map, would hug them."""
    inward = (max(min(place, side + 1 - place), 1) for place in range(side + 1))
    return [0.8 / steps for steps in inward]


def fill_lakes(
    array: HexArray, relief: Relief, drainage: Drainage, random: RandomSource
) -> set[int]:
    """Choose the lakes: water that is cut off from the sea, and the deepest hollows inland."""
    lakes: set[int] = set()
    for patch in array.patches(relief.sea):
        if len(patch) <= LARGEST_LAKE and array.rim.isdisjoint(patch):
            lakes.update(patch)
    side, water = sqrt(len(relief.land)), set(relief.sea)
    barred = relief.mountains | array.rim
    hollows = [
        cell
        for cell in sample(drainage.order, 10_000)
        if cell not in barred and water.isdisjoint(array.within(cell, 2))
    ]
    hollows.sort(key=drainage.depth.__getitem__, reverse=True)
    for outlet in array.scatter(hollows, int(side / 9 + random() * 0.9), 4 + int(side / 20)):
        # A lake backs up the valleys above its outlet, so that only one river leaves it.
        shore = [(0.0, outlet)]
        for _ in range(1 + int(random() * random() * side / 4)):
            if not shore:
                break
            cell = heappop(shore)[1]
            lakes.add(cell)
            for near in array.around(cell):
                if drainage.down[near] == cell and water.isdisjoint(array.around(near)):
                    heappush(shore, (relief.height[near], near))
    return lakes


def trace_rivers(
    relief: Relief, drainage: Drainage, rain: CellValues, lakes: set[int]
) -> list[list[int]]:
    """Trace rivers downstream as chains of cells, each to water or into an earlier river."""
    down, order, water = drainage.down, drainage.order, lakes.union(relief.sea)
    if not order:
        return []
    flow, main = list(rain), [NOWHERE] * len(down)  # `main` is a cell's largest feeder
    for cell in relief.mountains:
        flow[cell] += SNOWMELT
    for cell in reversed(order):
        below = down[cell]
        flow[below] += flow[cell]
        if main[below] == NOWHERE or flow[cell] > flow[main[below]]:
            main[below] = cell
    share = 1 / (1 / RIVER_SHARE + len(order) / MOST_RIVER)
    enough = quantile(flow, order, 1 - share)

    rivers = []
    wet = set(water)
    for last in [cell for cell in order if flow[cell] > enough]:
        if last in wet or down[last] not in wet:
            continue
        # Follow the main stream up, past where it would count as a river, towards its spring.
        chain = [down[last], last]
        while (above := main[chain[-1]]) != NOWHERE and flow[above] > enough / 5:
            chain.append(above)
            if above in water:
                break
        if len(chain) > 3 or chain[-1] in water or flow[last] > enough * 2:
            wet.update(chain)
            rivers.append(chain[::-1])
    return rivers


OnStage = Callable[[str, float], None]  # the stage that is starting, and how much is done


class Country(NamedTuple):
    """The natural world, before anyone lives in it."""

    array: HexArray
    terrain: list[str]  # of each cell, before any palette; empty off the map
    level: CellValues
    warmth: CellValues
    land: list[int]
    mainland: set[int]  # the largest land mass
    rivers: list[list[int]]


def make_country(array: HexArray, random: RandomSource, island: bool, progress: OnStage) -> Country:
    progress("Raising the land", 0.0)
    relief = raise_land(array, random, island)
    progress("Filling the lakes", 0.2)
    drainage = drain(array, relief, random)
    lakes = fill_lakes(array, relief, drainage, random)
    progress("Growing the forests", 0.36)
    climate = make_climate(array, relief, random)
    terrain = cover_land(array, relief, climate, lakes, random, 0.8 if island else 0.55)
    progress("Running the rivers", 0.56)
    rivers = trace_rivers(relief, drainage, climate.rain, lakes)
    land = [cell for cell in relief.land if cell not in lakes]
    mainland = set(array.patches(land)[0])
    return Country(array, terrain, drainage.level, climate.warmth, land, mainland, rivers)
