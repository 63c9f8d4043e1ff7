"""What grows with play: the party's knowledge, and places that play has made.

Records are immutable and sit on shelves. A draft of the world shares the shelves' contents and
holds only its changes, so drafting costs the same however much has been explored.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct, field

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import TableSpec
from hexcrawl_tui.world.game import Record, State
from hexcrawl_tui.world.matching import Thing
from hexcrawl_tui.world.specs import Event, Feature, HexKey, Region

K = TypeVar("K", bound=str)
V = TypeVar("V")


class SightLevel(IntEnum):
    SEEN = 1  # terrain
    MAPPED = 2  # and roads, rivers and settlements
    VISITED = 3


class Sight(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """A note on the party's map. It is wrong if it is filed under a hex other than its source."""

    source: Hex
    level: SightLevel


class Site(Record, frozen=True, gc=False):
    """What has been done in a hex."""

    entered: bool = False
    found: tuple[str, ...] = ()
    charted: Hex | None = None  # where the party's map has what was found
    cleared: tuple[str, ...] = ()
    explored: tuple[int, ...] = ()  # sectors
    unrolled: tuple[int, ...] = ()  # sectors with a hidden feature that is yet to be rolled up
    secret: Feature | None = None  # placed by a rumour
    hinted: bool = False  # The party has learnt which sectors hide something.


class Memo(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """A line of a hex's history."""

    day: int
    text: str
    note: bool = False


class Land(Record, frozen=True, gc=False):
    """A hex made beyond the edge of the GM's map."""

    terrain: str
    province: str
    roads: tuple[Hex, ...] = ()
    rivers: tuple[Hex, ...] = ()


class MadeProvince(Record, frozen=True):
    region: Region
    encounters: TableSpec | None = None


class Lead(Record, frozen=True):
    """A rumour that the party has heard, or a trail that it has crossed."""

    text: str
    about: str = ""
    day: int = 1
    searched: tuple[Hex, ...] = ()  # as they believed
    done: bool = False
    quarry: Hex | None = None  # where a trail ends
    ending: str = ""  # and what is there
    clues: tuple[str, ...] = ()  # what the party has learnt of its whereabouts
    rank: int = 0  # its place in the list, once an edit has changed its key


class WorldChanges(State):
    """New values by shelf. `None` removes one. A world file is a list of these."""

    chart: dict[Hex, tuple[Sight, ...] | None] = field(default_factory=dict)
    astray: dict[Hex, bool | None] = field(default_factory=dict)
    sites: dict[Hex, Site | None] = field(default_factory=dict)
    keys: dict[Hex, HexKey | None] = field(default_factory=dict)
    history: dict[Hex, tuple[Memo, ...] | None] = field(default_factory=dict)
    tales: dict[Hex, tuple[Memo, ...] | None] = field(default_factory=dict)
    land: dict[Hex, Land | None] = field(default_factory=dict)
    provinces: dict[str, MadeProvince | None] = field(default_factory=dict)
    leads: dict[str, Lead | None] = field(default_factory=dict)
    events: dict[str, Event | None] = field(default_factory=dict)
    fired: dict[str, int | None] = field(default_factory=dict)
    known: dict[str, tuple[Thing, ...] | None] = field(default_factory=dict)
    renamed: dict[str, str | None] = field(default_factory=dict)

    @property
    def mapped(self) -> tuple[dict[Hex, Any], ...]:
        """The changes that can alter how a map is drawn."""
        return self.chart, self.astray, self.sites, self.keys, self.land


class Overlay(Generic[K, V]):
    __slots__ = ("base", "changes")

    def __init__(self, base: dict[K, V | None], changes: dict[K, V | None]) -> None:
        self.base, self.changes = base, changes

    def get(self, key: K) -> V | None:
        return self.changes[key] if key in self.changes else self.base.get(key)

    def __setitem__(self, key: K, value: V | None) -> None:
        if self.get(key) != value:
            self.changes[key] = value

    def items(self) -> Iterator[tuple[K, V]]:
        merged = self.base | self.changes
        return ((key, value) for key, value in merged.items() if value is not None)


class World(NamedTuple):
    chart: Overlay[Hex, tuple[Sight, ...]]  # the party's map, latest note last
    astray: Overlay[Hex, bool]  # the hexes of that map which hold a wrong note
    sites: Overlay[Hex, Site]
    keys: Overlay[Hex, HexKey]  # generated, and now fixed
    history: Overlay[Hex, tuple[Memo, ...]]  # what happened in each hex
    tales: Overlay[Hex, tuple[Memo, ...]]  # the same, as the party would tell it
    land: Overlay[Hex, Land]
    provinces: Overlay[str, MadeProvince]
    leads: Overlay[str, Lead]
    events: Overlay[str, Event]  # scheduled in play
    fired: Overlay[str, int]  # the day on which each event fired
    known: Overlay[str, tuple[Thing, ...]]  # the GM's lists of things, as they last stood
    renamed: Overlay[str, str]  # features' names by their former ones, which rumours may still use

    @classmethod
    def empty(cls) -> Self:
        shelves: list[Any] = [Overlay({}, {}) for _ in cls._fields]
        return cls(*shelves)

    def draft(self) -> "World":
        shelves: list[Any] = [Overlay(shelf.base, dict(shelf.changes)) for shelf in self._shelves]
        return World(*shelves)

    @property
    def changes(self) -> WorldChanges:
        return WorldChanges(*[dict(shelf.changes) for shelf in self._shelves])

    @property
    def whole(self) -> WorldChanges:
        """What would make this world from an empty one."""
        return WorldChanges(*[dict(shelf.items()) for shelf in self._shelves])

    @property
    def reversal(self) -> WorldChanges:
        """What would take this draft's changes back once they are kept."""
        return WorldChanges(*[{key: s.base.get(key) for key in s.changes} for s in self._shelves])

    def change(self, changes: WorldChanges) -> None:
        for name, shelf in zip(self._fields, self._shelves, strict=True):
            shelf.changes.update(getattr(changes, name))

    def keep(self, *changes: WorldChanges) -> None:
        """Make changes part of this world and of every draft of it."""
        for name, shelf in zip(self._fields, self._shelves, strict=True):
            for change in changes:
                if values := getattr(change, name):
                    shelf.base.update(values)

    @property
    def _shelves(self) -> tuple[Overlay[Any, Any], ...]:
        return self
