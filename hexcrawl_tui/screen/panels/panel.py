"""A widget that is a list of lines."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from hexcrawl_tui.screen.lines import Line, strip
from hexcrawl_tui.screen.state import GAME, Viewer

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl


class Lines(Widget):
    """Only the lines that differ are drawn again, and the terminal is sent little else."""

    ALLOW_SELECT = False
    ground: ClassVar[str] = "background"
    app: "Hexcrawl"

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[tuple[object, Strip]] = []
        self._drawn_for: tuple[object, ...] = ()
        self._width_drawn = 0

    def lines(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def contents(self, width: int, height: int) -> Iterable[tuple[int, object]]:
        """For each row that may have changed, a value that is equal if it has not."""
        lines = self.lines(width, height)
        return enumerate([*lines[:height], *[()] * (height - len(lines))])

    def drawn(self, content: object, width: int) -> Strip:
        assert isinstance(content, tuple)
        return strip(content, width, self.app.paint, self.ground)

    def redraw(self) -> None:
        if self._drawn_for == (size := self.size, self.app.paint):
            self.repaint(self._take(self.contents(*size)))
        else:  # It may be hidden, and come back at the size that it had.
            self._drawn_for = ()

    def repaint(self, rows: Sequence[int]) -> None:
        """From the first of these rows to the last."""
        if rows:
            self.refresh(Region(0, rows[0], self._width_drawn, rows[-1] - rows[0] + 1))

    def _take(self, contents: Iterable[tuple[int, object]]) -> list[int]:
        changed, width, shown = [], self._width_drawn, self._shown
        for y, content in contents:
            if y < len(shown) and shown[y][0] != content:
                shown[y] = content, self.drawn(content, width)
                changed.append(y)
        return changed

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.size
        if self._drawn_for != (size, self.app.paint):
            self._drawn_for, self._width_drawn = (size, self.app.paint), size.width
            self._shown = [(None, Strip.blank(size.width))] * size.height
            self._take(self.contents(*size))
        self._dirty_regions.clear()
        return [strip.crop(crop.x, crop.right) for _, strip in self._shown[crop.y : crop.bottom]]

    @property
    def text(self) -> str:
        return "\n".join(strip.text for _, strip in self._shown)


class Panel(Lines):
    """Lines that are bound to the desk."""

    watches: ClassVar[tuple[str, ...]] = (GAME,)

    def __init__(self, state: Viewer) -> None:
        super().__init__()
        self.state, self._tallest = state, 0
        self._fit_height()

    def tallest(self) -> int:
        """The most rows that it has any use for, or 0 for as many as there are."""
        return 0

    def _fit_height(self) -> None:
        if (rows := self.tallest()) != self._tallest:
            self.styles.max_height = self._tallest = rows

    def redraw(self) -> None:
        self._fit_height()
        super().redraw()

    def on_mount(self) -> None:
        self._unsubscribe = self.state.subscribe(self.watches, self.redraw)

    def on_unmount(self) -> None:
        self._unsubscribe()
