"""Shapes the land, gives it rain and warmth, and works out the terrain that they make."""

from math import sqrt
from typing import NamedTuple

from hexcrawl_tui.world.generation.region.fields import CellValues, RandomSource, noise, quantile
from hexcrawl_tui.world.generation.region.hex_array import HexArray

SEA_SHARE = 0.2, 0.32  # the least and the most of a map that is not an island
ISLAND_SHARE = 0.62  # of the hexes inside the ring of sea
MOUNTAIN_SHARE, HILL_SHARE = 0.085, 0.1  # of the land; foothills come on top
TINY = 4  # So few hexes have no room for a sea.


class Relief(NamedTuple):
    height: CellValues
    land: list[int]
    sea: list[int]
    mountains: set[int]
    hills: set[int]


def raise_land(array: HexArray, random: RandomSource, island: bool) -> Relief:
    """Give each cell a height, and decide which are sea, hills and mountains."""
    side = sqrt(len(array.cells))
    swell = noise(array, random, 3 + side / 5, 2, 0.64)
    dome = _dome(array, random, island)
    ranges = _ranges(array, random, side)
    height = [a * 0.55 + b + c * 0.3 for a, b, c in zip(swell, dome, ranges, strict=True)]

    room = [cell for cell in array.cells if not (island and _on_rim(array, cell))]
    least, most = SEA_SHARE
    drowned = 1 - ISLAND_SHARE if island else least + (most - least) * random()
    shore = quantile(height, room, drowned if len(room) > TINY else 0)
    land = [cell for cell in room if height[cell] >= shore]
    dry = set(land)

    # Ranges sink towards the shore, and an island's high ground is in its middle.
    rise = 0.8 if island else 0.5
    rugged = [a + min(b - shore, 0.7) * rise for a, b in zip(ranges, height, strict=True)]
    peaks = quantile(rugged, land, 1 - MOUNTAIN_SHARE)
    slopes = quantile(rugged, land, 1 - (MOUNTAIN_SHARE + HILL_SHARE))
    mountains = {cell for cell in land if rugged[cell] > peaks}
    hills = {cell for cell in land if rugged[cell] > slopes}
    flanks = {cell + step for cell in mountains for step in array.steps}
    hills.update(cell for cell in sorted(flanks & dry) if random() < min(0.4 + side / 100, 0.9))
    for cell in hills:
        height[cell] += 0.15 + max(rugged[cell] - slopes, 0)
    sea = [cell for cell in array.cells if cell not in dry]
    return Relief(height, land, sea, mountains, hills - mountains)


def _dome(array: HexArray, random: RandomSource, island: bool) -> CellValues:
    """Make ground that falls away from a summit. One near an edge leaves a coast opposite."""
    east, south = (0.0, 0.0) if island else (random() * 2 - 1, random() * 2 - 1)
    if not island:
        # A small map is a stretch of coast, and a large one is most of a continent.
        out = max(0.3, 0.9 - len(array.cells) / 20_000) / max(abs(east), abs(south), 0.01)
        east, south = east * out, south * out

    def falls(side: int, summit: float) -> list[float]:
        offs = [((2 * place - 1) / side - 1 - summit) for place in range(side + 1)]
        return [off * off * (1.1 if island else 0.6) / (1 + abs(summit)) for off in offs]

    across, down = falls(array.width, east), falls(array.height, south)
    return [-across[x] - down[y] for x, y in zip(array.column, array.row, strict=True)]


def _ranges(array: HexArray, random: RandomSource, side: float) -> CellValues:
    """Make ridges along the lines where one noise is zero. A second noise breaks them up."""
    length = 6 + sqrt(side) * 1.5 + side / 25
    folds = noise(array, random, length, 2.5, 0.42)
    strength = noise(array, random, length * 1.2, 1.8, 0.85)
    return [
        max(1 - abs(fold) * 3.6, 0) * (0.7 + force * 0.4) + force * 0.42
        for fold, force in zip(folds, strength, strict=True)
    ]


def _on_rim(array: HexArray, cell: int) -> bool:
    """Say whether a cell is at the edge. A side under three hexes long has no edge, or an island
    would have no land."""
    return (array.width > 2 and array.column[cell] in (1, array.width)) or (
        array.height > 2 and array.row[cell] in (1, array.height)
    )


# Warmth runs from -1 in the far north of a large map to 1 in its far south.
FROZEN, HOT = -0.78, 0.7
ALL_CLIMATES = 80  # the rows that a map needs to reach from one to the other
FOREST_SHARE, SWAMP_SHARE, MOOR_SHARE = 0.42, 0.08, 0.13  # of the lowland


class Climate(NamedTuple):
    rain: CellValues  # about 0 to 1
    warmth: CellValues


def make_climate(array: HexArray, relief: Relief, random: RandomSource) -> Climate:
    """Work out rain and warmth. A west wind takes up water at sea and drops it on high ground."""
    side = sqrt(len(array.cells))
    reach = 1 / (4 + side / 20)  # how much of the way to its usual state the air goes in a hex
    air, (left, right) = [0.6] * array.size, array.upwind
    sea, mountains = set(relief.sea), relief.mountains
    for cell in array.cells:
        damp = (air[cell + left] + air[cell + right]) / 2
        if cell in mountains:
            air[cell] = damp * (1 - reach * 3)
        else:
            air[cell] = damp + ((1.0 if cell in sea else 0.55) - damp) * reach
    showers = noise(array, random, 4 + side / 9, 2, 0.85)
    rain = [max(a * 0.9 + b * 0.4, 0.03) for a, b in zip(air, showers, strict=True)]

    span = sqrt(min(array.height / ALL_CLIMATES, 1))
    latitude = [((2 * row - 1) / array.height - 1) * span for row in range(array.height + 1)]
    spells = noise(array, random, 4 + side / 9, 2.5, 0.7)
    warmth = [latitude[row] + b * 0.16 for row, b in zip(array.row, spells, strict=True)]
    return Climate(rain, warmth)


def cover_land(
    array: HexArray,
    relief: Relief,
    climate: Climate,
    lakes: set[int],
    random: RandomSource,
    beaches: float,
) -> list[str]:
    """Give each cell its terrain. `beaches` is the share of the low shore that is coastal."""
    rain, warmth = climate
    terrain = [""] * array.size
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

    side = sqrt(len(array.cells))
    soil = noise(array, random, 3 + side / 40, 1.8, 0.8)  # from sodden to thin and stony
    low, high = (quantile(relief.height, lowland, share) for share in (0.1, 0.9))
    boggy, bleak = [0.0] * array.size, [0.0] * array.size
    for cell in lowland:
        up = (relief.height[cell] - low) / (high - low or 1)
        boggy[cell] = rain[cell] - up * 0.3 - soil[cell] * 0.55
        bleak[cell] = up * 0.4 + soil[cell] * 0.6 - warmth[cell] * 0.45
    swamp = quantile(boggy, lowland, 1 - SWAMP_SHARE)
    moor = quantile(bleak, lowland, 1 - MOOR_SHARE)
    forest, cliffs = quantile(rain, lowland, 1 - FOREST_SHARE), quantile(soil, lowland, beaches)
    shore = {cell + step for cell in relief.sea if cell not in lakes for step in array.steps}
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
