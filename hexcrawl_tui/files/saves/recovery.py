"""Goes back to the last good state of a damaged save. The damaged files are kept aside."""

from contextlib import suppress
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves.header import parse_game
from hexcrawl_tui.files.saves.jsonl import Damaged
from hexcrawl_tui.files.saves.record_files import RecordFiles, keep_aside
from hexcrawl_tui.files.saves.records import (
    HISTORY,
    JOURNAL,
    NOWHERE,
    SAVED_FILES,
    JournalRecord,
    SaveHeader,
)
from hexcrawl_tui.files.saves.save import Save


def read_whole(folder: Path) -> Save:
    """Read the whole of a save, which opening it does not. Raises `Damaged` at the first damage."""
    save = Save(folder)
    _read_history(save)
    turn = save.header.turn
    if turn != NOWHERE and not RecordFiles.open(folder, save.header).history.holds(turn):
        raise Damaged(folder / HISTORY, "it lacks the latest play")
    if _lost_journal_ids(save):
        raise Damaged(folder / JOURNAL, "some of its entries are missing or cannot be read")
    return save


def find_damage(folder: Path) -> Damaged | None:
    try:
        read_whole(folder)
    except Damaged as error:
        return error
    return None


def _read_history(save: Save) -> None:
    """Read every turn that can be undone or redone. Raises `Damaged` at one that is lost."""
    list(save.turns())
    for id in save.header.undone:
        save.files.history[id]


def _lost_journal_ids(save: Save) -> list[int]:
    return [id for id, record in save.files.journal_chain(save.header.page) if record is None]


class Recovery:
    """Works out what can be rescued from a damaged save. Nothing is written until `apply`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lost: list[str] = []  # sentences for the user
        try:
            save = Save(folder)
        except Damaged as error:
            save = self._rebuild(error)
        try:
            _read_history(save)
        except Damaged:
            save.restart_history()
        if save.header.game and not any(save.turns()):
            self.lost.append("What was played before now cannot be undone.")
        if lost_ids := _lost_journal_ids(save):
            self.lost.append("A part of the journal is lost.")
        for id in lost_ids:
            empty = JournalRecord(save.files.journal_id_before(id), (), id=id)
            save.files.journal.replace_lost(empty)
        self._save = save

    def _rebuild(self, error: Damaged) -> Save:
        """Rebuild the newest game to which the history leads without a gap."""
        history, reached = RecordFiles.open(self.folder, SaveHeader()).history, {NOWHERE}
        ids = sorted(history.ids())
        for id in ids:
            if (turn := history.get(id)) and turn.parent in reached:
                reached.add(id)
        for id in sorted(reached - {NOWHERE}, reverse=True):
            with suppress(Damaged):
                save = Save(self.folder, rebuild_to=id)
                if save.header.game:
                    parse_game(save.header.game, self.folder)
                if id != ids[-1] or HISTORY in error.how:
                    self.lost.append("The latest play is lost, since two files are damaged.")
                return save
        self.lost.append("Nothing of the play could be read, so it starts again.")
        save = Save(self.folder, rebuild_to=NOWHERE)
        save.restart_history()
        return save

    @property
    def summary(self) -> str:
        where = "the start"
        if data := self._save.header.game:
            game = parse_game(data, self.folder)
            where = f"day {game.day}, in {game.party.believed}"
        return " ".join([f"The last good state is {where}.", *self.lost])

    def apply(self) -> Path:
        """Write the save. Returns the folder in which the files are kept as they were."""
        try:
            aside = keep_aside(self.folder, "damaged", *SAVED_FILES)
            self._save.write_records()
            self._save.write_header()
        except OSError as error:
            raise Refusal(f"{self.folder} cannot be written to ({error.strerror}).") from None
        return aside
