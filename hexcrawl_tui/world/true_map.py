"""The truth about any hex: the GM's map first, then what play has made, then the seed."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import reduce
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Table, TableSpec
from hexcrawl_tui.basics.tables.library import on_common_die
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import EDGE_KINDS, LinkKind, link_name
from hexcrawl_tui.world.records import HexChange, HexState, World
from hexcrawl_tui.world.specs import NO_KEY, HexKey, Region, Situation
from hexcrawl_tui.world.stock import Filled, block_hexes, block_of

if TYPE_CHECKING:  # Generation is imported when it is used, to start quickly.
    from hexcrawl_tui.world.generation.area import Area, Ground

T = TypeVar("T")
NO_STATE, NO_REGION = HexState(), Region()
DEFAULT_TERRAIN = "grassland"  # what a hex counts as if it is erased from under the party


def _changed(key: HexKey, change: HexChange) -> HexKey:
    if new := change.feature:
        features = {one.name: one for one in (*key.features, new)}
        key = replace(key, features=tuple(features.values()))
    if change.ruins:
        key = replace(key, settlement=False, trouble="", healing=None)
    return replace(key, text=change.text or key.text)


class TrueMap:
    """Answers questions about hexes from the campaign and the world together."""

    def __init__(self, campaign: Campaign, world: World) -> None:
        self.campaign, self.world = campaign, world

    @property
    def situation(self) -> Situation:
        """The factions, people, bands, threads and rumours in play. The GM's win by name."""
        situations = self.world.situations
        return self.campaign.situation_after(situations.base | situations.changes)

    @property
    def stored_situation(self) -> Situation:
        """The `situation`, with the areas that have only been looked at. No rule may read it."""
        stock, played = self.campaign.stock, self.world.situations
        unplayed = sorted(block for block in stock.blocks if played.get(block) is None)
        looked_at = filter(None, map(stock.situations.get, unplayed))
        return Situation.joined([*looked_at, self.situation])

    def cached(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Cache something that depends only on the land, unless play has made any."""
        land = self.world.land
        return work_out() if land.base or land.changes else self.campaign.cached(key, work_out)

    def hexes(self) -> Iterator[Hex]:
        grid = self.campaign.grid
        yield from grid
        yield from (hex for hex in self.world.land if grid.terrain(hex) is None)

    def terrain(self, hex: Hex) -> str | None:
        if terrain := self.campaign.grid.terrain(hex):
            return terrain
        land = self.world.land.get(hex)
        return land.terrain if land else None

    def terrain_or_default(self, hex: Hex) -> str:
        return self.terrain(hex) or DEFAULT_TERRAIN

    def lineage(self, hex: Hex) -> list[str]:
        """List a hex's terrain and those that it is like, the nearest first."""
        return self.campaign.terrains.lineage(self.terrain_or_default(hex))

    def is_land(self, hex: Hex) -> bool:
        terrain = self.terrain(hex)
        return terrain is not None and not self.campaign.terrains[terrain].water

    def roads(self, hex: Hex) -> tuple[Hex, ...]:
        """List the neighbours to which a road or a trail runs."""
        land, drawn = self.world.land.get(hex), self.campaign.roads[hex] + self.campaign.trails[hex]
        return drawn + land.roads if land else drawn

    def rivers(self, hex: Hex) -> tuple[Hex, ...]:
        land = self.world.land.get(hex)
        return self.campaign.rivers[hex] + land.rivers if land else self.campaign.rivers[hex]

    def links(self, hex: Hex) -> dict[LinkKind, tuple[Hex, ...]]:
        """List the neighbours with which a hex shares each kind of link. A trail is no road."""
        campaign, roads = self.campaign, self.roads(hex)
        if trails := campaign.trails[hex]:
            roads = tuple(end for end in roads if end not in trails)
        links: dict[LinkKind, tuple[Hex, ...]]
        links = {"roads": roads, "trails": trails, "rivers": self.rivers(hex)}
        for kind in EDGE_KINDS if campaign.edges else ():
            around, mark = campaign.layout.neighbours(hex), link_name(kind)
            links[kind] = tuple(end for end in around if campaign.edges.get((hex, end)) == mark)
        return links

    def region(self, hex: Hex) -> Region:
        land = self.world.land.get(hex)
        if land and hex not in self.campaign.listed:
            province = self.world.provinces.get(land.province)
            return province.region if province else NO_REGION
        if (name := self.campaign.region(hex)) is None:
            return NO_REGION
        region = self.campaign.spec.regions[name]
        return region if region.name else replace(region, name=name)

    def state(self, hex: Hex) -> HexState:
        return self.world.hex_states.get(hex) or NO_STATE

    def written_key(self, hex: Hex, changes: int | None = None) -> HexKey:
        """Give what the GM or play has put in a hex, without the stock. The rules read this, so
        that it cannot matter which hexes somebody has looked at.

        With a number of `changes`, it gives the hex as it was after only that many.
        """
        key = self.campaign.keys.get(hex) or self.world.keys.get(hex) or NO_KEY
        if (state := self.state(hex)).secret:
            key = replace(key, features=(*key.features, state.secret))
        return reduce(_changed, state.changes[:changes], key) if state.changes else key

    def key(self, hex: Hex) -> HexKey:
        """Give all that is in a hex, first filling it from the seed if it is unfilled."""
        if self.is_unfilled(hex):
            self.fill([hex])
        return self.stored_key(hex)

    def stored_key(self, hex: Hex) -> HexKey:
        """Give all that is in a hex without filling it, which is quick enough to draw a map
        with."""
        key = self.written_key(hex)
        if stocked := self._stocked(hex):
            return replace(stocked, features=stocked.features + key.features)
        return key

    def is_unfilled(self, hex: Hex) -> bool:
        """Say whether this is land that the seed has yet to fill."""
        return self._takes_stock(hex) and hex not in self.campaign.stock.keys and self.is_land(hex)

    def fill(self, hexes: Iterable[Hex]) -> None:
        """Fill and store the blocks of those that are unfilled, unless the GM has yet to agree."""
        if not self.campaign.stock.on_hold and (unfilled := list(filter(self.is_unfilled, hexes))):
            self.campaign.stock.fill(unfilled, self._from_seed)

    def bring_into_play(self, hex: Hex) -> None:
        """Copy what the seed put in a hex and its block into the world, for the rules to read."""
        block = block_of(hex)
        is_new = self.campaign.stocked and self.world.situations.get(block) is None
        self.fill(block_hexes(block) if is_new and self.campaign.spec.map.plots else [hex])
        # While the stock is on hold, the opening must still run. The store refuses other play.
        stocked = self._from_seed(hex).keys[hex] if self.is_unfilled(hex) else self._stocked(hex)
        if stocked:
            self.world.keys[hex] = stocked
        if is_new and self.campaign.spec.map.plots:
            self.world.situations[block] = self.campaign.stock.situations.get(block)

    @property
    def ground(self) -> "Ground":
        from hexcrawl_tui.world.generation.area import Ground

        campaign, secrets = self.campaign, self.campaign.spec.map.secrets
        land = self.terrain, self.roads, self.rivers
        return Ground(campaign.layout, campaign.terrains, *land, campaign.label, secrets)

    def area_around(self, hex: Hex, stream: Stream) -> "Area":
        """Make an area in which to generate things near a hex, which knows what is in play."""
        from hexcrawl_tui.world.generation.filling import area_around

        keys = {**dict(self.world.keys.items()), **self.campaign.keys}
        return area_around(self.campaign, self.ground, hex, stream, keys, self.situation)

    def update_state(self, hex: Hex, **fields: object) -> None:
        state = replace(self.state(hex), **fields)
        self.world.hex_states[hex] = None if state == NO_STATE else state

    def add_change(self, hex: Hex, change: HexChange) -> None:
        """Change a hex's key, in the world and never in the GM's file."""
        self.bring_into_play(hex)
        state = self.state(hex)
        cleared = tuple(name for name in state.cleared if name != change.refilled)
        self.update_state(hex, changes=(*state.changes, change), cleared=cleared)

    def region_table(self, hex: Hex) -> str:
        """Name the region's encounter table. It reaches water only where the hex is listed."""
        if hex in self.campaign.listed or self.is_land(hex):
            return self.region(hex).encounters
        return ""

    def encounters(self, hex: Hex) -> Table:
        """Find the region's table, else the terrain's, else the campaign's, else the rule set's."""
        return self.cached(("encounters", hex), lambda: self._find_encounters(hex))

    def _find_encounters(self, hex: Hex) -> Table:
        campaign, land = self.campaign, self.world.land.get(hex)
        if name := self.region_table(hex):
            return campaign.tables[name]
        province = self.world.provinces.get(land.province) if land else None
        if province and province.encounters:
            from hexcrawl_tui.world.generation.dealer import fits

            facts, whole = self.ground.facts(hex), Table(province.region.name, province.encounters)
            if rows := tuple(row for row in whole.rows if fits(row, facts)):
                return Table(whole.name, TableSpec(rows=on_common_die(rows)))
        by_terrain = [f"encounters {name}" for name in self.lineage(hex)]
        own = [name for name in by_terrain if name in campaign.tables.own]
        attached = campaign.terrains[self.terrain_or_default(hex)].encounters
        names = attached, *own, "encounters", *by_terrain, f"encounters {DEFAULT_TERRAIN}"
        return campaign.tables.first(filter(None, names))

    def _takes_stock(self, hex: Hex) -> bool:
        campaign = self.campaign
        return campaign.stocked and hex not in campaign.keys and self.world.keys.get(hex) is None

    def _stocked(self, hex: Hex) -> HexKey | None:
        key = self.campaign.stock.keys.get(hex) if self._takes_stock(hex) else None
        return key if key and self.terrain(hex) else None

    def _from_seed(self, hex: Hex) -> Filled:
        from hexcrawl_tui.world.generation.filling import fill_block

        unfilled = list(filter(self.is_unfilled, block_hexes(block_of(hex))))
        return fill_block(self.campaign, self.ground, unfilled)
