"""The app: it holds the theme, the settings and the open campaign, and keeps that saved.

Screens and dialogs import it. It loads them by name when they are opened, to start quickly.
"""

import asyncio
import gc
import os
import re
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, TypeVarTuple, cast

from msgspec.structs import replace
from textual import events, on
from textual.app import App
from textual.geometry import Region, Size
from textual.reactive import var
from textual.screen import Screen
from textual.widget import Widget

from hexcrawl_tui.basics.errors import Refusal, StockOnHold, os_error_text
from hexcrawl_tui.basics.text import listing, printable
from hexcrawl_tui.files.campaign.drafts import FormValues
from hexcrawl_tui.files.user.settings import Settings, change_settings
from hexcrawl_tui.files.user.themes import read_theme
from hexcrawl_tui.screen.escape_key import take_escape_at_once
from hexcrawl_tui.screen.paint import Paint
from hexcrawl_tui.screen.repaint import Repainter
from hexcrawl_tui.screen.saving import Saver
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.screen.typeahead import Typeahead

if TYPE_CHECKING:
    from hexcrawl_tui.store.store import Store

Arguments = TypeVarTuple("Arguments")
Kept = TypeVar("Kept", bound="KeyedScreen")

WATCH_INTERVAL = 0.5  # seconds between looks for files that were saved from outside
DRAFT_DELAY = 0.1  # seconds of typing that are written to the disk at once
YOUNG_OBJECTS = 20_000  # between garbage collections; with Python's 700, most keys wait for one
SAVE_DELAY = 0.002  # seconds that are left to the thread that writes to the terminal


def load(name: str) -> Any:
    """Import a "module:function" or "module:Class" from this package."""
    return resolve_name(f"{__package__}.{name}")


def typed_key(event: events.Key) -> str:
    """A key as commands name it: its character, or a word such as `space`."""
    if event.character and event.is_printable and event.key != "space":
        return event.character
    return event.key


class AnyDialog(Protocol):
    """What the app needs of a `Dialog`."""

    def attempt(self, action: Callable[[], object]) -> bool: ...

    def close(self) -> None: ...


class DialogHost(Widget):
    """What the app and dialogs need of the `DialogPanel`, which is imported on first use."""

    app: "Hexcrawl"
    stack: Sequence[AnyDialog]  # with the top one last

    def open(self, dialog: Any) -> None:
        raise NotImplementedError

    def close(self, dialog: AnyDialog) -> None:
        raise NotImplementedError

    def refit(self) -> None:
        raise NotImplementedError

    def press(self, key: str) -> bool:
        raise NotImplementedError


class KeyedScreen(Screen[None]):
    """A full screen that takes keys straight from the app, which is quicker than by bindings."""

    AUTO_FOCUS = ""
    app: "Hexcrawl"
    focused: var[Widget | None] = var(None, init=False)  # Textual's own repaints the whole screen.
    virtual_size = var(Size(), init=False)  # Likewise, and no screen scrolls.
    first_keys: Mapping[str, str] = {}  # the main key of each command, by the command's name
    _dialog_panel: DialogHost | None = None

    def press(self, key: str) -> bool:
        """Act on a key. Returns whether it was one of this screen's."""
        raise NotImplementedError

    @property
    def is_current(self) -> bool:
        """Whether it is to be painted. Textual also paints the one beneath, which is hidden."""
        return self.is_active

    @property
    def open_panel(self) -> DialogHost | None:
        """The panel of dialogs, if any is open."""
        return self._dialog_panel if self._dialog_panel and self._dialog_panel.stack else None

    @property
    def dialogs(self) -> Sequence[AnyDialog]:
        return self._dialog_panel.stack if self._dialog_panel else ()

    def show_dialog(self, dialog: AnyDialog) -> None:
        if self._dialog_panel is None:
            self._dialog_panel = panel = load("dialogs.panel:DialogPanel")()
            self.mount(panel, before=0)  # Were it last, showing it would repaint all the others.
        self._dialog_panel.open(dialog)

    @on(events.ScreenResume)
    def _keep_first_styles(self, event: events.ScreenResume) -> None:
        """Spare Textual from styling a screen again when it has only just been mounted."""
        if not self.stack_updates:
            event.refresh_styles = False

    def on_resize(self) -> None:
        if panel := self.open_panel:
            panel.refit()

    def get_widget_at(self, x: int, y: int) -> tuple[Widget, Region]:
        """Keep the mouse from what lies around an open dialog."""
        if (panel := self.open_panel) and not panel.region.contains(x, y):
            return panel, panel.region
        return super().get_widget_at(x, y)


class Hexcrawl(App[None], inherit_css=False):
    # Textual's own styles for an app are slow to parse, and are for features that are not used.
    DEFAULT_CSS = "Hexcrawl { background: $background; color: $foreground; }"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "hexcrawl"
    DEFAULT_MODE = "0"  # Each campaign, and each visit to the start screen, is a mode of its own.

    def __init__(
        self, settings: Settings, store: "Store | None" = None, damaged: Path | None = None
    ) -> None:
        """Open a campaign to play, or the players' window if the store is read-only.

        With no store it opens the start screen, and there offers to recover a `damaged` campaign.
        """
        super().__init__()
        take_escape_at_once()
        self.settings, self._first_store, self._damaged = settings, store, damaged
        self._is_window = store is not None and not store.writing
        self.state: ScreenState | None = None  # while a campaign is open for writing
        self.saver: Saver | None = None  # likewise
        self.failure: Exception | None = None  # the unforeseen error that ended the app
        self.last_save = "No play has been lost."  # how the last campaign was left
        self._draft_due = False
        self._warning: AnyDialog | None = None
        self._kept: dict[object, KeyedScreen] = {}  # the open campaign's, by their class
        self.typeahead, self.repainter = Typeahead(self, self._deliver), Repainter()
        name = "mono" if os.environ.get("NO_COLOR") else settings.theme
        self.paint = Paint(name, read_theme(name))
        self.register_theme(self.paint.textual)
        self.set_reactive(App.theme, self.paint.textual.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[None]:
        """Make the first screen. If a mode made it, Textual would parse every style twice more."""
        store, self._first_store = self._first_store, None
        return self._screen_for(store)

    def on_mount(self) -> None:
        self.add_mode(self.DEFAULT_MODE, self.get_default_screen)  # so that it can be removed
        if self._damaged:
            load("start.opening:open_folder")(self, self._damaged)
        if not self._is_window:  # It watches for itself.
            self.set_interval(WATCH_INTERVAL, self._watch_files)
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
            loop.add_signal_handler(signal.SIGTERM, self.exit)
        self.call_after_refresh(self._finish_starting)

    def _finish_starting(self) -> None:
        """Do what the first frame need not wait for."""
        from textual.widgets import Input  # noqa: F401 (The first form would wait for it.)

        _freeze_memory()

    def on_unmount(self) -> None:
        self.close_campaign()

    def _hang_up(self) -> None:
        """Save, and end at once. Textual's own way out would wait on the closed terminal."""
        self.close_campaign()
        os._exit(1)

    def _handle_exception(self, error: Exception) -> None:
        """Keep the uncaught error that Textual is about to shut down for."""
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """End without Textual's traceback, whose local variables hold secrets."""
        self.panic()

    def _screen_for(self, store: "Store | None") -> Screen[None]:
        """Make the first screen of a mode."""
        if store is None:
            screen: Screen[None] = load("start.screen:StartScreen")()
        elif store.writing:
            screen = load("play.screen:PlayScreen")(self._start_playing(store))
        else:
            screen = load("window:open_window")(store)
        return screen

    def _start_playing(self, store: "Store") -> ScreenState:
        self.state = ScreenState(store, players=store.view(players=True).solo)
        self.saver = Saver(store)
        store.subscribe(self._save_soon)
        if forms := self.saver.drafts.forms(self.state.players):
            self.state.say(f"Unfinished writing is kept: {listing(forms)}. Open it again to go on.")
        self._tell_notices(self.state)
        if store.campaign.stock.on_hold:
            self.call_after_refresh(load("save_questions:ask_to_fill"), self)
        elif self.settings.recap and self.state.view.is_begun:
            self.call_after_refresh(self._greet)
        return self.state

    def _greet(self) -> None:
        if self.state and not self.dialog:
            self.attempt(load("free_actions.recap:greet"), self._screens[0])

    def open_campaign(self, store: "Store | None") -> None:
        """Show a campaign, or the start screen if there is none. Closes every open screen."""
        self.close_campaign()
        old, new = self.current_mode, str(int(self.current_mode) + 1)
        self.add_mode(new, lambda: self._screen_for(store))
        self.switch_mode(new)
        self.remove_mode(old)
        self.forget_screens()

    def forget_screens(self) -> None:
        """Remove the screens that have been kept. None may be in sight."""
        while self._kept:
            _, screen = self._kept.popitem()
            self.uninstall_screen(screen)
            screen.remove()

    def kept_screen(self, kind: Callable[[ScreenState], Kept]) -> Kept:
        """Give the open campaign's one screen of a class. It is made when first asked for."""
        assert self.state
        if kind not in self._kept:
            self._kept[kind] = screen = kind(self.state)
            self.install_screen(screen, repr(kind))
        return cast(Kept, self._kept[kind])

    def close_campaign(self) -> None:
        """Save the open campaign, wherever that can be done, and release its lock."""
        if state := self.state:
            if self.saver:
                self._read_forms()
                self.last_save = self.saver.rescue()
            self.state = self.saver = None
            state.store.close()

    async def on_event(self, event: events.Event) -> None:
        """Deliver a key at once unless it must queue behind keys that an editor is handling."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif (screen := self.screen).focused or self.typeahead.busy:
            self.typeahead.hold(event)
        else:
            await self._deliver(event)
            if self.screen is not screen:
                self.typeahead.hold()

    async def _deliver(self, event: events.Event) -> None:
        screen = self.top_screen
        if isinstance(event, events.Paste):  # Tabs stay, since they part a spreadsheet's cells.
            cells = re.sub("\r\n?", "\n", event.text).split("\t")
            event.text = "\t".join(map(printable, cells))
            if screen.open_panel and not screen.focused:
                return
        taker = screen.open_panel or screen
        with self.repainter.one_frame(screen, has_dialog=lambda: bool(screen.dialogs)):
            taken = isinstance(event, events.Key) and taker.press(typed_key(event))
        if not taken:
            await super().on_event(event)

    def show_dialog(self, dialog: AnyDialog) -> None:
        self.top_screen.show_dialog(dialog)

    @property
    def dialog(self) -> AnyDialog | None:
        """The dialog that is showing, if any."""
        return next(reversed(self.top_screen.dialogs), None)

    def attempt(self, action: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        """Call an action, and show any refusal or system error under the prompt."""
        try:
            action(*arguments)
        except StockOnHold:
            load("save_questions:ask_to_fill")(self)
        except (Refusal, OSError) as error:
            text = os_error_text(error) if isinstance(error, OSError) else str(error)
            if self.state:
                self.state.say(text, "bad")
            else:
                self.notify(printable(text), severity="error", markup=False)

    # Saving

    def _save_soon(self) -> None:
        """Save once the screen has been painted, so that the user never waits for the disk."""
        if self.state and self.state.store.unwritten:
            _once_sent(self._save_after_refresh)  # A key's rows may be sent at once.

    def _save_after_refresh(self) -> None:
        self.call_after_refresh(_once_sent, partial(self.call_later, self.save))

    def save(self) -> None:
        """Write the game and the drafts now. If that fails, the screen says why."""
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
                state.say("")

    def _read_forms(self) -> None:
        """Update the drafts from the open forms. Those closed by the app's ending keep theirs."""
        if self.saver and self.is_running and self.failure is None:
            self.saver.read_forms(one for screen in self._screens for one in screen.dialogs)

    def keep_drafts(self) -> None:
        """Note what the open forms hold, and write it shortly."""
        self._read_forms()
        if self.saver and not self._draft_due:
            self._draft_due = True
            self.set_timer(DRAFT_DELAY, self.save)

    def find_draft(self, form: str) -> FormValues:
        """What was left unfinished in a form, as far as whoever is looking may see it."""
        self._read_forms()
        return self.saver.drafts.find(form, self.state.players) if self.saver and self.state else {}

    def save_elsewhere(self, folder: Path) -> None:
        assert self.saver
        self.saver.move(folder)
        self.settings = load("start.campaigns:remember_folder")(self.settings, folder)
        self.save()

    def _watch_files(self) -> None:
        """Retry any failed save, and read the files that were changed from outside."""
        if (state := self.state) is None:
            return
        self.save()
        try:
            if state.store.refresh():
                fault = state.store.gm_files.load_error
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
        elif self.dialog and self.dialog is self._warning:
            self._abandon(go)
        else:
            warning = load("save_questions:UnsavedPage")
            self._warning = page = warning(self, partial(self._abandon, go))
            self.show_dialog(page)

    def _abandon(self, go: Callable[[], object]) -> None:
        """Leave without rescuing what is not saved, as the user has chosen."""
        self.saver = None
        go()

    async def action_quit(self) -> None:
        self.leave()

    # Settings

    def prefer(self, **values: object) -> None:
        """Change some settings. They hold until the app ends even if they cannot be saved."""
        self.settings = replace(self.settings, **values)
        change_settings(**values)

    def set_theme(self, name: str) -> None:
        self.paint = Paint(name, read_theme(name))
        self.register_theme(self.paint.textual)
        self.theme = self.paint.textual.name

    @property
    def top_screen(self) -> KeyedScreen:
        """The screen that is in sight, perhaps behind a dialog."""
        return cast(KeyedScreen, self.screen)

    def key_for(self, command: str) -> str:
        """The name of a command's key, or of the palette's if it has none."""
        keys = (screen.first_keys.get(command) for screen in reversed(self._screens))
        return next(filter(None, keys), ":")

    @property
    def _screens(self) -> list[KeyedScreen]:
        return cast(list[KeyedScreen], self.screen_stack)


def _once_sent(action: Callable[[], object]) -> None:
    """Call an action when the work in hand is done, and the terminal has had what it painted."""
    loop = asyncio.get_running_loop()
    loop.call_soon(loop.call_later, SAVE_DELAY, action)


def _freeze_memory() -> None:
    """Start the garbage collector, but spare it what start-up made, which lives to the end."""
    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        gc.enable()
