"""Printing. Nothing that a terminal would obey gets through."""

import sys
from collections.abc import Iterable

import msgspec

from hexcrawl_tui.basics.text import printable


def say(lines: Iterable[str]) -> None:
    sys.stdout.write(printable("".join(f"{line}\n" for line in lines)))


def say_json(data: object) -> None:
    say([msgspec.json.format(msgspec.json.encode(data), indent=2).decode()])


def show_progress(stage: str, done: float) -> None:
    """On one line of a terminal, which is cleared at the end."""
    if sys.stderr.isatty():
        text = f"{stage} {done:.0%}" if done < 1 else ""
        print(f"\r{text:60}\r", end="", file=sys.stderr, flush=True)
