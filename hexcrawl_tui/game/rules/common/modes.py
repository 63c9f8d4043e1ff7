"""Modes of travel, and the moves that each can make."""

from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.rules.common.conditions import party_facts
from hexcrawl_tui.game.rules.common.rule_set import Move
from hexcrawl_tui.world.scene import Scene

# The circumstances of a move, which a mode or a step may name.
WORDS = (
    "road", "trail", "river", "upstream", "downstream", "ford", "bridge", "afloat", "carrying",
)  # fmt: skip


def move_between(scene: Scene, start: Hex, end: Hex) -> Move:
    """Describe a move between two neighbours as it really is."""
    true_map, campaign, way, river = scene.true_map, scene.campaign, "", ""
    if end in true_map.roads(start):
        way = "trail" if end in campaign.trails[start] else "road"
    if end in true_map.rivers(start):
        river = campaign.flow(start, end) if scene.mode.afloat else "river"
    edge = campaign.edges.get((start, end), "")
    return Move(true_map.terrain(start), true_map.terrain(end), way, river, edge)


def true_move(scene: Scene, bearing: str) -> Move:
    """Describe the move from the party's true hex along a bearing."""
    at = scene.party.at
    key = "move", at, bearing, scene.party.mode
    return scene.true_map.cached(
        key, lambda: move_between(scene, at, scene.layout.neighbour(at, bearing))
    )


class CostFactors(NamedTuple):
    """All of play on which a route's costs may depend, besides the pace and the moves."""

    mode: str
    boat: bool
    season: str
    people: int
    feet: int  # the slowest traveller's speed


def cost_factors(scene: Scene) -> CostFactors:
    party, facts = scene.party, party_facts(scene)
    return CostFactors(party.mode, party.boat, scene.season.kind, facts.people, facts.feet)


def terrain_words(scene: Scene, terrain: str) -> frozenset[str]:
    """Give the names by which a condition may know a terrain: its own, and those it is like."""
    campaign = scene.campaign
    names = {*campaign.terrains.lineage(terrain), campaign.plays_as.get(terrain, terrain)}
    return frozenset(names | {"water"} if campaign.terrains[terrain].water else names)


def _link_words(move: Move) -> list[str]:
    return [word for word in (move.way, move.river, move.river and "river", move.edge) if word]


def _is_water(scene: Scene, terrain: str | None) -> bool:
    return terrain is not None and bool(scene.campaign.terrains[terrain].water)


def mode_on(scene: Scene, move: Move) -> str | None:
    """Name the mode in which the party would make a move, or give None if it cannot make it."""
    name, modes = scene.mode_name, scene.house.modes
    mode = modes[name]
    if mode.flies:
        return name
    if move.edge == "barrier":
        return None
    if _is_water(scene, move.end) and not mode.afloat:
        if not scene.party.boat:
            return None
        return next((other for other in modes if modes[other].afloat), name)
    if move.end is None or not mode.words:
        return name
    landing = mode.afloat and _is_water(scene, move.start)
    if landing or mode.holds(terrain_words(scene, move.end).union(_link_words(move))):
        return name
    return next(iter(modes)) if mode.carried else None


def move_words(scene: Scene, move: Move, mode: str) -> list[str]:
    """List the circumstances of a move that is made in `mode`."""
    words = [*_link_words(move), fold(mode)]
    if scene.house.modes[mode].afloat:
        words.append("afloat")
    elif mode != scene.mode_name:
        words.append("carrying")
    return words


def why_impassable(scene: Scene, move: Move) -> str:
    """Say why a move cannot be made, in words that do not name the true hex."""
    if move.end is None:
        return "the map ends there"
    if mode_on(scene, move) is not None:
        return ""
    if move.edge == "barrier":
        return "a barrier closes the way"
    if _is_water(scene, move.end) and not scene.crosses_water:
        return "it is open water, and the party has no boat"
    on_foot = next(iter(scene.house.modes))
    return f"it is no way to go by {scene.mode_name}. To leave that here: set mode={on_foot}"
