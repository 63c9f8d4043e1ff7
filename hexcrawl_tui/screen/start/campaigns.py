"""The user's campaigns, known by a glance at their files. Loading each would slow the start."""

import re
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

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

GLANCE = 1 << 15  # bytes from the top of a file
MOST_RECENT = 30
SCREENFUL = 200  # entries of the journal


class CampaignSummary:
    """What can be told of a campaign without opening it. It may yet turn out to be broken."""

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
        rules = fold(one_line(str(_value(self._top, "rules") or NAMES[0])[:20]))
        day = _value(_top_of(self.folder / GAME), "day")
        return f"{rules}, day {day}" if isinstance(day, int) else rules


def _top_of(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return file.read(GLANCE).decode("utf-8-sig", "replace")
    return ""


def _value(text: str, key: str) -> Any:
    if line := re.search(rf"^[ \t]*{key}[ \t]*(=[^\r\n]*)", text, re.MULTILINE | re.IGNORECASE):
        with suppress(Refusal):
            return parse_toml(f"value {line[1]}", "")["value"]
    return None


def campaigns(settings: Settings) -> list[CampaignSummary]:
    """The last one played comes first."""
    folders = list(map(Path, settings.recent))
    with suppress(OSError):
        folders += sorted(home().absolute().iterdir())
    saved = {
        folder: stamp(folder / GAME) or written
        for folder in folders
        if "\0" not in str(folder) and (written := stamp(folder / CAMPAIGN))
    }
    return [
        CampaignSummary(folder) for folder in sorted(saved, key=saved.__getitem__, reverse=True)
    ]


def open_store(folder: Path, settings: Settings) -> "Store":
    """Open a campaign for play. Damage to the log that the screen will draw is met here."""
    from hexcrawl_tui.store.store import Store

    store = Store(folder, writing=True, ask=settings.ask)
    try:
        list(islice(store.gm_view.log(), SCREENFUL))
    except Refusal:
        store.close()
        raise
    return store


def remember_folder(settings: Settings, folder: Path) -> Settings:
    """The settings, saved, once `folder` has been opened. The data folder's own need no entry."""
    folder = folder.resolve()
    if str(folder) in settings.recent or folder.parent == home().resolve():
        return settings
    with suppress(Refusal, UnicodeError):  # The game matters more than the list.
        change_settings(recent=list(recent := (str(folder), *settings.recent)[:MOST_RECENT]))
        return replace(settings, recent=recent)
    return settings


def short_path(path: Path, room: int = 1000) -> str:
    """With `~` for the user's folder. If it is too long, its end is what is kept."""
    with suppress(ValueError, RuntimeError):
        path = "~" / path.relative_to(Path.home())
    text = one_line(str(path))
    return text if len(text) <= room else ".." + text[len(text) - room + 2 :]
