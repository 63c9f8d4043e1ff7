"""A campaign's folder while it is open: the GM's files, the save and the lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.loading import copy_notices
from hexcrawl_tui.files.campaign.open_files import CampaignFiles
from hexcrawl_tui.files.disk import stamp
from hexcrawl_tui.files.saves.jsonl import Damaged
from hexcrawl_tui.files.saves.lock import LOCK, hold_lock
from hexcrawl_tui.files.saves.records import GAME
from hexcrawl_tui.files.saves.save import Save


class Unsaved(Refusal):
    """The game could not be written to disk. It is still whole in memory."""


def _absolute(folder: Path) -> Path:
    """Make a path independent of the working directory, which can be deleted."""
    try:
        return folder if folder.is_absolute() else folder.resolve()
    except OSError:
        raise Refusal(f"The current folder is gone. Give the whole path of {folder}.") from None


@contextmanager
def _saving(folder: Path) -> Iterator[None]:
    """Turn any failure to write into `Unsaved`."""
    try:
        yield
    except (OSError, Refusal) as error:
        why = error.strerror if isinstance(error, OSError) else None
        raise Unsaved(f"{folder} cannot be saved: {why or str(error).rstrip('.')}.") from None


class Disk:
    def __init__(self, folder: Path, writing: bool) -> None:
        self.folder, self.writing = _absolute(folder), writing
        self.gm_files = CampaignFiles(self.folder)
        self._release: Callable[[], None] | None = None
        self._lock_stamp: tuple[int, ...] = ()
        self._notices_given: set[str] = set()
        self._folder_stamps: object = None  # when conflicted copies were last looked for
        self._edits_merged = False
        if writing:
            with suppress(OSError):  # A folder that cannot be written to can still be played in.
                self._lock(self.folder)
            self.gm_files.refresh()  # The lock's last holder may have edited them.
        try:
            self.save = Save(self.folder)
        except Refusal:
            self.close()
            raise
        if writing:
            self.gm_files.apply_missed(self.save.unfinished_edit)

    def _holds_lock(self, folder: Path) -> bool:
        return self._release is not None and stamp(folder / LOCK) == self._lock_stamp

    def _lock(self, folder: Path) -> None:
        if not self._holds_lock(folder):
            release = hold_lock(folder)
            self.close()
            self._release, self._lock_stamp = release, stamp(folder / LOCK)

    def close(self) -> None:
        if self._release:
            self._release()
            self._release = None

    @property
    def unwritten(self) -> bool:
        return self.save.unwritten or self.gm_files.has_unwritten

    @property
    def _is_gone(self) -> bool:
        return not (stamp(self.folder / CAMPAIGN) or stamp(self.folder / GAME))

    def take_notices(self) -> list[str]:
        """Return what the user has not yet been told about the files."""
        notices = list(self.save.notices)
        stamps = [stamp(self.folder / inner) for inner in ("", "tables", "rules")]
        if stamps != self._folder_stamps:
            self._folder_stamps = stamps
            notices += copy_notices(self.folder)
        notices = [notice for notice in notices if notice not in self._notices_given]
        self._notices_given.update(notices)
        return notices

    def refresh(self) -> bool:
        """Read what other programs have saved. Returns whether there was anything."""
        if self._is_gone:
            self.save.unwritten = self.writing  # The game may now be nowhere but here.
            return False
        changed = self.gm_files.refresh() or self._edits_merged
        self._edits_merged = False
        if self.save.unwritten or not self.save.changed_on_disk():
            return changed
        if self.writing and not self.save.is_on_disk():
            self.save.unwritten = True  # An older file has been put back, and must catch up.
            return changed
        with suppress(Damaged):  # The game in memory is the last good state.
            self.save, changed = Save(self.folder), True
        return changed

    def write(self) -> None:
        assert self.writing
        if not self.unwritten:
            return
        with _saving(self.folder):
            if self._is_gone:
                raise Refusal("the folder has been moved, renamed or deleted")
            self._lock(self.folder)
            self._write()

    def _write(self) -> None:
        """Write everything, the history first, so that no crash leaves an edit without undo."""
        self.save.write_records()
        if self.gm_files.has_unwritten:
            self._edits_merged |= self.gm_files.refresh()
            self.gm_files.write()
        self.save.write_header()

    def move_to(self, folder: Path) -> None:
        """Write the whole campaign to a new or empty folder, and go on there.

        The folder may also be this campaign's own, under a new name.
        """
        folder = _absolute(folder)
        with _saving(folder):
            if self._holds_lock(folder):
                self.save.merge_into(folder)
                self.gm_files.folder = folder
                self.close()  # The lock is taken again under its new name.
            else:
                self._copy_to(folder)
            self.folder = folder
            self._lock(folder)
            self._write()

    def _copy_to(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if any(not path.name.startswith(".") for path in folder.iterdir()):
            raise Refusal("it is not empty. Name a new folder")
        self.gm_files.write_all(folder)
        self.save.merge_into(folder)
        self.gm_files.move_to(folder)
