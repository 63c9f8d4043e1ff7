"""The rule sets. To add one, write its package and name it here."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexcrawl_tui.game.rules.common.rule_set import RuleSet

NAMES = ("thar", "island", "province")


def rule_set(name: str) -> "RuleSet":
    """Import a rule set by name. Only the one in use is loaded, to keep start-up quick."""
    rules: RuleSet = import_module(f"{__name__}.{name}").RULES
    return rules
