"""The commands that play a campaign or read it: `do`, `export` and `forecast`."""

import gc
import os
import re
import shlex
import sys
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal, StockOnHold
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import fold, parse_int, pick
from hexcrawl_tui.commands.output import say, say_json, show_progress, warn
from hexcrawl_tui.files.saves.records import Input, Pairs
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.game.views.wording import log_line
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.journal import Entry

_FILLING = (
    "An earlier version made this campaign, and never stored what is in the hexes that nobody has "
    "entered. They will read as before, unless their tables or terrain have changed."
)


def do(campaign: str, action: str, answers: list[str], gm: bool) -> None:
    """Play one action or, if `action` is `-`, one from each line of standard input."""
    if action == "-" and answers:
        raise Refusal("With -, the actions and their answers come from standard input.")
    with Store(campaign_folder(campaign), writing=True) as store:
        for number, line in enumerate(sys.stdin if action == "-" else [""], 1):
            try:
                words = _split_line(line) if action == "-" else [action, *answers]
                lines = _play(store, words, is_player(store, gm)) if words else []
                store.write()
            except Refusal as refusal:
                where = f"Line {number}: " if action == "-" else ""
                raise Refusal(f"{where}{refusal}") from None
            say(lines)
            sys.stdout.flush()
        warn_if_on_hold(store)


def is_player(store: Store, gm: bool) -> bool:
    """Whether a player is asking. A solo player is told no secret without `--gm`."""
    return store.view(players=True).solo and not gm


def warn_if_on_hold(store: Store) -> None:
    if store.campaign.stock.on_hold:
        warn(str(StockOnHold()))


def fill_for_script(store: Store) -> bool:
    """Fill hexes that are on hold, and say so, unless 0.1.0 played there. Returns whether it did.

    A script cannot be asked, and one that starts on a campaign from 0.1.0's `new` must still work.
    """
    if not store.campaign.stock.on_hold or store.save.began_in_format_1():
        return False
    warn(f"{_FILLING} {store.fill_hexes()}")
    return True


def _split_line(line: str) -> list[str]:
    line = line.removeprefix("\ufeff").strip()
    if not line.startswith("#") and re.search("[\0\udc80-\udcff]", line):  # undecoded bytes
        raise Refusal("It is not UTF-8 text. Save the script, or pipe it, as UTF-8.")
    try:
        return [] if line.startswith("#") else shlex.split(line)
    except ValueError:
        raise Refusal('A quotation mark is not closed. Write text="Bryn\'s idea".') from None


def _play(store: Store, words: list[str], for_players: bool) -> list[str]:
    """Play an action with its answers, and return the lines to print."""
    action, pairs = fold(words[0]), tuple(map(_parse_answer, words[1:]))
    without_answers = {"undo": store.undo, "redo": store.redo, "stock": store.fill_hexes}
    if action in without_answers:
        if pairs:
            raise Refusal(f"{action} takes no answers.")
        return [without_answers[action]()]
    if action in ("reroll", "overrule"):
        entries = _change_roll(store, action, pairs, for_players)
    else:
        try:
            entries = store.play(Input(action, pairs), players=for_players)
        except StockOnHold:
            if not fill_for_script(store):
                raise
            entries = store.play(Input(action, pairs), players=for_players)
    return list(map(log_line, store.view(for_players).visible_entries(entries)))


def _parse_answer(word: str) -> tuple[str, str]:
    key, equals, value = word.partition("=")
    if not (key and equals):
        raise Refusal(f'Write an answer as KEY=VALUE, such as bearing=S, not "{word[:80]}".')
    return key, value


def _change_roll(store: Store, action: str, pairs: Pairs, for_players: bool) -> list[Entry]:
    """Play `reroll roll=navigate`, or `overrule navigate=15`."""
    if len(pairs) != 1 or not pairs[0][1] or (action == "reroll" and fold(pairs[0][0]) != "roll"):
        raise Refusal("Name one roll, as in: reroll roll=navigate, or: overrule navigate=15")
    key, answer = (pairs[0][1], "") if action == "reroll" else pairs[0]
    shown = (one for one in reversed(store.changeable_rolls()) if one.public or not for_players)
    rolls = {entry.roll.key: entry for entry in shown if entry.roll}
    return store.change_roll(rolls[pick(key, rolls, "roll in the last action called")], answer)


def export(
    campaign: str, what: str, to: str, gm: bool, days: str | None, evening: str | None, force: bool
) -> None:
    from hexcrawl_tui.files import exporters

    store = Store(campaign_folder(campaign))
    path = Path(os.path.expanduser(to))  # noqa: PTH111 (never raises)
    if gm and what == "key" and store.campaign.stock.on_hold:  # The key must be whole.
        say([store.fill_hexes()])
    warn_if_on_hold(store)
    span = exporters.Span(days or "", evening or "")
    format = exporters.export(store.view(players=not gm), what, path, store.folder, span, force)
    reader = "It has the GM's secrets." if gm else "It is safe for players."
    say([f"Wrote the {what} to {path}, as {format.name}. {reader}"])


def forecast(campaign: str, hex: str, trips: str, pace: str | None, json: bool) -> None:
    from hexcrawl_tui.game.forecast.outlook import report_lines
    from hexcrawl_tui.game.forecast.simulation import MAX_TRIPS

    goal, number = parse_hex(hex), parse_int(trips, "--trips", 1, MAX_TRIPS)
    store = Store(campaign_folder(campaign), keep_stock=False)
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
