"""Plays the kinds of step that move the party, delay it and get it lost."""

from fractions import Fraction
from functools import cache, lru_cache
from math import inf

from hexcrawl_tui.basics.dice import Dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import COMPASS, LEFT, RIGHT
from hexcrawl_tui.basics.text import plural
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.rules.common.destinations import REACH, Destination, destinations
from hexcrawl_tui.game.rules.common.modes import true_move, why_impassable
from hexcrawl_tui.game.rules.common.movement import (
    ahead,
    choose_bearing,
    enter,
    learn_position,
    obstacle,
)
from hexcrawl_tui.game.rules.common.rule_set import Move
from hexcrawl_tui.game.rules.common.supplies import RATIONS, days_left
from hexcrawl_tui.game.rules.from_file.clock import in_watches, left_of, time_left
from hexcrawl_tui.game.rules.from_file.rates import (
    MoveRate,
    planned_time,
    present_rate,
    rolled_rate,
)
from hexcrawl_tui.game.rules.from_file.shape import FileHouse, FilePlay, FileScene
from hexcrawl_tui.game.rules.from_file.state import Crossing, FileState, exact
from hexcrawl_tui.game.rules.from_file.travel_kinds import Distance, Found, Lost, MoveStep, Time
from hexcrawl_tui.game.rules.steps.base import StepRun, combine_outcomes
from hexcrawl_tui.game.rules.steps.circumstances import LOW_DAYS
from hexcrawl_tui.game.rules.steps.numbers import Exact, exact_text
from hexcrawl_tui.world.game import Happening, Outcome

Run = StepRun[FileHouse, FileState]


def amount_text(amount: Exact, unit: str) -> str:
    """Write an amount such as `1 1/2 miles`."""
    return f"{exact_text(amount)} {unit if 0 < amount <= 1 else plural(unit)}"


def time_unit(scene: FileScene) -> str:
    clock = scene.house.clock
    return "hour" if clock.hours else "watch" if clock.watches else "day"


def rate_toward(scene: FileScene, bearing: str, pace: str = "") -> MoveRate | None:
    return present_rate(scene, true_move(scene, bearing), scene.state.today.pace or pace)


def hindrance(scene: FileScene, bearing: str, pace: str = "") -> str:
    """Say why the party cannot set off this way now, or nothing if it can."""
    state, move = scene.state, true_move(scene, bearing)
    if not (rate := move.end and present_rate(scene, move, state.today.pace or pace)):
        return why_impassable(scene, move)
    if state.rest_days:
        return "it must rest today"
    if rate.time is None:
        return "it has no speed now"
    if scene.house.travel.move.part_pay or state.watch.used == "0" or rate.time <= time_left(scene):
        return ""
    return "there is not enough time left"


def way_to_food(scene: FileScene) -> Destination | None:
    """Give the way to the nearest known settlement, if the food will barely last that far."""
    if (food := days_left(scene, RATIONS)) is None or food > REACH + LOW_DAYS:
        return None
    watches = len(scene.house.watches) - len(scene.house.clock.dark)

    @cache
    def days_to_cross(terrain: str) -> float:
        return float(planned_time(scene, Move(terrain, terrain), "") or inf) / watches

    town = next((way for way in destinations(scene, days_to_cross) if way.settlement), None)
    return town if town and town.days <= food + 1 <= town.days + LOW_DAYS else None


def set_course(run: Run) -> Outcome:
    play, state = run.play, run.play.state
    if not time_left(play):
        raise Refusal(f"The party has no time left to travel. Go on with {play.house.clock.rest}.")
    town = None if any(play.pending.answers.get("bearing", ())) else way_to_food(play)
    advised = town.bearing if town and not hindrance(play, town.bearing) else ""
    bearing = choose_bearing(play, hindrance, advised)

    def describe(name: str) -> tuple[str, str]:
        return name, pace_text(play, bearing, name)

    paces = list(play.house.paces)
    if not state.today.pace:
        state.today.pace = paces[0]
        if len(paces) > 1:
            state.today.pace = play.choose(
                "pace", "At what pace?", paces, "", describe, routine=True
            )
    if state.crossing.bearing != bearing:
        state.crossing = Crossing(bearing, done=state.crossing.done)
    rate = rate_toward(play, bearing)
    assert rate, "`hindrance` has allowed this bearing."
    state.now.bearing, state.now.words, state.now.moving = bearing, list(rate.words), True
    return Outcome(f"{bearing}, {rate.words[-1]}" if len(paces) > 1 else bearing)


def pace_text(scene: FileScene, bearing: str, name: str) -> str:
    """Say what a pace would give on this bearing."""
    pace, rate = scene.house.paces[name], present_rate(scene, true_move(scene, bearing), name)
    parts = [amount_text(rate.speed, scene.house.travel.move.unit) if rate else "", pace.about]
    if pace.rest:
        parts.append(f"then {amount_text(pace.rest, 'day')} of rest")
    return ", ".join(filter(None, parts))


def move(run: Run, step: MoveStep) -> Outcome:
    """Pay off any delay, and then as much of the next hex as the time left allows."""
    play, state = run.play, run.play.state
    bearing, state.now.moving, state.today.moved = state.now.bearing, False, True
    intended = true_move(play, bearing) if bearing else None
    if not intended or why_impassable(play, intended):  # The map or the rules have been edited.
        return skipped("the way is closed")
    if state.delay != "0":
        delay = min(exact(state.delay), time_left(play))
        state.delay = str(exact(state.delay) - delay)
        _use_time(play, delay)
    heading = _heading(play, bearing, intended) if time_left(play) else bearing
    made = intended if heading == bearing else true_move(play, heading)
    rate = present_rate(play, made, state.today.pace, step)
    if rate and rate.has_dice:
        rate = rolled_rate(play, made, state.today.pace, step, _SpeedDice(run))
    if rate is None or rate.time is None or not time_left(play):
        _use_time(play, time_left(play))
        play.tell("The party makes no headway.", "move")
        return Outcome("no headway")
    watch, crossing = state.watch, state.crossing
    paid = crossing.paid if crossing.bearing == bearing else "0"  # Turning aside starts afresh.
    watch.used, paid = _pay(watch.length, watch.used, paid, str(rate.time))
    if paid == "1":
        return _enter(play, bearing, heading)
    crossing.paid, terrain = paid, play.true_map.terrain_or_default(ahead(play, heading))
    play.tell(f"The party presses {COMPASS[bearing]} towards the {terrain}.", "move")
    return Outcome(f"{amount_text((1 - exact(paid)) * rate.cost, step.unit)} to go")


@lru_cache(maxsize=1024)  # Fractions are slow.
def _pay(length: str, used: str, paid: str, whole: str) -> tuple[str, str]:
    """Spend what is left of a watch on a move that takes `whole`. Gives the new used and paid."""
    time = min((1 - exact(paid)) * exact(whole), left_of(length, used))
    return str(exact(used) + time), str(exact(paid) + time / exact(whole))


class _SpeedDice:
    """Rolls the dice in a speed once a watch, and then gives the same totals again."""

    def __init__(self, run: Run) -> None:
        self._run, self._earlier = run, iter(list(run.play.state.watch.thrown))

    def __call__(self, dice: Dice) -> int:
        if (total := next(self._earlier, None)) is None:
            play = self._run.play
            total = play.roll(self._run.key, "Distance", dice).total
            play.state.watch.thrown.append(total)
        return total


def _use_time(play: FilePlay, time: Fraction) -> None:
    play.state.watch.used = str(exact(play.state.watch.used) + time)


def how_lost(scene: FileScene) -> Lost | None:
    """Give the step that says how the party strays, if it is lost."""
    if not scene.party.lost:
        return None
    kinds = (scene.house.step.get(scene.state.lost_by), *scene.house.step.values())
    return next((kind for kind in kinds if isinstance(kind, Lost) and kind.how != "time"), None)


def _heading(play: FilePlay, bearing: str, intended: Move) -> str:
    """Give the way that the party really goes. It keeps to a road or a river, lost or not."""
    state, lost = play.state, how_lost(play)
    if lost is None or intended.way or intended.river:
        return bearing
    if lost.how == "veer":
        if not state.veer:
            side = play.roll("veer", "Veer, 1 is left", parse_dice("d2"), secret=not lost.told)
            state.veer = LEFT if side.total == 1 else RIGHT
        faces = state.veer
    else:
        if state.crossing.faces is None:
            label = f"Direction, 1 is {play.layout.bearings[0]}"
            face = play.roll("veer", label, parse_dice("d6"), secret=not lost.told).total
            state.crossing.faces = face - 1 - play.layout.bearings.index(bearing)
        faces = state.crossing.faces
    heading = play.layout.turn(bearing, faces)
    return bearing if obstacle(play, heading) else heading


def _enter(play: FilePlay, bearing: str, heading: str) -> Outcome:
    party, state, lost = play.party, play.state, how_lost(play)
    believed = play.layout.neighbour(party.believed, heading if lost and lost.told else bearing)
    enter(play, ahead(play, heading), believed)
    state.crossing, state.now.entered = Crossing(), True
    if lost and lost.until == "hex":
        end_being_lost(play)
    terrain = play.true_map.terrain_or_default(party.at)
    return Outcome(f"{play.label(party.at)} {terrain}", f"{play.label(party.believed)} {terrain}")


def add_distance(run: Run, step: Distance) -> Outcome:
    watch, added = run.play.state.watch, run.number(step.add)
    watch.distance = str(exact(watch.distance) + added)
    text = amount_text(added if added >= 0 else -added, run.play.house.travel.move.unit)
    return Outcome(f"{text} {'more' if added >= 0 else 'less'}")


def change_time(run: Run, step: Time) -> Outcome:
    play, watch = run.play, run.play.state.watch
    lost, spent, gained = (run.number(time) for time in (step.lose, step.spend, step.gain))
    watch.length = str(exact(watch.length) + in_watches(play, gained))
    _use_time(play, in_watches(play, spent))
    texts = [_delay(play, lost)] if lost else []
    if spent:
        play.tell(f"{run.title}: {amount_text(spent, time_unit(play))}.")
    for time, verb in ((spent, "spent"), (gained, "more")):
        if time:
            texts.append(f"{amount_text(time, time_unit(play))} {verb}")
    return combine_outcomes(Outcome(", ".join(texts)), run.then(step.then))


def _delay(play: FilePlay, time: Exact) -> str:
    play.state.delay = str(exact(play.state.delay) + in_watches(play, time))
    text = amount_text(time, time_unit(play))
    play.tell(f"The party loses {text}.", "warning")
    return f"{text} lost"


def get_lost(run: Run, step: Lost) -> Outcome:
    play = run.play
    if play.has_trait("pathfinder"):
        return skipped("a pathfinder leads")
    play.report(Happening.LOST)
    if step.how == "time":
        return Outcome(_delay(play, run.number(step.lose)))
    play.party.lost, play.state.lost_by, play.state.veer = True, run.key, 0
    (play.tell if step.told else play.tell_gm)("The party is lost.", "warning")
    return Outcome("lost", None if step.told else "")


def find_the_way(run: Run, step: Found) -> Outcome:
    end_being_lost(run.play)
    if step.knows:
        learn_position(run.play)
    return Outcome("")


def end_being_lost(play: FilePlay) -> None:
    state = play.state
    play.party.lost, state.lost_by, state.veer, state.crossing.faces = False, "", 0, None
