"""The province's procedures: what a watch holds, and what a day's travel does."""

from collections.abc import Callable
from functools import partial

from hexcrawl_tui.basics.hexes import ABOUT, COMPASS
from hexcrawl_tui.basics.text import mid_sentence, parse_bool
from hexcrawl_tui.game.engine.procedure import Actions, Step, skipped
from hexcrawl_tui.game.rules.common.days import dawn, dawn_step
from hexcrawl_tui.game.rules.common.discovery import show_find
from hexcrawl_tui.game.rules.common.movement import (
    ahead,
    choose_bearing,
    enter,
    obstacle,
    terrain_here,
)
from hexcrawl_tui.game.rules.common.rumours import hear_rumour
from hexcrawl_tui.game.rules.common.searching import SEARCH_RULE, search
from hexcrawl_tui.game.rules.common.settlements import HEALER, TOWNSFOLK, buy
from hexcrawl_tui.game.rules.common.supplies import stores_step
from hexcrawl_tui.game.rules.province import food
from hexcrawl_tui.game.rules.province.sectors import explore, see_landmark
from hexcrawl_tui.game.rules.province.state import (
    NIGHT,
    ProvincePlay,
    ProvinceScene,
    Watch,
    next_watch,
)
from hexcrawl_tui.game.rules.province.survey import chart_province, remake, survey
from hexcrawl_tui.game.rules.province.tension import pool, track
from hexcrawl_tui.world.game import Outcome


def water_ahead(scene: ProvinceScene, bearing: str) -> str:
    """Say why water closes a bearing. Nothing else does, as past the edge is always land."""
    return obstacle(scene, bearing) if scene.true_map.terrain(ahead(scene, bearing)) else ""


def _begin_watch(play: ProvincePlay) -> Outcome:
    """Note whether the action is reckless: if it is called so, or keeps the party up at night."""
    state, called = play.state, play.given("reckless")
    reckless = parse_bool(called, "reckless") if called else state.reckless
    night = state.watch == NIGHT
    awake = night and play.game.action != "rest"
    state.now, state.reckless = Watch(night, awake, reckless or awake), False
    return Outcome(with_reckless(state.watch, state.now.reckless))


def with_reckless(text: str, reckless: bool) -> str:
    return f"{text}, reckless" if reckless else text


def _set_out(play: ProvincePlay) -> Outcome:
    bearing = choose_bearing(play, water_ahead)
    _begin_watch(play)
    state, now = play.state, play.state.now
    now.night, now.awake, now.dice = True, False, play.house.travel_dice
    dark = " in the dark" if state.watch == NIGHT else ""
    play.tell(f"The party sets off {COMPASS[bearing]}{dark}.")
    return Outcome(with_reckless(bearing, now.reckless))


def _arrive(play: ProvincePlay) -> Outcome:
    bearing = play.party.bearing
    if obstacle(play, bearing):  # The GM has changed the map since the party set out.
        return skipped("the way is closed")
    hex, left = ahead(play, bearing), play.true_map.region(play.party.at).name
    enter(play, hex, hex)
    if (province := play.true_map.region(hex).name) not in ("", left):
        play.tell(f"The party is now in {mid_sentence(province)}.")
    play.state.sector = play.layout.bearings.index(play.layout.turn(bearing, ABOUT)) + 1
    chart_province(play)
    return Outcome(f"{play.label(hex)} {terrain_here(play)}, sector {play.state.sector}")


def _landmark(play: ProvincePlay) -> Outcome:
    if card := see_landmark(play):
        show_find(play, card)
    return Outcome(card.title) if card else skipped("nothing new")


def _pass_time(play: ProvincePlay) -> Outcome:
    play.state.watch = next_watch(play)
    return Outcome(play.state.watch)


def _rest(play: ProvincePlay) -> Outcome:
    night = play.state.now.night
    play.tell("The party sleeps." if night else f"The {play.state.watch} watch passes.")
    return Outcome("asleep" if night else "the watch passes")


def _dawn(play: ProvincePlay) -> Outcome:
    return dawn(play, rested=not play.state.now.awake)


def _at_night(play: ProvincePlay) -> bool:
    return play.state.now.night


# fmt: off
_MEAL = Step("supplies", "Meal", food.eat, "A ration each, fresh ones first.", _at_night, True)
_LEFTOVERS = Step("leftovers", "Leftovers", food.leftovers,
    "Cook what is still fresh, or it spoils.", _at_night, True)
_SLEEP = Step("sleep", "Sleep", food.sleep,
    "Food and sleep remove a level of exhaustion. Lacking either adds one.", _at_night, True)
_POOL = Step("pool", "Tension Pool", pool, optional=True,
    rule="Add a d6 for each watch. The last die rolls the pool and empties it; a reckless action "
    "rolls it and keeps it. Any 1 is a complication.")
_STORES = stores_step(when=_at_night)


def _watch(*steps: Step[ProvincePlay]) -> tuple[Step[ProvincePlay], ...]:
    """Wrap an action's own steps in those that every watch has."""
    return (
        Step("watch", "Watch", _begin_watch, "One action. At night, any but rest is reckless."),
        _MEAL, _LEFTOVERS, *steps, _SLEEP, _POOL, _STORES, dawn_step(_dawn, _at_night),
        Step("time", "Next watch", _pass_time),
    )


def _watch_with(
    key: str, run: Callable[[ProvincePlay], Outcome], rule: str
) -> tuple[Step[ProvincePlay], ...]:
    return _watch(Step(key, key.title(), run, rule))


ACTIONS: Actions[ProvincePlay] = {
    "travel": (
        Step("bearing", "Bearing", _set_out, "A day, whatever the terrain. Nobody gets lost."),
        _MEAL._replace(run=partial(food.eat, on_the_road=True), when=None),
        _LEFTOVERS._replace(when=None), _SLEEP._replace(when=None), stores_step(), dawn_step(_dawn),
        Step("survey", "New province", lambda play: survey(play, ahead(play, play.party.bearing)),
            "Past the edge, make the next province.",
            lambda play: not play.true_map.terrain(ahead(play, play.party.bearing))),
        Step("enter", "Enter", _arrive, "Arrive in the same watch, in the facing sector."),
        Step("landmark", "Landmark", _landmark,
            "First entry: a d6 of features. One is the landmark, and the rest are hidden."),
        _POOL,
    ),
    "explore": _watch_with("explore", explore, "Cover this sector or a neighbour. No roll."),
    "search": _watch_with("search", search, SEARCH_RULE),
    "track": _watch_with("track", track,
        "A d6 says that the quarry is here, or which way it went."),
    "forage": _watch_with("forage", food.forage,
        "A d6; each point from the target up is a fresh ration."),
    "cook": _watch_with("cook", food.cook, "A d6 for each fresh ration: it keeps, or burns."),
    "rest": _watch_with("rest", _rest, "Let the watch pass."),
    "visit": _watch(
        Step("buy", "Buy supplies", buy, "In a settlement."),
        HEALER,
        TOWNSFOLK,
        Step("rumour", "Hear a rumour", lambda play: Outcome(hear_rumour(play, invent=True))),
    ),
    "remake": (
        Step("survey", "New province", remake, "Before any time has passed, roll the land again."),
        Step("landmark", "Landmark", _landmark),
    ),
}
# fmt: on
