"""A journey or a wait, as a series of the rule set's ordinary actions."""

from typing import Any

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.telling import sum_up
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.hexes import parse_hex
from hexcrawl_tui.journeys.routes import Router
from hexcrawl_tui.model.game import Answers, Plan
from hexcrawl_tui.rules.common.ruleset import Order, RuleSet
from hexcrawl_tui.text import pick, whole

MAX_WAIT = 365


def set_out(rules: RuleSet[Any, Any], play: Play[Any, Any], answers: Answers) -> None:
    """Begin a journey, or without `to`, take up the last one. Its answers are used up."""
    game, paces = play.game, rules.paces(play.house)
    pace = pick(answers.pop("pace")[0], paces, "pace") if "pace" in answers else ""
    if "to" not in answers:
        if game.plan is None:
            raise Refusal("Say where to, as in: go to=0304")
        game.plan = Plan(game.plan.to, game.plan.until, pace or game.plan.pace, True, game.day)
        return
    to = parse_hex(answers.pop("to")[0])
    if to == game.believed:
        raise Refusal(f"The party takes itself to be in {play.name(to)} already.")
    router = Router(rules, play)
    terrain = router.terrain(to) if play.campaign.solo else play.atlas.terrain(to)
    if terrain is None and not (rules.grows or play.campaign.solo):
        raise Refusal(f"There is no hex {play.name(to)} on the map.")
    if terrain and play.campaign.terrains[terrain].water and not game.boat:
        raise Refusal(f"{play.name(to)} is open water, and the party has no boat.")
    if not router.route(to):
        raise Refusal(f"The party knows of no way to {play.name(to)}.")
    game.plan = Plan(to, pace=pace or paces[0], quiet_since=game.day)
    play.tell(f"The party sets out for {play.name(to)}.")


def wait(play: Play[Any, Any], answers: Answers) -> None:
    days = whole(answers.pop("days", ["1"])[0], "days", 1, MAX_WAIT)
    play.game.plan = Plan(until=play.game.day + days, quiet_since=play.game.day)


def halt(play: Play[Any, Any]) -> None:
    """Keep the plan for later."""
    if play.game.plan:
        sum_up(play)
        play.game.plan.running = False


def is_over(play: Play[Any, Any], plan: Plan) -> bool:
    return play.game.believed == plan.to if plan.to else play.game.day >= plan.until


def next_order(rules: RuleSet[Any, Any], play: Play[Any, Any], plan: Plan) -> Order | None:
    """None ends the plan, and says why."""
    game, over = play.game, is_over(play, plan)
    if not over and plan.to is None:
        return Order("rest")
    if not over and plan.to and (route := Router(rules, play).route(plan.to)):
        return rules.toward(play, play.layout.bearing(game.believed, route[0]), plan.pace)
    sum_up(play)
    game.plan = None
    if plan.to:
        news = "The party arrives in {}." if over else "The party finds no way on to {}."
        play.tell(news.format(play.name(plan.to)), "summary")
    return None
