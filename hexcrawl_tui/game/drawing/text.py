"""Draws the whole map as plain text. Paper has no cursor, so every hex is numbered."""

from collections.abc import Iterator
from itertools import chain

from rich.cells import cell_len

from hexcrawl_tui.basics.hexes import hex_at, position
from hexcrawl_tui.game.drawing.canvas import Canvas
from hexcrawl_tui.game.drawing.layers import Layer
from hexcrawl_tui.game.drawing.marks import legend, marks
from hexcrawl_tui.game.drawing.rulers import Labels
from hexcrawl_tui.game.drawing.shapes import SHAPES, lanes
from hexcrawl_tui.game.drawing.sprites import SLOT, HexPicture, Sprite, motif, unlabelled
from hexcrawl_tui.game.views.land import LandView

_LAYER = Layer("numbers")
_MARGIN = 2  # columns at each side, for names


def map_lines(land: LandView) -> Iterator[str]:
    """Draw the map, with its legend."""
    (left, top, right, bottom), layout = land.bounds, land.layout
    (near, shape, _), labels = SHAPES[layout.orientation], Labels(land)
    longest = max(len(labels.known(hex_at(*at))) for at in ((left, top), (right, bottom)))
    if shape.label_line(longest) != shape.label_row:  # Lower down, numbers would hide the roads.
        shape = near
    canvas, (across, down) = Canvas(land, shape, marks(land), _LAYER), shape.step
    columns = range(left - _MARGIN - left % 2, right + _MARGIN + 1 + (right + 1) % 2)
    rows = range((top - 1) * down, (bottom + 3) * down)
    hexes = _Hexes(canvas)
    drawn = {row: hexes.row(columns, row) for row in range(top - 2, bottom + 4)}
    origin = columns.start * across
    names = canvas.names(range(origin + across, columns.stop * across), rows, hexes.marked)
    lines = []
    for y in rows:
        crossed = lanes(shape, layout, y)
        texts = ([hex[one.line] for hex in drawn[one.row][one.column :: 2]] for one in crossed)
        line = " " * crossed[0].x + "".join(chain.from_iterable(zip(*texts, strict=True)))
        for x, text, _ in reversed(names.get(y, ())):
            line = line[: x - origin] + text + line[x - origin + cell_len(text) :]
        if line := line.rstrip():
            lines.append(line)
    margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    yield from (line[margin:] for line in lines)
    yield ""
    yield from (f"{mark.text:4} {meaning}" for mark, meaning in legend(land, _LAYER.name))
    yield from (f"{motif(land.terrain_spec(name)):4} {name}" for name in sorted(hexes.terrains))


class _Hexes:
    """Draws hexes as text. Most of a huge map is bare terrain, which needs only its number."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.marked = sorted({*canvas.land.marked_hexes(), *canvas.marks}, key=position)
        self.terrains: set[str] = set()
        self._marked = set(self.marked)
        self._bare: dict[tuple[str, int], str] = {}

    def row(self, columns: range, row: int) -> list[list[str]]:
        canvas, drawn = self._canvas, []
        label_of = canvas.labels.known
        terrains = canvas.land.terrains_along(row, columns)
        self.terrains.update(filter(None, terrains))
        for column, terrain in zip(columns, terrains, strict=True):
            hex = hex_at(column, row)
            if not terrain or hex in self._marked:
                drawn.append(_text(canvas.sprite(column, row)))
                continue
            size = len(label := label_of(hex))
            bare = self._bare.get((terrain, size)) or self._draw_bare(terrain, size)
            drawn.append(bare.replace(SLOT * size, label).split("\n"))
        return drawn

    def _draw_bare(self, terrain: str, size: int) -> str:
        land = self._canvas.land
        picture = HexPicture(motif(land.terrain_spec(terrain)), outline=land.layout.bearings)
        self._bare[terrain, size] = "\n".join(_text(unlabelled(self._canvas.shape, picture, size)))
        return self._bare[terrain, size]


def _text(sprite: Sprite) -> list[str]:
    return ["".join([text for text, _ in runs]) for runs in sprite.rows]
