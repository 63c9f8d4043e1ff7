"""How fast the party goes on a move, and what the move costs. Steps and plans both use this."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from hexcrawl_tui.basics.dice import Dice
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.rules.common.modes import (
    cost_factors,
    mode_on,
    move_words,
    terrain_words,
    true_move,
)
from hexcrawl_tui.game.rules.common.movement import terrain_here, ways_onward
from hexcrawl_tui.game.rules.common.rule_set import Move
from hexcrawl_tui.game.rules.from_file.clock import (
    circumstances,
    lasting_values,
    moment,
    pace_named,
)
from hexcrawl_tui.game.rules.from_file.shape import FileScene
from hexcrawl_tui.game.rules.from_file.state import exact
from hexcrawl_tui.game.rules.from_file.travel_kinds import Course, MoveStep
from hexcrawl_tui.game.rules.steps.numbers import Circumstances, Exact, average
from hexcrawl_tui.world.true_map import DEFAULT_TERRAIN

LEAST_TIME = Fraction(1, 100)  # of a watch, so that no file can make a day endless


class MoveRate(NamedTuple):
    speed: Exact  # in a whole watch
    cost: Exact
    words: tuple[str, ...]  # the circumstances of the move, with the pace that it is made at
    time: Fraction | None = None  # the watches that it takes; None if the party cannot move
    has_dice: bool = False  # in its speed


def _time(cost: Exact, speed: Exact) -> Fraction | None:
    return max(Fraction(cost) / speed, LEAST_TIME) if speed > 0 else None


def planned_time(scene: FileScene, move: Move, pace: str) -> Fraction | None:
    """Give the watches that a move takes, leaving out today's weather and conditions."""
    factors = cost_factors(scene)
    known = Circumstances(frozenset([factors.season]), {}, factors.people, max(factors.feet, 1))
    return scene.campaign.cached(
        (move, pace, factors), lambda: _least_time(scene, move, pace, known)
    )


def _least_time(scene: FileScene, move: Move, pace: str, known: Circumstances) -> Fraction | None:
    """Take unseen country as the easiest land or, for a vessel that can cross none, as water."""
    _, course, step = scene.house.travel
    land = [name for name in scene.house.terrain if not scene.campaign.terrains[name].water]
    for guesses in (land, ["ocean"]):
        times = []
        for terrain in guesses if None in (move.start, move.end) else guesses[:1]:
            guessed = move._replace(start=move.start or terrain, end=move.end or terrain)
            there = known.adding(*terrain_words(scene, _paid_terrain(guessed, step)))
            rate = _rate(scene, guessed, pace, course, step, there, average)
            if rate and (time := _time(rate.cost, rate.speed)):
                times.append(time)
        if times:
            return min(times)
    return None


def speed_here(scene: FileScene) -> Exact:
    """Give the speed onward: by the road or river that the party is on, or else on its last
    bearing. If that is closed, give the speed in its own terrain."""
    terrain, bearing = terrain_here(scene), scene.state.crossing.bearing
    if not bearing:
        onward = ways_onward(scene)
        bearing = onward[0] if onward else scene.party.bearing
    moves = [true_move(scene, bearing)] if bearing in scene.layout.bearings else []
    moves = [*(move for move in moves if move.end), Move(terrain, terrain)]
    rates = (present_rate(scene, move, scene.state.today.pace) for move in moves)
    return next((rate.speed for rate in rates if rate), 0)


def present_rate(
    scene: FileScene, move: Move, pace: str, step: MoveStep | None = None
) -> MoveRate | None:
    """Rate a move that is made now, taking any dice at their average."""
    step = step or scene.house.travel.move
    speed_factors = scene.party.boat, scene.state.rest_days, scene.state.watch.distance
    key = move, pace, id(step), speed_factors, moment(scene, _wanted(scene, step))
    return scene.campaign.cached(key, lambda: rolled_rate(scene, move, pace, step, average))


def _wanted(scene: FileScene, step: MoveStep) -> frozenset[str]:
    return step.all_words | scene.house.travel.course.all_words


def rolled_rate(
    scene: FileScene, move: Move, pace: str, step: MoveStep, roll: Callable[[Dice], Exact]
) -> MoveRate | None:
    """Rate a move that is made now. None if the party's mode of travel cannot make it."""
    travel = scene.house.travel
    now = circumstances(scene, _wanted(scene, step), _paid_terrain(move, step))
    stale = {*scene.state.now.words, *map(fold, (*scene.house.paces, scene.mode_name))}
    known = now._replace(words=now.words - stale)
    if (rate := _rate(scene, move, pace, travel.course, step, known, roll)) is None:
        return None
    if scene.state.rest_days or not rate.speed:
        return rate._replace(speed=0)
    speed = rate.speed + exact(scene.state.watch.distance)
    if scene.weather.speed != 100:
        speed *= Fraction(scene.weather.speed, 100)
    return rate._replace(speed=speed if speed > 0 else 0, time=_time(rate.cost, speed))


def _paid_terrain(move: Move, step: MoveStep) -> str:
    return (move.end if step.pays == "enter" else move.start) or DEFAULT_TERRAIN


def _rate(
    scene: FileScene,
    move: Move,
    pace: str,
    course: Course,
    step: MoveStep,
    known: Circumstances,
    roll: Callable[[Dice], Exact],
) -> MoveRate | None:
    if (mode := mode_on(scene, move)) is None:
        return None
    words, terrain = move_words(scene, move, mode), _paid_terrain(move, step)
    values = {**known.values, **lasting_values(scene, terrain, mode, pace)}
    known = Circumstances(known.words.union(words), values, known.people, known.feet)
    pace = _allowed_pace(scene, pace, course, known)
    values["pace"] = scene.house.paces[pace].speed
    known = known.adding(fold(pace))
    dice: list[Dice] = []

    def noted_roll(one: Dice) -> Exact:
        dice.append(one)
        return roll(one)

    speed, full_feet = known.work_out(step.speed, noted_roll), scene.house.modes[mode].feet
    if known.feet < full_feet:
        speed *= Fraction(known.feet, full_feet)
    return MoveRate(
        max(speed, 0), known.work_out(step.cost), (*words, fold(pace)), has_dice=bool(dice)
    )


def _allowed_pace(scene: FileScene, wanted: str, course: Course, known: Circumstances) -> str:
    """Give the pace that was asked for or, if that is over the limit, the fastest within it."""
    wanted, paces = pace_named(scene, wanted)[0], scene.house.paces
    if course.limit is None:
        return wanted
    limit = known.work_out(course.limit)
    if known.work_out(paces[wanted].speed) <= limit:
        return wanted
    speeds = {name: known.work_out(pace.speed) for name, pace in paces.items()}
    within = [name for name in paces if speeds[name] <= limit]
    return max(within, key=speeds.__getitem__) if within else min(paces, key=speeds.__getitem__)
