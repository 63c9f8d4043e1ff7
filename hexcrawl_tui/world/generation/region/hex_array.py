"""The map as numbered cells, which are many times quicker to work on than hex names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex, Layout, hex_at

LINE_GAP = 0.8660254037844386  # between two lines of hexes whose neighbours are one unit apart
NOWHERE = -1


class Nearest(NamedTuple):
    """For each cell: its nearest source, the next cell on the way there, and the journey's cost."""

    source: list[int]
    back: list[int]
    cost: list[int]


class HexArray:
    """A map whose hexes are numbered cells, to index lists with.

    Cells lie in lines: columns on a flat-topped map, rows on a pointy-topped one. The same six
    `steps` lead from any cell to its neighbours. Spare numbers surround the map, so a step needs
    no check of bounds.
    """

    def __init__(self, width: int, height: int, layout: Layout) -> None:
        self.width, self.height, self.layout = width, height, layout
        self.flat = layout.orientation == "flat"
        lines, length = (width, height) if self.flat else (height, width)
        self._stride = stride = length + 2
        self.size = (lines + 3) * stride
        self.steps = (-stride, 1 - stride, -1, 1, stride - 1, stride)
        self._discs: dict[int, list[int]] = {}  # the steps to all within a radius, away from edges
        self.upwind = (-stride, 1 - stride if self.flat else -1)  # the two most westerly steps
        starts = (self.cell(n, 1) if self.flat else self.cell(1, n) for n in range(1, lines + 1))
        self.lines = [range(start, start + length) for start in starts]
        self.cells = [cell for line in self.lines for cell in line]
        self.column, self.row = [0] * self.size, [0] * self.size  # 0 off the map
        across, along = (self.column, self.row) if self.flat else (self.row, self.column)
        places = list(range(1, length + 1))
        for number, line in enumerate(self.lines, 1):
            across[line.start : line.stop] = [number] * length
            along[line.start : line.stop] = places

    @cached_property
    def rim(self) -> set[int]:
        """The cells at the edge of the map."""
        ends = (end for line in self.lines for end in (line[0], line[-1]))
        return {*self.lines[0], *self.lines[-1], *ends}

    def cell(self, column: int, row: int) -> int:
        q, r = self.layout.to_axial(column, row)
        return 1 + (q * self._stride + r if self.flat else r * self._stride + q)

    def hex(self, cell: int) -> Hex:
        return hex_at(self.column[cell], self.row[cell])

    def rows(self) -> Iterator[Sequence[int]]:
        """Give the cells row by row, from the north-west."""
        return zip(*self.lines, strict=True) if self.flat else iter(self.lines)

    def around(self, cell: int) -> list[int]:
        return [cell + step for step in self.steps if self.row[cell + step]]

    def within(self, centre: int, radius: int) -> list[int]:
        """List the cells no more than `radius` steps from `centre`."""
        column, row = self.column[centre], self.row[centre]
        if radius < column <= self.width - radius and radius < row <= self.height - radius:
            if radius not in self._discs:
                self._discs[radius] = [cell - centre for cell in self._within(centre, radius)]
            return [centre + step for step in self._discs[radius]]
        return self._within(centre, radius)

    def _within(self, centre: int, radius: int) -> list[int]:
        own = (self.column if self.flat else self.row)[centre] - 1
        cells: list[int] = []
        for number in range(max(own - radius, 0), min(own + radius + 1, len(self.lines))):
            line, off = self.lines[number], number - own
            middle = centre + off * self._stride
            first, last = middle - radius - min(off, 0), middle + radius - max(off, 0)
            cells += range(max(first, line.start), min(last + 1, line.stop))
        return cells

    def scatter(self, ranked: Sequence[int], number: int, gap: int) -> list[int]:
        """Pick the first `number` of `ranked` that lie over `gap` apart, or as far as they can."""
        while True:
            chosen: list[int] = []
            crowded: set[int] = set()
            for cell in ranked:
                if len(chosen) == number:
                    break
                if cell not in crowded:
                    chosen.append(cell)
                    crowded.update(self.within(cell, gap))
            if len(chosen) == number or gap == 0:
                return chosen
            gap = gap * 3 // 4

    def patches(self, cells: Iterable[int]) -> list[list[int]]:
        """Sort `cells` into connected groups, the largest first."""
        waiting = bytearray(self.size)
        for cell in cells:
            waiting[cell] = True
        patches, first, steps = [], 0, self.steps
        while (first := waiting.find(True, first)) >= 0:
            waiting[first] = False
            patch = [first]
            for cell in patch:
                for step in steps:
                    if waiting[cell + step]:
                        waiting[cell + step] = False
                        patch.append(cell + step)
            patches.append(patch)
        return sorted(patches, key=len, reverse=True)

    def nearest_sources(self, sources: Sequence[int], costs: Sequence[int]) -> Nearest:
        """Find each cell's nearest source. `costs` are to enter each cell, and 0 bars the way.

        This is Dijkstra's search with a list for each cost. A cell costs the same from every
        side, so the first way found into it is the cheapest. Ties go to the earlier source.
        """
        source, back, cost = [NOWHERE] * self.size, [NOWHERE] * self.size, [0] * self.size
        unvisited, steps = list(costs), self.steps
        for cell in sources:
            source[cell], unvisited[cell] = cell, 0
        queue = defaultdict(list, {0: list(sources)})
        while queue:
            spent = min(queue)
            for cell in queue.pop(spent):
                for step in steps:
                    if unvisited[cell + step]:
                        near = cell + step
                        source[near], back[near] = source[cell], cell
                        cost[near] = total = spent + unvisited[near]
                        unvisited[near] = 0
                        queue[total].append(near)
        return Nearest(source, back, cost)
