"""Runs an action, which is a tuple of steps, and pauses it at a step that lacks an answer."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Generic, NamedTuple

from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import FIGHTING, Pause, Prompt
from hexcrawl_tui.world.game import Answers, Outcome, Pending
from hexcrawl_tui.world.journal import action_of
from hexcrawl_tui.world.scene import Scene

AGAIN = None  # what a step returns to commit one round of a loop and be run again


# The kind of play that a step needs. A step that takes any `Play` fits every rule set.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    P = TypeVar("P", bound=Play, contravariant=True, default=Play)
else:
    from typing import TypeVar

    P = TypeVar("P")


class Step(NamedTuple, Generic[P]):
    """A line of the checklist. `run` gives its outcome, or `AGAIN`."""

    key: str
    title: str
    run: Callable[[P], Outcome | None]
    rule: str = ""  # for the printed checklist
    when: Callable[[P], object] | None = None  # Unless this holds, it is not even listed.
    optional: bool = False  # A house rule may skip it.
    starts_day: bool = False  # Daily house steps that are still owed come before it.
    listed: bool = True  # If not, it only keeps the clock, and is on no checklist.


Actions = Mapping[str, tuple[Step[P], ...]]


class Paused(NamedTuple):
    """The question that a step is waiting on."""

    prompt: Prompt
    scene: Scene  # as far as the step had got; for showing, never for saving


def skipped(why: str) -> Outcome:
    """Give the outcome of a step that had nothing to do."""
    return Outcome(why, skipped=True)


def start(play: Play, actions: Actions, name: str, answers: Answers) -> None:
    """Begin the action `name`, with any answers that are known already."""
    game = play.game
    game.actions += 1
    game.action, game.checklist, game.encounter = name, {}, None
    game.happened = []
    if rulings := game.rulings:
        game.rulings = {id: one for id, one in rulings.items() if action_of(id) >= game.actions}
    game.pending = Pending(actions[name][0].key, answers)


def _place_in(steps: tuple[Step, ...], done: Mapping[str, Outcome], key: str) -> int:
    """Find the step to go on from or, if an edit has removed it, the one after the last done."""
    for index, step in enumerate(steps):
        if step.key == key:
            return index
    keys = [step.key for step in steps]
    return max((keys.index(one) + 1 for one in done if one in keys), default=len(keys))


def run(play: Play, actions: Actions) -> Paused | Answers:
    """Run the action in progress. Returns its pause or, once it ends, the unused answers."""
    steps = actions.get(play.game.action, ())
    index = _place_in(steps, play.game.checklist, play.pending.step)
    may_pause, pending = play.is_live, play.pending
    while index < len(steps):
        step = steps[index]
        if step.when and not step.when(play):
            index += 1
            continue
        pending.step, play.taken = step.key, {}
        before = play.copy() if may_pause else play
        try:
            outcome = step.run(play)
        except Pause as pause:
            # Wind the step back to its start, but keep its answers and what it drew.
            shown = Scene(play.campaign, play.game, play.world).restore(play)
            left, drawn = play.pending.answers, play.pending.drawn
            play.restore(before).pending.answers = {
                key: play.taken.get(key, []) + left.get(key, []) for key in play.taken | left
            }
            play.pending.drawn = drawn
            return Paused(pause.prompt, shown)
        pending.drawn, pending.begun = [], pending.begun or bool(play.entries)
        if outcome is not AGAIN:
            play.game.checklist[step.key] = outcome
            index += 1
        if play.party.members and not play.travellers:
            break
        if play.game.fight and index < len(steps):  # The rest of the day waits for it.
            pending.step = steps[index].key
            return Paused(FIGHTING, play)
    play.game.pending = None
    return pending.answers
