"""The players' window, for a second screen. It is handed nothing but the players' view.

It has no notices. One that came whenever the game changed would give away the GM's secret rolls.
"""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult

from hexcrawl_tui.game.views.cards import current_cards
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.commands import HELP_COMMANDS, MAP_COMMANDS, Command, ViewScreen
from hexcrawl_tui.screen.dialogs.page import Page
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.panels.bars import Footer, Header
from hexcrawl_tui.screen.panels.fight import FightPanel
from hexcrawl_tui.screen.panels.hex import HexPanel
from hexcrawl_tui.screen.panels.log import LogPanel
from hexcrawl_tui.screen.panels.map import LegendPanel, MapPanel
from hexcrawl_tui.screen.panels.panel import PanelColumn, PanelRow, SizedPanel
from hexcrawl_tui.screen.panels.sidebar import PartyPanel
from hexcrawl_tui.screen.state import Viewer
from hexcrawl_tui.store.feed import PlayersFeed
from hexcrawl_tui.store.store import Store

FOLLOW_INTERVAL = 0.15  # seconds between looks at the files
BARS = 2  # lines of the screen: the header and the footer
_BORROWED = ("zoom in", "zoom out", "overview", "layer", "full map", "read hex", "legend", "help")
_COMMANDS = (
    *(one for one in (*MAP_COMMANDS, *HELP_COMMANDS) if one.name in _BORROWED),
    Command("card", "c", "read a card that is longer than the window", "window:read_card"),
    Command("quit", "q", "close the window; the game goes on", "window:leave"),
)


class PlayersWindow(ViewScreen):
    GROUPS: ClassVar = {"The window": _COMMANDS}
    ABOUT = "This window follows the game, and shows only what the party knows or believes."
    DEFAULT_CSS = """
    PlayersWindow { overflow: hidden; }
    PlayersWindow #side { width: 34%; min-width: 30; max-width: 60; margin-left: 1; }
    PlayersWindow #side LogPanel { height: 1fr; }
    """

    def __init__(self, feed: PlayersFeed) -> None:
        super().__init__(Viewer(feed.view, feed.land_stamp))
        self.feed = feed
        feed.subscribe(lambda: self.state.show(feed.view, feed.land_stamp))

    def compose(self) -> ComposeResult:
        yield Header()
        yield PanelRow(
            PanelColumn(FightPanel(), MapPanel(has_cursor=False), LegendPanel()),
            PanelColumn(PartyPanel(), HexPanel(), LogPanel(), id="side"),
        )
        yield ToldPanel()
        yield Footer().data_bind(ViewScreen.hints)

    def footer_commands(self) -> dict[str, str]:
        names = "zoom in", "zoom out", "overview", "layer", "full map", "help", "quit"
        return dict.fromkeys(names, "")

    def on_resize(self) -> None:
        self.query_one(ToldPanel).redraw()

    def on_mount(self) -> None:
        self.run_worker(self._follow_files())

    async def _follow_files(self) -> None:
        """Keep reading what is saved. One of Textual's timers would cost more than the reading."""
        while True:
            await asyncio.sleep(FOLLOW_INTERVAL)
            self.feed.refresh()


def open_window(store: Store) -> PlayersWindow:
    return PlayersWindow(PlayersFeed(store))


def read_card(screen: ViewScreen) -> None:
    none: list[Line] = [(("Nothing has been told lately.", "dim"),)]
    screen.app.show_dialog(Page("The card", lambda width: _card_lines(screen.view, width) or none))


def leave(screen: ViewScreen) -> None:
    screen.app.exit()


def _card_lines(view: View, width: int) -> list[Line]:
    lines: list[Line] = []
    for card in current_cards(view):
        lines += wrapped([(f" {card.title} ", "chosen")], width)
        rest = ((line, "text") for line in (*card.facts, *card.figures))
        for text, role in ((card.lead, "aloud"), (card.text, "strong"), *rest):
            lines += wrapped([(text, role)], width, most=20_000) if text else ()
    return lines


class ToldPanel(SizedPanel):
    """Takes as many rows as the cards need, and none if there are none or a fight is on."""

    DEFAULT_CSS = "ToldPanel { height: 0; }"
    ground = "panel"

    def rows_wanted(self) -> int:
        across, down = self.app.size
        return 0 if self.view.fight else min(len(_card_lines(self.view, across)), down - BARS)

    def lines(self, width: int, height: int) -> list[Line]:
        lines = _card_lines(self.view, width)
        if len(lines) > height:
            lines[height - 1 :] = [((f"{self.app.key_for('card')} reads on", "title"),)]
        return lines
