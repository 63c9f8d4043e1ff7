"""The GM's files while the campaign is open: edited here, or in a text editor beside us."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.storage.faults import CAMPAIGN
from hexcrawl_tui.storage.files import replace_file, stamp
from hexcrawl_tui.storage.loading import campaign_files, from_texts, opened, read_texts, repainted
from hexcrawl_tui.storage.readings import Reading
from hexcrawl_tui.storage.splices import Splice


class Papers:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamps = self._stamp()
        self.texts = read_texts(folder)
        self.campaign = opened(self.texts)
        self.fault: Refusal | None = None  # why what is on disk now cannot be used
        self.unwritten: set[str] = set()

    def _stamp(self) -> dict[str, tuple[int, ...]]:
        return {name: stamp(self.folder / name) for name in campaign_files(self.folder)}

    def _read(self, texts: dict[str, str]) -> Campaign[Any]:
        return from_texts(texts, Reading.of(self.campaign), texts[CAMPAIGN] == self.texts[CAMPAIGN])

    def refresh(self) -> bool:
        """Take up any file that was saved from outside. True if there was one, good or bad."""
        if (stamps := self._stamp()) == self._stamps:
            return False
        self.unwritten = {n for n in self.unwritten if stamps.get(n) == self._stamps.get(n)}
        self._stamps = stamps
        try:
            texts = read_texts(self.folder) | {name: self.texts[name] for name in self.unwritten}
            self.campaign, self.texts, self.fault = self._read(texts), texts, None
        except Refusal as error:
            self.fault = error
        return True

    def require_sound(self) -> None:
        if self.fault:
            raise Refusal(f"Nothing can be edited until this is mended:\n{self.fault}")

    @contextmanager
    def spliced(self, splices: Sequence[Splice], terrain: str | None = None) -> Iterator[None]:
        """Change the texts, unless they no longer fit, the result does not load or the block
        refuses. `terrain` says that the splices do nothing but give the map this."""
        self.require_sound()
        before, texts = (self.campaign, self.texts), dict(self.texts)
        for splice in splices:
            if (text := splice.apply(texts.get(splice.file, ""))) is None:
                raise Refusal(f"{splice.file} has been changed since.")
            texts[splice.file] = text
        self.campaign = self._read(texts) if terrain is None else repainted(self.campaign, terrain)
        self.texts = texts
        try:
            yield
        except Refusal:
            self.campaign, self.texts = before
            raise
        self.unwritten.update(splice.file for splice in splices)

    def resplice(self, splices: Sequence[Splice]) -> bool:
        """For undo and redo, which go on even if the files have moved on. False if they have."""
        self.refresh()
        try:
            with self.spliced(splices):
                return True
        except Refusal:
            return False

    def write(self) -> None:
        """Tables come before the campaign that may name them, and go only after it."""
        for name in sorted(self.unwritten, key=lambda n: (not self.texts[n], n == CAMPAIGN)):
            path = self.folder / name
            if stamp(path) != self._stamps.get(name, ()):
                continue  # It was saved from outside, and `refresh` will let that version win.
            if self.texts[name] or name == CAMPAIGN:
                path.parent.mkdir(exist_ok=True)
                replace_file(path, self.texts[name].encode())
                self._stamps[name] = stamp(path)
            else:
                path.unlink(missing_ok=True)
                self._stamps.pop(name, None)
            self.unwritten.remove(name)
