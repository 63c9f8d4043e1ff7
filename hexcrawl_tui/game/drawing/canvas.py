"""Draws the map as lines of characters. Only the lines that are asked for are drawn."""

from collections.abc import Iterator, Mapping
from math import ceil

from hexcrawl_tui.basics.hexes import Hex, hex_at, label, position
from hexcrawl_tui.game.drawing.shapes import SHAPES, Cell, Shape
from hexcrawl_tui.game.drawing.sprites import (
    LINK_MARKS,
    SETTLEMENT,
    HexPicture,
    Ink,
    Mark,
    Runs,
    feature_mark,
    legend,
    marks,
    pattern,
    sprite,
)
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.grid import EDGE_KINDS, LINK_KINDS, LinkKind

MapLine = tuple[int, tuple[Runs, ...]]  # where it starts, and a piece from each hex


class Canvas:
    """The map as an endless plane of characters, with each hex cached once it is drawn."""

    def __init__(
        self, land: LandView, shape: Shape, marks: Mapping[Hex, Mark], blanks: bool = False
    ) -> None:
        """`blanks` draws an empty hex wherever there is none."""
        self.land, self.shape, self.marks, self.blanks = land, shape, marks, blanks
        self.cursor: Hex | None = None
        self._labels = Labels(land)
        self._edge_kinds = [kind for kind in land.link_kinds if kind in EDGE_KINDS]
        self._sprites: dict[Cell, tuple[Runs, ...]] = {}
        self._indents = [len(row) - len(row.lstrip()) for row in shape.rows]

    def move_cursor(self, cursor: Hex | None) -> None:
        for hex in filter(None, (self.cursor, cursor)):
            self._sprites.pop(position(hex), None)
        self.cursor = cursor

    def set_marks(self, marks: Mapping[Hex, Mark]) -> list[Hex]:
        """Replace the marks, and give the hexes that change."""
        changed = [hex for hex, _ in marks.items() ^ self.marks.items()]
        for hex in changed:
            self._sprites.pop(position(hex), None)
        self.marks = marks
        return changed

    def middle(self, hex: Hex) -> Cell:
        """Give the cell at the middle of a hex."""
        x, y = self.shape.origin(self.land.layout, *position(hex))
        return x + self.shape.middle[0], y + self.shape.middle[1]

    def rows_of(self, hex: Hex) -> range:
        top = self.shape.origin(self.land.layout, *position(hex))[1]
        return range(top, top + len(self.shape.rows))

    def _pieces(self, y: int, left: int, width: int) -> list[tuple[int, int, int, int]]:
        """List the hexes that a line crosses, from the left: x, column, row, and line of the
        hex."""
        shape, layout = self.shape, self.land.layout
        (across, down), tall = shape.step, len(shape.rows)
        columns = range(left // across - 2, (left + width) // across + 2)
        pieces = []
        for row in (y // down - 1, y // down):
            origins = [shape.origin(layout, parity, row) for parity in (0, 1)]
            for parity, (x, top) in enumerate(origins):
                if 0 <= (line := y - top) < tall:
                    x += self._indents[line] - parity * across
                    wide = len(shape.rows[line]) - self._indents[line]
                    pieces += [
                        (start, column, row, line)
                        for column in columns[(columns.start + parity) % 2 :: 2]
                        if left - wide < (start := x + column * across) < left + width
                    ]
        return sorted(pieces)

    def hex_at(self, x: int, y: int) -> Hex:
        return hex_at(*self._pieces(y, x, 1)[0][1:3])

    def line(self, y: int, left: int, width: int) -> MapLine:
        pieces, sprites = self._pieces(y, left, width), self._sprites
        return pieces[0][0], tuple(
            (sprites.get((column, row)) or self._sprite(column, row))[line]
            for _, column, row, line in pieces
        )

    def _edges(self, hex: Hex) -> Iterator[tuple[str, LinkKind]]:
        """List a hex's marked faces. The party may know one only from the hex beyond it."""
        land, layout = self.land, self.land.layout
        own = land.tile(hex)
        for bearing, beyond in zip(
            layout.bearings, map(land.tile, layout.neighbours(hex)), strict=True
        ):
            sides = (own, bearing), (beyond, layout.turn(bearing, 3))
            for kind in self._edge_kinds:
                if any(tile and side in tile.links(kind) for tile, side in sides):
                    yield bearing, kind

    def _sprite(self, column: int, row: int) -> tuple[Runs, ...]:
        land, hex = self.land, hex_at(column, row)
        tile, mark, cursor = land.tile(hex), self.marks.get(hex), hex == self.cursor
        if tile:
            label = self._labels.known(hex)
            picture = HexPicture(
                tile._replace(label=""), land.terrain_spec(tile.terrain), mark, cursor
            )
        else:
            label = self._labels.blank(hex) if self.blanks or cursor else ""
            sides = zip(land.layout.bearings, land.layout.neighbours(hex), strict=True)
            outline = tuple(side for side, other in sides if self.blanks or land.terrain(other))
            picture = HexPicture(None, None, mark, cursor, outline)
        if self._edge_kinds:
            picture = picture._replace(edges=tuple(self._edges(hex)))
        drawn = self._sprites[column, row] = sprite(self.shape, picture, label)
        return drawn


class Overview(Canvas):
    """The whole map in a given space. Two characters stand for a hex, or for a block of them."""

    def __init__(
        self, land: LandView, shape: Shape, marks: Mapping[Hex, Mark], width: int, height: int
    ) -> None:
        super().__init__(land, shape, marks)
        left, top, right, bottom = land.bounds
        wide, tall = right - left + 1, bottom - top + 1
        self._block = max(ceil(2 * wide / max(width - 2, 2)), ceil(tall / max(height - 1, 1)))
        # There is room for one sign, and a town matters more than the trail or route through it.
        towns = {
            hex: SETTLEMENT
            for hex, mark in marks.items()
            if mark.weak and (tile := land.tile(hex)) and tile.settlement
        }
        strong_last = sorted(
            {**marks, **towns}.items(),
            key=lambda pair: (not pair[1].weak, pair[0] not in towns, pair[0] == land.here),
        )
        self._marks = {self.middle(hex): mark for hex, mark in strong_last}

    def middle(self, hex: Hex) -> Cell:
        column, row = position(hex)
        return column // self._block * 2, row // self._block

    def rows_of(self, hex: Hex) -> range:
        return range(y := self.middle(hex)[1], y + 1)

    def hex_at(self, x: int, y: int) -> Hex:
        return hex_at(x // 2 * self._block + self._block // 2, y * self._block + self._block // 2)

    def line(self, y: int, left: int, width: int) -> MapLine:
        cursor, start = self.middle(self.cursor) if self.cursor else None, left - left % 2
        return start, tuple(
            self._block_runs(x, y, (x, y) == cursor) for x in range(start, left + width, 2)
        )

    def _block_runs(self, x: int, y: int, cursor: bool) -> Runs:
        hex, mark = self.hex_at(x, y), self._marks.get((x, y))
        terrain = self.land.terrain(hex)
        spec = self.land.terrain_spec(terrain) if terrain else None
        if self._block == 1 and not mark and (tile := self.land.tile(hex)):
            if tile.settlement or tile.found:
                mark = feature_mark(tile)
            elif kind := next(filter(tile.links, LINK_KINDS), None):
                mark = Mark(LINK_MARKS[kind].text * 2, LINK_MARKS[kind].role)
        glyph = pattern(spec).strip() if spec else ""
        text = mark.text.strip("()[]><") if mark else glyph
        ink = Ink(mark.role if mark else "terrain", spec.colour if spec else "", 1, cursor)
        return ((f"{text[:2]:2}", ink),)


class Labels:
    """Writes hex labels in one style, even when land made in play has outgrown the GM's."""

    def __init__(self, land: LandView) -> None:
        self._label = land.label
        self._dotted = "." in land.label(land.here) or any(
            "." in land.label(hex_at(*corner)) for corner in (land.bounds[:2], land.bounds[2:])
        )

    def known(self, hex: Hex) -> str:
        return label(hex, "03.04") if self._dotted else self._label(hex)

    def blank(self, hex: Hex) -> str:
        """Label a place with no hex: nothing if the number is negative or the style cannot write
        it. This cannot depend on the true map, which would show the players where it ends."""
        text = self.known(hex)
        return "" if "-" in text or ("." in text and not self._dotted) else text


def map_lines(land: LandView) -> Iterator[str]:
    """Draw the whole map as plain text, with its legend."""
    shape, bounds = SHAPES[land.layout.orientation][1], land.bounds
    canvas, (across, down) = Canvas(land, shape, marks(land)), shape.step
    left, width = (bounds.left - 1) * across, (bounds.right - bounds.left + 4) * across
    lines = []
    for y in range((bounds.top - 1) * down, (bounds.bottom + 3) * down):
        start, pieces = canvas.line(y, left, width)
        if line := "".join(text for runs in pieces for text, _ in runs)[left - start :].rstrip():
            lines.append(line)
    margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    yield from (line[margin:] for line in lines)
    yield ""
    yield from (f"{mark.text:6} {meaning}" for mark, meaning in legend(land))
    for terrain in sorted(filter(None, set(map(land.terrain, land.hexes())))):
        yield f"{(pattern(land.terrain_spec(terrain)) * 6)[:6]} {terrain}"
