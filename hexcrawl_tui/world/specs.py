"""The shape of `campaign.toml`, as the GM writes it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr, replace

from hexcrawl_tui.basics.hexes import LabelStyle, Orientation, Parity
from hexcrawl_tui.basics.tables import Gives, TableSpec
from hexcrawl_tui.basics.tables.table import check_amounts
from hexcrawl_tui.basics.text import fold, snake_case
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.weapons import Weapon, parse_weapon

Name = Annotated[str, Meta(min_length=1)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Feet = Annotated[int, Meta(ge=0, le=1000)]
FeatureKind = Literal["landmark", "hidden", "secret"]
PartKind = Literal["danger", "choice", "clue", "prize"]
Tone = Literal["mixed", "wry", "grim", "wondrous"]
Density = Literal["normal", "sparse", "dense"]
Days = Annotated[int, Meta(ge=1, le=100_000)]
# These skills are keys of a character. Any others go in its `skills`.
SKILLS = (
    "survival", "investigation", "history", "perception", "stealth", "constitution",
    "animal_handling",
)  # fmt: skip
Pronouns = Literal["they", "he", "she"]
NO_ROLE = "none"
HEX_KEYS = "hex", "home", "source", "holds", "route", "links"  # name hexes, in any spec


class Spec(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a user's file. A misspelt key is an error."""


class Part(Spec, frozen=True, gc=False):
    """One stage of a place's inside."""

    name: Name
    kind: PartKind = "danger"
    text: str = ""
    note: str = ""
    check: str = ""  # a skill
    dc: Count | None = None
    damage: str = ""  # dice, for failing the check
    creature: str = ""
    number: str | int = ""
    gives: Gives | None = None
    links: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_amounts(number=self.number, damage=self.damage)


class Feature(Spec, frozen=True, gc=False):
    name: Name
    kind: FeatureKind = "landmark"
    dc: Count | None = None
    sector: Annotated[int, Meta(ge=1, le=6)] | None = None
    text: str = ""  # read aloud when it is found
    note: str = ""  # for the GM alone
    major: bool = False  # clues point to these first
    patrols: bool = False  # the patrols' home: clearing it ends them
    id: str = ""  # Optional: it says which this is, however much else is edited.
    creature: str = ""  # who is there, if it comes to blows
    number: str | int = ""
    gives: Gives | None = None
    links: tuple[str, ...] = ()  # the other hexes that it speaks of
    faction: str = ""  # whose it is, or whose mark it bears
    person: str = ""  # who is met here
    thread: str = ""  # what can be taken up here
    parts: tuple[Part, ...] = ()
    refills: Days | None = None  # after it is cleared, until its creature is back

    def __post_init__(self) -> None:
        check_amounts(number=self.number)


class HexKey(Spec, frozen=True, gc=False):
    """What is in a hex."""

    name: str = ""
    settlement: bool = False
    text: str = ""
    note: str = ""
    features: tuple[Feature, ...] = ()
    links: tuple[str, ...] = ()  # other hexes that its text or note speaks of, for the GM
    trouble: str = ""  # a settlement's, as visitors hear of it
    prices: Count = 100  # percent of the usual
    healing: Count | None = None  # a healer's fee, if there is one


NO_KEY = HexKey()


class Region(Spec, frozen=True):
    name: str = ""  # as shown; by default the region's key
    hexes: tuple[str, ...] = ()
    centre: str = ""  # It also takes the unlisted hexes that lie nearer this than any other centre.
    encounters: str = ""
    winter: bool = True
    faction: str = ""


class Terrain(Spec, frozen=True):
    """`[terrains.NAME]`. What is left out is taken from the terrain that it is `like`."""

    like: str = ""
    glyph: str = ""  # a pattern that is repeated across the hex
    colour: str = ""
    water: bool | None = None
    encounters: str = ""


class Rumour(Spec, frozen=True):
    text: Name
    about: str = ""
    false: bool = False
    heard: bool = False
    id: str = ""
    note: str = ""
    source: str = ""  # the hex where it is told
    hex: str = ""  # where it points


class Thread(Rumour, frozen=True):
    """A job, a promise or a trail: a rumour with something at stake."""

    person: str = ""  # who asks
    reward: Gives | None = None
    due: Days | None = None  # after it is taken up
    sets_back: str = ""  # the faction whose clock loses a step when it is done
    opens: tuple[str, ...] = ()  # the threads that are then offered
    needs: tuple[str, ...] = ()  # the threads that must be done before it can be
    enough: Count | None = None  # how many of those will do, if not all
    ending: str = ""  # is read aloud when it is done
    too_late: str = ""  # and this when its days run out


class ClockStep(Spec, frozen=True):
    """A step towards a faction's goal, and the change that it makes to a hex."""

    days: Days  # after the step before
    news: str = ""
    note: str = ""
    hex: str = ""
    text: str = ""  # replaces the hex's
    feature: Feature | None = None  # is added, or replaces the one of its name
    takes: bool = False  # The faction now holds the hex.
    ruins: bool = False  # The hex is a settlement no longer.


class Faction(Spec, frozen=True):
    text: str = ""  # common knowledge
    note: str = ""
    goal: str = ""
    stake: str = ""  # what it quarrels over, as it stands within a sentence
    home: str = ""
    leader: str = ""
    rival: str = ""
    holds: tuple[str, ...] = ()
    creature: str = ""  # what its people fight as
    clock: tuple[ClockStep, ...] = ()


class Person(Spec, frozen=True):
    hex: str = ""  # home
    role: str = ""
    pronouns: Pronouns = "they"
    faction: str = ""
    text: str = ""
    want: str = ""
    note: str = ""
    view: Annotated[int, Meta(ge=-3, le=3)] = 0  # of the party, at first
    creature: str = ""


class Band(Spec, frozen=True):
    """Travellers who walk a route, there and back."""

    route: tuple[str, ...] = ()
    days: Days = 1  # in each hex
    text: str = ""
    sign: str = ""  # what they leave behind
    note: str = ""
    faction: str = ""
    leader: str = ""
    creature: str = ""
    number: str | int = ""

    def __post_init__(self) -> None:
        check_amounts(number=self.number)


# The parts of a `Situation` that are kept by name, and what one of each is called.
KINDS = {"factions": "faction", "people": "person", "bands": "band", "threads": "thread"}


class Situation(Spec, frozen=True):
    """Who is in a stretch of land, and what is going on there. Each is kept under its name."""

    factions: dict[str, Faction] = field(default_factory=dict)
    people: dict[str, Person] = field(default_factory=dict)
    bands: dict[str, Band] = field(default_factory=dict)
    threads: dict[str, Thread] = field(default_factory=dict)
    rumours: tuple[Rumour, ...] = ()

    def of_kind(self, kind: str) -> Mapping[str, Faction | Person | Band | Thread]:
        """Give one of the `KINDS`, by name."""
        named: Mapping[str, Faction | Person | Band | Thread] = getattr(self, kind)
        return named

    @classmethod
    def joined(cls, parts: Iterable["Situation"]) -> "Situation":
        """Put situations together. Of two things with one name, the later counts."""
        parts = list(parts)
        return cls(
            {name: one for part in parts for name, one in part.factions.items()},
            {name: one for part in parts for name, one in part.people.items()},
            {name: one for part in parts for name, one in part.bands.items()},
            {name: one for part in parts for name, one in part.threads.items()},
            tuple(one for part in parts for one in part.rumours),
        )


class Event(Spec, frozen=True):
    """Something that happens once: on its day, in its hex, or in that hex from that day on.

    One that repeats happens on each of its days, if the party is then in its hex.
    """

    text: Name
    day: Count | None = None
    hex: str = ""
    note: str = ""
    encounter: bool = False  # It takes the place of the hex's next encounter roll.
    perception: int | None = None
    reaction: str | bool = True  # as in a table's row
    id: str = ""
    every: int | str = ""  # as `Calendar.next_time` reads it
    creature: str = ""
    number: str | int = ""

    def __post_init__(self) -> None:
        check_amounts(number=self.number)

    @property
    def id_by_default(self) -> str:
        return f"{self.day or ''} {self.hex} {self.text}".strip()


class Mount(Spec, frozen=True):
    name: Name
    speed: Feet = 60
    constitution: Bonus = 0
    id: str = ""


class Character(Spec, frozen=True):
    name: Name
    speed: Feet = 30
    role: str = NO_ROLE
    survival: Bonus = 0
    investigation: Bonus = 0
    history: Bonus = 0
    perception: Bonus = 0
    stealth: Bonus = 0
    constitution: Bonus = 0
    animal_handling: Bonus = 0
    skills: dict[str, Bonus] = field(default_factory=dict)
    traits: tuple[str, ...] = ()
    mount: Mount | None = None
    absent: bool = False
    id: str = ""
    hp: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None  # when unhurt
    ac: Bonus | None = None
    attack: str = ""  # such as "Sword +5 1d8+3"
    xp: Count = 0
    items: tuple[Name, ...] = ()
    pronouns: Pronouns = "they"

    def __post_init__(self) -> None:
        if self.attack:
            parse_weapon(self.attack)
        force_setattr(self, "role", fold(self.role))
        force_setattr(self, "traits", tuple(map(fold, self.traits)))
        force_setattr(self, "skills", {snake_case(key): n for key, n in self.skills.items()})

    @property
    def weapon(self) -> Weapon | None:
        return parse_weapon(self.attack) if self.attack else None

    def bonus(self, skill: str) -> int:
        """Give the character's bonus in a skill, whether it is a key of its own or in `skills`."""
        own: int = getattr(self, skill) if skill in SKILLS else 0
        return own or self.skills.get(skill, 0)

    def grown(self, growth: dict[str, int]) -> "Character":
        """Add to the character's `hp`, to their `attack` and its damage, and to any skills."""
        gains = {key: n for key, n in growth.items() if key not in ("hp", "attack")}
        skills = {key: self.bonus(key) + n for key, n in gains.items()}
        attack = weapon.improved(growth.get("attack", 0)) if (weapon := self.weapon) else ""
        return replace(
            self,
            hp=self.hp and self.hp + growth.get("hp", 0),
            attack=attack,
            skills=self.skills | {key: n for key, n in skills.items() if key not in SKILLS},
            **{key: n for key, n in skills.items() if key in SKILLS},
        )


class Start(Spec, frozen=True):
    hex: str = ""  # by default, the first land hex
    rations: Count = 0
    season: str = ""  # by default, the calendar's first
    date: str = ""  # such as "12 Thaw"; it settles the season
    boat: bool = False
    mode: str = ""  # of travel; by default, the rule set's first
    seed: int | None = None
    coin: Count | None = None  # Without any, the party keeps no purse.
    prologue: bool = False  # A solo player is first asked why they travel.


class MapSpec(Spec, frozen=True):
    orientation: Orientation = "flat"
    shifted: Parity = "even"
    first: str = "0101"
    labels: LabelStyle = "0304"
    stock: bool = False  # Fill the hexes that have no key from the seed.
    plots: bool = False  # Filled land gets factions and troubles of its own.
    secrets: bool = True  # Those may include secret features.
    legend: dict[str, str] = field(default_factory=dict)
    terrain: str = ""
    roads: tuple[str, ...] = ()
    rivers: tuple[str, ...] = ()  # each from its source, downstream
    trails: tuple[str, ...] = ()
    barriers: tuple[str, ...] = ()  # each names the two hexes that it parts, as do the next two
    fords: tuple[str, ...] = ()
    bridges: tuple[str, ...] = ()


class CampaignSpec(Spec, frozen=True):
    title: str = "Untitled"
    rules: str = "thar"
    solo: bool | None = None  # by default, as the rule set says
    about: str = ""  # read to the players at the start
    note: str = ""  # for the GM alone
    tone: Tone = "mixed"  # of what is generated
    density: Density = "normal"
    start: Start = Start()
    map: MapSpec = field(default_factory=MapSpec)
    terrains: dict[str, Terrain] = field(default_factory=dict)
    party: tuple[Character, ...] = ()
    regions: dict[str, Region] = field(default_factory=dict)
    factions: dict[str, Faction] = field(default_factory=dict)
    people: dict[str, Person] = field(default_factory=dict)
    bands: dict[str, Band] = field(default_factory=dict)
    threads: dict[str, Thread] = field(default_factory=dict)
    hexes: Mapping[str, HexKey] = field(default_factory=dict)
    rumours: tuple[Rumour, ...] = ()
    events: tuple[Event, ...] = ()
    tables: dict[str, TableSpec] = field(default_factory=dict)
    creatures: dict[str, Creature] = field(default_factory=dict)
    house: dict[str, Any] = field(default_factory=dict)
    imports: dict[str, str] = field(default_factory=dict)  # checksums of what each key brought
