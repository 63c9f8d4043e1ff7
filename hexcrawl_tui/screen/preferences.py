"""The settings that can be changed from the screen."""

from functools import partial

from hexcrawl_tui.files.user.themes import theme_files
from hexcrawl_tui.screen.commands import CommandScreen, ViewScreen
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.state import Displayed

_ASKING = {
    "all": "every roll stops, but playing a day rolls the GM's",
    "always": "every roll stops, even the GM's when playing a day",
    "players": "the players' rolls stop, and the app rolls the GM's",
    "none": "the app rolls everything",
}


def choose_theme(screen: CommandScreen) -> None:
    app = screen.app

    def choose(name: str) -> None:
        app.set_theme(name)
        app.prefer(theme=name)

    items = [
        Item(name, "in use" if name == app.paint.name else "", partial(choose, name))
        for name in theme_files()
    ]
    app.show_dialog(Picker("Theme", items))


def choose_asking(screen: CommandScreen) -> None:
    def choose(ask: str) -> None:
        screen.state.store.ask = ask
        screen.app.prefer(ask=ask)
        screen.state.say(f"From now on, {_ASKING[ask]}.")

    now = screen.state.store.ask
    items = [
        Item(f"{ask} (in use)" if ask == now else ask, text, partial(choose, ask))
        for ask, text in _ASKING.items()
    ]
    screen.app.show_dialog(Picker("Which rolls stop?", items))


def toggle_braille(screen: ViewScreen) -> None:
    braille = not screen.app.settings.braille
    screen.app.prefer(braille=braille)
    screen.state.say(f"Roads and rivers are drawn in {'Braille dots' if braille else 'ASCII'}.")
    screen.mutate_reactive(Displayed.view)
