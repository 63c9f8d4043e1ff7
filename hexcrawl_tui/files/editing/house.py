"""Edits the house rules: the steps, the calendar, the supplies, and a copy of the rule file."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import find, fold, listing, pick, slug
from hexcrawl_tui.files.campaign.house_rules import optional_steps, read_house
from hexcrawl_tui.files.campaign.rule_files import FOLDER, own_rule_files
from hexcrawl_tui.files.editing.changes import (
    Change,
    apply_changes,
    at_index,
    build_spec,
    differences,
    require_name,
    revised,
    to_toml_value,
    typed_name,
    typed_to_toml_value,
)
from hexcrawl_tui.files.toml.reading import parse_toml
from hexcrawl_tui.game.rules import IN_FILES, IN_PYTHON, campaign_rules, shipped_file
from hexcrawl_tui.world.calendar import Month, Season, SeasonKind
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import Terrains
from hexcrawl_tui.world.house import OwnStep, Supply, WeatherEffect

_SEASON = re.compile(r"(.+?),? +(\d{1,7})(?: days?)?(?:,? +(?:like )?(\w+))?")
UNDO_LABEL = "taking a rule file"


def require_valid_house(
    campaign: Campaign, changes: list[Change], terrains: Terrains | None = None
) -> list[Change]:
    """Return the `changes` to `[house]`, or refuse if the rules that they make would not load."""
    whole = [Change(("house",), campaign.spec.house), *(Change(*one[:2]) for one in changes)]
    (text,) = apply_changes({}, whole).values()
    written, used = parse_toml(text, "")["house"], set(campaign.grid.legend.values())
    house = read_house(campaign_rules(campaign), written, terrains or campaign.terrains, used)
    for step in house.steps:
        if step.table:
            campaign.tables[step.table]  # refuses an unknown name
    start = campaign.spec.start.season
    if start and not find(start, (season.name for season in house.calendar.seasons)):
        raise Refusal(f'The campaign starts in "{start}". Keep that season, or change the start.')
    return changes


def without_house_rules(campaign: Campaign) -> Campaign:
    """Return the campaign under its rule set's defaults, to compare with."""
    return replace(campaign, house=read_house(campaign_rules(campaign), {}, campaign.terrains, ()))


def parse_price(typed: str, what: str) -> float:
    """Read a typed number of gold, which may have a decimal point or comma."""
    if not re.fullmatch(r"\d{1,6}|\d{0,6}[.,]\d{1,2}", typed.strip()):
        raise Refusal(f'{what} takes a number of gold, such as 2 or 0.5, not "{typed[:80]}".')
    return float(typed.replace(",", "."))


def skip_step(campaign: Campaign, step: str, skip: bool = True) -> list[Change]:
    """Leave one of the rule set's steps out of the checklist, or put it back."""
    optional = optional_steps(campaign_rules(campaign).under(campaign.house))
    key = pick(step, optional, "step that can be skipped called")
    old = campaign.house.skip
    if skip == (key in old):
        return []
    new = (*old, key) if skip else tuple(other for other in old if other != key)
    return differences(("house", "skip"), old, new)


def add_step(campaign: Campaign, /, **fields: object) -> list[Change]:
    """Add a step of the GM's own, from the fields of `OwnStep`."""
    step = build_spec(OwnStep, fields | {"name": require_name(typed_name(fields), "step")})
    rules = campaign_rules(campaign).under(campaign.house)
    if step.action == rules.travel_action:  # The default is left unwritten.
        step = revised(step, {"action": None})
    change = Change(("house", "steps", len(campaign.house.steps)), to_toml_value(step))
    return require_valid_house(campaign, [change])


def edit_step(campaign: Campaign, index: int, /, **fields: object) -> list[Change]:
    """Change a step of the GM's own. Steps that come after a renamed one still do."""
    old = at_index(campaign.house.steps, index, "step")
    new = revised(old, fields)
    key = slug(require_name(new.name, "step"))
    changes = differences(("house", "steps", index), old, new)
    return require_valid_house(campaign, changes + _move_followers(campaign, old, key))


def remove_step(campaign: Campaign, index: int) -> list[Change]:
    """Remove a step of the GM's own. Steps that came after it take its place."""
    old = at_index(campaign.house.steps, index, "step")
    return [*_move_followers(campaign, old, old.after), Change(("house", "steps", index), None)]


def _move_followers(campaign: Campaign, step: OwnStep, after: str) -> list[Change]:
    return [
        Change(("house", "steps", index, "after"), after or None)
        for index, other in enumerate(campaign.house.steps)
        if other.after == slug(step.name) != after
    ]


def put_supply(campaign: Campaign, supply: str, /, **fields: object) -> list[Change]:
    """Track something such as water, or change any of the keys of `Supply`."""
    supplies = campaign.house.supplies
    name = find(supply, supplies) or require_name(supply, "supply")
    old = supplies.get(name)
    new, path = revised(old or Supply(), fields), ("house", "supplies", name)
    if old and name in without_house_rules(campaign).house.supplies:
        # A key that is left out would take the rule set's value, so a 0 must be written.
        changed = asdict(new).items() - asdict(old).items()
        return [Change((*path, key), value) for key, value in sorted(changed)]
    return differences(path, old, new)


def remove_supply(campaign: Campaign, supply: str) -> list[Change]:
    name = pick(supply, campaign.house.supplies, "supply")
    if name in without_house_rules(campaign).house.supplies:
        raise Refusal(f"{name} is part of the {campaign.rules} rules. Set its use to 0 instead.")
    return [Change(("house", "supplies", name), None)]


def set_calendar(campaign: Campaign, /, **fields: object) -> list[Change]:
    """Set the calendar's keys. `None` goes back to the rule set's."""
    changes = [
        Change(("house", "calendar", key), typed_to_toml_value(value))
        for key, value in fields.items()
    ]
    return require_valid_house(campaign, changes) if changes else []


def seasons_text(seasons: Sequence[Season]) -> str:
    """Write a line for each season, such as `Dry 200 summer`."""
    return "\n".join(f"{one.name} {one.days} {one.like or ''}".strip() for one in seasons)


def seasons_from_text(text: str) -> list[Season]:
    seasons = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (found := _SEASON.fullmatch(line)):
            raise Refusal(f'Write "{line[:40]}" as a name and its days, such as: Dry 200 summer')
        kinds = get_args(SeasonKind)
        like = pick(found[3], kinds, "season to play as called") if found[3] else None
        seasons.append(build_spec(Season, {"name": found[1], "days": int(found[2]), "like": like}))
    return seasons


def months_from_text(text: str) -> list[Month]:
    """Read months such as `Thaw 31, Seedtime`. One without a number has the usual days."""
    months = []
    for part in filter(None, map(str.strip, text.split(","))):
        name, _, days = part.rpartition(" ")
        fields = {"name": name, "days": int(days)} if name and days.isdecimal() else {"name": part}
        months.append(build_spec(Month, fields))
    return months


def set_weather_effect(campaign: Campaign, kind: str, /, **fields: object) -> list[Change]:
    """Let a kind of weather change the `speed`, or the `navigate`, `forage` or `spot` DC."""
    old = campaign.house.weather.effects.get(kind)
    new, path = revised(old or WeatherEffect(), fields), ("house", "weather", "effects", kind)
    if new == WeatherEffect():
        return [Change(path, None)] if old else []
    return require_valid_house(campaign, differences(path, old, new))


class RuleFileEdit(NamedTuple):
    file: str
    changes: list[Change]
    report: str


def take_rule_file(campaign: Campaign, texts: Mapping[str, str], typed: str = "") -> RuleFileEdit:
    """Copy a shipped rule file, unless the campaign has one of its name, and play by it.

    By default it is the one in use or, under rules that have no file, the first.
    """
    own = own_rule_files(texts)
    if fold(typed) in IN_PYTHON:
        raise Refusal(f"The {fold(typed)} rules have no file. These have: {listing(IN_FILES)}.")
    usual = IN_FILES[0] if campaign.rules in IN_PYTHON else campaign.rules
    name = pick(typed or usual, dict.fromkeys([*IN_FILES, *own]), "rule file")
    file, changes, report = own.get(name, f"{FOLDER}/{name}.toml"), [], []
    if name in own:
        report.append(f"{file} is there already, and is left as it is.")
    else:
        changes.append(Change((), shipped_file(name).read_text(encoding="utf-8"), file))
        report.append(f"Copied the {name} rules to {file}.")
    if name != campaign.rules:
        changes.append(Change(("rules",), name))
        report.append(f"The campaign is now played by it, and no longer by {campaign.rules}.")
        if campaign.solo and campaign.spec.solo is None:  # The old rules made it solo.
            changes.append(Change(("solo",), True))
    return RuleFileEdit(file, changes, " ".join(report))


def rule_file_text(campaign: Campaign, texts: Mapping[str, str]) -> str:
    """Give the text of the rule file that a campaign is played by, or "" if it has none."""
    if campaign.rules in IN_PYTHON:
        return ""
    if file := own_rule_files(texts).get(campaign.rules):
        return texts[file]
    return shipped_file(campaign.rules).read_text(encoding="utf-8")
