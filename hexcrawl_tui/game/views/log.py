"""Filters the log: for the players, and after the world has been made anew."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexcrawl_tui.world.journal import Entry, action_of


def current_entries(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Yield entries, less the places and the dice of a world that has since been made anew."""
    for entry in entries:
        if entry.anew:
            break
        yield entry
    for entry in entries:
        from_action = entry.roll is not None and action_of(entry.roll.id) >= 0
        if not (entry.anew or from_action or entry.kind in ("event", "discovery")):
            yield entry


def for_players(entry: Entry) -> Entry:
    """Strip an entry of the true hex, the GM's note, and anything secret in its roll."""
    if roll := entry.roll:
        roll = replace(roll, id="", dc=None if roll.blind else roll.dc)
    return replace(entry, at=entry.believed, gm="", roll=roll)
