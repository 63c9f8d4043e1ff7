"""Makes an island from a seed: `landform` gives the ground, and `quarrel` the story."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, zip_longest

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.basics.tables import Library
from hexcrawl_tui.basics.text import capitalize, listing
from hexcrawl_tui.game.rules.island.landform import Landform
from hexcrawl_tui.game.rules.island.quarrel import Quarrel
from hexcrawl_tui.world.generation.places import (
    POLYHEDRAL,
    make_feature,
    make_secret,
    make_settlement,
    rumour_text,
)
from hexcrawl_tui.world.generation.region.keys import directions
from hexcrawl_tui.world.grid import Terrains
from hexcrawl_tui.world.specs import CampaignSpec, Feature, HexKey, MapSpec, Rumour, Start

MINORS = range(12, 16)
APART = 4  # the fewest hexes between two major features, on an island that has the room
TRIES = 8  # how often a feature is rolled before a number is put after its name
SYMBOLS = {"sea": "~", "beach": "b", "jungle": "j", "hill": "h", "volcanic": "v"}


def make_island(tables: Library, seed: int, layout: Layout) -> CampaignSpec:
    """Generate an island's campaign, without a party."""
    stream = Stream(seed, "island")
    ground = Landform(layout, Stream(seed, "island", "landform"))
    grid = ground.board
    seats = _seats(ground, stream)
    quarrel = Quarrel(tables, stream, [ground.terrain[seat] for seat in seats])
    island = _IslandKeys(tables, ground, stream)
    for seat, major in zip(seats, quarrel.majors(), strict=True):
        island.put(seat, major, name=major.name)
    start = island.landing(seats)
    village = island.settle(start)
    rumours = tuple(island.place_rumoured(quarrel.answer(), start))
    island.scatter_minors(quarrel.ties())

    ends = (ground.way(seats[0], end) for end in (village, *seats[1:]))
    road = min(ends, key=lambda way: (len(way) < APART, len(way)))
    opening = quarrel.opening()
    powers = listing(
        f"{name} ({grid.hex(seat)})" for name, seat in zip(quarrel.seats, seats, strict=True)
    )
    keys = ((grid.hex(cell), key) for cell, key in island.keys.items() if key != HexKey())
    return CampaignSpec(
        title=capitalize(quarrel.island),
        rules="island",
        about=opening.text,
        note=f"The three powers are {powers}. The first sends out the patrols. {opening.note}",
        start=Start(hex=grid.hex(start), seed=seed),
        map=MapSpec(
            orientation=layout.orientation,
            shifted=layout.shifted,
            legend={mark: name for name, mark in SYMBOLS.items()},
            terrain="".join(
                " ".join(SYMBOLS[ground.terrain[cell]] for cell in row) + "\n"
                for row in grid.rows()
            ),
            roads=(" ".join(map(grid.hex, road)),),
        ),
        hexes=dict(sorted(keys)),
        rumours=rumours,
        tables={"patrol": quarrel.patrols()},
    )


def _seats(ground: Landform, stream: Stream) -> tuple[int, ...]:
    """Pick the powers' three cells: far apart, and each in a terrain of its own if it can be."""
    grid = ground.board

    def spread(cells: tuple[int, ...]) -> tuple[int, int]:
        gap = min(grid.layout.distance(*pair) for pair in combinations(map(grid.hex, cells), 2))
        return min(gap, APART), len({ground.terrain[cell] for cell in cells})

    # Many choices tie for best, so half the land is enough to choose from.
    candidates = combinations(stream.shuffled(ground.land)[: len(ground.land) // 2], 3)
    return tuple(stream.shuffled(max(candidates, key=spread)))


class _IslandKeys:
    """The island's hex keys as they are filled in. No cell or name is used twice."""

    def __init__(self, tables: Library, ground: Landform, stream: Stream) -> None:
        self._tables, self._ground, self._stream = tables, ground, stream
        self._lineage = Terrains({}).lineage
        self._names: set[str] = set()
        self.keys: dict[int, HexKey] = {}

    def put(self, cell: int, feature: Feature, name: str = "") -> None:
        self._names.add(feature.name)
        self.keys[cell] = HexKey(name=name, features=(feature,))

    def landing(self, seats: tuple[int, ...]) -> int:
        """Pick the start: a beach not next to any power, and well away from the patrols."""
        ground = self._ground
        from_any, from_home = ground.steps_from(seats), ground.steps_from(seats[:1])
        beaches = [cell for cell in self._free_cells() if ground.terrain[cell] == "beach"]
        start = max(beaches, key=lambda cell: (min(from_any[cell], 3), from_home[cell]))
        self.keys[start] = HexKey()
        return start

    def settle(self, start: int) -> int:
        """Place a village about a day from the landing, and off the volcano."""
        steps = self._ground.steps_from([start])
        cells = [cell for cell in self._free_cells() if self._ground.terrain[cell] != "volcanic"]
        cell = min(cells, key=lambda cell: abs(steps[cell] - 2))
        key = make_settlement(self._tables, self._terrains_like(cell), self._stream)
        self._names.add(key.name)
        self.keys[cell] = key
        return cell

    def scatter_minors(self, ties: list[str]) -> None:
        """Spread minor features thinly. The first few take one of `ties` each."""
        # Each has a face of the d20 that no other has, so that no site is met twice.
        faces = self._stream.shuffled(range(1, 21))[: self._stream.choice(MINORS)]
        for face, tie in zip_longest(faces, ties):
            cell = self._least_crowded(self._free_cells())
            minor = self._unique(partial(self._minor, cell, face))
            self.put(cell, replace(minor, note=f"{minor.note} {tie or ''}".strip()))

    def place_rumoured(self, answer: Feature, start: int) -> Iterator[Rumour]:
        """Place the quarrel's answer far off, and one more feature. Yields their rumours."""
        steps = self._ground.steps_from([start])
        far = max(self._free_cells(), key=lambda cell: min(steps[cell], 6))
        yield self._rumour_of(far, lambda: answer)
        cell = self._free_cells()[0]
        roll = partial(make_secret, self._tables, self._terrains_like(cell), self._stream)
        yield self._rumour_of(cell, roll)

    def _minor(self, cell: int, face: int) -> Feature:
        faces = (*POLYHEDRAL.throw(self._stream)[:-1], face)
        return make_feature(self._tables, self._terrains_like(cell), self._stream, faces)

    def _rumour_of(self, cell: int, roll: Callable[[], Feature]) -> Rumour:
        # Nothing on an island can be missed, so a rumour only points the way.
        feature, ground = replace(self._unique(roll), kind="landmark"), self._ground
        self.put(cell, feature)
        hearsay = rumour_text(self._tables, self._stream, feature.name, ground.terrain[cell])
        # A kind of country alone could mean twenty hexes.
        known = [near for near, key in self.keys.items() if key.name]
        near = min(known, key=ground.steps_from([cell]).__getitem__)
        place = re.sub("^The ", "the ", self.keys[near].name)
        way = directions(ground.board, near, cell)
        return Rumour(f"{hearsay} Try {way} of {place}.", about=feature.name)

    def _unique(self, roll: Callable[[], Feature]) -> Feature:
        for _ in range(TRIES):
            if (feature := roll()).name not in self._names:
                return feature
        return replace(feature, name=f"{feature.name} {len(self._names)}")

    def _free_cells(self) -> list[int]:
        return self._stream.shuffled(cell for cell in self._ground.land if cell not in self.keys)

    def _least_crowded(self, cells: list[int]) -> int:
        return min(cells, key=lambda cell: len(self.keys.keys() & self._ground.board.around(cell)))

    def _terrains_like(self, cell: int) -> list[str]:
        return self._lineage(self._ground.terrain[cell])
