"""Ends a fight, with one line for the journal."""

from collections import Counter

from hexcrawl_tui.basics.text import count, listing, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.belongings import award, experience_for
from hexcrawl_tui.game.rules.common.fights.blows import strike
from hexcrawl_tui.game.rules.common.fights.fighters import (
    UNNAMED,
    characters,
    current_fight,
    foes,
    headcount,
    result,
    standing,
    usual_target,
)
from hexcrawl_tui.game.rules.common.moving_world.developments import overcome
from hexcrawl_tui.game.rules.common.party import slowest_feet
from hexcrawl_tui.game.rules.common.solo.fate import tend_the_fallen
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.scene import Scene

VERBS = {"won": "beats", "lost": "is beaten by", "fled": "flees from", "parted": "parts from"}
USUAL_SPEED = 30


def outcome_line(scene: Scene, outcome: str) -> str:
    """Tell a whole fight in a line that the players may read."""
    fight, fates = current_fight(scene), Counter(one.out for one in foes(scene) if one.out)
    text = f"The party {VERBS[outcome]} {headcount(fight.foes)} after {count(fight.round, 'round')}"
    if fight.title and fight.foes[0].called == UNNAMED:
        text = f"{fight.title}: {text}"
    if len(fight.foes) == 1:
        text += "".join(f" ({fate})" for fate in fates if fate != "down")
    elif fates:
        text += ": " + listing(f"{number} {fate}" for fate, number in fates.items())
    down = [one.name for one in characters(scene) if one.out]
    if down and result(scene) != "lost":
        text += f". {listing(down)} {'is' if len(down) == 1 else 'are'} down"
    return f"{text}."


def end(play: Play) -> None:
    """End the fight as it stands, or with the `outcome` that the table has settled on."""
    _close(play, pick(play.given("outcome") or result(play) or "parted", VERBS, "outcome"))


def flee(play: Play) -> None:
    """Run away. Each foe that is as fast as the slowest of the party gets one last attack."""
    fight, slowest = current_fight(play), slowest_feet(play)
    for foe, fighter in zip(fight.foes, foes(play), strict=True):
        keeps_up = _speed(fight.creatures[foe.creature]) >= slowest
        if keeps_up and fighter.routine and standing([fighter]) and not result(play):
            strike(play, fighter, usual_target(play, fighter), fighter.routine[0], 0, None)
    _close(play, result(play) or "fled")


def _speed(creature: Creature) -> int:
    if isinstance(creature.speed, int):
        return creature.speed
    if not creature.speed:
        return USUAL_SPEED
    return max(creature.speed.get(means, 0) for means in ("walk", "fly"))


def _close(play: Play, outcome: str) -> None:
    play.tell(outcome_line(play, outcome), "event")
    if outcome == "won":
        fight = current_fight(play)
        earned = sum(experience_for(fight.creatures[one.creature]) for one in fight.foes)
        award(play, earned // max(len(play.travellers), 1))
        if fight.met:
            overcome(play, fight.met)
    elif outcome == "lost" and play.party.plan:
        play.party.plan.running = False
    play.game.fight = None
    if play.campaign.solo:
        tend_the_fallen(play, beaten=outcome == "lost")
