"""Forms for changing something that is already written."""

from collections.abc import Callable, Sequence
from typing import Any

from hexcrawl_tui.basics.text import nfc, parse_int, printable
from hexcrawl_tui.screen.dialogs.form import YES_NO, Field, Form
from hexcrawl_tui.screen.dialogs.text_editor import edit_externally

ChangedValues = dict[str, Any]  # by key: text, a bool, or a whole number or None


class EditForm(Form):
    """A form that submits only the fields that were changed, so the file keeps the rest."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[ChangedValues], object],
        about: str = "",
        remove: Callable[[], object] | None = None,
    ) -> None:
        """Yes or no comes as a bool. With `remove`, a last field offers to do that instead."""
        fields = [*fields, Field.switch("remove", "Remove it", False)] if remove else fields

        def read(field: Field, text: str) -> object:
            if field.is_number:
                return parse_int(text, field.label, -1_000_000) if text else None
            return text == "yes" if field.choices == YES_NO else text

        def submit_changed(texts: dict[str, str]) -> None:
            touched = (one for one in fields if texts[one.key] != _untouched_value(one))
            changed = {one.key: read(one, texts[one.key]) for one in touched}
            if remove and changed.get("remove"):
                remove()
            else:
                submit(changed)

        super().__init__(title, fields, submit_changed, about)
        if any(field.lines > 1 for field in fields):
            self.keys = f"Ctrl+O editor, {self.keys}"

    def press(self, key: str) -> bool:
        if key != "ctrl+o":
            return super().press(key)
        self.attempt(self._open_editor)
        return True

    def _open_editor(self) -> None:
        """Open the focused long text, or else the first, in the user's own editor."""
        long = (at for at in (self.focus, *range(len(self.inputs))) if self.inputs[at].height > 1)
        if (index := next(long, None)) is not None:
            self.app.save()  # The app stands still until the editor ends.
            self.focus, box = index, self.inputs[index]
            box.value = printable(edit_externally(self.app, box.value)).strip()
            self.input_changed()


class LongTextForm(EditForm):
    """An `EditForm` that submits every field. An untouched one is exactly as it was given."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[dict[str, str]], object],
        about: str = "",
    ) -> None:
        given = {one.key: one.value for one in fields}
        super().__init__(title, fields, lambda changed: submit(given | changed), about)


def _untouched_value(field: Field) -> str:
    if field.choices:
        return field.value or field.choices[0]
    return nfc(field.initial_text).strip()
