"""The app: it holds the theme, the settings and the open campaign, and keeps that saved."""

import asyncio
import gc
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.screen import Screen

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.storage.settings import Settings, change_settings
from hexcrawl_tui.storage.themes import read_theme
from hexcrawl_tui.text import printable
from hexcrawl_tui.tui.commands import DeskScreen, function
from hexcrawl_tui.tui.desk import GAME, Desk
from hexcrawl_tui.tui.paint import Paint
from hexcrawl_tui.tui.typeahead import Typeahead

if TYPE_CHECKING:
    from hexcrawl_tui.store.store import Store

WATCH = 0.5  # seconds between looks for files that were saved from outside
SENDING = 0.002  # seconds in which the thread that writes to the terminal has the processor


class Hexcrawl(App[None]):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "hexcrawl"
    DEFAULT_MODE = "0"  # Each campaign, and each visit to the start screen, is a mode of its own.

    def __init__(
        self, settings: Settings, store: "Store | None" = None, damaged: Path | None = None
    ) -> None:
        """With no store it opens on the start screen, and with one that is not for writing, as
        the players' window. It offers to recover a `damaged` campaign."""
        super().__init__()
        self.settings, self._damaged = settings, damaged
        self.add_mode(self.DEFAULT_MODE, lambda: self._screen_for(store))
        self.desk: Desk | None = None
        self._warned = False
        self.typeahead = Typeahead(self, self._deliver)
        name = "mono" if os.environ.get("NO_COLOR") else settings.theme
        self.paint = Paint(name, read_theme(name))
        self.register_theme(self.paint.textual)
        self.set_reactive(App.theme, self.paint.textual.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        if self._damaged:
            function("start.opening:open_folder")(self, self._damaged)
        if self.desk is None or self.desk.store.writing:  # The window watches for itself.
            self.set_interval(WATCH, self._watch_files)
        self.call_after_refresh(_settle_memory)

    def on_unmount(self) -> None:
        self.close_campaign()

    def _screen_for(self, store: "Store | None") -> Screen[None]:
        if store is None:
            start: Screen[None] = function("start.screen:StartScreen")()
            return start
        self.desk = Desk(store, players=store.campaign.solo or not store.writing)
        store.subscribe(self._save_soon)
        name = "play.screen:PlayScreen" if store.writing else "window:PlayersWindow"
        screen: DeskScreen = function(name)(self.desk)
        return screen

    def open_campaign(self, store: "Store | None") -> None:
        """Or with none, the start screen. Every screen that was open is removed."""
        self.close_campaign()
        old, new = self.current_mode, str(int(self.current_mode) + 1)
        self.add_mode(new, lambda: self._screen_for(store))
        self.switch_mode(new)
        self.remove_mode(old)

    def close_campaign(self) -> None:
        if desk := self.desk:
            self.desk = None
            self._write(desk)
            desk.store.close()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self.typeahead.busy or not isinstance(screen := self.screen, DeskScreen):
            self.typeahead.hold(event)
        else:
            await self._deliver(event)
            if self.screen is not screen:
                self.typeahead.hold()

    async def _deliver(self, event: events.Event) -> None:
        screen = self.screen
        if isinstance(event, events.Paste):  # Tabs stay, since they part a spreadsheet's cells.
            cells = re.sub("\r\n?", "\n", event.text).split("\t")
            event.text = "\t".join(map(printable, cells))
        if not (
            isinstance(screen, DeskScreen) and isinstance(event, events.Key) and screen.press(event)
        ):
            await super().on_event(event)

    def attempt(self, action: Callable[..., object], *arguments: Any) -> None:
        """A refusal is said under the prompt."""
        try:
            action(*arguments)
        except Refusal as refusal:
            if self.desk:
                self.desk.say(str(refusal), "bad")
            else:
                self.notify(printable(str(refusal)), severity="error", markup=False)

    # Saving

    def _save_soon(self) -> None:
        """The screen is painted first, so that the disk is never waited for."""
        if self.desk and self.desk.store.unwritten:
            self.screen.call_after_refresh(self._save_once_sent)

    def _save_once_sent(self) -> None:
        asyncio.get_running_loop().call_later(SENDING, self.call_later, self.save)

    def save(self) -> None:
        if (desk := self.desk) and (why := self._write(desk)) != desk.unsaved:
            desk.unsaved = why
            desk.announce(GAME)

    def _write(self, desk: Desk) -> str:
        try:
            if desk.store.unwritten:
                desk.store.write()
        except Refusal as refusal:
            return f"{refusal} Play can go on, and is saved as soon as it can be."
        return ""

    def _watch_files(self) -> None:
        if (desk := self.desk) is None or not desk.store.writing:
            return
        self.save()
        try:
            if desk.store.refresh():
                fault = desk.store.papers.fault
                if fault and desk.view.told_later:
                    desk.say("A file has a problem. The last good version is in use.", "bad")
                elif fault:
                    desk.say(f"Going on with the last good version. {fault}", "bad")
                else:
                    desk.say("The campaign's files have changed, and have been read again.")
        except Refusal as refusal:
            desk.say(str(refusal), "bad")

    def leave(self) -> None:
        self.save()
        if self.desk and self.desk.unsaved and not self._warned:
            self._warned = True
            self.desk.say("The game is NOT SAVED. Quit again to lose what has been played.", "bad")
        else:
            self.exit()

    async def action_quit(self) -> None:
        self.leave()

    # Settings

    def prefer(self, **values: Any) -> None:
        """They hold for now even if they cannot be saved."""
        self.settings = replace(self.settings, **values)
        change_settings(**values)

    def wear(self, name: str) -> None:
        self.paint = Paint(name, read_theme(name))
        self.register_theme(self.paint.textual)
        self.theme = self.paint.textual.name

    def key_for(self, command: str) -> str:
        screens = (one for one in reversed(self.screen_stack) if isinstance(one, DeskScreen))
        return next((one.first_keys[command] for one in screens if command in one.first_keys), ":")


def _settle_memory() -> None:
    """What start-up made lives to the end, so the collector need never pause to examine it."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
