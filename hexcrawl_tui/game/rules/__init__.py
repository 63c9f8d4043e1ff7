"""The rule sets. Three are Python packages, and the rest are the rule files in `shipped/`."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexcrawl_tui.game.rules.common.rule_set import RuleSet
    from hexcrawl_tui.world.campaign import Campaign

IN_PYTHON = ("thar", "island", "province")  # Each has a sample.
IN_FILES = ("5e", "oldschool", "jungle", "watches")
NAMES = (*IN_PYTHON, *IN_FILES)


def sample_for(name: str) -> str:
    """Name the sample that is played under a rule set."""
    if name in IN_PYTHON:
        return name
    return "island" if name == "jungle" else "thar"


def shipped_file(name: str) -> Path:
    return Path(__file__).with_name("shipped") / f"{name}.toml"


@cache
def rule_set(name: str) -> "RuleSet":
    """Give a shipped rule set. Only the one in use is imported, to start quickly."""
    if name in IN_FILES:
        import rtoml

        return rules_from_file(name, rtoml.loads(shipped_file(name).read_text(encoding="utf-8")))
    rules: RuleSet = import_module(f"{__name__}.{name}").RULES
    return rules


def rules_from_file(name: str, written: Mapping[str, object]) -> "RuleSet":
    from hexcrawl_tui.game.rules.from_file.rules import FileRules

    return FileRules(name, written)


def campaign_rules(campaign: "Campaign") -> "RuleSet":
    """Give the rule set that a campaign names: from its own rule file, or else a shipped one."""
    if campaign.rule_file is None:
        return rule_set(campaign.rules)
    return rules_from_file(campaign.rules, campaign.rule_file)
