"""The saved game. Recording an input costs the same however long the campaign has run.

The history is the truth: the game and the world can both be rebuilt from it. `game.toml` and
`world.jsonl` spare that work, and are brought up to date whenever they are found to be behind.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.files import CAMPAIGN, STOCK
from hexcrawl_tui.files.disk import stamp
from hexcrawl_tui.files.saves import format_1
from hexcrawl_tui.files.saves.header import read_header, write_header
from hexcrawl_tui.files.saves.jsonl import FIRST_ID, Damaged, JsonlFile
from hexcrawl_tui.files.saves.records import (
    GAME,
    HISTORY,
    JOURNAL,
    NOWHERE,
    SAVED_FILES,
    WORLD,
    Format1,
    JournalRecord,
    Line,
    SaveHeader,
    UndoRecord,
    WorldRecord,
)
from hexcrawl_tui.files.saves.splices import Data, Splice, difference, merge, taken_back
from hexcrawl_tui.files.saves.upgrades import NewerSave, convert, upgraded_game
from hexcrawl_tui.game.rules import NAMES, rule_set
from hexcrawl_tui.world.game import Game, State
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import World, WorldChanges
from hexcrawl_tui.world.scene import Scene, game_type

T = TypeVar("T", bound=Line)
MAX_REDO = 1000
RULES = "rules"  # the key, in the saved game, of the rule set that its state belongs to
_SLACK = 1 << 17  # bytes of changes before the world is worth writing out whole
_NOTHING = WorldChanges()
_GAP = "A part of the journal is missing here, or cannot be read."


def _saved_game(scene: Scene) -> Data:
    return {RULES: scene.campaign.rules, **msgspec.to_builtins(scene.game)}


def typed_game(data: Data, folder: Path) -> Game:
    """Type a saved game, under the rule set that it was played by. The GM may have changed that."""
    data, path = dict(upgraded_game(data)), folder / GAME
    if (rules := data.pop(RULES, None)) not in NAMES:
        if isinstance(rules, str) and rules.isidentifier() and rules.islower():
            raise NewerSave(path, f'this one has no rule set "{rules}"')
        raise Damaged(path, "it names no rule set")
    state: type[State] = rule_set(rules).state_type
    try:
        game: Game = convert(data, game_type(state), path)
        for hex in (
            game.party.at,
            game.party.believed,
            *game.party.trail,
            *game.party.believed_trail,
        ):
            if parse_hex(hex) != hex:
                raise Refusal(f'the hex "{hex}" must be written {parse_hex(hex)}')
    except NewerSave:
        raise
    except (msgspec.ValidationError, Refusal) as error:
        raise Damaged(path, str(error).partition(". ")[0]) from None
    return game


def keep_aside(folder: Path, purpose: str, *names: str) -> Path:
    """Copy files and folders to a new folder that is named for its purpose, and give that."""
    from shutil import copy2, copytree

    aside = next(path for n in count(1) if not (path := folder / f"{purpose}-{n}").exists())
    aside.mkdir()
    for name in names:
        if (folder / name).is_file():
            copy2(folder / name, aside)
        elif (folder / name).is_dir():
            copytree(folder / name, aside / name)
    return aside


class RecordFiles(NamedTuple):
    """A save's `.jsonl` files, in the order of writing: no record precedes one that it names."""

    journal: JsonlFile[JournalRecord]
    world: JsonlFile[WorldRecord]
    history: JsonlFile[UndoRecord]

    @property
    def each(self) -> tuple[JsonlFile[Any], ...]:
        return self.journal, self.world, self.history

    @classmethod
    def open(cls, folder: Path, header: SaveHeader) -> "RecordFiles":
        extent, old = header.format_1 or Format1(), format_1.OldLines(folder, header)
        # The history comes first, so that a save which is under way is never seen only in part.
        history = JsonlFile(folder / HISTORY, UndoRecord, extent.history, old.history)
        journal = JsonlFile(folder / JOURNAL, JournalRecord, extent.journal, old.journal)
        return cls(journal, JsonlFile(folder / WORLD, WorldRecord), history)


class Save:
    def __init__(self, folder: Path, rebuild_to: int | None = None) -> None:
        """Open the newest game that the files hold, or rebuild the one at a line of the history."""
        self.folder, self._stamp = folder, stamp(folder / GAME)
        header = read_header(folder) if rebuild_to is None else None
        self.header = header or SaveHeader()
        self.files = RecordFiles.open(folder, self.header)
        self.world = World.empty()
        self.remapped = 0  # how often the map has changed since the save was opened
        self.unwritten = False
        self.notices: list[str] = []  # what the user should be told about the files
        self.unfinished: Sequence[Splice] = ()  # of an edit whose saving may have been cut off
        self._newest = max(
            self.header.newest, self.header.page, self.header.world, *self._last_saved
        )
        self._world_sizes: list[int] = []  # of the world's records, since it was written whole
        self._undoing = False  # The history's last line does not say where the game is.
        self._foreign_header = header is None and rebuild_to is None  # It is kept when replaced.
        if rebuild_to is not None:
            self._rebuild(rebuild_to)
        elif header:
            self._catch_up()
        elif ids := self.files.history.ids():
            self._rebuild(max(ids))
            how = "holds a Git conflict" if self._stamp else "is missing"
            self.notices.append(f"{GAME} {how}. Play goes on from the longest game in the history.")
        self._check_journal()

    @property
    def _last_saved(self) -> list[int]:
        return [file.last_saved for file in self.files.each]

    # Opening

    def _catch_up(self) -> None:
        """Make the header and the world agree with the history."""
        head, history = self.header, self.files.history
        if head.game:
            typed_game(head.game, self.folder)  # A newer save must be refused before it is changed.
        has_world = self._read_world()
        if history.last_saved > head.newest:
            self._foreign_header = head.newest != NOWHERE and not history.holds(head.newest)
            if has_world and not self._foreign_header:
                self._go_to_line(history.last_saved)
            else:
                self._rebuild(history.last_saved)
            self.notices.append(f"{GAME} is older than the history. Play goes on from the newer.")
            return
        if not has_world:
            self._rebuild_world()
        if head.turn != NOWHERE and history.get(head.turn) is None:
            if history.last_saved == head.newest != head.turn:
                raise Damaged(self.folder / GAME, "it names a turn that is not in the history")
            self.restart_history()
            self.notices.append(f"{HISTORY} lacks the latest play, which cannot be undone.")
        elif head.undone and not history.holds(head.undone[0]):
            head.undone = []

    def _read_world(self) -> bool:
        """Read the world that the header names. False if the file does not hold all of it."""
        head, file = self.header, self.files.world
        if head.world == NOWHERE and head.format_1 and head.format_1.world:
            changes = format_1.read_world(self.folder, head.format_1)
            self.world.commit(*changes or ())
            return changes is not None
        records: dict[int, WorldChanges] = {}
        id = head.world
        while id != NOWHERE:
            if id in records or (record := file.get(id)) is None:
                return False
            records[id], id = record.changes, record.after
        self.world.commit(*reversed(records.values()))
        self._world_sizes = [file.size_of(id) for id in reversed(records)]
        return True

    def _rebuild_world(self) -> None:
        head = self.header
        try:
            changes = [turn.world for turn in self._route(NOWHERE, head.turn)[1] if turn.world]
        except Damaged:
            old = head.world == NOWHERE and format_1.read_world_from_start(self.folder)
            if not old:
                how = f"it lacks the latest play, and so does {HISTORY}"
                raise Damaged(self.folder / WORLD, how) from None
            changes = old
        self.world.commit(*changes)

    def _rebuild(self, line: int) -> None:
        """Play the history from its start."""
        self.header = SaveHeader(seed=self.header.seed, format_1=self.header.format_1)
        self.world, self._world_sizes = World.empty(), []
        if line != NOWHERE:
            self._go_to_line(line)
        if self.header.seed is None:
            self.header.seed = self.header.game.get("seed")

    def _go_to_line(self, id: int) -> None:
        """Undo and redo until the game is as a line of the history left it."""
        head, line = self.header, self.files.history[id]
        back, forth = self._route(head.turn, id if line.redo_to is None else line.parent)
        self._world_sizes = []  # so that the world is written whole, and not change by change
        for turn in back:
            self._undo(turn)
        for turn in forth:
            self._redo(turn)
        if back and forth:
            self.notices.append("The history holds two games. The longer goes on; both are kept.")
        elif len(back + forth) == 1:
            self.unfinished = forth[0].splices if forth else taken_back(back[0].splices)
        undone = [] if line.redo_to is None else self._route(head.turn, line.redo_to)[1]
        head.undone = [turn.id for turn in reversed(undone)]
        head.newest, self._newest = id, max(id, self._newest)
        self.unwritten, self._undoing = False, True

    def _route(self, start: int, end: int) -> tuple[list[UndoRecord], list[UndoRecord]]:
        """The turns to undo, and then those to redo, to get from one turn to another."""
        back: list[UndoRecord] = []
        forth: list[UndoRecord] = []
        from_start, from_end = self._ancestors(start), self._ancestors(end)
        while start != end:
            if start > end:
                back.append(next(from_start))
                start = back[-1].parent
            else:
                forth.append(next(from_end))
                end = forth[-1].parent
        return back, forth[::-1]

    def _check_journal(self) -> None:
        head, journal = self.header, self.files.journal
        if head.page != NOWHERE and journal.get(head.page) is None:
            self.notices.append(f"{JOURNAL} lacks the latest entries. The game itself is whole.")
        elif self._journal_is_ahead():
            self.notices.append(
                f"{JOURNAL} holds later play than {GAME} and {HISTORY}. It is kept there. "
                "If a sync is under way, let it finish."
            )

    def _journal_is_ahead(self) -> bool:
        head, (journal, _, history) = self.header, self.files
        last = journal.last_saved
        if last <= head.page or max(last, head.newest) >= FIRST_ID:
            return last > max(head.newest, head.page)
        # Format 1's ids do not compare between files, so the history is searched.
        if head.format_1 and journal.stamp[1:2] == (head.format_1.journal,):
            return False
        return not any(turn and last in turn.pages for turn in map(history.get, history.ids()))

    # Reading

    def story(self) -> Iterator[tuple[int, JournalRecord | None]]:
        """The ids of the story's records, newest first, each with the record unless it is lost."""
        id, journal, seen = self.header.page, self.files.journal, set()
        while id != NOWHERE and id not in seen:
            seen.add(id)
            yield id, (record := journal.get(id))
            id = record.after if record else self.page_before(id)

    def page_before(self, lost: int) -> int:
        return max((id for id in self.files.journal.ids() if id < lost), default=NOWHERE)

    def pages(self) -> Iterator[JournalRecord]:
        """The story, newest first. A line is put in where there is a gap."""
        later: Entry | None = None
        for _, record in self.story():
            if record:
                later = record.entries[0] if record.entries else later
                yield record
            elif later:
                gap = Entry(later.day, "warning", _GAP, later.at, later.believed, public=True)
                yield JournalRecord(NOWHERE, (gap,))

    def turns(self) -> Iterator[UndoRecord]:
        """What can be undone, newest first."""
        return (turn for turn in self._ancestors(self.header.turn) if not turn.summary)

    def _ancestors(self, id: int) -> Iterator[UndoRecord]:
        history, seen = self.files.history, set()
        while id != NOWHERE:
            if id in seen:
                raise Damaged(history.path, "its records lead round in a circle")
            seen.add(id)
            yield (turn := history[id])
            id = turn.parent

    # Changing

    def _append(self, file: JsonlFile[T], record: T) -> int:
        self._newest = file.append(record, self._newest)
        return self._newest

    def record(self, scene: Scene | None, page: int | None = None, **details: Any) -> None:
        """Make `scene` the game, as one step of undo. Its entries follow `page` in the story."""
        head = self.header
        game = _saved_game(scene) if scene else head.game
        world = scene.world.changes if scene else _NOTHING
        changed = scene is not None and world != _NOTHING
        turn = UndoRecord(
            parent=head.turn,
            pages=(head.page, self._page(head.page if page is None else page, scene)),
            undo=difference(game, head.game),
            redo=difference(head.game, game),
            unworld=scene.world.undo_changes if scene and changed else None,
            world=world if changed else None,
            **details,
        )
        self._go(self._add_turn(turn), turn.pages[1], game, turn.world)

    def _add_turn(self, turn: UndoRecord) -> int:
        self.header.newest = self._append(self.files.history, turn)
        self.header.undone, self._undoing = [], False
        return self.header.newest

    def _page(self, after: int, scene: Scene | None) -> int:
        entries: Sequence[Entry] = scene.entries if scene else ()
        if not entries:
            return after
        return self._append(self.files.journal, JournalRecord(after, tuple(entries)))

    def restart_history(self) -> None:
        """Sum up the play so far in one record, from which the game can be rebuilt once more."""
        head, whole, empty = self.header, self.world.contents, World.empty()
        empty.apply(whole)
        summary = UndoRecord(
            parent=NOWHERE, pages=(NOWHERE, head.page), undo=difference(head.game, {}),
            redo=head.game, unworld=empty.undo_changes, world=whole, summary=True,
        )  # fmt: skip
        head.turn = self._add_turn(summary)

    def undo(self) -> UndoRecord:
        head = self.header
        if (turn := next(self.turns(), None)) is None:
            raise Refusal("There is nothing to undo.")
        self._require_known(merge(head.game, turn.undo))
        head.undone = [*head.undone[1 - MAX_REDO :], turn.id]
        self._undo(turn)
        return turn

    def redo(self) -> UndoRecord:
        head = self.header
        if not head.undone:
            raise Refusal("There is nothing to redo.")
        turn = self.files.history[head.undone[-1]]
        self._require_known(merge(head.game, turn.redo))
        head.undone.pop()
        self._redo(turn)
        return turn

    def _require_known(self, game: Data) -> None:
        if game:
            typed_game(game, self.folder)

    def _undo(self, turn: UndoRecord) -> None:
        self._go(turn.parent, turn.pages[0], merge(self.header.game, turn.undo), turn.unworld)
        self._undoing = True

    def _redo(self, turn: UndoRecord) -> None:
        self._go(turn.id, turn.pages[1], merge(self.header.game, turn.redo), turn.world)
        self._undoing = True

    def _go(self, turn: int, page: int, game: Data, world: WorldChanges | None) -> None:
        self.header.turn, self.header.page, self.header.game, self.unwritten = (
            turn,
            page,
            game,
            True,
        )
        if world:
            self.world.commit(world)
            self.remapped += any(world.map_changes)
            if self._world_sizes:
                self._add_to_world(WorldRecord(self.header.world, world))

    def _add_to_world(self, record: WorldRecord) -> None:
        self.header.world = self._append(self.files.world, record)
        self._world_sizes.append(self.files.world.size_of(self.header.world))

    # The disk

    def has_moved(self) -> bool:
        """Whether another program has changed any of the files."""
        moved = stamp(self.folder / GAME) != self._stamp
        return moved or any(file.has_moved() for file in self.files.each)

    def is_on_disk(self) -> bool:
        """Whether the files still hold what they last did, rather than older or other play."""
        found = RecordFiles.open(self.folder, self.header)
        return all(
            mine.last_saved == NOWHERE or there.holds(mine.last_saved)
            for mine, there in zip(self.files.each, found.each, strict=True)
        )

    def merge_into(self, folder: Path) -> None:
        """Go on in `folder`, whose files keep all that they hold and gain what they lack."""
        mine, found = self.files, RecordFiles.open(folder, self.header)
        known, there, header = mine.history.ids(), found.history.ids(), None
        with suppress(Damaged):
            header = read_header(folder)
        if header and header.game:
            with suppress(Damaged):
                typed_game(header.game, folder)  # which refuses a newer save
        if there and not there & known:
            raise Refusal("another program has saved a different game there meanwhile")
        if there and found.history.last_saved not in known:
            aside = keep_aside(folder, "other-game", CAMPAIGN, "tables", STOCK, *SAVED_FILES)
            self.notices.append(f"Another game was saved here meanwhile. It is kept in {aside}.")
        else:
            self._foreign_header = header is None or header.newest not in {NOWHERE, *known}
        self.files = RecordFiles(
            mine.journal.merge_into(found.journal),
            mine.world.merge_into(found.world),
            mine.history.merge_into(found.history),
        )
        self.folder, self._stamp = folder, stamp(folder / GAME)
        self._newest = max(self._newest, *there, *self._last_saved)
        self.unwritten = self._undoing = True

    def write_records(self) -> None:
        """Append to the `.jsonl` files. Once the history is written, the game is saved."""
        head, sizes = self.header, self._world_sizes
        if self.has_moved():
            self.merge_into(self.folder)
        if not sizes or sum(sizes) > 1.5 * sizes[0] + _SLACK:
            self._world_sizes = []  # Opening reads from here, not the world's whole past.
            self._add_to_world(WorldRecord(NOWHERE, self.world.contents))
        if self._undoing:
            place = UndoRecord(parent=head.turn, redo_to=[*head.undone, head.turn][0])
            head.newest, self._undoing = self._append(self.files.history, place), False
        for file in self.files.each:
            file.write()

    def write_header(self) -> None:
        if self._foreign_header and self._stamp:
            keep_aside(self.folder, "damaged", GAME)
        self._foreign_header = False
        write_header(self.folder, self.header)
        self._stamp, self.unwritten = stamp(self.folder / GAME), False
