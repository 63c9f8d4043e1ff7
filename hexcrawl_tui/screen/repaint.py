"""Sends the rows that a key has changed straight to the terminal.

Textual takes several messages and a timer to get to a repaint, and then goes through every widget.
That is most of the time that a simple key takes, so it is left to Textual only when more than rows
have changed. Either way the panels' rows are what is painted, so the two can follow in any order.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Region, Size
from textual.reactive import var
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

TRANSPARENT = Strip([], 0)  # a row through which the widgets behind it show
_FEW_SEGMENTS = 8  # in a row that is quicker to send whole than to compare


class Rows(Widget):
    """What the repainter needs of a panel, or of a container of panels, which has no rows."""

    virtual_size = var(Size(), init=False)  # Textual's own lays the screen out again, to scroll.
    floats: ClassVar[bool] = False  # whether it lies over other panels
    strips: list[Strip] = []  # noqa: RUF012  # replaced, where there are any
    drawn_at = Region()  # on the screen

    def refresh_rows(self, rows: Iterable[int]) -> None:
        """Have Textual repaint some rows."""
        raise NotImplementedError


Changes = dict[Rows, dict[int, Strip]]  # each changed row, as it was before


class Repainter:
    def __init__(self) -> None:
        self._changes: Changes | None = None  # while a key is being handled

    def repaint(self, panel: Rows, old_rows: dict[int, Strip]) -> None:
        """Repaint the rows of a panel that have just replaced these."""
        if self._changes is None:
            panel.refresh_rows(old_rows)
        else:
            self._changes[panel] = old_rows | self._changes.get(panel, {})

    @contextmanager
    def one_frame(self, screen: Screen[None], has_dialog: Callable[[], bool]) -> Iterator[None]:
        """Gather the changes that a key makes, and then paint them together.

        If that leaves a dialog open, Textual paints them, as the dialog may be yet to appear.
        """
        changes: Changes = {}
        self._changes = changes
        try:
            yield
        finally:
            self._changes = None
        if not changes:
            return
        if not has_dialog() and (panels := _settled_panels(screen)):
            update = _RowsUpdate(screen, panels, changes)
            screen.app._display(screen, update)  # type: ignore[arg-type]  # It takes these too.
        else:
            for panel, old_rows in changes.items():
                panel.refresh_rows(old_rows)


def _settled_panels(screen: Screen[None]) -> list[Rows]:
    """List a screen's panels from back to front, if they are whole on the terminal, nothing else
    is there, and Textual has no painting to do. Otherwise the list is empty."""
    app, panels = screen.app, []
    if screen is not app.screen or screen._dirty_widgets or app._batch_count:
        return []
    for widget, (region, clip) in screen._compositor.visible_widgets.items():
        if widget._layout_required or widget._repaint_required:
            return []
        if not isinstance(widget, Rows):
            if widget is not screen:
                return []
        elif widget.strips:
            if region != widget.drawn_at or not clip.contains_region(region):
                return []
            panels.append(widget)
    return panels[::-1]


class _RowsUpdate(CompositorUpdate):
    """The pieces to write on each line of the terminal, each with its column, the back first."""

    def __init__(self, screen: Widget, panels: list[Rows], changes: Changes) -> None:
        self._lines: dict[int, list[tuple[int, Strip]]] = defaultdict(list)
        for panel in panels:
            for row in changes.get(panel, ()) if panel.floats else ():
                if panel.strips[row] is TRANSPARENT:
                    x, top, width, _ = panel.drawn_at
                    (ground,) = screen.render_lines(Region(x, top + row, width, 1))
                    self._lines[top + row].append((x, ground))
        uncovered = set(self._lines)
        for panel in panels:
            self._add(panel, changes.get(panel, {}), self._lines if panel.floats else uncovered)

    def _add(self, panel: Rows, old_rows: dict[int, Strip], overwritten: Collection[int]) -> None:
        """Add what has changed in a panel, and its whole row on each line that is overwritten."""
        (x, top, _, height), strips = panel.drawn_at, panel.strips
        whole = [y - top for y in overwritten if top <= y < top + height]
        for row in whole:
            self._lines[top + row].append((x, strips[row]))
        for row, old in old_rows.items():
            if row not in whole:
                start, part = _changed_part(old, strips[row])
                self._lines[top + row].append((x + start, part))

    def render_segments(self, console: Console) -> str:
        return "".join(
            [
                f"\x1b[{y + 1};{x + 1}H{strip.render(console)}"
                for y, pieces in sorted(self._lines.items())
                for x, strip in pieces
            ]
        )


def _changed_part(old: Strip, new: Strip) -> tuple[int, Strip]:
    """Cut from a row's ends the segments that it had before. Gives the column of what is left."""
    if len(new) <= _FEW_SEGMENTS:
        return 0, new  # which may have been rendered already
    before, after = list(old), list(new)
    first = _count_equal(before, after)
    last = len(after) - _count_equal(reversed(before[first:]), reversed(after[first:]))
    return cell_len("".join([one.text for one in after[:first]])), Strip(after[first:last])


def _count_equal(these: Iterable[Segment], those: Iterable[Segment]) -> int:
    """Count the segments with which both start."""
    count = 0
    for this, that in zip(these, those, strict=False):
        if this != that:
            break
        count += 1
    return count
