"""The app: it holds the theme, the settings and the open campaign, and keeps that saved."""

import asyncio
import gc
import os
import re
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.screen import Screen

from hexcrawl_tui.basics.errors import Refusal, StockOnHold, os_error_text
from hexcrawl_tui.basics.text import listing, printable
from hexcrawl_tui.files.campaign.drafts import FormValues
from hexcrawl_tui.files.user.settings import Settings, change_settings
from hexcrawl_tui.files.user.themes import read_theme
from hexcrawl_tui.screen.commands import CommandScreen, ViewScreen, function
from hexcrawl_tui.screen.paint import Paint
from hexcrawl_tui.screen.saving import Saver
from hexcrawl_tui.screen.state import GAME, ScreenState
from hexcrawl_tui.screen.typeahead import Typeahead

if TYPE_CHECKING:
    from hexcrawl_tui.store.store import Store

WATCH = 0.5  # seconds between looks for files that were saved from outside
TYPING = 0.1  # seconds of typing that are written to the disk at once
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
        self._is_window = store is not None and not store.writing
        self.state: ScreenState | None = None  # while a campaign is open for writing
        self.saver: Saver | None = None  # likewise
        self.failure: Exception | None = None  # the unforeseen error that ended the app
        self.last_save = "No play has been lost."  # how the last campaign was left
        self._draft_due = False
        self._warning: Screen[None] | None = None
        self.typeahead = Typeahead(self, self._deliver)
        name = "mono" if os.environ.get("NO_COLOR") else settings.theme
        self.paint = Paint(name, read_theme(name))
        self.register_theme(self.paint.textual)
        self.set_reactive(App.theme, self.paint.textual.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        if self._damaged:
            function("start.opening:open_folder")(self, self._damaged)
        if not self._is_window:  # It watches for itself.
            self.set_interval(WATCH, self._watch_files)
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
            loop.add_signal_handler(signal.SIGTERM, self.exit)
        self.call_after_refresh(_settle_memory)

    def on_unmount(self) -> None:
        self.close_campaign()

    def _hang_up(self) -> None:
        """Save, and end at once. Textual's own way out would wait on the closed terminal."""
        self.close_campaign()
        os._exit(1)

    def _handle_exception(self, error: Exception) -> None:
        """Textual calls this with any error that nothing has caught, and then shuts down."""
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """End without Textual's traceback, whose local variables hold secrets."""
        self.panic()

    def _screen_for(self, store: "Store | None") -> Screen[None]:
        if store is None:
            start: Screen[None] = function("start.screen:StartScreen")()
            return start
        if not store.writing:
            from hexcrawl_tui.screen.window import PlayersWindow
            from hexcrawl_tui.store.feed import PlayersFeed

            return PlayersWindow(PlayersFeed(store))
        self.state = ScreenState(store, players=store.view(players=True).solo)
        self.saver = Saver(store)
        store.subscribe(self._save_soon)
        if forms := self.saver.drafts.forms(self.state.players):
            self.state.say(f"Unfinished writing is kept: {listing(forms)}. Open it again to go on.")
        self._tell_notices(self.state)
        if store.campaign.stock.on_hold:
            self.call_after_refresh(function("save_questions:ask_to_fill"), self)
        screen: CommandScreen = function("play.screen:PlayScreen")(self.state)
        return screen

    def open_campaign(self, store: "Store | None") -> None:
        """Or with none, the start screen. Every screen that was open is removed."""
        self.close_campaign()
        old, new = self.current_mode, str(int(self.current_mode) + 1)
        self.add_mode(new, lambda: self._screen_for(store))
        self.switch_mode(new)
        self.remove_mode(old)

    def close_campaign(self) -> None:
        if state := self.state:
            if self.saver:
                self._read_forms()
                self.last_save = self.saver.rescue()
            self.state = self.saver = None
            state.store.close()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self.typeahead.busy or not isinstance(screen := self.screen, ViewScreen):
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
            isinstance(screen, ViewScreen) and isinstance(event, events.Key) and screen.press(event)
        ):
            await super().on_event(event)

    def attempt(self, action: Callable[..., object], *arguments: Any) -> None:
        """A refusal, or an error of the system's, is said under the prompt."""
        try:
            action(*arguments)
        except StockOnHold:
            function("save_questions:ask_to_fill")(self)
        except (Refusal, OSError) as error:
            text = os_error_text(error) if isinstance(error, OSError) else str(error)
            if self.state:
                self.state.say(text, "bad")
            else:
                self.notify(printable(text), severity="error", markup=False)

    # Saving

    def _save_soon(self) -> None:
        """The screen is painted first, so that the disk is never waited for."""
        if self.state and self.state.store.unwritten:
            self.screen.call_after_refresh(self._save_once_sent)

    def _save_once_sent(self) -> None:
        asyncio.get_running_loop().call_later(SENDING, self.call_later, self.save)

    def save(self) -> None:
        if not ((state := self.state) and self.saver):
            return
        self._draft_due = False
        self._read_forms()
        if why := self.saver.write():
            key = self.key_for("save")
            why += f" {key} saves it elsewhere. Or play on, and it is saved as soon as it can be."
        if why != state.unsaved:
            state.unsaved = why
            if why:  # A notice would hide it.
                state.notice = "", "text"
            state.announce(GAME)

    def _read_forms(self) -> None:
        """Forms that close because the app is ending have not been finished, so they are left."""
        if self.saver and self.is_running and self.failure is None:
            self.saver.read_forms(self.screen_stack)

    def keep_drafts(self) -> None:
        """Note what the open forms hold, and write it shortly."""
        self._read_forms()
        if self.saver and not self._draft_due:
            self._draft_due = True
            self.set_timer(TYPING, self.save)

    def find_draft(self, form: str) -> FormValues:
        """What was left unfinished in a form, as far as whoever is looking may see it."""
        self._read_forms()
        return self.saver.drafts.find(form, self.state.players) if self.saver and self.state else {}

    def save_elsewhere(self, folder: Path) -> None:
        assert self.saver
        self.saver.move(folder)
        self.settings = function("start.campaigns:remember_folder")(self.settings, folder)
        self.save()

    def _watch_files(self) -> None:
        if (state := self.state) is None:
            return
        self.save()
        try:
            if state.store.refresh():
                fault = state.store.gm_files.fault
                if fault and state.view.waits_for_gm:
                    state.say("A file has a problem. The last good version is in use.", "bad")
                elif fault:
                    state.say(f"Going on with the last good version. {fault}", "bad")
                else:
                    state.say("The campaign's files have changed, and have been read again.")
        except Refusal as refusal:
            state.say(str(refusal), "bad")
        self._tell_notices(state)

    def _tell_notices(self, state: ScreenState) -> None:
        if notices := state.store.take_notices():
            state.say(" ".join(notices), "bad")

    def leave(self, go: Callable[[], object] | None = None) -> None:
        """Quit, or leave the campaign by `go`. It asks first if play would be lost."""
        go = go or self.exit
        self._watch_files()  # The folder may only just have gone.
        self.save()
        if not (self.saver and self.saver.fault):
            go()
        elif self.screen is self._warning:
            self._abandon(go)
        else:
            warning = function("save_questions:UnsavedPage")
            self._warning = warning(self, partial(self._abandon, go))
            self.push_screen(self._warning)

    def _abandon(self, go: Callable[[], object]) -> None:
        """Leave without rescuing what is not saved, as the user has chosen."""
        self.saver = None
        go()

    async def action_quit(self) -> None:
        self.leave()

    # Settings

    def prefer(self, **values: Any) -> None:
        """They hold for now even if they cannot be saved."""
        self.settings = replace(self.settings, **values)
        change_settings(**values)

    def set_theme(self, name: str) -> None:
        self.paint = Paint(name, read_theme(name))
        self.register_theme(self.paint.textual)
        self.theme = self.paint.textual.name

    def key_for(self, command: str) -> str:
        screens = (one for one in reversed(self.screen_stack) if isinstance(one, ViewScreen))
        return next((one.first_keys[command] for one in screens if command in one.first_keys), ":")


def _settle_memory() -> None:
    """What start-up made lives to the end, so the collector need never pause to examine it."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
