"""Lines of text in parts, each styled by a role. None is markup, so users' text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from textual.strip import Strip

from hexcrawl_tui.basics.text import printable
from hexcrawl_tui.screen.paint import Paint

Part = tuple[str, str]  # text and role
Line = tuple[Part, ...]
_WORD = re.compile(r"\n| +|[^ \n]+")


def length(parts: Iterable[Part]) -> int:
    return _width("".join([text for text, _ in parts]))


def _width(text: str) -> int:
    """Count a text's cells. Most text is plain, and is not worth looking up."""
    return len(text) if text.isascii() and text.isprintable() else cell_len(text)


def wrapped(parts: Iterable[Part], width: int, indent: int = 0, most: int = 400) -> list[Line]:
    """Wrap parts into at most `most` lines. Those after the first are indented."""
    indent = min(indent, width // 2)
    lines: list[list[Part]] = [[]]
    room = width
    for text, role in parts:
        text = printable(text[: most * width])
        fits = "\n" not in text and _width(text) <= room
        for word in [text] if fits else _words(text, max(width - indent, 2)):
            if word == "\n" or (size := _width(word)) > room:
                if len(lines) == most:
                    return [tuple(line) for line in lines]
                lines.append([(" " * indent, "text")])
                room = width - indent
                if word.isspace():
                    continue
            line = lines[-1]
            line.append((line.pop()[0] + word if line and line[-1][1] == role else word, role))
            room -= size
    return [tuple(line) for line in lines]


def _words(text: str, width: int) -> Iterator[str]:
    for word in _WORD.findall(text):
        yield from chop_cells(word, width) if 2 * len(word) > width else (word,)


def spread(
    left: Sequence[Part], right: Sequence[Part], width: int, fill: str = " ", role: str = "edge"
) -> Line:
    """Put parts at both ends of a line, with `fill` between. If both do not fit, the right goes."""
    if (gap := width - length(left) - length(right)) < 1:
        gap, right = width - length(left), ()
    return (*left, (fill * gap, role), *right)


def heading(title: str, width: int, note: str = "") -> Line:
    """A title and a rule, with any note at the right."""
    return spread([(f"{title} ", "title")], [(f" {note}", "dim")] if note else [], width, "─")


def fitted(line: Iterable[Part], width: int) -> Line:
    """Pad or cut a line to exactly `width` cells. One that is cut ends in dots."""
    parts, room = [], width
    for text, role in line:
        text = printable(text[: 4 * width]).replace("\n", " ")
        if too_long := _width(text) > room:
            text = text.rstrip()
            if cell_len(text) > room:
                text = (chop_cells(text, room - 2)[0] if room > 3 else "") + ".."[: max(room, 0)]
        parts.append((text, role))
        room -= _width(text)
        if too_long:
            break
    return (*parts, (" " * room, "text"))


@lru_cache(maxsize=512)  # The log draws the same lines again, a row higher.
def strip(line: Line, width: int, paint: Paint, on: str = "background") -> Strip:
    return Strip(
        [Segment(text, paint.style(role, on)) for text, role in fitted(line, width)], width
    )
