"""The action that brings on an encounter here and now, whatever the dice of the day have said."""

from functools import partial

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.tables.library import only
from hexcrawl_tui.game.engine.play import SPENT, Play
from hexcrawl_tui.game.engine.procedure import Step
from hexcrawl_tui.game.rules.common.events import offer_encounters, roll_encounter
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.game import Outcome

ENCOUNTER = "encounter"


def encounter_step(rules: RuleSet) -> Step:
    return Step(ENCOUNTER, "Encounter", partial(_encounter, rules))


def _encounter(rules: RuleSet, play: Play) -> Outcome:
    """Meet the `creature` that was asked for, or else whatever the table for here gives."""
    if not (name := play.given("creature")):
        return offer_encounters(play, lambda: (ENCOUNTER, _draw(rules, play)))
    number = play.given("number")
    row = Row(
        creature=play.campaign.bestiary.pick(name), number=parse_dice(number).text if number else ""
    )
    return offer_encounters(play, lambda: (ENCOUNTER, row))


def _draw(rules: RuleSet, play: Play) -> Row:
    table = only(rules.encounter_table(play), lambda row: not (row.quiet or play.has_come_up(row)))
    return roll_encounter(play, table, minor=True) if table else SPENT
