"""A step across the island, and the night."""

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.hexes import LEFT, RIGHT, Hex
from hexcrawl_tui.basics.text import count, listing
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common import days
from hexcrawl_tui.game.rules.common.discovery import find_features, unfound
from hexcrawl_tui.game.rules.common.movement import (
    ahead,
    choose_bearing,
    enter,
    obstacle,
    require_open,
    road_or_river,
)
from hexcrawl_tui.game.rules.common.party import check, check_rank, recover
from hexcrawl_tui.game.rules.common.rumours import close_lead
from hexcrawl_tui.game.rules.island.state import (
    USUAL_PACE,
    IslandPlay,
    IslandScene,
    day_points,
    points_left,
    step_cost,
)
from hexcrawl_tui.world.game import Happening, Outcome

_ENGAGE = {"yes": "engage", "no": "pass by (roll an encounter)"}


def price(scene: IslandScene, bearing: str) -> int:
    return step_cost(
        scene,
        scene.true_map.terrain_or_default(ahead(scene, bearing)),
        road_or_river(scene, bearing) == "road",
    )


def hindrance(scene: IslandScene, bearing: str) -> str:
    """Before the pace is chosen, only the land can stop a step."""
    if (why := obstacle(scene, bearing)) or not scene.state.pace:
        return why
    cost, left = price(scene, bearing), points_left(scene)
    return f"that takes {count(cost, 'point')}, and today has {left} left" * (cost > left)


def bearing_and_pace(play: IslandPlay) -> Outcome:
    def describe(name: str) -> tuple[str, str]:
        bonus = play.house.pace[name].encounter
        return name, count(day_points(play, name), "point") + f", {bonus:+} to encounters" * bool(
            bonus
        )

    state, bearing = play.state, choose_bearing(play, hindrance)
    if not state.pace:
        paces = list(play.house.pace)
        state.pace = play.choose("pace", "At what pace?", paces, USUAL_PACE, describe, routine=True)
        require_open(play, bearing, hindrance)
    state.spent += price(play, bearing)
    state.stray, state.engaged = 0, False
    return Outcome(f"{bearing}, {state.pace}, {count(points_left(play), 'point')} left")


def _is_coast(scene: IslandScene, hex: Hex) -> bool:
    """Land that touches the sea. A lake's shore is not a coast."""
    true_map = scene.true_map
    return true_map.is_land(hex) and any(
        true_map.terrain(beside)
        and not true_map.is_land(beside)
        and "lake" not in true_map.lineage(beside)
        for beside in scene.layout.neighbours(hex)
    )


def navigate(play: IslandPlay) -> Outcome:
    """The party can stray only into a hex that looks like the one it is making for."""
    bearing, terrain = play.party.bearing, play.true_map.terrain
    if road_or_river(play, bearing) == "road":
        return skipped("along the road")
    if (
        play.house.sure_coasts
        and _is_coast(play, play.party.at)
        and _is_coast(play, ahead(play, bearing))
    ):
        return skipped("along the coast")
    alike = [
        side
        for side in (LEFT, RIGHT)
        if terrain(ahead(play, play.layout.turn(bearing, side))) == terrain(ahead(play, bearing))
    ]
    if len(alike) < 1 + play.house.stray_needs_both:
        return skipped("the way is plain")
    if play.has_trait("pathfinder"):
        return skipped("a pathfinder leads")
    dc = play.house.navigate + play.weather.navigate
    throws = {one.name: check(play, one, "survival", dc) for one in play.travellers}
    best = max(throws, key=lambda name: (play.characters[name].survival, check_rank(throws[name])))
    roll = play.roll("navigate", f"{best}, Survival", throws[best])
    if roll.passed:
        return Outcome(f"{roll.total} vs {dc}: on course")
    if len(alike) == 2 and play.roll("side", "Left or right", parse_dice("d2")).total > 1:
        alike.pop(0)
    play.state.stray = alike[0]
    play.report(Happening.LOST)
    side = "left" if alike[0] == LEFT else "right"
    play.tell(f"The party strays to the {side}.", "warning")
    return Outcome(f"{roll.total} vs {dc}: strays {side}")


def enter_hex(play: IslandPlay) -> Outcome:
    heading = play.layout.turn(play.party.bearing, play.state.stray)
    if obstacle(play, heading):  # The GM has changed the map since the bearing was chosen.
        return skipped("the way is closed")
    hex = ahead(play, heading)
    enter(play, hex, hex)
    return Outcome(f"{play.label(hex)} {play.true_map.terrain_or_default(hex)}")


def reveal(play: IslandPlay) -> Card | None:
    """Find all but the secrets, which settles any rumour of them."""
    new = unfound(play, "landmark", "hidden")
    for feature in new:
        close_lead(play, feature.name)
    return find_features(play, new)


def features(play: IslandPlay) -> Outcome:
    card = reveal(play)
    at = play.party.at
    key, found = play.true_map.written_key(at), play.exploration(at).found
    cleared = play.true_map.state(at).cleared
    names = [one.name for one in key.features if one.name in found and one.name not in cleared]
    names = names or [key.name or "the settlement"] * key.settlement
    if not names:
        if card:
            play.show_card(card)
        return skipped("none")
    if card:
        answer = play.show_card(card, "engage", _ENGAGE)
    else:
        question = f"{listing(names)} again."
        answer = play.choose("engage", question, list(_ENGAGE), "", lambda v: (_ENGAGE[v], ""))
    play.state.engaged = answer == "yes"
    play.tell(
        f"The party {'engages with' if play.state.engaged else 'passes by'} {listing(names)}."
    )
    return Outcome(listing(names) + ", passed by" * (not play.state.engaged))


def long_rest(play: IslandPlay) -> Outcome:
    recover(play, play.travellers)
    return Outcome("rested")


def dawn(play: IslandPlay) -> Outcome:
    play.state.pace, play.state.spent = "", 0
    return days.dawn(play)
