"""Draws the map as lines of characters. Only the lines that are asked for are drawn."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product

from hexcrawl_tui.basics.hexes import Hex, Layout, Position, hex_at, position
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
_Placed = tuple[dict[Position, Cell], dict[Hex, Cell]]
LINE_KINDS: tuple[LinkKind, ...] = ("rivers", "trails", "roads")  # the topmost last
NOBODYS = "#606060"  # the colour of land that has no owner, in a layer of owners
_TERRAIN = Layer()
_MOST_KEPT, _MOST_CHANGED = 4096, 256  # hexes, beyond which a new canvas starts afresh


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
        self._tiles: dict[Hex, Tile | None] = {}  # that the sprites and the names were made from
        self._astray = land.astray
        self._looks: dict[str, tuple[str, str]] = {}
        self._last_names: tuple[object, dict[int, list[Written]]] = None, {}  # and what placed them

    def move_cursor(self, cursor: Hex | None) -> None:
        for hex in filter(None, (self.cursor, cursor)):
            self._sprites.pop(position(hex), None)
        self.cursor = cursor

    def take_over(self, earlier: "Canvas", changed: Collection[Hex]) -> list[Hex] | None:
        """Keep the drawn hexes of a canvas that is finished with, apart from those that differ.

        Its land is this one's but for the records of the `changed` hexes. Returns the hexes that
        it had drawn and that are no longer right, or None if more than hexes may differ.
        """
        too_many = len(earlier._tiles) > _MOST_KEPT or len(changed) > _MOST_CHANGED
        if too_many or self._manner != earlier._manner:
            return None
        self._tiles, self._sprites, self._looks = earlier._tiles, earlier._sprites, earlier._looks
        self.cursor, self._last_names = earlier.cursor, earlier._last_names
        stale = {hex for hex, _ in self.marks.items() ^ earlier.marks.items()}
        stale.update(hex for hex, _ in self.layer.threads.items() ^ earlier.layer.threads.items())
        if changed:
            now, before = self._astray.items(), earlier._astray.items()
            astray = now | before if self.land.players else now ^ before
            stale.update(self._changed_tiles({*changed, *(hex for hex, _ in astray)}))
        dropped = [hex for hex in stale if self._sprites.pop(position(hex), None)]
        return dropped if self.land.bounds == earlier.land.bounds else None

    @property
    def _manner(self) -> tuple[object, ...]:
        """All that decides how a tile is drawn. Owners are read afresh from each land."""
        land, layer = self.land, self.layer
        return (
            self.shape, land.layout, land.players, self.blanks, self.braille, layer.name,
            layer.owner and (land, layer.holders), self.labels.dotted, self._edge_kinds,
            self._all_features,
        )  # fmt: skip

    def _changed_tiles(self, hexes: Iterable[Hex]) -> Iterator[Hex]:
        """Yield those of the hexes whose tiles have changed, and any that share a changed face."""
        for hex in hexes:
            was_read, old = hex in self._tiles, self._tiles.pop(hex, None)
            if was_read and old == self._tile(hex):
                continue
            yield hex
            if self._edge_kinds or not (old and self._tile(hex)):
                yield from self.land.layout.neighbours(hex)

    def _tile(self, hex: Hex) -> Tile | None:
        if hex not in self._tiles:
            self._tiles[hex] = self.land.tile(hex)
        return self._tiles[hex]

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

    def hex_at(self, x: int, y: int) -> Hex:
        _, ((place, _), *_) = _crossed(self.shape, self.land.layout, y, x, 1)
        return hex_at(*place)

    # Hexes

    def line(self, y: int, left: int, width: int) -> MapLine:
        (start, hexes), sprites = (
            _crossed(self.shape, self.land.layout, y, left, width),
            self._sprites,
        )
        return start, tuple(
            [(sprites.get(place) or self.sprite(*place)).rows[line] for place, line in hexes]
        )

    def sprite(self, column: int, row: int) -> Sprite:
        if (column, row) not in self._sprites:
            self._sprites[column, row] = sprite(self.shape, *self.contents(hex_at(column, row)))
        return self._sprites[column, row]

    def contents(self, hex: Hex) -> tuple[HexPicture, str]:
        """Give what is to be drawn in a hex: its picture and its label."""
        tile = self._tile(hex)
        return self._picture(hex, tile), self._label(hex, tile)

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
        land, own = self.land, self._tile(hex)
        for bearing, beyond in self._sides(hex):
            sides = (own, bearing), (self._tile(beyond), land.layout.turn(bearing, 3))
            for kind in self._edge_kinds:
                if any(tile and side in tile.links(kind) for tile, side in sides):
                    yield bearing, LINK_MARKS[kind]

    # Names

    def names(
        self, columns: range, rows: range, hexes: Iterable[Hex] | None = None
    ) -> dict[int, list[Written]]:
        """Place the names of an area's hexes within it, by line. `hexes` spares reading all."""
        area = self.shape, self.land.layout, columns, rows
        origins, middles = (
            _in_sight(*area) if hexes is None else _placed(*area, map(position, hexes))
        )
        if not (names := list(self._names(middles, middles))):
            return {}
        in_reach, (across, down) = set[Position](), self.shape.step
        for (left, top), (right, bottom) in map(Name.reach, names):
            beside = range(left // across - 1, right // across + 1)  # A hex juts into the next.
            in_reach.update(product(beside, range(top // down - 1, bottom // down + 1)))
        near = [(at, self.sprite(*one).costs) for one, at in origins.items() if one in in_reach]
        if (given := (names, near, columns, rows)) != self._last_names[0]:
            costs = {
                (left + x, top + y): cost
                for (left, top), own in near
                for (x, y), cost in own.items()
            }
            self._last_names = given, place_names(names, costs, columns, rows)
        return self._last_names[1]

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
            if (tile := self._tile(hex)) and tile.name:
                at = middles[hex]
                if tile.settlement:
                    yield Name(tile.name, "name", at)
                elif self._is_named(tile):
                    lesser.append(Name(tile.name, "text" if tile.found else "dim", at))
        yield from sorted(lesser, key=lambda name: name.role != "text")


@lru_cache(maxsize=256)
def _crossed(
    shape: Shape, layout: Layout, y: int, left: int, width: int
) -> tuple[int, list[tuple[Position, int]]]:
    """List the hexes that a line crosses, each with its own line. First is where they start."""
    period, its_lanes = 2 * shape.step[0], lanes(shape, layout, y)
    crossed = {
        start: ((2 * pair + column, row), line)
        for pair in range(left // period - 1, (left + width) // period + 1)
        for x, wide, column, row, line in its_lanes
        if left - wide < (start := x + pair * period) < left + width
    }
    return min(crossed), list(crossed.values())


@lru_cache(maxsize=8)
def _in_sight(shape: Shape, layout: Layout, columns: range, rows: range) -> _Placed:
    across, down = shape.step
    places = product(
        range((columns.start - across // 2) // across, columns.stop // across + 1),
        range((rows.start - down // 2) // down, rows.stop // down + 1),
    )
    return _placed(shape, layout, columns, rows, places)


def _placed(
    shape: Shape, layout: Layout, columns: range, rows: range, places: Iterable[Position]
) -> _Placed:
    """Give the origin of each hex, and the middle of those whose middle is in the area."""
    origins, (right, below) = {at: shape.origin(layout, *at) for at in places}, shape.middle
    middles = {
        hex_at(*place): (x + right, y + below)
        for place, (x, y) in origins.items()
        if x + right in columns and y + below in rows
    }
    return origins, middles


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
