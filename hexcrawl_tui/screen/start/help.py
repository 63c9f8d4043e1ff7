"""The start screen's help."""

from typing import TYPE_CHECKING

from hexcrawl_tui.files.user.folders import home
from hexcrawl_tui.game.rules import NAMES, rule_set
from hexcrawl_tui.screen.dialogs.asking import Briefing

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl

_ABOUT = """\
New here? Start a sample, and keep pressing Enter. There, ? lists keys.

Keys:
  Go to a line with the arrows or its digit, then Enter. Or click it.
  n makes a campaign, i imports a map, and o opens any campaign's folder.
  c lists all your campaigns, and q quits.
"""


def rule_sets_in_brief() -> str:
    return "\n".join(f"{name:10}{rule_set(name).summary.partition(':')[0]}" for name in NAMES)


def show_help(app: "Hexcrawl") -> None:
    rules = (f"  {name}: {rule_set(name).summary}" for name in NAMES)
    kept = "", "Campaigns are kept in:", f"  {home()}"
    app.push_screen(Briefing("hexcrawl", [*_ABOUT.split("\n"), "Rule sets:", *rules, *kept]))
