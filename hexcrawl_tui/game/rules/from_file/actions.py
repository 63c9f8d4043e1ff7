"""Turns a rule file's actions into the engine's steps, with the turn of the watch and the day."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import capitalize, join_parts
from hexcrawl_tui.game.engine.procedure import AGAIN, Actions, Step, skipped
from hexcrawl_tui.game.rules.common import days
from hexcrawl_tui.game.rules.common.conditions import condition_words
from hexcrawl_tui.game.rules.common.events import Sighting, by_stealth, usual_sighting
from hexcrawl_tui.game.rules.common.movement import ahead
from hexcrawl_tui.game.rules.common.searching import whole_day_search
from hexcrawl_tui.game.rules.common.settlements import WHEREABOUTS, visit_steps
from hexcrawl_tui.game.rules.common.supplies import stores_step
from hexcrawl_tui.game.rules.from_file import clock, movement
from hexcrawl_tui.game.rules.from_file.shape import ActionSpec, FileHouse, FilePlay
from hexcrawl_tui.game.rules.from_file.state import ActionState, FileDay, FileState, FileWatch
from hexcrawl_tui.game.rules.from_file.travel_kinds import (
    Course,
    Distance,
    Found,
    Lost,
    MoveStep,
    Time,
)
from hexcrawl_tui.game.rules.steps.base import (
    NOTHING,
    StepKind,
    StepNames,
    StepRun,
    combine_outcomes,
)
from hexcrawl_tui.game.rules.steps.effects import ConditionStep
from hexcrawl_tui.game.rules.steps.numbers import Circumstances
from hexcrawl_tui.game.rules.steps.world import EncounterStep
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.specs import Character

FileStep = Step[FilePlay]
DONE = {"hex": "done in this hex", "watch": "done this watch", "day": "done today"}


class FileRun(StepRun[FileHouse, FileState]):
    @property
    def hex(self) -> Hex:
        play, now = self.play, self.play.state.now
        return ahead(play, now.bearing) if self.kind.ahead and now.moving else play.party.at

    def find_circumstances(self) -> Circumstances:
        terrain = self.play.true_map.terrain_or_default(self.hex)
        return clock.circumstances(self.play, self.kind.all_words, terrain)

    def run_step(self, name: str, subjects: Sequence[Character] | None) -> Outcome:
        return run_step(name, self.play, subjects)


def run_step(name: str, play: FilePlay, subjects: Sequence[Character] | None = None) -> Outcome:
    """Run a step of the file as often as it is due."""
    kind = play.house.step[name]
    if name in play.house.skip:
        return skipped("house rule")
    if not (times := _times_due(play, name, kind) if kind.is_limited else 1):
        return skipped("not yet due" if kind.every else DONE[kind.each])
    if kind.every:
        _count(play, name, kind, times)
    run = FileRun(play, name, kind, subjects)
    if (kind.words or kind.switch) and (why := _why_not(run)):
        result = skipped(why)
    else:
        if kind.is_limited and not kind.every:
            _count(play, name, kind, 1)
        result = _perform(run)
        for _ in range(1, times):
            result = combine_outcomes(result, _perform(run))
    if "lost" in kind.words:  # Whether such a step ran would tell the players that they are lost.
        return Outcome(result.text, "", result.skipped)
    return result


def _times_due(play: FilePlay, name: str, kind: StepKind) -> int:
    state = play.state
    if kind.every:
        return int(clock.hours_passed(play) // kind.every) - state.today.done.get(name, 0)
    spans = state.crossing if kind.each == "hex" else state.watch
    return 0 if name in (state.today if kind.each == "day" else spans).done else 1


def _count(play: FilePlay, name: str, kind: StepKind, times: int) -> None:
    state = play.state
    if kind.every or kind.each == "day":
        state.today.done[name] = state.today.done.get(name, 0) + times
    elif kind.each == "watch":
        state.watch.done.append(name)
    else:
        state.crossing.done.append(name)


def _why_not(run: FileRun) -> str:
    """Say why a step does not apply. A step on conditions is judged for each subject apart."""
    kind, play = run.kind, run.play
    switch = play.state.switches.get(run.key) if kind.switch else None
    if switch is False:
        return "turned off"
    words = run.circumstances.words
    if switch:
        words = words | kind.wanted
    if not (isinstance(kind, ConditionStep) and play.party.members):
        return kind.why_not(words)
    shared = words - condition_words(play, play.travellers)
    reasons = [kind.why_not(shared | condition_words(play, [one])) for one in run.subjects]
    run.subjects = [one for one, why in zip(run.subjects, reasons, strict=True) if not why]
    return "" if run.subjects or not reasons else reasons[0]


def _perform(run: FileRun) -> Outcome:
    match kind := run.play.house.step[run.key]:
        case Course():
            return movement.set_course(run)
        case MoveStep():
            return movement.move(run, kind)
        case Distance():
            return movement.add_distance(run, kind)
        case Time():
            return movement.change_time(run, kind)
        case Lost():
            return movement.get_lost(run, kind)
        case Found():
            return movement.find_the_way(run, kind)
        case _:
            return kind.run(run)


@usual_sighting.register
def _sighting(house: FileHouse, play: FilePlay, row: Row) -> Sighting:
    """Begin any encounter with the surprise and distance of the file's first encounter step."""
    for name, kind in house.step.items():
        if isinstance(kind, EncounterStep):
            return kind.sighting(FileRun(play, name, kind, None), row)
    return by_stealth(row)


def step_rule(house: FileHouse, name: str) -> str:
    """Say when a step runs and what it does."""
    kind = house.step[name]
    often = f"every {kind.every} hours" if kind.every else f"once each {kind.each}"
    timing = join_parts(often.removeprefix("once each action"), kind.condition_text(), between=", ")
    return f"{capitalize(timing)}. {kind.rule()}" if timing else kind.rule()


def file_actions(house: FileHouse) -> Actions[FilePlay]:
    """Make the file's actions, and those that every rule set has unless the file has its own."""
    actions = {
        name: _with_clock(house, action, _listed(house, action.steps))
        for name, action in house.action.items()
    }
    search: FileStep = whole_day_search(lambda play: play.state.watch.used != "0")
    usual: Actions[FilePlay] = {
        "rest": actions[house.clock.rest],
        "search": _with_clock(house, ActionSpec(ends="watch"), iter([search])),
        "visit": (WHEREABOUTS, *visit_steps(True, lambda play: play.campaign.stocked)),
    }
    return actions | {name: steps for name, steps in usual.items() if name not in actions}


def _listed(
    house: FileHouse, names: Sequence[str], when: Callable[[FilePlay], bool] | None = None
) -> Iterator[FileStep]:
    for name in names:
        kind = house.step[name]
        optional = not isinstance(kind, Course | MoveStep)
        title, rule = kind.title or capitalize(name), step_rule(house, name)
        yield Step(name, title, partial(run_step, name), rule, when, optional)


def _with_clock(
    house: FileHouse, action: ActionSpec, own: Iterator[FileStep]
) -> tuple[FileStep, ...]:
    """Put an action's own steps between the dawn that is still due and the end of the day."""
    times, by_watches = house.clock, bool(house.clock.watches)
    steps: list[FileStep] = [
        Step("begin", "", partial(_begin, action), listed=False),
        *_listed(house, times.dawn, lambda play: play.state.now.dawn_due),
        *own,
    ]
    if by_watches or action.ends:
        # Whether these come is known beforehand only for an action that always ends the day.
        certain = action.ends == "day" or not by_watches
        day_over = None if certain else _is_day_over
        steps += [
            Step("end", "", partial(_end, action), listed=False),
            *_listed(house, times.watch, None if action.ends else _is_watch_over),
            *([_later_watches_step(times.watch)] if action.ends == "day" and by_watches else []),
            Step("dusk", "", _dusk, listed=False),
            *_listed(house, times.night, day_over),
            stores_step(house.consumed, day_over),
            days.dawn_step(_dawn, day_over),
            *_listed(house, times.dawn, None if certain else lambda play: play.state.now.dawned),
            Step("next watch", "", _next_watch, when=_is_watch_over, listed=False),
        ]
    return tuple(_with_unique_keys(steps))


def _with_unique_keys(steps: list[FileStep]) -> Iterator[FileStep]:
    """A save names its place in an action by a step's key, so a repeated step needs another."""
    seen: dict[str, int] = {}
    for step in steps:
        seen[step.key] = number = seen.get(step.key, 0) + 1
        yield step if number == 1 else step._replace(key=f"{step.key} #{number}")


def _is_day_over(play: FilePlay) -> bool:
    return play.state.now.day_over


def _is_watch_over(play: FilePlay) -> bool:
    return play.state.now.watch_over


def _begin(action: ActionSpec, play: FilePlay) -> Outcome:
    state = play.state
    state.now, state.started = ActionState(dawn_due=not state.started), True
    if action.words and (why := action.why_not(clock.circumstances(play, action.words).words)):
        raise Refusal(f"The party cannot {play.game.action} now: {why}.")
    return NOTHING


def _end(action: ActionSpec, play: FilePlay) -> Outcome:
    now = play.state.now
    now.watch_over = bool(action.ends) or not clock.time_left(play)
    now.dawn_due = False
    now.skips_to_night = action.ends == "day"
    return NOTHING


def _later_watches_step(names: StepNames) -> FileStep:
    """Make the step that lets the day's other watches pass, each with its own steps."""

    def run(play: FilePlay) -> Outcome | None:
        if not clock.watches_after(play):
            return NOTHING
        _next_watch(play)
        for name in names:
            run_step(name, play)
        return AGAIN

    return Step("later watches", "", run, listed=False)


def _dusk(play: FilePlay) -> Outcome:
    now = play.state.now
    now.day_over = now.skips_to_night or (now.watch_over and not clock.watches_after(play))
    if now.day_over:
        now.words = []
    return NOTHING


def _dawn(play: FilePlay) -> Outcome:
    state, lost = play.state, movement.how_lost(play)
    rest_earned = clock.pace_named(play, state.today.pace)[1].rest if state.today.moved else 0
    state.rest_days = rest_earned or max(state.rest_days - 1, 0)
    state.today, state.watch, state.yesterday = FileDay(), FileWatch(), play.game.weather
    state.now = ActionState(dawned=True)
    if lost and lost.until == "dawn":
        movement.end_being_lost(play)
    return days.dawn(play)


def _next_watch(play: FilePlay) -> Outcome:
    later = clock.watches_after(play)
    play.state.watch = FileWatch(later[0]) if later else FileWatch()
    return NOTHING
