"""The `roll` command, which rolls dice or a table and changes no game."""

import os

from hexcrawl_tui.basics.dice import Stream, is_dice, parse_labelled
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.basics.text import parse_int
from hexcrawl_tui.commands.output import say, say_json, warn

MAX_TIMES, MAX_THROWN = 100_000, 2_000_000  # rolls, and dice in all
Results = list[tuple[int, str]]  # the total and the text of each roll


def roll(words: list[str], campaign: str | None, times: str, seed: int | None, json: bool) -> None:
    what = " ".join(words).strip()
    stream = Stream(os.urandom(8).hex() if seed is None else seed, "roll")
    number = parse_int(times, "--times", 1, MAX_TIMES)
    library = None if campaign is None and is_dice(what) else _library(campaign, what)
    if library and (what in library.own or not is_dice(what)) and library.get(what):
        results = _roll_table(library, what, number, stream)
    else:
        results = _roll_dice(library, what, number, stream)
    if json:
        say_json([{"total": total, "text": text} for total, text in results])
    else:
        say(f"{total}: {text}" for total, text in results)


def _roll_table(library: Library, name: str, times: int, stream: Stream) -> Results:
    table, results = library[name], []
    faults: dict[str, None] = {}
    for _ in range(times):
        total, roller = table.dice.roll(stream), Roller(library, stream)
        row = roller.read(table, total)
        if roller.failure:
            raise Refusal(roller.failure)
        faults |= dict.fromkeys(roller.faults)
        results.append((total, row.text or row.name))
    for fault in faults:
        warn(fault)
    return results


def _roll_dice(library: Library | None, text: str, times: int, stream: Stream) -> Results:
    try:
        dice, label = parse_labelled(text)
    except Refusal:
        if library and not text[:2].strip("dD").isdigit():
            library[text]  # This refuses, and suggests a table.
        raise
    if times * len(dice.sides) > MAX_THROWN:
        raise Refusal(f"That is over {MAX_THROWN:,} dice in all. Roll fewer.")
    return [
        (dice.total(faces), f"{dice.text} [{' '.join(map(str, faces))}] {label}".rstrip())
        for faces in (dice.throw(stream) for _ in range(times))
    ]


def _library(campaign: str | None, name: str) -> Library:
    """Load the campaign's tables, or else those of the first rule set that has this one."""
    if campaign:
        from hexcrawl_tui.files.campaign.loading import load
        from hexcrawl_tui.files.user.folders import campaign_folder

        return load(campaign_folder(campaign)).tables
    from hexcrawl_tui.game.rules import NAMES, rule_set

    for rules in NAMES:
        if (library := Library({}, rule_set(rules).tables)).get(name):
            break
    return library
