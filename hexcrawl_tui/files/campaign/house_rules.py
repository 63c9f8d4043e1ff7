"""Lays a campaign's `[house]` over its rule set's defaults."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache, lru_cache

import rtoml
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import FileProblems, suggest
from hexcrawl_tui.basics.tables import parse_range
from hexcrawl_tui.basics.text import find, fold, pick, slug, snake_case
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.problems import ProblemList
from hexcrawl_tui.files.toml.reading import Checks, KeyPath, TomlTable, read_as
from hexcrawl_tui.game.rules import NAMES, rule_set
from hexcrawl_tui.game.rules.common.rule_set import COMMON, RuleSet
from hexcrawl_tui.world.grid import Terrains, parse_size
from hexcrawl_tui.world.house import House, OwnStep

_OWN_CASE = {"supplies", "conditions", "step"}  # tables whose keys are shown as the GM wrote them


@cache
def _common_defaults() -> TomlTable:
    return _merged(rtoml.load(COMMON / "defaults.toml"), rtoml.load(COMMON / "flowers.toml"))


@lru_cache(maxsize=8)
def defaults(rules: RuleSet) -> TomlTable:
    """Give a rule set's default `[house]`, as a campaign could write it."""
    return _merged(_common_defaults(), dict(rules.own_defaults()))


def _merged(under: TomlTable, over: TomlTable, own_case: bool = False) -> TomlTable:
    """Lay one table over another, at every depth, matching keys in any letter case."""
    result = dict(under)
    for written, value in over.items():
        known = find(written, under) or find(snake_case(written), under)
        key = known or (written if own_case or not under else fold(written))
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            value = _merged(under[key], value, key in _OWN_CASE)
        result[key] = value
    return result


def read_house(
    rules: RuleSet, written: TomlTable, terrains: Terrains, used: Collection[str]
) -> House:
    """Build the house rules from a `written` `[house]`. `used` are the terrains of the legend."""
    standard = defaults(rules)
    if not written:
        return read_as(standard, rules.house_type, CAMPAIGN)
    values = _merged(standard, written)
    known = {*terrains.specs, *standard["terrain"], *standard["alias"], *used}
    _check_names(values, standard, known)
    if isinstance(values["terrain"], dict) and isinstance(values["alias"], dict):
        _inherit_numbers(values, standard, terrains)
    return _checked(values, rules, known, CAMPAIGN, ("house",))


def read_own_house(
    rules: RuleSet, written: TomlTable, terrains: Terrains, used: Collection[str]
) -> House:
    """Build a campaign's house rules. If they are left from another rule set, say so."""
    try:
        return read_house(rules, written, terrains, used)
    except FileProblems as error:
        fitting = (name for name in NAMES if _fits(rule_set(name), written, terrains, used))
        if not (other := next(fitting, "")):
            raise
        first, *rest = error.problems
        hint = f" If this is left from the {other} rules, remove it: the rules are {rules.name}."
        raise FileProblems(first._replace(message=first.message + hint), *rest) from None


def _fits(rules: RuleSet, written: TomlTable, terrains: Terrains, used: Collection[str]) -> bool:
    with suppress(FileProblems):
        read_house(rules, written, terrains, used)
        return True
    return False


def check_rule_file(rules: RuleSet, terrains: Terrains, used: Collection[str], file: str) -> None:
    """Refuse a campaign's own rule file, with every mistake that can be found in it."""
    values = defaults(rules)
    named = (values[key] for key in ("terrain", "alias") if isinstance(values[key], dict))
    _checked(values, rules, {*terrains.specs, *used}.union(*named), file, ())


def _checked(
    values: TomlTable, rules: RuleSet, terrains: set[str], file: str, place: KeyPath
) -> House:
    checks: Checks = {
        "dice": parse_dice,
        "range": parse_range,
        "size": parse_size,
        "terrain": lambda name: pick(name, sorted(terrains), "terrain"),
    }
    house = read_as(values, rules.house_type, file, place, checks)
    problems = ProblemList()
    for keys, message in rules.faults(house, terrains):
        problems.add((*place, *keys), message, file)
    problems.raise_if_any()
    house = _with_weather(_with_steps(house, rules.under(house), problems), problems)
    problems.raise_if_any()
    return house


def _check_names(values: TomlTable, standard: TomlTable, terrains: set[str]) -> None:
    """Refuse a misspelt terrain or pace, which would pass for a new one that lacks its numbers."""
    problems = ProblemList()
    names = {"terrain": terrains, "alias": terrains, "pace": standard.get("pace")}
    for table, known in names.items():
        if known and isinstance(values[table], dict):
            for name in sorted(values[table].keys() - known):
                what = "pace" if table == "pace" else "terrain"
                close = suggest(name, sorted(known))
                if what == "terrain" or close.startswith("Did"):
                    problems.add(("house", table, name), f"there is no such {what}. {close}")
    problems.raise_if_any()


def _inherit_numbers(values: TomlTable, standard: TomlTable, terrains: Terrains) -> None:
    """Complete the numbers that the GM gives a new terrain with those of its stand-in."""
    alias = {name: fold(to) if isinstance(to, str) else to for name, to in values["alias"].items()}
    given = values["terrain"]

    def complete(name: str, others: set[str]) -> object:
        if name in standard["terrain"] or not isinstance(given[name], dict):
            return given[name]
        unaliased = {one: to for one, to in alias.items() if one == name or one not in added}
        parent = stand_in(name, others, unaliased, terrains)
        inherited = complete(parent, others - {parent}) if parent else {}
        return _merged(inherited if isinstance(inherited, dict) else {}, given[name])

    added = given.keys() - standard["terrain"].keys()
    values["terrain"] = {name: complete(name, given.keys() - {name}) for name in given}
    values["alias"] = {name: to for name, to in alias.items() if name not in added}


def stand_in(
    name: str, numbered: Collection[str], alias: dict[str, str], terrains: Terrains
) -> str:
    """Find the terrain whose numbers `name` uses, by alias or by what it is like, or else ""."""
    for _ in range(20):
        if isinstance(to := alias.get(name), str) and to != name:
            name = to
        elif name in numbered:
            return name
        elif name in terrains.specs:
            name = terrains.specs[name].like
    return ""


def optional_steps(rules: RuleSet) -> list[str]:
    """List the keys of the steps that can be skipped."""
    return sorted({step.key for steps in rules.actions.values() for step in steps if step.optional})


def _with_steps(house: House, rules: RuleSet, problems: ProblemList) -> House:
    """Check the names in `skip` and in the GM's own steps, and spell them as the rules do."""
    every = [step for steps in rules.actions.values() for step in steps]
    optional = optional_steps(rules)
    skip = [
        problems.attempt(("house", "skip"), pick, key, optional, "step that can be skipped called")
        for key in house.skip
    ]
    steps: list[OwnStep] = []
    for number, own in enumerate(house.steps):
        place = ("house", "steps", number)
        named = own.action or rules.travel_action
        action = problems.attempt((*place, "action"), pick, named, rules.actions, "action")
        if slug(own.name) in {step.key for step in every} | {slug(one.name) for one in steps}:
            message = f'there is a step "{own.name}" already. Rename this one.'
            problems.add((*place, "name"), message)
        if action:
            keys = ["start", *(step.key for step in rules.actions[action])]
            keys += [slug(one.name) for one in steps if one.action == action]
            after = None
            if own.after:
                after = problems.attempt((*place, "after"), pick, slug(own.after), keys, "step")
            steps.append(replace(own, action=action, after=after or ""))
    return replace(house, skip=tuple(filter(None, skip)), steps=tuple(steps))


def _with_weather(house: House, problems: ProblemList) -> House:
    """Check the names of seasons and kinds of weather, and spell the kinds as the rules do."""
    weather, effects = house.weather, {}
    kinds = weather.kinds
    seasons = ["spring", "summer", "autumn", "winter", *(s.name for s in house.calendar.seasons)]
    for name in weather.flowers:
        problems.attempt(("house", "weather", "flowers", name), pick, name, seasons, "season")
    for name, effect in weather.effects.items():
        if kind := problems.attempt(("house", "weather", "effects"), pick, name, kinds, "weather"):
            effects[kind] = effect
    return replace(house, weather=replace(weather, effects=effects))
