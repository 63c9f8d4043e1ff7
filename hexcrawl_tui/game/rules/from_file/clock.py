"""The time of day under a rule file, and the circumstances that its steps depend on."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache

from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.rules.common.conditions import party_facts
from hexcrawl_tui.game.rules.from_file.shape import FileScene, PaceSpec
from hexcrawl_tui.game.rules.from_file.state import exact
from hexcrawl_tui.game.rules.steps.circumstances import (
    date_words,
    general_circumstances,
    local_words,
)
from hexcrawl_tui.game.rules.steps.numbers import Circumstances, Exact

DAY_HOURS = 24
# The circumstances that a rule file has besides the general ones and the names that it defines.
WORDS = ("moved", "entered", "spent", "delayed", "dark", "same weather", "surprise")


def watch_name(scene: FileScene) -> str:
    name, watches = scene.state.watch.name, scene.house.watches
    return name if name in watches else watches[0]


def watches_after(scene: FileScene) -> tuple[str, ...]:
    """List the watches that are still to come today."""
    watches = scene.house.watches
    return watches[watches.index(watch_name(scene)) + 1 :]


def is_dark(scene: FileScene) -> bool:
    return watch_name(scene) in scene.house.clock.dark


def time_left(scene: FileScene) -> Fraction:
    """Give the share of a watch that is left for travel."""
    watch = scene.state.watch
    return left_of(watch.length, watch.used)


@lru_cache(maxsize=1024)  # Fractions are slow.
def left_of(length: str, used: str) -> Fraction:
    return max(exact(length) - exact(used), Fraction(0))


def in_watches(scene: FileScene, time: Exact) -> Fraction:
    """Convert a time in the file's own unit."""
    return Fraction(max(time, 0), 1) / (scene.house.clock.hours or 1)


def hours_passed(scene: FileScene) -> Exact:
    """Count the hours since dawn. Once the day is over, they have all passed."""
    house, state = scene.house, scene.state
    if state.now.day_over:
        return DAY_HOURS
    watches_gone = house.watches.index(watch_name(scene))
    used = exact(state.watch.used)
    share = max(used, Fraction(1)) if state.now.watch_over else used
    return (watches_gone + share) * house.clock.hours


def pace_named(scene: FileScene, name: str) -> tuple[str, PaceSpec]:
    """Find a pace, or the usual one if the file has no such pace."""
    paces = scene.house.paces
    name = name if name in paces else next(iter(paces))
    return name, paces[name]


def moment(scene: FileScene, wanted: frozenset[str]) -> tuple[tuple[str, ...], Hashable]:
    """Give all of play that the `wanted` circumstances depend on: the local words, and a key."""
    state, party, weather = scene.state, scene.party, scene.game.weather
    now, today = state.now, state.today
    local = local_words(scene, wanted, lodged=not now.moving and state.crossing.paid == "0")
    if "spent" in wanted and state.watch.used != "0" and not time_left(scene):
        local = (*local, "spent")
    return local, (
        date_words(scene), party_facts(scene), weather, weather == state.yesterday,
        *party.conditions.items(), party.lost, party.mode,
        tuple(now.words), now.entered, now.day_over, today.moved, today.pace,
        state.watch.name, state.delay == "0",
    )  # fmt: skip


def circumstances(
    scene: FileScene, wanted: frozenset[str] | None = None, terrain: str | None = None
) -> Circumstances:
    """Describe this moment. `terrain` is the one whose columns are read, by default the party's."""
    terrain = terrain or scene.true_map.terrain_or_default(scene.party.at)
    local, rest = moment(scene, scene.house.wanted if wanted is None else wanted)
    return scene.campaign.cached(
        (terrain, local, rest), lambda: _circumstances(scene, terrain, local)
    )


def _circumstances(scene: FileScene, terrain: str, local: tuple[str, ...]) -> Circumstances:
    house, state, game = scene.house, scene.state, scene.game
    general = general_circumstances(scene, terrain, local)
    pace = next((word for word in state.now.words if word in house.paces), state.today.pace)
    holding = {
        "moved": state.today.moved,
        "entered": state.now.entered,
        "delayed": state.delay != "0",
        "dark": is_dark(scene) or (state.now.day_over and not house.clock.watches),
        "same weather": bool(game.weather) and game.weather == state.yesterday,
    }
    words = {word for word, holds in holding.items() if holds}
    words.update(state.now.words or [fold(scene.mode_name)], [fold(pace), fold(watch_name(scene))])
    values = {**general.values, **lasting_values(scene, terrain, scene.mode_name, pace)}
    return general._replace(words=general.words | words, values=values)


def lasting_values(scene: FileScene, terrain: str, mode: str, pace: str) -> dict[str, str | float]:
    """Give the terrain's columns, and the other names that a number may use."""
    house = scene.house
    return {
        **house.columns_of[scene.campaign.plays_as[terrain]],
        "hex_miles": house.hex_miles,
        "pace": pace_named(scene, pace)[1].speed,
        "mode": house.modes[mode].speed,
    }
