"""A table as its file has it, before its numbers and wording are mended."""

from dataclasses import dataclass, field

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
