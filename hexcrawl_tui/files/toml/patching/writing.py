"""Spells new values as a careful person would."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from hexcrawl_tui.files.toml.literals import given, inline, key
from hexcrawl_tui.files.toml.patching.document import Block
from hexcrawl_tui.files.toml.patching.paths import Names, child
from hexcrawl_tui.files.toml.typed import KeyPath

WIDTH = 100
SHORT_LINE = 80  # A value no longer than this fits beside its key.
INDENT = "  "
_NAMED_TABLES = (("hexes",), ("regions",), ("tables",), ("terrains",), ("house",))
_SMALL = 12  # Items no longer than this, such as hexes, share their lines.
_LINE = re.compile(rf".{{1,{WIDTH - 4}}}(?:$| (?=\S))|.+?(?:$| (?=\S))")
_PRINTABLE = bytes(range(32, 127)) + bytes(range(128, 256)) + b"\n\t"


def spelling(value: Any, margin: str = "", was: str = "") -> str:
    """A value that may take several lines. Text keeps the quotes that it `was` written in."""
    if isinstance(value, list | tuple):
        return array([inline(item) for item in value], margin)
    if not isinstance(value, str):
        return inline(value)
    if "\n" in value or was.startswith("'''"):
        return literal(value, was) or _paragraphs(value)
    long_line = len(was) > WIDTH and "\n" not in was
    if len(value) > SHORT_LINE and not long_line:
        return _paragraphs(value)
    return one_line(value, was)


def one_line(value: Any, was: str) -> str:
    if isinstance(value, str) and was[:1] == "'" and "'" not in value and value.isprintable():
        return f"'{value}'"
    return inline(value)


def literal(text: str, was: str) -> str | None:
    """`text` between triple apostrophes, if it was so written and needs no escapes."""
    if not was.startswith("'''") or text.encode().translate(None, _PRINTABLE):
        return None
    if "'" in text and "'''" in text:
        return None
    own_line = was[3:4] in "\r\n" or text.startswith("\n")
    return "'''" + "\n" * own_line + text + "'''"


def _paragraphs(text: str) -> str:
    """A multi-line string. A backslash carries a long line on to the next."""
    lines = [inline(line)[1:-1] for line in text.split("\n")]
    # Every quote has been escaped, but only the third in a row needs to be.
    lines = [line.replace('\\"', '"').replace('"""', '""\\"') for line in lines]
    return '"""\n' + "\n".join("\\\n".join(_LINE.findall(line)) for line in lines) + '"""'


def array(items: Sequence[str], margin: str) -> str:
    """Items that are already spelt: on one line if they are few, and tables one to a line."""
    line = f"[{', '.join(items)}]"
    if len(line) <= SHORT_LINE and not any(item[0] == "{" for item in items):
        return line
    longest = max(map(len, items))
    each = (WIDTH - len(margin + INDENT)) // (longest + 2) if longest <= _SMALL else 1
    rows = (", ".join(items[at : at + each]) for at in range(0, len(items), each))
    return "[\n" + "".join(f"{margin}{INDENT}{row},\n" for row in rows) + margin + "]"


def entry(name: str, path: KeyPath, value: Any, margin: str = "") -> str:
    """A `key = value` line. `name` is already spelt."""
    was = "'''\n" if path == ("map", "terrain") else ""
    return f"{margin}{name} = {spelling(value, margin, was)}\n"


def has_header(path: KeyPath, value: Any) -> bool:
    """Whether a new value is written under a header of its own."""
    if isinstance(value, dict):
        return len(path) == 1 or path[:-1] in _NAMED_TABLES
    listed = path in (("party",), ("rumours",), ("events",), ("house", "steps"))
    return listed and bool(value) and all_tables(value)


def all_tables(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, dict) for item in value)


def blocks(path: KeyPath, names: Names, value: Any) -> Iterator[Block]:
    """A table, or an array of tables, under headers."""
    if not isinstance(value, dict):
        for index, item in enumerate(value):
            yield from blocks((*path, index), names, item)
        return
    lines: list[str] = []
    below: list[Block] = []
    for name, inner in given(value):
        if has_header(place := child(path, name), inner):
            below += blocks(place, (*names, key(name)), inner)
        else:
            lines.append(entry(key(name), place, inner))
    if lines or not below:
        yield header(path, names, "".join(lines))
    yield from below


def header(path: KeyPath, names: Names, lines: str) -> Block:
    brackets = 2 if isinstance(path[-1], int) else 1
    title = "[" * brackets + ".".join(names) + "]" * brackets
    return Block(path, names, f"{title}\n{lines}", len(title))
