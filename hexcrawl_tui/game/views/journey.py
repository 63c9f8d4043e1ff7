"""The route to a hex and what each pace would cost, before the party sets out."""

from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.journeys import estimates
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.scene import Scene


class PaceCost(NamedTuple):
    pace: str
    days: int | None  # None if the party cannot move at it
    rations: int
    short: int  # rations that the party lacks


class Preview(NamedTuple):
    hexes: list[Hex]
    costs: list[PaceCost]


def preview(rules: RuleSet, scene: Scene, goal: Hex, players: bool) -> Preview:
    """Plan a journey: for the players by their own map, and for the GM as it would turn out."""
    way = (estimates.known_route if players else estimates.walked_route)(rules, scene, goal)
    if way is None:
        raise Refusal(f"The party can find no way to {scene.label(goal)}.")
    costs, carried = [], rules.food(scene)
    for pace in rules.paces(scene):
        days = estimates.travel_days(rules, scene, way, pace)
        rations = estimates.rations_needed(rules, scene, days or 0)
        costs.append(PaceCost(pace, days, rations, max(rations - carried, 0)))
    return Preview(way.hexes, costs)
