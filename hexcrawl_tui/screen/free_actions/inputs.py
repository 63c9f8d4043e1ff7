"""Putting an aside to the store, and who is to know of it."""

from collections.abc import Mapping

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.views.wording import log_line
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.journal import Entry

SECRET, PUBLIC = "the GM", "everyone"


def put(state: ScreenState, action: str, label: str, answers: Mapping[str, str]) -> list[Entry]:
    """Gives what was logged, as far as whoever is looking may see it. Empty answers are left out.

    Undo says the label in either view, so it must name nothing. An event that falls due
    is held on its card, for the GM to tell.
    """
    given = tuple((key, value) for key, value in answers.items() if value)
    return list(state.view.visible_entries(state.play(Input(action, given, "ALWAYS"), label)))


def say(state: ScreenState, entries: list[Entry]) -> None:
    state.say("  ".join(map(log_line, entries)))


def audience_field(state: ScreenState, value: str = SECRET) -> list[Field]:
    """Only a GM behind the screen has anyone to keep a thing from."""
    if state.players or state.view.solo:
        return []
    return [Field("audience", "Seen by", value, (SECRET, PUBLIC))]


def audience(values: Mapping[str, str]) -> dict[str, str]:
    """The answer that a form's `audience_field` comes to."""
    return {"public": "no" if values.get("audience") == SECRET else "yes"}
