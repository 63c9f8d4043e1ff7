"""The numbers of the menu between actions. Each means one action, whatever else is offered."""

from collections.abc import Iterable

from hexcrawl_tui.game.engine.prompts import Option
from hexcrawl_tui.game.rules.common.insides import DELVE
from hexcrawl_tui.game.rules.common.rule_set import MenuItem, RuleSet
from hexcrawl_tui.game.rules.common.settlements import WORK
from hexcrawl_tui.game.rules.common.solo.actions import APPROACH, BEGIN

USUAL = ("visit", "search", "wait", WORK, DELVE)  # 3 to 7, under any rules that have them
_LAST = ("recruit", APPROACH, BEGIN)
_SPECIAL_TRAVEL = "travel with answers"  # such as a forced march


def _is_special(item: MenuItem) -> bool:
    return bool(item.call.answers) and item.call.action != "go"


def menu_options(rules: RuleSet, items: Iterable[MenuItem]) -> tuple[Option, ...]:
    """Number a menu: 1 travels, 2 rests, and 0 goes on with a journey or a wait.

    A rule set's own actions follow the usual ones, in the order in which it declares them.
    """
    first = "go", rules.travel_action, rules.rest_action
    names = list(dict.fromkeys((*first, *USUAL, *rules.actions, _SPECIAL_TRAVEL, *_LAST)))
    numbered = {
        names.index(_SPECIAL_TRAVEL if _is_special(one) else one.call.action): one for one in items
    }
    return tuple(
        Option(one.label, one.label, one.detail, number)
        for number, one in sorted(numbered.items(), key=lambda pair: pair[0] or len(names))
    )
