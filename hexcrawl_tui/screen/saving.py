"""Keeps the open campaign, and what is being typed into it, on the disk."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.campaign.drafts import DraftId, Drafts, FormValues
from hexcrawl_tui.files.user.folders import free_folder

if TYPE_CHECKING:
    from hexcrawl_tui.store.store import Store


class Drafted:
    """A dialog whose typing is kept until it is closed."""

    def draft(self) -> dict[DraftId, FormValues]:
        """What is typed now. It is empty until the dialog has been given its earlier draft."""
        raise NotImplementedError


class Saver:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self.drafts = Drafts(store.folder)
        self.fault = ""  # why the last write failed

    def read_forms(self, dialogs: Iterable[object]) -> None:
        """Bring the drafts up to date with the dialogs that are open."""
        forms = (one for one in dialogs if isinstance(one, Drafted))
        self.drafts.follow({id: typed for form in forms for id, typed in form.draft().items()})

    def write(self) -> str:
        """Write what has changed. Returns the reason if that cannot be done."""
        try:
            if self._store.unwritten:
                self._store.write()
            self.drafts.write(self._store.folder)  # second, so that a note is always in one of them
        except Refusal as refusal:
            self.fault = str(refusal)
        else:
            self.fault = ""
        return self.fault

    def move(self, folder: Path) -> None:
        """Save the campaign in a new folder, and go on there."""
        self._store.save_elsewhere(folder)
        self.drafts.write(folder)

    def rescue(self) -> str:
        """Save with nobody to ask: in the campaign's folder, or else in the data folder.

        Returns a sentence that says which. It never raises, as the app may be ending on an error.
        """
        with suppress(Exception):
            if not self.write():
                return "The game is saved."
        try:
            self.move(folder := free_folder(f"{self._store.folder.name} rescued"))
        except Exception:
            return "The latest play could NOT be saved."
        return f"The game could not be saved in its own folder, so it is saved in {folder}"
