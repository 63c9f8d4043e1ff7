"""The frame that dialogs share."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from hexcrawl_tui.basics.errors import Refusal, os_error_text
from hexcrawl_tui.basics.text import one_line, printable

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "close")]
    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog > #frame {
        width: 90; max-width: 98%; height: auto; max-height: 92%; padding: 0 1;
        background: $panel; border: round $primary;
        border-title-style: bold; border-subtitle-color: $secondary;
        & * { scrollbar-size-vertical: 1; }
    }
    Dialog #fault { color: $error; text-style: bold; max-height: 5; display: none; dock: bottom; }
    Dialog Input, Dialog TextArea { background: $background; }
    """
    app: "Hexcrawl"

    def __init__(self, title: str, keys: str) -> None:
        """`keys` is the line of help in the bottom of the frame."""
        super().__init__()
        self._heading, self._keys = one_line(title[:200]), keys
        self._closing_later = False

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        frame = Vertical(*self.body(), Static(id="fault", markup=False), id="frame")
        frame.border_title, frame.border_subtitle = Content(self._heading), Content(self._keys)
        yield frame

    def retitle(self, title: str) -> None:
        self.query_one("#frame").border_title = Content(one_line(title[:200]))

    def attempt(self, action: Callable[..., object], *arguments: Any) -> bool:
        """A refusal is shown in the dialog, which stays open and keeps what was typed."""
        try:
            action(*arguments)
        except Refusal as refusal:
            self.complain(str(refusal))
            return False
        except OSError as error:
            self.complain(os_error_text(error))
            return False
        self.complain("")
        return True

    def complain(self, text: str) -> None:
        fault = self.query_one("#fault", Static)
        fault.update(Content(printable(text[:2000])))
        fault.display = bool(text)

    def action_close(self) -> None:
        """Also from beneath a dialog that this one has just opened."""
        if self.app.screen is self:
            self.dismiss()
        else:
            self._closing_later = True

    def on_screen_suspend(self) -> None:
        """Two frames, one over the other, would be hard to tell apart. This one is moved out of
        sight, since hiding it would lose the focus."""
        self.query("#frame").set_styles(offset=(0, 2 * self.size.height))

    def on_screen_resume(self) -> None:
        self.query("#frame").set_styles(offset=(0, 0))
        if self._closing_later and self.app.screen is self:
            self.dismiss()
