"""The base class of every dialog, and what one can ask for: a text, or one of a few words.

A dialog is not a widget. It makes lines of text and takes keys, and its screen's `DialogPanel`
shows it. Textual takes ten times as long to push a screen of new widgets.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.geometry import NULL_REGION, Region

from hexcrawl_tui.basics.errors import Refusal, os_error_text
from hexcrawl_tui.screen.app import DialogHost, Hexcrawl
from hexcrawl_tui.screen.lines import Line, fitted, wrapped


@dataclass(eq=False)
class TextBox:
    """A text to edit. While it has the focus, the panel lays one of Textual's editors over it."""

    value: str = ""
    hint: str = ""  # shown while it is empty
    height: int = 1  # With more, Enter starts a new line.
    max_length: int = 0  # 0 for no limit
    selected: bool = True  # When it gets the focus, typing replaces its one line.
    caret: tuple[int, int] = (0, 0)  # the row and column of a long text's cursor
    region: Region = NULL_REGION  # where it was last drawn

    def draw(self, region: Region) -> list[Line]:
        self.region = region
        part = (self.value, "field") if self.value else (self.hint, "empty field")
        lines: list[Line] = [(part,)]
        if self.height > 1:
            lines = wrapped([part], region.width, most=region.height)
        lines += [()] * (region.height - len(lines))
        return [tuple((text, part[1]) for text, _ in fitted(line, region.width)) for line in lines]


class Switch:
    """A choice of a few words, changed by left, right, Space, a first letter or a click."""

    height = 1

    def __init__(self, choices: Sequence[str], value: str = "") -> None:
        self.choices = [*choices, value] if value and value not in choices else list(choices)
        self.value = value or choices[0]
        self.region = NULL_REGION  # where it was last drawn

    def draw(self, region: Region) -> list[Line]:
        self.region = region
        if sum(len(one) + 2 for one in self.choices) > region.width:
            return [fitted([(f"< {self.value} >", "strong")], region.width)]
        parts = (
            (f"[{one}]", "title") if one == self.value else (f" {one} ", "dim")
            for one in self.choices
        )
        return [fitted(parts, region.width)]

    def press(self, key: str) -> bool:
        """Act on a key. Returns whether it is one that a switch takes."""
        if key in ("left", "right", "space"):
            self._step(-1 if key == "left" else 1)
        elif len(key) == 1:
            self._step(1, key.lower())
        else:
            return False
        return True

    def _step(self, step: int, letter: str = "") -> None:
        """Move to the next (1) or previous (-1) choice that starts with `letter`."""
        at, number = self.choices.index(self.value), len(self.choices)
        onward = (self.choices[(at + step * n) % number] for n in range(1, number + 1))
        self.value = next((one for one in onward if one.lower().startswith(letter)), self.value)


class Dialog:
    """A titled frame over the current screen, with room for an error. Subclasses write `body`."""

    width = 90  # of the frame, if the terminal has room
    panel: DialogHost  # from when it is opened

    def __init__(self, title: str, keys: str) -> None:
        """`keys` is the line of help in the bottom of the frame."""
        self.title, self.keys, self.error = title, keys, ""
        self.inputs: Sequence[TextBox | Switch] = ()  # in the order that Tab goes through them
        self.focus = 0

    @property
    def app(self) -> Hexcrawl:
        return self.panel.app

    @property
    def focused(self) -> TextBox | Switch | None:
        return self.inputs[self.focus] if self.inputs else None

    @property
    def is_searching(self) -> bool:
        """Whether `body` ran out of time. If so, it is soon asked again."""
        return False

    def move_focus(self, step: int) -> None:
        self.focus = (self.focus + step) % max(len(self.inputs), 1)

    def body(self, width: int, most: int) -> list[Line]:
        """Give up to `most` lines for the inside of the frame."""
        raise NotImplementedError

    # What the panel tells it. The dialog is drawn again after each.

    def opened(self) -> None:
        """It is about to be drawn for the first time."""

    def uncovered(self) -> None:
        """The dialog that was over it has closed."""

    def input_changed(self) -> None:
        """The user has changed one of `inputs`."""

    def game_changed(self) -> None:
        """The game has a new view."""

    def press(self, key: str) -> bool:
        """Act on a key. Returns False to leave it to the focused text box."""
        if key == "escape":
            self.cancel()
        elif key in ("tab", "shift+tab"):
            self.move_focus(1 if key == "tab" else -1)
        elif isinstance(switch := self.focused, Switch) and switch.press(key):
            self.input_changed()
        else:
            return False
        return True

    def click(self, x: int, y: int) -> None:
        """Act on a click inside the frame."""
        for index, one in enumerate(self.inputs):
            if one.region.contains(x, y):
                self.focus = index
                if isinstance(one, Switch):
                    self.press("right")

    def wheel(self, step: int) -> None:
        """Act on a turn of the mouse's wheel: -1 for up, and 1 for down."""
        self.press("up" if step < 0 else "down")

    # What it can do

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run `action`, and return whether it succeeded. A refusal is shown in the dialog."""
        self.error = ""
        try:
            action()
        except Refusal as refusal:
            self.error = str(refusal)
        except OSError as error:
            self.error = os_error_text(error)
        self.panel.refit()
        return not self.error

    def cancel(self) -> None:
        """Act on Esc."""
        self.close()

    def close(self) -> None:
        """Close it, even if another dialog is over it."""
        self.panel.close(self)


def attempt_on_top(app: Hexcrawl, action: Callable[[], object]) -> None:
    """Run `action`. A refusal is shown in the top dialog, or under the prompt if there is none."""
    if dialog := app.dialog:
        dialog.attempt(action)
    else:
        app.attempt(action)


def close_dialogs(app: Hexcrawl, message: str) -> None:
    """Close every open dialog, and show `message` under the prompt."""
    while dialog := app.dialog:
        dialog.close()
    if app.state:
        app.state.say(message)
