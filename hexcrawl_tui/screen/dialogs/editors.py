"""Lays one of Textual's editors over whichever text box has the focus.

A panel has one `Input` and one `TextArea`. Each is imported and mounted when it is first needed.
"""

from functools import cached_property
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Offset
from textual.widget import Widget

from hexcrawl_tui.screen.dialogs.inputs import TextBox

if TYPE_CHECKING:
    from textual.widgets import Input, TextArea


class Editors:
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
