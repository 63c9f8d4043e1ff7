"""The map and its legend."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from textual import events
from textual.strip import Strip

from hexcrawl_tui.basics.hexes import Hex, hex_at
from hexcrawl_tui.game.drawing.canvas import Canvas, Overview
from hexcrawl_tui.game.drawing.shapes import SHAPES
from hexcrawl_tui.game.drawing.sprites import Mark, legend, marks, pattern
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.screen.lines import Line, Part, length
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.state import CURSOR, GAME, Viewer

WHOLE = 3  # the zoom at which the whole map fits


class MapPanel(Panel):
    DEFAULT_CSS = "MapPanel { height: 1fr; }"

    def __init__(self, state: Viewer, blanks: bool = False, cursor: bool = True) -> None:
        """`blanks` draws empty hexes beyond the map's edge, as the players' view always does."""
        super().__init__(state)
        self._blanks, self._has_cursor = blanks, cursor
        self._canvas: Canvas | None = None
        self._framed_for: tuple[object, ...] = ()
        self._stamp: tuple[object, ...] = ()
        self._left = self._top = 0

    def on_mount(self) -> None:
        self._unpoint = self.state.subscribe((CURSOR,), self._cursor_moved)

    def on_unmount(self) -> None:
        self._unpoint()

    def marks(self) -> dict[Hex, Mark]:
        state = self.state
        return marks(state.view.land, state.route, state.prompt.key == "bearing")

    def land(self) -> tuple[LandView, object]:
        """What to draw, and a stamp that is equal for as long as it looks the same."""
        return self.state.view.land, self.state.land_stamp

    def contents(self, width: int, height: int) -> Iterable[tuple[int, object]]:
        state, (land, land_stamp) = self.state, self.land()
        shapes = SHAPES[land.layout.orientation]
        drawn, frame = self.marks(), (width, height, state.zoom, state.players, land.layout)
        stamp, old = (land_stamp, frame, self.app.paint), self._canvas
        if old and stamp == self._stamp and (state.zoom != WHOLE or drawn == old.marks):
            return self._touched(old, old.remark(drawn))
        self._stamp = stamp
        if state.zoom == WHOLE:
            canvas: Canvas = Overview(land, shapes[-1], drawn, width, height)
        else:
            canvas = Canvas(land, shapes[state.zoom], drawn, self._blanks or land.players)
        self._canvas = canvas
        canvas.point(state.cursor if self._has_cursor else None)
        if frame != self._framed_for or state.zoom == WHOLE:
            self._framed_for = frame
            self._centre(canvas, width, height)
        self._follow(canvas, width, height)
        return self._rows(canvas, range(height), width)

    def _rows(self, canvas: Canvas, rows: Iterable[int], width: int) -> list[tuple[int, object]]:
        left, top = self._left, self._top
        return [(y, (left, *canvas.line(top + y, left, width))) for y in rows]

    def drawn(self, content: Any, width: int) -> Strip:
        left, start, pieces = content
        strips = list(map(self.app.paint.piece, pieces))
        strips[0] = strips[0].crop(left - start)  # Only the hexes at the ends need cutting.
        strips[-1] = strips[-1].crop(0, width - sum(one.cell_length for one in strips[:-1]))
        return Strip(chain.from_iterable(strips), width)

    def _centre(self, canvas: Canvas, width: int, height: int) -> None:
        """On the cursor, but with no more space than need be beyond the map's edge."""
        bounds, cursor = canvas.land.bounds, canvas.hub(self.state.cursor)
        first, last = canvas.hub(hex_at(*bounds[:2])), canvas.hub(hex_at(*bounds[2:]))
        corner = []
        for axis, room in enumerate((width, height)):
            rim = 0 if self.state.zoom == WHOLE else canvas.shape.step[axis]
            low, high = first[axis] - rim, last[axis] + rim + 1 - room
            wanted = cursor[axis] - room // 2
            corner.append((low + high) // 2 if high <= low else min(max(wanted, low), high))
        self._left, self._top = corner

    def _follow(self, canvas: Canvas, width: int, height: int) -> bool:
        """Keep the cursor and its neighbours in sight. True if the map had to move."""
        corner = [self._left, self._top]
        for axis, (at, room) in enumerate(
            zip(canvas.hub(self.state.cursor), (width, height), strict=True)
        ):
            rim = 0 if self.state.zoom == WHOLE else canvas.shape.step[axis] + 2 - axis
            if not corner[axis] + rim <= at < corner[axis] + room - rim:
                corner[axis] = at - room // 2
        moved = corner != [self._left, self._top]
        self._left, self._top = corner
        return moved

    def _cursor_moved(self) -> None:
        if self._canvas:
            self.repaint(self._take(self._touched(self._canvas, [])))

    def _touched(self, canvas: Canvas, hexes: list[Hex]) -> list[tuple[int, object]]:
        """The rows of some hexes and of the cursor, or all of them if the map has to move."""
        (width, height), cursor = self.size, self.state.cursor if self._has_cursor else None
        if cursor != canvas.cursor:
            hexes = [*hexes, *filter(None, (canvas.cursor, cursor))]
            canvas.point(cursor)
        rows = {y - self._top for hex in hexes for y in canvas.rows_of(hex)}
        moved = self._follow(canvas, width, height)
        return self._rows(canvas, [y for y in range(height) if moved or y in rows], width)

    def hex_under(self, event: events.MouseEvent) -> Hex | None:
        canvas = self._canvas
        return canvas.hex_at(self._left + event.x, self._top + event.y) if canvas else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if hex := self.hex_under(event):
            self.state.point(hex)

    def zoom(self, level: int) -> None:
        self.state.zoom = min(max(level, 0), WHOLE)
        self.state.announce(GAME)

    def on_mouse_scroll_up(self) -> None:
        self.zoom(self.state.zoom - 1)

    def on_mouse_scroll_down(self) -> None:
        self.zoom(self.state.zoom + 1)


class Legend(Panel):
    """The terrains around the party, and the signs, as far as they fit."""

    DEFAULT_CSS = "Legend { height: 7%; min-height: 1; max-height: 2; }"

    def lines(self, width: int, height: int) -> list[Line]:
        land = self.state.view.land
        near = chain.from_iterable(land.layout.ring(land.here, radius) for radius in range(3))
        signs: list[Line] = [((m.text, m.role), (f" {text}  ", "dim")) for m, text in legend(land)]
        terrains: list[Line] = [
            (
                ((pattern(look := land.terrain_spec(name)) * 3)[:3], f"={look.colour}"),
                (f" {name}  ", "dim"),
            )
            for name in dict.fromkeys(filter(None, map(land.terrain, near)))
        ]
        return [_fitting(entries, width) for entries in (signs, terrains)]


def _fitting(entries: Iterable[Line], width: int) -> Line:
    parts: list[Part] = []
    for entry in entries:
        if (width := width - length(entry)) < -2:
            break
        parts += entry
    return tuple(parts)
