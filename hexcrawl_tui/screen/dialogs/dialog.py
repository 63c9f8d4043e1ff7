"""The base class of every dialog, and helpers for a stack of them."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from hexcrawl_tui.basics.errors import Refusal, os_error_text
from hexcrawl_tui.basics.text import one_line, printable
from hexcrawl_tui.screen.app import Hexcrawl


class DialogScreen(ModalScreen[None]):
    """A titled frame over the current screen, with a line for errors. Subclasses write `body`."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "close")]
    DEFAULT_CSS = """
    DialogScreen { align: center middle; background: transparent; }
    DialogScreen > #frame {
        width: 90; max-width: 98%; height: auto; max-height: 92%; padding: 0 1;
        background: $panel; border: round $primary;
        border-title-style: bold; border-subtitle-color: $secondary;
        & * { scrollbar-size-vertical: 1; }
    }
    DialogScreen #error {
        color: $error; text-style: bold; max-height: 5; display: none; dock: bottom;
    }
    DialogScreen Input, DialogScreen TextArea { background: $background; }
    """
    app: Hexcrawl

    def __init__(self, title: str, keys: str) -> None:
        """`keys` is the line of help in the bottom of the frame."""
        super().__init__()
        self._heading, self._keys = one_line(title[:200]), keys
        self._closing_later = False

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        frame = Vertical(*self.body(), Static(id="error", markup=False), id="frame")
        frame.border_title, frame.border_subtitle = Content(self._heading), Content(self._keys)
        yield frame

    def retitle(self, title: str) -> None:
        self.query_one("#frame").border_title = Content(one_line(title[:200]))

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run `action`, and return whether it succeeded. A refusal is shown in the dialog."""
        try:
            action()
        except Refusal as refusal:
            self.show_error(str(refusal))
            return False
        except OSError as error:
            self.show_error(os_error_text(error))
            return False
        self.show_error("")
        return True

    def show_error(self, text: str) -> None:
        """Show `text` at the bottom of the dialog, or hide the last error if it is empty."""
        line = self.query_one("#error", Static)
        line.update(Content(printable(text[:2000])))
        line.display = bool(text)

    def action_close(self) -> None:
        """Close now or, if another dialog is on top, as soon as that one has closed."""
        if self.app.screen is self:
            self.dismiss()
        else:
            self._closing_later = True

    def on_screen_suspend(self) -> None:
        """Move out of sight while another dialog is on top. Hiding would lose the focus."""
        self.query("#frame").set_styles(offset=(0, 2 * self.size.height))

    def on_screen_resume(self) -> None:
        self.query("#frame").set_styles(offset=(0, 0))
        if self._closing_later and self.app.screen is self:
            self.dismiss()


def attempt_on_top(app: Hexcrawl, action: Callable[[], object]) -> None:
    """Run `action`. A refusal is shown in the top dialog, or under the prompt if there is none."""
    if isinstance(app.screen, DialogScreen):
        app.screen.attempt(action)
    else:
        app.attempt(action)


def close_dialogs(app: Hexcrawl, message: str) -> None:
    """Close every open dialog, and show `message` under the prompt."""
    while isinstance(app.screen, DialogScreen):
        app.pop_screen()
    if app.state:
        app.state.say(message)
