"""The entries of the log, and the rolls in them."""

from typing import Literal

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.world.game import Record

EntryKind = Literal[
    "roll", "step", "day", "move", "encounter", "discovery", "event", "rumour", "warning",
    "summary", "note", "oracle", "ruling", "fight", "evening", "meal",
]  # fmt: skip
DICE_KINDS = ("roll", "ruling", "fight")  # those that are no part of the story


def action_of(roll_id: str) -> int:
    """Give the number of the action that made a roll. Free rolls have a negative one."""
    return int(roll_id.partition(" ")[0])


def reaches(total: int, dc: int, under: bool) -> bool:
    return total <= dc if under else total >= dc


class InnerRoll(Record, frozen=True, gc=False):
    """Dice within a table's row: `[2d4]`, or those of another table."""

    dice: str
    faces: tuple[int, ...]
    total: int
    table: str = ""


class Roll(Record, frozen=True, gc=False):
    id: str  # action, key and count, such as "12 navigate 0"
    dice: str
    faces: tuple[int, ...]  # none if a total was called out
    total: int
    modifier: int = 0
    dc: int | None = None
    blind: bool = False  # Players see the dice, but not the DC or the outcome.
    how: Literal["", "typed", "rerolled", "overruled"] = ""
    each: bool = False  # The faces count, and their total means nothing.
    within: tuple[InnerRoll, ...] = ()  # the dice in the row that this roll gave
    under: bool = False  # It passes at or under the DC.
    happens: bool = False  # It decides whether something happens, and is nobody's success.

    @property
    def passed(self) -> bool:
        return self.dc is not None and reaches(self.total, self.dc, self.under)

    @property
    def key(self) -> str:
        """The name that the roll has within its action, such as "navigate"."""
        return self.id.partition(" ")[2].rpartition(" ")[0]


class Entry(Record, frozen=True, gc=False):
    """A line of the log. Players never see `gm`, `at`, or an entry that is not `public`."""

    day: int
    kind: EntryKind
    text: str
    at: Hex
    believed: Hex
    public: bool = False
    title: str = ""
    gm: str = ""
    roll: Roll | None = None
    anew: bool = False  # The world was made again, so what was told of the old one is void.
