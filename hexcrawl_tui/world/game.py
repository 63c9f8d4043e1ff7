"""The state of play. It is small and bounded, so copying and saving it cost the same for ever."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Generic, Literal

from msgspec import Struct, field

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import count, join_parts
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.specs import Character

TRAIL = 24  # hexes of trail that are kept


class State(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Saved data. A field that is added later needs only a default to load from older saves."""

    def rename(self, names: Mapping[str, str]) -> None:
        """Follow characters to their new names. A rule set that keeps any must override this."""

    def forget_secrets(self) -> None:
        """Clear what the players do not know. A rule set that keeps any must override this."""


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True, frozen=True):
    """Saved data that never changes."""


# Covariant, so that shared code takes any rule set's. Left out, it means the part that all share.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    S = TypeVar("S", bound=State, covariant=True, default=State)
else:
    from typing import TypeVar

    S = TypeVar("S")

Answers = dict[str, list[str]]  # by key, in the order they are to be used


class Happening(StrEnum):
    """What a step can report, so that shared code need not know the step or its rolls by name."""

    TRAVELLED = auto()
    LOST = auto()
    HUNGRY = auto()
    SHOPPED = auto()
    NEW_DAY = auto()
    GOING_IN = auto()  # A solo player has chosen to go into a place, or further in.
    APPROACHED = auto()  # A solo player has gone back to a place or a person.
    TIME_SPENT = auto()  # inside a place, as much as a rest takes


class Member(State):
    """What play has done to a character. `None` leaves the matter to their sheet."""

    exhaustion: int = 0
    mount_exhaustion: int = 0
    role: str | None = None
    absent: bool | None = None
    dead: bool = False
    left_at: Hex | None = None
    left_astray: Hex | None = None  # where the party believed that to be, if it was wrong
    rations: int = 0  # their share, while they are left behind
    conditions: dict[str, int] = field(default_factory=dict)  # levels, by name
    hp: int | None = None
    xp: int = 0  # gained in play
    level: int = 1  # counted from the start of play, and only in solo play
    growth: dict[str, int] = field(default_factory=dict)  # to skills, `hp` and `attack`
    items: list[str] = field(default_factory=list)  # gained in play
    parted_with: list[str] = field(default_factory=list)  # of the items on their sheet


class Loot(Record, frozen=True):
    """What an encounter or a feature has for the party, with its dice rolled."""

    coin: int = 0
    rations: int = 0
    days: int = 0  # of food for the whole party
    items: tuple[str, ...] = ()
    text: str = ""  # the treasure in words, if it was rolled on a table
    when: str = ""  # what the party must do for it
    carried: bool = False  # A creature has it.

    @property
    def outright(self) -> bool:
        """Whether it is the party's with nothing more to do."""
        return not (self.when or self.carried)

    def summary(self) -> str:
        """List it: `12 gold, 3 rations, a ring`."""
        parts = (
            f"{self.coin:,} gold" if self.coin else "",
            count(self.rations, "ration") if self.rations else "",
            f"food for {count(self.days, 'day')}" if self.days else "",
        )
        return join_parts(*parts, *self.items, between=", ")


class Encounter(Record, frozen=True):
    """What the party last met."""

    text: str
    kind: str
    unseen: bool = False
    title: str = ""
    creature: str = ""  # by its name in the bestiary
    number: int = 0
    loot: Loot | None = None


class Foe(State):
    name: str  # which no other in the fight has, such as "Wolf 3"
    called: str  # what its kind is called in front of the players
    creature: str  # its key in the fight's `creatures`
    hp: int | None = None  # when unhurt
    damage: int = 0
    out: str = ""  # why it has left the fight, such as "fled"
    spent: dict[str, int] = field(default_factory=dict)  # uses of each limited attack


class Fight(State):
    """A fight in progress. Characters' hit points are kept with the party."""

    title: str = ""
    creatures: dict[str, Creature] = field(default_factory=dict)  # as they were when they came
    foes: list[Foe] = field(default_factory=list)
    initiative: dict[str, int] = field(default_factory=dict)  # by name, as are the next two
    targets: dict[str, str] = field(default_factory=dict)  # whom each last attacked
    conditions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    round: int = 1
    turn: str = ""  # whose it is; by default the first in order
    attacks_made: int = 0  # in this turn
    setbacks_faced: int = 0  # by the foes, when their morale was last checked
    met: Encounter | None = None  # what it began with


class Outcome(Record, frozen=True):
    """The result of a step, as the checklist shows it."""

    text: str
    public: str | None = None  # what players are shown, if not `text`
    skipped: bool = False


class Pending(State):
    """An action in progress. The rest of the game is as it was at the start of `step`."""

    step: str
    answers: Answers = field(default_factory=dict)
    thrown: dict[str, int] = field(default_factory=dict)  # how often each key has been rolled
    drawn: list[tuple[str, str]] = field(default_factory=list)  # from tables by `step`, as JSON
    begun: bool = False  # Something has been logged, so the action can no longer be called off.
    totals: dict[str, int] = field(default_factory=dict)  # of checks, for later steps to use
    # How far play runs once it is answered, stopping only for cards and the players' dice.
    runs_on: Literal["", "action", "day"] = ""


class Plan(State):
    """A journey to a hex, or a wait until a day."""

    to: Hex | None = None
    until: int = 0  # A journey halts on this day, since something must be amiss.
    pace: str = ""
    running: bool = True
    quiet_since: int = 0
    country: list[str] = field(default_factory=list)  # terrains entered since `quiet_since`


class Party(State):
    """Where the party is, who is in it, what it carries and where it is bound."""

    at: Hex
    believed: Hex
    rations: int
    lost: bool = False
    boat: bool = False
    bearing: str = ""
    bearing_from: Hex | None = None  # where that was chosen
    supplies: dict[str, int] = field(default_factory=dict)
    trail: list[Hex] = field(default_factory=list)
    believed_trail: list[Hex] = field(default_factory=list)
    members: dict[str, Member] = field(default_factory=dict)
    recruits: tuple[Character, ...] = ()  # those who took the place of a dead party
    plan: Plan | None = None
    mode: str = ""  # of travel; by default the rule set's first
    opened: dict[str, int] = field(default_factory=dict)  # uses taken from a supply's open unit
    conditions: dict[str, int] = field(default_factory=dict)  # that the party has as a whole
    coin: int | None = None  # None if it keeps no purse
    items: list[str] = field(default_factory=list)  # held in common
    within_reach: Loot | None = None  # an encounter's, until it is taken or the party moves on
    has_reason: bool = False  # A solo player has chosen why they travel.
    parts_passed: int = 0  # inside places, since that last cost it time


class Game(State, Generic[S], kw_only=True):
    """All the state of play but the `World`."""

    seed: int
    day: int
    party: Party
    season_shift: int = 0  # days into the year on day 1
    weather: str = ""
    flower: int = 9  # the weather marker, which starts in the centre
    done_today: list[str] = field(default_factory=list)  # daily house steps
    market_day: int = 0  # the last on which the party visited a market
    state: S  # the rule set's own
    actions: int = 0  # how many have been started; with the seed, it names the dice
    asides: int = 0  # the same for free rolls and oracles, so that they disturb nothing
    action: str = ""  # the one in progress, or the last
    eventful_day: int = 0  # the last on which the players were told of something happening
    decided_day: int = 1  # the last on which a card asked a solo player for a decision
    quiet_actions: int = 0  # of theirs, since anything happened
    checklist: dict[str, Outcome] = field(default_factory=dict)
    happened: list[Happening] = field(default_factory=list)  # in that action
    encounter: Encounter | None = None
    fight: Fight | None = None
    pending: Pending | None = None
    rulings: dict[str, str] = field(default_factory=dict)  # the GM's, by roll
    evening: int = 1  # the number of this one
    edition: int = 0  # of the campaign, when its things were last remembered
