"""A campaign's folder while it is open: the GM's files, the save and the lock."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.storage.ledger import Damaged
from hexcrawl_tui.storage.lock import hold_lock
from hexcrawl_tui.storage.papers import Papers
from hexcrawl_tui.storage.save import Save


class Unsaved(Refusal):
    """The disk will not take the game. It is still whole in memory."""


class Disk:
    def __init__(self, folder: Path, writing: bool) -> None:
        self.folder, self.writing = folder, writing
        self.papers = Papers(folder)
        self._release: Callable[[], None] | None = None
        if writing:
            with suppress(OSError):  # A folder that cannot be written to can still be played in.
                self._release = hold_lock(folder)
            self.papers.refresh()  # The lock's last holder may have edited them.
        try:
            self.save = Save(folder)
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        if self._release:
            self._release()
            self._release = None

    @property
    def unwritten(self) -> bool:
        return self.save.unwritten or bool(self.papers.unwritten)

    def refresh(self) -> bool:
        """Take up what other programs have saved. True if there was anything."""
        changed = self.papers.refresh()
        if not self.unwritten and self.save.has_moved():
            with suppress(Damaged):  # The game in memory is the last good state.
                self.save, changed = Save(self.folder), True
        return changed

    def write(self) -> None:
        assert self.writing
        if not self.unwritten:
            return
        try:
            self._release = self._release or hold_lock(self.folder)
            self.save.require_unmoved()
            self.papers.write()
            self.save.write()
        except (OSError, Refusal) as error:
            why = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
            raise Unsaved(f"{self.folder} cannot be saved: {why}.") from None
