"""A full screen that is laid over the play screen for a while, as the editor is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from textual import events, on
from textual.geometry import Region
from textual.reactive import var

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.lines import Line, Part, wrapped
from hexcrawl_tui.screen.panels.panel import Lines
from hexcrawl_tui.screen.state import NO_NOTICE, ScreenState


class OverlayScreen(CommandScreen):
    """The screen beneath is not drawn again until this one is closed.

    It is kept between openings, as Textual is slow to build and style a screen. While it is out of
    sight it follows nothing. At each opening it is `reset`, and catches up before it is painted.
    """

    status: var[Sequence[Part]] = var((), init=False)  # the notice, or else the advice
    _is_painted = False

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self.end_peek = False  # whether closing goes back to the players' view

    @classmethod
    def open(cls, app: Hexcrawl) -> None:
        screen = app.kept_screen(cls)
        if screen in app.screen_stack:
            return
        state = screen.state
        state.entry = replace(state.entry, question=None, typed="", notice=NO_NOTICE)
        screen.reset()
        app.push_screen(screen)
        if screen.is_mounted:
            screen._follow_state()

    def reset(self) -> None:
        """Forget all that was done on it before. The first time, it has no panels yet."""
        self.end_peek = False
        self.remove_class("full-map")

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        """Spare Textual from styling the panels again. They take their colours from `Paint`."""
        event.refresh_styles = False

    def on_mount(self) -> None:
        self.call_after_refresh(setattr, self, "_is_painted", True)

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Drop the repaints that Textual asks for at first, as the first layout paints it all."""
        repaint = repaint and self._is_painted
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def put_away(self) -> None:
        """Go back to the screen beneath, and leave nothing open on this one."""
        for dialog in reversed(self.dialogs):
            dialog.close()
        self.app.capture_mouse(None)
        self.app.pop_screen()

    def close(self) -> None:
        self.put_away()
        if self.end_peek:
            self.state.show_to(players=True)
        else:
            self.state.say("")

    def advice(self) -> list[Part]:
        """What to do next, for when there is no notice."""
        raise NotImplementedError

    def update_hints(self) -> None:
        super().update_hints()
        text, role = self.message
        self.status = [(one_line(text), role)] if text else self.advice()


class StatusBar(Lines):
    """Two lines that show an overlay's `status`, to which they must be bound."""

    DEFAULT_CSS = "StatusBar { height: 2; }"
    status: var[Sequence[Part]] = var((), init=False)

    def watch_status(self) -> None:
        self.redraw()

    def lines(self, width: int, height: int) -> list[Line]:
        return wrapped(self.status, width, most=height)
