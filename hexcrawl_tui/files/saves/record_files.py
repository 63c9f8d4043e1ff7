"""A save's three `.jsonl` files, and the chains of records in them."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hexcrawl_tui.files.saves import format_1, records
from hexcrawl_tui.files.saves.jsonl import Damaged, JsonlFile
from hexcrawl_tui.files.saves.records import NOWHERE, JournalRecord, UndoRecord, WorldRecord


class RecordFiles(NamedTuple):
    """A save's `.jsonl` files, in the order of writing: no record precedes one that it names."""

    journal: JsonlFile[JournalRecord]
    world: JsonlFile[WorldRecord]
    history: JsonlFile[UndoRecord]

    @classmethod
    def open(cls, folder: Path, header: records.SaveHeader) -> "RecordFiles":
        extent, old = header.format_1 or records.Format1(), format_1.OldLines(folder, header)
        # The history comes first, so that a save which is under way is never seen only in part.
        history = JsonlFile(folder / records.HISTORY, UndoRecord, extent.history, old.history)
        journal = JsonlFile(folder / records.JOURNAL, JournalRecord, extent.journal, old.journal)
        return cls(journal, JsonlFile(folder / records.WORLD, WorldRecord), history)

    def ancestors(self, id: int) -> Iterator[UndoRecord]:
        """Yield a turn, its parent, and so on back to the first."""
        seen = set()
        while id != NOWHERE:
            if id in seen:
                raise Damaged(self.history.path, "its records lead round in a circle")
            seen.add(id)
            yield (turn := self.history[id])
            id = turn.parent

    def route(self, start: int, end: int) -> tuple[list[UndoRecord], list[UndoRecord]]:
        """List the turns to undo, and then those to redo, to get from one turn to another."""
        back: list[UndoRecord] = []
        forth: list[UndoRecord] = []
        from_start, from_end = self.ancestors(start), self.ancestors(end)
        while start != end:
            if start > end:
                back.append(next(from_start))
                start = back[-1].parent
            else:
                forth.append(next(from_end))
                end = forth[-1].parent
        return back, forth[::-1]

    def journal_chain(self, id: int) -> Iterator[tuple[int, JournalRecord | None]]:
        """Yield a journal record and those before it, each with its id. A lost one is None."""
        seen = set()
        while id != NOWHERE and id not in seen:
            seen.add(id)
            yield id, (record := self.journal.get(id))
            id = record.after if record else self.journal_id_before(id)

    def journal_id_before(self, lost: int) -> int:
        return max((id for id in self.journal.ids() if id < lost), default=NOWHERE)


def keep_aside(folder: Path, purpose: str, *names: str) -> Path:
    """Copy files and folders to a new folder that is named for its purpose, and return that."""
    from shutil import copy2, copytree

    aside = next(path for n in count(1) if not (path := folder / f"{purpose}-{n}").exists())
    aside.mkdir()
    for name in names:
        if (folder / name).is_file():
            copy2(folder / name, aside)
        elif (folder / name).is_dir():
            copytree(folder / name, aside / name)
    return aside
