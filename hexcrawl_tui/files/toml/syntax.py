"""Finds where things begin and end in TOML text, and which keys mean the same.

A canonical path spells each key as the campaign's reader takes it, so that `[Hexes.C2]` and
`[hexes."0302"]` have the same one.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import rtoml

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import fold, snake_case
from hexcrawl_tui.files.toml.reading import KeyPath

KeyNames = tuple[str, ...]  # the parts of a dotted key as written, quotes and all

_QUOTED = r""""[^"\\\n]*+(?:\\.[^"\\\n]*+)*"|'[^']*+'"""
_LONG_STRING = (
    r'"""[^"\\]*+(?:(?:\\[\s\S]|"(?!""))[^"\\]*+)*"{3,5}|'
    r"'''[^']*+(?:'(?!'')[^']*+)*'{3,5}"
)
_STRING = f"{_LONG_STRING}|{_QUOTED}"
_NAME = rf"[\w-]++|{_QUOTED}"
_KEY = rf"(?:{_NAME})(?:[ \t]*+\.[ \t]*+(?:{_NAME}))*"
_SCALAR = rf"""{_STRING}|[^\s"'#,\[\]{{}}]++(?: \d[^\s#,\]}}]*+)?"""  # a date may have a space
GAP = r"\s*+(?:#[^\n]*+\s*+)*"  # white space and comments

NAME = re.compile(_NAME)
HEADER = re.compile(rf"[ \t]*+\[(\[?)[ \t]*+({_KEY})[ \t]*+\]\]?")
_ENTRY = re.compile(rf"{GAP}(?:,{GAP})?(?P<key>{_KEY})[ \t]*+=[ \t]*+(?P<value>{_SCALAR}|[\[{{])")
_ITEM = re.compile(rf"{GAP}(?:,{GAP})?(?P<key>)(?P<value>{_SCALAR}|[\[{{])")
_PLAIN = r"""[^\[\]{}"'#]*+"""
_TO_BRACKET = re.compile(rf"{_PLAIN}(?:(?:{_STRING}|#[^\n]*+){_PLAIN})*")
_OUTSIDE_STRINGS = re.compile(
    rf"""(?:[^"'#]++|#[^\n]*+|{_LONG_STRING}|(?!"{{3}}|'{{3}})(?:{_QUOTED}))*+"""
)


class MemberSpan(NamedTuple):
    """The offsets of a `key = value`, or of an item of an array, which has no key."""

    key: str
    start: int
    value: int  # where the value starts
    end: int


def entries(text: str, at: int) -> Iterator[MemberSpan]:
    """Yield the members of a table from `at`, as far as the next header or the closing brace."""
    return _members(_ENTRY, text, at)


def inside(text: str, opening: int) -> Iterator[MemberSpan]:
    """Yield the members of the array or inline table that opens at `opening`."""
    return _members(_ITEM if text[opening] == "[" else _ENTRY, text, opening + 1)


def _members(pattern: re.Pattern[str], text: str, at: int) -> Iterator[MemberSpan]:
    while found := pattern.match(text, at):
        value, at = found.span("value")
        if text[value] in "[{":
            at = _closed(text, value)
        yield MemberSpan(found["key"], found.start("key"), value, at)


def next_header(text: str, at: int) -> int:
    """Find where the line of the next header starts, or else the end of the text."""
    while (at := _next_bracket(text, at)) < len(text):
        line = line_start(text, at)
        if text[at] == "[" and not text[line:at].strip():
            return line
        at = _closed(text, at)
    return at


def _next_bracket(text: str, at: int) -> int:
    found = _TO_BRACKET.match(text, at)
    return found.end() if found else at


def _closed(text: str, at: int) -> int:
    """Find the offset just past the bracket that closes the one at `at`."""
    depth = 0
    while at < len(text) and text[at] in "[]{}":
        depth += 1 if text[at] in "[{" else -1
        if not depth:
            return at + 1
        at = _next_bracket(text, at + 1)
    raise unreadable()


def is_in_string(text: str, at: int) -> bool:
    return not _OUTSIDE_STRINGS.fullmatch(text, 0, at)


def unreadable() -> Refusal:
    return Refusal("The file is not valid TOML. Mend it in a text editor, then try again.")


def line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def line_end(text: str, at: int) -> int:
    """Find the offset just past the end of the line."""
    return text.find("\n", at) + 1 or len(text)


def indent(text: str, at: int) -> str:
    """Return the white space with which the line begins."""
    line = text[line_start(text, at) : at]
    return line[: len(line) - len(line.lstrip())]


def parse_value(source: str) -> Any:
    """Parse the text of one value."""
    try:
        return rtoml.loads("value = " + source.replace("\r\n", "\n"))["value"]
    except rtoml.TomlParsingError:
        raise unreadable() from None


def child(table: KeyPath, key: str | int) -> KeyPath:
    """Extend a table's canonical path by one key."""
    if isinstance(key, int) or table == ("map", "legend"):  # `m` and `M` are two terrains
        return (*table, key)
    if table == ("hexes",):
        with suppress(Refusal):
            return (*table, parse_hex(key))
    if table[:1] == ("party",):
        return (*table, snake_case(key))  # `animal handling` is read as `animal_handling`
    return (*table, fold(key))


def canonical(path: KeyPath, table: KeyPath = ()) -> KeyPath:
    for key in path:
        table = child(table, key)
    return table


@lru_cache(maxsize=1 << 15)
def follow(table: KeyPath, key: str) -> tuple[KeyPath, KeyNames]:
    """Return the canonical path to which a dotted key leads from a table, and the key's parts."""
    names = tuple(NAME.findall(key))
    return canonical(tuple(map(_unquoted, names)), table), names


def _unquoted(name: str) -> str:
    if name[0] not in "\"'":
        return name
    return str(parse_value(name)) if "\\" in name else name[1:-1]


def within(path: KeyPath, table: KeyPath) -> bool:
    return path[: len(table)] == table


def depth(path: KeyPath) -> int:
    """Count the names that a header for `path` has."""
    return sum(isinstance(key, str) for key in path)
