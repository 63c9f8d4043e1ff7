"""Draws the map as lines of characters. Only the lines that are asked for are drawn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from hexcrawl_tui.basics.hexes import Hex, hex_at, position
from hexcrawl_tui.game.drawing.layers import Layer, tint
from hexcrawl_tui.game.drawing.marks import (
    FOUND,
    LINK_MARKS,
    SETTLEMENT,
    THREAD,
    TRAIL,
    UNFOUND,
    Mark,
)
from hexcrawl_tui.game.drawing.names import Name, Written, place_names
from hexcrawl_tui.game.drawing.rulers import Labels
from hexcrawl_tui.game.drawing.shapes import SHAPES, Cell, Shape, lanes
from hexcrawl_tui.game.drawing.sprites import HexPicture, Runs, Sprite, motif, sprite
from hexcrawl_tui.game.views.land import LandView, Tile
from hexcrawl_tui.world.grid import EDGE_KINDS, LinkKind
from hexcrawl_tui.world.records import SightLevel

MapLine = tuple[int, tuple[Runs, ...]]  # where it starts, and a piece from each hex
LINE_KINDS: tuple[LinkKind, ...] = ("rivers", "trails", "roads")  # the topmost last
NOBODYS = "#606060"  # the colour of land that has no owner, in a layer of owners
_TERRAIN = Layer()


class Canvas:
    """The map as an endless plane of characters, with each hex cached once it is drawn."""

    def __init__(
        self,
        land: LandView,
        shape: Shape,
        marks: Mapping[Hex, Mark],
        layer: Layer = _TERRAIN,
        *,
        blanks: bool = False,
        braille: bool = False,
    ) -> None:
        """`blanks` draws an empty hex wherever there is none."""
        self.land, self.shape, self.marks, self.layer = land, shape, marks, layer
        self.blanks, self.braille = blanks, braille
        self.cursor: Hex | None = None
        self.labels = Labels(land)
        self._edge_kinds = [kind for kind in land.link_kinds if kind in EDGE_KINDS]
        self._all_features = layer.name == "features" or land.has_few_keys
        self._nearest = shape == SHAPES[shape.orientation][0]
        self._sprites: dict[Cell, Sprite] = {}
        self._looks: dict[str, tuple[str, str]] = {}

    def move_cursor(self, cursor: Hex | None) -> None:
        for hex in filter(None, (self.cursor, cursor)):
            self._sprites.pop(position(hex), None)
        self.cursor = cursor

    def set_marks(self, marks: Mapping[Hex, Mark]) -> None:
        for hex, _ in marks.items() ^ self.marks.items():
            self._sprites.pop(position(hex), None)
        self.marks = marks

    # Where things are

    def middle(self, hex: Hex) -> Cell:
        """Give the cell at the middle of a hex."""
        x, y = self.shape.origin(self.land.layout, *position(hex))
        return x + self.shape.middle[0], y + self.shape.middle[1]

    def rows_of(self, hex: Hex) -> range:
        top = self.shape.origin(self.land.layout, *position(hex))[1]
        return range(top, top + len(self.shape.rows))

    def ticks(self, axis: int, cells: range) -> dict[int, range]:
        """Give the columns (axis 0) or rows (1) that a ruler numbers, by the cell of each."""
        step, middle = self.shape.step[axis], self.shape.middle[axis]
        first = cells.start + (middle - cells.start) % step
        numbers = {at: (at - middle) // step for at in range(first, cells.stop, step)}
        low, high = self.land.bounds[axis], self.land.bounds[axis + 2]
        return {at: range(n, n + 1) for at, n in numbers.items() if self.blanks or low <= n <= high}

    def _pieces(self, y: int, left: int, width: int) -> list[tuple[int, int, int, int]]:
        """List the hexes that a line crosses, from the left: x, column, row, and line of the
        hex."""
        period, crossed = 2 * self.shape.step[0], lanes(self.shape, self.land.layout, y)
        return [
            (start, 2 * pair + column, row, line)
            for pair in range(left // period - 1, (left + width) // period + 1)
            for x, wide, column, row, line in crossed
            if left - wide < (start := x + pair * period) < left + width
        ]

    def hex_at(self, x: int, y: int) -> Hex:
        return hex_at(*self._pieces(y, x, 1)[0][1:3])

    # Hexes

    def line(self, y: int, left: int, width: int) -> MapLine:
        pieces, sprites = self._pieces(y, left, width), self._sprites
        return pieces[0][0], tuple(
            [
                (sprites.get((column, row)) or self.sprite(column, row)).rows[line]
                for _, column, row, line in pieces
            ]
        )

    def sprite(self, column: int, row: int) -> Sprite:
        if (column, row) not in self._sprites:
            hex = hex_at(column, row)
            tile = self.land.tile(hex)
            picture = self._picture(hex, tile)
            self._sprites[column, row] = sprite(self.shape, picture, self._label(hex, tile))
        return self._sprites[column, row]

    def _picture(self, hex: Hex, tile: Tile | None) -> HexPicture:
        land, mark, cursor = self.land, self.marks.get(hex), hex == self.cursor
        if hex in self.layer.threads and mark in (None, TRAIL):
            mark = THREAD
        edges = tuple(self._edges(hex)) if self._edge_kinds else ()
        outline, borders = land.layout.bearings, self._borders(hex)
        if tile is None:
            if not self.blanks:
                outline = tuple(side for side, other in self._sides(hex) if land.terrain(other))
            return HexPicture(
                outline=outline, borders=borders, edges=edges, mark=mark, cursor=cursor
            )
        lines = tuple([(kind, ways) for kind in LINE_KINDS if (ways := tile.links(kind))])
        return HexPicture(
            *self.look(hex, tile.terrain), tile.fog, outline, borders, edges, lines, self.braille,
            tile.settlement, self._feature(hex, tile), mark, cursor,
        )  # fmt: skip

    def look(self, hex: Hex, terrain: str) -> tuple[str, str]:
        """Give a hex's motif and colour: its terrain's, or its owner's in a layer of owners."""
        if terrain not in self._looks:
            spec = self.land.terrain_spec(terrain)
            self._looks[terrain] = motif(spec), spec.colour
        look = self._looks[terrain]
        if self.layer.owner is None:
            return look
        if owner := self.layer.owner(hex):
            # With no outline to show a border, the initial tells owners apart without colour.
            return look[0] if self.shape.outlined else _initial(owner), tint(owner)
        return look if self.land.terrain_spec(terrain).water else (look[0], NOBODYS)

    def _label(self, hex: Hex, tile: Tile | None) -> str:
        numbered = self.layer.name == "numbers"
        if not (hex == self.cursor or (numbered and (tile or self.blanks))):
            return ""
        text = self.labels.known(hex) if tile else self.labels.blank(hex)
        if numbered and tile and tile.fog and self.shape.label_line(len(text) + 1) is not None:
            text += "+" if tile.fog == SightLevel.VISITED else "."
        return text

    def _feature(self, hex: Hex, tile: Tile) -> Mark | None:
        if tile.settlement:
            return SETTLEMENT
        if tile.found:
            return FOUND
        return UNFOUND if tile.unfound and self._all_features else None

    def _sides(self, hex: Hex) -> Iterator[tuple[str, Hex]]:
        return zip(self.land.layout.bearings, self.land.layout.neighbours(hex), strict=True)

    def _borders(self, hex: Hex) -> tuple[str, ...]:
        if (owner := self.layer.owner) is None:
            return ()
        own = owner(hex) or ""
        return tuple(side for side, other in self._sides(hex) if (owner(other) or "") != own)

    def _edges(self, hex: Hex) -> Iterator[tuple[str, Mark]]:
        """List a hex's marked faces. The party may know one only from the hex beyond it."""
        land, own = self.land, self.land.tile(hex)
        for bearing, beyond in self._sides(hex):
            sides = (own, bearing), (land.tile(beyond), land.layout.turn(bearing, 3))
            for kind in self._edge_kinds:
                if any(tile and side in tile.links(kind) for tile, side in sides):
                    yield bearing, LINK_MARKS[kind]

    # Names

    def names(
        self, columns: range, rows: range, hexes: Iterable[Hex] | None = None
    ) -> dict[int, list[Written]]:
        """Place the names of an area's hexes within it, by line. `hexes` spares reading all."""
        across, down = self.shape.step
        places = (
            map(position, hexes)
            if hexes is not None
            else product(
                range((columns.start - across // 2) // across, columns.stop // across + 1),
                range((rows.start - down // 2) // down, rows.stop // down + 1),
            )
        )
        layout, (right, below) = self.land.layout, self.shape.middle
        origins = {place: self.shape.origin(layout, *place) for place in places}
        middles = {
            hex_at(*place): (x + right, y + below)
            for place, (x, y) in origins.items()
            if x + right in columns and y + below in rows
        }
        if not (names := list(self._names(middles, middles))):
            return {}
        costs = {
            (left + x, top + y): cost
            for place, (left, top) in origins.items()
            for (x, y), cost in self.sprite(*place).costs.items()
        }
        return place_names(names, costs, columns, rows)

    def _is_named(self, tile: Tile) -> bool:
        """Say whether there is room for the name of a place that is no settlement."""
        if self._nearest:
            return tile.found or self._all_features
        wanted = self.land.has_few_keys or (tile.found and self._all_features)
        return wanted and self.shape.outlined

    def _names(self, middles: Mapping[Hex, Cell], places: Iterable[Hex]) -> Iterator[Name]:
        """Yield the names to write, those that matter most first."""
        layer, lesser = self.layer, []
        yield from (
            Name(text, "thread", middles[h])
            for h, text in layer.threads.items()
            if text and h in middles
        )
        if layer.owner:
            yield from _owners(layer, middles)
        for hex in places:
            if (tile := self.land.tile(hex)) and tile.name:
                at = middles[hex]
                if tile.settlement:
                    yield Name(tile.name, "name", at)
                elif self._is_named(tile):
                    lesser.append(Name(tile.name, "text" if tile.found else "dim", at))
        yield from sorted(lesser, key=lambda name: name.role != "text")


def _owners(layer: Layer, middles: Mapping[Hex, Cell]) -> Iterator[Name]:
    """Name each region or faction once, in the midst of what is in sight of it."""
    lands = defaultdict(list)
    for hex, at in middles.items():
        if layer.owner and (owner := layer.owner(hex)):
            lands[owner].append(at)
    for owner, cells in lands.items():
        x, y = (sum(axis) / len(cells) for axis in zip(*cells, strict=True))
        _, at = min((abs(complex(a - x, 2 * (b - y))), (a, b)) for a, b in cells)
        yield Name(owner.upper(), "title", at)


def _initial(name: str) -> str:
    letters = name.removeprefix("The ").removeprefix("the ")
    return next((c for c in letters.lower() if c.isascii() and c.isalnum()), "+")
