"""Where the rain goes: lakes, and rivers that gather on their way down to the sea."""

from heapq import heapify, heappop, heappush
from math import sqrt
from typing import NamedTuple

from hexcrawl_tui.world.generation.region.fields import Chance, Field, cut, sample
from hexcrawl_tui.world.generation.region.hex_array import NOWHERE, HexArray
from hexcrawl_tui.world.generation.region.relief import Relief

RIVER_SHARE, MOST_RIVER = 0.1, 7500  # hexes of river: of a small map's land, and on any map
SNOWMELT = 1.5  # what a mountain adds to its rain, so that rivers rise in the ranges
LARGEST_LAKE = 150  # More water than this is an inland sea.


class Drainage(NamedTuple):
    down: list[int]  # where each cell's water goes next
    level: Field  # the height of the ground, with hollows silted up to their brims
    depth: Field  # of that silt
    order: list[int]  # the land, each cell after the one that it drains into


def drain(board: HexArray, relief: Relief, chance: Chance) -> Drainage:
    """Flood the land from the sea, lowest cell first. Water leaves by the way the flood came."""
    # The roughness makes rivers wander where an even slope would rule them straight.
    rough = 3 / (8 + sqrt(len(board.cells)) / 6)
    level, down = list(relief.height), [NOWHERE] * board.size
    dry = bytearray(board.size)
    across, along = _lip(board.width), _lip(board.height)
    for cell in relief.land:
        dry[cell] = True
        level[cell] += chance() * rough + across[board.column[cell]] + along[board.row[cell]]
    steps, order, depth = board.steps, [], [0.0] * board.size
    lowest = min(level)
    for cell in relief.sea:
        level[cell] = lowest
    front = [(lowest, cell) for cell in relief.sea]
    heapify(front)
    while front:
        cell = heappop(front)[1]
        for step in steps:
            if dry[cell + step]:
                near = cell + step
                dry[near], down[near] = False, cell
                order.append(near)
                heappush(front, (level[near], near))
                if level[near] < level[cell]:
                    level[near], depth[near] = level[cell], level[cell] - level[near]
    return Drainage(down, level, depth, order)


def _lip(side: int) -> list[float]:
    """No river leaves the map, so unless its edges were raised rivers would run along them."""
    inward = (max(min(place, side + 1 - place), 1) for place in range(side + 1))
    return [0.8 / steps for steps in inward]


def fill_lakes(board: HexArray, relief: Relief, drainage: Drainage, chance: Chance) -> set[int]:
    """Water that is cut off from the sea, and the deepest hollows inland."""
    lakes: set[int] = set()
    for patch in board.patches(relief.sea):
        if len(patch) <= LARGEST_LAKE and board.rim.isdisjoint(patch):
            lakes.update(patch)
    side, water = sqrt(len(relief.land)), set(relief.sea)
    barred = relief.mountains | board.rim
    hollows = [
        cell
        for cell in sample(drainage.order, 10_000)
        if cell not in barred and water.isdisjoint(board.within(cell, 2))
    ]
    hollows.sort(key=drainage.depth.__getitem__, reverse=True)
    for outlet in board.scatter(hollows, int(side / 9 + chance() * 0.9), 4 + int(side / 20)):
        # A lake backs up the valleys above its outlet, so that only one river leaves it.
        shore = [(0.0, outlet)]
        for _ in range(1 + int(chance() * chance() * side / 4)):
            if not shore:
                break
            cell = heappop(shore)[1]
            lakes.add(cell)
            for near in board.around(cell):
                if drainage.down[near] == cell and water.isdisjoint(board.around(near)):
                    heappush(shore, (relief.height[near], near))
    return lakes


def trace_rivers(
    relief: Relief, drainage: Drainage, rain: Field, lakes: set[int]
) -> list[list[int]]:
    """Chains that run downstream, each to water or into a river that comes before it."""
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
    enough = cut(flow, order, 1 - share)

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
