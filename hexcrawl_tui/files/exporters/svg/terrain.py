"""Draws the hexes themselves: their colours, symbols, numbers and shores."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, product

from hexcrawl_tui.basics.hexes import hex_at, position
from hexcrawl_tui.files.exporters.svg import shapes
from hexcrawl_tui.files.exporters.svg.shapes import INK, PAPER, SOFT, at, blend, centre, group, xy
from hexcrawl_tui.game.drawing.rulers import Labels
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.grid import TerrainRows
from hexcrawl_tui.world.records import SightLevel

DETAILED = 10_000  # hexes. A larger map has patterns for symbols, and one number in 25.
_BATCH = 500  # outlines in one path, as readers limit an attribute's length
_GRID = f'stroke="{SOFT}" stroke-opacity=".35" stroke-width=".7"'


class TerrainLayer:
    def __init__(self, land: LandView) -> None:
        self.land, self.layout = land, land.layout
        self._rows = land.terrain_rows()
        self.detailed = sum(map(len, self._rows.values())) <= DETAILED
        self._columns = _by_terrain(self._rows)
        # Most of the GM's huge map is bare terrain, which needs no tile.
        is_whole = self.detailed or land.players
        hexes = land.hexes() if is_whole else sorted(land.marked_hexes(), key=position)
        self.tiles = {hex: tile for hex in hexes if (tile := land.tile(hex))}
        terrains = sorted(self._columns)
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
        for terrain, id in self.ids.items():
            if (terrain in self.waters) != water:
                continue
            rows, outlines = self._columns[terrain].items(), []
            for row, columns in rows:
                outlines += shapes.outlines(self.layout, row, columns)
            fill = self.fill(terrain) if self.detailed else f"url(#{id}-all)"
            yield group(f'fill="{fill}" {_GRID}', _paths(outlines))
            if self.detailed:
                hexes = (hex_at(column, row) for row, columns in rows for column in columns)
                open_country = (hex for hex in hexes if not self.tiles[hex].settlement)
                middles = (centre(self.layout, hex) for hex in open_country)
                yield shapes.uses(id, middles)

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
        dry, wet = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
        for terrain, rows in self._columns.items():
            for row, columns in rows.items():
                (wet if terrain in self.waters else dry)[row].update(columns)
        for row in sorted(wet):
            near = dry[row - 1] | dry[row] | dry[row + 1]
            for column in sorted(wet[row]):
                if column in near or column - 1 in near or column + 1 in near:  # not open sea
                    middle = shapes.middle(self.layout, column, row)
                    for face, (x, y) in enumerate(self.layout.around(column, row)):
                        if x in dry[y]:
                            start, line = faces[face]
                            edges.append(f"M{xy(middle + start)}{line}")
        return group('stroke="#3d5a73" stroke-width="2"', _paths(edges))

    def fog(self) -> Iterator[str]:
        for hexes, look in (
            (self.only_seen, f'fill="{PAPER}" fill-opacity=".5"'),
            (self.frontier, 'fill="none" stroke="#ddd2b8" stroke-width=".7"'),
        ):
            outlines = [shapes.outline(self.layout, centre(self.layout, hex)) for hex in hexes]
            yield group(look, _paths(outlines))

    def numbers(self) -> str:
        above = -25j if self.layout.orientation == "flat" else -24j
        every = 1 if self.detailed else 5
        rows = ((row, columns) for row, columns in self._rows.items() if row % every == 0)
        drawn = [hex_at(at, row) for row, columns in rows for at in columns if at % every == 0]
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


def _by_terrain(rows: TerrainRows) -> dict[str, dict[int, list[int]]]:
    """List the columns that each terrain has in each row."""
    found = defaultdict[str, dict[int, list[int]]](lambda: defaultdict(list))
    for row, terrains in rows.items():
        for terrain, columns in groupby(terrains, terrains.__getitem__):
            found[terrain][row] += columns
    return found


def _paths(lines: list[str]) -> list[str]:
    starts = range(0, len(lines), _BATCH)
    return [f'<path d="{"".join(lines[start : start + _BATCH])}"/>' for start in starts]
