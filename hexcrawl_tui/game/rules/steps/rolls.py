"""The kinds of step that decide what happens next: by a check, by chance, by a die or by choice."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from math import floor

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.tables import Row, Table, TableSpec
from hexcrawl_tui.basics.text import fold, listing, snake_case
from hexcrawl_tui.game.engine.prompts import ADVANTAGE, DISADVANTAGE, Card, Throw
from hexcrawl_tui.game.rules.common.party import check, check_rank, condition_bonus, skill_name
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
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.house import BEST, EVERYONE, DiceText, RangeText, When, Words, word_set
from hexcrawl_tui.world.specs import Character

SCORE = "skill"  # as a value of `under`: the roller's own number


class Rolled(StepKind, frozen=True, kw_only=True):
    """A step in which characters roll."""

    skill: str = ""
    who: str = BEST
    dice: DiceText = "d20"
    dc: Number | None = None
    under: Number | None = None
    bonus: Number = 0
    advantage: Words = ()
    disadvantage: Words = ()
    passive: bool = False  # Nobody rolls: the die counts as 10, or 15 or 5 with an edge.
    secret: bool = False  # The GM rolls, unseen.
    blind: bool = False  # The players roll, and are not told how they did.

    def other_words(self) -> Iterable[str]:
        return word_set(self.advantage) | word_set(self.disadvantage)

    def rollers(self, run: StepRun) -> dict[str, Throw]:
        """Give the throw of each character who rolls, by name."""
        anyone = self.who in (BEST, EVERYONE)
        able = [one for one in run.subjects if anyone or run.play.role(one) == fold(self.who)]
        dc = None if self.dc is None else floor(run.number(self.dc, f"{run.key}.dc"))
        if dc is not None:
            dc += run.play.weather.added_to(run.key)
        bonus, edge = floor(run.number(self.bonus, f"{run.key}.bonus")), 0
        for flag, words in ((ADVANTAGE, self.advantage), (DISADVANTAGE, self.disadvantage)):
            if words and not word_set(words).isdisjoint(run.circumstances.words):
                edge |= flag
        throws = {one.name: self._throw(run, one, dc, bonus, edge) for one in able}
        if self.who == EVERYONE or not throws:
            return throws
        best = max(throws, key=lambda name: check_rank(throws[name]))
        return {best: throws[best]}

    def _throw(self, run: StepRun, who: Character, dc: int | None, bonus: int, edge: int) -> Throw:
        dice, skill_key = parse_dice(self.dice), snake_case(self.skill)
        skill = who.bonus(skill_key)
        if dice.text in ("d20", "1d20") and self.under is None:
            throw = check(run.play, who, skill_key, dc, edge, self.blind)
            return replace(throw, modifier=throw.modifier + bonus)
        bonus += condition_bonus(run.play, who)
        if self.under is None:
            return Throw(dice, skill + bonus, dc, blind=self.blind)
        known = run.circumstances
        target = known._replace(values={**known.values, SCORE: skill}).work_out(self.under)
        return Throw(dice, 0, floor(target) + bonus, blind=self.blind, under=True)

    def total(self, run: StepRun, name: str, throw: Throw) -> int:
        if self.passive:
            return 10 + throw.modifier + {ADVANTAGE: 5, DISADVANTAGE: -5}.get(throw.edge or 0, 0)
        key = f"{run.key}.{name}" if self.who == EVERYONE else run.key
        label = f"{name}, {self.title or skill_name(self.skill) or run.title}"
        return run.play.roll(key, label, throw, secret=self.secret).total

    def roll_text(self) -> str:
        what = skill_name(self.skill) or self.dice
        parts = [f"Passive {what}" if self.passive else what]
        if self.skill and self.dice != "d20":
            parts.append(f"on {self.dice}")
        if self.dc is not None:
            dc = number_text(self.dc)
            parts.append(f"against {'DC ' if dc[0].isdecimal() else ''}{dc}")
        if self.under is not None:
            parts.append(f"at or under {number_text(self.under)}")
        who = "everyone" if self.who == EVERYONE else f"the {self.who}"
        notes = [f"{' '.join(parts)}, by {who}."]
        if self.bonus:
            notes.append(f"Bonus: {number_text(self.bonus)}.")
        for edge, words in (("Advantage", self.advantage), ("Disadvantage", self.disadvantage)):
            if words:
                notes.append(f"{edge} {When(when=words).condition_text()}.")
        return " ".join(notes)


class Check(Rolled, frozen=True, kw_only=True, tag="check"):
    """Characters roll against a number. If one rolls for the party, all share the result."""

    success: StepNames = ()
    failure: StepNames = ()

    def run(self, run: StepRun) -> Outcome:
        if run.play.imagined and not (self.success or self.failure):
            return NOTHING
        throws = self.rollers(run)
        totals = {name: self.total(run, name, throw) for name, throw in throws.items()}
        if totals:
            run.play.pending.totals[run.key] = min(totals.values())
        if self.dc is None and self.under is None:
            text = ", ".join(map(str, totals.values()))
            return Outcome(text, "" if self.secret else None)
        names = [name for name, throw in throws.items() if throw.passes(totals[name])]
        run.failed = [name for name in throws if name not in names]
        if self.who == EVERYONE:
            passed = [one for one in run.subjects if one.name in names]
            text = f"{listing(run.failed)} failed" if run.failed else "passed"
        else:
            passed = run.subjects if names else []
            text = "passed" if names else "failed" if throws else f"no {self.who}"
        public = "rolled" if self.secret or self.blind else None
        sequel = run.branch(self.success, passed, self.failure)
        return combine_outcomes(Outcome(text, public), sequel)

    def followers(self) -> Iterable[str]:
        return *self.success, *self.failure

    def rule(self) -> str:
        branches = then_text("Success", self.success) + then_text("Failure", self.failure)
        return self.roll_text() + branches


class Chance(StepKind, frozen=True, kw_only=True, tag="chance"):
    """Something happens on so many in 6, or on any dice at or over a number."""

    dice: DiceText = "d6"
    under: Number | None = None
    over: Number | None = None
    secret: bool = True
    then: StepNames = ()
    otherwise: StepNames = ()

    def run(self, run: StepRun) -> Outcome:
        target = self.over if self.under is None else self.under
        number = floor(run.number(target or 0, f"{run.key}.chance"))
        throw = Throw(parse_dice(self.dice), 0, number, under=self.under is not None, happens=True)
        happens = run.play.roll(run.key, run.title, throw, secret=self.secret).passed
        result = run.then(self.then if happens else self.otherwise)
        if not self.secret:
            return result if result.text else Outcome("yes" if happens else "no")
        public = result.text if result.public is None else result.public
        return Outcome(result.text or ("yes" if happens else "no"), public or "rolled")

    def followers(self) -> Iterable[str]:
        return *self.then, *self.otherwise

    def rule(self) -> str:
        side, number = ("over", self.over) if self.under is None else ("under", self.under)
        secretly = ", in secret" if self.secret else ""
        opening = f"On a {self.dice} at or {side} {number_text(number or 0)}{secretly}"
        return (then_text(opening, self.then) + then_text("Otherwise", self.otherwise)).strip()


class EventDie(StepKind, frozen=True, kw_only=True, tag="die"):
    """Each face, or range of totals, runs its own steps."""

    dice: DiceText = "d6"
    bonus: Number = 0
    secret: bool = False
    faces: Mapping[RangeText, StepNames]

    @cached_property
    def table(self) -> Table:
        rows = tuple(Row(roll=faces, text=faces) for faces in self.faces)
        return Table("", TableSpec(dice=self.dice, rows=rows))

    def run(self, run: StepRun) -> Outcome:
        throw = Throw(parse_dice(self.dice), floor(run.number(self.bonus, f"{run.key}.bonus")))
        total = run.play.roll(run.key, run.title, throw, secret=self.secret).total
        result = run.then(self.faces[self.table.row(total).text])
        return result if result.text else Outcome("nothing")

    def followers(self) -> Iterable[str]:
        return chain(*self.faces.values())

    def rule(self) -> str:
        faces = (f"{face} {', '.join(names) or 'nothing'}" for face, names in self.faces.items())
        bonus = f" + {number_text(self.bonus)}" if self.bonus else ""
        return f"Roll {self.dice}{bonus}: {'; '.join(faces)}."


class ChoiceStep(StepKind, frozen=True, kw_only=True, tag="choice"):
    """The party picks which steps to run. With a table, its row is told first."""

    text: str = ""
    table: str = ""
    options: Mapping[str, StepNames]

    def run(self, run: StepRun) -> Outcome:
        play, text, card = run.play, self.text, None
        if self.table:
            table = play.campaign.tables[self.table]
            row = play.roll_table(f"{run.key}.table", table, minor=True)
            text = f"{text} {row.text or row.name}".strip()
            card = Card(run.title, text, note=row.note)
            answer = play.show_card(card, run.key, {name: name for name in self.options})
            come_upon(play, loot_of(play, row))
        else:
            answer = play.choose(run.key, text or run.title, list(self.options))
        play.tell(f"{text} The party chooses {answer}.".strip(), "event" if card else "step")
        result = run.then(self.options[answer])
        return result if result.text else Outcome(answer)

    def followers(self) -> Iterable[str]:
        return chain(*self.options.values())

    def tables(self) -> Iterable[str]:
        return filter(None, [self.table])

    def rule(self) -> str:
        options = (
            f"{one} ({', '.join(names) or 'nothing'})" for one, names in self.options.items()
        )
        return f"{self.text} Choose {' or '.join(options)}.".strip()


class StepGroup(StepKind, frozen=True, kw_only=True, tag="steps"):
    """Several steps under one condition."""

    steps: StepNames

    def run(self, run: StepRun) -> Outcome:
        return run.then(self.steps)

    def followers(self) -> Iterable[str]:
        return self.steps

    def rule(self) -> str:
        return then_text("Do", self.steps).strip()
