"""A rule set's actions as a campaign plays them: with its house rules, events and ending."""

from functools import partial

from hexcrawl_tui.basics.text import listing, slug
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, Step, skipped
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common.endings import ENDING, recruit_step
from hexcrawl_tui.game.rules.common.events import ANNOUNCEMENTS, EVENTS
from hexcrawl_tui.game.rules.common.party import check, check_rank, skill_name
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.house import House, OwnStep


def actions_for(rules: RuleSet, house: House) -> Actions:
    """Give the rule set's actions with the house's steps added and its skips made."""
    actions: dict[str, tuple[Step, ...]] = {
        "ending": (ENDING,),
        "events": (ANNOUNCEMENTS,),
        "recruit": (recruit_step(rules.arrive),),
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
        actions[name] = (*steps, EVENTS)
    return actions


def step_key(own: OwnStep) -> str:
    return slug(own.name)


def _insert(steps: list[Step], own: OwnStep, action: str) -> None:
    """Add a house step to an action's steps, if it belongs there."""
    keys = [step.key for step in steps]
    step = Step(step_key(own), own.name, partial(_run, own), _rule(own))
    if own.action == action:
        steps.insert(["start", *keys].index(own.after) if own.after else len(keys), step)
    elif own.every == "day" and (dawn := next((one for one in steps if one.starts_day), None)):
        # A day on which the action was not taken still has the step, before it ends.
        day_ends = dawn.when or (lambda play: True)

        def missed(play: Play) -> bool:
            return own.name not in play.game.done_today and bool(day_ends(play))

        steps.insert(keys.index(dawn.key), step._replace(when=missed))


def _rule(own: OwnStep) -> str:
    """Describe a house step, for the printed checklist."""
    roll = f"{skill_name(own.check)} DC {own.dc} ({own.who})." if own.check else ""
    table = f"{'On a failure, roll' if own.check else 'Roll'} on {own.table}." if own.table else ""
    often = "Once a day." if own.every == "day" else ""
    return " ".join(filter(None, (own.text, roll, table, often)))


def _run(own: OwnStep, play: Play) -> Outcome:
    """Play a house step: its check, then its table, or else only its reminder."""
    key, lines, failed = step_key(own), [own.text], []
    if own.every == "day":
        if own.name in play.game.done_today:
            return skipped("done today")
        play.game.done_today.append(own.name)
    if own.check:
        rollers = play.travellers if own.who in ("best", "everyone") else play.holders(own.who)
        throws = {one.name: check(play, one, own.check, own.dc) for one in rollers}
        if own.who != "everyone" and throws:
            best = max(throws, key=lambda name: check_rank(throws[name]))
            throws = {best: throws[best]}
        for name, throw in throws.items():
            asked = f"{key}.{name}" if own.who == "everyone" else key
            if not play.roll(asked, f"{name}, {own.name}", throw).passed:
                failed.append(name)
        if throws and not failed:
            return Outcome("passed")
        lines.append(f"Failed: {listing(failed) or 'nobody holds the role'}.")
    note = ""
    if own.table:
        row = play.roll_table(f"{key}.table" if own.check else key, play.campaign.tables[own.table])
        if row.quiet:
            return Outcome(row.text or "nothing", "nothing")
        lines, note = [*lines, row.text or row.name], row.note
    text = " ".join(filter(None, lines))
    if own.check or own.table:
        play.show_card(Card(own.name, text, note=note))
        play.tell(text, "event", title=own.name, gm=note)
        return Outcome(lines[-1])
    # A reminder is for whoever runs the game, and does not stop a journey.
    play.choose(key, f"{own.name}. {text}", ["done"], routine=True, secret=True)
    (play.tell if play.campaign.solo else play.tell_gm)(text, title=own.name)
    return Outcome(text or "done", None if play.campaign.solo else "done")
