"""The map and its legend."""

from collections.abc import Iterable
from itertools import chain

from textual import events
from textual.strip import Strip

from hexcrawl_tui.basics.hexes import Hex, hex_at
from hexcrawl_tui.game.drawing.canvas import Canvas, Overview
from hexcrawl_tui.game.drawing.shapes import SHAPES
from hexcrawl_tui.game.drawing.sprites import LINK_MARKS, Mark, Runs, legend, marks, pattern
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.screen.lines import Line, Part, length
from hexcrawl_tui.screen.panels.panel import BoundRows, CommandChosen, HexClicked, Panel
from hexcrawl_tui.screen.state import WHOLE_MAP, Displayed, PromptEntry
from hexcrawl_tui.world.grid import USUAL_KINDS

# A row of the map: its first column, the column at which its first hex starts, and each hex's runs
MapRow = tuple[int, int, tuple[Runs, ...]]


class MapPanel(BoundRows[MapRow]):
    """The part of the map that is in sight. It scrolls to keep the cursor there."""

    BINDS = (Displayed.cursor, Displayed.zoom, Displayed.entry, Displayed.land_stamp)
    DEFAULT_CSS = "MapPanel { height: 1fr; }"

    def __init__(self, blanks: bool = False, has_cursor: bool = True) -> None:
        """`blanks` draws empty hexes beyond the map's edge, as the players' view always does."""
        super().__init__()
        self._blanks, self._shows_cursor = blanks, has_cursor
        self._canvas: Canvas | None = None
        self._framed_for: tuple[object, ...] = ()  # When this changes, the map is centred again.
        self._stamp: tuple[object, ...] = ()  # When this changes, the canvas is made again.
        self._left = self._top = 0

    def watch_entry(self, old: PromptEntry, new: PromptEntry) -> None:
        if new.question is not old.question:  # Nothing else in an entry shows on the map.
            super().watch_entry(old, new)

    def watch_cursor(self) -> None:
        if not self.awaits_view:
            self._cursor_moved()

    def marks(self) -> dict[Hex, Mark]:
        """The signs to draw over the terrain."""
        route = self.entry.question.route if self.entry.question else ()
        return marks(self.view.land, route, self.prompt.key == "bearing")

    def land(self) -> tuple[LandView, object]:
        """What to draw, and a stamp that is equal for as long as it looks the same."""
        return self.view.land, self.land_stamp

    def row_contents(self, width: int, height: int) -> Iterable[tuple[int, MapRow]]:
        land, land_stamp = self.land()
        shapes = SHAPES[land.layout.orientation]
        drawn, frame = self.marks(), (width, height, self.zoom, self.view.players, land.layout)
        stamp, old = (land_stamp, frame, self.app.paint), self._canvas
        if old and stamp == self._stamp and (self.zoom != WHOLE_MAP or drawn == old.marks):
            return self._changed_rows(old, old.set_marks(drawn))
        self._stamp = stamp
        if self.zoom == WHOLE_MAP:
            canvas: Canvas = Overview(land, shapes[-1], drawn, width, height)
        else:
            canvas = Canvas(land, shapes[self.zoom], drawn, self._blanks or land.players)
        self._canvas = canvas
        canvas.move_cursor(self.cursor if self._shows_cursor else None)
        if frame != self._framed_for or self.zoom == WHOLE_MAP:
            self._framed_for = frame
            self._centre(canvas, width, height)
        self._follow(canvas, width, height)
        return self._canvas_rows(canvas, range(height), width)

    def _canvas_rows(
        self, canvas: Canvas, rows: Iterable[int], width: int
    ) -> list[tuple[int, MapRow]]:
        left, top = self._left, self._top
        return [(y, (left, *canvas.line(top + y, left, width))) for y in rows]

    def draw_row(self, content: MapRow, width: int) -> Strip:
        left, start, pieces = content
        strips = list(map(self.app.paint.piece, pieces))
        strips[0] = strips[0].crop(left - start)  # Only the hexes at the ends need cutting.
        strips[-1] = strips[-1].crop(0, width - sum(one.cell_length for one in strips[:-1]))
        return Strip(chain.from_iterable(strips), width)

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
            self.update_rows(self._changed_rows(self._canvas, []))

    def _changed_rows(self, canvas: Canvas, hexes: list[Hex]) -> list[tuple[int, MapRow]]:
        """The rows of some hexes and of the cursor, or all of them if the map has to move."""
        (width, height), cursor = self._drawn_size, self.cursor if self._shows_cursor else None
        if cursor != canvas.cursor:
            hexes = [*hexes, *filter(None, (canvas.cursor, cursor))]
            canvas.move_cursor(cursor)
        rows = {y - self._top for hex in hexes for y in canvas.rows_of(hex)}
        moved = self._follow(canvas, width, height)
        return self._canvas_rows(canvas, [y for y in range(height) if moved or y in rows], width)

    def hex_under(self, event: events.MouseEvent) -> Hex | None:
        canvas = self._canvas
        return canvas.hex_at(self._left + event.x, self._top + event.y) if canvas else None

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

    DEFAULT_CSS = "LegendPanel { height: 7%; min-height: 1; max-height: 2; }"

    def lines(self, width: int, height: int) -> list[Line]:
        land = self.view.land
        near = chain.from_iterable(land.layout.ring(land.here, radius) for radius in range(3))
        signs: dict[Mark, Line] = {
            mark: ((mark.text, mark.role), (f" {text}  ", "dim")) for mark, text in legend(land)
        }
        # The first line has no room for the links that only some maps have.
        rare = [signs.pop(LINK_MARKS[kind]) for kind in land.link_kinds if kind not in USUAL_KINDS]
        terrains: list[Line] = [
            (
                ((pattern(look := land.terrain_spec(name)) * 3)[:3], f"={look.colour}"),
                (f" {name}  ", "dim"),
            )
            for name in dict.fromkeys(filter(None, map(land.terrain, near)))
        ]
        return [_fitting(entries, width) for entries in ([*signs.values()], rare + terrains)]


def _fitting(entries: Iterable[Line], width: int) -> Line:
    """Join as many entries as fit. The last one's two trailing spaces need not."""
    parts: list[Part] = []
    for entry in entries:
        if (width := width - length(entry)) < -2:
            break
        parts += entry
    return tuple(parts)
