"""The party's map: what it has seen and found, filed under where it believed itself to be."""

from collections.abc import Iterable
from typing import Any

from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.sheets import Feature
from hexcrawl_tui.model.world import Level, Sight, World


def best_sight(world: World, hex: Hex) -> Sight | None:
    """What the party's map shows in a hex: the closest look, and of those the latest."""
    sights = world.chart.get(hex)
    if not sights or len(sights) == 1:
        return sights[0] if sights else None
    return max(reversed(sights), key=lambda sight: sight.level)


def mark(world: World, hex: Hex, source: Hex, level: Level) -> None:
    """Note on the party's map, at `hex`, what is really at `source`."""
    sights = world.chart.get(hex) or ()
    if sights and sights[-1].source == source and sights[-1].level >= level:
        return
    level = max([level, *(sight.level for sight in sights if sight.source == source)])
    world.chart[hex] = (*(s for s in sights if s.source != source), Sight(source, level))
    if hex != source:
        world.astray[hex] = True


def unmark(world: World, hex: Hex, source: Hex) -> None:
    world.chart[hex] = tuple(s for s in world.chart.get(hex) or () if s.source != source) or None


def look(scene: Scene[Any, Any]) -> None:
    """Note the party's hex and the terrain of the six around it."""
    game, world, around = scene.game, scene.world, scene.layout.neighbours
    mark(world, game.believed, game.at, Level.VISITED)
    for hex, source in zip(around(game.believed), around(game.at), strict=True):
        if scene.atlas.terrain(source):
            mark(world, hex, source, Level.SEEN)


def known_landmarks(scene: Scene[Any, Any], hex: Hex) -> list[Feature]:
    found = scene.atlas.site(hex).found
    features = scene.atlas.written_key(hex).features if found else ()
    return [one for one in features if one.kind == "landmark" and one.name in found]


def discover(scene: Scene[Any, Any], hex: Hex, features: Iterable[Feature], believed: Hex) -> None:
    """Put features on the party's map. A hex stays where its first known landmark put it."""
    site = scene.atlas.site(hex)
    if names := [feature.name for feature in features if feature.name not in site.found]:
        charted = site.charted if known_landmarks(scene, hex) and site.charted else believed
        scene.atlas.note(hex, found=(*site.found, *names), charted=charted)
        mark(scene.world, charted, hex, Level.MAPPED)


def recognise(scene: Scene[Any, Any]) -> None:
    """The party knows a landmark again, and takes itself to be where its map has that."""
    game = scene.game
    charted = scene.atlas.site(game.at).charted or game.at
    if charted != game.believed:
        unmark(scene.world, game.believed, game.at)
        game.believed = charted
        game.believed_trail[-1:] = [charted]
        look(scene)
    if charted == game.at:
        put_right(scene)


def put_right(scene: Scene[Any, Any]) -> None:
    """Move every note that was made astray to its true hex."""
    game, world = scene.game, scene.world
    game.believed, game.believed_trail = game.at, list(game.trail)
    for member in game.members.values():
        member.left_astray = None
    for hex, _ in list(world.astray.items()):
        for sight in world.chart.get(hex) or ():
            if sight.source != hex:
                unmark(world, hex, sight.source)
                mark(world, sight.source, sight.source, sight.level)
                if scene.atlas.site(sight.source).charted:
                    scene.atlas.note(sight.source, charted=sight.source)
                if sight.level is Level.VISITED:
                    _move_tales(world, hex, sight.source)
        world.astray[hex] = None


def _move_tales(world: World, wrong: Hex, right: Hex) -> None:
    tales, truth = world.tales.get(wrong) or (), world.history.get(right) or ()
    moved = [*(world.tales.get(right) or ()), *(memo for memo in tales if memo in truth)]
    world.tales[wrong] = tuple(memo for memo in tales if memo not in truth) or None
    world.tales[right] = tuple(sorted(moved, key=lambda memo: memo.day)) or None
