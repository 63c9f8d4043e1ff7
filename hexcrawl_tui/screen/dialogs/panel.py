"""The widget that shows a screen's dialogs. It is mounted when the first is opened, and stays."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from textual import events
from textual.content import Content
from textual.geometry import Offset
from textual.timer import Timer
from textual.widget import Widget

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.screen.app import AnyDialog, DialogHost
from hexcrawl_tui.screen.dialogs.dialog import Dialog, TextBox
from hexcrawl_tui.screen.lines import Line, fitted, spread, wrapped
from hexcrawl_tui.screen.panels.panel import Lines

if TYPE_CHECKING:
    from textual.widgets import Input, TextArea

INSET = Offset(2, 1)  # of a dialog's body, from the corner of its frame
MARGIN = 8  # columns. With no more than these to spare, a dialog takes the whole width.
TALLEST = 92  # percent of the terminal
ERROR_LINES = 5
SEARCH_PAUSE = 0.005  # seconds that are left for keys between two turns of a long search


class DialogPanel(Lines, DialogHost):
    """Keeps a stack of dialogs. It draws the top one, and gives it the keys and the clicks."""

    DEFAULT_CSS = """
    DialogPanel {
        position: absolute; overlay: screen; layer: dialog; overflow: hidden;
        Input, TextArea {
            position: absolute; padding: 0; background: $background; scrollbar-size-vertical: 1;
        }
    }
    """
    ground = "panel"

    def __init__(self) -> None:
        super().__init__()
        self.stack: list[Dialog] = []
        self._frame: list[Line] = []
        self._editors = Editors(self)
        self._is_acting = self._is_stale = False  # See `_one_drawing`.
        self._next_turn: Timer | None = None  # of a long search

    def on_mount(self) -> None:
        if self.app.state:
            self.watch(self.app.state, "view", self._follow_game, init=False)

    def open(self, dialog: Dialog) -> None:
        dialog.panel = self
        dialog.opened()
        self.stack.append(dialog)
        self.refit()

    def close(self, dialog: AnyDialog) -> None:
        if dialog not in self.stack:
            return
        was_on_top = dialog is self.stack[-1]
        self.stack = [one for one in self.stack if one is not dialog]
        if self.stack and was_on_top:
            self.stack[-1].uncovered()
        self.refit()

    @contextmanager
    def _one_drawing(self) -> Iterator[None]:
        """Put off drawing while a dialog acts, as it may change the game, and open and close."""
        was_acting, self._is_acting = self._is_acting, True
        try:
            yield
        finally:
            self._is_acting = was_acting
        if self._is_stale:
            self.refit()

    def refit(self) -> None:
        """Size, place and draw the top dialog, or hide the panel if there is none."""
        self._is_stale = self._is_acting
        if self._is_acting:
            return
        if self._next_turn:
            self._next_turn.stop()
        self.display = bool(self.stack)
        box = None
        if self.stack:
            dialog, (across, down) = self.stack[-1], self.app.size
            width = dialog.width if across > dialog.width + MARGIN else max(across, 10)
            self._frame = _framed(dialog, width, down * TALLEST // 100)
            height = len(self._frame)
            self.styles.width, self.styles.height = width, height
            self.styles.offset = (across - width) // 2, (down - height) // 2
            self.redraw()
            box = dialog.focused
            if dialog.is_searching:
                self._next_turn = self.set_timer(SEARCH_PAUSE, self.refit)
        if self.is_attached:
            self._editors.edit(box if isinstance(box, TextBox) else None, INSET)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return self._frame

    def press(self, key: str) -> bool:
        """Give a key to the top dialog. Returns False if it is for the text that is being typed."""
        self._editors.keep_focus()
        with self._one_drawing():
            if taken := self.stack[-1].press(key):
                self.refit()
        return taken

    def on_input_changed(self) -> None:
        if self._editors.read() and self.stack:
            self.stack[-1].input_changed()
            self.refit()

    on_text_area_changed = on_input_changed

    def _follow_game(self) -> None:
        if self.stack:
            self.stack[-1].game_changed()
            self.refit()

    def on_click(self, event: events.Click) -> None:
        if self.stack and self.region.contains_point(event.screen_offset):
            with self._one_drawing():
                self.stack[-1].click(*(event.screen_offset - self.region.offset - INSET))
                self.refit()

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-1)

    def on_mouse_scroll_down(self) -> None:
        self._wheel(1)

    def _wheel(self, step: int) -> None:
        if self.stack:
            self.stack[-1].wheel(step)
            self.refit()


def _framed(dialog: Dialog, width: int, most: int) -> list[Line]:
    """Draw a dialog in its frame, in up to `most` lines."""
    inside, room = width - 2 * INSET.x, max(most - 2 * INSET.y, 1)
    error = wrapped([(dialog.error, "bad")], inside, most=ERROR_LINES) if dialog.error else []
    body = [*dialog.body(inside, max(room - len(error), 1)), *error]
    title, keys = (
        fitted([(f" {one_line(text[:200])} ", role)], width - 4)[:-1] if text else ()
        for text, role in ((dialog.title, "title"), (dialog.keys, "dim"))
    )
    return [
        spread([("╭─", "line"), *title], [("╮", "line")], width, "─", "line"),
        *((("│ ", "line"), *fitted(line, inside), (" │", "line")) for line in body),
        spread([("╰", "line")], [*keys, ("─╯", "line")], width, "─", "line"),
    ]


class Editors:
    """Lays one of Textual's editors over whichever text box has the focus.

    A panel has one `Input` and one `TextArea`. Each is imported and mounted when first needed.
    """

    def __init__(self, panel: Widget) -> None:
        self._panel = panel
        self._box: TextBox | None = None
        self._editor: Widget | None = None  # the one that is over the box
        self._text = ""  # as the box and its editor last agreed on it

    @cached_property
    def _line(self) -> "Input":
        from textual.widgets import Input

        line = Input(compact=True, select_on_focus=False)
        line.cursor_blink = False
        self._panel.mount(line)
        return line

    @cached_property
    def _area(self) -> "TextArea":
        from textual.widgets import TextArea

        area = TextArea(compact=True)
        area.cursor_blink = False
        self._panel.mount(area)
        return area

    def edit(self, box: TextBox | None, origin: Offset) -> None:
        """Go to a box, or to none. It takes up any value that the dialog has given the box."""
        if box is not self._box:
            self._leave()
        if box is None:
            self._panel.screen.set_focus(None)
            return
        if box is not self._box or box.value != self._text:
            self._box, self._text = box, box.value
            self._editor = self._load_line(box) if box.height == 1 else self._load_area(box)
        assert self._editor
        styles, region = self._editor.styles, box.region
        styles.width, styles.height = region.size
        styles.offset = tuple(region.offset + origin)  # type: ignore[assignment]
        self._editor.display = True
        self.keep_focus()

    def _leave(self) -> None:
        if self._box and self._box.height > 1:
            self._box.caret = self._area.cursor_location
        if self._editor:
            self._editor.display = False
        self._box = self._editor = None

    def _load_line(self, box: TextBox) -> Widget:
        line = self._line
        line.max_length, line.placeholder, line.value = box.max_length, box.hint, box.value
        line.cursor_position = len(box.value)
        if box.selected:
            line.select_all()
        return line

    def _load_area(self, box: TextBox) -> Widget:
        area = self._area
        area.placeholder, area.text = Content(box.hint), box.value
        area.cursor_location = area.clamp_visitable(box.caret)
        area.call_after_refresh(area.scroll_cursor_visible)
        return area

    def keep_focus(self) -> None:
        """Textual takes the focus from a hidden editor late, perhaps once it is showing again."""
        if self._editor:
            self._panel.screen.set_focus(self._editor, scroll_visible=False)

    def read(self) -> bool:
        """Copy what has been typed into the box. Returns whether there was anything new."""
        if (box := self._box) is None:
            return False
        text = self._line.value if box.height == 1 else self._area.text
        if text == self._text:
            return False
        box.value = self._text = text
        return True
