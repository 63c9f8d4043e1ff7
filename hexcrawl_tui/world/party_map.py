"""The party's map: what it has seen and found, filed under where it believed itself to be."""

from collections.abc import Iterable

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.world.records import Sight, SightLevel, World
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Feature


def best_sight(world: World, hex: Hex) -> Sight | None:
    """Give what the party's map shows in a hex: the closest sight, and of those the latest."""
    sights = world.party_map.get(hex)
    if not sights or len(sights) == 1:
        return sights[0] if sights else None
    return max(reversed(sights), key=lambda sight: sight.level)


def add_sight(world: World, hex: Hex, source: Hex, level: SightLevel) -> None:
    """Note on the party's map, at `hex`, what is really at `source`."""
    sights = world.party_map.get(hex) or ()
    if sights and sights[-1].source == source and sights[-1].level >= level:
        return
    others = []
    for sight in sights:
        if sight.source == source:
            level = max(level, sight.level)
        else:
            others.append(sight)
    world.party_map[hex] = (*others, Sight(source, level))
    if hex != source:
        world.party_map_errors[hex] = True


def remove_sight(world: World, hex: Hex, source: Hex) -> None:
    others = tuple(sight for sight in world.party_map.get(hex) or () if sight.source != source)
    world.party_map[hex] = others or None


def look_around(scene: Scene, reach: int = 1) -> None:
    """Note the party's hex, the terrain of the six around it, and any more within `reach`."""
    world, at, believed = scene.world, scene.party.at, scene.party.believed
    add_sight(world, believed, at, SightLevel.VISITED)
    key, seen = ("in sight", at, believed, reach), SightLevel.SEEN
    for hex, source in scene.true_map.cached(key, lambda: _in_sight(scene, reach)):
        add_sight(world, hex, source, seen)


def _in_sight(scene: Scene, reach: int) -> list[tuple[Hex, Hex]]:
    """Pair each hex of the party's map that is within reach with what is really there."""
    party, layout = scene.party, scene.layout
    pairs = list(zip(layout.neighbours(party.believed), layout.neighbours(party.at), strict=True))
    rings = layout.within(party.believed, reach, 2), layout.within(party.at, reach, 2)
    pairs += zip(*rings, strict=True)
    return [(hex, source) for hex, source in pairs if scene.true_map.terrain(source)]


def known_landmarks(scene: Scene, hex: Hex) -> list[Feature]:
    """List the landmarks that the party has found in a true hex."""
    found = scene.exploration(hex).found
    features = scene.true_map.written_key(hex).features if found else ()
    return [one for one in features if one.kind == "landmark" and one.name in found]


def discover(scene: Scene, hex: Hex, features: Iterable[Feature], believed: Hex) -> None:
    """Put features on the party's map. A hex stays where its first known landmark put it."""
    known = scene.exploration(hex)
    if names := [feature.name for feature in features if feature.name not in known.found]:
        charted = known.charted if known_landmarks(scene, hex) and known.charted else believed
        scene.update_exploration(hex, found=(*known.found, *names), charted=charted)
        add_sight(scene.world, charted, hex, SightLevel.MAPPED)


def recognise(scene: Scene) -> None:
    """Move the party's believed place to where its map has the landmark that it stands at."""
    party = scene.party
    charted = scene.exploration(party.at).charted or party.at
    if charted != party.believed:
        remove_sight(scene.world, party.believed, party.at)
        party.believed = charted
        party.believed_trail[-1:] = [charted]
        look_around(scene)
    if charted == party.at:
        correct_map(scene)


def correct_map(scene: Scene) -> None:
    """Tell the party where it is, and move every wrongly placed sight to its true hex."""
    party, world = scene.party, scene.world
    party.believed, party.believed_trail = party.at, list(party.trail)
    for member in party.members.values():
        member.left_astray = None
    for hex in list(world.party_map_errors):
        for sight in world.party_map.get(hex) or ():
            if sight.source != hex:
                remove_sight(world, hex, sight.source)
                add_sight(world, sight.source, sight.source, sight.level)
                if scene.exploration(sight.source).charted:
                    scene.update_exploration(sight.source, charted=sight.source)
                if sight.level is SightLevel.VISITED:
                    _move_history(world, hex, sight.source)
        world.party_map_errors[hex] = None


def _move_history(world: World, wrong: Hex, right: Hex) -> None:
    """Move what really happened in `right` there, in the party's history."""
    told, truth = world.party_history.get(wrong) or (), world.history.get(right) or ()
    moved = [*(world.party_history.get(right) or ()), *(memo for memo in told if memo in truth)]
    world.party_history[wrong] = tuple(memo for memo in told if memo not in truth) or None
    world.party_history[right] = tuple(sorted(moved, key=lambda memo: memo.day)) or None
