"""Lays a campaign's `[house]` over its rule set's defaults."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

import rtoml
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import suggest
from hexcrawl_tui.basics.tables import parse_range
from hexcrawl_tui.basics.text import find, fold, pick, slug, snake_case
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.problems import ProblemList
from hexcrawl_tui.files.toml.typed import Checks, read_as
from hexcrawl_tui.game.rules.common.rule_set import COMMON, RuleSet
from hexcrawl_tui.world.house import House, OwnStep
from hexcrawl_tui.world.terrain import Terrains

_OWN_CASE = {"supplies"}  # tables whose keys are shown as the GM wrote them


@cache
def defaults(folder: Path) -> dict[str, Any]:
    """The whole of `[house]` for the rule set in `folder`, as a campaign could write it."""
    values: dict[str, Any] = {}
    for path in (COMMON / "defaults.toml", COMMON / "flowers.toml", folder / "defaults.toml"):
        values = _merged(values, rtoml.loads(path.read_text(encoding="utf-8")))
    return values


def _merged(under: dict[str, Any], over: dict[str, Any], own_case: bool = False) -> dict[str, Any]:
    result = dict(under)
    for written, value in over.items():
        known = find(written, under) or find(snake_case(written), under)
        key = known or (written if own_case or not under else fold(written))
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            value = _merged(under[key], value, key in _OWN_CASE)
        result[key] = value
    return result


def read_house(
    rules: RuleSet, written: dict[str, Any], terrains: Terrains, used: Collection[str]
) -> House:
    """`used` are the terrains of the map's legend."""
    usual = defaults(rules.folder)
    if not written:
        house: House = read_as(usual, rules.house_type, CAMPAIGN)
        return house
    values = _merged(usual, written)
    known = {*terrains.sheets, *usual["terrain"], *usual["alias"], *used}
    _check_names(values, usual, known)
    if isinstance(values["terrain"], dict) and isinstance(values["alias"], dict):
        _borrow(values, usual, terrains)
    checks: Checks = {
        "dice": parse_dice,
        "range": parse_range,
        "terrain": lambda name: pick(name, sorted(known), "terrain"),
    }
    house = read_as(values, rules.house_type, CAMPAIGN, ("house",), checks)
    faults = ProblemList()
    house = _with_weather(_with_steps(house, rules, faults), faults)
    faults.refuse()
    return house


def _check_names(values: dict[str, Any], usual: dict[str, Any], terrains: set[str]) -> None:
    """A misspelt terrain or pace would otherwise pass for a new one that lacks its numbers."""
    faults = ProblemList()
    for table, known in (("terrain", terrains), ("alias", terrains), ("pace", usual.get("pace"))):
        if known and isinstance(values[table], dict):
            for name in sorted(values[table].keys() - known):
                close, what = suggest(name, sorted(known)), "pace" if table == "pace" else "terrain"
                if what == "terrain" or close.startswith("Did"):
                    faults.add(("house", table, name), f"there is no such {what}. {close}")
    faults.refuse()


def _borrow(values: dict[str, Any], usual: dict[str, Any], terrains: Terrains) -> None:
    """Numbers given for a terrain that has none are laid over those that it would borrow."""
    alias = {name: fold(to) if isinstance(to, str) else to for name, to in values["alias"].items()}
    given = values["terrain"]

    def whole(name: str, others: set[str]) -> Any:
        if name in usual["terrain"] or not isinstance(given[name], dict):
            return given[name]
        unaliased = {one: to for one, to in alias.items() if one == name or one not in added}
        lender = stand_in(name, others, unaliased, terrains)
        lent = whole(lender, others - {lender}) if lender else {}
        return _merged(lent if isinstance(lent, dict) else {}, given[name])

    added = given.keys() - usual["terrain"].keys()
    values["terrain"] = {name: whole(name, given.keys() - {name}) for name in given}
    values["alias"] = {name: to for name, to in alias.items() if name not in added}


def stand_in(
    name: str, numbered: Collection[str], alias: dict[str, str], terrains: Terrains
) -> str:
    """The terrain whose numbers `name` uses, by alias or by what it is like. Nothing if none."""
    for _ in range(20):
        if isinstance(to := alias.get(name), str) and to != name:
            name = to
        elif name in numbered:
            return name
        elif name in terrains.sheets:
            name = terrains.sheets[name].like
    return ""


def optional_steps(rules: RuleSet) -> list[str]:
    """The keys that `skip` may list."""
    return sorted({step.key for steps in rules.actions.values() for step in steps if step.optional})


def _with_steps(house: House, rules: RuleSet, faults: ProblemList) -> House:
    every = [step for steps in rules.actions.values() for step in steps]
    optional = optional_steps(rules)
    skip = [
        faults.attempt(("house", "skip"), pick, key, optional, "step that can be skipped called")
        for key in house.skip
    ]
    steps: list[OwnStep] = []
    for number, own in enumerate(house.steps):
        place = ("house", "steps", number)
        action = faults.attempt((*place, "action"), pick, own.action, rules.actions, "action")
        if slug(own.name) in {step.key for step in every} | {slug(one.name) for one in steps}:
            faults.add((*place, "name"), f'there is a step "{own.name}" already. Rename this one.')
        if action:
            keys = ["start", *(step.key for step in rules.actions[action])]
            keys += [slug(one.name) for one in steps if one.action == action]
            after = own.after and faults.attempt(
                (*place, "after"), pick, slug(own.after), keys, "step"
            )
            steps.append(replace(own, action=action, after=after or ""))
    return replace(house, skip=tuple(filter(None, skip)), steps=tuple(steps))


def _with_weather(house: House, faults: ProblemList) -> House:
    weather, effects = house.weather, {}
    kinds = weather.kinds
    seasons = ["spring", "summer", "autumn", "winter", *(s.name for s in house.calendar.seasons)]
    for name in weather.flowers:
        faults.attempt(("house", "weather", "flowers", name), pick, name, seasons, "season")
    for name, effect in weather.effects.items():
        if kind := faults.attempt(("house", "weather", "effects"), pick, name, kinds, "weather"):
            effects[kind] = effect
    return replace(house, weather=replace(weather, effects=effects))
