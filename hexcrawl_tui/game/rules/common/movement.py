"""Choosing a way, and going it."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import COMPASS, Hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.party import rejoin
from hexcrawl_tui.world.campaign import H
from hexcrawl_tui.world.game import TRAIL, Happening, S
from hexcrawl_tui.world.party_map import look_around
from hexcrawl_tui.world.scene import Scene

Obstacle = Callable[[Scene[H, S], str], str]  # why a bearing cannot be taken, or nothing
_BY_NAME = {name.replace("-", ""): bearing for bearing, name in COMPASS.items()}


def ahead(scene: Scene, bearing: str) -> Hex:
    return scene.layout.neighbour(scene.party.at, bearing)


def obstacle(scene: Scene, bearing: str) -> str:
    """Water or the map's edge, in words that do not name the true hex."""
    terrain = scene.true_map.terrain(ahead(scene, bearing))
    if terrain is None:
        return "the map ends there"
    if scene.campaign.terrains[terrain].water and not scene.party.boat:
        return "it is open water, and the party has no boat"
    return ""


def way(scene: Scene, bearing: str) -> str:
    """ "road" or "river", if a move follows one."""
    at, to = scene.party.at, ahead(scene, bearing)
    return (
        "road"
        if to in scene.true_map.roads(at)
        else "river"
        if to in scene.true_map.rivers(at)
        else ""
    )


def usual_bearing(scene: Scene[H, S], blocked: Obstacle[H, S] = obstacle) -> str | None:
    """The last bearing, or the nearest open one. The first of all follows a road."""
    layout, last = scene.layout, scene.party.bearing
    if last in layout.bearings:
        order = [layout.turn(last, faces) for faces in (0, 1, -1, 2, -2, 3)]
    else:
        order = sorted(layout.bearings, key=lambda bearing: way(scene, bearing) != "road")
    return next((bearing for bearing in order if not blocked(scene, bearing)), None)


def require_open(scene: Scene[H, S], bearing: str, blocked: Obstacle[H, S]) -> None:
    if why := blocked(scene, bearing):
        raise Refusal(f"The party cannot go {COMPASS[bearing]}: {why}.")


def choose_bearing(play: Play[H, S], blocked: Obstacle[H, S] = obstacle, advised: str = "") -> str:
    """The default is the bearing that is `advised`, or else the usual one."""

    def describe(bearing: str) -> tuple[str, str]:
        terrain = play.true_map.terrain(ahead(play, bearing)) or "unmapped"
        if blocked(play, bearing):
            return bearing, "no way" if obstacle(play, bearing) else "too far today"
        return bearing, f"{terrain}, {way(play, bearing)}".removesuffix(", ")

    bearings = play.layout.bearings
    given = play.pending.answers.get("bearing")
    if given and given[0]:
        given[0] = _BY_NAME.get(fold(given[0]).replace("-", "").replace(" ", ""), given[0])
    default = bearings[0] if given and given[0] else advised or usual_bearing(play, blocked)
    if not default:
        raise Refusal("The party can go no way from here.")
    bearing = play.choose("bearing", "Which way?", bearings, default, describe, routine=True)
    require_open(play, bearing, blocked)
    play.party.bearing = bearing
    play.report(Happening.TRAVELLED)
    return bearing


def place(play: Play, at: Hex, believed: Hex) -> None:
    """Put the party in a hex, and let it look around."""
    party = play.party
    party.at, party.believed = at, believed
    party.trail = [*party.trail[1 - TRAIL :], at]
    party.believed_trail = [*party.believed_trail[1 - TRAIL :], believed]
    play.true_map.bring_into_play(at)
    look_around(play)


def true_place(scene: Scene) -> str:
    """The GM's note on any line that says where the party believes itself to be."""
    party = scene.party
    return "" if party.at == party.believed else f"It is really in {scene.label(party.at)}."


def enter(play: Play, at: Hex, believed: Hex) -> None:
    """Move the party, and tell of it."""
    party, terrain = play.party, play.true_map.terrain_or_default(at)
    heading = COMPASS[play.layout.bearing(party.believed, believed)]
    place(play, at, believed)
    text = f"The party goes {heading} into {play.label(believed)}, {terrain}."
    play.tell(text, "move", gm=true_place(play))
    if party.plan and terrain not in party.plan.country:
        party.plan.country.append(terrain)
    if party.members:
        rejoin(play, [one for one in play.living if play.member(one).left_at == at])
