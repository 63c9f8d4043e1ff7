"""Choosing a way, and going it."""

from collections.abc import Callable
from typing import Any

from hexcrawl_tui.engine.chart import look
from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.hexes import COMPASS, Hex
from hexcrawl_tui.model.game import TRAIL
from hexcrawl_tui.rules.common.party import rejoin
from hexcrawl_tui.text import fold

Obstacle = Callable[[Any, str], str]  # why a bearing cannot be taken, or nothing
_BY_NAME = {name.replace("-", ""): bearing for bearing, name in COMPASS.items()}


def ahead(scene: Scene[Any, Any], bearing: str) -> Hex:
    return scene.layout.neighbour(scene.game.at, bearing)


def obstacle(scene: Scene[Any, Any], bearing: str) -> str:
    """Water or the map's edge, in words that do not name the true hex."""
    terrain = scene.atlas.terrain(ahead(scene, bearing))
    if terrain is None:
        return "the map ends there"
    if scene.campaign.terrains[terrain].water and not scene.game.boat:
        return "it is open water, and the party has no boat"
    return ""


def way(scene: Scene[Any, Any], bearing: str) -> str:
    """ "road" or "river", if a move follows one."""
    at, to = scene.game.at, ahead(scene, bearing)
    return (
        "road" if to in scene.atlas.roads(at) else "river" if to in scene.atlas.rivers(at) else ""
    )


def usual_bearing(scene: Scene[Any, Any], blocked: Obstacle = obstacle) -> str | None:
    """The last bearing, or the nearest open one. The first of all follows a road."""
    layout, last = scene.layout, scene.game.bearing
    if last in layout.bearings:
        order = [layout.turn(last, faces) for faces in (0, 1, -1, 2, -2, 3)]
    else:
        order = sorted(layout.bearings, key=lambda bearing: way(scene, bearing) != "road")
    return next((bearing for bearing in order if not blocked(scene, bearing)), None)


def require_open(scene: Scene[Any, Any], bearing: str, blocked: Obstacle) -> None:
    if why := blocked(scene, bearing):
        raise Refusal(f"The party cannot go {COMPASS[bearing]}: {why}.")


def choose_bearing(play: Play[Any, Any], blocked: Obstacle = obstacle, advised: str = "") -> str:
    """The default is the bearing that is `advised`, or else the usual one."""

    def describe(bearing: str) -> tuple[str, str]:
        terrain = play.atlas.terrain(ahead(play, bearing)) or "unmapped"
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
    play.game.bearing = bearing
    return bearing


def place(play: Play[Any, Any], at: Hex, believed: Hex) -> None:
    """Put the party in a hex, and let it look around."""
    game = play.game
    game.at, game.believed = at, believed
    game.trail = [*game.trail[1 - TRAIL :], at]
    game.believed_trail = [*game.believed_trail[1 - TRAIL :], believed]
    play.atlas.fix(at)
    look(play)


def true_place(scene: Scene[Any, Any]) -> str:
    """The GM's note on any line that says where the party believes itself to be."""
    game = scene.game
    return "" if game.at == game.believed else f"It is really in {scene.name(game.at)}."


def enter(play: Play[Any, Any], at: Hex, believed: Hex) -> None:
    """Move the party, and tell of it."""
    game, terrain = play.game, play.atlas.ground(at)
    heading = COMPASS[play.layout.bearing(game.believed, believed)]
    place(play, at, believed)
    text = f"The party goes {heading} into {play.name(believed)}, {terrain}."
    play.tell(text, "move", gm=true_place(play))
    if game.plan and terrain not in game.plan.country:
        game.plan.country.append(terrain)
    if game.members:
        rejoin(play, [one for one in play.living if play.condition(one).left_at == at])
