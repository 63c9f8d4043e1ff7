"""The hex at each size. A hex owns half of its outline, so hexes tile without overlapping and a
line of the map is its hexes' lines joined."""

from functools import cache
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Layout, Orientation

INSIDE = "o"
Cell = tuple[int, int]


class Shape(NamedTuple):
    orientation: Orientation
    step: Cell  # from one column to the next, and from one row to the next
    rows: tuple[str, ...]
    middle: Cell  # where marks go and roads meet
    label_row: int | None = None
    name_rows: tuple[int, ...] = ()

    def origin(self, layout: Layout, column: int, row: int) -> Cell:
        across, down = self.step
        if self.orientation == "flat":
            return column * across, row * down + (down // 2 if layout.is_shifted(column) else 0)
        return column * across + (across // 2 if layout.is_shifted(row) else 0), row * down

    def side(self, x: int, y: int) -> str:
        """Give the bearing of the hex that shares a cell of the outline."""
        character = self.rows[y][x]
        if self.orientation == "flat":
            return {"/": "NW", "\\": "SW", "_": "S"}[character]
        if character == "|":
            return "W"
        return "NW" if x < self.middle[0] else "NE"

    def inside(self, y: int) -> range:
        return range(self.rows[y].index(INSIDE), self.rows[y].rindex(INSIDE) + 1)


def _rows(picture: str) -> tuple[str, ...]:
    return tuple(picture.strip("\n").splitlines())


_FLAT_NEAR = r"""
  /ooooooo
 /ooooooooo
/ooooooooooo
\ooooooooooo
 \ooooooooo
  \_______
"""
_FLAT = r"""
 /ooooo
/ooooooo
\ooooooo
 \_____
"""
_POINTY_NEAR = """
     .'o'.
   .'ooooo'.
 .'ooooooooo'.
|ooooooooooooo
|ooooooooooooo
|ooooooooooooo
   ooooooooo
     ooooo
       o
"""
_POINTY = """
   .'o'.
 .'ooooo'.
|ooooooooo
|ooooooooo
   ooooo
     o
"""
SHAPES: dict[Orientation, tuple[Shape, ...]] = {
    "flat": (
        Shape("flat", (10, 6), _rows(_FLAT_NEAR), (6, 3), 0, (1, 2)),
        Shape("flat", (7, 4), _rows(_FLAT), (4, 2), 0, (1,)),
        Shape("flat", (4, 2), ("oooo", "oooo"), (1, 1)),
    ),
    "pointy": (
        Shape("pointy", (14, 6), _rows(_POINTY_NEAR), (7, 5), 1, (3, 4)),
        Shape("pointy", (10, 4), _rows(_POINTY), (5, 3), 1, (2,)),
        Shape("pointy", (4, 2), ("oooo", "oooo"), (1, 1)),
    ),
}


@cache
def spoke(shape: Shape, bearing: str, kind: str) -> dict[Cell, str]:
    """Draw a road, trail or river from the middle of a hex towards a neighbour's. Both
    hexes draw their own part of the same line, so it joins up. A river runs beside the road."""
    layout = Layout(shape.orientation)
    beside = layout.around(0, 0)[layout.bearings.index(bearing)]
    (left, top), (right, bottom) = shape.origin(layout, 0, 0), shape.origin(layout, *beside)
    across, down = right - left, bottom - top
    steps, cells = max(abs(across), abs(down)), {}
    # The smallest hexes have no room for a river beside a road.
    aside = 1 if kind == "river" and shape.label_row is not None else 0
    for step in range(steps + 1):
        x = shape.middle[0] + aside + (2 * across * step + steps - 1) // (2 * steps)
        y = shape.middle[1] - aside + (2 * down * step + steps - 1) // (2 * steps)
        if 0 <= y < len(shape.rows) and 0 <= x < len(shape.rows[y]) and shape.rows[y][x] != " ":
            if kind == "river":
                cells[x, y] = "~" if across else "()"[y % 2]
            elif kind == "trail":
                cells[x, y] = "-" if across else ":"
            else:
                cells[x, y] = "=" if across else "|"
    return cells


@cache
def face(shape: Shape, bearing: str) -> tuple[Cell, ...]:
    """List the cells in which a hex draws the face at a bearing: none if its neighbour does."""
    if shape.label_row is None:  # The smallest hexes have no outline, so each gives up a cell.
        return tuple(spoke(shape, bearing, "road"))[-1:]
    return tuple(
        (x, y)
        for y, row in enumerate(shape.rows)
        for x, character in enumerate(row)
        if character not in (" ", INSIDE) and shape.side(x, y) == bearing
    )
