"""What panels are built from: widgets made of lines, their containers and their messages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

from textual.geometry import Region
from textual.message import Message
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.lines import Line, strip
from hexcrawl_tui.screen.paint import Paint
from hexcrawl_tui.screen.repaint import Rows
from hexcrawl_tui.screen.state import Displayed, PromptEntry

RowContent = TypeVar("RowContent")


@dataclass
class HexClicked(Message):
    hex: Hex


@dataclass
class CommandChosen(Message):
    """The mouse has asked for one of the screen's commands."""

    command: str


class PanelColumn(Rows):
    """A container of panels. It is transparent, as Textual paints it at each of their updates."""

    DEFAULT_CSS = "PanelColumn { width: 1fr; height: 1fr; layout: vertical; overflow: hidden; }"

    def render_lines(self, crop: Region) -> list[Strip]:
        self._dirty_regions.clear()  # Textual's own, which nothing else would ever empty
        return []


class PanelRow(PanelColumn):
    DEFAULT_CSS = "PanelRow { layout: horizontal; }"


class CachedRows(Rows, Generic[RowContent]):
    """A widget that keeps its rows, and draws and repaints only those whose content changes."""

    ALLOW_SELECT = False
    app: Hexcrawl

    def __init__(self) -> None:
        super().__init__()
        self._contents: list[RowContent | None] = []
        self._drawn_in: Paint | None = None

    def row_contents(self, width: int, height: int) -> Iterable[tuple[int, RowContent]]:
        """The number and the content of each row that may have changed."""
        raise NotImplementedError

    def draw_row(self, content: RowContent, width: int) -> Strip:
        raise NotImplementedError

    def redraw(self) -> None:
        """Repaint the rows that have changed. A new size or theme is left to `render_lines`."""
        if self.drawn_at and self._drawn_in is self.app.paint:
            self.update_rows(self.row_contents(*self.drawn_at.size))

    def update_rows(self, contents: Iterable[tuple[int, RowContent]]) -> None:
        """Repaint those of these rows that have changed."""
        if old_rows := self._draw_changed(contents):
            self.app.repainter.repaint(self, old_rows)

    def refresh_rows(self, rows: Iterable[int]) -> None:
        (x, y), width = self._corner, self.drawn_at.width
        self._outermost.refresh(*[Region(x, y + row, width, 1) for row in rows])

    @cached_property
    def _outermost(self) -> Widget:
        """The outermost container, through which its panels are repainted. Each widget that is
        refreshed by itself costs Textual two messages."""
        widget: Widget = self
        while isinstance(widget.parent, PanelColumn):
            widget = widget.parent
        return widget

    def _draw_changed(self, contents: Iterable[tuple[int, RowContent]]) -> dict[int, Strip]:
        """Draw the rows whose content has changed. Returns them as they were."""
        old_rows, drawn = {}, self._contents
        for y, content in contents:
            if y < len(drawn) and drawn[y] != content:
                old_rows[y] = self.strips[y]
                drawn[y], self.strips[y] = content, self.draw_row(content, self.drawn_at.width)
        return old_rows

    def render_lines(self, crop: Region) -> list[Strip]:
        before, region, paint = self.drawn_at, self.region, self.app.paint
        if region != before or paint is not self._drawn_in:
            self.drawn_at, self._corner = region, region.offset - self._outermost.region.offset
            if region.size != before.size or paint is not self._drawn_in:
                self._drawn_in, self._contents = paint, [None] * region.height
                self.strips = [Strip.blank(region.width)] * region.height
                self._draw_changed(self.row_contents(*region.size))
        self._dirty_regions.clear()  # Textual's own, which nothing else would ever empty
        strips = self.strips[crop.y : crop.bottom]
        if crop.width == region.width:
            return strips
        return [one.crop(crop.x, crop.right) for one in strips]

    @property
    def text(self) -> str:
        return "\n".join(one.text for one in self.strips)


class Lines(CachedRows[Line]):
    """A widget that shows the lines of text that `lines` gives."""

    ground: ClassVar[str] = "background"  # the theme's colour that it is drawn on

    def lines(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def row_contents(self, width: int, height: int) -> Iterable[tuple[int, Line]]:
        lines = self.lines(width, height)
        return enumerate([*lines[:height], *[()] * (height - len(lines))])

    def draw_row(self, content: Line, width: int) -> Strip:
        return strip(content, width, self.app.paint, self.ground)


class BoundRows(CachedRows[RowContent], Displayed):
    """Rows that are bound to the screen that composes them, and redrawn when its data changes.

    Each is bound to the view, and lists in `BINDS` any other reactives that it reads.
    """

    BINDS: ClassVar[tuple[Reactive[Any], ...]] = ()

    def __init__(self) -> None:
        super().__init__()
        self.data_bind(*self.BINDS, Displayed.view)

    @property
    def awaits_view(self) -> bool:
        """Whether the screen has a new view that is about to arrive here."""
        return self.view is not cast(Displayed, self.screen).view

    def watch_view(self) -> None:
        self.redraw()

    def watch_entry(self, old: PromptEntry, new: PromptEntry) -> None:
        self._redraw_if_current()

    def _redraw_if_current(self) -> None:
        if not self.awaits_view:
            self.redraw()

    watch_cursor = watch_zoom = watch_unsaved = _redraw_if_current


class Panel(Lines, BoundRows[Line]):
    """Lines of text that are bound to the screen."""


class SizedPanel(Panel):
    """A panel that takes no more rows than it has a use for."""

    SIZED_BY: ClassVar[str] = "height"  # the style that is set to that number
    _size_set = 0

    def rows_wanted(self) -> int:
        raise NotImplementedError

    def redraw(self) -> None:
        if (rows := self.rows_wanted()) != self._size_set:
            self._size_set = rows
            setattr(self.styles, self.SIZED_BY, rows)
        super().redraw()


def blank_lines(app: Hexcrawl, crop: Region) -> list[Strip]:
    return [strip((), crop.width, app.paint)] * crop.height
