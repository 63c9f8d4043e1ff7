"""Finds the rule set that a campaign names, which may be a file in its `rules` folder."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hexcrawl_tui.basics.errors import FileProblems, Problem, Refusal
from hexcrawl_tui.basics.text import fold, nfc, pick, slug
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.house_rules import check_rule_file
from hexcrawl_tui.files.campaign.problems import ProblemList
from hexcrawl_tui.files.disk import read_text
from hexcrawl_tui.files.toml.reading import parse_toml
from hexcrawl_tui.game.rules import IN_PYTHON, NAMES, rule_set, rules_from_file
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import Terrains

FOLDER = "rules"
_HEADER = r"\s*\[\[?([^][]+)\]"
_KEY = r"""\s*((?:[\w.-]|"[^"]*"|'[^']*')+)\s*="""


def is_rule_file(file: str) -> bool:
    return file.startswith(f"{FOLDER}/")


def own_rule_files(texts: Mapping[str, str]) -> dict[str, str]:
    """Map the name of each rule set that a campaign has a file for to that file."""
    return {
        fold(PurePosixPath(file).stem): file for file in texts if is_rule_file(file) and texts[file]
    }


def unused_rule_files(texts: Mapping[str, str], in_use: str) -> list[str]:
    """Say of each rule file that the campaign is not played by how it could be."""
    return [
        f"{file} is not used. The {name} rules are built in, so give it another name."
        if name in IN_PYTHON
        else f'{file} is not used. To play by it, write rules = "{name}" in {CAMPAIGN}.'
        for name, file in own_rule_files(texts).items()
        if name != in_use or name in IN_PYTHON
    ]


class ChosenRules(NamedTuple):
    """The rule set of a new campaign, and the files that the campaign needs for it."""

    rules: RuleSet
    texts: dict[str, str]


def choose_rules(typed: str) -> ChosenRules:
    """Find a shipped rule set by its name, or read and check the rule file at a path."""
    path = Path(typed).expanduser()
    if path.suffix.lower() != ".toml":
        return ChosenRules(rule_set(pick(typed, NAMES, "rule set")), {})
    if (name := slug(path.stem)) in IN_PYTHON:
        raise Refusal(f"The {name} rules are built in. Give {path.name} another name.")
    if not (text := read_text(path, typed)).strip():
        raise Refusal(f"{typed} is empty. `hexcrawl rules` copies a rule file to start from.")
    texts = {f"{FOLDER}/{name}.toml": text}
    try:
        return ChosenRules(read_rules(name, texts, Terrains({}), ())[0], texts)
    except FileProblems as error:
        raise FileProblems(*(one._replace(file=typed) for one in error.problems)) from None


def read_rules(
    written: str, texts: Mapping[str, str], terrains: Terrains, used: Collection[str]
) -> tuple[RuleSet, Mapping[str, object] | None]:
    """Give the rule set of this name, and its parsed file if it is the campaign's own."""
    own = own_rule_files(texts)
    name = pick(PurePosixPath(written).name.removesuffix(".toml"), [*NAMES, *own], "rule set")
    if name not in own or name in IN_PYTHON:
        return rule_set(name), None
    file = own[name]
    parsed = {fold(key): value for key, value in parse_toml(nfc(texts[file]), file).items()}
    rules = rules_from_file(name, parsed)
    try:
        check_rule_file(rules, terrains, used, file)
    except FileProblems as error:
        raise FileProblems(*with_lines(error.problems, file, texts[file])) from None
    return rules, parsed


def check_tables(campaign: Campaign, texts: Mapping[str, str]) -> None:
    """Refuse a campaign's own rule file if it names a table that there is not."""
    if campaign.rule_file is None:
        return
    file, problems = own_rule_files(texts)[campaign.rules], ProblemList()
    for keys, name in campaign.house.tables_named():
        if keys[1] not in campaign.spec.house.get(keys[0], {}):
            problems.attempt(keys, campaign.tables.__getitem__, name)
    if problems.found:
        raise FileProblems(*with_lines(problems.found, file, texts[file]))


def with_lines(problems: Iterable[Problem], file: str, text: str) -> list[Problem]:
    """Add to each problem the line of a rule file that its keys lead to."""
    lines: dict[str, int] = {}
    table = ""
    for number, line in enumerate(text.splitlines(), 1):
        if header := re.match(_HEADER, line):
            path = table = re.sub("[\"']", "", header[1]).strip()
        elif key := re.match(_KEY, line):
            path = re.sub("[\"']", "", f"{table}.{key[1]}").lstrip(".")
        else:
            continue
        lines.setdefault(fold(path), number)
    return [Problem(file, _place_with_line(one.place, lines), one.message) for one in problems]


def _place_with_line(place: str, lines: dict[str, int]) -> str:
    keys = fold(re.sub(r" #\d+", "", place)).removeprefix("house.")
    while keys:
        within = (number for path, number in lines.items() if f"{path}.".startswith(f"{keys}."))
        if number := next(within, 0):
            return f"line {number}, {place}"
        keys = keys.rpartition(".")[0]
    return place
