"""What a solo player's threads call for next, which is what Enter does at the menu."""

from collections.abc import Callable, Iterator
from math import inf

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import find, join_parts
from hexcrawl_tui.game.rules.common.insides import DELVE
from hexcrawl_tui.game.rules.common.moving_world.threads import is_ready
from hexcrawl_tui.game.rules.common.party import is_wounded
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, MenuItem, RuleSet
from hexcrawl_tui.game.rules.common.rumours import leads, open_leads
from hexcrawl_tui.game.rules.common.settlements import has_news
from hexcrawl_tui.game.rules.common.solo.actions import APPROACH
from hexcrawl_tui.world.game import Happening
from hexcrawl_tui.world.records import Lead
from hexcrawl_tui.world.scene import Scene


def _ready_leads(scene: Scene) -> list[Lead]:
    return [one for one in leads(scene).values() if not one.done and is_ready(scene, one)]


def thread_items(scene: Scene, has_way: Callable[[Hex], object]) -> list[MenuItem]:
    """Give the menu's line for following a thread: the one due soonest, or else the nearest."""
    if not scene.campaign.solo or scene.party.plan:
        return []
    here = scene.party.believed
    goals = [
        (lead.due or inf, not lead.name, scene.layout.distance(here, hex), hex, lead.title)
        for lead in _ready_leads(scene)
        for hex in lead.hexes
        if hex != here
    ]
    for *_, hex, title in sorted(goals):
        if has_way(hex):
            detail = join_parts(title, scene.label(hex), between=", ")
            return [MenuItem("follow a thread", detail, ActionCall("go", (("to", hex),)))]
    return []


def _wanted_actions(rules: RuleSet, scene: Scene) -> Iterator[str]:
    """Yield the actions that would further the party's threads, best first."""
    if has_news(scene):
        yield "visit"
    found = scene.exploration(scene.party.at).found
    for lead in _ready_leads(scene):
        if not (lead.about and scene.party.believed in lead.hexes):
            continue
        if not find(lead.about, found):
            # If it has been found before, the party is astray, and no search here will help.
            if find(lead.about, open_leads(scene)):
                yield from ("search", rules.rest_action)  # A search may need a fresh day.
        elif any(is_wounded(scene, one) for one in scene.travellers):
            yield rules.rest_action
        elif Happening.APPROACHED not in scene.game.happened:
            yield from (DELVE, APPROACH)
    yield "go"


def with_default_first(rules: RuleSet, scene: Scene, items: list[MenuItem]) -> list[MenuItem]:
    """Put first what the threads call for, in solo play, unless the rules have a pressing need."""
    if not scene.campaign.solo or not items[0].aimless:
        return items
    offered = {one.call.action: one for one in items}
    wanted = (offered[name] for name in _wanted_actions(rules, scene) if name in offered)
    default = next(wanted, items[0])
    return sorted(items, key=lambda one: one is not default)
