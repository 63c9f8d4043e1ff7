"""Draws a hex's part of a road, trail or river as a thin curve, in ASCII or in Braille dots.

A curve is all but straight as it crosses a face, and runs on to the neighbour's hub. So the
hexes on both sides draw the same line there, and it joins up. Points are complex numbers: cells
across and down.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import floor

from hexcrawl_tui.game.drawing.shapes import Cell, Shape
from hexcrawl_tui.world.grid import LinkKind

_BEND = 0.54  # of the way to a neighbour; over a half, so that a gentle bend keeps to one row
_BEND_STEPS = 8
# A level line at the top, middle and foot of a cell; falling; rising; upright on even and on odd
# rows; and the step in a slant.
_STROKES: dict[LinkKind, str] = {
    "roads": r"'-.\/||_",
    "trails": r"'..::::.",
    "rivers": r"'~.\/()~",
}
_BRAILLE, _DOTS = 0x2800, ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


@cache
def curve(
    shape: Shape, kind: LinkKind, bearings: tuple[str, ...], calls: bool, braille: bool
) -> dict[Cell, str]:
    """Draw the line that leaves a hex by some faces. If it `calls`, it goes through the hub."""
    hub = shape.river_hub if kind == "rivers" else shape.road_hub
    steps = [shape.towards(bearing) for bearing in bearings]
    if len(steps) == 2 and shape.outlined and not calls:
        into, out = steps
        shares = (n / _BEND_STEPS for n in range(_BEND_STEPS + 1))
        bend = [hub + _BEND * ((1 - t) ** 2 * into + t**2 * out) for t in shares]
        paths = [[hub + into, *bend, hub + out]]
    else:
        paths = [[hub, hub + step] for step in steps]
    cells = _in_braille(paths, kind) if braille else _in_ascii(paths, _STROKES[kind])
    return {cell: character for cell, character in cells.items() if shape.owns(*cell)}


def _crossings(path: list[complex]) -> Iterator[tuple[complex, complex]]:
    """Yield a point of a path in each column or, where it is steep, each row, and its heading."""
    yield path[0], path[1] - path[0]
    for start, end in pairwise(path):
        heading = end - start
        level = abs(heading.real) >= abs(heading.imag)
        first, last = (start.real, end.real) if level else (start.imag, end.imag)
        for line in range(floor(min(first, last)), floor(max(first, last)) + 1):
            if 0 <= (share := (line + 0.5 - first) / (last - first)) <= 1:
                point = start + heading * share
                # Rounded, so that both hexes put a point on a cell's edge in the same cell.
                yield complex(round(point.real, 6), round(point.imag, 6)), heading


def _in_ascii(paths: list[list[complex]], strokes: str) -> dict[Cell, str]:
    cells = {}
    for point, heading in (one for path in paths for one in _crossings(path)):
        x, y, height = floor(point.real), floor(point.imag), point.imag % 1
        across, down = abs(heading.real), abs(heading.imag)
        if down > 2.5 * across:
            cells[x, y] = strokes[5 + y % 2]
        elif down > 0.6 * across:
            slant = 3 if heading.real * heading.imag > 0 else 4
            cells[x, y] = strokes[slant if height < 0.85 else 7]
        else:
            cells[x, y] = strokes[floor(height * 3)]
    return cells


def _in_braille(paths: list[list[complex]], kind: LinkKind) -> dict[Cell, str]:
    """A trail is dotted and a river is wide, so that they differ without colour too."""
    dots = set()
    for path in paths:
        for point, heading in _crossings([complex(p.real * 2, p.imag * 4) for p in path]):
            x, y = floor(point.real), floor(point.imag)
            level = abs(heading.real) >= abs(heading.imag)
            if kind != "trails" or (x if level else y) % 2:
                dots.add((x, y))
            if kind == "rivers":
                dots.add((x, y - 1) if level else (x - 1, y))
    cells: dict[Cell, int] = {}
    for x, y in dots:
        cells[x // 2, y // 4] = cells.get((x // 2, y // 4), _BRAILLE) | _DOTS[x % 2][y % 4]
    return {cell: chr(code) for cell, code in cells.items()}
