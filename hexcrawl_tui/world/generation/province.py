"""Makes a province in empty space, a stage at a time, so that each stage can be rerolled."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import Protocol

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex, Layout
from hexcrawl_tui.basics.tables import Library, Row
from hexcrawl_tui.world.generation.area import Area
from hexcrawl_tui.world.generation.places import make_settlement
from hexcrawl_tui.world.generation.plot import Plot
from hexcrawl_tui.world.generation.populating import begin_plot, finish_plot
from hexcrawl_tui.world.grid import Terrains
from hexcrawl_tui.world.specs import HexKey, Situation

Pair = tuple[Hex, Hex]
HEIGHTS = {"mountain": 2, "hills": 1, "swamp": -1}  # A river rises in the highest hex.


class Surroundings(Protocol):
    """The world as it was before the province."""

    def terrain(self, hex: Hex) -> str | None: ...
    def roads(self, hex: Hex) -> tuple[Hex, ...]: ...
    def rivers(self, hex: Hex) -> tuple[Hex, ...]: ...


@dataclass
class ProvinceDraft:
    """A province in the making. Each method is a stage, and replaces what it made before."""

    layout: Layout
    terrains: Terrains
    tables: Library
    around: Surroundings
    entry: Hex
    hexes: list[Hex] = field(default_factory=list)
    biome: list[str] = field(default_factory=list)  # rare, rare, uncommon, common
    terrain: dict[Hex, str] = field(default_factory=dict)
    settlements: dict[Hex, HexKey] = field(default_factory=dict)
    roads: list[Pair] = field(default_factory=list)
    rivers: list[Pair] = field(default_factory=list)
    places: dict[Hex, HexKey] = field(default_factory=dict)  # those with a part in the situation
    situation: Situation = field(default_factory=Situation)
    faction: str = ""  # its own or, if it has no room for one, the nearest
    encounters: list[Row] = field(default_factory=list)
    name: str = ""

    def choose_hexes(self, size: int, stream: Stream) -> None:
        """Grow compactly from the entry, without closing off a pocket of empty space."""
        self.hexes = [self.entry]
        while len(self.hexes) < size and (edge := self._empty_around(self.hexes)):
            self.hexes.append(max(edge, key=lambda hex: self._fit(hex, stream)))

    def _fit(self, hex: Hex, stream: Stream) -> tuple[bool, int]:
        """Rank a hex to add: first that it closes no pocket, then by how many hexes it touches."""
        empty = [self._is_empty(other) for other in self.layout.neighbours(hex)]
        gaps = [face for face in range(6) if empty[face] and not empty[face - 1]]
        return len(gaps) <= 1, empty.count(False) * 10 + stream.die(28)

    def roll_terrain(self, choices: Sequence[str], d12: Sequence[int], stream: Stream) -> None:
        """Roll a d12 for each hex's terrain. Any water goes where it cuts off no land."""
        self.biome = stream.shuffled(choices)[:4]
        rolled = [self.biome[d12[stream.die(len(d12)) - 1]] for _ in self.hexes]
        dry = [name for name in rolled if not self.terrains[name].water]
        land = self._essential_land(stream)
        while len(land) < len(dry):
            land.append(stream.choice([h for h in self._around(land) if h in self.hexes]))
        wet = [name for name in rolled if name not in dry]
        spare = [name for name in (*self.biome[::-1], "plains") if not self.terrains[name].water]
        self.terrain = {}
        for hex in self.hexes:
            unused = dry if hex in land else wet
            self.terrain[hex] = unused.pop() if unused else spare[0]

    def _essential_land(self, stream: Stream) -> list[Hex]:
        """Choose land that joins the entry, the neighbours' roads, and a way out on the far
        side."""
        ends = [inside for inside, _ in self._crossings(self.around.roads)]
        rim = stream.shuffled(hex for hex in self.hexes if self._empty_around([hex]))
        ends += sorted(rim, key=lambda hex: min(self.layout.distance(self.entry, hex), 2))[-1:]
        land = [self.entry]
        for end in ends:
            land += self._path(end, land, self.hexes, stream)[:-1]
        return land

    def roll_settlements(self, one_in: int, area: Area) -> None:
        """Put a settlement in about one in `one_in` of the land hexes."""
        settled = [hex for hex in self._land if area.stream.die(one_in) == one_in]
        self.settlements = {hex: make_settlement(area, hex) for hex in settled}

    def make_plot(self, area: Area) -> tuple[dict[Hex, HexKey], Situation, str]:
        """Make the `places`, the `situation` and the `faction`. The entry is left to play."""
        for hex, key in self.settlements.items():
            area.names.take_all([key.name])
            area.put(hex, key)
        land = [hex for hex in self._land if hex != self.entry or hex in self.settlements]
        plot = Plot(area, land)
        finish_plot(plot, begin_plot(plot))
        faction = next(iter(area.situation.factions), area.faction_at(self.entry))
        return area.made, area.situation, faction

    def lay_roads(self, stream: Stream) -> None:
        """Join the settlements and the neighbours' roads, and cross the border at least twice."""
        crossings, land = self._crossings(self.around.roads), self._land
        exits = stream.shuffled((hex, out) for hex in land for out in self._empty_around([hex]))
        for _ in range(max(2 - len(crossings), 1)):
            taken = [out for _, out in crossings] or [self.entry]
            exits.sort(key=lambda pair: min(self.layout.distance(pair[1], hex) for hex in taken))
            if exits:
                crossings.append(exits.pop())
        self.roads = list(crossings)
        first, *stops = [*self.settlements, *(inside for inside, _ in crossings)] or [self.entry]
        network = [first]
        for stop in stops:
            path = self._path(stop, network, land, stream)
            self.roads += pairwise(path)
            network += path

    def lay_rivers(self, stream: Stream) -> None:
        """Carry on the neighbours' rivers, and start one in high ground, to water or the border."""
        self.rivers = self._crossings(self.around.rivers)
        sources = [inside for inside, _ in self.rivers]
        water = [hex for hex in self.hexes if hex not in self._land]
        if len(sources) < 2:
            sources.append(max(stream.shuffled(self._land), key=self._height))
        river_hexes: list[Hex] = []
        for source in sources:
            border = stream.shuffled(self._empty_around(self.hexes))
            far = [hex for hex in border if self.layout.distance(source, hex) > 2] or border
            if mouths := water + river_hexes or far[:1]:
                path = self._path(source, mouths, [*self.hexes, *mouths], stream)
                self.rivers += pairwise(path)
                river_hexes += path

    def _height(self, hex: Hex) -> int:
        lineage = self.terrains.lineage(self.terrain[hex])
        return sum(HEIGHTS.get(name, 0) for name in lineage)

    def choose_encounters(self, stream: Stream) -> None:
        """Choose twelve encounters, each for a terrain that is here, and three of the faction's."""
        terrains = [self.terrain[hex] for hex in self._land]
        each_twice = [*dict.fromkeys(terrains)] * 2
        chosen: dict[Row, str] = {}
        for terrain in [*each_twice, *stream.shuffled(terrains * 12)][:12]:
            lineage = (*self.terrains.lineage(terrain), "grassland")
            table = self.tables.first(f"encounters {name}" for name in lineage)
            chosen[
                stream.choice([row for row in table.rows if row not in chosen] or table.rows)
            ] = terrain
        self.encounters = [
            replace(row, needs=f"{row.needs} {terrain}".strip()) for row, terrain in chosen.items()
        ]
        self.encounters += stream.shuffled(self.tables["encounters faction"].rows)[:3]

    @property
    def _land(self) -> list[Hex]:
        return [hex for hex in self.hexes if not self.terrains[self.terrain[hex]].water]

    @cached_property
    def _terrain_before(self) -> Callable[[Hex], str | None]:
        return cache(self.around.terrain)

    def _is_empty(self, hex: Hex) -> bool:
        return hex not in self.hexes and self._terrain_before(hex) is None

    def _around(self, hexes: Collection[Hex]) -> list[Hex]:
        touching = (other for hex in hexes for other in self.layout.neighbours(hex))
        return [hex for hex in dict.fromkeys(touching) if hex not in hexes]

    def _empty_around(self, hexes: Collection[Hex]) -> list[Hex]:
        return [hex for hex in self._around(hexes) if self._is_empty(hex)]

    def _crossings(self, links: Callable[[Hex], Iterable[Hex]]) -> list[Pair]:
        """List where a neighbour's road or river runs in: the hex inside, then the one outside."""
        outside = [hex for hex in self._around(self.hexes) if self.around.terrain(hex)]
        return [(inside, hex) for hex in outside for inside in links(hex) if inside in self.hexes]

    def _path(
        self, start: Hex, goals: Collection[Hex], within: Collection[Hex], stream: Stream
    ) -> list[Hex]:
        """Find a shortest path to any of `goals`, or give just `start` if there is none."""
        paths, queue = {start: [start]}, deque([start])
        while queue and (hex := queue.popleft()) not in goals:
            for other in stream.shuffled(self.layout.neighbours(hex)):
                if other in within and other not in paths:
                    paths[other] = [*paths[hex], other]
                    queue.append(other)
        return paths[hex] if hex in goals else [start]
