"""Finds the user's campaigns. Only the top of each file is read, to keep the start quick."""

import re
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, one_line
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.disk import stamp
from hexcrawl_tui.files.saves.records import GAME
from hexcrawl_tui.files.toml.reading import parse_toml
from hexcrawl_tui.files.user.folders import home
from hexcrawl_tui.files.user.settings import Settings, change_settings
from hexcrawl_tui.game.rules import NAMES

if TYPE_CHECKING:
    from hexcrawl_tui.store.store import Store

TOP_BYTES = 1 << 15  # read from each file
MAX_RECENT = 30
SCREENFUL = 200  # entries of the journal


class CampaignSummary:
    """A campaign's title and progress, read without loading it. It may yet be broken."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def _top(self) -> str:
        return _top_of(self.folder / CAMPAIGN)

    @cached_property
    def title(self) -> str:
        return one_line(str(_value(self._top, "title") or self.folder.name)[:200])

    @cached_property
    def progress(self) -> str:
        """Such as `thar, day 12`."""
        rules = fold(one_line(str(_value(self._top, "rules") or NAMES[0])[:20]))
        day = _value(_top_of(self.folder / GAME), "day")
        return f"{rules}, day {day}" if isinstance(day, int) else rules


def _top_of(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return file.read(TOP_BYTES).decode("utf-8-sig", "replace")
    return ""


def _value(text: str, key: str) -> object:
    """Read the first `key = value` line of TOML text that may be cut short. None if it fails."""
    if line := re.search(rf"^[ \t]*{key}[ \t]*(=[^\r\n]*)", text, re.MULTILINE | re.IGNORECASE):
        with suppress(Refusal):
            return parse_toml(f"value {line[1]}", "")["value"]
    return None


def list_campaigns(settings: Settings) -> list[CampaignSummary]:
    """List the recent campaigns and those in the data folder, the last played first."""
    folders = list(map(Path, settings.recent))
    with suppress(OSError):
        folders += sorted(home().absolute().iterdir())
    saved = {
        folder: stamp(folder / GAME) or written
        for folder in folders
        if "\0" not in str(folder) and (written := stamp(folder / CAMPAIGN))
    }
    return list(map(CampaignSummary, sorted(saved, key=saved.__getitem__, reverse=True)))


def open_store(folder: Path, settings: Settings) -> "Store":
    """Open a campaign for play. Its latest log is read too, so that damage is refused here."""
    from hexcrawl_tui.store.store import Store

    store = Store(folder, writing=True, ask=settings.ask)
    try:
        list(islice(store.gm_view.log(), SCREENFUL))
    except Refusal:
        store.close()
        raise
    return store


def remember_folder(settings: Settings, folder: Path) -> Settings:
    """Add `folder` to the recent campaigns, unless it is in the data folder. Returns settings."""
    folder = folder.resolve()
    if str(folder) in settings.recent or folder.parent == home().resolve():
        return settings
    with suppress(Refusal, UnicodeError):  # The game matters more than the list.
        change_settings(recent=list(recent := (str(folder), *settings.recent)[:MAX_RECENT]))
        return replace(settings, recent=recent)
    return settings


def short_path(path: Path, room: int = 1000) -> str:
    """Write a path with `~` for the user's folder, and only its end if it exceeds `room`."""
    with suppress(ValueError, RuntimeError):
        path = "~" / path.relative_to(Path.home())
    text = one_line(str(path))
    return text if len(text) <= room else ".." + text[len(text) - room + 2 :]
