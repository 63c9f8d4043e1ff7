"""The six sectors of a hex, and the features that are made in them as they are needed."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.hexes import COMPASS, Hex
from hexcrawl_tui.basics.text import listing
from hexcrawl_tui.game.engine.prompts import Card, Throw
from hexcrawl_tui.game.rules.common.discovery import find_features, show_features, unfound
from hexcrawl_tui.game.rules.common.rule_set import Sector
from hexcrawl_tui.game.rules.province.state import ProvincePlay, ProvinceScene, draw_unmet
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.generation.places import POLYHEDRAL, make_feature
from hexcrawl_tui.world.specs import Feature
from hexcrawl_tui.world.true_map import NO_KEY

SECTORS = (1, 2, 3, 4, 5, 6)
NEAR = 4  # hexes within which a feature is not repeated


def features_by_sector(scene: ProvinceScene, hex: Hex) -> Iterable[tuple[int, Feature]]:
    """Pair each feature with its sector. Those keyed with none take free ones in turn."""
    features = [one for one in scene.true_map.written_key(hex).features if one.kind != "secret"]
    taken = {one.sector for one in features}
    free = [sector for sector in (4, 2, 6, 3, 5, 1) if sector not in taken] or list(SECTORS)
    for one in sorted(features, key=lambda one: one.kind != "landmark"):
        if one.sector is None:
            free.append(free.pop(0))
        yield one.sector or free[-1], one


def close_up(scene: ProvinceScene, hex: Hex) -> list[Sector]:
    known, features = scene.exploration(hex), list(features_by_sector(scene, hex))
    hiding = hiding_places(scene, hex)
    return [
        Sector(
            number,
            explored=number in known.explored,
            here=(hex, number) == (scene.party.at, scene.state.sector),
            features=tuple(one.name for sector, one in features if sector == number),
            unrolled=number in scene.true_map.state(hex).unrolled,
            bearing=scene.layout.bearings[number - 1],
            hiding=number in hiding,
        )
        for number in SECTORS
    ]


def hiding_places(scene: ProvinceScene, hex: Hex) -> list[int]:
    """List the sectors that still have something to find."""
    found = scene.exploration(hex).found
    keyed = (number for number, one in features_by_sector(scene, hex) if one.name not in found)
    return sorted({*keyed, *scene.true_map.state(hex).unrolled})


def _texts_nearby(scene: ProvinceScene) -> str:
    """Join the texts of the features generated around the party, so as not to repeat one."""
    at = scene.party.at
    hexes = (hex for radius in range(NEAR + 1) for hex in scene.layout.ring(at, radius))
    keys = filter(None, map(scene.world.keys.get, hexes))
    return "\n".join(one.text for key in keys for one in key.features)


def _generate_feature(play: ProvincePlay, kind: str, sector: int) -> Feature:
    at, true_map = play.party.at, play.true_map
    faces = play.roll("feature", "Feature", Throw(POLYHEDRAL, each=True)).faces
    names, stream = [one.name for one in true_map.written_key(at).features], play.stream("feature")
    told = _texts_nearby(play)
    for step in range(len(SECTORS)):  # A hex has one site of a sort, so read on down the d20.
        thrown = (*faces[:-1], (faces[-1] + step - 1) % 20 + 1)
        made = make_feature(play.campaign.tables, true_map.lineage(at), stream, thrown, told)
        if not any(name.endswith(made.name.split()[-1]) for name in names):
            break
    made = play.keep("feature", made, Feature)
    name = f"{made.name} ({sector})" if made.name in names else made.name
    key = play.world.keys.get(at) or NO_KEY
    made = replace(made, name=name, kind=kind, sector=sector)
    play.world.keys[at] = replace(key, features=(*key.features, made))
    return made


def see_landmark(play: ProvincePlay) -> Card | None:
    """Find the hex's landmark. On first entry, roll how many features the hex has."""
    at = play.party.at
    if not play.exploration(at).entered and at not in play.campaign.keys:
        dice = parse_dice(play.house.features)
        number = play.roll("features", "Features", dice, secret=True).total
        sectors = play.stream("sectors").shuffled(SECTORS)[: max(number, 1)]
        _generate_feature(play, "landmark", sectors[0])
        play.true_map.update_state(at, unrolled=tuple(sectors[1:]))
    return find_features(play, unfound(play, "landmark"))


def _turned(sector: int, turn: int) -> int:
    return (sector - 1 + turn) % 6 + 1


def next_sector(scene: ProvinceScene) -> int | None:
    """Give the first step towards the nearest sector that has not been explored."""
    here, explored = scene.state.sector, scene.exploration(scene.party.at).explored
    for turn in (0, 1, -1, 2, -2, 3):
        if _turned(here, turn) not in explored:
            return _turned(here, max(-1, min(turn, 1)))
    return None


def explore(play: ProvincePlay) -> Outcome:
    at, true_map = play.party.at, play.true_map
    known, state = play.exploration(at), true_map.state(at)
    reach = [str(_turned(play.state.sector, turn)) for turn in (0, 1, -1)]

    def describe(value: str) -> tuple[str, str]:
        number = int(value)
        way = "here" if number == play.state.sector else COMPASS[play.layout.bearings[number - 1]]
        return way, f"sector {number}, done" if number in known.explored else f"sector {number}"

    default = str(next_sector(play) or play.state.sector)
    chosen = play.choose("sector", "Explore where?", reach, default, describe, routine=True)
    sector = play.state.sector = int(chosen)
    unrolled = tuple(number for number in state.unrolled if number != sector)
    play.update_exploration(at, explored=tuple(sorted({*known.explored, sector})))
    true_map.update_state(at, unrolled=unrolled)
    here = [one for number, one in features_by_sector(play, at) if number == sector]
    new = [one for one in here if one.name not in known.found]
    if sector in state.unrolled and at not in play.campaign.keys:
        new.append(_generate_feature(play, "hidden", sector))
    if new:
        return Outcome(show_features(play, new))
    names = (f"sight {name}" for name in (*true_map.lineage(at), "grassland"))
    sight = draw_unmet(play, "sight", play.campaign.tables.first(names)).text
    near = f", by {listing(one.name for one in here)}" if here else ""
    play.tell(sight, "summary", title=f"Sector {sector}{near}")
    return Outcome("a small find")
