"""`forecast`."""

import gc

from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import parse_int
from hexcrawl_tui.commands.output import say, say_json, show_progress
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.game.forecast.report import report_lines
from hexcrawl_tui.game.forecast.simulation import MAX_TRIPS
from hexcrawl_tui.store.store import Store


def forecast(campaign: str, hex: str, trips: str, pace: str | None, json: bool) -> None:
    goal, number = parse_hex(hex), parse_int(trips, "--trips", 1, MAX_TRIPS)
    store = Store(campaign_folder(campaign), stocking=False)
    simulation, shown = store.forecast(goal, number, pace), 0.0
    try:
        for done in simulation.run():
            if done >= shown + 0.01:
                show_progress("Forecasting", shown := done)
                gc.collect(0)  # Commands run with the collector off, and this one may run long.
    finally:
        show_progress("", 1)
    if json:
        say_json(simulation.outlook())
    else:
        say(report_lines(simulation.outlook()))
