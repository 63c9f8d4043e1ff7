"""What is said and kept after an unforeseen error."""

import platform
import sys
import traceback
from datetime import datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.user.folders import home

STATUS = 1


def report_crash(error: BaseException, saved: str) -> None:
    """Write a report, and print three lines, of which `saved` is the second.

    Players may be watching, and an error's own words may quote a secret, so only its kind is said.
    """
    try:
        where = f"A report, which may quote the campaign's secrets, is in {_write(error)}"
    except OSError as failure:
        where = f"No report could be written ({failure.strerror})."
    stopped = f"hexcrawl has stopped on an unforeseen error ({type(error).__name__})."
    print(*map(one_line, (stopped, saved, where)), sep="\n", file=sys.stderr)


def _write(error: BaseException) -> Path:
    try:
        release = version("hexcrawl-tui")
    except PackageNotFoundError:
        release = "(not installed)"
    heading = f"hexcrawl {release}, Python {platform.python_version()}, {sys.platform}\n\n"
    path = home() / f"crash-{datetime.now():%Y%m%d-%H%M%S-%f}.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(heading + "".join(traceback.format_exception(error)), "utf-8", "replace")
    return path
