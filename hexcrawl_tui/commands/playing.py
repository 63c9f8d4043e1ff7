"""`do` and `show`."""

import re
import shlex
import sys
from collections.abc import Iterable

from hexcrawl_tui.basics.errors import Refusal, StockOnHold
from hexcrawl_tui.basics.text import fold, pick
from hexcrawl_tui.commands.output import say, say_json
from hexcrawl_tui.files.saves.records import Input, Pairs
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.game.views import data, prose
from hexcrawl_tui.game.views.wording import log_line
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.journal import Entry


def do(campaign: str, action: str, answers: list[str], gm: bool) -> None:
    if action == "-" and answers:
        raise Refusal("With -, the actions and their answers come from standard input.")
    with Store(campaign_folder(campaign), writing=True) as store:
        for number, line in enumerate(sys.stdin if action == "-" else [""], 1):
            try:
                words = _words(line) if action == "-" else [action, *answers]
                lines = _play(store, words, _veiled(store, gm)) if words else []
                store.write()
            except Refusal as refusal:
                raise Refusal(f"Line {number}: " * (action == "-") + str(refusal)) from None
            say(lines)
            sys.stdout.flush()
        mention_unstored(store)


def _veiled(store: Store, gm: bool) -> bool:
    """Whether a player is asking. A solo player is told no secret without `--gm`."""
    return store.view(players=True).solo and not gm


def mention_unstored(store: Store) -> None:
    if store.campaign.stock.on_hold:
        print(StockOnHold(), file=sys.stderr)


def _words(line: str) -> list[str]:
    line = line.removeprefix("\ufeff").strip()
    if not line.startswith("#") and re.search("[\0\udc80-\udcff]", line):  # undecoded bytes
        raise Refusal("It is not UTF-8 text. Save the script, or pipe it, as UTF-8.")
    try:
        return [] if line.startswith("#") else shlex.split(line)
    except ValueError:
        raise Refusal('A quotation mark is not closed. Write text="Bryn\'s idea".') from None


def _play(store: Store, words: list[str], for_players: bool) -> list[str]:
    action, pairs = fold(words[0]), tuple(map(_pair, words[1:]))
    entries: Iterable[Entry]
    plain = {"undo": store.undo, "redo": store.redo, "stock": store.fill_hexes}
    if action in plain:
        if pairs:
            raise Refusal(f"{action} takes no answers.")
        return [plain[action]()]
    if action in ("reroll", "overrule"):
        entries = _rule(store, action, pairs, for_players)
    else:
        entries = store.play(Input(action, pairs), players=for_players)
    return list(map(log_line, store.view(for_players).visible_entries(entries)))


def _pair(word: str) -> tuple[str, str]:
    key, equals, value = word.partition("=")
    if not (key and equals):
        raise Refusal(f'Write an answer as KEY=VALUE, such as bearing=S, not "{word[:80]}".')
    return key, value


def _rule(store: Store, action: str, pairs: Pairs, for_players: bool) -> list[Entry]:
    """`reroll roll=navigate`, or `overrule navigate=15`."""
    if len(pairs) != 1 or not pairs[0][1] or (action == "reroll" and fold(pairs[0][0]) != "roll"):
        raise Refusal("Name one roll, as in: reroll roll=navigate, or: overrule navigate=15")
    key, answer = (pairs[0][1], "") if action == "reroll" else pairs[0]
    shown = (
        entry for entry in reversed(store.changeable_rolls()) if entry.public or not for_players
    )
    rolls = {entry.roll.key: entry for entry in shown if entry.roll}
    return store.change_roll(rolls[pick(key, rolls, "roll in the last action called")], answer)


def show(campaign: str, what: str, players: bool, gm: bool, json: bool) -> None:
    store = Store(campaign_folder(campaign))
    mention_unstored(store)
    view = store.view(players or _veiled(store, gm))
    name = "land" if what == "map" else what
    if json:
        say_json(getattr(data, name)(view))
    elif what == "tables" and view.players:
        say(["The tables are the GM's." + " To see them, add --gm." * (not players)])
    else:
        say(getattr(prose, name)(view))
