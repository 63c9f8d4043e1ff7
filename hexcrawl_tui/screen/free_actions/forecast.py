"""Shows what would happen on a journey to the cursor's hex."""

from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.forecast.outlook import Outlook, report_lines
from hexcrawl_tui.game.forecast.simulation import TRIPS
from hexcrawl_tui.game.rules.common.rule_set import Progress
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.page import Page
from hexcrawl_tui.screen.dialogs.progress import ProgressDialog
from hexcrawl_tui.screen.lines import Line, heading


def forecast(screen: CommandScreen) -> None:
    app, state, store = screen.app, screen.state, screen.state.store
    if state.cursor == state.view.land.here:
        raise Refusal("Move the cursor to where the party might go, then press this again.")
    simulation = store.forecast(state.cursor, TRIPS, players=state.players)
    title = f"Forecast to {state.view.land.label(state.cursor)}"

    def job(progress: Progress) -> Outlook:
        for done in simulation.run():
            progress("Playing the journey many times", done)
        return simulation.outlook()

    def show(outlook: Outlook) -> None:
        app.show_dialog(Page(title, partial(_lines, outlook)))

    app.show_dialog(ProgressDialog(title, job, show))


def _lines(outlook: Outlook, width: int) -> Iterator[Line]:
    """Colour the report. A line after a blank one is a pace's name, and `#`s are a bar."""
    before = None
    for line in report_lines(outlook, max(width, 30)):
        words = line.rstrip("#")
        bar = line[len(words) :]
        yield heading(line, width) if before == "" else ((words, "text"), (bar, "accent"))
        before = line
