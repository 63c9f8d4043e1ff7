"""Lists the numbers of a campaign's rules, each with what it means, and changes them."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import rtoml
from msgspec import Struct
from msgspec.structs import asdict

from hexcrawl_tui.basics.text import capitalize, fold, join_parts, parse_bool, parse_int
from hexcrawl_tui.files.editing.changes import Change, to_toml_value, typed_to_toml_value
from hexcrawl_tui.files.editing.house import parse_price, require_valid_house, without_house_rules
from hexcrawl_tui.files.toml.reading import KeyPath
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.game.rules.common.rule_set import COMMON
from hexcrawl_tui.game.rules.from_file.shape import FileHouse
from hexcrawl_tui.game.rules.steps.numbers import Adjustment
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.house import House, word_list

RuleValue = bool | int | float | str
_SPARSE = ("step", "modes", "conditions")  # Most of their keys do not apply to any one entry.
_OPERATIONS = {
    "set": "used instead", "times": "multiplies it", "plus": "added to it",
    "least": "the least it can be", "most": "the most it can be",
    "people": "the smallest party that this applies to",
    "feet": "the highest speed, in feet, that this applies to",
}  # fmt: skip
_COMMENTED_HEADER = re.compile(r"^\[([^][]+)\][ \t]*#[ \t]*(.+)", re.MULTILINE)


class HouseNumber(NamedTuple):
    """A number, dice or switch of the rules."""

    path: KeyPath  # within `[house]`
    name: str
    meaning: str
    value: RuleValue
    usual: RuleValue | None  # None if the rule set has no such thing


def house_numbers(campaign: Campaign, rule_file: str = "") -> list[HouseNumber]:
    """List all that can be changed. `rule_file` is the text of the campaign's, if it has one."""
    house, usual_house = campaign.house, without_house_rules(campaign).house
    usual, folder = dict(_single_values(usual_house)), campaign_rules(campaign).folder
    stated = _stated(house) | _stated(usual_house)
    comments = dict(_COMMENTED_HEADER.findall(rule_file))
    numbers = []
    for path, value in _single_values(house):
        if (path[0] not in _SPARSE or path[:3] in stated) and (words := _words(folder, path[:3])):
            name, meaning = _explained(house, path, *words)
            if comment := comments.get(str(path[0]), "").partition(";")[0].strip():
                meaning = f"{meaning} ({comment})" if path[-1] == "speed" else meaning
            numbers.append(HouseNumber(path, capitalize(name), meaning, value, usual.get(path)))
    return numbers


def _single_values(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, RuleValue]]:
    if isinstance(value, RuleValue):
        yield path, value
    elif isinstance(value, Adjustment):
        given = to_toml_value(value)
        yield from (((*path, key), given[key]) for key in _OPERATIONS if key in given)
    elif isinstance(value, Struct | Mapping) and path != ("tables",):
        for key, inner in (asdict(value) if isinstance(value, Struct) else value).items():
            yield from _single_values(inner, (*path, key))
    elif isinstance(value, tuple) and path[0] == "step":
        for index, inner in enumerate(value):
            yield from _single_values(inner, (*path, index))


def _stated(house: House) -> set[KeyPath]:
    """Collect the keys that each step, mode and condition is given, and each die that is rolled."""
    stated: set[KeyPath] = set()
    has_speeds = any("speed" in one for one in to_toml_value(house.modes).values())
    for table in _SPARSE:
        for name, entry in to_toml_value(getattr(house, table, {})).items():
            stated.update((table, name, key) for key in entry)
            if entry.get("kind") in ("chance", "die"):
                stated.add((table, name, "dice"))
            if table == "modes" and has_speeds:
                stated.add((table, name, "speed"))
    return stated


@cache
def _meanings(folder: Path) -> dict[str, list[str]]:
    return rtoml.load(folder / "meanings.toml") | rtoml.load(COMMON / "meanings.toml")


@lru_cache(maxsize=4096)
def _words(folder: Path, path: KeyPath) -> tuple[str, ...]:
    """Give a key's name and meaning, from the first pattern in `meanings.toml` that it fits."""
    for pattern, words in _meanings(folder).items():
        parts = pattern.split(".")
        if len(parts) == len(path) and all(map(fnmatchcase, map(str, path), parts)):
            return tuple(text.format(*path) for text in words)
    return ()


def _explained(house: House, path: KeyPath, name: str, meaning: str) -> tuple[str, str]:
    """Add what a rule file itself says of a column or a step."""
    if not isinstance(house, FileHouse):
        return name, meaning
    columns = {fold(column): text for column, text in house.columns.items()}
    if path[0] == "terrain":
        return name, columns.get(fold(str(path[2])), meaning)
    if path[0] != "step":
        return name, meaning
    step = house.step[str(path[1])]
    if (column := fold(str(getattr(step, str(path[2]))))) in columns:
        meaning = f"by terrain: {columns[column]}"
    if step.title and fold(step.title) != fold(str(path[1])):
        meaning = f"{meaning} ({step.title})"
    if len(path) == 5:
        adjustment = getattr(step, str(path[2]))[path[3]]
        people = f"{adjustment.people} people" if adjustment.people else ""
        cases = *word_list(adjustment.also), *word_list(adjustment.when)
        name = f"{name}, {cases[0] if cases else people or f'change {path[3]}'}"
        meaning = join_parts(_OPERATIONS[str(path[4])], adjustment.condition_text(), between=", ")
        if path[4] in ("people", "feet"):
            name += " (limit)"
    return name, meaning


def set_number(campaign: Campaign, number: HouseNumber, typed: str) -> list[Change]:
    """Override a number with what was typed. Blank, or the usual, goes back to the rule set's."""
    value = _parse(campaign, number, typed) if typed else number.usual
    path, new, usual = number.path, typed_to_toml_value(value), number.usual
    if len(path) > 3:  # `[house]` can replace a list, but not one of its items.
        new = _adjusted_number(campaign, path)
        usual = _adjusted_number(without_house_rules(campaign), path)
        if len(path) == 4:
            new[path[3]] = typed_to_toml_value(value)
        else:
            new[path[3]][path[4]] = typed_to_toml_value(value)
        new = typed_to_toml_value([part for part in new if part is not None])
    change = Change(("house", *path[:3]), None if new == usual else new)
    return require_valid_house(campaign, [change])


def _adjusted_number(campaign: Campaign, path: KeyPath) -> Any:
    """Give a step's number, with its adjustments, as TOML would hold it."""
    return to_toml_value(getattr(campaign.house, "step", {})).get(path[1], {}).get(path[2])


def _parse(campaign: Campaign, number: HouseNumber, typed: str) -> RuleValue:
    if isinstance(number.value, bool):
        return parse_bool(typed, number.name)
    if number.path == ("ration_price",):
        return parse_price(typed, number.name)
    # Only a rule file's numbers may also be fractions, dice or the names of columns.
    whole_only = isinstance(number.value, int) and not isinstance(campaign.house, FileHouse)
    is_text = isinstance(number.value, str) and (
        number.path[-1] == "dice" or number.path[0] not in ("terrain", "pace", *_SPARSE)
    )
    if whole_only or (re.fullmatch(r"[+-]?\d+", typed) and not is_text):
        return parse_int(typed, number.name, -1_000_000)
    return float(typed) if re.fullmatch(r"\d*\.\d+", typed) and not is_text else typed
