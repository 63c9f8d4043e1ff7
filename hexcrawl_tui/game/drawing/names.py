"""Writes names whole beside their hexes, each where it hides the least."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.game.drawing.shapes import Cell
from hexcrawl_tui.game.drawing.sprites import NEVER

_WIDEST, _MOST_LINES = 22, 3  # A name that is longer than these allow is really a description.
_LINE_COST = 5  # of each line after the first


class Name(NamedTuple):
    text: str
    role: str
    at: Cell  # the mark that it belongs to

    def reach(self) -> tuple[Cell, Cell]:
        """Give the first and last cells of an area outside which it is never written."""
        (x, y), across = self.at, min(cell_len(self.text), 2 * _WIDEST) + 3
        return (x - across, y - _MOST_LINES), (x + across, y + _MOST_LINES)


class Written(NamedTuple):
    """A line of a name, in its place on a line of the map."""

    x: int
    text: str
    role: str


def place_names(
    names: Iterable[Name], costs: dict[Cell, int], columns: range, rows: range
) -> dict[int, list[Written]]:
    """Place names in an area, in order, and list them by line, from the left.

    `costs` is that of hiding each cell, and is added to. A name with no room is left out.
    """
    placed: dict[int, list[Written]] = {}
    for name in names:
        least, best = NEVER, None
        for cost, lines in _places(name, columns, rows):
            if cost < least:
                for x, y, width, _ in lines:
                    cost += sum([costs.get((x + n, y), 0) for n in range(width)])
                if cost < least:
                    least, best = cost, lines
        for x, y, width, text in best or ():
            placed.setdefault(y, []).append(Written(x, text, name.role))
            costs.update({(x + n, y): NEVER for n in range(-1, width + 1)})
    return {y: sorted(line) for y, line in placed.items()}


def _places(
    name: Name, columns: range, rows: range
) -> Iterator[tuple[int, list[tuple[int, int, int, str]]]]:
    """Yield each place for a name: its cost, and each line's x, y, width and text."""
    x, y = name.at
    for lines in _wrappings(name.text):
        wide, tall = max(width for width, _ in lines), len(lines)
        middle = min(max(x - wide // 2, columns.start), columns.stop - wide)
        below, above, level = y + 1, y - tall, y - (tall - 1) // 2
        for cost, left, top in (
            (0, middle, below),
            (2, middle, above),
            (5, x + 2, level),
            (5, x - 1 - wide, level),
            (6, x + 1, below),
            (6, x - wide, below),
            (7, x + 1, above),
            (7, x - wide, above),
            (9, x + 3, level),
            (9, x - 2 - wide, level),
        ):
            if (
                left in columns
                and left + wide <= columns.stop
                and rows.start <= top <= rows.stop - tall
            ):
                yield (
                    cost + _LINE_COST * (tall - 1),
                    [
                        (left + (wide - w) // 2, top + n, w, text)
                        for n, (w, text) in enumerate(lines)
                    ],
                )


@lru_cache(maxsize=1024)
def _wrappings(name: str) -> list[tuple[tuple[int, str], ...]]:
    """List the ways to break a name between its words, with the width of each line."""
    text = one_line(name[:200])
    ways = [wrap(text, _WIDEST, max_lines=_MOST_LINES, placeholder="...", break_on_hyphens=False)]
    if len(text) <= _WIDEST:
        ways.append(wrap(text, len(text) * 2 // 3 + 1, break_long_words=False))
    return list(dict.fromkeys(tuple((cell_len(one), one) for one in way) for way in ways if way))
