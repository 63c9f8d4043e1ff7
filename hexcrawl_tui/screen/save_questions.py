"""What is offered while the campaign's folder will not take the game."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.user.folders import free_folder
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.asking import Briefing
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.path_picker import full_path
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.start.campaigns import short_path

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl

from typing import TYPE_CHECKING

from hexcrawl_tui.basics.errors import StockOnHold

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl


class UnsavedPage(Briefing):
    """Asks before play is lost. It asks every time."""

    def __init__(self, app: "Hexcrawl", lose: Callable[[], object]) -> None:
        assert app.saver
        text = app.saver.fault, "", "If you leave now, what has not been saved is lost."
        choices: list[Hint] = [
            ("s", "save in another folder", partial(_ask_for_folder, app)),
            ("q", "leave, and lose it", lose),
        ]
        super().__init__("The game is NOT SAVED", text, choices)


def save(screen: CommandScreen) -> None:
    """Save now, or else offer another folder."""
    screen.app.save()
    if screen.state.unsaved:
        _ask_for_folder(screen.app)
    else:
        screen.state.say(f"The game is saved in {short_path(screen.state.store.folder)}.", "dim")


class _FolderForm(Form):
    keeps_draft = False


def _ask_for_folder(app: "Hexcrawl") -> None:
    state = app.state
    assert state and app.saver

    def submit(values: dict[str, str]) -> None:
        if not values["folder"]:
            raise Refusal("Give the name of a new folder.")
        app.save_elsewhere(folder := full_path(values["folder"]))
        state.say(f"The game is saved, and goes on, in {short_path(folder)}.")

    field = Field(
        "folder", "New folder", short_path(free_folder(f"{state.store.folder.name} copy"))
    )
    app.push_screen(_FolderForm("Save in another folder", [field], submit, app.saver.fault))


def ask_to_fill(app: "Hexcrawl") -> None:
    def fill() -> None:
        if app.state:
            app.state.say(app.state.store.fill_hexes())

    choices = [("y", "fill and keep them", fill)]
    app.push_screen(Briefing("Fill the hexes that nobody has entered?", [StockOnHold.why], choices))
