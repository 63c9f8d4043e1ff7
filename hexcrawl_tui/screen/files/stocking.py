"""Asks before the seed fills hexes that an earlier version never stored."""

from typing import TYPE_CHECKING

from hexcrawl_tui.basics.errors import StockOnHold
from hexcrawl_tui.screen.files.asking import Briefing

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl


def ask_to_fill(app: "Hexcrawl") -> None:
    def fill() -> None:
        if app.state:
            app.state.say(app.state.store.fill_hexes())

    choices = [("y", "fill and keep them", fill)]
    app.push_screen(Briefing("Fill the hexes that nobody has entered?", [StockOnHold.why], choices))
