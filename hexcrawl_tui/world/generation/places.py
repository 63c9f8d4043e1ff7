"""Makes what is in a hex: places and their insides, secrets, settlements and their people."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import Literal

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Dice, Stream, parse_dice
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Library, Roller, Row
from hexcrawl_tui.basics.text import capitalize, join_parts, mid_sentence, sentence, snake_case
from hexcrawl_tui.world.generation.area import DEFAULT_LAND, TRIES, Area
from hexcrawl_tui.world.generation.dealer import Dealt, Slot, Slots
from hexcrawl_tui.world.specs import (
    NO_KEY,
    Density,
    Feature,
    FeatureKind,
    HexKey,
    Part,
    PartKind,
    Person,
)

POLYHEDRAL: Dice = parse_dice("d4+d6+d8+d10+d12+d20")
# The highest face that gives a place each of these, on the d4, d8, d10, d12 and d12.
WONDER, OCCUPANT, INSIDE, SIGN, POINTER = 1, 4, 4, 3, 6
# By the d6, how many of a detail and an occupant it has, without and with a sign or a pointer.
EXTRAS, TIED_EXTRAS = (0, 0, 0, 1, 2, 2), (0, 0, 1, 1, 1, 1)
MOST_ROWS = 3  # More things than this are too many to read out as one place.
# In twelve hexes, how many have a landmark, and how many a hidden feature.
DENSITIES: dict[Density, tuple[int, int]] = {"sparse": (6, 1), "normal": (12, 2), "dense": (12, 7)}
MIDDLE_PARTS: tuple[PartKind, ...] = ("choice", "clue", "danger", "choice", "danger")
WONDERS_AGAIN = 4  # When all have been dealt, they come this many times more rarely.
TARGETS_TRIED = 8  # keyed hexes, of which the nearest that is worth a journey is pointed to
PRICES, HEALERS_FEES = (80, 100, 100, 100, 120, 150), (5, 10, 15, 25)
UNNAMED = "Unnamed Place"
_CHECK = re.compile(r"DC (\d+) ((?:Animal Handling|Sleight of Hand|[A-Z][a-z]+))")
_DAMAGE = re.compile(r"(\d+d\d+) (?:\w+ )?damage")
# The subject of a sentence, if a comma or a common verb soon ends it; or else its first words.
_OPENING_WORDS = re.compile(
    r"(?:[\w'-]+ ){1,5}?[\w'-]+(?=[,.:]| (?:is|are|has|have|been|lies?|stands?|sits?|hangs?|holds?"
    r"|runs?|leans?|waits?|shows?|says|go|goes|comes?|leads?|grows?|marks?|with|that|who|as)\b)"
    r"|(?:[\w'-]+ ){0,4}[\w'-]+"
)
# Words that an opening cannot end on: an article with the next word, a preposition or an auxiliary.
_LOOSE_END = re.compile(
    r"(?: (?:(?:an?|the|one)(?: [\w-]+)?|of|in|on|to|at|by|for|from|with|under|over|above|near|and"
    r"|against|among|before|than|but|is|are|has|have|been|its|his|her|your|their|that|as|into))+$"
)
_TERRAIN_ADJECTIVES = {
    "grassland": "open",
    "moor": "moorland",
    "hills": "hill",
    "mountains": "mountain",
    "woods": "wooded",
}


def fill_hexes(area: Area, hexes: Iterable[Hex], density: Density) -> None:
    """Give each hex the landmark that it lacks, and perhaps a hidden feature."""
    landmarks, hidden = DENSITIES[density]
    for hex in hexes:
        area.put(hex, area.keys.get(hex, NO_KEY))  # A blank key keeps a hex empty.
        if not area.name_of(hex) and area.stream.die(12) <= landmarks:
            area.add(hex, make_feature(area, hex))
        if not area.keys[hex].settlement and area.stream.die(12) <= hidden:
            area.add(hex, make_feature(area, hex, "hidden"))


def make_feature(
    area: Area, hex: Hex, kind: FeatureKind = "landmark", faces: Sequence[int] = ()
) -> Feature:
    """Make a place from one roll of each die from d4 to d20, or from the `faces` given."""
    d4, d6, d8, d10, d12, _ = faces or POLYHEDRAL.throw(area.stream)
    place = PlaceDraft(area, hex)
    is_whole = place.deal_site(d4 <= WONDER, faces[-1] if faces else None)
    if not is_whole:
        extras = TIED_EXTRAS if d12 <= POINTER else EXTRAS
        place.deal_extras(extras[d6 - 1], occupied=d8 <= OCCUPANT)
    if d12 <= SIGN:
        place.deal_sign()
    elif d12 <= POINTER and (target := choose_target(area, hex)):
        place.deal_pointer(*target)
    if not is_whole:
        place.vary_length()
    return place.finish(kind, with_inside=d10 <= INSIDE)


class PlaceDraft:
    """A place as its rows are dealt. Each must fit the hex and the rows before it."""

    def __init__(self, area: Area, hex: Hex, faction: str = "") -> None:
        self.area, self.hex, self.faction = area, hex, faction
        self._local = faction or area.faction_at(hex)
        self.facts, self.slots = area.ground.facts(hex), area.slots(hex, self._local)
        self.rows: list[Dealt] = []
        self.name = self.person = ""

    @property
    def is_vacant(self) -> bool:
        return "peopled" not in self.facts and not any(r.creature or r.gives for r in self.rows)

    def take(self, row: Row | None, slots: Slots | None = None, faction: str = "") -> Dealt:
        """Fill in a row and add it. The first names the place, and one that speaks of a faction
        (by default the nearest) marks it as theirs."""
        dealt = self.area.dealer.fill(row, slots or self.slots)
        if row and not self.name:
            # A name that is taken is rolled again, if it has anything to roll.
            again = repeat(Row(name=row.name), TRIES if "[" in row.name else 0)
            others = (self.area.dealer.fill(one, self.slots) for one in again)
            titles = map(_title, chain([dealt], others))
            self.name = self.area.names.for_place(titles, row.name, self.hex)
        self.rows.append(dealt)
        self.facts |= dealt.tags
        if not self.faction and dealt.slots & {"faction", "leader"}:
            self.faction = faction or self._local
        return dealt

    def deal(self, tables: Sequence[str], kind: str = "", slots: Slots | None = None) -> Dealt:
        slots = slots or self.slots
        return self.take(self.area.dealer.draw(tables, self.facts, slots, kind), slots)

    def deal_site(self, wonder: bool = False, d20: int | None = None) -> bool:
        """Deal what stands here, and say whether it is a wonder, which is whole as it is."""
        tables = self.area.dealer.tables
        sites = tables.first(terrain_tables(self.area, self.hex, "feature"))
        choices = ["feature any", sites.name] if wonder else [sites.name, "feature any"]
        is_replaced = sites.name in tables.own and not tables.own[sites.name].extend
        if is_replaced or self.area.ground.is_water(self.hex):
            choices = [sites.name]
        # Each face of the d20 has a twentieth of the table.
        size = len(sites.rows)
        first = sites.rows[(d20 - 1) * size // 20 : -(-d20 * size // 20)] if d20 else []
        once = () if self.area.stream.die(WONDERS_AGAIN) == 1 else ("feature any",)
        row = self.area.dealer.draw(choices, self.facts, self.slots, first=first, once=once)
        self.take(row or self.area.stream.choice(sites.rows))
        return row in self.area.wonders

    def deal_extras(self, number: int, occupied: bool) -> None:
        """Deal a detail and an occupant or, if `number` is one, whichever `occupied` says."""
        if number == 2 or (number and not (occupied and self.is_vacant)):
            self.deal(["feature detail"])
        if (number == 2 or (number and occupied)) and self.is_vacant:
            self._deal_occupant()

    def vary_length(self) -> None:
        """Deal something more if too many places are as long as this one."""
        texts = [row.text for row in self.rows if row.text]
        if len(texts) < MOST_ROWS and self.area.is_common_length(join_parts(*texts)):
            self.deal_extras(1, occupied=True)

    def _deal_occupant(self) -> None:
        """Deal who is here. If the row asks for a `person`, that is somebody new."""
        slots = {*self.slots, "person", "he", "him", "his"} if self.area.adds_people else self.slots
        row = self.area.dealer.draw(["feature occupant"], self.facts, slots)
        if row and "same person]" in row.text + row.note:
            self.person = name_person(self.area, self.hex)
            dealt = self.take(row, self.area.with_person(self.slots, self.person))
            describe_person(self.area, self.person, dealt)
        else:
            self.take(row)

    def deal_sign(self) -> None:
        """Deal a trace of the nearest faction: one of its own, while they last."""
        tables = [self.area.kits.get(self._local, ""), "faction any"]
        if self._local and self.deal(tables, "sign").text:
            self.faction = self._local

    def deal_pointer(self, there: Hex, target: Feature) -> None:
        """Deal a reason to go to another place."""
        self.facts |= attractions(self.area, there, target)
        slots = self.slots | self.area.pointing_slots(self.hex, there, target.name)
        town = there if there in self.area.towns else self.area.nearest(self.hex, self.area.towns)
        self.deal(["feature pointer"], slots=self.area.with_local(slots, town))

    def finish(self, kind: FeatureKind = "landmark", with_inside: bool = True) -> Feature:
        fighter = next((row for row in self.rows if row.creature), Dealt())
        parts = self._inside() if with_inside and "inside" in self.facts else ()
        return Feature(
            name=self.name or UNNAMED,
            kind=kind,
            text=join_parts(*(row.text for row in self.rows)),
            note=self._note(),
            links=tuple(dict.fromkeys(hex for row in self.rows for hex in row.links)),
            faction=self.faction,
            person=self.person,
            creature=fighter.creature,
            number=fighter.number,
            gives=next((row.gives for row in self.rows if row.gives), None),
            parts=parts,
        )

    def _note(self) -> str:
        """Give each row's note a line. A later one is headed by the first words of its text, so
        that it is plain what its "it" or "she" is."""
        notes = [self.rows[0].note] if self.rows else []
        for row in self.rows[1:]:
            opening = _opening_words(row.text) if len(self.rows) > 2 or notes[0] else ""
            notes.append(f"({opening}) {row.note}" if opening and row.note else row.note)
        return join_parts(*notes, between="\n")

    def _inside(self) -> tuple[Part, ...]:
        """Deal three to seven parts, from a danger to a prize. Short insides are the likelier."""
        area, slots = self.area, self.slots
        if target := choose_target(area, self.hex):
            slots = slots | area.pointing_slots(self.hex, target[0], target[1].name)
        middle = area.stream.shuffled(MIDDLE_PARTS[: min(area.stream.die(5), area.stream.die(6))])
        kinds: list[PartKind] = ["danger", *middle, "prize"]
        stem = "held" if "held" in self.facts else "inside"
        # Only a creature of the site's own has the inside to itself; a passer-by does not.
        facts = self.facts - {"rich", "guarded"} | self.rows[0].tags & {"guarded"}
        dealt = ((kind, area.dealer.deal([f"{stem} {kind}"], facts, slots)) for kind in kinds)
        return tuple({row.name: _part(kind, row) for kind, row in dealt if row.name}.values())


@lru_cache(maxsize=1024)
def _opening_words(text: str) -> str:
    """Give the first words of a text, ending where a phrase does."""
    found = _OPENING_WORDS.match(text)
    return _LOOSE_END.sub("", found[0]) if found else ""


def _part(kind: PartKind, row: Dealt) -> Part:
    check, damage = _CHECK.search(row.note), _DAMAGE.search(row.note)
    part = Part(
        capitalize(row.name), kind, row.text, row.note,
        creature=row.creature, number=row.number, gives=row.gives, links=row.links,
    )  # fmt: skip
    if not check:
        return part
    dice = damage[1] if damage else ""
    return replace(part, check=snake_case(check[2]), dc=int(check[1]), damage=dice)


def choose_target(area: Area, hex: Hex) -> tuple[Hex, Feature] | None:
    """Choose a place in another hex, not far off, that is worth a journey."""
    hexes = list(area.keys)
    seen = [area.stream.choice(hexes) for _ in range(TARGETS_TRIED)] if hexes else []
    places = {
        there: feature
        for there in seen
        for feature in area.keys[there].features
        if there != hex and attractions(area, there, feature)
    }
    there = area.nearest(hex, places)
    return (there, places[there]) if there else None


def attractions(area: Area, hex: Hex, feature: Feature) -> frozenset[str]:
    """Give the words that say why anyone would go to a place, for rows' `needs`."""
    if hex in area.towns:
        return frozenset({"to-town"} if feature.name == area.keys[hex].name else ())
    reasons = []
    if feature.gives or (feature.parts and any(part.gives for part in feature.parts)):
        reasons.append("to-treasure")
    if feature.refills or (feature.creature in area.menaces and not feature.person):
        reasons.append("to-creature")
    if feature.parts:
        reasons.append("to-inside")
    if feature.kind == "secret":
        reasons.append("to-secret")
    return frozenset(reasons)


def make_secret(area: Area, hex: Hex) -> Feature:
    """Make a place that is worth a rumour and days of searching."""
    tables, place = area.dealer.tables, PlaceDraft(area, hex)
    own = next(filter(tables.get, terrain_tables(area, hex, "secret")), "secret")
    row = area.dealer.draw([own, "secret"], place.facts, place.slots)
    if row and row.kind and not row.name:  # It stands for the table `secret KIND`, or `secret`.
        row = area.dealer.draw([f"secret {row.kind}", "secret"], place.facts, place.slots)
    place.take(row)
    return place.finish("secret")


def rumour_text(tables: Library, stream: Stream, subject: str, country: str) -> str:
    """Roll hearsay that puts `subject` in a kind of country. It reads the same, true or not."""
    subject, country = mid_sentence(subject), _TERRAIN_ADJECTIVES.get(country, country)
    return sentence(Roller(tables, stream, subject=subject, country=country).roll("rumour").text)


def make_settlement(area: Area, hex: Hex) -> HexKey:
    """Make a settlement as a visitor first sees it: its name, its living and a custom."""
    facts, land = area.ground.facts(hex) | {"settlement"}, Slot(area.land_word(hex))
    name = capitalize(area.new_place_name("[settlement name]", hex))
    slots = {"land": land, "town": Slot(mid_sentence(name))}
    tables = terrain_tables(area, hex, "settlement living")
    own = next(filter(area.dealer.tables.get, tables), "")
    living = area.dealer.deal([own, "settlement living"], facts, slots)
    custom = area.dealer.deal(["settlement custom"], facts | living.tags, slots)
    return HexKey(
        name=name,
        settlement=True,
        text=join_parts(living.text, custom.text),
        note=join_parts(living.note, custom.note),
        features=(Feature(name),),  # It is its own landmark, so that a lost party can know it.
        prices=area.stream.choice(PRICES),
        healing=area.stream.choice(HEALERS_FEES) if area.stream.die(2) == 1 else None,
    )


def add_townsperson(area: Area, hex: Hex, name: str) -> Dealt:
    """Deal the trade, looks, secret and want of somebody who has only a name."""
    slots = area.with_person(area.slots(hex), name)
    row = area.dealer.deal(["person"], area.ground.facts(hex), slots)
    describe_person(area, name, row)
    return row


def name_person(area: Area, hex: Hex, faction: str = "") -> str:
    """Add somebody who has a name, a home and pronouns, so that rows can speak of them."""
    taken = {word for other in area.people for word in other.split()}
    name = area.new_name("[given name] [family name]", avoiding=taken)
    # Readers take most names in -a for a woman's, and in -o for a man's.
    ending = name.split()[0][-1]
    is_man = ending == "o" or (area.stream.die(5) <= 3 and ending != "a")
    pronouns: Literal["he", "she"] = "he" if is_man else "she"
    view = area.stream.choice((-1, 0, 0, 0, 1))
    area.people[name] = area.situation.people[name] = Person(
        hex, pronouns=pronouns, faction=faction, view=view
    )
    return name


def describe_person(area: Area, name: str, row: Dealt) -> None:
    area.people[name] = area.situation.people[name] = replace(
        area.people[name],
        role=row.name,
        text=row.text,
        note=row.note,
        want=row.stored,
        creature=row.creature or "Commoner",
    )


def terrain_tables(area: Area, hex: Hex, stem: str) -> list[str]:
    """Name the tables that could serve a hex's terrain, the best first."""
    return [f"{stem} {land}" for land in (*area.ground.lineage(hex), DEFAULT_LAND)]


def _title(row: Dealt) -> str:
    """Give a row's name, or the first words of its text if it has none."""
    return capitalize(row.name or " ".join(row.text.split()[:5]).rstrip(".,;:")) or UNNAMED
