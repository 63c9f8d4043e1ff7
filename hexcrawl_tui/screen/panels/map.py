"""The map with its rulers, and its legend."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.strip import Strip

from hexcrawl_tui.basics.hexes import Hex, hex_at, position
from hexcrawl_tui.game.drawing.canvas import Canvas
from hexcrawl_tui.game.drawing.layers import LAYERS, Layer, layer_of
from hexcrawl_tui.game.drawing.marks import LINK_MARKS, Mark, legend, marks
from hexcrawl_tui.game.drawing.names import Written
from hexcrawl_tui.game.drawing.overview import Overview, fits_in_hexes
from hexcrawl_tui.game.drawing.rulers import RULER_WIDTH
from hexcrawl_tui.game.drawing.shapes import SHAPES
from hexcrawl_tui.game.drawing.sprites import Runs, swatch
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.screen.lines import Line, Part, length, strip
from hexcrawl_tui.screen.panels.panel import BoundRows, CommandChosen, HexClicked, Panel
from hexcrawl_tui.screen.state import WHOLE_MAP, Displayed, PromptEntry
from hexcrawl_tui.world.grid import USUAL_KINDS

if TYPE_CHECKING:
    from hexcrawl_tui.store.land_stamp import LandStamp


class MapRow(NamedTuple):
    ruler: Line  # the row's number; or, in the top row, which has no hexes, the columns'
    left: int = 0  # the first column in sight
    start: int = 0  # the column at which the first hex starts
    pieces: tuple[Runs, ...] = ()  # one from each hex
    names: tuple[Written, ...] = ()


class _Source(NamedTuple):
    """What a canvas was drawn from, besides its marks and its layer."""

    look: tuple[object, ...]  # When this changes, so may every hex.
    stamp: "LandStamp"
    sketch: tuple[Hex, ...]

    def changed_since(self, earlier: "_Source") -> set[Hex] | None:
        """List the hexes whose land may differ. None if any may."""
        hexes = self.stamp.changed_since(earlier.stamp) if self.look == earlier.look else None
        if hexes is not None and self.sketch != earlier.sketch:
            hexes.update(self.sketch, earlier.sketch)
        return hexes


class MapPanel(BoundRows[MapRow]):
    """The part of the map that is in sight. It scrolls to keep the cursor there."""

    BINDS = (
        Displayed.cursor,
        Displayed.zoom,
        Displayed.map_layer,
        Displayed.entry,
        Displayed.land_stamp,
    )
    DEFAULT_CSS = "MapPanel { height: 1fr; }"

    def __init__(self, blanks: bool = False, has_cursor: bool = True) -> None:
        """`blanks` draws empty hexes beyond the map's edge, as the players' view always does."""
        super().__init__()
        self._blanks, self._shows_cursor = blanks, has_cursor
        self._canvas: Canvas | None = None
        self._framed_for: tuple[object, ...] = ()  # When this changes, the map is centred again.
        self._source: _Source | None = None  # of the canvas
        self._left = self._top = 0  # the first cell in sight, inside the rulers
        self._width = self._height = 0
        self._names: dict[int, list[Written]] = {}
        self._ticks: list[dict[int, tuple[str, range]]] = []  # for each ruler, by cell

    def watch_entry(self, old: PromptEntry, new: PromptEntry) -> None:
        if new.question is not old.question:  # Nothing else in an entry shows on the map.
            super().watch_entry(old, new)

    def watch_cursor(self) -> None:
        if not self.awaits_view:
            self._cursor_moved()

    def watch_map_layer(self) -> None:
        self._redraw_if_current()

    def marks(self) -> dict[Hex, Mark]:
        """The signs to draw over the terrain."""
        route = self.entry.question.route if self.entry.question else ()
        return marks(self.view.land, route, self.prompt.key == "bearing")

    def land(self) -> tuple[LandView, object, tuple[Hex, ...]]:
        """What to draw, how it differs from the view's own land, and any hexes sketched on it."""
        return self.view.land, None, ()

    def row_contents(self, width: int, height: int) -> Iterable[tuple[int, MapRow]]:
        self._width, self._height = width, height = max(width - RULER_WIDTH, 1), max(height - 1, 1)
        (land, variant, sketch), layer = self.land(), layer_of(self.view, self.map_layer)
        drawn, frame = self.marks(), (width, height, self.zoom, self.view.players, land.layout)
        look = frame, variant, self.app.paint, self.app.settings.braille
        old, before, self._source = (
            self._canvas,
            self._source,
            _Source(look, self.land_stamp, sketch),
        )
        changed = self._source.changed_since(before) if old and before else None
        if old and changed == set():
            if drawn == old.marks and layer.looks_like(old.layer):
                return self._changed_rows(old)
            if land.here == old.land.here:
                land = old.land  # which has its bounds worked out
        self._canvas = canvas = self._new_canvas(land, drawn, layer)
        stale = canvas.take_over(old, changed) if old and changed is not None else None
        if stale is not None and self.zoom != WHOLE_MAP:
            return self._changed_rows(canvas, stale)
        canvas.move_cursor(self.cursor if self._shows_cursor else None)
        if frame != self._framed_for or self.zoom == WHOLE_MAP:
            self._framed_for = frame
            self._centre(canvas, width, height)
        self._follow(canvas, width, height)
        return self._all_rows(canvas)

    def _new_canvas(self, land: LandView, drawn: dict[Hex, Mark], layer: Layer) -> Canvas:
        if self.zoom == WHOLE_MAP and not fits_in_hexes(land, self._width, self._height):
            return Overview(land, drawn, layer, self._width, self._height)
        shapes, blanks = SHAPES[land.layout.orientation], self._blanks or land.players
        shape = shapes[min(self.zoom, len(shapes) - 1)]
        return Canvas(land, shape, drawn, layer, blanks=blanks, braille=self.app.settings.braille)

    @property
    def _in_sight(self) -> tuple[range, range]:
        """The columns and the rows of the canvas that are showing."""
        left, top = self._left, self._top
        return range(left, left + self._width), range(top, top + self._height)

    def _all_rows(self, canvas: Canvas) -> list[tuple[int, MapRow]]:
        """Every row, with the names and the rulers laid out afresh."""
        columns, rows = self._in_sight
        self._names = canvas.names(columns, rows)
        self._ticks = [
            {at: (write(numbers[0]), numbers) for at, numbers in canvas.ticks(axis, cells).items()}
            for axis, cells, write in (
                (0, columns, canvas.labels.column),
                (1, rows, canvas.labels.row),
            )
        ]
        return [(0, self._top_ruler()), *self._hex_rows(canvas, rows)]

    def _hex_rows(self, canvas: Canvas, rows: Iterable[int]) -> list[tuple[int, MapRow]]:
        found, row = [], position(self.cursor)[1]
        for y in rows:
            text, numbers = self._ticks[1].get(y, ("", range(0)))
            ruler = ((text.ljust(RULER_WIDTH), "title" if row in numbers else "dim"),)
            line, names = canvas.line(y, self._left, self._width), tuple(self._names.get(y, ()))
            found.append((y - self._top + 1, MapRow(ruler, self._left, *line, names)))
        return found

    def _top_ruler(self) -> MapRow:
        parts: list[Part] = []
        column, end = position(self.cursor)[0], self._left - RULER_WIDTH
        for x, (text, numbers) in self._ticks[0].items():
            start = x - len(text) // 2
            if start > end and start + len(text) <= self._left + self._width:
                parts.append((" " * (start - end) + text, "title" if column in numbers else "dim"))
                end = start + len(text)
        return MapRow(tuple(parts))

    def draw_row(self, content: MapRow, width: int) -> Strip:
        (ruler, left, start, pieces, names), paint = content, self.app.paint
        if not pieces:
            return strip(ruler, width, paint, "background")
        strips, room = list(map(paint.piece, pieces)), self._width
        strips[0] = strips[0].crop(left - start)  # Only the hexes at the ends need cutting.
        strips[-1] = strips[-1].crop(0, room - sum(one.cell_length for one in strips[:-1]))
        segments = [Segment(text, paint.style(role)) for text, role in ruler]
        if not names:
            return Strip(chain(segments, *strips), width)
        hexes, end = Strip(chain(*strips), room), 0
        for x, text, role in names:
            segments += (*hexes.crop(end, x - left), Segment(text, paint.style(role)))
            end = x - left + cell_len(text)
        return Strip([*segments, *hexes.crop(end)], width)

    def _centre(self, canvas: Canvas, width: int, height: int) -> None:
        """Scroll to the cursor, with no more space than need be beyond the map's edge."""
        bounds, cursor = canvas.land.bounds, canvas.middle(self.cursor)
        first, last = canvas.middle(hex_at(*bounds[:2])), canvas.middle(hex_at(*bounds[2:]))
        corner = []
        for axis, room in enumerate((width, height)):
            margin = 0 if self.zoom == WHOLE_MAP else canvas.shape.step[axis]
            low, high = first[axis] - margin, last[axis] + margin + 1 - room
            wanted = cursor[axis] - room // 2
            corner.append((low + high) // 2 if high <= low else min(max(wanted, low), high))
        self._left, self._top = corner

    def _follow(self, canvas: Canvas, width: int, height: int) -> bool:
        """Keep the cursor and its neighbours in sight. True if the map had to move."""
        corner = [self._left, self._top]
        for axis, (at, room) in enumerate(
            zip(canvas.middle(self.cursor), (width, height), strict=True)
        ):
            margin = 0 if self.zoom == WHOLE_MAP else canvas.shape.step[axis] + 2 - axis
            if not corner[axis] + margin <= at < corner[axis] + room - margin:
                corner[axis] = at - room // 2
        moved = corner != [self._left, self._top]
        self._left, self._top = corner
        return moved

    def _cursor_moved(self) -> None:
        if self._canvas:
            self.update_rows(self._changed_rows(self._canvas))

    def _changed_rows(self, canvas: Canvas, stale: Sequence[Hex] = ()) -> list[tuple[int, MapRow]]:
        """The top ruler, and the rows of the cursor, of `stale` hexes and of names that those
        displace. All the rows if the map has to move."""
        hexes = [*filter(None, (canvas.cursor, self.cursor)), *stale]
        canvas.move_cursor(self.cursor if self._shows_cursor else None)
        if self._follow(canvas, self._width, self._height):
            return self._all_rows(canvas)
        (columns, rows), old_names = self._in_sight, self._names
        changed = {y for hex in hexes for y in canvas.rows_of(hex)}
        if stale:
            self._names = canvas.names(columns, rows)
            changed.update(y for y in rows if self._names.get(y) != old_names.get(y))
        return [(0, self._top_ruler()), *self._hex_rows(canvas, sorted(changed.intersection(rows)))]

    def hex_under(self, event: events.MouseEvent) -> Hex | None:
        x, y = event.x - RULER_WIDTH, event.y - 1
        if self._canvas is None or x < 0 or y < 0:
            return None
        return self._canvas.hex_at(self._left + x, self._top + y)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # With no cursor to be seen, a stray click must not lead the map away from the party.
        if self._shows_cursor and (hex := self.hex_under(event)):
            self.post_message(HexClicked(hex))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(CommandChosen("zoom in"))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(CommandChosen("zoom out"))


class LegendPanel(Panel):
    """The terrains around the party, and the signs, as far as they fit."""

    BINDS = (Displayed.map_layer,)
    DEFAULT_CSS = "LegendPanel { height: 7%; min-height: 1; max-height: 2; }"

    def watch_map_layer(self) -> None:
        self._redraw_if_current()

    def lines(self, width: int, height: int) -> list[Line]:
        land = self.view.land
        near = chain.from_iterable(land.layout.ring(land.here, radius) for radius in range(3))
        signs: dict[Mark, Line] = {
            mark: ((mark.text, mark.role), (f" {text}  ", "dim"))
            for mark, text in legend(land, self.map_layer, bool(self.view.situation.thread_hexes))
        }
        # The first line has no room for the links that only some maps have.
        rare = [signs.pop(LINK_MARKS[kind]) for kind in land.link_kinds if kind not in USUAL_KINDS]
        terrains: list[Line] = [
            (swatch(land.terrain_spec(name)), (f" {name}  ", "dim"))
            for name in dict.fromkeys(filter(None, map(land.terrain, near)))
        ]
        if self.map_layer in ("regions", "factions"):  # Their colours are not the terrains'.
            terrains = []
        role = "dim" if self.map_layer == LAYERS[0] else "chosen"
        layer = ((f"{self.app.key_for('layer')} ", "title"), (self.map_layer, role), ("  ", "dim"))
        return [_fitting(entries, width) for entries in ([layer, *signs.values()], rare + terrains)]


def _fitting(entries: Iterable[Line], width: int) -> Line:
    """Join as many entries as fit. The last one's two trailing spaces need not."""
    parts: list[Part] = []
    for entry in entries:
        if (width := width - length(entry)) < -2:
            break
        parts += entry
    return tuple(parts)
