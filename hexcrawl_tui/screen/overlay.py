"""A full screen that is laid over the play screen for a while."""

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.lines import Line, Part, wrapped
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.state import ENTRY, GAME, ScreenState


class OverlayScreen(CommandScreen):
    """The panels beneath are not drawn again until it is closed."""

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        state.ask(None)
        state.say("")
        self._covered = state.covered
        self.end_peek = False  # on closing
        state.cover()

    def close(self) -> None:
        self.app.pop_screen()
        self.state.covered, self.state.notice = self._covered, ("", "text")
        if self.end_peek:
            self.state.show_to(players=True)
        self.state.announce(GAME)

    def advice(self) -> list[Part]:
        """What to do next, for when there is no notice."""
        raise NotImplementedError


class Notice(Panel):
    DEFAULT_CSS = "Notice { height: 2; }"
    watches = (GAME, ENTRY)

    def __init__(self, cover: OverlayScreen) -> None:
        super().__init__(cover.state)
        self._advice = cover.advice

    def lines(self, width: int, height: int) -> list[Line]:
        text, role = self.state.message
        return wrapped([(one_line(text), role)] if text else self._advice(), width, most=height)
