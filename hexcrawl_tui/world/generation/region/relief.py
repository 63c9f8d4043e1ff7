"""The shape of the land: where the sea ends and where the ranges run."""

from math import sqrt
from typing import NamedTuple

from hexcrawl_tui.world.generation.region.fields import Chance, Field, cut, noise
from hexcrawl_tui.world.generation.region.hex_array import HexArray

SEA_SHARE = 0.2, 0.32  # the least and the most of a map that is not an island
ISLAND_SHARE = 0.62  # of the hexes inside the ring of sea
MOUNTAIN_SHARE, HILL_SHARE = 0.085, 0.1  # of the land; foothills come on top
TINY = 4  # So few hexes have no room for a sea.


class Relief(NamedTuple):
    height: Field
    land: list[int]
    sea: list[int]
    mountains: set[int]
    hills: set[int]


def raise_land(board: HexArray, chance: Chance, island: bool) -> Relief:
    side = sqrt(len(board.cells))
    swell = noise(board, chance, 3 + side / 5, 2, 0.64)
    dome = _dome(board, chance, island)
    ranges = _ranges(board, chance, side)
    height = [a * 0.55 + b + c * 0.3 for a, b, c in zip(swell, dome, ranges, strict=True)]

    room = [cell for cell in board.cells if not (island and _on_rim(board, cell))]
    least, most = SEA_SHARE
    drowned = 1 - ISLAND_SHARE if island else least + (most - least) * chance()
    shore = cut(height, room, drowned if len(room) > TINY else 0)
    land = [cell for cell in room if height[cell] >= shore]
    dry = set(land)

    # Ranges sink towards the shore, and an island's high ground is in its middle.
    rise = 0.8 if island else 0.5
    rugged = [a + min(b - shore, 0.7) * rise for a, b in zip(ranges, height, strict=True)]
    peaks, slopes = (
        cut(rugged, land, 1 - share) for share in (MOUNTAIN_SHARE, MOUNTAIN_SHARE + HILL_SHARE)
    )
    mountains = {cell for cell in land if rugged[cell] > peaks}
    hills = {cell for cell in land if rugged[cell] > slopes}
    flanks = {cell + step for cell in mountains for step in board.steps}
    hills.update(cell for cell in sorted(flanks & dry) if chance() < min(0.4 + side / 100, 0.9))
    for cell in hills:
        height[cell] += 0.15 + max(rugged[cell] - slopes, 0)
    sea = [cell for cell in board.cells if cell not in dry]
    return Relief(height, land, sea, mountains, hills - mountains)


def _dome(board: HexArray, chance: Chance, island: bool) -> Field:
    """Ground that falls away from a summit. One near an edge leaves a coast on the far side."""
    east, south = (0.0, 0.0) if island else (chance() * 2 - 1, chance() * 2 - 1)
    if not island:
        # A small map is a stretch of coast, and a large one is most of a continent.
        out = max(0.3, 0.9 - len(board.cells) / 20_000) / max(abs(east), abs(south), 0.01)
        east, south = east * out, south * out

    def falls(side: int, summit: float) -> list[float]:
        offs = [((2 * place - 1) / side - 1 - summit) for place in range(side + 1)]
        return [off * off * (1.1 if island else 0.6) / (1 + abs(summit)) for off in offs]

    across, down = falls(board.width, east), falls(board.height, south)
    return [-across[x] - down[y] for x, y in zip(board.column, board.row, strict=True)]


def _ranges(board: HexArray, chance: Chance, side: float) -> Field:
    """The lines along which one noise is zero wind like ranges. A second breaks them up."""
    length = 6 + sqrt(side) * 1.5 + side / 25
    folds = noise(board, chance, length, 2.5, 0.42)
    strength = noise(board, chance, length * 1.2, 1.8, 0.85)
    return [
        max(1 - abs(fold) * 3.6, 0) * (0.7 + force * 0.4) + force * 0.42
        for fold, force in zip(folds, strength, strict=True)
    ]


def _on_rim(board: HexArray, cell: int) -> bool:
    """A side under three hexes long has no rim, or no land would be left."""
    return (board.width > 2 and board.column[cell] in (1, board.width)) or (
        board.height > 2 and board.row[cell] in (1, board.height)
    )
