"""Finds the rule set that a campaign names, which may be a file in its `rules` folder."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath

from hexcrawl_tui.basics.errors import FileProblems, Problem
from hexcrawl_tui.basics.text import fold, nfc, pick
from hexcrawl_tui.files.campaign.house_rules import check_rule_file
from hexcrawl_tui.files.toml.reading import parse_toml
from hexcrawl_tui.game.rules import IN_PYTHON, NAMES, rule_set, rules_from_file
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.grid import Terrains

FOLDER = "rules"
_HEADER = re.compile(r"\s*\[\[?([^][]+)\]")
_KEY = re.compile(r"""\s*((?:[\w.-]|"[^"]*"|'[^']*')+)\s*=""")


def is_rule_file(file: str) -> bool:
    return file.startswith(f"{FOLDER}/")


def read_rules(
    written: str, texts: Mapping[str, str], terrains: Terrains, used: Collection[str]
) -> tuple[RuleSet, Mapping[str, object] | None]:
    """Give the rule set of this name, and its parsed file if it is the campaign's own."""
    own = {
        fold(PurePosixPath(file).stem): file for file in texts if is_rule_file(file) and texts[file]
    }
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


def with_lines(problems: Iterable[Problem], file: str, text: str) -> list[Problem]:
    """Add to each problem the line of a rule file that its keys lead to."""
    lines: dict[str, int] = {}
    table = ""
    for number, line in enumerate(text.splitlines(), 1):
        if header := _HEADER.match(line):
            path = table = re.sub("[\"']", "", header[1]).strip()
        elif key := _KEY.match(line):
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
