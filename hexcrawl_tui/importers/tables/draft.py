"""A table as its file has it, before its numbers and wording are mended."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hexcrawl_tui.text import listing

Span = tuple[int, int]


@dataclass(slots=True)
class Entry:
    text: str
    span: Span | None = None
    weight: int = 1  # counts only where there are no spans
    note: str = ""
    perception: int | None = None
    once: bool = False


@dataclass
class Draft:
    name: str
    entries: list[Entry]
    dice: str = ""  # as stated, right or wrong
    about: str = ""
    column: str = ""  # its heading, if it is one column of several
    aliases: list[str] = field(default_factory=list)


def quoted(text: str) -> str:
    """A user's words, short enough for a report."""
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def some(items: Sequence[object], most: int = 5) -> str:
    """`a, b, c and 7 more`."""
    rest = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listing([*map(str, items[:most]), *rest])
