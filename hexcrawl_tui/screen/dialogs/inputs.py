"""What a dialog can ask for: a text, or one of a few words."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.geometry import NULL_REGION, Region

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
