"""Offers the GM's notes on the cursor's hex, to share whole or in part with the players."""

from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.rules.common.free_actions import note_parts
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import LongTextForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions.inputs import play_free_action


def share_note(screen: CommandScreen) -> None:
    land, hex = screen.state.view.land, screen.state.cursor
    detail = land.detail(hex)
    notes = {"": detail.note} | {one.feature.name: one.feature.note for one in detail.features}
    items = [item for name, note in notes.items() for item in _choices(screen, name, note)]
    if not items:
        raise Refusal(f"{land.label(hex)} has no GM's note to share.")
    screen.app.show_dialog(Picker(f"Share with the players, from {land.label(hex)}", items))


def _choices(screen: CommandScreen, feature: str, note: str) -> Iterator[Item]:
    """List the ways to share one note. The first shows the words before anyone is told."""
    state, hex, parts = screen.state, screen.state.cursor, note_parts(note)
    whose = f"{feature}: " if feature else ""

    def share(**answers: str) -> None:
        answers |= {"hex": hex, "feature": feature}
        play_free_action(state, "share", "sharing a note", answers)
        state.say(f"The players have it. {screen.app.key_for('undo')} takes it back.")

    def cut() -> None:
        hint, needed = "Delete what they are not to know.", "Leave some words, or press Esc."
        field = Field("text", "Words", note, lines=10, hint=hint, needed=needed)
        form = LongTextForm("Share part of the note", [field], lambda values: share(**values))
        screen.app.show_dialog(form)

    if parts:
        yield Item(f"{whose}choose the words", "cut the note down first", cut)
        yield Item(f"{whose}the whole note", note, share)
    for number, part in enumerate(parts if len(parts) > 1 else (), 1):
        yield Item(f"{whose}part {number}", part, partial(share, part=str(number)))
