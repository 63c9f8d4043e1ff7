"""Choosing a bearing, and moving the party."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import COMPASS, Hex
from hexcrawl_tui.basics.text import fold, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Stops
from hexcrawl_tui.game.rules.common.modes import true_move, why_impassable
from hexcrawl_tui.game.rules.common.party import rejoin_here
from hexcrawl_tui.world.campaign import H
from hexcrawl_tui.world.game import TRAIL, Happening, S
from hexcrawl_tui.world.party_map import correct_map, look_around, recognise
from hexcrawl_tui.world.scene import Scene

Obstacle = Callable[[Scene[H, S], str], str]  # why a bearing cannot be taken, or nothing
_BY_NAME = {name.replace("-", ""): bearing for bearing, name in COMPASS.items()}


def ahead(scene: Scene, bearing: str) -> Hex:
    """Give the true hex that lies on a bearing from the party."""
    return scene.layout.neighbour(scene.party.at, bearing)


def terrain_here(scene: Scene) -> str:
    """Give the terrain of the hex that the party is really in."""
    return scene.true_map.terrain_or_default(scene.party.at)


def obstacle(scene: Scene, bearing: str) -> str:
    """Say why a bearing is closed to the party, without naming the true hex."""
    return why_impassable(scene, true_move(scene, bearing))


def road_or_river(scene: Scene, bearing: str) -> str:
    """Say which of the two a move would follow, if either."""
    move = true_move(scene, bearing)
    return move.way or ("river" if move.river else "")


def usual_bearing(scene: Scene[H, S], blocked: Obstacle[H, S] = obstacle) -> str | None:
    """Give the last bearing, or the nearest open one. The very first follows a road."""
    layout, last = scene.layout, scene.party.bearing
    if last in layout.bearings:
        preferred = [layout.turn(last, faces) for faces in (0, 1, -1, 2, -2, 3)]
    else:
        preferred = sorted(layout.bearings, key=lambda one: not true_move(scene, one).way)
    return next((bearing for bearing in preferred if not blocked(scene, bearing)), None)


def ways_onward(scene: Scene) -> list[str] | None:
    """List the bearings on which the road, trail or river that brought the party here goes on.

    None if it came by no such way, or has already chosen how to leave this hex.
    """
    party, layout = scene.party, scene.layout
    behind = party.trail[-2] if len(party.trail) > 1 else None
    back = next((one for one in layout.bearings if ahead(scene, one) == behind), None)
    if back is None or party.bearing_from == party.at:
        return None
    by_river = scene.mode.afloat and bool(true_move(scene, back).river)

    def follows(bearing: str) -> bool:
        move = true_move(scene, bearing)
        return bool(move.river if by_river else move.way)

    if not follows(back):
        return None
    straightest_first = (layout.turn(back, faces) for faces in (3, 2, -2, 1, -1))
    return [one for one in straightest_first if follows(one) and not obstacle(scene, one)]


def fork_or_end_text(onward: list[str]) -> str:
    """Say why a way cannot simply be followed."""
    ways = listing(COMPASS[one] for one in onward)
    return f"The way forks here, {ways}." if onward else "The way ends here."


def _plays_day(play: Play) -> bool:
    """Whether the day is playing itself. A default that has been shown and taken still holds."""
    is_unasked = play.policy.stops is Stops.DICE and "bearing" not in play.pending.answers
    return bool(play.pending.runs_on) or is_unasked


def require_open(scene: Scene[H, S], bearing: str, blocked: Obstacle[H, S]) -> None:
    if why := blocked(scene, bearing):
        raise Refusal(f"The party cannot go {COMPASS[bearing]}: {why}.")


def choose_bearing(play: Play[H, S], blocked: Obstacle[H, S] = obstacle, advised: str = "") -> str:
    """Ask which way to go. The default is the `advised` bearing, or else the usual one.

    A day that plays itself follows the way that the party is on, and asks where that forks or ends.
    """

    def describe(bearing: str) -> tuple[str, str]:
        terrain = play.true_map.terrain(ahead(play, bearing)) or "unmapped"
        if blocked(play, bearing):
            return bearing, "no way" if obstacle(play, bearing) else "too far today"
        return bearing, f"{terrain}, {road_or_river(play, bearing)}".removesuffix(", ")

    bearings = play.layout.bearings
    given = play.pending.answers.get("bearing") or [""]
    if given[0]:  # It may be spelt out, as in north-east.
        given[0] = _BY_NAME.get(fold(given[0]).replace("-", "").replace(" ", ""), given[0])
    onward = ways_onward(play) if _plays_day(play) and not (given[0] or advised) else None
    question, is_plain = "Which way?", True
    if onward is not None:
        advised = next((one for one in onward if not blocked(play, one)), "")
        is_plain = onward == [advised]
        if len(onward) != 1:
            question = f"{fork_or_end_text(onward)} {question}"
    default = bearings[0] if given[0] else advised or usual_bearing(play, blocked)
    if not default:
        raise Refusal("The party can go no way from here.")
    bearing = play.choose(
        "bearing", question, bearings, default, describe, routine=True, insist=not is_plain
    )
    require_open(play, bearing, blocked)
    play.party.bearing, play.party.bearing_from = bearing, play.party.at
    play.report(Happening.TRAVELLED)
    return bearing


def place_party(play: Play, at: Hex, believed: Hex) -> None:
    """Put the party in a hex, and let it look around."""
    party = play.party
    party.at, party.believed, party.within_reach = at, believed, None
    party.trail = [*party.trail[1 - TRAIL :], at]
    party.believed_trail = [*party.believed_trail[1 - TRAIL :], believed]
    play.true_map.bring_into_play(at)
    look_around(play)


def true_place_note(scene: Scene) -> str:
    """Tell the GM where the party really is, if that is not where it believes."""
    party = scene.party
    return "" if party.at == party.believed else f"It is really in {scene.label(party.at)}."


def enter(play: Play, at: Hex, believed: Hex) -> None:
    """Move the party into a hex, log it, and pick up anyone who was left there."""
    party, terrain = play.party, play.true_map.terrain_or_default(at)
    heading = COMPASS[play.layout.bearing(party.believed, believed)]
    place_party(play, at, believed)
    text = f"The party goes {heading} into {play.label(believed)}, {terrain}."
    play.tell(text, "move", gm=true_place_note(play))
    if party.plan and terrain not in party.plan.country:
        party.plan.country.append(terrain)
    rejoin_here(play)


def learn_position(play: Play) -> None:
    """Tell the party where it really is, and put its map right."""
    party = play.party
    believed, party.lost = party.believed, False
    correct_map(play)
    look_around(play)
    if believed != party.at:
        news = f"this is {play.label(party.at)}, and not {play.label(believed)}"
        play.tell(f"The party learns that {news}. It puts its map right.", "move")


def recognise_landmark(play: Play, landmark: str, entered: bool) -> None:
    """End being lost at a known landmark. The party takes itself to be where its map has that."""
    party = play.party
    believed, party.lost = party.believed, False
    recognise(play)
    if believed != party.believed:
        text = f"The party knows {landmark} again, so this must be {play.label(party.believed)}."
        play.tell(text, "move", gm=true_place_note(play))
    elif entered:
        play.tell(f"The party knows {landmark} again.")
