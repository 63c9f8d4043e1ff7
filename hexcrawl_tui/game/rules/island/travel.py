"""The island's steps: a move, its encounter roll on the d20 scale, and the night."""

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.hexes import COMPASS, LEFT, RIGHT, Hex
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.basics.text import count, listing
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.engine.prompts import Card, Throw
from hexcrawl_tui.game.rules.common import days
from hexcrawl_tui.game.rules.common.discovery import find_features, show_find, unfound
from hexcrawl_tui.game.rules.common.events import run_encounter
from hexcrawl_tui.game.rules.common.modes import true_move
from hexcrawl_tui.game.rules.common.movement import (
    ahead,
    choose_bearing,
    enter,
    obstacle,
    require_open,
)
from hexcrawl_tui.game.rules.common.party import check, check_rank, recover
from hexcrawl_tui.game.rules.common.rumours import close_lead
from hexcrawl_tui.game.rules.island.state import (
    USUAL_PACE,
    IslandPlay,
    IslandScene,
    day_points,
    move_points,
    pace_of,
    points_left,
)
from hexcrawl_tui.world.game import Happening, Outcome
from hexcrawl_tui.world.specs import Feature

_ENGAGE = {"yes": "engage", "no": "pass by (roll an encounter)"}
_DISTANCES = ("close by", "about a day's walk away", "two days' walk or so away", "far off")


def step_cost(scene: IslandScene, bearing: str) -> int:
    return move_points(scene, true_move(scene, bearing))


def hindrance(scene: IslandScene, bearing: str) -> str:
    """Say why a bearing cannot be taken. Until the pace is chosen, only the land can stop it."""
    if (why := obstacle(scene, bearing)) or not scene.state.pace:
        return why
    cost, left = step_cost(scene, bearing), points_left(scene)
    return f"that takes {count(cost, 'point')}, and today has {left} left" if cost > left else ""


def bearing_and_pace(play: IslandPlay) -> Outcome:
    def describe(name: str) -> tuple[str, str]:
        bonus, points = play.house.pace[name].encounter, count(day_points(play, name), "point")
        return name, f"{points}, {bonus:+} to encounters" if bonus else points

    state, bearing = play.state, choose_bearing(play, hindrance)
    if not state.pace:
        paces = list(play.house.pace)
        state.pace = play.choose("pace", "At what pace?", paces, USUAL_PACE, describe, routine=True)
        require_open(play, bearing, hindrance)
    state.spent += step_cost(play, bearing)
    state.stray, state.engaged = 0, False
    return Outcome(f"{bearing}, {state.pace}, {count(points_left(play), 'point')} left")


def _is_coast(scene: IslandScene, hex: Hex) -> bool:
    """Say whether a hex is land that touches the sea. A lake's shore is not a coast."""
    true_map = scene.true_map

    def is_sea(beside: Hex) -> bool:
        is_water = bool(true_map.terrain(beside)) and not true_map.is_land(beside)
        return is_water and "lake" not in true_map.lineage(beside)

    def look() -> bool:
        return true_map.is_land(hex) and any(map(is_sea, scene.layout.neighbours(hex)))

    return true_map.cached(("coast", hex), look)


def navigate(play: IslandPlay) -> Outcome:
    """Roll to keep the bearing, if a hex beside the one aimed for looks just like it."""
    bearing, terrain = play.party.bearing, play.true_map.terrain
    aim = ahead(play, bearing)
    if true_move(play, bearing).way:
        return skipped("along the road")
    if play.house.sure_coasts and _is_coast(play, play.party.at) and _is_coast(play, aim):
        return skipped("along the coast")
    alike = [
        side
        for side in (LEFT, RIGHT)
        if terrain(ahead(play, play.layout.turn(bearing, side))) == terrain(aim)
    ]
    if len(alike) < (2 if play.house.stray_needs_both else 1):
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


def reveal_features(play: IslandPlay) -> Card | None:
    """Find all but the secrets, which settles any rumour of them."""
    new = unfound(play, "landmark", "hidden")
    for feature in new:
        close_lead(play, feature.name)
    return find_features(play, new)


def features(play: IslandPlay) -> Outcome:
    """Find the hex's features, and ask whether the party engages with them."""
    card = reveal_features(play)
    at = play.party.at
    key, found = play.key_here, play.exploration(at).found
    cleared = play.true_map.state(at).cleared
    names = [one.name for one in key.features if one.name in found and one.name not in cleared]
    if key.settlement and not names:
        names = [key.name or "the settlement"]
    if not names:
        if card:
            show_find(play, card)
        return skipped("none")
    if card:
        answer = show_find(play, card, "engage", _ENGAGE)
    else:
        question = f"{listing(names)} again."
        answer = play.choose("engage", question, list(_ENGAGE), "", lambda v: (_ENGAGE[v], ""))
    play.state.engaged = answer == "yes"
    verb, aside = ("engages with", "") if play.state.engaged else ("passes by", ", passed by")
    play.tell(f"The party {verb} {listing(names)}.")
    return Outcome(listing(names) + aside)


def long_rest(play: IslandPlay) -> Outcome:
    recover(play, play.travellers)
    return Outcome("rested")


def dawn(play: IslandPlay) -> Outcome:
    play.state.pace, play.state.spent = "", 0
    return days.dawn(play)


def encounter(play: IslandPlay) -> Outcome:
    if play.state.engaged:
        return skipped("engaged")
    return run_encounter(play, lambda: _draw_encounter(play))


def patrols_are_out(scene: IslandScene) -> bool:
    """Say whether patrols are met: until the GM calls them off, or their home is cleared."""
    return scene.state.patrols and not any(
        feature.patrols and feature.name in state.cleared
        for hex, state in scene.world.hex_states.items()
        if state.cleared
        for feature in scene.true_map.written_key(hex).features
    )


def _draw_encounter(play: IslandPlay) -> tuple[str, Row]:
    """Roll the d20 for a kind (nothing, clue, terrain, combat or patrol), and then a row."""
    throw = Throw(parse_dice("d20"), pace_of(play).encounter)
    total, bands = play.roll("encounter", "Encounter", throw, secret=True).total, play.house.bands
    reached = (kind for kind in bands if total >= bands[kind])
    kind = max(reached, key=bands.__getitem__, default=None)
    if kind is None or (kind == "patrol" and not patrols_are_out(play)):
        return "nothing", replace(play.roller("nothing").roll("nothing"), quiet=True)
    if kind == "clue":
        return kind, _clue(play)
    return kind, play.roll_table(kind, encounter_table(play, kind))


def encounter_table(scene: IslandScene, kind: str) -> Table:
    """Pick a kind's table. One attached to the place serves for hazards and creatures alike."""
    at, true_map, campaign = scene.party.at, scene.true_map, scene.campaign
    terrain = true_map.terrain_or_default(at)
    attached = true_map.region_table(at) or campaign.terrains[terrain].encounters
    if attached and kind != "patrol":
        return campaign.tables[attached]
    terrains = terrain, campaign.plays_as[terrain], *true_map.lineage(at)
    names = [f"{kind} {name}" for name in terrains]
    return campaign.tables.first([*names, kind if kind == "patrol" else f"{kind} jungle"])


def _clue(play: IslandPlay) -> Row:
    if (target := _nearest_unfound(play)) is None:
        return Row(name="Old signs", text="There are tracks here, but they lead nowhere new.")
    (hex, feature), at = target, play.party.at
    distance = _DISTANCES[min(play.layout.distance(at, hex) // 2, len(_DISTANCES) - 1)]
    direction = COMPASS[play.layout.bearing(at, hex)]
    row = play.roller("clue", direction=direction, distance=distance).roll("clue")
    note = f"It points to {feature.name}, in {play.label(hex)}. {row.note}".strip()
    return replace(row, name=row.name or "A clue", note=note)


def _nearest_unfound(scene: IslandScene) -> tuple[Hex, Feature] | None:
    """Pick the feature that a clue points to: major ones first, and never a secret."""
    at, true_map = scene.party.at, scene.true_map
    hexes = {*scene.campaign.keys, *scene.layout.neighbours(at)} - {at}
    candidates = [
        (not feature.major, scene.layout.distance(at, hex), hex, feature)
        for hex in hexes
        if true_map.terrain(hex)
        for feature in true_map.key(hex).features
        if feature.kind != "secret" and feature.name not in scene.exploration(hex).found
    ]
    if not candidates:
        return None
    hex, feature = min(candidates, key=lambda candidate: candidate[:3])[2:]
    true_map.bring_into_play(hex)
    return hex, feature
