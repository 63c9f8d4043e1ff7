"""Numbers that vary smoothly over the map, such as height and rainfall.

A seed must give the same world everywhere, so the generator keeps to what Python fixes exactly:
`Random.random`, arithmetic and `sqrt`. Trigonometry, powers and `sum` of floats all vary.
"""

from collections.abc import Callable, Sequence
from math import floor, sqrt

from hexcrawl_tui.world.generation.region.hex_array import LINE_GAP, HexArray

CellValues = list[float]  # a number for each cell
RandomSource = Callable[[], float]  # the next random number from 0 to 1

OCTAVE = 2.13  # Not 2, so that the lattices of the octaves never line up.
SAMPLE = 4999  # A prime, so that the sample does not fall on the same few rows of every line.


def noise(
    array: HexArray, random: RandomSource, longest: float, shortest: float, fade: float
) -> CellValues:
    """Add up waves from `longest` to `shortest` hexes, each `fade` as high as the last. The
    values run from about -1 to 1."""
    waves = [(longest, 1.0)]
    power = 1.0
    while waves[-1][0] / OCTAVE >= shortest:
        length, height = waves[-1][0] / OCTAVE, waves[-1][1] * fade
        waves.append((length, height))
        power += height * height
    field = [0.0] * array.size
    for length, height in waves:
        _add_wave(field, array, random, length, height / sqrt(power))
    return field


def quantile(field: CellValues, cells: Sequence[int], share: float) -> float:
    """Give the value that about `share` of `cells` lie below."""
    values = sorted([field[cell] for cell in sample(cells, SAMPLE)])
    return values[min(int(len(values) * share), len(values) - 1)]


def sample(cells: Sequence[int], most: int) -> Sequence[int]:
    """Pick no more than `most` of `cells`, evenly spread."""
    if len(cells) <= most:
        return cells
    return [cells[number * len(cells) // most] for number in range(most)]


def _add_wave(
    field: CellValues, array: HexArray, random: RandomSource, length: float, height: float
) -> None:
    """Add value noise a line at a time, by blending the random lines on either side of it."""
    cells = len(array.lines[0])
    offsets = [half / 2 / length for half in range(cells * 2)]

    def random_line() -> list[float]:
        # It has a value every half hex, for the lines that are shifted. Each starts at a
        # place of its own, which hides the square lattice.
        knots = [(random() * 2 - 1) * height for _ in range(int(cells / length) + 3)]
        start, values = random(), []
        for offset in offsets:
            knot = floor(at := start + offset)
            part, low = at - knot, knots[knot]
            values.append(low + (knots[knot + 1] - low) * part * part * (3.0 - 2.0 * part))
        return values

    behind, ahead, at = random_line(), random_line(), random()
    for number, line in enumerate(array.lines, 1):
        at += LINE_GAP / length
        if at >= 1:
            behind, ahead, at = ahead, random_line(), at - 1
        blend = at * at * (3 - 2 * at)
        shift = 1 if array.layout.is_shifted(number) else 0
        sides = zip(field[line.start : line.stop], behind[shift::2], ahead[shift::2], strict=True)
        field[line.start : line.stop] = [old + a + (b - a) * blend for old, a, b in sides]
