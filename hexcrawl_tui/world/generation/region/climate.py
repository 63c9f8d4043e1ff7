"""Rain and warmth, and the terrain that they make of the land."""

from math import sqrt
from typing import NamedTuple

from hexcrawl_tui.world.generation.region.fields import Chance, Field, cut, noise
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.generation.region.relief import Relief

# Warmth runs from -1 in the far north of a large map to 1 in its far south.
FROZEN, HOT = -0.78, 0.7
ALL_CLIMATES = 80  # the rows that a map needs to reach from one to the other
FOREST_SHARE, SWAMP_SHARE, MOOR_SHARE = 0.42, 0.08, 0.13  # of the lowland


class Climate(NamedTuple):
    rain: Field  # about 0 to 1
    warmth: Field


def make_climate(board: HexArray, relief: Relief, chance: Chance) -> Climate:
    """A west wind takes up water at sea and drops it on high ground, leaving a shadow behind."""
    side = sqrt(len(board.cells))
    reach = 1 / (4 + side / 20)  # how much of the way to its usual state the air goes in a hex
    air, (left, right) = [0.6] * board.size, board.upwind
    sea, mountains = set(relief.sea), relief.mountains
    for cell in board.cells:
        damp = (air[cell + left] + air[cell + right]) / 2
        if cell in mountains:
            air[cell] = damp * (1 - reach * 3)
        else:
            air[cell] = damp + ((1.0 if cell in sea else 0.55) - damp) * reach
    showers = noise(board, chance, 4 + side / 9, 2, 0.85)
    rain = [max(a * 0.9 + b * 0.4, 0.03) for a, b in zip(air, showers, strict=True)]

    span = sqrt(min(board.height / ALL_CLIMATES, 1))
    latitude = [((2 * row - 1) / board.height - 1) * span for row in range(board.height + 1)]
    spells = noise(board, chance, 4 + side / 9, 2.5, 0.7)
    warmth = [latitude[row] + b * 0.16 for row, b in zip(board.row, spells, strict=True)]
    return Climate(rain, warmth)


def cover_land(
    board: HexArray,
    relief: Relief,
    climate: Climate,
    lakes: set[int],
    chance: Chance,
    beaches: float,
) -> list[str]:
    """The terrain of each cell. `beaches` is the share of the low shore that is coastal."""
    rain, warmth = climate
    terrain = [""] * board.size
    for name, cells in (
        ("ocean", relief.sea),
        ("hills", relief.hills),
        ("mountain", relief.mountains),
        ("lake", lakes),
    ):
        for cell in cells:
            terrain[cell] = name
    lowland = [cell for cell in relief.land if not terrain[cell]]
    if not lowland:
        return terrain

    side = sqrt(len(board.cells))
    soil = noise(board, chance, 3 + side / 40, 1.8, 0.8)  # from sodden to thin and stony
    low, high = (cut(relief.height, lowland, share) for share in (0.1, 0.9))
    boggy, bleak = [0.0] * board.size, [0.0] * board.size
    for cell in lowland:
        up = (relief.height[cell] - low) / (high - low or 1)
        boggy[cell] = rain[cell] - up * 0.3 - soil[cell] * 0.55
        bleak[cell] = up * 0.4 + soil[cell] * 0.6 - warmth[cell] * 0.45
    swamp, moor = cut(boggy, lowland, 1 - SWAMP_SHARE), cut(bleak, lowland, 1 - MOOR_SHARE)
    forest, cliffs = cut(rain, lowland, 1 - FOREST_SHARE), cut(soil, lowland, beaches)
    shore = {cell + step for cell in relief.sea if cell not in lakes for step in board.steps}
    arid = min(side / 40, 1)  # A small map is all one mild country.
    for cell in lowland:
        wet, warm = rain[cell], warmth[cell]
        if warm < FROZEN:
            terrain[cell] = "arctic"
        elif boggy[cell] > swamp:
            terrain[cell] = "swamp"
        elif cell in shore and soil[cell] <= cliffs:
            terrain[cell] = "coastal"
        elif wet < (0.17 + warm * 0.26) * arid:
            terrain[cell] = "desert"
        elif bleak[cell] > moor:
            terrain[cell] = "moor"
        elif wet > forest:
            terrain[cell] = "jungle" if warm > HOT else "forest"
        else:
            terrain[cell] = "grassland"
    return terrain
