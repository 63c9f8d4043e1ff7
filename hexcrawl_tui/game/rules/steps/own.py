"""Plays a `[[house.steps]]` as the kinds of step that it stands for."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from hexcrawl_tui.basics.text import join_parts, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Step, skipped
from hexcrawl_tui.game.rules.common.movement import terrain_here
from hexcrawl_tui.game.rules.steps.base import StepRun
from hexcrawl_tui.game.rules.steps.circumstances import general_circumstances, local_words
from hexcrawl_tui.game.rules.steps.effects import Reminder, TableStep
from hexcrawl_tui.game.rules.steps.numbers import Circumstances
from hexcrawl_tui.game.rules.steps.rolls import Check
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.house import OwnStep
from hexcrawl_tui.world.specs import Character

_OwnKind = Check | TableStep | Reminder


class _OwnRun(StepRun):
    """A house step's only follower is the card of a failed check."""

    card: TableStep

    def find_circumstances(self) -> Circumstances:
        local = local_words(self.play, self.kind.all_words)
        return general_circumstances(self.play, terrain_here(self.play), local)

    def run_step(self, name: str, subjects: Sequence[Character] | None) -> Outcome:
        failed = f"Failed: {listing(self.failed) or 'nobody holds the role'}."
        card = replace(self.card, text=f"{self.card.text} {failed}".strip())
        return card.run(_OwnRun(self.play, name, card, None))


def own_step(key: str, own: OwnStep) -> Step:
    """Make a house step: a check, a table roll or a reminder."""
    card = TableStep(title=own.name, text=own.text, table=own.table)
    kind: _OwnKind = card if own.table else Reminder(title=own.name, text=own.text)
    rule = kind.rule()
    if own.check:
        kind = Check(
            title=own.name, skill=own.check, dc=own.dc, who=own.who, failure=(f"{key}.table",)
        )
        failure = f"On a failure, roll on {own.table}." if own.table else ""
        rule = join_parts(own.text, kind.roll_text(), failure)
    if own.every == "day":
        rule = f"{rule} Once a day.".strip()
    return Step(key, own.name, partial(_run, key, own, kind, card), rule)


def _run(key: str, own: OwnStep, kind: _OwnKind, card: TableStep, play: Play) -> Outcome:
    if own.every == "day":
        if own.name in play.game.done_today:
            return skipped("done today")
        play.game.done_today.append(own.name)
    run = _OwnRun(play, key, kind, None)
    run.card = card
    return kind.run(run)
