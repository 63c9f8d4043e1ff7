"""A day's hunt, and what the party does by default when its food runs short."""

from functools import cache
from math import prod

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.engine.prompts import ADVANTAGE, Throw
from hexcrawl_tui.game.rules.common.party import check, daily_rations
from hexcrawl_tui.game.rules.common.provisions import FoodPlan, FoodRules, plan_for_food
from hexcrawl_tui.game.rules.thar.roles import role_roll
from hexcrawl_tui.game.rules.thar.state import TharPlay, TharScene, day_speed, ground
from hexcrawl_tui.world.game import Outcome


def forage_dc(scene: TharScene, terrain: str | None = None) -> int:
    """In the party's hex, or in another terrain under the same sky."""
    numbers = ground(scene, terrain)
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
    """The day's one forage roll, with advantage. Success stores food for each hunter."""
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


def food_remedy(scene: TharScene) -> FoodPlan | None:
    speed, odds = max(day_speed(scene), 1), parse_dice(scene.house.hunt_rations).odds
    mean = sum(total * share for total, share in odds.items())
    catch = sum(max(mean + one.survival, 0) for one in scene.holders("hunter"))

    @cache
    def days_to_leave(terrain: str) -> float:
        return ground(scene, terrain).speed / speed

    @cache
    def feeds(terrain: str) -> bool:
        return hunt_chance(scene, terrain) * catch >= daily_rations(scene)

    begun = scene.state.paid / speed
    return plan_for_food(scene, FoodRules(scene.house.reserve_days, days_to_leave, feeds, begun))
