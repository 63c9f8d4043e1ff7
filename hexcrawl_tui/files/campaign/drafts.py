"""Keeps what is being typed into a form in the campaign's folder, until the form is closed."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.disk import read_text, replace_file

FILE = ".drafts.json"
FormValues = dict[str, str]  # by the field's key


class DraftId(NamedTuple):
    form: str
    public: bool  # It was written in the players' view, so they may see it.


class Drafts:
    def __init__(self, folder: Path) -> None:
        self._drafts: dict[DraftId, FormValues] = {}
        self._open: set[DraftId] = set()
        with suppress(Refusal, msgspec.DecodeError):  # A bad file must not keep anyone from play.
            text = read_text(folder / FILE).removeprefix("\ufeff")
            self._drafts = dict(msgspec.json.decode(text, type=list[tuple[DraftId, FormValues]]))
        self._written = folder, dict(self._drafts)

    def forms(self, players: bool) -> list[str]:
        """List the forms that have a draft which this viewer may see."""
        return list(dict.fromkeys(one.form for one in self._drafts if one.public or not players))

    def find(self, form: str, players: bool) -> FormValues:
        """Return a form's draft. The GM takes over one that was begun in the players' view."""
        own, public = DraftId(form, players), DraftId(form, True)
        if own not in self._drafts and public in self._drafts:
            self._drafts[own] = self._drafts.pop(public)
        return self._drafts.get(own, {})

    def follow(self, open_forms: Mapping[DraftId, FormValues]) -> None:
        """Take what is typed in the forms that are open, and forget those that have been closed."""
        closed: dict[DraftId, FormValues] = {one: {} for one in self._open}
        drafts = self._drafts | closed | dict(open_forms)
        self._drafts = {one: values for one, values in drafts.items() if values}
        self._open = set(open_forms)

    def write(self, folder: Path) -> None:
        """Write the drafts if they have changed, or the campaign has moved."""
        if self._written == (folder, self._drafts):
            return
        try:
            if self._drafts:
                replace_file(folder / FILE, msgspec.json.encode(list(self._drafts.items())))
            else:
                (folder / FILE).unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"What is typed cannot be saved in {folder}: {error.strerror}.") from None
        self._written = folder, dict(self._drafts)
