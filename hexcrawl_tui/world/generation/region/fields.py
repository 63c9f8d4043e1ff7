"""Numbers that vary smoothly over the map, such as height and rainfall.

A seed must give the same world everywhere, so the generator keeps to what Python fixes exactly:
`Random.random`, arithmetic and `sqrt`. Trigonometry, powers and `sum` of floats all vary.
"""

from collections.abc import Callable, Sequence
from math import sqrt

from hexcrawl_tui.world.generation.region.hex_array import LINE_GAP, HexArray

Field = list[float]  # a number for each cell
Chance = Callable[[], float]  # the next random number from 0 to 1

OCTAVE = 2.13  # Not 2, so that the lattices of the octaves never line up.
SAMPLE = 4999  # A prime, so that the sample does not fall on the same few rows of every line.


def noise(board: HexArray, chance: Chance, longest: float, shortest: float, fade: float) -> Field:
    """Waves from `longest` to `shortest` hexes, each `fade` as high as the last. About -1 to 1."""
    waves = [(longest, 1.0)]
    power = 1.0
    while waves[-1][0] / OCTAVE >= shortest:
        length, height = waves[-1][0] / OCTAVE, waves[-1][1] * fade
        waves.append((length, height))
        power += height * height
    field = [0.0] * board.size
    for length, height in waves:
        _add_wave(field, board, chance, length, height / sqrt(power))
    return field


def cut(field: Field, cells: Sequence[int], share: float) -> float:
    """The value that about `share` of `cells` lie below."""
    values = sorted([field[cell] for cell in sample(cells, SAMPLE)])
    return values[min(int(len(values) * share), len(values) - 1)]


def sample(cells: Sequence[int], most: int) -> Sequence[int]:
    """No more than `most` of `cells`, evenly spread."""
    if len(cells) <= most:
        return cells
    return [cells[number * len(cells) // most] for number in range(most)]


def _add_wave(field: Field, board: HexArray, chance: Chance, length: float, height: float) -> None:
    """Value noise, a whole line at a time: each line is a blend of the two ribs beside it."""
    cells = len(board.lines[0])

    def rib() -> list[float]:
        # It has a value every half hex, for the lines that are shifted. Each rib starts at a
        # place of its own, which hides the square lattice.
        knots = [(chance() * 2 - 1) * height for _ in range(int(cells / length) + 3)]
        start, values = chance(), []
        for half in range(cells * 2):
            at = start + half / 2 / length
            knot = int(at)
            part = at - knot
            values.append(
                knots[knot] + (knots[knot + 1] - knots[knot]) * part * part * (3 - 2 * part)
            )
        return values

    behind, ahead, at = rib(), rib(), chance()
    for number, line in enumerate(board.lines, 1):
        at += LINE_GAP / length
        if at >= 1:
            behind, ahead, at = ahead, rib(), at - 1
        blend, shift = at * at * (3 - 2 * at), board.layout.is_shifted(number)
        sides = zip(field[line.start : line.stop], behind[shift::2], ahead[shift::2], strict=True)
        field[line.start : line.stop] = [old + a + (b - a) * blend for old, a, b in sides]
