"""Asks what to do when the game cannot be saved, or an older save lacks its unvisited hexes."""

from collections.abc import Callable
from functools import partial

from hexcrawl_tui.basics.errors import StockOnHold
from hexcrawl_tui.files.user.folders import free_folder
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.page import ActionPage, paragraphs, question_page
from hexcrawl_tui.screen.dialogs.path_picker import full_path
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.start.campaigns import short_path


class UnsavedPage(ActionPage):
    """Warns that leaving would lose play, and offers another folder. `lose` leaves anyway."""

    def __init__(self, app: Hexcrawl, lose: Callable[[], object]) -> None:
        assert app.saver
        text = app.saver.fault, "", "If you leave now, what has not been saved is lost."
        choices: list[Hint] = [
            ("s", "save in another folder", partial(_ask_for_folder, app)),
            ("q", "leave, and lose it", lose),
        ]
        super().__init__("The game is NOT SAVED", paragraphs(*text), lambda: choices)


def save(screen: CommandScreen) -> None:
    """Save now, or else offer another folder."""
    screen.app.save()
    if screen.state.unsaved:
        _ask_for_folder(screen.app)
    else:
        screen.state.say(f"The game is saved in {short_path(screen.state.store.folder)}.", "dim")


class _FolderForm(Form):
    keeps_draft = False  # Drafts go in the very folder that cannot be written.


def _ask_for_folder(app: Hexcrawl) -> None:
    state = app.state
    assert state and app.saver

    def submit(values: dict[str, str]) -> None:
        app.save_elsewhere(folder := full_path(values["folder"]))
        state.say(f"The game is saved, and goes on, in {short_path(folder)}.")

    usual = short_path(free_folder(f"{state.store.folder.name} copy"))
    field = Field("folder", "New folder", usual, needed="Give the name of a new folder.")
    app.show_dialog(_FolderForm("Save in another folder", [field], submit, app.saver.fault))


def ask_to_fill(app: Hexcrawl) -> None:
    """Ask before the seed fills the hexes that an earlier version never stored."""

    def fill() -> None:
        if app.state:
            app.state.say(app.state.store.fill_hexes())

    title = "Fill the hexes that nobody has entered?"
    app.show_dialog(question_page(title, [StockOnHold.why], ("y", "fill and keep them", fill)))
