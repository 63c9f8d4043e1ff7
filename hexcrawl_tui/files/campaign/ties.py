"""Finds the names and hexes in a campaign's situation and keys that lead nowhere."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import asdict

from hexcrawl_tui.basics.errors import suggest
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.campaign.map_reading import INNER_KEYS
from hexcrawl_tui.files.toml.reading import KeyPath
from hexcrawl_tui.world.specs import HEX_KEYS, KINDS
from hexcrawl_tui.world.true_map import TrueMap

# What each key names, in whichever spec has it.
NAMING_KEYS = {
    "faction": "factions", "rival": "factions", "sets_back": "factions",
    "person": "people", "leader": "people", "thread": "threads", "opens": "threads",
    "needs": "threads",
}  # fmt: skip


def loose_ties(true_map: TrueMap, endless: bool) -> Iterator[tuple[KeyPath, str]]:
    """Yield the place and the message for each. On an `endless` map any hex may come to be."""
    campaign, known = true_map.campaign, true_map.stored_situation
    for place, key, value in _references(true_map):
        if key in HEX_KEYS and not endless and not true_map.terrain(Hex(value)):
            yield place, f"{campaign.label(Hex(value))} is not on the map. Draw it, or correct it."
        elif key in NAMING_KEYS and value not in (names := known.of_kind(NAMING_KEYS[key])):
            what = KINDS[NAMING_KEYS[key]]
            if campaign.solo:  # The names are secrets from whoever is reading.
                yield place, f"no {what} has that name. Correct it."
            else:
                yield place, f'no {what} is called "{value}". {suggest(value, names)}'
    for name, thread in campaign.situation.threads.items():
        if thread.about and not thread.false:
            wanted, hex = fold(thread.about), Hex(thread.hex)
            steps = (step for one in known.factions.values() for step in one.clock)
            coming = [step.feature for step in steps if step.feature and hex in ("", step.hex)]
            there = [*(true_map.stored_key(hex).features if hex else ()), *coming]
            is_anywhere = not hex and wanted in campaign.feature_hexes
            if not is_anywhere and all(fold(one.name) != wanted for one in there):
                where = " in its hex" if hex else ""
                yield ("threads", name, "about"), f"no feature{where} has that name. Correct it."


def _references(true_map: TrueMap) -> Iterator[tuple[KeyPath, str, str]]:
    campaign = true_map.campaign
    for part, things in asdict(campaign.situation).items():
        for name, one in things.items() if isinstance(things, dict) else enumerate(things):
            yield from _within(one, (part, name))
    for hex, key in campaign.keys.items():
        yield from _within(key, ("hexes", campaign.label(hex)))


def _within(spec: Struct, place: KeyPath) -> Iterator[tuple[KeyPath, str, str]]:
    """Yield the place, the key and the value of each name or hex in a spec, at any depth."""
    for key in _keys_to_follow(type(spec)):
        if value := getattr(spec, key):
            is_list = isinstance(value, tuple)
            for number, item in enumerate(value if is_list else [value]):
                at = (*place, key, number) if is_list else (*place, key)
                if isinstance(item, Struct):
                    yield from _within(item, at)
                else:
                    yield at, key, item


@cache
def _keys_to_follow(kind: type[Struct]) -> list[str]:
    wanted = {*NAMING_KEYS, *HEX_KEYS, *INNER_KEYS}
    return [key for key in kind.__struct_fields__ if key in wanted]
