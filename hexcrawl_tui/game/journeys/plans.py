"""A journey or a wait, as a series of the rule set's ordinary actions."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.text import parse_int, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, run, start
from hexcrawl_tui.game.engine.summaries import summarise_plan
from hexcrawl_tui.game.journeys.estimates import MAX_HEXES, known_route, out_of_reach, travel_days
from hexcrawl_tui.game.journeys.routes import Router
from hexcrawl_tui.game.rules.common.movement import true_place_note
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, RuleSet
from hexcrawl_tui.world.game import Answers, Plan
from hexcrawl_tui.world.scene import Scene

MAX_WAIT = 365
RouteFinder = Callable[[RuleSet, Scene, Hex, str], list[Hex]]  # to a goal, at a pace


def begin_journey(rules: RuleSet, play: Play, answers: Answers) -> None:
    """Begin a journey or, without `to`, resume the last one. Takes its keys out of `answers`."""
    game, paces = play.game, rules.paces(play)
    pace = pick(answers.pop("pace")[0], paces, "pace") if "pace" in answers else ""
    first_whole_day = game.day + 1 if rules.budget(play, "").spent else game.day
    if "to" in answers:
        to, pace = parse_hex(answers.pop("to")[0]), pace or paces[0]
        until = game.day + day_limit(expected_days(rules, play, to, pace, for_players=True))
        play.party.plan = Plan(to, until, pace, quiet_since=first_whole_day)
        play.tell(f"The party sets out for {play.label(to)}.")
    elif (plan := play.party.plan) is None:
        raise Refusal("Say where to, as in: go to=0304")
    else:
        pace, until = pace or plan.pace, plan.until
        if plan.to and game.day >= until:
            until = game.day + day_limit(play.layout.distance(play.party.believed, plan.to))
        play.party.plan = Plan(plan.to, until, pace, quiet_since=first_whole_day)


def expected_days(rules: RuleSet, scene: Scene, to: Hex, pace: str, for_players: bool) -> int:
    """Count a journey's days as the party reckons them, or refuse one that cannot be made.

    With `for_players`, it refuses only what the party knows to be impossible.
    """
    party, name = scene.party, scene.label(to)
    if to == party.believed:
        raise Refusal(f"The party takes itself to be in {name} already.")
    terrain = Router(rules, scene).known(to).terrain if for_players else scene.true_map.terrain(to)
    if terrain is None and not (rules.endless or for_players):
        raise Refusal(f"There is no hex {name} on the map.")
    if terrain and scene.campaign.terrains[terrain].water and not scene.crosses_water:
        raise Refusal(f"{name} is open water, and the party has no boat.")
    if scene.layout.distance(party.believed, to) > MAX_HEXES:
        raise Refusal(f"{name} is more than {MAX_HEXES:,} hexes away. Choose a nearer hex.")
    if not for_players and out_of_reach(rules, scene, to):
        raise Refusal(f"Water or the edge of the map cuts the party off from {name}.")
    if (way := known_route(rules, scene, to)) is None:
        raise Refusal(f"The party knows of no way to {name}.")
    if (count := travel_days(rules, scene, way, pace)) is None:
        raise Refusal(f"The party has too little speed today to set out for {name}.")
    return count


def day_limit(expected: int) -> int:
    """Give the days after which a journey that was to take `expected` days halts."""
    return 3 * expected + 10


def begin_wait(play: Play, answers: Answers) -> None:
    """Begin to wait for some `days`. Takes that key out of `answers`."""
    count = parse_int(answers.pop("days", ["1"])[0], "days", 1, MAX_WAIT)
    play.party.plan = Plan(until=play.game.day + count, quiet_since=play.game.day)


def halt(play: Play) -> None:
    """Stop the journey or the wait, and keep it so that it can be resumed."""
    if play.party.plan:
        summarise_plan(play)
        play.party.plan.running = False


def is_over(play: Play, plan: Plan) -> bool:
    return play.party.believed == plan.to if plan.to else play.game.day >= plan.until


def route_to(rules: RuleSet, scene: Scene, goal: Hex, pace: str) -> list[Hex]:
    return Router(rules, scene, pace).route(goal)


def play_call(play: Play, actions: Actions, call: ActionCall) -> None:
    """Play a whole action, where nobody is there to be asked."""
    start(play, actions, call.action, {key: [value] for key, value in call.answers})
    run(play, actions)


def next_call(
    rules: RuleSet, play: Play, plan: Plan, find_route: RouteFinder = route_to
) -> ActionCall | None:
    """Give the plan's next action. If there is none, end or halt the plan, and log why."""
    today, over = rules.budget(play, ""), is_over(play, plan)
    if not over and (plan.to is None or (today.spent and today.spent >= today.speed)):
        return ActionCall(rules.rest_action)
    if not over and plan.to and (route := find_route(rules, play, plan.to, plan.pace)):
        if play.game.day < plan.until:
            return rules.toward(play, play.layout.bearing(play.party.believed, route[0]), plan.pace)
        halt(play)
        text = f"The way to {play.label(plan.to)} is far longer than it looked. The party halts."
        play.tell(text, "warning")
        return None
    summarise_plan(play, with_today=today.spent > 0)
    play.party.plan = None
    if plan.to:
        news = "The party arrives in {}." if over else "The party finds no way on to {}."
        play.tell(news.format(play.label(plan.to)), "summary", gm=true_place_note(play))
    return None
