"""Forms: dialogs of labelled fields, whose unfinished text is kept as a draft."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from hexcrawl_tui.basics.text import join_parts, nfc, printable
from hexcrawl_tui.files.campaign.drafts import DraftId, FormValues
from hexcrawl_tui.screen.dialogs.dialog import Dialog, Switch, TextBox
from hexcrawl_tui.screen.lines import Line, fitted, length, wrapped
from hexcrawl_tui.screen.saving import Drafted

YES_NO = ("no", "yes")
LABEL_WIDTH = 24


def yes_no(on: bool | None) -> str:
    return "yes" if on else "no"


class Field(NamedTuple):
    """One row of a form."""

    key: str
    label: str
    value: str = ""
    choices: Sequence[str] = ()  # If there are any, it is one of these.
    lines: int = 1  # With more, Enter starts a new line.
    hint: str = ""  # shown while it is empty
    pasted: str = ""  # put after the value or the draft, as if it had just been typed
    verbatim: bool = False  # Tabs and outer spaces stay, as they part a table's cells.
    needed: str = ""  # If it may not be left empty, the refusal that says so.
    is_number: bool = False  # An `EditForm` reads it as a whole number, or None if it is blank.

    @classmethod
    def switch(cls, key: str, label: str, on: bool | None) -> "Field":
        return cls(key, label, yes_no(on), YES_NO)

    @classmethod
    def number(cls, key: str, label: str, value: int | None, hint: str = "") -> "Field":
        return cls(key, label, "" if value is None else str(value), hint=hint, is_number=True)

    def without_controls(self, text: str) -> str:
        """Return `text` without control characters, but for a verbatim field's tabs."""
        return "\t".join(map(printable, text.split("\t"))) if self.verbatim else printable(text)

    @property
    def initial_text(self) -> str:
        """What the field shows when its form opens with no draft."""
        text = printable(self.value)
        return text if self.lines > 1 else text.replace("\n", " ")


class Form(Dialog, Drafted):
    """A dialog of fields. If the app ends while it is open, its text is there next time."""

    keeps_draft = True

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[dict[str, str]], object],
        about: str = "",
    ) -> None:
        """`submit` is given the values by key. If it refuses, the form stays open."""
        done = "Ctrl+S" if any(field.lines > 1 for field in fields) else "Enter"
        tab = "Tab next field, " if len(fields) > 1 else ""
        super().__init__(title, f"{tab}{done} done, Esc cancels")
        self._fields, self._submit, self._about = fields, submit, about
        self._first_line = 0  # of those that are showing
        self._warned_of: list[str] | None = None  # the long texts, when Esc was last pressed
        # Forms with one title, such as those of a hex's features, differ in the name they edit.
        name = next((one.value for one in fields if one.key == "name"), "")
        self.draft_name = title if name in title else f"{title} ({name})"
        self._draft_id: DraftId | None = None

    @property
    def _typed(self) -> dict[str, str]:
        return {field.key: one.value for field, one in zip(self._fields, self.inputs, strict=True)}

    def draft(self) -> dict[DraftId, FormValues]:
        if self._draft_id is None:
            return {}
        typed = self._typed
        texts = (one for one in self._fields if not one.choices)
        changed = [one for one in texts if typed[one.key] != one.initial_text]
        # A number, a name or some dice is typed again more easily than it is cleared away.
        is_long = any(one.lines > 1 for one in self._fields)
        if not any(is_long or len(typed[one.key].split()) > 1 for one in changed):
            return {self._draft_id: {}}
        kept = (one.key for one in self._fields if one.choices or one in changed)
        return {self._draft_id: {key: typed[key] for key in kept}}

    def _restore_draft(self) -> FormValues:
        if not (self.keeps_draft and (state := self.app.state)):
            return {}
        if draft := self.app.find_draft(self.draft_name):
            self.title += " (your unfinished draft)"
        self._draft_id = DraftId(self.draft_name, state.players)
        return draft

    def opened(self) -> None:
        draft = self._restore_draft()
        self.inputs = [_input_for(field, draft.get(field.key)) for field in self._fields]
        self.app.call_later(self.app.keep_drafts)

    def input_changed(self) -> None:
        self.app.keep_drafts()

    def body(self, width: int, most: int) -> list[Line]:
        """Lay out every field, and show the lines around the focused one."""
        lines = [*wrapped([(self._about, "text")], width), ()] if self._about else []
        labels = [(one.label[:LABEL_WIDTH], "dim") for one in self._fields]
        margin = min(max((length([label]) for label in labels), default=0), width // 2) + 1
        for index, (label, one) in enumerate(zip(labels, self.inputs, strict=True)):
            region = Region(margin, len(lines), width - margin, min(one.height, most))
            left = [(label[0], "chosen") if index == self.focus else label]
            for line in one.draw(region):
                lines.append((*fitted(left, margin - 1), (" ", "text"), *line))
                left = []
        if focused := self.focused:
            highest = focused.region.y if self.focus else 0
            self._first_line = max(min(self._first_line, highest), focused.region.bottom - most)
        self._first_line = max(min(self._first_line, len(lines) - most), 0)
        for one in self.inputs:
            one.region = one.region.translate((0, -self._first_line))
        return lines[self._first_line : self._first_line + most]

    def press(self, key: str) -> bool:
        in_long_text = self.focused is not None and self.focused.height > 1
        if key == "ctrl+s":
            self.submit()
        elif key == "enter" and not in_long_text:
            self._advance()
        elif key in ("up", "down") and not in_long_text:
            self.move_focus(1 if key == "down" else -1)
        else:
            return super().press(key)
        return True

    def wheel(self, step: int) -> None:
        self.focus = max(min(self.focus + step, len(self.inputs) - 1), 0)

    def _advance(self) -> None:
        """Submit the form, or go to the next field if there is a long text still to come.

        Closing above a long text would turn the words typed next into commands.
        """
        if any(field.lines > 1 for field in self._fields[self.focus + 1 :]):
            self.move_focus(1)
        else:
            self.submit()

    def cancel(self) -> None:
        """Close without submitting. If a long text has been changed, warn once first."""
        long = [field for field in self._fields if field.lines > 1]
        now = [self._typed[field.key] for field in long]
        if now in ([field.initial_text for field in long], self._warned_of):
            self.close()
        else:
            self._warned_of = now
            self.error = "Ctrl+S keeps what you have written. Esc again throws it away."

    def submit(self) -> None:
        values = {}
        for field in self._fields:
            text = nfc(field.without_controls(self._typed[field.key]))
            values[field.key] = text if field.verbatim else text.strip()
        if empty := [one for one in self._fields if one.needed and not values[one.key]]:
            self.error = empty[0].needed
        elif self.attempt(lambda: self._submit(values)):
            self.submitted()

    def submitted(self) -> None:
        self.close()


def _input_for(field: Field, draft: str | None) -> TextBox | Switch:
    if field.choices:
        return Switch(field.choices, draft if draft and draft in field.choices else field.value)
    value = field.initial_text if draft is None else field.without_controls(draft)
    if field.lines > 1:
        value = join_parts(value, printable(field.pasted), between="\n")
    box = TextBox(value, field.hint, field.lines, selected=draft is None)
    if draft is not None:
        box.caret = value.count("\n"), len(value)
    return box


class WizardForm(Form):
    """A form that stays open beneath the dialogs that it opens, so that Esc comes back to it."""

    def submitted(self) -> None:
        if self.app.dialog is self:
            self.close()
