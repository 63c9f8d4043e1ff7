"""A form for changing something that is already written."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from hexcrawl_tui.basics.text import nfc, parse_int, printable
from hexcrawl_tui.screen.dialogs.form import YES_NO, Field, Form
from hexcrawl_tui.screen.dialogs.text_editor import edited

Values = dict[str, Any]
REMOVE = Field("remove", "Remove it", choices=YES_NO)


def switch(key: str, label: str, on: bool | None) -> Field:
    return Field(key, label, YES_NO[bool(on)], YES_NO)


def number(key: str, label: str, value: int | None, hint: str = "") -> Field:
    return Field(key, label, "" if value is None else str(value), hint=hint)


class EditForm(Form):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+o", "outside", priority=True)]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], object],
        about: str = "",
        numbers: Sequence[str] = (),
    ) -> None:
        """`submit` is given only what was changed, so the rest stays in the file as it is written.

        Yes or no comes as a bool. The keys in `numbers` come as whole numbers, or None if blank.
        """

        def read(field: Field, text: str) -> object:
            if field.key in numbers:
                return parse_int(text, field.label, -1_000_000) if text else None
            return text == "yes" if field.choices == YES_NO else text

        def changed(texts: dict[str, str]) -> None:
            touched = (one for one in fields if texts[one.key] != _opening(one))
            submit({one.key: read(one, texts[one.key]) for one in touched})

        super().__init__(title, fields, changed, about)
        if any(field.lines > 1 for field in fields):
            self._keys = f"Ctrl+O editor, {self._keys}"

    def action_outside(self) -> None:
        """Write the long text that has the focus, or else the first, in the user's own editor."""
        areas = sorted(self.query(TextArea), key=lambda area: area is not self.focused)
        if areas:
            self.attempt(self._write_outside, areas[0])

    def _write_outside(self, area: TextArea) -> None:
        self.app.save()  # The app stands still until the editor ends.
        area.text = printable(edited(self.app, area.text)).strip()
        area.focus()


def _opening(field: Field) -> str:
    """What a field gives if it is not touched."""
    if field.choices:
        return field.value or field.choices[0]
    text = nfc(printable(field.value)).strip()
    return text if field.lines > 1 else text.replace("\n", " ")
