"""The records that grow with play: what the party knows, and what play has made of the world.

Records are immutable and are kept in overlays. A copy of the world shares what is committed and
holds only its own changes, so copying costs the same however much has been explored.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import astuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row, TableSpec
from hexcrawl_tui.world.game import Loot, Record, State
from hexcrawl_tui.world.matching import Thing
from hexcrawl_tui.world.specs import Event, Feature, HexKey, Region, Situation

K = TypeVar("K", bound=str | int)
V = TypeVar("V")
LeadOutcome = Literal["", "done", "dropped", "late", "false"]


class SightLevel(IntEnum):
    """How closely the party has seen a hex."""

    SEEN = 1  # terrain
    MAPPED = 2  # and roads, rivers and settlements
    VISITED = 3


class Sight(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """A note on the party's map. It is wrong if it is filed under a hex other than its source."""

    source: Hex
    level: SightLevel


class Exploration(Record, frozen=True, gc=False):
    """What the party has learnt of a hex."""

    entered: bool = False
    found: tuple[str, ...] = ()  # features, by name
    charted: Hex | None = None  # where the party's map has what was found
    explored: tuple[int, ...] = ()  # sectors
    examined: tuple[str, ...] = ()  # features whose notes a solo player has earned
    hinted: bool = False  # The party has learnt which sectors hide something.
    changes_seen: int = 0  # how many of the hex's `changes` it knows of
    inside: dict[str, int] = field(default_factory=dict)  # parts passed, by feature


class HexChange(Record, frozen=True, gc=False):
    """Something that play has done to a hex's key."""

    day: int
    text: str = ""  # replaces the hex's
    feature: Feature | None = None  # is added, or replaces the one of its name
    ruins: bool = False  # It is a settlement no longer.
    refilled: str = ""  # the feature that was cleared until then


class HexState(Record, frozen=True, gc=False):
    """What play has made true of a hex, whether or not the party knows it."""

    cleared: tuple[str, ...] = ()  # features, by name
    unrolled: tuple[int, ...] = ()  # sectors with a hidden feature that is yet to be rolled up
    secret: Feature | None = None  # placed by a rumour
    loot: tuple[Loot, ...] = ()  # of features that have been found, until it is taken
    changes: tuple[HexChange, ...] = ()  # oldest first
    numbers: dict[str, int] = field(default_factory=dict)  # at features, by creature and dice


class Memo(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """A line of a hex's history."""

    day: int
    text: str
    note: bool = False  # The user wrote it.


class GeneratedHex(Record, frozen=True, gc=False):
    """A hex made beyond the edge of the GM's map."""

    terrain: str
    province: str
    roads: tuple[Hex, ...] = ()
    rivers: tuple[Hex, ...] = ()


class GeneratedProvince(Record, frozen=True):
    region: Region
    encounters: TableSpec | None = None


class Lead(Record, frozen=True):
    """A thread that the party holds: a rumour heard, a trail crossed or a job taken up."""

    text: str
    about: str = ""
    day: int = 1
    searched: tuple[Hex, ...] = ()  # by where the party believed itself to be
    done: bool = False
    quarry: Hex | None = None  # where a trail ends
    ending: str = ""  # and what is there
    loot: Loot | None = None  # and what that gives
    clues: tuple[str, ...] = ()  # what the party has learnt of its whereabouts
    left: tuple[Hex, ...] = ()  # the hexes that those leave to be searched, once they name any
    rank: int = 0  # its place in the list, once an edit has changed its key
    name: str = ""  # of a job or a promise. A rumour has none.
    own: bool = False  # It was made in play, and is not one of the situation's threads.
    hex: Hex | None = None  # where the party knows it to point
    person: str = ""  # who asked
    due: int = 0  # the last day for it, if it has one
    outcome: LeadOutcome = ""  # once it is `done`
    creature: str = ""  # who is at a trail's end, if it comes to blows
    number: str | int = ""

    @property
    def title(self) -> str:
        return self.name or self.about

    @property
    def hexes(self) -> tuple[Hex, ...]:
        """Where the party would look for it: by its latest clues, or else as it was told."""
        return self.left or ((self.hex,) if self.hex else ())


class Meeting(Record, frozen=True, gc=False):
    """When and where the party last met somebody, or a kind of creature."""

    day: int
    believed: Hex
    reaction: str = ""


class Acquaintance(Record, frozen=True, gc=False):
    """What has passed between the party and a person."""

    first: int  # the day of their first meeting
    last: int
    believed: Hex  # where they last met
    memories: tuple[Memo, ...] = ()  # what has changed the person's view of the party


class Sign(Record, frozen=True, gc=False):
    """The last trace of a band that the party found. It does not tell whose it is."""

    day: int
    believed: Hex
    text: str


class Clock(Record, frozen=True, gc=False):
    """How far a faction has got."""

    since: int  # the day from which its next step is counted
    step: int = 0  # how many it has taken
    furthest: int = 0  # and the most that it ever had, before any setback
    stopped: int = 0  # the day on which the GM stopped it, if they have


class News(Record, frozen=True, gc=False):
    """Word of something that has happened, on its way to the party."""

    day: int
    hex: Hex | None = None


class PreparedEncounter(Record, frozen=True):
    row: Row
    hex: Hex | None = None  # that it was rolled for


class PreparedDay(Record, frozen=True):
    """A day that the GM has rolled ahead, or written."""

    weather: str = ""
    flower: int | None = None  # the weather's marker
    hexes: tuple[Hex, ...] = ()  # The encounters hold only in these, if there are any.
    encounters: tuple[PreparedEncounter, ...] = ()
    rolls_dice: bool = False  # Only its weather is prepared.


class WorldChanges(State):
    """New values for each of `World`'s overlays, in the same order. `None` removes a value."""

    party_map: dict[Hex, tuple[Sight, ...] | None] = field(default_factory=dict, name="chart")
    party_map_errors: dict[Hex, bool | None] = field(default_factory=dict, name="astray")
    party_exploration: dict[Hex, Exploration | None] = field(default_factory=dict)
    party_history: dict[Hex, tuple[Memo, ...] | None] = field(default_factory=dict, name="tales")
    party_leads: dict[str, Lead | None] = field(default_factory=dict, name="leads")
    party_meetings: dict[str, Meeting | None] = field(default_factory=dict)
    party_offers: dict[str, int | None] = field(default_factory=dict)
    party_people: dict[str, Acquaintance | None] = field(default_factory=dict)
    party_sightings: dict[str, Meeting | None] = field(default_factory=dict)
    party_signs: dict[str, Sign | None] = field(default_factory=dict)

    land: dict[Hex, GeneratedHex | None] = field(default_factory=dict)
    provinces: dict[str, GeneratedProvince | None] = field(default_factory=dict)
    keys: dict[Hex, HexKey | None] = field(default_factory=dict)
    situations: dict[str, Situation | None] = field(default_factory=dict)
    hex_states: dict[Hex, HexState | None] = field(default_factory=dict)
    history: dict[Hex, tuple[Memo, ...] | None] = field(default_factory=dict)
    events: dict[str, Event | None] = field(default_factory=dict)
    fired: dict[str, int | None] = field(default_factory=dict)
    scenes: dict[str, int | None] = field(default_factory=dict)
    clocks: dict[str, Clock | None] = field(default_factory=dict)
    holders: dict[Hex, str | None] = field(default_factory=dict)
    news: dict[str, News | None] = field(default_factory=dict)
    refills: dict[Hex, dict[str, int] | None] = field(default_factory=dict)
    opinions: dict[str, int | None] = field(default_factory=dict)
    prepared: dict[int, PreparedDay | None] = field(default_factory=dict)
    beaten_bands: dict[str, int | None] = field(default_factory=dict)

    things: dict[str, tuple[Thing, ...] | None] = field(default_factory=dict, name="known")
    renamed: dict[str, str | None] = field(default_factory=dict)

    @property
    def map_changes(self) -> tuple[Mapping[Hex, object], ...]:
        """The changes that can alter how a map is drawn."""
        party = self.party_map, self.party_map_errors, self.party_exploration
        return *party, self.land, self.keys, self.hex_states


class Overlay(Generic[K, V]):
    """A mapping whose changes are held apart from its base. A value of `None` is a removal."""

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

    def values(self) -> Iterator[V]:
        return (value for _, value in self.items())

    def __iter__(self) -> Iterator[K]:
        return (key for key, _ in self.items())


class World(NamedTuple):
    """All that play has added to the campaign, as one overlay for each kind of record."""

    # The party's own: what it knows, or believes.
    party_map: Overlay[Hex, tuple[Sight, ...]]  # the latest sight last
    party_map_errors: Overlay[Hex, bool]  # the hexes of that map which hold a wrong sight
    party_exploration: Overlay[Hex, Exploration]  # by true hex
    party_history: Overlay[Hex, tuple[Memo, ...]]  # `history`, as the party would tell it
    party_leads: Overlay[str, Lead]
    party_meetings: Overlay[str, Meeting]
    party_offers: Overlay[str, int]  # the day on which each thread not yet taken up was offered
    party_people: Overlay[str, Acquaintance]
    party_sightings: Overlay[str, Meeting]  # by band
    party_signs: Overlay[str, Sign]  # likewise

    # The world's: what is true for any party.
    land: Overlay[Hex, GeneratedHex]
    provinces: Overlay[str, GeneratedProvince]
    keys: Overlay[Hex, HexKey]  # generated, and now part of play
    situations: Overlay[str, Situation]  # likewise, by area
    hex_states: Overlay[Hex, HexState]
    history: Overlay[Hex, tuple[Memo, ...]]  # what happened in each hex
    events: Overlay[str, Event]  # scheduled in play
    fired: Overlay[str, int]  # the day on which each event fired
    scenes: Overlay[str, int]  # the day on which each unique row came up
    clocks: Overlay[str, Clock]  # by faction
    holders: Overlay[Hex, str]  # of the hexes that have changed hands; "" is nobody
    news: Overlay[str, News]  # by its words, until the party hears it
    refills: Overlay[Hex, dict[str, int]]  # the day on which each cleared lair fills again
    opinions: Overlay[str, int]  # of the party, by person, where play has changed them
    prepared: Overlay[int, PreparedDay]  # by day
    beaten_bands: Overlay[str, int]  # the day on which each was broken up

    # What lets both follow the GM's edits.
    things: Overlay[str, tuple[Thing, ...]]  # the GM's lists of things, as they last stood
    renamed: Overlay[str, str]  # features' names by their former ones, which rumours may still use

    def played_hexes(self) -> list[Hex]:
        """List the hexes that the party has explored, or whose state play has changed."""
        return list(dict.fromkeys([*self.party_exploration, *self.hex_states]))

    @classmethod
    def empty(cls) -> Self:
        return cls._make(Overlay({}, {}) for _ in cls._fields)

    def copy(self) -> "World":
        """Make a world with the same committed base, and its own copy of the changes."""
        return World._make(Overlay(one.base, dict(one.changes)) for one in self._overlays)

    @property
    def changes(self) -> WorldChanges:
        return WorldChanges(*[dict(one.changes) for one in self._overlays])

    @property
    def contents(self) -> WorldChanges:
        """The changes that would make this world from an empty one."""
        return WorldChanges(*[dict(one.items()) for one in self._overlays])

    @property
    def undo_changes(self) -> WorldChanges:
        """The changes that would take `changes` back once those are committed."""
        old = [{key: one.base.get(key) for key in one.changes} for one in self._overlays]
        return WorldChanges(*old)

    def apply(self, changes: WorldChanges) -> None:
        """Add changes to this copy of the world alone."""
        for overlay, values in zip(self._overlays, astuple(changes), strict=True):
            overlay.changes.update(values)

    def commit(self, *changes: WorldChanges) -> None:
        """Write changes to the base, which every copy of this world shares."""
        for change in changes:
            for overlay, values in zip(self._overlays, astuple(change), strict=True):
                if values:
                    overlay.base.update(values)

    @property
    def _overlays(self) -> tuple[Overlay[Any, Any], ...]:
        return self
