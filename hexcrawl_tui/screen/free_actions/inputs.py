"""Plays a free action, and asks who is to see its result."""

from collections.abc import Mapping

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.views.wording import log_line
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.journal import Entry

SECRET, PUBLIC = "the GM", "everyone"


def play_free_action(
    state: ScreenState, action: str, label: str, answers: Mapping[str, str]
) -> list[Entry]:
    """Play a free action, and return the entries it logged that the viewer may see.

    Empty answers are left out. Undo says `label` in either view, so it must name no secret.
    """
    given = tuple((key, value) for key, value in answers.items() if value)
    return list(state.view.visible_entries(state.play(Input(action, given, "ALWAYS"), label)))


def say_entries(state: ScreenState, entries: list[Entry]) -> None:
    """Repeat log entries under the prompt."""
    state.say("  ".join(map(log_line, entries)))


def play_and_say(state: ScreenState, action: str, label: str, answers: Mapping[str, str]) -> None:
    say_entries(state, play_free_action(state, action, label, answers))


def audience_field(state: ScreenState, value: str = SECRET) -> list[Field]:
    """Make the "Seen by" field, or none if there is nobody to keep a secret from."""
    if state.players or state.view.solo:
        return []
    return [Field("audience", "Seen by", value, (SECRET, PUBLIC))]


def audience_answer(values: Mapping[str, str]) -> dict[str, str]:
    """Turn a form's `audience_field` into the action's `public` answer."""
    return {"public": "no" if values.get("audience") == SECRET else "yes"}
