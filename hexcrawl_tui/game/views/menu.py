"""The menu between actions: the rule set's items, and those that every rule set has."""

from hexcrawl_tui.game.journeys.estimates import known_route
from hexcrawl_tui.game.rules.common.insides import delve_items
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, MenuItem, RuleSet
from hexcrawl_tui.game.rules.common.solo.actions import opening_items, solo_items
from hexcrawl_tui.game.rules.common.solo.goals import thread_items, with_default_first
from hexcrawl_tui.world.scene import Scene


def menu_items(rules: RuleSet, scene: Scene) -> list[MenuItem]:
    plan = scene.party.plan
    if not scene.living:
        who = "an heir" if scene.campaign.solo and len(scene.campaign.party) == 1 else "a new party"
        return [MenuItem(who, "sets out with the old one's map", ActionCall("recruit"))]
    rest = rules.rest_action
    only_rest = [MenuItem(rest, "", ActionCall(rest))]
    choices = rules.menu(scene) if scene.travellers else only_rest
    if scene.travellers:
        choices = [*opening_items(scene), *choices, *delve_items(scene), *solo_items(scene)]
        choices += thread_items(scene, lambda hex: known_route(rules, scene, hex))
    if plan:
        goal = f"to {scene.label(plan.to)}" if plan.to else f"until day {plan.until}"
        label = "go on" if plan.to else "wait on"
        choices = [*choices, MenuItem(label, goal, ActionCall("go"))]
    return with_default_first(rules, scene, choices)
