"""A campaign that has been read and checked."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, Generic
from zlib import crc32

from msgspec import Struct, field, msgpack
from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import (
    Hex,
    LabelStyle,
    Layout,
    NearestFinder,
    hex_at,
    label,
    parse_hex,
)
from hexcrawl_tui.basics.tables import Library
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.world.creatures import Bestiary
from hexcrawl_tui.world.grid import Grid, Links, Terrains, chain_words
from hexcrawl_tui.world.house import House
from hexcrawl_tui.world.specs import CampaignSpec, Character, Event, HexKey, Situation
from hexcrawl_tui.world.stock import Stock

# Covariant, so that shared code takes any rule set's. Left out, it means the part that all share.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    H = TypeVar("H", bound=House, covariant=True, default=House)
else:
    from typing import TypeVar

    H = TypeVar("H")
T = TypeVar("T")
_NOT_OF_TERRAIN = (
    "edition",
    "feature_hexes",
    "bestiary",
    "_centre_finder",
    "_nearest_centre",
    "_last_joined",
)
_MISSING = object()
MAX_RESULTS = 20_000  # that `Campaign.cached` keeps


class Campaign(Struct, Generic[H], frozen=True, dict=True):
    """All that the GM prepared. Play never changes it. Hex names here are canonical."""

    spec: CampaignSpec  # as written
    rules: str
    solo: bool
    stocked: bool  # Hexes without a key are filled from the seed.
    start: Hex
    layout: Layout
    grid: Grid
    roads: Links
    rivers: Links
    terrains: Terrains
    keys: Mapping[Hex, HexKey]
    listed: dict[Hex, str]  # the region that lists each hex
    centres: dict[str, Hex]  # of the regions that have one
    events: tuple[Event, ...]
    tables: Library
    table_files: dict[str, str]  # where each of the campaign's own tables is written
    house: H
    plays_as: dict[str, str]  # for every terrain, the one whose numbers it uses
    lone_table_files: frozenset[str] = frozenset()  # each is one table, with no [tables.NAME]
    situation: Situation = field(default_factory=Situation)
    stock: Stock = field(default_factory=Stock)
    rule_file: Mapping[str, object] | None = None  # the campaign's own, parsed
    trails: Links = field(default_factory=lambda: Links({}))
    edges: dict[tuple[Hex, Hex], str] = field(default_factory=dict)  # barrier, ford or bridge

    @cached_property
    def party(self) -> dict[str, Character]:
        return {character.name: character for character in self.spec.party}

    @cached_property
    def traits(self) -> set[str]:
        """Those that anybody in the written party has."""
        return {trait for one in self.spec.party for trait in one.traits}

    @cached_property
    def _results(self) -> dict[Hashable, object]:
        return {}

    def cached(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Give what was worked out before under `key`, which must hold all that it read of play."""
        results = self._results
        if (result := results.get(key, _MISSING)) is _MISSING:
            if len(results) >= MAX_RESULTS:
                results.clear()
            result = results[key] = work_out()
        return result  # type: ignore[return-value]

    def situation_after(self, areas: Mapping[str, Situation | None]) -> Situation:
        """Join generated areas' situations and the GM's. Every step asks, so the last is kept."""
        if self._last_joined[0] != areas:
            in_order = filter(None, map(areas.get, sorted(areas)))
            vars(self)["_last_joined"] = areas, Situation.joined([*in_order, self.situation])
        return self._last_joined[1]

    @cached_property
    def _last_joined(self) -> tuple[Mapping[str, Situation | None], Situation]:
        return {}, self.situation

    @cached_property
    def bestiary(self) -> Bestiary:
        return Bestiary(self.spec.creatures)

    @cached_property
    def seed(self) -> int:
        """The seed that the world is generated from. The dice of play have their own."""
        seed = self.spec.start.seed
        return crc32(self.spec.title.encode()) if seed is None else seed

    @cached_property
    def edition(self) -> int:
        """A checksum of all that play keeps state for, so that an edit to any of it is noticed."""
        spec, house = self.spec, self.house
        parts = spec.party, spec.rumours, self.events, self.keys, house.supplies, house.steps
        # Keys that are yet to be unpacked are the same bytes as they would be packed to.
        return crc32(msgpack.encode((*parts, self.situation), enc_hook=attrgetter("sources")))

    @cached_property
    def feature_hexes(self) -> dict[str, list[Hex]]:
        """Where the GM's features are, by their folded names."""
        hexes: dict[str, list[Hex]] = {}
        for hex, key in self.keys.items():
            for feature in key.features:
                hexes.setdefault(fold(feature.name), []).append(hex)
        return hexes

    def differs_only_in_terrain(self, other: "Campaign") -> bool:
        spec = replace(self.spec, map=replace(self.spec.map, terrain=other.spec.map.terrain))
        return replace(self, spec=spec, grid=other.grid, start=other.start) == other

    def keep_results_of(self, other: "Campaign") -> None:
        """Take what is slow to work out from a campaign that differs only in its terrain."""
        known = vars(other)
        vars(self).update({name: known[name] for name in _NOT_OF_TERRAIN if name in known})

    def flow(self, start: Hex, end: Hex) -> str:
        """Say whether a move along a river is `downstream`, `upstream`, or else just `river`."""
        if (start, end) in self._downstream:
            return "downstream"
        return "upstream" if (end, start) in self._downstream else "river"

    @cached_property
    def _downstream(self) -> set[tuple[Hex, Hex]]:
        chains = (map(parse_hex, chain_words(text)) for text in self.spec.map.rivers)
        return {pair for chain in chains for pair in pairwise(chain)}

    def label(self, hex: Hex) -> str:
        """Write a hex's name as users see it."""
        return label(hex, self._label_style)

    @cached_property
    def _label_style(self) -> LabelStyle:
        """The GM's style of label, unless it cannot name every hex of the map."""
        style, bounds = self.spec.map.labels, self.grid.bounds
        corners = (hex_at(*bounds[:2]), hex_at(*bounds[2:])) if bounds else ()
        return "03.04" if any("." in label(hex, style) for hex in corners) else style

    def region(self, hex: Hex) -> str | None:
        """Name the region that lists a hex, or else the one whose centre is nearest."""
        if hex in self.listed or not self.centres:
            return self.listed.get(hex)
        if hex not in self._nearest_centre:
            self._nearest_centre[hex] = self._region_names[self._centre_finder.index(hex)]
        return self._nearest_centre[hex]

    @cached_property
    def _region_names(self) -> list[str]:
        return list(self.centres)

    @cached_property
    def _centre_finder(self) -> NearestFinder:
        return NearestFinder(self.layout, self.centres.values())

    @cached_property
    def _nearest_centre(self) -> dict[Hex, str]:
        return {}
