"""Prints results, progress and crashes. No control character reaches the terminal."""

import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec

from hexcrawl_tui.basics.text import one_line, printable


def say(lines: Iterable[str]) -> None:
    sys.stdout.write(printable("".join(f"{line}\n" for line in lines)))


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def say_json(data: object) -> None:
    say([msgspec.json.format(msgspec.json.encode(data), indent=2).decode()])


def show_progress(stage: str, done: float) -> None:
    """Show progress on one line of a terminal, and clear it when `done` is 1."""
    if sys.stderr.isatty():
        text = f"{stage} {done:.0%}" if done < 1 else ""
        print(f"\r{text:60}\r", end="", file=sys.stderr, flush=True)


def report_crash(error: BaseException, saved: str) -> None:
    """Write a report, and print three lines, of which `saved` is the second.

    Players may be watching, and an error's own words may quote a secret, so only its kind is said.
    """
    try:
        where = f"A report, which may quote the campaign's secrets, is in {_write_report(error)}"
    except OSError as failure:
        where = f"No report could be written ({failure.strerror})."
    stopped = f"hexcrawl has stopped on an unforeseen error ({type(error).__name__})."
    warn("\n".join(map(one_line, (stopped, saved, where))))


def _write_report(error: BaseException) -> Path:
    import platform
    import traceback
    from datetime import datetime
    from importlib.metadata import PackageNotFoundError, version

    from hexcrawl_tui.files.user.folders import home

    try:
        release = version("hexcrawl-tui")
    except PackageNotFoundError:
        release = "(not installed)"
    heading = f"hexcrawl {release}, Python {platform.python_version()}, {sys.platform}\n\n"
    path = home() / f"crash-{datetime.now():%Y%m%d-%H%M%S-%f}.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(heading + "".join(traceback.format_exception(error)), "utf-8", "replace")
    return path
