"""The world as the party believes it to be, for a forecast that must not know any better.

The land is rebuilt from the players' view, so a secret that is added to the game later is left
out of it without anyone having to remember.
"""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex, hex_at, position
from hexcrawl_tui.basics.tables import Library
from hexcrawl_tui.game.journeys.routes import Router
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.game import Game
from hexcrawl_tui.world.grid import EDGE_KINDS, NO_HEX, Grid, Links, Terrains, link_name
from hexcrawl_tui.world.party_map import add_sight, look_around
from hexcrawl_tui.world.records import Exploration, HexState, SightLevel, World
from hexcrawl_tui.world.scene import Scene, copy_game
from hexcrawl_tui.world.specs import CampaignSpec, MapSpec
from hexcrawl_tui.world.true_map import DEFAULT_TERRAIN

MARGIN = 12  # hexes of unseen country around the party's map and the goal


def imagine(rules: RuleSet, scene: Scene, goal: Hex) -> Scene:
    """Build the scene as the party knows it. It has the rule set's tables, and not the GM's."""
    land, real = LandView(rules, scene, players=True), scene.campaign
    keys = {hex: land.key(hex) for hex in land.hexes()}
    steps = tuple(replace(step, table="") for step in real.house.steps)
    sheets = {name: replace(one, encounters="") for name, one in real.terrains.specs.items()}
    campaign = Campaign(
        spec=CampaignSpec(party=real.spec.party, map=MapSpec(rivers=tuple(_flows(land)))),
        rules=real.rules, rule_file=real.rule_file, solo=True, stocked=False,
        start=land.here, layout=real.layout, grid=_grid(rules, scene, land, goal),
        roads=Links.along(list(land.links("roads"))),
        trails=Links.along(list(land.links("trails"))), edges=_edges(land),
        rivers=Links.along(list(land.links("rivers"))),
        terrains=Terrains(sheets), keys=keys, listed={}, centres={}, events=(),
        tables=Library({}, campaign_rules(real).tables), table_files={},
        house=replace(real.house, steps=steps), plays_as=real.plays_as,
    )  # fmt: skip
    world = World.empty()
    for hex in keys:
        tile, places = land.tile(hex), land.detail(hex).features
        level = SightLevel(tile.fog if tile else SightLevel.SEEN)
        add_sight(world, hex, hex, level)
        found = tuple(place.feature.name for place in places)
        cleared = tuple(place.feature.name for place in places if place.cleared)
        world.party_exploration[hex] = Exploration(level is SightLevel.VISITED, found, hex)
        world.hex_states[hex] = HexState(cleared)
    imagined = Scene(campaign, _as_believed(scene.game), world)
    look_around(imagined)
    return imagined


def _flows(land: LandView) -> Iterator[str]:
    """Write each stretch of river whose direction the party knows, as `[map]` would."""
    bearing = land.layout.bearing
    for upper, lower in land.links("rivers"):
        if land.flow(upper, bearing(upper, lower)) or land.flow(lower, bearing(lower, upper)):
            yield f"{upper} {lower}"


def _edges(land: LandView) -> dict[tuple[Hex, Hex], str]:
    return {
        pair: link_name(kind)
        for kind in EDGE_KINDS
        for a, b in land.links(kind)
        for pair in ((a, b), (b, a))
    }


def unseen_terrain(rules: RuleSet, scene: Scene) -> str | None:
    """Guess unseen land as the commonest on the party's map. None if play will generate it."""
    if rules.endless:
        return None
    land = LandView(rules, scene, players=True)
    seen = Counter(filter(None, map(land.terrain, land.hexes())))
    dry = (name for name, _ in seen.most_common() if not land.terrain_spec(name).water)
    return next(dry, DEFAULT_TERRAIN)


def _grid(rules: RuleSet, scene: Scene, land: LandView, goal: Hex) -> Grid:
    """Draw the party's map, with guessed terrain around it as far as the goal."""
    known = {hex: land.terrain(hex) for hex in land.hexes()}
    beside = {to for hex in known for to in scene.layout.neighbours(hex) if to not in known}
    router, unseen = Router(rules, scene), unseen_terrain(rules, scene)
    known |= {hex: None for hex in beside if not router.is_open(hex)}
    names = dict.fromkeys(filter(None, [unseen, *known.values()]))
    marks: dict[str | None, str] = {name: chr(ord("A") + n) for n, name in enumerate(names)}
    legend = {mark: name for name, mark in marks.items() if name}
    marks[None] = NO_HEX
    left, top, right, bottom = land.bounds.including(*position(goal))
    left, top, right, bottom = left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN
    rows = [[marks[unseen]] * (right - left + 1) for _ in range(top, bottom + 1)]
    for hex, terrain in known.items():
        column, row = position(hex)
        rows[row - top][column - left] = marks[terrain]
    return Grid(hex_at(left, top), ["".join(row) for row in rows], legend)


def _as_believed(real: Game) -> Game:
    """Copy the game, with the party where it believes itself to be and no secret state."""
    game = copy_game(real)
    party = game.party
    party.at, party.lost, party.trail = party.believed, False, list(party.believed_trail)
    game.actions, game.rulings = 0, {}
    for member in party.members.values():
        member.left_at, member.left_astray = member.left_astray or member.left_at, None
    game.state.forget_secrets()
    return game
