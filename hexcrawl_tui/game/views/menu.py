"""The menu between actions. Each of its numbers means one action, whatever else is offered."""

from collections.abc import Iterable

from hexcrawl_tui.game.engine.prompts import Option
from hexcrawl_tui.game.journeys.estimates import known_route
from hexcrawl_tui.game.rules.common.insides import DELVE, delve_items
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, MenuItem, RuleSet, menu_item
from hexcrawl_tui.game.rules.common.settlements import WORK
from hexcrawl_tui.game.rules.common.solo.actions import (
    APPROACH,
    BEGIN,
    opening_items,
    solo_items,
    thread_items,
    with_default_first,
)
from hexcrawl_tui.world.scene import Scene


def menu_items(rules: RuleSet, scene: Scene) -> list[MenuItem]:
    plan = scene.party.plan
    if not scene.living:
        who = "an heir" if scene.campaign.solo and len(scene.campaign.party) == 1 else "a new party"
        return [MenuItem(who, "sets out with the old one's map", ActionCall("recruit"))]
    choices = [menu_item(rules.rest_action, "")]
    if scene.travellers:
        choices = [*opening_items(scene), *rules.menu(scene), *delve_items(scene)]
        choices += solo_items(scene)
        choices += thread_items(scene, lambda hex: known_route(rules, scene, hex))
    if plan:
        goal = f"to {scene.label(plan.to)}" if plan.to else f"until day {plan.until}"
        label = "go on" if plan.to else "wait on"
        choices = [*choices, MenuItem(label, goal, ActionCall("go"))]
    return with_default_first(rules, scene, choices)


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
