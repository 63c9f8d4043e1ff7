"""Makes an island from a seed: a `Landform` gives the ground, and a quarrel of three the story."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex, Layout
from hexcrawl_tui.basics.tables import Library, Roller, TableSpec
from hexcrawl_tui.basics.text import capitalize, mid_sentence
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions
from hexcrawl_tui.world.generation.area import Area, Ground
from hexcrawl_tui.world.generation.dealer import Dealer, Slot
from hexcrawl_tui.world.generation.names import VariedNames
from hexcrawl_tui.world.generation.places import make_feature, make_settlement
from hexcrawl_tui.world.generation.plot import Plot
from hexcrawl_tui.world.generation.populating import finish_plot
from hexcrawl_tui.world.generation.quarrels import Quarrel
from hexcrawl_tui.world.generation.region.fields import CellValues, noise
from hexcrawl_tui.world.generation.region.hex_array import HexArray
from hexcrawl_tui.world.grid import Terrains
from hexcrawl_tui.world.specs import CampaignSpec, Density, HexKey, MapSpec, Start

# Keyed hexes, of which the landing, the village, the three powers and two rumoured places are 7.
KEYED: dict[Density, range] = {
    "sparse": range(14, 17),
    "normal": range(19, 23),
    "dense": range(30, 35),
}
APART = 4  # the fewest hexes between two major features, on an island that has the room
SYMBOLS = {"sea": "~", "beach": "b", "jungle": "j", "hill": "h", "volcanic": "v"}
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


def make_island(tables: Library, options: WorldOptions) -> CampaignSpec:
    """Generate an island's campaign, without a party."""
    seed, layout = options.seed, options.layout
    stream, form = Stream(seed, "island"), Landform(layout, Stream(seed, "island", "landform"))
    grid, seats = form.board, _seats(form, stream)
    start, village = _landing_and_village(form, seats, stream)
    ways = (form.way(seats[0], end) for end in (village, *seats[1:]))
    road = list(map(grid.hex, min(ways, key=lambda way: (len(way) < APART, len(way)))))
    terrain = {grid.hex(cell): form.terrain[cell] for row in grid.rows() for cell in row}
    ground = Ground(
        layout, Terrains({}), terrain.get, road.__contains__, lambda hex: False, secrets=False
    )
    names = VariedNames(tables, Stream(seed, "island", "names"), lambda hex: "island")
    area = Area(ground, Dealer(tables, stream, options.tone), names)
    name = Roller(tables, stream).roll("island name").text
    area.words = {"island": Slot(name)}
    area.put(grid.hex(start), HexKey())
    area.put(grid.hex(village), make_settlement(area, grid.hex(village)))
    plot = Plot(area, list(map(grid.hex, form.land)))
    quarrel = _populate(plot, list(map(grid.hex, seats)), stream.choice(KEYED[options.density]))

    holder = quarrel.factions[0]
    slots = quarrel.slots(holder, grid.hex(seats[0]))
    words = {slot: one.words for slot, one in slots.items()}
    rows = tables["island patrol"].rows
    patrols = tuple(Roller(tables, stream, **words).fill(row) for row in rows)
    arrival = area.dealer.deal(["island arrival"], frozenset(), slots)
    return CampaignSpec(
        title=capitalize(name),
        rules="island",
        about=f"{arrival.text} {quarrel.heading.text}",
        note=f"{quarrel.overview()}\nThe patrols come from {mid_sentence(holder)}.",
        tone=options.tone,
        density=options.density,
        start=Start(hex=grid.hex(start), seed=seed),
        map=MapSpec(
            orientation=layout.orientation,
            shifted=layout.shifted,
            legend={mark: name for name, mark in SYMBOLS.items()},
            terrain="".join(
                " ".join(SYMBOLS[form.terrain[cell]] for cell in row) + "\n" for row in grid.rows()
            ),
            roads=(" ".join(road),),
        ),
        hexes={hex: key for hex, key in sorted(area.made.items()) if key != HexKey()},
        tables={"patrol": TableSpec(about=f"Patrols from {mid_sentence(holder)}.", rows=patrols)},
        **asdict(area.situation),
    )


def _populate(plot: Plot, seats: list[Hex], keyed: int) -> Quarrel:
    """Seat the powers, trouble the village, and spread minor features thinly over the rest."""
    area, village = plot.area, plot.towns[0]
    quarrel = Quarrel(plot, seats, "island ")
    area.add(seats[0], replace(area.keys[seats[0]].features[0], patrols=True))
    plot.add_secret(village)
    plot.fill_town(village)
    neighbours = area.ground.layout.neighbours
    while len(area.keys) < keyed:
        free = area.stream.shuffled(plot.free)
        hex = min(free, key=lambda hex: len(area.keys.keys() & neighbours(hex)))
        area.add(hex, make_feature(area, hex))
    finish_plot(plot, quarrel)
    return quarrel


def _seats(form: Landform, stream: Stream) -> tuple[int, ...]:
    """Pick the powers' three cells: far apart, and each in a terrain of its own if it can be."""
    grid = form.board

    def spread(cells: tuple[int, ...]) -> tuple[int, int]:
        gap = min(grid.layout.distance(*pair) for pair in combinations(map(grid.hex, cells), 2))
        return min(gap, APART), len({form.terrain[cell] for cell in cells})

    # Many choices tie for best, so half the land is enough to choose from.
    candidates = combinations(stream.shuffled(form.land)[: len(form.land) // 2], 3)
    return tuple(stream.shuffled(max(candidates, key=spread)))


def _landing_and_village(form: Landform, seats: tuple[int, ...], stream: Stream) -> tuple[int, int]:
    """Pick a beach that is next to no power and well away from the patrols, and a cell about a
    day from it, off the volcano."""
    free = stream.shuffled(cell for cell in form.land if cell not in seats)
    from_any, from_home = form.steps_from(seats), form.steps_from(seats[:1])
    beaches = [cell for cell in free if form.terrain[cell] == "beach"]
    start = max(beaches, key=lambda cell: (min(from_any[cell], 3), from_home[cell]))
    steps = form.steps_from([start])
    cells = [cell for cell in free if cell != start and form.terrain[cell] != "volcanic"]
    return start, min(cells, key=lambda cell: abs(steps[cell] - 2))
