"""A day's hunt, and the default when food runs short: make for a settlement, or hunt.

That is decided from the party's own map, so it gives away no secret, and a lost party can be wrong
about the way.
"""

from functools import cache
from math import prod
from typing import NamedTuple

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.engine.prompts import ADVANTAGE, Throw
from hexcrawl_tui.game.rules.common.destinations import REACH, Destination, destinations
from hexcrawl_tui.game.rules.common.movement import terrain_here
from hexcrawl_tui.game.rules.common.party import check, daily_rations, food_days
from hexcrawl_tui.game.rules.thar.roles import role_roll
from hexcrawl_tui.game.rules.thar.state import (
    TharPlay,
    TharScene,
    cost_to_leave,
    day_speed,
    terrain_numbers,
)
from hexcrawl_tui.world.game import Outcome


def forage_dc(scene: TharScene, terrain: str | None = None) -> int:
    """Give today's forage DC in the party's hex, or in another terrain."""
    numbers = terrain_numbers(scene, terrain)
    winter = scene.season.kind == "winter" and scene.true_map.region(scene.party.at).winter
    usual = numbers.winter if winter and numbers.winter is not None else numbers.forage
    return usual + scene.weather.forage


def can_hunt(scene: TharScene) -> bool:
    return not scene.state.today.passes and bool(scene.holders("hunter"))


def hunt_chance(scene: TharScene, terrain: str | None = None) -> float:
    dc, hunters = forage_dc(scene, terrain), scene.holders("hunter")
    chances = [check(scene, one, "survival", dc, ADVANTAGE).chance or 0 for one in hunters]
    if scene.state.shared == "assist":
        return max(chances, default=0)
    return 1 - prod(1 - chance for chance in chances)


def hunt(play: TharPlay) -> Outcome:
    """Make the day's one forage roll, with advantage. Success stores food for each hunter."""
    if play.state.today.passes:
        raise Refusal("A hunt takes a whole day, and this one has begun. Rest first.")
    roll = role_roll(play, "hunter", "forage", {"survival": ADVANTAGE}, forage_dc(play))
    if roll is None:
        raise Refusal("Nobody is a hunter. Name one, as in: set hunter=NAME")
    play.state.today.hunt_passed = roll.passed
    if not roll.passed:
        play.tell("A day's hunting brings nothing.")
        return Outcome(f"nothing, {roll.total} vs {roll.dc}")
    dice, stored = parse_dice(play.house.hunt_rations), 0
    for one in play.holders("hunter"):
        label, throw = f"{one.name}, rations", Throw(dice, one.survival)
        stored += max(play.roll("catch", label, throw, also=f"catch.{one.name}").total, 0)
    play.party.rations += stored
    play.tell(f"A day's hunting brings {count(stored, 'ration')}.")
    return Outcome(f"{count(stored, 'ration')}, {roll.total} vs {roll.dc}")


class FoodPlan(NamedTuple):
    """What to do about a shortage of food."""

    way: Destination | None  # where to go, if the party travels
    hunt: bool = False  # It would do better to hunt here first.


def food_plan(scene: TharScene) -> FoodPlan | None:
    """Decide what to do about food. None while there is enough, or nothing can be done."""
    food, reserve, eaten = food_days(scene), scene.house.reserve_days, daily_rations(scene)
    if not (reserve and eaten) or food > REACH + reserve:
        return None
    mean = parse_dice(scene.house.hunt_rations).mean
    catch = sum(max(mean + one.survival, 0) for one in scene.holders("hunter"))
    feeds = cache(lambda terrain: hunt_chance(scene, terrain) * catch >= eaten)
    town = hunting_ground = None
    speed = max(day_speed(scene), 1)
    for way in destinations(
        scene, lambda terrain: cost_to_leave(scene, terrain) / speed, scene.state.paid / speed
    ):
        if way.settlement:
            town = way
            break
        if hunting_ground is None and feeds(way.terrain):
            hunting_ground = way
    if town and town.days <= food + 1:  # One hungry day is made good by the night in town.
        return FoodPlan(town) if food <= town.days + reserve else None
    if feeds(terrain_here(scene)):
        if food <= reserve:
            return FoodPlan(town, hunt=True)
        return FoodPlan(town) if town else None
    nearest = hunting_ground or town
    return FoodPlan(nearest) if nearest and food <= nearest.days + reserve else None
