"""Makes an island from a seed: `landform` gives the ground, and a quarrel of three the story."""

from itertools import combinations

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Library, Roller, TableSpec
from hexcrawl_tui.basics.text import capitalize, mid_sentence
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions
from hexcrawl_tui.game.rules.island.landform import Landform
from hexcrawl_tui.world.generation.area import Area, Ground
from hexcrawl_tui.world.generation.dealer import Dealer, Slot
from hexcrawl_tui.world.generation.names import VariedNames
from hexcrawl_tui.world.generation.places import make_feature, make_settlement
from hexcrawl_tui.world.generation.plot import Plot
from hexcrawl_tui.world.generation.populating import finish_plot
from hexcrawl_tui.world.generation.quarrels import Quarrel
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
