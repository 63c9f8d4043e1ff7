"""The players' window, for a second screen. It is handed nothing but the players' view.

It has no notices. One that came whenever the game changed would give away the GM's secret rolls.
"""

import asyncio
from typing import ClassVar

from textual import events
from textual.app import ComposeResult

from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.commands import HELP_COMMANDS, MAP_COMMANDS, Command, ViewScreen
from hexcrawl_tui.screen.panels.bars import Footer, Header, Hint
from hexcrawl_tui.screen.panels.frames import Column, Row
from hexcrawl_tui.screen.panels.hex import HexPanel
from hexcrawl_tui.screen.panels.log import Log
from hexcrawl_tui.screen.panels.map import Legend, MapPanel
from hexcrawl_tui.screen.panels.party import Party
from hexcrawl_tui.screen.state import Viewer
from hexcrawl_tui.store.feed import PlayersFeed

FOLLOW = 0.15  # seconds between looks at the files
_BORROWED = ("zoom in", "zoom out", "overview", "read hex", "legend", "help")
_COMMANDS = (
    *(one for one in (*MAP_COMMANDS, *HELP_COMMANDS) if one.name in _BORROWED),
    Command("quit", "q", "close the window; the game goes on", "window:leave"),
)


class _Follower(Viewer):
    def __init__(self, feed: PlayersFeed) -> None:
        self._feed = feed
        super().__init__(players=True)
        feed.subscribe(self._game_changed)

    @property
    def view(self) -> View:
        return self._feed.view

    @property
    def land_stamp(self) -> object:
        return self._feed.land_stamp


class _Map(MapPanel):
    def hex_under(self, event: events.MouseEvent) -> None:
        """A stray click must not lead the map away from the party."""


class PlayersWindow(ViewScreen):
    GROUPS: ClassVar = {"The window": _COMMANDS}
    ABOUT = "This window follows the game, and shows only what the party knows or believes."
    DEFAULT_CSS = """
    PlayersWindow { overflow: hidden; }
    PlayersWindow #side { width: 34%; min-width: 30; max-width: 60; margin-left: 1; }
    PlayersWindow #side Log { height: 1fr; }
    """

    def __init__(self, feed: PlayersFeed) -> None:
        super().__init__(_Follower(feed))
        self.feed = feed

    def compose(self) -> ComposeResult:
        state = self.state
        yield Header(state)
        yield Row(
            Column(_Map(state, cursor=False), Legend(state)),
            Column(Party(state), HexPanel(state), Log(state), id="side"),
        )
        yield Footer(state, self._hints)

    def _hints(self) -> list[Hint]:
        return [self.hint(name) for name in ("zoom in", "zoom out", "overview", "help", "quit")]

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        """One of Textual's timers would cost more than the look itself."""
        while True:
            await asyncio.sleep(FOLLOW)
            self.feed.refresh()


def leave(screen: ViewScreen) -> None:
    screen.app.exit()
