"""Draws the whole map as plain text. Paper has no cursor, so every hex is numbered."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

from rich.cells import cell_len

from hexcrawl_tui.basics.hexes import hex_at, hexes_in_row, position
from hexcrawl_tui.game.drawing.canvas import Canvas
from hexcrawl_tui.game.drawing.layers import Layer
from hexcrawl_tui.game.drawing.marks import legend, marks
from hexcrawl_tui.game.drawing.rulers import Labels
from hexcrawl_tui.game.drawing.shapes import SHAPES, lanes
from hexcrawl_tui.game.drawing.sprites import SLOT, HexPicture, motif, unlabelled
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
    drawn = lru_cache(maxsize=3)(partial(hexes.row, columns))
    origin = columns.start * across
    names = canvas.names(range(origin + across, columns.stop * across), rows, hexes.marked)
    lines = []
    for y in rows:
        crossed = lanes(shape, layout, y)
        texts = (drawn(one.row)[one.line][one.column :: 2] for one in crossed)
        line = " " * crossed[0].x + "".join(chain.from_iterable(zip(*texts, strict=True)))
        for x, text, _ in reversed(names.get(y, ())):
            line = line[: x - origin] + text + line[x - origin + cell_len(text) :]
        if line := line.rstrip():
            lines.append(line)
    margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    yield from (line[margin:] for line in lines)
    yield ""
    yield from (f"{mark.text:4} {meaning}" for mark, meaning in legend(land, _LAYER.name))
    terrains = sorted({name for row in hexes.terrains.values() for name in row.values()})
    yield from (f"{motif(land.terrain_spec(name)):4} {name}" for name in terrains)


class _Hexes:
    """Draws hexes as text. Most of a huge map is bare terrain, which needs only its number."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.marked = sorted({*canvas.land.marked_hexes(), *canvas.marks}, key=position)
        self.terrains = canvas.land.terrain_rows()
        self._marked = set(self.marked)
        self._drawn: dict[tuple[HexPicture | str, int], tuple[list[str], int]] = {}

    def row(self, columns: range, row: int) -> list[tuple[str, ...]]:
        """Draw a row of hexes. Each line of it has a piece from every one."""
        canvas, terrains, drawn = self._canvas, self.terrains.get(row, {}), []
        look: HexPicture | str
        for column, hex in zip(columns, hexes_in_row(columns, row), strict=True):
            if hex in self._marked or column not in terrains:
                look, label = canvas.contents(hex)
            else:
                look, label = terrains[column], canvas.labels.known(hex)
            unnumbered, y = self._drawn.get((look, len(label))) or self._draw(look, len(label))
            drawn.append(lines := unnumbered.copy())
            lines[y] = lines[y].replace(SLOT * len(label), label)
        return list(zip(*drawn, strict=True))

    def _draw(self, look: HexPicture | str, size: int) -> tuple[list[str], int]:
        """Give the lines of a picture or a bare terrain, and which of them takes the label."""
        land, picture = self._canvas.land, look
        if isinstance(picture, str):
            picture = HexPicture(motif(land.terrain_spec(picture)), outline=land.layout.bearings)
        drawn = unlabelled(self._canvas.shape, picture, size)
        lines = ["".join(text for text, _ in runs) for runs in drawn.rows]
        self._drawn[look, size] = lines, drawn.label_line or 0
        return self._drawn[look, size]
