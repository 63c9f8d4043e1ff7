"""The save format. Once released it may only gain fields that have defaults, or a new FORMAT."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from hexcrawl_tui.model.game import Record
from hexcrawl_tui.model.journal import Entry
from hexcrawl_tui.model.world import Changes
from hexcrawl_tui.storage.ledger import NOWHERE
from hexcrawl_tui.storage.splices import Splice

FORMAT = 1
GAME, JOURNAL, WORLD, HISTORY = "game.toml", "journal.jsonl", "world.jsonl", "history.jsonl"
Size = Annotated[int, Meta(ge=0)]  # in bytes
Pairs = tuple[tuple[str, str], ...]


class Input(Record, frozen=True):
    """One thing that a user did."""

    action: str
    answers: Pairs = ()
    stops: str = "NEVER"  # a name from `Stops`


class Page(Record, frozen=True, gc=False):
    """A line of the journal: what one input logged. Undone pages stay, unreachable."""

    after: int  # the page before it in the story
    entries: tuple[Entry, ...]


class Turn(Record, frozen=True, kw_only=True):
    """A line of the history: all that it takes to undo or redo an input."""

    parent: int
    label: str
    inputs: tuple[Input, ...] = ()
    rulings: dict[str, str] | None = None  # If set, `inputs` were played again from `since`.
    since: int = NOWHERE  # the turn after which they began
    pages: tuple[int, int]  # the story's last page, before and after
    undo: dict[str, Any] = field(default_factory=dict)  # merge patches of the game
    redo: dict[str, Any] = field(default_factory=dict)
    unworld: Changes | None = None
    world: Changes | None = None
    splices: tuple[Splice, ...] = ()


class Head(Struct, kw_only=True):
    """`game.toml`. Replacing this file is the moment at which a save happens."""

    format: int = FORMAT
    seed: int | None = None  # for the dice, if the campaign names none
    turn: int = NOWHERE
    page: int = NOWHERE
    undone: list[int] = field(default_factory=list)  # turns, the next to redo last
    world_from: Size = 0  # where the world was last written out whole
    world_size: Size = 0  # and how long that was
    lengths: dict[str, Size] = field(default_factory=dict)
    game: dict[str, Any] = field(default_factory=dict)  # empty until something is played
    end: bool  # It is written last, so a file that lacks it has been cut short.
