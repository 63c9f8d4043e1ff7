"""The save format. It may only gain fields that have defaults; see `upgrades` for other changes.

In the saved names, a *turn* is the id of an `UndoRecord`, and a *page* that of a `JournalRecord`.
"""

from typing import Annotated

from msgspec import Meta, Struct, field

from hexcrawl_tui.files.saves.splices import Data, Splice
from hexcrawl_tui.world.game import Record
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import WorldChanges

FORMAT = 2
GAME, JOURNAL, WORLD, HISTORY = "game.toml", "journal.jsonl", "world.jsonl", "history.jsonl"
SAVED_FILES = GAME, JOURNAL, WORLD, HISTORY
NOWHERE = -1  # the id of no record
Id = Annotated[int, Meta(ge=NOWHERE)]
Size = Annotated[int, Meta(ge=0)]  # in bytes
Pairs = tuple[tuple[str, str], ...]


class Input(Record, frozen=True):
    """One thing that a user did."""

    action: str
    answers: Pairs = ()
    stops: str = "NEVER"  # a name from `Stops`


class JsonlRecord(Record, frozen=True, kw_only=True, gc=False):
    """A record of a `.jsonl` file. Others refer to it by its id, wherever in the file it lies."""

    id: Id = NOWHERE


class JournalRecord(JsonlRecord, frozen=True, gc=False):
    """What one input logged. Undone records stay, unreachable."""

    after: Id  # the record before it
    entries: tuple[Entry, ...]


class WorldRecord(JsonlRecord, frozen=True):
    """A change to the world. One that comes after no other holds the whole world."""

    after: Id
    changes: WorldChanges


class UndoRecord(JsonlRecord, frozen=True, kw_only=True):
    """A line of the history: all that it takes to undo or redo an input.

    A line with `redo_to` is no input. It says that undo or redo has left the game at `parent`.
    """

    parent: Id
    label: str = ""
    inputs: tuple[Input, ...] = ()
    rulings: dict[str, str] | None = None  # If set, `inputs` were played again from `since`.
    since: Id = NOWHERE  # the turn after which they began
    pages: tuple[Id, Id] = (NOWHERE, NOWHERE)  # the journal's last record, before and after
    undo: Data = field(default_factory=dict)  # merge patches of the game
    redo: Data = field(default_factory=dict)
    unworld: WorldChanges | None = None  # what undoes `world`
    world: WorldChanges | None = None
    splices: tuple[Splice, ...] = ()  # edits to the GM's files
    summary: bool = False  # It stands for all the play whose own records are lost.
    redo_to: Id | None = None  # the last turn that can be redone


class Format1(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """How much of each file was written in format 1, whose records are known by their offsets."""

    journal: Size = 0
    history: Size = 0
    world: Size = 0
    world_from: Size = 0  # where the world was last written out whole


class SaveHeader(Struct, kw_only=True, forbid_unknown_fields=True):
    """`game.toml`: the game as the history's `newest` line left it."""

    format: int = FORMAT
    seed: int | None = None  # for the dice, if the campaign names none
    newest: Id = NOWHERE
    turn: Id = NOWHERE
    page: Id = NOWHERE
    world: Id = NOWHERE
    undone: list[Id] = field(default_factory=list)  # turns, the next to redo last
    format_1: Format1 | None = None
    game: Data = field(default_factory=dict)  # empty until something is played
