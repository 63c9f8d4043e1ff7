"""The hex at each size. A hex owns half of its outline, so hexes tile without overlapping and a
line of the map is its hexes' lines joined."""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Layout, Orientation

INSIDE = "o"
Cell = tuple[int, int]


class Shape(NamedTuple):
    orientation: Orientation
    step: Cell  # from one column to the next, and from one row to the next
    rows: tuple[str, ...]
    middle: Cell  # where marks go
    road_hub: complex  # where roads meet, in cells across and down
    river_hub: complex  # a little apart, so that a river shows beside a road
    label_row: int | None = None

    @property
    def outlined(self) -> bool:
        return self.label_row is not None

    def label_line(self, size: int) -> int | None:
        """Give the first line that can hold a label, if there is one."""
        lines = () if self.label_row is None else range(self.label_row, self.middle[1])
        return next((y for y in lines if size <= len(self.inside(y))), None)

    def owns(self, x: int, y: int) -> bool:
        return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) and self.rows[y][x] != " "

    def towards(self, bearing: str) -> complex:
        """Give the step to a neighbour, in cells across and down."""
        layout = Layout(self.orientation)
        beside = layout.around(0, 0)[layout.bearings.index(bearing)]
        return complex(*self.origin(layout, *beside)) - complex(*self.origin(layout, 0, 0))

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
_SMALL = ("oooo", "oooo")
SHAPES: dict[Orientation, tuple[Shape, ...]] = {
    "flat": (
        Shape("flat", (10, 6), _rows(_FLAT_NEAR), (6, 3), 6.5 + 3.4j, 7.5 + 2.4j, 0),
        Shape("flat", (7, 4), _rows(_FLAT), (4, 2), 4.5 + 2.5j, 5.5 + 1.5j, 0),
        Shape("flat", (4, 2), _SMALL, (1, 1), 1.5 + 1.3j, 2.5 + 0.6j),
    ),
    "pointy": (
        Shape("pointy", (14, 6), _rows(_POINTY_NEAR), (7, 4), 7.5 + 4.5j, 7.5 + 3.5j, 2),
        Shape("pointy", (10, 4), _rows(_POINTY), (5, 3), 5.5 + 3.5j, 5.5 + 2.5j, 1),
        Shape("pointy", (4, 2), _SMALL, (1, 1), 1.5 + 1.5j, 2.5 + 0.5j),
    ),
}


class Lane(NamedTuple):
    """A line of every other hex in a row. A few lanes, taken in turn, make a line of the map."""

    x: int  # where it starts, in the hex of column 0 or 1
    width: int
    column: int
    row: int
    line: int  # of the hex


@lru_cache(maxsize=512)
def lanes(shape: Shape, layout: Layout, y: int) -> list[Lane]:
    """List the lanes of a line of the map, from the left."""
    found = []
    for column, row in product((0, 1), (y // shape.step[1] - 1, y // shape.step[1])):
        left, top = shape.origin(layout, column, row)
        if 0 <= (line := y - top) < len(shape.rows):
            width = len(shape.rows[line].lstrip())
            found.append(Lane(left + len(shape.rows[line]) - width, width, column, row, line))
    return sorted(found)


@cache
def face(shape: Shape, bearing: str) -> tuple[Cell, ...]:
    """List the cells in which a hex draws the face at a bearing: none if its neighbour does."""
    cells = [(x, y) for y, row in enumerate(shape.rows) for x in range(len(row))]
    if not shape.outlined:  # so each hex gives up a cell
        crossing = shape.road_hub + shape.towards(bearing) / 2 - (0.5 + 0.5j)
        return (min(cells, key=lambda cell: abs(complex(*cell) - crossing)),)
    outline = [(x, y) for x, y in cells if shape.rows[y][x] not in (" ", INSIDE)]
    return tuple(cell for cell in outline if shape.side(*cell) == bearing)
