"""A rule set's actions as a campaign plays them: with its house rules, events and ending."""

from functools import partial

from hexcrawl_tui.basics.text import slug
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, Step, skipped
from hexcrawl_tui.game.rules.common.endings import ENDING, recruit
from hexcrawl_tui.game.rules.common.events import (
    ANNOUNCEMENTS,
    ENCOUNTER,
    EVENTS,
    PREPARED_ENCOUNTERS,
    encounter_now,
)
from hexcrawl_tui.game.rules.common.insides import DELVE, delve_steps
from hexcrawl_tui.game.rules.common.moving_world.developments import DEVELOPMENTS
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.rules.common.settlements import WORK, earn_wages
from hexcrawl_tui.game.rules.common.solo.actions import SOLO_ACTIONS, with_attempts
from hexcrawl_tui.game.rules.common.solo.fate import GROWTH
from hexcrawl_tui.game.rules.common.solo.moments import MOMENTS
from hexcrawl_tui.world.house import House, OwnStep


def actions_for(rules: RuleSet, house: House, solo: bool = False) -> Actions:
    """Give the rule set's actions with the house's steps added and its skips made.

    With `solo`, each step goes on to whatever the player attempted on its cards.
    """
    actions: dict[str, tuple[Step, ...]] = {
        "ending": (ENDING,),
        "events": (ANNOUNCEMENTS,),
        ENCOUNTER: (Step(ENCOUNTER, "Encounter", partial(encounter_now, rules)),),
        "recruit": (Step("recruit", "A new party", partial(recruit, rules.arrive)),),
    }
    for name, usual in rules.actions.items():
        steps = [
            step._replace(run=lambda play: skipped("house rule"), rule="Skipped by a house rule.")
            if step.key in house.skip
            else step
            for step in usual
        ]
        for own in house.steps:
            _insert(steps, own, name)
        actions[name] = tuple(steps)
    rest = actions[rules.rest_action]
    actions[WORK] = (Step("wages", "Odd jobs", partial(earn_wages, rules)), *rest)
    actions[DELVE] = delve_steps(rest)
    closing = PREPARED_ENCOUNTERS, DEVELOPMENTS, *((MOMENTS, GROWTH) if solo else ()), EVENTS
    for name in (*rules.actions, WORK, DELVE):
        actions[name] = (*actions[name], *closing)
    actions |= {name: (*steps, DEVELOPMENTS, GROWTH) for name, steps in SOLO_ACTIONS.items()}
    if not solo:
        return actions
    return {
        name: tuple(with_attempts(rules, step) for step in steps) for name, steps in actions.items()
    }


def step_key(own: OwnStep) -> str:
    return slug(own.name)


def _insert(steps: list[Step], own: OwnStep, action: str) -> None:
    """Add a house step to an action's steps, if it belongs there."""
    from hexcrawl_tui.game.rules.steps.own import own_step  # Most campaigns never need the kinds.

    keys = [step.key for step in steps]
    step = own_step(step_key(own), own)
    if own.action == action:
        steps.insert(["start", *keys].index(own.after) if own.after else len(keys), step)
    elif own.every == "day" and (dawn := next((one for one in steps if one.starts_day), None)):
        # A day on which the action was not taken still has the step, before it ends.
        day_ends = dawn.when or (lambda play: True)

        def missed(play: Play) -> bool:
            return own.name not in play.game.done_today and bool(day_ends(play))

        steps.insert(keys.index(dawn.key), step._replace(when=missed))
