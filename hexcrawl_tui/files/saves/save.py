"""The saved game. Recording an input costs the same however long the campaign has run.

The history is the truth: the game and the world can both be rebuilt from it. `game.toml` and
`world.jsonl` spare that work, and are brought up to date whenever they are found to be behind.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files import CAMPAIGN, STOCK
from hexcrawl_tui.files.disk import stamp
from hexcrawl_tui.files.saves import format_1
from hexcrawl_tui.files.saves.header import game_data, parse_game, read_header, write_header
from hexcrawl_tui.files.saves.jsonl import FIRST_ID, Damaged, JsonlFile, T
from hexcrawl_tui.files.saves.record_files import RecordFiles, keep_aside
from hexcrawl_tui.files.saves.records import (
    GAME,
    HISTORY,
    JOURNAL,
    NOWHERE,
    SAVED_FILES,
    WORLD,
    Input,
    JournalRecord,
    SaveHeader,
    UndoRecord,
    WorldRecord,
)
from hexcrawl_tui.files.saves.splices import Data, Splice, difference, merge, reverse_splices
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import World, WorldChanges
from hexcrawl_tui.world.scene import Scene

MAX_REDO = 1000
_REWRITE_AFTER = 1 << 17  # bytes of changes before the world is worth writing out whole
_NO_CHANGES = WorldChanges()
_GAP_WARNING = "A part of the journal is missing here, or cannot be read."


class Replay(NamedTuple):
    """Says that a step's inputs were played again from an earlier point, with these rulings."""

    turn: int
    page: int
    rulings: dict[str, str]


class Save:
    """A campaign's saved game in memory: a header, a world, a journal and a history of turns."""

    def __init__(self, folder: Path, rebuild_to: int | None = None) -> None:
        """Open the newest game that the files hold, or rebuild the one at a line of the history."""
        self.folder, self._stamp = folder, stamp(folder / GAME)
        header = read_header(folder) if rebuild_to is None else None
        self.header = header or SaveHeader()
        self.files = RecordFiles.open(folder, self.header)
        self.world = World.empty()
        self.remapped: list[Hex] = []  # each hex as it was changed, since the save was opened
        self.unwritten = False
        self.notices: list[str] = []  # what the user should be told about the files
        self.unfinished_edit: Sequence[Splice] = ()  # Its saving may have been cut off.
        named = self.header.newest, self.header.page, self.header.world
        self._newest = max(*named, *self._last_saved)  # New ids must be greater.
        self._world_sizes: list[int] = []  # of the world's records, since it was written whole
        self._undoing = False  # whether the history has yet to be told of an undo or a redo
        # A game.toml that is unreadable, or another game's, is copied before it is replaced.
        self._foreign_header = header is None and rebuild_to is None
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
        return [file.last_saved for file in self.files]

    # Opening

    def _catch_up(self) -> None:
        """Make the header and the world agree with the history."""
        header, history = self.header, self.files.history
        self._require_known(header.game)
        has_world = self._read_world()
        if history.last_saved > header.newest:
            self._foreign_header = header.newest != NOWHERE and not history.holds(header.newest)
            if has_world and not self._foreign_header:
                self._go_to_line(history.last_saved)
            else:
                self._rebuild(history.last_saved)
            self.notices.append(f"{GAME} is older than the history. Play goes on from the newer.")
            return
        if not has_world:
            self._rebuild_world()
        if header.turn != NOWHERE and history.get(header.turn) is None:
            if history.last_saved == header.newest != header.turn:
                raise Damaged(self.folder / GAME, "it names a turn that is not in the history")
            self.restart_history()
            self.notices.append(f"{HISTORY} lacks the latest play, which cannot be undone.")
        elif header.undone and not history.holds(header.undone[0]):
            header.undone = []

    def _read_world(self) -> bool:
        """Read the world that the header names. False if the file does not hold all of it."""
        header, file = self.header, self.files.world
        if header.world == NOWHERE and header.format_1 and header.format_1.world:
            changes = format_1.read_world(self.folder, header.format_1)
            self.world.commit(*changes or ())
            return changes is not None
        records: dict[int, WorldChanges] = {}
        id = header.world
        while id != NOWHERE:
            if id in records or (record := file.get(id)) is None:
                return False
            records[id], id = record.changes, record.after
        self.world.commit(*reversed(records.values()))
        self._world_sizes = [file.size_of(id) for id in reversed(records)]
        return True

    def _rebuild_world(self) -> None:
        """Rebuild the world from the history or, failing that, from a format 1 file."""
        header = self.header
        try:
            _, turns = self.files.route(NOWHERE, header.turn)
            changes = [turn.world for turn in turns if turn.world]
        except Damaged:
            changes = format_1.read_world_from_start(self.folder) if header.world == NOWHERE else []
            if not changes:
                how = f"it lacks the latest play, and so does {HISTORY}"
                raise Damaged(self.folder / WORLD, how) from None
        self.world.commit(*changes)

    def _rebuild(self, line: int) -> None:
        """Rebuild the game at a line of the history, by redoing every turn from the start."""
        self.header = SaveHeader(seed=self.header.seed, format_1=self.header.format_1)
        self.world, self._world_sizes = World.empty(), []
        if line != NOWHERE:
            self._go_to_line(line)
        if self.header.seed is None:
            self.header.seed = self.header.game.get("seed")

    def _go_to_line(self, id: int) -> None:
        """Undo and redo until the game is as a line of the history left it."""
        header, line = self.header, self.files.history[id]
        back, forth = self.files.route(header.turn, id if line.redo_to is None else line.parent)
        self._world_sizes = []  # so that the world is written whole, and not change by change
        for turn in back:
            self._undo(turn)
        for turn in forth:
            self._redo(turn)
        if back and forth:
            self.notices.append("The history holds two games. The longer goes on; both are kept.")
        elif len(back + forth) == 1:
            self.unfinished_edit = forth[0].splices if forth else reverse_splices(back[0].splices)
        undone = [] if line.redo_to is None else self.files.route(header.turn, line.redo_to)[1]
        header.undone = [turn.id for turn in reversed(undone)]
        header.newest, self._newest = id, max(id, self._newest)
        self.unwritten, self._undoing = False, True

    def _check_journal(self) -> None:
        header, journal = self.header, self.files.journal
        if header.page != NOWHERE and journal.get(header.page) is None:
            self.notices.append(f"{JOURNAL} lacks the latest entries. The game itself is whole.")
        elif self._journal_is_ahead():
            self.notices.append(
                f"{JOURNAL} holds later play than {GAME} and {HISTORY}. It is kept there. "
                "If a sync is under way, let it finish."
            )

    def _journal_is_ahead(self) -> bool:
        header, (journal, _, history) = self.header, self.files
        last = journal.last_saved
        if last <= header.page or max(last, header.newest) >= FIRST_ID:
            return last > max(header.newest, header.page)
        # Format 1's ids do not compare between files, so the history is searched.
        if header.format_1 and journal.stamp[1:2] == (header.format_1.journal,):
            return False
        return not any(turn and last in turn.pages for turn in map(history.get, history.ids()))

    # Reading

    def journal(self) -> Iterator[JournalRecord]:
        """Yield the journal's records, newest first, with a warning wherever some are lost."""
        later: Entry | None = None
        for _, record in self.files.journal_chain(self.header.page):
            if record:
                later = record.entries[0] if record.entries else later
                yield record
            elif later:
                place = later.at, later.believed
                gap = Entry(later.day, "warning", _GAP_WARNING, *place, public=True)
                yield JournalRecord(NOWHERE, (gap,))

    def turns(self) -> Iterator[UndoRecord]:
        """Yield the turns that can be undone, newest first."""
        return (turn for turn in self.files.ancestors(self.header.turn) if not turn.summary)

    def began_in_format_1(self) -> bool:
        """Whether the history has any line of format 1. This reads all of it."""
        return any(id < FIRST_ID for id in self.files.history.ids())

    # Changing

    def _append(self, file: JsonlFile[T], record: T) -> int:
        self._newest = file.append(record, self._newest)
        return self._newest

    def record(
        self,
        scene: Scene | None,
        label: str,
        inputs: tuple[Input, ...],
        splices: tuple[Splice, ...] = (),
        replay: Replay | None = None,
    ) -> None:
        """Add a step of undo, after which the game is `scene`. With none, only files changed."""
        header = self.header
        game, page = header.game, replay.page if replay else header.page
        world = unworld = None
        if scene:
            game = game_data(scene)
            if scene.entries:
                page = self._append(self.files.journal, JournalRecord(page, tuple(scene.entries)))
            if scene.world.changes != _NO_CHANGES:
                world, unworld = scene.world.changes, scene.world.undo_changes
        turn = UndoRecord(
            parent=header.turn,
            label=label,
            inputs=inputs,
            rulings=replay.rulings if replay else None,
            since=replay.turn if replay else NOWHERE,
            pages=(header.page, page),
            undo=difference(game, header.game),
            redo=difference(header.game, game),
            unworld=unworld,
            world=world,
            splices=splices,
        )
        self._move_to(self._add_turn(turn), page, game, world)

    def _add_turn(self, turn: UndoRecord) -> int:
        self.header.newest = self._append(self.files.history, turn)
        self.header.undone, self._undoing = [], False
        return self.header.newest

    def restart_history(self) -> None:
        """Sum up the play so far in one record, from which the game can be rebuilt once more."""
        header, whole, empty = self.header, self.world.contents, World.empty()
        empty.apply(whole)
        summary = UndoRecord(
            parent=NOWHERE, pages=(NOWHERE, header.page), undo=difference(header.game, {}),
            redo=header.game, unworld=empty.undo_changes, world=whole, summary=True,
        )  # fmt: skip
        header.turn = self._add_turn(summary)

    def undo(self) -> UndoRecord:
        header = self.header
        if (turn := next(self.turns(), None)) is None:
            raise Refusal("There is nothing to undo.")
        self._require_known(merge(header.game, turn.undo))
        header.undone = [*header.undone[1 - MAX_REDO :], turn.id]
        self._undo(turn)
        return turn

    def redo(self) -> UndoRecord:
        header = self.header
        if not header.undone:
            raise Refusal("There is nothing to redo.")
        turn = self.files.history[header.undone[-1]]
        self._require_known(merge(header.game, turn.redo))
        header.undone.pop()
        self._redo(turn)
        return turn

    def _require_known(self, game: Data) -> None:
        """Refuse a game that is damaged, or newer than this version, before anything changes."""
        if game:
            parse_game(game, self.folder)

    def _undo(self, turn: UndoRecord) -> None:
        self._move_to(turn.parent, turn.pages[0], merge(self.header.game, turn.undo), turn.unworld)
        self._undoing = True

    def _redo(self, turn: UndoRecord) -> None:
        self._move_to(turn.id, turn.pages[1], merge(self.header.game, turn.redo), turn.world)
        self._undoing = True

    def _move_to(self, turn: int, page: int, game: Data, world: WorldChanges | None) -> None:
        self.header.turn, self.header.page, self.header.game = turn, page, game
        self.unwritten = True
        if world:
            self.world.commit(world)
            self.remapped += chain(*world.map_changes)
            if self._world_sizes:
                self._add_to_world(WorldRecord(self.header.world, world))

    def _add_to_world(self, record: WorldRecord) -> None:
        self.header.world = self._append(self.files.world, record)
        self._world_sizes.append(self.files.world.size_of(self.header.world))

    # The disk

    def changed_on_disk(self) -> bool:
        """Whether another program has changed any of the files."""
        moved = stamp(self.folder / GAME) != self._stamp
        return moved or any(file.changed_on_disk() for file in self.files)

    def is_on_disk(self) -> bool:
        """Whether the files still hold what they last did, rather than older or other play."""
        found = RecordFiles.open(self.folder, self.header)
        saved = enumerate(self._last_saved)
        return all(last == NOWHERE or found[n].holds(last) for n, last in saved)

    def merge_into(self, folder: Path) -> None:
        """Go on in `folder`, whose files keep all that they hold and gain what they lack."""
        mine, found = self.files, RecordFiles.open(folder, self.header)
        known, there, header = mine.history.ids(), found.history.ids(), None
        with suppress(Damaged):
            if (header := read_header(folder)) and header.game:
                parse_game(header.game, folder)  # This refuses a newer save.
        if there and not there & known:
            raise Refusal("another program has saved a different game there meanwhile")
        if there and found.history.last_saved not in known:
            names = CAMPAIGN, "tables", "rules", STOCK, *SAVED_FILES
            aside = keep_aside(folder, "other-game", *names)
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
        header, sizes = self.header, self._world_sizes
        if self.changed_on_disk():
            self.merge_into(self.folder)
        if not sizes or sum(sizes) > 1.5 * sizes[0] + _REWRITE_AFTER:
            self._world_sizes = []  # Opening reads from here, not the world's whole past.
            self._add_to_world(WorldRecord(NOWHERE, self.world.contents))
        if self._undoing:
            place = UndoRecord(parent=header.turn, redo_to=[*header.undone, header.turn][0])
            header.newest, self._undoing = self._append(self.files.history, place), False
        for file in self.files:
            file.write()

    def write_header(self) -> None:
        if self._foreign_header and self._stamp:
            keep_aside(self.folder, "damaged", GAME)
        self._foreign_header = False
        write_header(self.folder, self.header)
        self._stamp, self.unwritten = stamp(self.folder / GAME), False
