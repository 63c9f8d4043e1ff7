"""Holds the GM's files while a campaign is open, and merges our edits with a text editor's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.loading import (
    campaign_files,
    from_texts,
    from_texts_cached,
    read_texts,
    repainted,
)
from hexcrawl_tui.files.campaign.parse_cache import ParsedCampaign
from hexcrawl_tui.files.disk import replace_file, stamp
from hexcrawl_tui.files.saves.splices import Splice
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import CampaignSpec


class CampaignFiles:
    """The texts of the GM's files, the campaign built from them, and the unwritten edits."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamps = self._read_stamps()
        self.texts = read_texts(folder)
        self.campaign = from_texts_cached(self.texts)
        self.load_error: Refusal | None = None  # why what is on disk now cannot be used
        self.unwritten: dict[str, list[Splice]] = {}  # the edits that each file is yet to get
        self._conflicted: dict[str, str] = {}  # edited texts that clash with an outside save
        self._last_edits: dict[str, Splice] = {}  # the last that was written to each file
        self._unreadable = False

    def _read_stamps(self) -> dict[str, tuple[int, ...]]:
        return {name: stamp(self.folder / name) for name in campaign_files(self.folder)}

    def _build(self, texts: dict[str, str], splices: Sequence[Splice] = ()) -> Campaign:
        """Build the campaign from new texts, which any `splices` have made of the present ones."""
        spec: CampaignSpec | None = self.campaign.spec
        if texts[CAMPAIGN] != self.texts[CAMPAIGN]:
            from hexcrawl_tui.files.campaign.reparsing import reparsed

            own = [one for one in splices if one.file == CAMPAIGN]
            spec = (
                reparsed(self.campaign.spec, self.texts[CAMPAIGN], *own) if len(own) == 1 else None
            )
        return from_texts(texts, ParsedCampaign.of(self.campaign), spec)

    def refresh(self) -> bool:
        """Reload any file that was saved from outside. Returns whether there was one, good or bad.

        An edit that is not yet written is made again in the new text. If it no longer fits, the
        edited text is written beside the file, as a conflicted copy.
        """
        stamps, earlier_error = self._read_stamps(), str(self.load_error)
        changed_on_disk = stamps != self._stamps
        if not (changed_on_disk or self._unreadable):
            return False
        clashing = {name for name in self.unwritten if stamps.get(name) != self._stamps.get(name)}
        self._stamps, self._unreadable = stamps, True  # A file may be held, so it is tried again.
        ours, merged = self.texts, {}
        try:
            texts = read_texts(self.folder)
            self._unreadable = False
            self._keep_overwritten(texts)
            for name in clashing:
                if (text := _spliced(texts.get(name, ""), self.unwritten[name])) is not None:
                    merged[name] = text
            texts |= {name: ours[name] for name in self.unwritten.keys() - clashing} | merged
            self.campaign, self.texts, self.load_error = self._build(texts), texts, None
        except Refusal as error:
            self.load_error, merged = error, {}
        for name in clashing - merged.keys():
            del self.unwritten[name]
            if ours[name]:
                self._conflicted[name] = ours[name]
        return changed_on_disk or str(self.load_error) != earlier_error

    def _keep_overwritten(self, texts: dict[str, str]) -> None:
        """Keep our text of a file that has been put back as it was before our last edit."""
        for name in (self._last_edits.keys() & texts.keys()) - self.unwritten.keys():
            ours = self.texts.get(name)
            if ours and ours != texts[name] and self._last_edits.pop(name).is_due(texts[name]):
                self._conflicted[name] = ours

    def require_loadable(self) -> None:
        if self.load_error:
            raise Refusal(f"Nothing can be edited until this is mended:\n{self.load_error}")

    @contextmanager
    def edited(
        self, texts: dict[str, str], terrain: str | None = None
    ) -> Iterator[tuple[Splice, ...]]:
        """Take edited texts and give their splices, unless they do not load or the block refuses.

        Give `terrain` if the edit only redraws the map, which saves parsing.
        """
        splices = tuple(
            Splice.between(file, self.texts.get(file, ""), text)
            for file, text in texts.items()
            if text != self.texts.get(file, "")
        )
        if not splices:
            campaign, texts = self.campaign, self.texts
        elif terrain is not None:
            campaign = repainted(self.campaign, terrain)
        else:
            campaign = self._build(texts, splices)
        with self._changed(campaign, texts, splices):
            yield splices

    @contextmanager
    def _changed(
        self, campaign: Campaign, texts: dict[str, str], splices: Sequence[Splice]
    ) -> Iterator[None]:
        before, self.campaign = (self.campaign, self.texts), campaign
        self.texts = texts
        try:
            yield
        except Refusal:
            self.campaign, self.texts = before
            raise
        for splice in splices:
            self.unwritten.setdefault(splice.file, []).append(splice)

    def try_splices(self, splices: Sequence[Splice]) -> bool:
        """Apply the splices of an undo or a redo. Returns False if they no longer fit the files."""
        self.refresh()
        texts = dict(self.texts)
        for splice in splices:
            if (text := splice.apply(texts.get(splice.file, ""))) is None:
                return False
            texts[splice.file] = text
        try:
            self.require_loadable()
            with self._changed(self._build(texts, splices), texts, splices):
                return True
        except Refusal:
            return False

    def apply_missed(self, splices: Sequence[Splice]) -> None:
        """Apply those splices of an edit that a crash kept from reaching the files."""
        if due := [one for one in splices if one.is_due(self.texts.get(one.file, ""))]:
            self.try_splices(due)

    @property
    def has_unwritten(self) -> bool:
        return bool(self.unwritten or self._conflicted)

    def write_all(self, folder: Path) -> None:
        """Write every file to another folder."""
        for name, text in self.texts.items():
            if text or name == CAMPAIGN:
                _write_text(folder / name, text)

    def move_to(self, folder: Path) -> None:
        """Switch to a folder to which `write_all` has written."""
        self.folder, self.unwritten, self.load_error = folder, {}, None
        self._stamps = self._read_stamps()

    def write(self) -> None:
        """Write the conflicted copies and the edited files.

        A table file is written before the campaign that may name it, and deleted only after.
        """
        for name, text in list(self._conflicted.items()):
            path = self.folder / name
            copies = (path.with_stem(f"{path.stem} (conflicted copy {n})") for n in count(1))
            _write_text(next(copy for copy in copies if not copy.exists()), text)
            del self._conflicted[name]
        for name in sorted(self.unwritten, key=lambda n: (not self.texts[n], n == CAMPAIGN)):
            path = self.folder / name
            if stamp(path) != self._stamps.get(name, ()):
                continue  # It was saved from outside, and `refresh` will merge the two.
            if self.texts[name] or name == CAMPAIGN:
                _write_text(path, self.texts[name])
                self._stamps[name] = stamp(path)
            else:
                path.unlink(missing_ok=True)
                self._stamps.pop(name, None)
            self._last_edits[name] = self.unwritten.pop(name)[-1]


def _write_text(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    replace_file(path, text.encode())


def _spliced(text: str, splices: Sequence[Splice]) -> str | None:
    for splice in splices:
        if (changed := splice.apply(text)) is None:
            return None
        text = changed
    return text
