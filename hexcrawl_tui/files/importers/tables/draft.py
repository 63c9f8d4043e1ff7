"""A table as its file has it, before its numbers and wording are mended."""

from dataclasses import dataclass, field

from hexcrawl_tui.basics.tables.ranges import Span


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
    column: str = ""  # the heading of its results
    whole: bool = False  # Its rows join several columns.
    hinted: bool = False  # The dice are from a title or a sentence, and may be about other things.
    rolls_again: bool = False  # Its own program throws again on a total that has no row.
    aliases: list[str] = field(default_factory=list)
