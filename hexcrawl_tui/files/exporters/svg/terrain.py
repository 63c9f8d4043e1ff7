"""Draws the hexes themselves: their colours, symbols, numbers and shores."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product, starmap

from hexcrawl_tui.basics.hexes import Position, hex_at, position
from hexcrawl_tui.files.exporters.svg import shapes
from hexcrawl_tui.files.exporters.svg.shapes import INK, PAPER, SOFT, at, blend, centre, group, xy
from hexcrawl_tui.game.drawing.rulers import Labels
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.records import SightLevel

DETAILED = 10_000  # hexes. A larger map has patterns for symbols, and one number in 25.
_BATCH = 500  # outlines in one path, as readers limit an attribute's length
_GRID = f'stroke="{SOFT}" stroke-opacity=".35" stroke-width=".7"'


class TerrainLayer:
    def __init__(self, land: LandView) -> None:
        self.land, self.layout = land, land.layout
        self.terrains = land.terrains()
        self.detailed = len(self.terrains) <= DETAILED
        # Most of the GM's huge map is bare terrain, which needs no tile.
        is_whole = self.detailed or land.players
        hexes = land.hexes() if is_whole else sorted(land.marked_hexes(), key=position)
        self.tiles = {hex: tile for hex in hexes if (tile := land.tile(hex))}
        terrains = sorted(set(self.terrains.values()))
        self.ids = {terrain: f"t{number}" for number, terrain in enumerate(terrains)}
        self.waters = {terrain for terrain in terrains if land.terrain_spec(terrain).water}
        # The players' map has pale hexes that were only seen, and empty ones around it to fill in.
        known = self.tiles if land.players else {}
        self.only_seen = [hex for hex, tile in known.items() if tile.fog == SightLevel.SEEN]
        around = (other for hex in known if self.detailed for other in self.layout.neighbours(hex))
        self.frontier = sorted(set(around) - known.keys())

    def fill(self, terrain: str) -> str:
        return blend(self.land.terrain_spec(terrain).colour, PAPER, 0.52)

    def definitions(self) -> Iterator[str]:
        drawn = shapes.symbols("terrain")
        for terrain, id in self.ids.items():
            spec, lineage = self.land.terrain_spec(terrain), self.land.lineage(terrain)
            last = "ocean" if spec.water else "other"
            symbol = drawn[next(name for name in (*lineage, last) if name in drawn)]
            ink = blend(spec.colour, *((PAPER, 0.15) if spec.water else (INK, 0.5)))
            shade = blend(spec.colour, PAPER, 0.12)
            yield f'<g id="{id}" stroke="{ink}" fill="{shade}">{symbol}</g>'
            if not self.detailed:
                yield self._pattern(terrain)

    def _pattern(self, terrain: str) -> str:
        flat, id = self.layout.orientation == "flat", self.ids[terrain]
        sides = 2 * shapes.STEP, shapes.ACROSS
        across, down = sides if flat else sides[::-1]
        size = f'width="{across}" height="{down}"'
        middles = (centre(self.layout, hex_at(x, y)) for x in range(3) for y in range(3))
        uses = (f'<use href="#{id}" {at(middle)}/>' for middle in middles)
        return (
            f'<pattern id="{id}-all" {size} patternUnits="userSpaceOnUse">'
            f'<rect {size} fill="{self.fill(terrain)}"/>{"".join(uses)}</pattern>'
        )

    def terrain(self, water: bool) -> Iterator[str]:
        """Draw the land or the water. Water goes over the rivers, so that they end at the shore."""
        by_terrain: dict[str, list[Position]] = {
            terrain: [] for terrain in self.ids if (terrain in self.waters) == water
        }
        for place, terrain in self.terrains.items():
            if terrain in by_terrain:
                by_terrain[terrain].append(place)
        for terrain, places in by_terrain.items():
            id = self.ids[terrain]
            fill = self.fill(terrain) if self.detailed else f"url(#{id}-all)"
            yield self._outlines(places, f'fill="{fill}" {_GRID}')
            if self.detailed:
                hexes = starmap(hex_at, places)
                open_country = (hex for hex in hexes if not self.tiles[hex].settlement)
                middles = (centre(self.layout, hex) for hex in open_country)
                yield from (f'<use href="#{id}" {at(middle)}/>' for middle in middles)

    def _outlines(self, places: Iterable[Position], attributes: str) -> str:
        return group(attributes, _paths(shapes.outlines(self.layout, places)))

    def outermost(self) -> list[complex]:
        """Give the middles of the hexes at the map's edges."""
        if self.detailed:
            return [centre(self.layout, hex) for hex in self.tiles]
        left, top, right, bottom = self.land.bounds
        corners = product((left, left + 1, right - 1, right), (top, top + 1, bottom - 1, bottom))
        return [centre(self.layout, hex_at(*corner)) for corner in corners]

    def shores(self) -> str:
        points, edges = shapes.corners(self.layout), []
        faces = [(start, f"l{xy(end - start)}") for start, end in pairwise((*points, points[0]))]
        terrains, dry = self.terrains, self.ids.keys() - self.waters
        for column, row in [place for place, name in terrains.items() if name not in dry]:
            for face, (across, down) in enumerate(self.layout.steps(column, row)):
                if terrains.get((column + across, row + down)) in dry:
                    start, line = faces[face]
                    edges.append(f"M{xy(shapes.middle(self.layout, column, row) + start)}{line}")
        return group('stroke="#3d5a73" stroke-width="2"', _paths(edges))

    def fog(self) -> Iterator[str]:
        yield self._outlines(map(position, self.only_seen), f'fill="{PAPER}" fill-opacity=".5"')
        yield self._outlines(
            map(position, self.frontier), 'fill="none" stroke="#ddd2b8" stroke-width=".7"'
        )

    def numbers(self) -> str:
        above = -25j if self.layout.orientation == "flat" else -24j
        drawn = [
            hex_at(column, row)
            for column, row in self.terrains
            if self.detailed or not (column % 5 or row % 5)
        ]
        crossed = {
            hex for hex, tile in self.tiles.items() if tile.roads or tile.trails or tile.rivers
        }
        crossed.update(self.land.trail)
        labels = Labels(self.land)
        clear: list[str] = []
        over_lines: list[str] = []
        known = ((hex, labels.known(hex)) for hex in drawn)
        for hex, label in (*known, *((hex, labels.blank(hex)) for hex in self.frontier)):
            if label:
                number = shapes.text(centre(self.layout, hex) + above, label)
                (over_lines if hex in crossed else clear).append(number)
        return group(
            'font-family="sans-serif" font-size="7" fill="#54483a"',
            [*clear, shapes.haloed("numbers", over_lines)],
        )


def _paths(lines: list[str]) -> list[str]:
    starts = range(0, len(lines), _BATCH)
    return [f'<path d="{"".join(lines[start : start + _BATCH])}"/>' for start in starts]
