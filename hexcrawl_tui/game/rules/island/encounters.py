"""The d20 scale: nothing, a clue, the terrain, a fight, a patrol."""

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.hexes import COMPASS, Hex
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.engine.prompts import Throw
from hexcrawl_tui.game.rules.common.events import run_encounter
from hexcrawl_tui.game.rules.island.state import IslandPlay, IslandScene, pace_of
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.specs import Feature

_DISTANCES = ("close by", "about a day's walk away", "two days' walk or so away", "far off")


def encounter(play: IslandPlay) -> Outcome:
    return skipped("engaged") if play.state.engaged else run_encounter(play, lambda: _draw(play))


def patrols_are_out(scene: IslandScene) -> bool:
    """Until the GM calls them off, or their home is cleared."""
    return scene.state.patrols and not any(
        feature.patrols and feature.name in state.cleared
        for hex, state in scene.world.hex_states.items()
        if state.cleared
        for feature in scene.true_map.written_key(hex).features
    )


def _draw(play: IslandPlay) -> tuple[str, Row]:
    throw = Throw(parse_dice("d20"), pace_of(play).encounter)
    total, bands = play.roll("encounter", "Encounter", throw, secret=True).total, play.house.bands
    kind = max(
        (kind for kind in bands if total >= bands[kind]), key=bands.__getitem__, default=None
    )
    if kind is None or (kind == "patrol" and not patrols_are_out(play)):
        return "nothing", replace(play.roller("nothing").roll("nothing"), quiet=True)
    if kind == "clue":
        return kind, _clue(play)
    return kind, play.roll_table(kind, _table(play, kind))


def _table(scene: IslandScene, kind: str) -> Table:
    """A table attached to the place stands in for its hazards and its creatures alike."""
    at, true_map, campaign = scene.party.at, scene.true_map, scene.campaign
    terrain = true_map.terrain_or_default(at)
    attached = true_map.region_table(at) or campaign.terrains[terrain].encounters
    if attached and kind != "patrol":
        return campaign.tables[attached]
    names = [
        f"{kind} {name}" for name in (terrain, campaign.plays_as[terrain], *true_map.lineage(at))
    ]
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
    """Major features first. Secrets take a rumour, so no clue leads to one."""
    at, true_map = scene.party.at, scene.true_map
    hexes = {*scene.campaign.keys, *scene.layout.neighbours(at)} - {at}
    unfound = [
        (not feature.major, scene.layout.distance(at, hex), hex, feature)
        for hex in hexes
        if true_map.terrain(hex)
        for feature in true_map.key(hex).features
        if feature.kind != "secret" and feature.name not in scene.exploration(hex).found
    ]
    if not unfound:
        return None
    hex, feature = min(unfound, key=lambda candidate: candidate[:3])[2:]
    true_map.bring_into_play(hex)
    return hex, feature
