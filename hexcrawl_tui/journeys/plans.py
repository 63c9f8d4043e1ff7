"""A journey or a wait, as a series of the rule set's ordinary actions."""

from collections.abc import Callable
from typing import Any

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.engine.telling import sum_up
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.hexes import Hex, parse_hex
from hexcrawl_tui.journeys.estimates import MAX_HEXES, days, known_way, out_of_reach
from hexcrawl_tui.journeys.routes import Router
from hexcrawl_tui.model.game import Answers, Plan
from hexcrawl_tui.rules.common.moving import true_place
from hexcrawl_tui.rules.common.ruleset import Order, RuleSet
from hexcrawl_tui.text import pick, whole

MAX_WAIT = 365
Routes = Callable[[RuleSet[Any, Any], Scene[Any, Any], Hex], list[Hex]]


def set_out(rules: RuleSet[Any, Any], play: Play[Any, Any], answers: Answers) -> None:
    """Begin a journey, or without `to`, take up the last one. Its answers are used up."""
    game, paces = play.game, rules.paces(play.house)
    pace = pick(answers.pop("pace")[0], paces, "pace") if "pace" in answers else ""
    fresh_day = game.day + bool(rules.spent(play)[0])
    if "to" in answers:
        to, pace = parse_hex(answers.pop("to")[0]), pace or paces[0]
        until = game.day + patience(expected_days(rules, play, to, pace, veiled=True))
        game.plan = Plan(to, until, pace, quiet_since=fresh_day)
        play.tell(f"The party sets out for {play.name(to)}.")
    elif (plan := game.plan) is None:
        raise Refusal("Say where to, as in: go to=0304")
    else:
        pace, until = pace or plan.pace, plan.until
        if plan.to and game.day >= until:
            until = game.day + patience(play.layout.distance(game.believed, plan.to))
        game.plan = Plan(plan.to, until, pace, quiet_since=fresh_day)


def expected_days(
    rules: RuleSet[Any, Any], scene: Scene[Any, Any], to: Hex, pace: str, veiled: bool
) -> int:
    """As the party reckons. Refuses a journey that cannot be made: if `veiled`, only one that the
    party knows cannot be."""
    game, name = scene.game, scene.name(to)
    if to == game.believed:
        raise Refusal(f"The party takes itself to be in {name} already.")
    terrain = Router(rules, scene).note(to).terrain if veiled else scene.atlas.terrain(to)
    if terrain is None and not (rules.grows or veiled):
        raise Refusal(f"There is no hex {name} on the map.")
    if terrain and scene.campaign.terrains[terrain].water and not game.boat:
        raise Refusal(f"{name} is open water, and the party has no boat.")
    if scene.layout.distance(game.believed, to) > MAX_HEXES:
        raise Refusal(f"{name} is more than {MAX_HEXES:,} hexes away. Choose a nearer hex.")
    if not veiled and out_of_reach(rules, scene, to):
        raise Refusal(f"Water or the edge of the map cuts the party off from {name}.")
    if (way := known_way(rules, scene, to)) is None:
        raise Refusal(f"The party knows of no way to {name}.")
    if (count := days(rules, scene, way, pace)) is None:
        raise Refusal(f"The party has too little speed today to set out for {name}.")
    return count


def patience(expected: int) -> int:
    """The days after which a party stops to ask itself whether to go on."""
    return 3 * expected + 10


def wait(play: Play[Any, Any], answers: Answers) -> None:
    count = whole(answers.pop("days", ["1"])[0], "days", 1, MAX_WAIT)
    play.game.plan = Plan(until=play.game.day + count, quiet_since=play.game.day)


def halt(play: Play[Any, Any]) -> None:
    """Keep the plan for later."""
    if play.game.plan:
        sum_up(play)
        play.game.plan.running = False


def is_over(play: Play[Any, Any], plan: Plan) -> bool:
    return play.game.believed == plan.to if plan.to else play.game.day >= plan.until


def route_to(rules: RuleSet[Any, Any], scene: Scene[Any, Any], goal: Hex) -> list[Hex]:
    return Router(rules, scene).route(goal)


def next_order(
    rules: RuleSet[Any, Any], play: Play[Any, Any], plan: Plan, routes: Routes = route_to
) -> Order | None:
    """None ends or halts the plan, and says why."""
    game, spent = play.game, rules.spent(play)[0]
    over = is_over(play, plan)
    if not over and (plan.to is None or (spent and spent == rules.speed(play, ""))):
        return Order("rest")
    if not over and plan.to and (route := routes(rules, play, plan.to)):
        if game.day < plan.until:
            return rules.toward(play, play.layout.bearing(game.believed, route[0]), plan.pace)
        halt(play)
        text = f"The way to {play.name(plan.to)} is far longer than it looked. The party halts."
        play.tell(text, "warning")
        return None
    sum_up(play, with_today=bool(spent))
    game.plan = None
    if plan.to:
        news = "The party arrives in {}." if over else "The party finds no way on to {}."
        play.tell(news.format(play.name(plan.to)), "summary", gm=true_place(play))
    return None
