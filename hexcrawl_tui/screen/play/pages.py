"""What is too long for the line under the prompt."""

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.shell import shell_word
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.page import Page
from hexcrawl_tui.screen.lines import Part, wrapped


def _show(screen: CommandScreen, title: str, *parts: Part) -> None:
    screen.app.push_screen(Page(title, lambda width: wrapped(parts, width)))


def message(screen: CommandScreen) -> None:
    if not (text := screen.state.message[0]):
        raise Refusal("There is no message to read.")
    _show(screen, "Message", (text, "text"))


def window(screen: CommandScreen) -> None:
    folder = shell_word(str(screen.state.store.folder.absolute()))
    _show(
        screen,
        "The players' window",
        ("Run this in a second terminal, on a screen that the players can see:\n\n", "text"),
        (f"hexcrawl players {folder}\n\n", "title"),
        ("It follows the game, and shows only what the party knows or believes.", "text"),
    )
