"""The players' window, for a second screen. It is handed nothing but the players' view.

It has no notices. One that came whenever the game changed would give away the GM's secret rolls.
"""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult

from hexcrawl_tui.screen.commands import HELP_COMMANDS, MAP_COMMANDS, Command, ViewScreen
from hexcrawl_tui.screen.dialogs.page import Page
from hexcrawl_tui.screen.lines import Line
from hexcrawl_tui.screen.panels.bars import Footer, Header
from hexcrawl_tui.screen.panels.fight import FightPanel
from hexcrawl_tui.screen.panels.hex import HexPanel
from hexcrawl_tui.screen.panels.log import LogPanel
from hexcrawl_tui.screen.panels.map import LegendPanel, MapPanel
from hexcrawl_tui.screen.panels.panel import PanelColumn, PanelRow
from hexcrawl_tui.screen.panels.sidebar import PartyPanel
from hexcrawl_tui.screen.panels.told import ToldPanel, card_lines
from hexcrawl_tui.screen.state import Viewer
from hexcrawl_tui.store.feed import PlayersFeed
from hexcrawl_tui.store.store import Store

FOLLOW_INTERVAL = 0.15  # seconds between looks at the files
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
        return dict.fromkeys(
            ("zoom in", "zoom out", "overview", "layer", "full map", "help", "quit"), ""
        )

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
    screen.app.show_dialog(Page("The card", lambda width: card_lines(screen.view, width) or none))


def leave(screen: ViewScreen) -> None:
    screen.app.exit()
