"""Rolls who acts first: each fighter once in a fight, or each side in every round."""

from collections.abc import Iterable

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import D20, DISADVANTAGE, Throw
from hexcrawl_tui.game.rules.common.fights.fighters import (
    Fighter,
    characters,
    current_fight,
    end_turn,
    foes,
)
from hexcrawl_tui.game.rules.common.party import check
from hexcrawl_tui.world.creatures import Creature

SIDE_DIE = "d6"


def roll_for_characters(play: Play) -> None:
    fight = current_fight(play)
    for one in play.travellers:
        throw, label = check(play, one, "initiative"), f"{one.name}, initiative"
        fight.initiative[one.name] = play.roll(f"initiative.{one.name}", label, throw).total


def roll_for_group(play: Play, called: str, creature: Creature, is_surprised: bool) -> int:
    throw = Throw(D20[DISADVANTAGE if is_surprised else 0], creature.initiative)
    label = f"{called}, initiative"
    return play.roll("initiative", label, throw, secret=not play.campaign.solo).total


def roll_for_sides(play: Play) -> None:
    """Roll a die for each side, and give the turn to the first of the winners."""
    die, secret = parse_dice(SIDE_DIE), not play.campaign.solo
    ours = play.roll("initiative.party", "The party, initiative", die).total
    theirs = play.roll("initiative", "The foes, initiative", die, secret=secret).total
    set_initiative(play, characters(play), ours)
    set_initiative(play, foes(play), theirs)
    current_fight(play).turn = ""


def set_initiative(play: Play, fighters: Iterable[Fighter], number: int) -> None:
    current_fight(play).initiative |= {one.name: number for one in fighters}


def finish_turn(play: Play, name: str) -> None:
    """Pass the turn on. Under side initiative, a new round is rolled for."""
    fight = current_fight(play)
    before = fight.round
    end_turn(play, name)
    if play.house.side_initiative and fight.round > before:
        roll_for_sides(play)
