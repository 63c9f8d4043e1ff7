"""The shape of `campaign.toml`, as the GM writes it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from hexcrawl_tui.basics.hexes import LabelStyle, Orientation, Parity
from hexcrawl_tui.basics.tables import Gives, TableSpec
from hexcrawl_tui.basics.tables.table import check_amounts
from hexcrawl_tui.basics.text import fold, snake_case
from hexcrawl_tui.world.creatures import Creature

Name = Annotated[str, Meta(min_length=1)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Feet = Annotated[int, Meta(ge=0, le=1000)]
FeatureKind = Literal["landmark", "hidden", "secret"]
# These skills are keys of a character. Any others go in its `skills`.
SKILLS = (
    "survival", "investigation", "history", "perception", "stealth", "constitution",
    "animal_handling",
)  # fmt: skip
NO_ROLE = "none"


class Spec(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a user's file. A misspelt key is an error."""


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

    def __post_init__(self) -> None:
        check_amounts(number=self.number)


class HexKey(Spec, frozen=True, gc=False):
    """What is in a hex."""

    name: str = ""
    settlement: bool = False
    text: str = ""
    note: str = ""
    features: tuple[Feature, ...] = ()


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


class Event(Spec, frozen=True):
    """Something that happens once: on its day, in its hex, or in that hex from that day on."""

    text: Name
    day: Count | None = None
    hex: str = ""
    note: str = ""
    encounter: bool = False  # It takes the place of the hex's next encounter roll.
    perception: int | None = None
    reaction: str | bool = True  # as in a table's row
    id: str = ""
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

    def __post_init__(self) -> None:
        force_setattr(self, "role", fold(self.role))
        force_setattr(self, "traits", tuple(map(fold, self.traits)))
        force_setattr(self, "skills", {snake_case(key): n for key, n in self.skills.items()})

    def bonus(self, skill: str) -> int:
        """Give the character's bonus in a skill, whether it is a key of its own or in `skills`."""
        own: int = getattr(self, skill) if skill in SKILLS else 0
        return own or self.skills.get(skill, 0)


class Start(Spec, frozen=True):
    hex: str = ""  # by default, the first land hex
    rations: Count = 0
    season: str = ""  # by default, the calendar's first
    boat: bool = False
    mode: str = ""  # of travel; by default, the rule set's first
    seed: int | None = None


class MapSpec(Spec, frozen=True):
    orientation: Orientation = "flat"
    shifted: Parity = "even"
    first: str = "0101"
    labels: LabelStyle = "0304"
    stock: bool = False  # Fill the hexes that have no key from the seed.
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
    start: Start = Start()
    map: MapSpec = field(default_factory=MapSpec)
    terrains: dict[str, Terrain] = field(default_factory=dict)
    party: tuple[Character, ...] = ()
    regions: dict[str, Region] = field(default_factory=dict)
    hexes: dict[str, HexKey] = field(default_factory=dict)
    rumours: tuple[Rumour, ...] = ()
    events: tuple[Event, ...] = ()
    tables: dict[str, TableSpec] = field(default_factory=dict)
    creatures: dict[str, Creature] = field(default_factory=dict)
    house: dict[str, Any] = field(default_factory=dict)
