"""Evenings: the parts of the journal, one for each sitting of play."""

from collections.abc import Iterable
from typing import NamedTuple

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.journal import Entry

EVENING = "evening"  # the action that begins one
FIRST = "Evening 1"


class Evening(NamedTuple):
    name: str
    entries: list[Entry]  # oldest first


def begin_evening(play: Play) -> None:
    """Begin the next evening, which may be given a `name`."""
    play.game.evening += 1
    name = one_line((play.given("name") or "")[:80])
    play.tell(f"Evening {play.game.evening}" + (f": {name}" if name else ""), "evening")


def evenings(log: Iterable[Entry]) -> Iterable[Evening]:
    """Split a log into evenings, both newest first. It is read only as far as is needed."""
    entries: list[Entry] = []
    for entry in log:
        if entry.kind == EVENING:
            yield Evening(entry.text, entries[::-1])
            entries = []
        else:
            entries.append(entry)
    yield Evening(FIRST, entries[::-1])
