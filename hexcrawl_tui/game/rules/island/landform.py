"""The shape of an island, and the terrain of each of its hexes."""

from collections.abc import Callable, Collection, Sequence

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.world.generation.region.fields import CellValues, noise
from hexcrawl_tui.world.generation.region.hex_array import HexArray

COLUMNS, ROWS = 7, 12  # the most that the land spans; the sea adds a hex on every side
SIZES = range(45, 56)
BAYS = range(2, 5)
BAY_REACH = 3.2  # hexes from its mouth
VOLCANO = range(5, 9)
HILLS = range(9, 13)
BEACH_LENGTHS = (5, 4, 4, 3)  # the longest that each strip of beach may be


class Landform:
    """Land in one piece, with no lakes: a volcano, hills about it, beaches, and jungle between."""

    def __init__(self, layout: Layout, stream: Stream) -> None:
        self.board = board = HexArray(COLUMNS + 2, ROWS + 2, layout)
        self._stream = stream
        self.land = self._raise_land()
        sea = [cell for cell in board.cells if cell not in self.land]
        self.inland = self.steps_from(sea)  # 1 on the shore
        self.terrain = dict.fromkeys(sea, "sea")
        self._raise_heights()
        for length in BEACH_LENGTHS:
            self._lay_beach(length)
        self.terrain |= dict.fromkeys(self._unassigned(), "jungle")

    def steps_from(self, sources: Sequence[int]) -> list[int]:
        """Count the steps on foot to each cell from the nearest of `sources`."""
        return self.board.nearest_sources(sources, self._costs(lambda cell: 1)).cost

    def way(self, start: int, end: int) -> list[int]:
        """Find the cells of a road. It goes round the volcano if it can."""
        costs = self._costs(lambda cell: 5 if self.terrain[cell] == "volcanic" else 2)
        back, chain = self.board.nearest_sources([end], costs).back, [start]
        while chain[-1] != end:
            chain.append(back[chain[-1]])
        return chain

    def _costs(self, cost: Callable[[int], int]) -> list[int]:
        """List the cost of entering each cell. The sea's is 0, which means closed."""
        return [cost(cell) if cell in self.land else 0 for cell in range(self.board.size)]

    def _unassigned(self) -> list[int]:
        return [cell for cell in self.land if cell not in self.terrain]

    def _raise_land(self) -> list[int]:
        """Pick the highest cells as land, and try again if they come out in pieces."""
        board = self.board
        inner = [cell for cell in board.cells if cell not in board.rim]
        size = self._stream.choice(SIZES)
        while True:
            land = sorted(inner, key=self._heights().__getitem__)[-size:]
            sea = set(board.cells).difference(land)
            if len(board.patches(land)) == len(board.patches(sea)) == 1:
                return sorted(land)

    def _heights(self) -> CellValues:
        """Give each cell a height: a rough dome, with bays cut into its edge."""
        board, stream = self.board, self._stream
        height = noise(board, lambda: stream.die(1000) / 1000, 4, 1.5, 0.6)
        for cell in board.cells:
            across = (board.column[cell] * 2 - board.width - 1) / COLUMNS
            down = (board.row[cell] * 2 - board.height - 1) / ROWS
            height[cell] -= across * across + down * down
        for mouth in board.scatter(stream.shuffled(sorted(board.rim)), stream.choice(BAYS), 4):
            for cell in board.cells:
                steps = board.layout.distance(board.hex(mouth), board.hex(cell))
                height[cell] -= max(BAY_REACH - steps, 0) * 0.7
        return height

    def _raise_heights(self) -> None:
        """Place the volcano as far inland as it can be, with a ridge to a headland."""
        board, stream = self.board, self._stream
        peak = max(stream.shuffled(self.land), key=self.inland.__getitem__)
        reach = self.steps_from([peak])
        by_height = sorted(
            stream.shuffled(self.land), key=lambda cell: (reach[cell], -self.inland[cell])
        )
        volcano = by_height[: stream.choice(VOLCANO)]
        self.terrain |= dict.fromkeys(volcano, "volcanic")
        headland = stream.choice([cell for cell in by_height if self.inland[cell] == 1][-12:])
        costs = self._costs(lambda cell: 3 if self.inland[cell] == 1 else 1)
        ridge = board.nearest_sources([peak], costs)
        hills, cell = [], headland
        while cell not in volcano:
            hills.append(cell)
            cell = ridge.back[cell]
        foothills = [cell for cell in by_height if cell not in volcano and cell not in hills]
        hills += stream.shuffled(foothills[: max(HILLS)])
        self.terrain |= dict.fromkeys(hills[: stream.choice(HILLS)], "hill")

    def _lay_beach(self, length: int) -> None:
        """Lay a beach along the longest stretch of shore that no other beach touches."""
        board = self.board
        shore = [
            cell
            for cell in self._unassigned()
            if self.inland[cell] == 1
            and all(self.terrain.get(near) != "beach" for near in board.around(cell))
        ]
        stretches = board.patches(shore)
        if stretches and len(stretches[0]) > 1:
            strip = self._nearest_first(self._stream.choice(stretches[0]), stretches[0])[:length]
            self.terrain |= dict.fromkeys(strip, "beach")

    def _nearest_first(self, first: int, cells: Collection[int]) -> list[int]:
        """Sort `cells` by their distance from `first`, on ways that keep to them."""
        costs = self._costs(lambda cell: 1 if cell in cells else 0)
        return sorted(cells, key=self.board.nearest_sources([first], costs).cost.__getitem__)
