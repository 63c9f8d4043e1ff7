"""The kinds of step that change the party or tell it something."""

from collections.abc import Iterable
from math import ceil, floor

from hexcrawl_tui.basics.text import join_parts, listing, snake_case
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common import supplies
from hexcrawl_tui.game.rules.common.conditions import change_condition, level_of
from hexcrawl_tui.game.rules.common.treasure import come_upon, loot_of
from hexcrawl_tui.game.rules.steps.base import (
    NOTHING,
    StepKind,
    StepNames,
    StepRun,
    combine_outcomes,
    then_text,
)
from hexcrawl_tui.game.rules.steps.numbers import Number, number_text
from hexcrawl_tui.world.game import Happening, Member, Outcome
from hexcrawl_tui.world.house import Words, word_list
from hexcrawl_tui.world.specs import Count


class ConditionStep(StepKind, frozen=True, kw_only=True, tag="condition"):
    """Adds to a condition, takes from it or clears it. `then` is for those who reach `at`."""

    name: Words
    add: Number = 1
    clear: bool = False
    at: Count = 1
    then: StepNames = ()

    def run(self, run: StepRun) -> Outcome:
        play, names = run.play, word_list(self.name)
        amount = None if self.clear else floor(run.number(self.add))
        texts = [change_condition(play, run.subjects, name, amount) for name in names]
        result = Outcome(join_parts(*texts, between=", "))
        if not self.then:
            return result
        reached = [one for one in run.subjects if level_of(play, one, names[0]) >= self.at]
        return combine_outcomes(result, run.then(self.then, reached) if reached else NOTHING)

    def followers(self) -> Iterable[str]:
        return self.then

    def rule(self) -> str:
        names = listing(word_list(self.name))
        change = f"Clear {names}." if self.clear else _change_text(self.add, names)
        return change + then_text(f"At {self.at} or more", self.then)


def _change_text(amount: Number, names: str, bonus: str = "") -> str:
    if isinstance(amount, int) and amount < 0 and not bonus:
        return f"Take {-amount} from {names}."
    return f"Add {number_text(amount)}{bonus} to {names}."


class Consume(StepKind, frozen=True, kw_only=True, tag="consume"):
    """Uses a day's share of a supply. `failure` is for those who go short."""

    supply: str
    times: Number = 1
    success: StepNames = ()
    failure: StepNames = ()

    def run(self, run: StepRun) -> Outcome:
        play, name = run.play, supplies.supply_named(run.play.house, self.supply)
        if "settlement" in run.circumstances.words:
            run.then(self.success)
            return skipped("in the settlement")
        # If there is too little, it goes to those who are worst off.
        queue = sorted(run.subjects, key=lambda one: -_hardship(play.member(one)))
        text, served = supplies.use_share(play, name, run.number(self.times))
        if short := queue[served:]:
            play.report(Happening.HUNGRY)
            whom = listing(one.name for one in run.subjects if one in short)
            lacking = "food" if name == supplies.RATIONS else name.lower()
            play.warn(f"Short of {lacking}", f"There is not enough {lacking} for {whom}.")
        elif text:
            play.tell(f"Stores: {text}.", "meal")
            supplies.warn_if_last(play, name)
        sequel = run.branch(self.success, queue[:served], self.failure)
        return combine_outcomes(Outcome(text), sequel)

    def other_words(self) -> Iterable[str]:
        return ["settlement"]

    def followers(self) -> Iterable[str]:
        return *self.success, *self.failure

    def rule(self) -> str:
        fed = then_text("For those who have enough", self.success)
        short = then_text("For those who go short", self.failure)
        return f"Use a day's {self.supply}.{fed}{short}"


def _hardship(member: Member) -> int:
    return member.exhaustion + sum(member.conditions.values())


class Gain(StepKind, frozen=True, kw_only=True, tag="gain"):
    """Adds to supplies, takes from them if the amount is negative, or fills them."""

    supply: Words
    amount: Number = 1
    skill: str = ""  # The best bonus among the subjects is added.
    each_person: bool = False  # Every subject brings in an amount of their own.
    fill: bool = False

    def run(self, run: StepRun) -> Outcome:
        play, texts = run.play, []
        amount = 0 if self.fill else self._amount(run)
        for written in word_list(self.supply):
            name = supplies.supply_named(play.house, written)
            wanted = supplies.shortfall(play, name) if self.fill else amount
            if change := supplies.add(play, name, wanted):
                texts.append(f"{change:+} {name}")
        if texts:
            play.tell(f"{run.title}: {', '.join(texts)}.")
        return Outcome(", ".join(texts)) if texts else skipped("no change")

    def _amount(self, run: StepRun) -> int:
        bonuses = [one.bonus(snake_case(self.skill)) for one in run.subjects]
        if not self.each_person:
            bonuses = [max(bonuses, default=0)]
        amounts = [ceil(run.number(self.amount)) + bonus for bonus in bonuses]
        return sum(max(amount, 0) if self.skill else amount for amount in amounts)

    def rule(self) -> str:
        names = listing(word_list(self.supply))
        bonus = f" + {self.skill}" if self.skill else ""
        return f"Fill up {names}." if self.fill else _change_text(self.amount, names, bonus)


class TableStep(StepKind, frozen=True, kw_only=True, tag="table"):
    """Shows a card: some text, a row of a table, or both."""

    text: str = ""
    table: str = ""

    def run(self, run: StepRun) -> Outcome:
        play, lines, note, loot = run.play, [self.text], "", None
        if run.singled_out and len(run.subjects) < len(play.travellers):
            lines.append(f"It falls on {listing(one.name for one in run.subjects)}.")
        if self.table:
            row = play.roll_table(run.key, play.campaign.tables[self.table])
            if row.quiet:
                return Outcome(row.text or "nothing", "nothing")
            lines, note, loot = [*lines, row.text or row.name], row.note, loot_of(play, row)
        text = join_parts(*lines)
        play.show_card(Card(run.title, text, note=note))
        play.tell(text, "event", title=run.title, gm=note)
        come_upon(play, loot)
        return Outcome(lines[-1])

    def tables(self) -> Iterable[str]:
        return filter(None, [self.table])

    def rule(self) -> str:
        return f"{self.text} Roll on {self.table}.".strip() if self.table else self.text


class Reminder(StepKind, frozen=True, kw_only=True, tag="reminder"):
    """Words for whoever runs the game. It does not stop a journey."""

    text: str = ""

    def run(self, run: StepRun) -> Outcome:
        play, solo = run.play, run.play.campaign.solo
        play.choose(run.key, f"{run.title}. {self.text}", ["done"], routine=True, secret=True)
        (play.tell if solo else play.tell_gm)(self.text, title=run.title)
        return Outcome(self.text or "done", None if solo else "done")

    def rule(self) -> str:
        return self.text
