"""Forms: dialogs of labelled fields, whose unfinished text is kept as a draft."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Static

from hexcrawl_tui.basics.text import nfc, printable
from hexcrawl_tui.files.campaign.drafts import DraftId, FormValues
from hexcrawl_tui.screen.dialogs.dialog import DialogScreen
from hexcrawl_tui.screen.saving import Drafted

YES_NO = ("no", "yes")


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

    @classmethod
    def switch(cls, key: str, label: str, on: bool | None) -> "Field":
        return cls(key, label, yes_no(on), YES_NO)

    @classmethod
    def number(cls, key: str, label: str, value: int | None, hint: str = "") -> "Field":
        return cls(key, label, "" if value is None else str(value), hint=hint)

    def cleaned(self, text: str) -> str:
        """Return `text` without control characters."""
        return "\t".join(map(printable, text.split("\t"))) if self.verbatim else printable(text)

    @property
    def initial_text(self) -> str:
        """What the field shows when its form opens with no draft."""
        text = printable(self.value)
        return text if self.lines > 1 else text.replace("\n", " ")


class Switch(Static, can_focus=True):
    """A choice of a few words, changed by left, right, Space, a first letter or a click."""

    class Changed(Message):
        """The user has changed the value."""

    def __init__(self, choices: Sequence[str], value: str) -> None:
        super().__init__()
        self.choices = [*choices, value] if value and value not in choices else list(choices)
        self.value = value or choices[0]

    def render(self) -> Content:
        if sum(len(one) + 2 for one in self.choices) > self.size.width:
            return Content.styled(f"< {printable(self.value)} >", "bold")
        return Content.assemble(
            *(
                (f"[{one}]", "bold $primary") if one == self.value else (f" {one} ", "$secondary")
                for one in map(printable, self.choices)
            )
        )

    def _step(self, step: int, letter: str = "") -> None:
        """Move to the next (1) or previous (-1) choice that starts with `letter`."""
        at, number = self.choices.index(self.value), len(self.choices)
        onward = (self.choices[(at + step * n) % number] for n in range(1, number + 1))
        self.value = next((one for one in onward if one.lower().startswith(letter)), self.value)
        self.refresh()
        self.post_message(self.Changed())

    def on_key(self, event: events.Key) -> None:
        if event.key in ("left", "right", "space"):
            self._step(-1 if event.key == "left" else 1)
        elif event.is_printable and event.character:
            self._step(1, event.character.lower())
        else:
            return
        event.stop()

    def on_click(self) -> None:
        self._step(1)


class Form(DialogScreen, Drafted):
    """A dialog of fields. If the app ends while it is open, its text is there next time."""

    keeps_draft = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "advance"),
        Binding("escape", "abandon"),
        Binding("ctrl+s", "submit", priority=True),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]
    DEFAULT_CSS = """
    Form .fields { height: auto; max-height: 100%; }
    Form .row { height: auto; &:focus-within .label { color: $primary; text-style: bold reverse; } }
    Form .row:focus-within { height: auto; }  /* so that Textual restyles it on focus */
    Form .label { color: $secondary; margin-right: 1; }
    Form .field { width: 1fr; }
    Form .about { margin-bottom: 1; }
    """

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
        self._readers: dict[str, Callable[[], str]] = {}  # each returns its field's text
        self._warned_of: list[str] | None = None  # the long texts, when Esc was last pressed
        # Forms with one title, such as those of a hex's features, differ in the name they edit.
        name = next((one.value for one in fields if one.key == "name"), "")
        self.draft_name = title if name in title else f"{title} ({name})"
        self._draft_id: DraftId | None = None

    def draft(self) -> dict[DraftId, FormValues]:
        if self._draft_id is None:
            return {}
        typed = {key: read() for key, read in self._readers.items()}
        changed = [
            one for one in self._fields if not one.choices and typed[one.key] != one.initial_text
        ]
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
            self._heading += " (your unfinished draft)"
        self._draft_id = DraftId(self.draft_name, state.players)
        return draft

    def on_mount(self) -> None:
        self.app.keep_drafts()

    def on_input_changed(self) -> None:
        self.app.keep_drafts()

    def on_text_area_changed(self) -> None:
        self.app.keep_drafts()

    def body(self) -> Iterable[Widget]:
        rows: list[Widget] = []
        if self._about:
            rows.append(Static(Content(printable(self._about)), classes="about"))
        draft = self._restore_draft()
        for field in self._fields:
            label = Static(Content(printable(field.label[:24])), classes="label")
            label.styles.width = max(len(one.label[:24]) for one in self._fields)
            editor = self._editor(field, draft.get(field.key)).add_class("field")
            rows.append(Horizontal(label, editor, classes="row"))
        yield _Fields(*rows, classes="fields")

    def _editor(self, field: Field, draft: str | None) -> Widget:
        value = field.initial_text if draft is None else field.cleaned(draft)
        if field.choices:
            switch = Switch(
                field.choices, draft if draft and draft in field.choices else field.value
            )
            self._readers[field.key] = lambda: switch.value
            return switch
        if field.lines > 1:
            from textual.widgets import TextArea

            text = "\n".join(filter(None, (value, printable(field.pasted))))
            area = TextArea(text, compact=True, placeholder=Content(field.hint))
            if draft is not None:
                area.call_after_refresh(area.move_cursor, area.document.end)
            area.styles.height, area.cursor_blink = field.lines, False
            self._readers[field.key] = lambda: area.text
            return area
        line = Input(value, field.hint, compact=True, select_on_focus=draft is None)
        self._readers[field.key] = lambda: line.value
        return line

    def on_input_submitted(self) -> None:
        self.action_advance()

    def action_advance(self) -> None:
        """Submit the form, or go to the next field if there is a long text still to come.

        Closing above a long text would turn the words typed next into commands.
        """
        editors = list(self.query(".field"))
        at = next((n for n, one in enumerate(editors) if one is self.focused), len(editors))
        if any(field.lines > 1 for field in self._fields[at + 1 :]):
            self.focus_next()
        else:
            self.action_submit()

    def action_abandon(self) -> None:
        """Close without submitting. If a long text has been changed, warn once first."""
        long = [field for field in self._fields if field.lines > 1]
        now = [self._readers[field.key]() for field in long]
        if now in ([field.initial_text for field in long], self._warned_of):
            self.action_close()
        else:
            self._warned_of = now
            self.show_error("Ctrl+S keeps what you have written. Esc again throws it away.")

    def action_submit(self) -> None:
        values = {}
        for field in self._fields:
            text = nfc(field.cleaned(self._readers[field.key]()))
            values[field.key] = text if field.verbatim else text.strip()
        if self.app.screen is self and self.attempt(lambda: self._submit(values)):
            self.action_close()


class WizardForm(Form):
    """A form that stays open beneath the dialogs that it opens, so that Esc comes back to it."""

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()


class _Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Scrolls to the focused field, and leaves the arrow keys to the form."""
