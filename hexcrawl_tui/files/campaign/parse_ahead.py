"""Has a second process fill the parse cache for a huge campaign, while the app is being imported.

Nothing depends on it. If it fails, or is not started, the campaign is parsed as it is opened.
"""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.user.folders import cache_folder

MIN_BYTES = 1_000_000  # A smaller file is parsed too soon to be worth a process.


def parse_ahead(folder: Path, meanwhile: Callable[[], object]) -> None:
    """If a campaign seems to need it, have it parsed, call `meanwhile`, and wait for both."""
    if (os.cpu_count() or 1) < 2 or not _is_huge_and_unread(folder / CAMPAIGN):
        return
    from subprocess import DEVNULL, Popen

    command = [sys.executable, "-P", "-m", __name__, str(folder)]
    with suppress(OSError), Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL):
        meanwhile()


def _is_huge_and_unread(path: Path) -> bool:
    """Guess from the files' times, which is far quicker than looking the text up."""
    with suppress(OSError):
        if (status := path.stat()).st_size >= MIN_BYTES:
            entries = cache_folder().glob("*")
            return all(entry.stat().st_mtime < status.st_mtime for entry in entries)
    return False


if __name__ == "__main__":
    gc.disable()
    from hexcrawl_tui.files.campaign.loading import load

    campaign = load(Path(sys.argv[1]))
    os._exit(0)  # The app is waiting, so the campaign is not freed piece by piece.
