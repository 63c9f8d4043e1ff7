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
from hexcrawl_tui.world.specs import NO_KEY, Feature, FeatureKind

SECTORS = (1, 2, 3, 4, 5, 6)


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


def _generate_feature(play: ProvincePlay, kind: FeatureKind, sector: int) -> Feature:
    at, true_map = play.party.at, play.true_map
    faces = play.roll("feature", "Feature", Throw(POLYHEDRAL, each=True)).faces
    area = true_map.area_around(at, play.stream("feature"))
    made = play.keep("feature", make_feature(area, at, kind, faces), Feature)
    key = play.world.keys.get(at) or NO_KEY
    made = replace(made, sector=sector)
    play.world.keys[at] = replace(key, features=(*key.features, made))
    return made


def see_landmark(play: ProvincePlay) -> Card | None:
    """Find the hex's landmark. On first entry, roll how many features the hex has."""
    at = play.party.at
    is_blank = not play.exploration(at).entered and at not in play.campaign.keys
    if is_blank and not play.imagined:  # A forecast leaves out what has not been found.
        dice = parse_dice(play.house.features)
        number = play.roll("features", "Features", dice, secret=True).total
        # The places that came with the province are among that number.
        taken = [sector for sector, _ in features_by_sector(play, at)]
        free = [one for one in play.stream("sectors").shuffled(SECTORS) if one not in taken]
        unrolled = free[: max(max(number, 1) - len(taken), 0)]
        if not taken:
            _generate_feature(play, "landmark", unrolled.pop(0))
        play.true_map.update_state(at, unrolled=tuple(unrolled))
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
