"""Goes back to the last good state of a damaged save. The damaged files are kept aside."""

from contextlib import suppress
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves.jsonl import Damaged
from hexcrawl_tui.files.saves.records import (
    HISTORY,
    JOURNAL,
    NOWHERE,
    SAVED_FILES,
    JournalRecord,
    SaveHeader,
)
from hexcrawl_tui.files.saves.save import RecordFiles, Save, keep_aside, typed_game


def find_damage(folder: Path) -> Damaged | None:
    """Read the whole of a save, which opening it does not, and give the first damage found."""
    try:
        save = Save(folder)
        _read_history(save)
    except Damaged as error:
        return error
    turn = save.header.turn
    if turn != NOWHERE and not RecordFiles.open(folder, save.header).history.holds(turn):
        return Damaged(folder / HISTORY, "it lacks the latest play")
    if _lost_pages(save):
        return Damaged(folder / JOURNAL, "some of its entries are missing or cannot be read")
    return None


def _read_history(save: Save) -> None:
    for _ in (*save.turns(), *map(save.files.history.__getitem__, save.header.undone)):
        pass


def _lost_pages(save: Save) -> list[int]:
    return [id for id, record in save.story() if record is None]


class Recovery:
    """What can be saved from a folder. Nothing is written until `apply`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lost: list[str] = []
        try:
            save = Save(folder)
        except Damaged as error:
            save = self._rebuilt(error)
        try:
            _read_history(save)
        except Damaged:
            save.restart_history()
        if save.header.game and not any(save.turns()):
            self.lost.append("What was played before now cannot be undone.")
        if pages := _lost_pages(save):
            self.lost.append("A part of the journal is lost.")
        for id in pages:
            save.files.journal.stand_in(JournalRecord(save.page_before(id), (), id=id))
        self._save = save

    def _rebuilt(self, error: Damaged) -> Save:
        """The newest game to which the history leads without a gap."""
        history, reached = RecordFiles.open(self.folder, SaveHeader()).history, {NOWHERE}
        ids = sorted(history.ids())
        for id in ids:
            if (turn := history.get(id)) and turn.parent in reached:
                reached.add(id)
        for id in sorted(reached - {NOWHERE}, reverse=True):
            with suppress(Damaged):
                save = Save(self.folder, rebuild_to=id)
                if save.header.game:
                    typed_game(save.header.game, self.folder)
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
            game = typed_game(data, self.folder)
            where = f"day {game.day}, in {game.party.believed}"
        return " ".join([f"The last good state is {where}.", *self.lost])

    def apply(self) -> Path:
        """Write the save. Gives the folder in which the files are kept as they were."""
        try:
            aside = keep_aside(self.folder, "damaged", *SAVED_FILES)
            self._save.write_records()
            self._save.write_header()
        except OSError as error:
            raise Refusal(f"{self.folder} cannot be written to ({error.strerror}).") from None
        return aside
