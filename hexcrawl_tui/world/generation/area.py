"""A stretch of land that is being filled: what is true of its hexes, and who is already there."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from heapq import heappop, heappush

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import COMPASS, Hex, Layout
from hexcrawl_tui.basics.tables import Roller, Row
from hexcrawl_tui.basics.text import in_words, mid_sentence, slug
from hexcrawl_tui.world.generation.dealer import Dealer, Dealt, Slot, Slots
from hexcrawl_tui.world.grid import Terrains
from hexcrawl_tui.world.specs import NO_KEY, Feature, HexKey, Situation

DEFAULT_LAND = "grassland"
TRIES = 4  # how often a name is rolled before it is told apart by a qualifier
NAME_TRIES = 12  # likewise, for a name that should share no word with others
QUALIFIERS = ("Little", "Great", "Old", "New", "Upper", "Nether", "Far", "High", "Low", "Outer")
PRONOUNS = {
    "he": {"he": Slot("he"), "him": Slot("him"), "his": Slot("his")},
    "she": {"he": Slot("she"), "him": Slot("her"), "his": Slot("her")},
}
COMMON_SHARE, COMMON_COUNT = 0.32, 5  # A length is common among places when it is over both.
OFF_ROAD = 3  # how many hexes of road a traveller will take to save one without
_SENTENCE_END = re.compile(r'[.!?]"?(?: |$)')
_slug = lru_cache(maxsize=64)(slug)  # `VariedNames` takes most names twice.


@dataclass(frozen=True)
class Ground:
    """The terrain, roads and rivers of a map, whether in a campaign or still being made."""

    layout: Layout
    terrains: Terrains
    terrain: Callable[[Hex], str | None]
    roads: Callable[[Hex], object]  # Each gives something true if the hex has any.
    rivers: Callable[[Hex], object]
    label: Callable[[Hex], str] = str
    secrets: bool = True  # A place may take searching for.
    _water: dict[Hex, bool] = field(default_factory=dict)

    def lineage(self, hex: Hex) -> list[str]:
        return self.terrains.lineage(self.terrain(hex) or DEFAULT_LAND)

    def is_water(self, hex: Hex) -> bool:
        if hex not in self._water:
            terrain = self.terrain(hex)
            self._water[hex] = terrain is not None and bool(self.terrains[terrain].water)
        return self._water[hex]

    def facts(self, hex: Hex) -> frozenset[str]:
        """Give the words that are true of a hex, for rows' `needs`."""
        shore = any(map(self.is_water, self.layout.neighbours(hex)))
        more = self.roads(hex), self.rivers(hex), shore
        return frozenset(
            [*self.lineage(hex), *itertools.compress(("road", "river", "shore"), more)]
        )

    def directions(self, start: Hex, end: Hex) -> str:
        """Say where `end` lies from `start`, such as `three hexes north-east`."""
        if not (distance := self.layout.distance(start, end)):
            return "close by"
        hexes = "hex" if distance == 1 else "hexes"
        return f"{in_words(distance)} {hexes} {COMPASS[self.layout.bearing(start, end)]}"

    def route(self, start: Hex, end: Hex, within: Collection[Hex]) -> list[Hex]:
        """Find a traveller's way, by road where that is sensible. Empty if there is none."""
        queue, seen = [(0, [start])], {start}
        while queue:
            cost, way = heappop(queue)
            if way[-1] == end:
                return way
            for hex in self.layout.neighbours(way[-1]):
                if hex in within and hex not in seen:
                    seen.add(hex)
                    heappush(queue, (cost + (1 if self.roads(hex) else OFF_ROAD), [*way, hex]))
        return []


class UniqueNames:
    """Hands out names so that no two are the same."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(slug, taken))
        self._qualified: dict[str, Iterator[str]] = {}

    def take_all(self, names: Iterable[str]) -> None:
        self._taken.update(map(slug, names))

    def unique(self, choices: Iterable[str]) -> str:
        """Take the first of `choices` that is unused, or else the last with a qualifier."""
        name = ""
        for name in choices:
            if self._take(name):
                return name
        return next(filter(self._take, self._qualified.setdefault(name, _qualified(name))))

    def for_place(self, choices: Iterable[str], pattern: str, hex: Hex | None) -> str:
        """Take one of `choices`, which were rolled from `pattern`, for a place or a region."""
        return self.unique(choices)

    def _take(self, name: str) -> bool:
        is_free = (key := _slug(name)) not in self._taken
        self._taken.add(key)
        return is_free


def _qualified(name: str) -> Iterator[str]:
    article = "The " if name.startswith("The ") else ""
    yield from (f"{article}{word} {name.removeprefix(article)}" for word in QUALIFIERS)
    # The number goes first, where a long name's slug cannot lose it.
    yield from (
        f"{article}No. {number} {name.removeprefix(article)}" for number in itertools.count(2)
    )


@lru_cache(maxsize=64)  # A text is counted when it is weighed, and again when it is added.
def _count_sentences(text: str) -> int:
    return len(_SENTENCE_END.findall(text))


class Area:
    """The keys and the situation of a stretch of land, as they grow.

    It starts from what is `known` and `around`, which new things may speak of. What is added is
    also kept apart, in `made` and `situation`. Several areas may share a dealer and names.
    """

    def __init__(
        self,
        ground: Ground,
        dealer: Dealer,
        names: UniqueNames,
        known: Mapping[Hex, HexKey] | None = None,
        around: Situation | None = None,
    ) -> None:
        self.ground, self.dealer, self.names, self.stream = ground, dealer, names, dealer.stream
        self.keys = dict(known or {})
        self.factions = dict(around.factions if around else {})
        self.people = dict(around.people if around else {})
        self.made: dict[Hex, HexKey] = {}
        self.situation = Situation()
        self.towns = [hex for hex, key in self.keys.items() if key.settlement and key.name]
        self._lengths = Counter(
            _count_sentences(one.text) for key in self.keys.values() for one in key.features
        )
        self.kits: dict[str, str] = {}  # the table of each new faction's own rows
        self.adds_people = False  # A place may bring a new person with it.
        self.words: Slots = {}  # slots that every row may use

    @cached_property
    def menaces(self) -> set[str]:
        """Give the creatures that people fear: those of grim rows, and of lairs."""
        tables = (self.dealer.tables[f"feature {name}"] for name in ("any", "detail", "occupant"))
        rows = (row for table in tables for row in table.rows)
        feared = (row for row in rows if row.kind == "menace" or "grim" in row.tags)
        return {row.creature for row in feared} - {"", "Commoner"}

    @cached_property
    def wonders(self) -> set[Row]:
        return set(self.dealer.tables["feature any"].rows)

    def put(self, hex: Hex, key: HexKey) -> None:
        self.keys[hex] = self.made[hex] = key
        if key.settlement and hex not in self.towns:
            self.towns.append(hex)

    def add(self, hex: Hex, feature: Feature) -> None:
        """Put a feature in a hex, in the place of any of its name. Landmarks come first."""
        key, features = self.keys.get(hex, NO_KEY), []
        for one in key.features:
            if one.name == feature.name:
                self._lengths[_count_sentences(one.text)] -= 1
            else:
                features.append(one)
        self._lengths[_count_sentences(feature.text)] += 1
        features.append(feature)
        features.sort(key=lambda one: one.kind != "landmark")
        self.put(hex, replace(key, features=tuple(features)))

    def is_common_length(self, text: str) -> bool:
        """Say whether so many places have this number of sentences that readers would notice."""
        written = self._lengths.total() - self._lengths[0]
        return self._lengths[_count_sentences(text)] > max(written * COMMON_SHARE, COMMON_COUNT)

    def name_of(self, hex: Hex) -> str:
        """Give the name by which a hex is known to all: its own, or else its landmark's."""
        key = self.keys.get(hex, NO_KEY)
        return key.name or next((one.name for one in key.features if one.kind == "landmark"), "")

    def nearest(self, hex: Hex, others: Iterable[Hex]) -> Hex | None:
        distances = self.ground.layout.distances(hex, choices := list(others))
        return choices[distances.index(min(distances))] if choices else None

    def choose_at_distance(self, hex: Hex, distance: int, choices: Sequence[Hex]) -> Hex | None:
        """Choose one of `choices` that lies about so far from `hex`."""
        if exact := list(filter(set(self.ground.layout.ring(hex, distance)).__contains__, choices)):
            return self.stream.choice(exact)
        errors = [abs(far - distance) for far in self.ground.layout.distances(hex, choices)]
        least = min(errors, default=0)
        best = [other for other, error in zip(choices, errors, strict=True) if error == least]
        return self.stream.choice(best) if best else None

    def slots(self, hex: Hex, faction: str = "") -> dict[str, Slot]:
        """Fill the slots as they stand at a hex: the nearest town, and the nearest faction."""
        slots = {**self.words, "land": Slot(self.land_word(hex))}
        if town := self.nearest(hex, self.towns):
            slots["town"] = self.place_slot(hex, town)
        if name := faction or self.faction_at(hex):
            own = self.factions[name]
            rival = self.factions.get(own.rival)
            slots["faction"] = Slot(mid_sentence(name))
            words = [("leader", own.leader), ("stake", own.stake)]
            if rival:
                words += ("foe", mid_sentence(own.rival)), ("foeleader", rival.leader)
            for slot, text in words:
                if text:
                    slots[slot] = Slot(text)
            slots.update(self.pronouns(own.leader))
            if self.name_of(Hex(own.home)):
                slots["seat"] = self.place_slot(hex, Hex(own.home))
        return slots

    def land_word(self, hex: Hex) -> str:
        """Give the word for rows' `[local goods [same land]]`. Only basic terrains have those."""
        for land in self.ground.lineage(hex):
            if f"local goods {land}" in self.dealer.tables.built_in:
                return land
        return DEFAULT_LAND

    def faction_at(self, hex: Hex) -> str:
        """Name the faction whose home is nearest, if there is any."""
        homes = {Hex(one.home): name for name, one in self.factions.items() if one.home}
        home = self.nearest(hex, homes)
        return homes[home] if home else ""

    def place_slot(self, here: Hex, there: Hex, name: str = "") -> Slot:
        """Make the slot by which one hex speaks of a place in another."""
        words = mid_sentence(name or self.name_of(there))
        return Slot(words) if here == there else Slot(words, there, self.ground.label(there))

    def note_about(self, there: Hex, sentence: str) -> Dealt:
        """Make a line for a note, with another hex's name and label in the place of `{}`."""
        place = f"{mid_sentence(self.name_of(there))} ({self.ground.label(there)})"
        return Dealt(note=sentence.replace("{}", place), links=(there,))

    def pointing_slots(self, here: Hex, there: Hex, name: str = "") -> dict[str, Slot]:
        way = Slot(self.ground.directions(here, there))
        return {"place": self.place_slot(here, there, name), "way": way}

    def pronouns(self, person: str) -> Slots:
        """Fill the pronoun slots. Rows' verbs would not agree with "they", which fills none."""
        return PRONOUNS.get(self.people[person].pronouns, {}) if person in self.people else {}

    def with_local(self, slots: Slots, town: Hex | None) -> dict[str, Slot]:
        """Add one of a town's people to `slots`, if it has any."""
        if not (residents := [name for name, one in self.people.items() if one.hex == town]):
            return dict(slots)
        return self.with_person(slots, self.stream.choice(residents))

    def with_person(self, slots: Slots, person: str) -> dict[str, Slot]:
        others = {name: one for name, one in slots.items() if name not in ("he", "him", "his")}
        return {**others, "person": Slot(person), **self.pronouns(person)}

    def new_name(self, text: str, avoiding: Set[str] = frozenset()) -> str:
        """Roll an unused name, if possible with none of the words that it is `avoiding`."""
        return self.names.unique(self._rolled_names(text, avoiding))

    def new_place_name(self, text: str, hex: Hex | None = None) -> str:
        """Roll an unused name for the place in a hex, or else for a region."""
        return self.names.for_place(self._rolled_names(text, frozenset()), text, hex)

    def _rolled_names(self, text: str, avoiding: Set[str]) -> Iterator[str]:
        """Roll names as they are wanted. However many that is, the later dice are the same."""
        roller = Roller(self.dealer.tables, Stream(self.stream.die(1 << 60)))
        rolled = (roller.expand(text) for _ in range(NAME_TRIES))
        fresh = (name for name in rolled if avoiding.isdisjoint(name.split()))
        return itertools.chain(fresh, map(roller.expand, [text]))
