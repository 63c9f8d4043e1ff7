"""Draws the whole of a map that is too big for the smallest hexes."""

from collections.abc import Collection, Iterable, Mapping
from math import ceil

from hexcrawl_tui.basics.hexes import Hex, hex_at, position
from hexcrawl_tui.game.drawing.canvas import LINE_KINDS, Canvas, MapLine
from hexcrawl_tui.game.drawing.layers import Layer
from hexcrawl_tui.game.drawing.marks import LINK_MARKS, SETTLEMENT, THREAD, Mark
from hexcrawl_tui.game.drawing.names import Written, place_names
from hexcrawl_tui.game.drawing.shapes import SHAPES, Cell
from hexcrawl_tui.game.drawing.sprites import NEVER, Ink, Runs, brief
from hexcrawl_tui.game.views.land import LandView

_ROOM_FOR_A_TOWN, _ROOM_FOR_A_NAME = 10, 50  # blocks; with less, they would hide the land
_TICK_GAP = (6, 2)  # cells between the numbers on the rulers


def fits_in_hexes(land: LandView, width: int, height: int) -> bool:
    """Say whether the smallest hexes can show the whole map in a space."""
    left, top, right, bottom = land.bounds
    across, down = SHAPES[land.layout.orientation][-1].step
    return (right - left + 2) * across <= width and (bottom - top + 2) * down <= height


class Overview(Canvas):
    """The whole map in a given space. Two characters stand for a hex, or for a block of them."""

    def __init__(
        self, land: LandView, marks: Mapping[Hex, Mark], layer: Layer, width: int, height: int
    ) -> None:
        super().__init__(land, SHAPES[land.layout.orientation][-1], marks, layer)
        left, top, right, bottom = land.bounds
        wide, tall = right - left + 1, bottom - top + 1
        # hexes to a block's side, in eighths, which floating point holds exactly
        scale = max(2 * wide / max(width - 3, 2), tall / max(height - 1, 1), 1)
        self._scale = ceil(scale * 8) / 8
        towns, blocks = land.settlements(), wide * tall / self._scale**2
        self._named = towns if len(towns) * _ROOM_FOR_A_NAME <= blocks else []
        shown = towns if len(towns) * _ROOM_FOR_A_TOWN <= blocks else []
        # There is room for one sign, and a town matters more than the trail or route through it.
        signs = [
            *((hex, mark) for hex, mark in marks.items() if mark.weak),
            *((hex, SETTLEMENT) for hex in shown),
            *((hex, THREAD) for hex in layer.threads),
            *((hex, mark) for hex, mark in marks.items() if not mark.weak),
        ]
        signs += [(land.here, marks[land.here])] if land.here in marks else []
        self._signs = {self.middle(hex): mark for hex, mark in signs}

    def take_over(self, earlier: Canvas, changed: Collection[Hex]) -> list[Hex] | None:
        """It keeps no hexes, and its signs are placed when it is made."""
        return None

    def middle(self, hex: Hex) -> Cell:
        column, row = position(hex)
        return int(column // self._scale) * 2, int(row // self._scale)

    def rows_of(self, hex: Hex) -> range:
        return range(y := self.middle(hex)[1], y + 1)

    def _block(self, number: int) -> range:
        """Give the columns or the rows that a block stands for."""
        return range(ceil(number * self._scale), ceil((number + 1) * self._scale))

    def ticks(self, axis: int, cells: range) -> dict[int, range]:
        size, low, high = (2, 1)[axis], self.land.bounds[axis], self.land.bounds[axis + 2]
        blocks = {at: self._block(at // size) for at in cells if at % _TICK_GAP[axis] == 0}
        return {at: block for at, block in blocks.items() if low <= block.start <= high}

    def hex_at(self, x: int, y: int) -> Hex:
        columns, rows = self._block(x // 2), self._block(y)
        return hex_at(columns[len(columns) // 2], rows[len(rows) // 2])

    def line(self, y: int, left: int, width: int) -> MapLine:
        cursor, start = self.middle(self.cursor) if self.cursor else None, left - left % 2
        return start, tuple(
            self._block_runs(x, y, (x, y) == cursor) for x in range(start, left + width, 2)
        )

    def _block_runs(self, x: int, y: int, cursor: bool) -> Runs:
        hex, mark = self.hex_at(x, y), self._signs.get((x, y))
        terrain = self.land.terrain(hex)
        motif, colour = self.look(hex, terrain) if terrain else ("", "")
        if self._scale == 1 and not mark:
            mark = self._own_sign(hex)
        text = mark.text.strip("()[]><") if mark else brief(motif)
        return ((f"{text:2}", Ink(mark.role if mark else "terrain", colour, 1, cursor)),)

    def _own_sign(self, hex: Hex) -> Mark | None:
        """Give a hex's feature, or else the topmost line through it."""
        if not (tile := self.land.tile(hex)):
            return None
        if feature := self._feature(hex, tile):
            return feature
        for kind in filter(tile.links, reversed(LINE_KINDS)):
            text, role, _ = LINK_MARKS[kind]
            upright = kind == "roads" and {"N", "S"}.issuperset(tile.roads)
            return Mark("|" if upright else text * 2, role)
        return None

    def names(
        self, columns: range, rows: range, hexes: Iterable[Hex] | None = None
    ) -> dict[int, list[Written]]:
        sampled = (
            [self.hex_at(x, y) for x in columns[::2] for y in rows] if self.layer.owner else []
        )
        middles = {hex: self.middle(hex) for hex in (*sampled, *self._named, *self.layer.threads)}
        costs = {(x + n, y): NEVER for x, y in self._signs for n in (0, 1)}
        return place_names(self._names(middles, self._named), costs, columns, rows)
