"""Writes new rows of terrain into the old text, so that the writer's spacing stays."""

import re
from collections.abc import Sequence

from hexcrawl_tui.files.toml import syntax, writing

_NO_SPACES = str.maketrans("", "", " \t\r")
_MARK = re.compile(r"[^ \t\r]")
_BLANK_LINE = re.compile("\n\n")
_SAMPLE = 8  # rows that are compared to find how far a grown map has moved down


def redrawn(source: str, terrain: str, inline: bool) -> str:
    """Respell the TOML string `source` with the rows of `terrain`."""
    plain = source.startswith("'''")
    old = source[3:-3].removeprefix("\n") if plain else syntax.parse_value(source)
    if not isinstance(old, str) or not old.strip():
        return writing.inline(terrain) if inline else writing.spell(terrain, was=writing.LITERAL)
    if (text := _respaced(old, terrain)) == old:
        return source
    if inline and "\n" not in source:
        return writing.inline(text)
    outgrown = "\n" in text and "\n" not in source
    return writing.spell(text, was=writing.LITERAL if outgrown else source)


def _respaced(old: str, terrain: str) -> str:
    """Put the rows of `terrain` in place of those of `old`, spaced as they were."""
    if _is_bare(old) and _is_bare(terrain):
        return terrain
    lines, bare = old.split("\n"), _rows_without_spaces(old)
    places = [at for at, row in enumerate(bare) if row]
    was, rows = [bare[at] for at in places], list(filter(None, _rows_without_spaces(terrain)))
    down = _rows_added_above(was, rows)

    def written(index: int) -> str:
        # A new row copies one an even number of rows away, since rows may be staggered.
        like = min(max(index, index % 2), len(was) - 1 - (index - len(was) + 1) % 2)
        return _spaced_like(lines[places[max(like, 0)]], rows[index + down])

    above = [written(index) for index in range(-down, 0)]
    below = [written(index) for index in range(len(was), len(rows) - down)]
    kept = min(len(was), len(rows))
    for index in range(kept):
        if was[index] != rows[index + down]:
            lines[places[index]] = written(index)
    lines[places[kept - 1] + 1 if kept else places[0] : places[-1] + 1] = below
    lines[places[0] : places[0]] = above
    return "\n".join(lines)


def _is_bare(text: str) -> bool:
    """Say whether a text is nothing but rows, each with its line end."""
    has_blank_line = text.startswith("\n") or _BLANK_LINE.search(text)
    return text.endswith("\n") and not (has_blank_line or _is_spaced(text))


def _is_spaced(text: str) -> bool:
    return " " in text or "\t" in text or "\r" in text


def _rows_without_spaces(text: str) -> list[str]:
    return (text.translate(_NO_SPACES) if _is_spaced(text) else text).split("\n")


def _rows_added_above(was: Sequence[str], rows: Sequence[str]) -> int:
    sample = range(0, len(was), len(was) // _SAMPLE + 1)
    if len(rows) <= len(was):
        return 0
    return max(
        range(len(rows) - len(was) + 1),
        key=lambda down: sum(was[index] in rows[index + down] for index in sample),
    )


def _spaced_like(line: str, row: str) -> str:
    """Give `row` the spaces of `line`."""
    first, *between, last = _MARK.split(line)
    between += [between[-1] if between else ""] * (len(row) - len(between))
    return first + "".join(map(str.__add__, row[:-1], between)) + row[-1] + last
