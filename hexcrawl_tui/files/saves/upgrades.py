"""Reads saved data of any age as today's types, and refuses data that is newer than they are.

Saved data is never rewritten: the history holds patches of the game in whatever shape it then had.
So to rename, move or drop a saved field, add a function to one of the lists here. It must know the
old shape by sight, return any other unchanged, and not alter its argument.
"""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import TypeVar

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves.splices import Data

T = TypeVar("T")
Upgrade = Callable[[Data], Data]

_PARTY_KEYS = (
    "at", "believed", "rations", "lost", "boat", "bearing", "supplies", "trail", "believed_trail",
    "members", "recruits", "plan",
)  # fmt: skip
_STATE_KEYS = "cleared", "unrolled", "secret"


def _group_the_party(game: Data) -> Data:
    """Move the party's keys into `party`. Format 1 has them among the game's own."""
    if "at" not in game:
        return game
    others = {key: value for key, value in game.items() if key not in _PARTY_KEYS}
    return others | {"party": {key: game[key] for key in _PARTY_KEYS if key in game}}


def _part_the_sites(changes: Data) -> Data:
    """Split each of the old `sites` into what is true of the hex and what the party has learnt."""
    if "sites" not in changes:
        return changes
    others = {key: value for key, value in changes.items() if key != "sites"}
    try:
        sites = msgspec.convert(changes["sites"], dict[str, dict[str, object] | None])
    except msgspec.ValidationError:
        return others | {"hex_states": changes["sites"]}  # to be reported as damage
    states, exploration = {}, {}
    for hex, site in sites.items():
        fields = site.items() if site else ()
        states[hex] = {key: value for key, value in fields if key in _STATE_KEYS} or None
        exploration[hex] = {key: value for key, value in fields if key not in _STATE_KEYS} or None
    return others | {"hex_states": states, "party_exploration": exploration}


GAME_UPGRADES: list[Upgrade] = [_group_the_party]  # of the whole game, oldest first
WORLD_UPGRADES: list[Upgrade] = [_part_the_sites]  # of changes that `WorldChanges` rejects

_WORLD_FIELDS = "changes", "world", "unworld"  # where records hold changes to the world
_UNKNOWN = r"(?a)unknown field `\w+`|Invalid enum value '[\w -]+'|`array` of at most"


class NewerSave(Refusal):
    """A save that holds what this version would erase."""

    def __init__(self, path: Path, sign: str) -> None:
        super().__init__(
            f"{path} was saved by a newer hexcrawl ({sign}). "
            "Upgrade to open it. Nothing has been changed."
        )


def upgraded_game(game: Data) -> Data:
    return _upgraded(game, GAME_UPGRADES)


def upgraded_record(record: Data) -> Data:
    return record | {
        name: _upgraded(record[name], WORLD_UPGRADES)
        for name in _WORLD_FIELDS
        if isinstance(record.get(name), dict)
    }


def _upgraded(data: Data, upgrades: Sequence[Upgrade]) -> Data:
    return reduce(lambda so_far, upgrade: upgrade(so_far), upgrades, data)


def convert(data: Data, kind: type[T], path: Path) -> T:
    """Convert saved data. Raises `NewerSave` for what is unknown, and msgspec's for damage."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        if re.search(_UNKNOWN, str(error)):
            raise NewerSave(path, str(error).partition(" - at ")[0]) from None
        raise
