"""The map and routes across it: the true one for the GM, and for the players their own."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import cached_property, partial
from itertools import chain, islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, position
from hexcrawl_tui.game.journeys import estimates
from hexcrawl_tui.game.rules.common.discovery import named_on_entry
from hexcrawl_tui.game.rules.common.events import scheduled_events
from hexcrawl_tui.game.rules.common.rule_set import RuleSet, Sector
from hexcrawl_tui.world.calendar import repeat_text
from hexcrawl_tui.world.grid import LINK_KINDS, USUAL_KINDS, Bounds, LinkKind, TerrainRows
from hexcrawl_tui.world.party_map import best_sight
from hexcrawl_tui.world.records import Memo, Sight, SightLevel
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import NO_KEY, Event, Feature, HexKey, Part, Terrain
from hexcrawl_tui.world.stock import MOST_STOCKED

UNKNOWN = 0  # below every `SightLevel`
SMALL_KEY = 20  # keyed hexes, which are few on a map of any size
FEW_KEYS = 4  # hexes for each that is keyed, at the least, on a map that has few
STOCKED_NEAR = 20  # hexes from the party, within which a search fills the land


class Tile(Struct, frozen=True):
    """What a map shows of a hex."""

    label: str
    terrain: str
    fog: int  # UNKNOWN or a `SightLevel`
    name: str
    settlement: bool
    found: bool  # The party has found a feature here.
    unfound: bool  # There is one that it has not. Never for the players.
    roads: tuple[str, ...] = ()  # bearings
    trails: tuple[str, ...] = ()
    rivers: tuple[str, ...] = ()
    barriers: tuple[str, ...] = ()
    fords: tuple[str, ...] = ()
    bridges: tuple[str, ...] = ()

    def links(self, kind: LinkKind) -> tuple[str, ...]:
        bearings: tuple[str, ...] = getattr(self, kind)
        return bearings

    def with_links(self, kind: LinkKind, bearings: tuple[str, ...]) -> "Tile":
        return replace(self, **{kind: bearings})


class FeatureStatus(Struct, frozen=True):
    feature: Feature
    found: bool
    cleared: bool


class HexDetail(Struct, frozen=True):
    """All that is shown of one hex beside the map."""

    name: str = ""
    text: str = ""
    note: str = ""
    region: str = ""
    numbers: str = ""  # the rule set's, for the terrain
    features: tuple[FeatureStatus, ...] = ()
    history: tuple[Memo, ...] = ()
    events: tuple[str, ...] = ()
    sectors: tuple[Sector, ...] = ()


class LandView:
    """What one side may see of the map."""

    def __init__(self, rules: RuleSet, scene: Scene, players: bool) -> None:
        self._rules, self._scene, self.players = rules, scene, players
        self._true_map, self._world, party = scene.true_map, scene.world, scene.party
        self.layout, self.endless = scene.layout, rules.endless
        self.here = party.believed if players else party.at
        self.believed = party.believed
        self.trail = party.believed_trail if players else party.trail
        self.goal = party.plan.to if party.plan else None
        self.left_behind = {
            member.left_astray if players and member.left_astray else member.left_at
            for member in party.members.values()
            if member.left_at and not member.dead
        }
        self._tiles: dict[Hex, Tile | None] = {}
        self._known_keys: dict[Hex, HexKey] = {}  # Like the tiles, these last as long as the view.
        self._listed: list[Hex] | None = None

    def label(self, hex: Hex) -> str:
        return self._scene.campaign.label(hex)

    def terrain_spec(self, terrain: str) -> Terrain:
        return self._scene.campaign.terrains[terrain]

    def lineage(self, terrain: str) -> list[str]:
        return self._scene.campaign.terrains.lineage(terrain)

    @cached_property
    def nearest_hexes(self) -> list[Hex]:
        """The hexes, the nearest to the party first."""
        return sorted(self.hexes(), key=partial(self.layout.distance, self.here))

    def only(self, hexes: Iterable[Hex]) -> "LandView":
        """Give a view that lists only some of the hexes, so that a part of the map can be drawn."""
        part = copy(self)
        part._listed = sorted(hexes, key=position)
        return part

    def hexes(self) -> Iterator[Hex]:
        if self._listed is not None:
            return iter(self._listed)
        if self.players:
            return iter(sorted(filter(self.terrain, self._world.party_map), key=position))
        return self._true_map.hexes()

    def keyed_hexes(self) -> list[Hex]:
        """List the hexes for a printed key. A huge map leaves out land that is yet to be filled."""
        hexes = list(islice(self.hexes(), None if self.players else MOST_STOCKED + 1))
        if len(hexes) > MOST_STOCKED and not self.players:
            stored = self._true_map.stored_key
            keyed = {hex for hex in self._hexes_with_keys() if stored(hex) != NO_KEY}
            keyed.update(hex for hex, memos in self._world.history.items() if memos)
            keyed.update(Hex(event.hex) for event in scheduled_events(self._scene) if event.hex)
            hexes = list(filter(self.terrain, keyed))
        elif not self.players:
            self._true_map.fill(hexes)
        return sorted(hexes, key=position)

    def described_hexes(self) -> Iterator[Hex]:
        """Yield the hexes that may have anything written of them, the nearest to the party first.
        The land near it is filled as it is reached. The rest of a huge map is never touched."""
        scene, world = self._scene, self._world
        hexes = {*scene.campaign.keys, *world.keys, *world.played_hexes()}
        if self.players:
            hexes.update(world.party_map_errors)
            hexes = {hex for hex in hexes if world.party_map.get(hex) and self.key(hex) != NO_KEY}
            hexes.update(world.party_history)
        else:
            hexes.update(Hex(event.hex) for event in scheduled_events(scene) if event.hex)
            hexes.update(world.history)
        if scene.campaign.stocked and not self.players:
            stock, near = scene.campaign.stock, []
            for radius in range(STOCKED_NEAR + 1):
                for hex in sorted(self.layout.ring(self.here, radius)):
                    self._true_map.fill([hex])
                    if hex in hexes or hex in stock.keys:
                        near.append(hex)
                        yield hex
            hexes = hexes.union(stock.keys).difference(near)
        yield from sorted(hexes, key=lambda hex: (self.layout.distance(self.here, hex), hex))

    def marked_hexes(self) -> set[Hex]:
        """List the hexes that may show more than bare terrain, without reading a huge map."""
        campaign, world = self._scene.campaign, self._world
        if self.players:
            known = set(self.hexes())
            return known.union(*map(self.layout.neighbours, known))
        linked = campaign.roads.ends, campaign.trails.ends, campaign.rivers.ends, *campaign.edges
        played = world.land, world.party_map, self._seen_astray
        return self._hexes_with_keys().union(*played, *linked)

    def _hexes_with_keys(self) -> set[Hex]:
        campaign, world = self._scene.campaign, self._world
        return {*campaign.keys, *campaign.stock.keys, *world.keys, *world.hex_states}

    def settlements(self) -> list[Hex]:
        if self.players:
            return [hex for hex in self.hexes() if (tile := self.tile(hex)) and tile.settlement]
        keys = chain(self._scene.campaign.keys.items(), self._world.keys.items())
        towns = (hex for hex, key in keys if key.settlement and self.terrain(hex))
        return [hex for hex in towns if self._true_map.written_key(hex).settlement]

    @cached_property
    def has_few_keys(self) -> bool:
        """Whether there is room to mark every keyed hex. That is never told to the players."""
        campaign = self._scene.campaign
        if self.players or campaign.stocked or self.endless:
            return False
        keyed = len(campaign.keys)
        return keyed <= SMALL_KEY or keyed * FEW_KEYS <= sum(map(len, campaign.grid.rows))

    def region(self, hex: Hex) -> str:
        """Name a hex's region, as far as it is known. Water is in one only if it is listed."""
        if not (terrain := self.terrain(hex)):
            return ""
        if self.players:
            sight = best_sight(self._world, hex)
            if not (self._rules.knows_regions and sight and sight.level >= SightLevel.MAPPED):
                return ""
            hex = sight.source
        at_sea = self.terrain_spec(terrain).water and hex not in self._scene.campaign.listed
        return "" if at_sea else self._true_map.region(hex).name

    def history(self, hex: Hex) -> tuple[Memo, ...]:
        return (self._world.party_history if self.players else self._world.history).get(hex) or ()

    @cached_property
    def bounds(self) -> Bounds:
        drawn = None if self.players else self._scene.campaign.grid.bounds
        overlay = self._world.party_map if self.players else self._world.land
        points = [position(self.here), *map(position, overlay)]
        if drawn:
            points += [drawn[:2], drawn[2:]]
        columns, rows = zip(*points, strict=True)
        return Bounds(min(columns), min(rows), max(columns), max(rows))

    def terrain(self, hex: Hex) -> str | None:
        if not self.players:
            return self._true_map.terrain(hex)
        sight = best_sight(self._world, hex)
        return self._true_map.terrain(sight.source) if sight else None

    def terrain_rows(self) -> TerrainRows:
        """Give the terrain of each of the `hexes`. It is quick enough for a huge map."""
        rows, others = TerrainRows(), self.hexes()
        if not self.players and self._listed is None:
            rows = self._scene.campaign.grid.terrain_rows()
            others = iter(self._world.land)
        for hex in others:
            if terrain := self.terrain(hex):
                column, row = position(hex)
                rows.setdefault(row, {})[column] = terrain
        return rows

    def tile(self, hex: Hex) -> Tile | None:
        """Give what to draw of a hex. None where there is no hex, or the players know of none."""
        if hex not in self._tiles:
            self._tiles[hex] = self._make_tile(hex)
        return self._tiles[hex]

    def _make_tile(self, hex: Hex) -> Tile | None:
        if (terrain := self.terrain(hex)) is None:
            return None
        true_map = self._true_map
        if self.players and (sight := best_sight(self._world, hex)):
            key, source, fog = self._known_key(hex, sight), sight.source, int(sight.level)
            found, unfound = bool(key.features), False
        else:
            key, source, fog = true_map.stored_key(hex), hex, self._true_fog(hex)
            found, unfound = False, true_map.is_unfilled(hex)
            if key.features:
                names = self._scene.exploration(hex).found
                are_found = [one.name in names for one in key.features]
                found, unfound = any(are_found), unfound or not all(are_found)
        label, ways = self.label(hex), {}
        if not self.players or fog >= SightLevel.MAPPED:
            for kind, ends in true_map.links(source).items():
                if ends:
                    ways[kind] = self.layout.bearings_to(source, ends)
        return Tile(label, terrain, fog, key.name, key.settlement, found, unfound, **ways)

    def _true_fog(self, hex: Hex) -> int:
        """Say how well the party knows a hex, wherever its own map has put it."""
        fog = self._seen_astray.get(hex, UNKNOWN)
        for sight in self._world.party_map.get(hex) or ():
            if sight.source == hex:
                fog = max(fog, sight.level)
        return fog

    @cached_property
    def astray(self) -> Mapping[Hex, int]:
        """The hexes whose tiles are made from another hex's records, as the party was lost.

        The GM's tiles take only how well they were seen, and that is given with each.
        """
        if self.players:
            return dict.fromkeys(self._world.party_map_errors, UNKNOWN)
        return self._seen_astray

    @cached_property
    def _seen_astray(self) -> dict[Hex, int]:
        world = self._world
        wrong = (world.party_map.get(hex) or () for hex in world.party_map_errors)
        sights = chain.from_iterable(wrong)
        return {one.source: one.level for one in sorted(sights, key=lambda one: one.level)}

    def _known_key(self, hex: Hex, best: Sight) -> HexKey:
        """Give what the party has written on its map at a hex. The text comes on entry, and the
        name then or with the landmark."""
        name, text, features, settlement = "", "", [], False
        town = HexKey()  # what a visitor learns of a settlement
        for sight in self._world.party_map.get(hex) or ():
            if sight.level < SightLevel.MAPPED:
                continue
            key = self._scene.known_key(sight.source)
            known = self._scene.exploration(sight.source)
            names = known.found if known.charted == hex else ()
            found = [one for one in key.features if one.name in names]
            features += [_as_told(one, known.inside.get(one.name, 0)) for one in found]
            if any(one.kind == "landmark" for one in found):
                name, text = key.name, key.text
            elif sight is best and sight.level is SightLevel.VISITED:
                text = key.text
                if named_on_entry(self._scene.house, key):
                    name = key.name
            if sight is best and key.settlement:
                settlement = True
                if sight.level is SightLevel.VISITED:
                    town = HexKey(trouble=key.trouble, prices=key.prices, healing=key.healing)
                if self._rules.knows_regions:
                    name = key.name
        return replace(town, name=name, settlement=settlement, text=text, features=tuple(features))

    def key(self, hex: Hex) -> HexKey:
        if not self.players:
            return self._true_map.key(hex)
        if hex not in self._known_keys:
            sight = best_sight(self._world, hex)
            self._known_keys[hex] = self._known_key(hex, sight) if sight else NO_KEY
        return self._known_keys[hex]

    def detail(self, hex: Hex) -> HexDetail:
        scene, true_map, terrain = self._scene, self._true_map, self.terrain(hex)
        history = self.history(hex)
        if terrain is None:
            return HexDetail(history=history)
        key, sight = self.key(hex), best_sight(self._world, hex)
        source = sight.source if self.players and sight else hex
        known = scene.exploration(source)
        cleared = scene.known_cleared(source) if self.players else true_map.state(source).cleared
        features = tuple(
            FeatureStatus(one, self.players or one.name in known.found, one.name in cleared)
            for one in key.features
        )
        sectors = tuple(self._rules.sectors(scene, source))
        if self.players:
            names = {one.name for one in key.features}
            sectors = tuple(
                one._replace(
                    features=tuple(name for name in one.features if name in names),
                    unrolled=False,
                    hiding=one.hiding and known.hinted,
                )
                for one in sectors
            )
            charted = self._rules.knows_regions and sight and sight.level >= SightLevel.MAPPED
            region = true_map.region(source).name if charted else ""
            return HexDetail(key.name, key.text, "", region, "", features, history, (), sectors)
        waiting = (event for event in scheduled_events(scene) if event.hex == hex)
        events = tuple(event.text + _event_days(event) for event in waiting)
        region, numbers = true_map.region(hex).name, self._rules.terrain_line(scene, terrain)
        return HexDetail(
            key.name, key.text, key.note, region, numbers, features, history, events, sectors
        )

    def links(self, kind: LinkKind) -> Iterator[tuple[Hex, Hex]]:
        """Yield each link of a kind, once. A river's upper hex comes first."""
        seen = set()
        for hex in self._hexes_that_may_have(kind):
            if tile := self.tile(hex):
                for bearing in tile.links(kind):
                    if ((other := self.layout.neighbour(hex, bearing)), hex) not in seen:
                        seen.add((hex, other))
                        upstream = kind == "rivers" and self.flow(hex, bearing) == "upstream"
                        yield (other, hex) if upstream else (hex, other)

    def _hexes_that_may_have(self, kind: LinkKind) -> Iterable[Hex]:
        if self._listed is not None:
            return self._listed
        campaign, world = self._scene.campaign, self._world
        if kind in USUAL_KINDS:
            if self.players:
                return self.hexes()
            drawn = (campaign.roads if kind == "roads" else campaign.rivers).pairs()
            return dict.fromkeys(chain(*drawn, world.land))
        marked = set(campaign.trails.ends if kind == "trails" else chain(*campaign.edges))
        if marked and self.players:  # A party that was astray has them under other hexes.
            marked = set(filter(world.party_map.get, marked))
            marked.update(world.party_map_errors)
        return sorted(marked, key=position)

    @cached_property
    def link_kinds(self) -> tuple[LinkKind, ...]:
        """Roads and rivers, and each other kind of link that is on this side's map."""
        return tuple(kind for kind in LINK_KINDS if kind in USUAL_KINDS or any(self.links(kind)))

    def flow(self, hex: Hex, bearing: str) -> str:
        """Say whether a river that leaves a hex is "downstream" or "upstream", or else give ""."""
        if not (tile := self.tile(hex)) or bearing not in tile.rivers:
            return ""
        source = sight.source if self.players and (sight := best_sight(self._world, hex)) else hex
        flow = self._scene.campaign.flow(source, self.layout.neighbour(source, bearing))
        return "" if flow == "river" else flow


def _as_told(feature: Feature, parts_passed: int) -> Feature:
    """Give what the players know of a feature that they have found."""
    parts = tuple(Part(one.name, text=one.text) for one in feature.parts[:parts_passed])
    return Feature(feature.name, feature.kind, None, feature.sector, feature.text, parts=parts)


def _event_days(event: Event) -> str:
    if event.every:
        return f" (day {event.day}, and {repeat_text(event.every)})"
    return f" (from day {event.day})" if event.day else ""


class PaceCost(NamedTuple):
    pace: str
    days: int | None  # None if the party cannot move at it
    rations: int
    short: int  # rations that the party lacks


class Preview(NamedTuple):
    hexes: list[Hex]
    costs: list[PaceCost]


def preview(rules: RuleSet, scene: Scene, goal: Hex, players: bool) -> Preview:
    """Plan a journey: for the players by their own map, and for the GM as it would turn out."""
    way = (estimates.known_route if players else estimates.walked_route)(rules, scene, goal)
    if way is None:
        raise Refusal(f"The party can find no way to {scene.label(goal)}.")
    costs, carried = [], rules.food(scene)
    for pace in rules.paces(scene):
        days = estimates.travel_days(rules, scene, way, pace)
        rations = estimates.rations_needed(rules, scene, days or 0)
        costs.append(PaceCost(pace, days, rations, max(rations - carried, 0)))
    return Preview(way.hexes, costs)
