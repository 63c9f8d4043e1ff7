"""`roll`."""

import os
import sys

from hexcrawl_tui.basics.dice import Stream, is_dice, parse_labelled
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.basics.text import parse_int, printable
from hexcrawl_tui.commands.output import say, say_json

MAX_TIMES, MAX_THROWN = 100_000, 2_000_000  # rolls, and dice in all


def roll(words: list[str], campaign: str | None, times: str, seed: int | None, json: bool) -> None:
    what = " ".join(words).strip()
    stream = Stream(os.urandom(8).hex() if seed is None else seed, "roll")
    number, results = parse_int(times, "--times", 1, MAX_TIMES), []
    library = None if campaign is None and is_dice(what) else _library(campaign, what)
    own = library and (what in library.own or not is_dice(what))
    if library and own and (table := library.get(what)):
        faults: dict[str, None] = {}
        for _ in range(number):
            total, roller = table.dice.roll(stream), Roller(library, stream)
            row = roller.read(table, total)
            if roller.failure:
                raise Refusal(roller.failure)
            faults |= dict.fromkeys(roller.faults)
            results.append((total, row.text or row.name))
        for fault in faults:
            print(printable(fault), file=sys.stderr)
    else:
        try:
            dice, label = parse_labelled(what)
        except Refusal:
            if library and not what[:2].strip("dD").isdigit():
                library[what]  # refuses, and suggests a table
            raise
        if number * len(dice.sides) > MAX_THROWN:
            raise Refusal(f"That is over {MAX_THROWN:,} dice in all. Roll fewer.")
        for _ in range(number):
            faces = dice.throw(stream)
            text = f"{dice.text} [{' '.join(map(str, faces))}] {label}"
            results.append((dice.total(faces), text.rstrip()))
    if json:
        say_json([{"total": total, "text": text} for total, text in results])
    else:
        say(f"{total}: {text}" for total, text in results)


def _library(campaign: str | None, name: str) -> Library:
    """The campaign's tables, or else those of the first rule set that has this one."""
    if campaign:
        from hexcrawl_tui.files.campaign.loading import load
        from hexcrawl_tui.files.user.folders import campaign_folder

        return load(campaign_folder(campaign)).tables
    from hexcrawl_tui.game.rules import NAMES, rule_set

    for rules in NAMES:
        if (library := Library({}, rule_set(rules).tables)).get(name):
            break
    return library
