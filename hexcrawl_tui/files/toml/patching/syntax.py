"""Where things begin and end in TOML text. What they mean is left to the parser."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import rtoml

from hexcrawl_tui.basics.errors import Refusal

_QUOTED = r""""[^"\\\n]*+(?:\\.[^"\\\n]*+)*"|'[^']*+'"""
_STRING = (
    r'"""[^"\\]*+(?:(?:\\[\s\S]|"(?!""))[^"\\]*+)*"{3,5}|'
    r"'''[^']*+(?:'(?!'')[^']*+)*'{3,5}|" + _QUOTED
)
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


class Member(NamedTuple):
    """A `key = value`, or an item of an array, which has no key."""

    key: str
    start: int
    value: int
    end: int


def entries(text: str, at: int) -> Iterator[Member]:
    """The members of a table from `at`, as far as the next header or the closing brace."""
    return _members(_ENTRY, text, at)


def inside(text: str, opening: int) -> Iterator[Member]:
    """The members of the array or inline table that opens at `opening`."""
    return _members(_ITEM if text[opening] == "[" else _ENTRY, text, opening + 1)


def _members(pattern: re.Pattern[str], text: str, at: int) -> Iterator[Member]:
    while found := pattern.match(text, at):
        value, at = found.span("value")
        if text[value] in "[{":
            at = _closed(text, value)
        yield Member(found["key"], found.start("key"), value, at)


def next_header(text: str, at: int) -> int:
    """Where the line of the next header starts, or the end of the text."""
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
    """Just past the bracket that closes the one at `at`."""
    depth = 0
    while at < len(text) and text[at] in "[]{}":
        depth += 1 if text[at] in "[{" else -1
        if not depth:
            return at + 1
        at = _next_bracket(text, at + 1)
    raise unreadable()


def unreadable() -> Refusal:
    return Refusal("The file is not valid TOML. Mend it in a text editor, then try again.")


def line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def line_end(text: str, at: int) -> int:
    """Just past the end of the line."""
    return text.find("\n", at) + 1 or len(text)


def indent(text: str, at: int) -> str:
    line = text[line_start(text, at) : at]
    return line[: len(line) - len(line.lstrip())]


def parsed(source: str) -> Any:
    """The value that `source` spells."""
    try:
        return rtoml.loads("value = " + source.replace("\r\n", "\n"))["value"]
    except rtoml.TomlParsingError:
        raise unreadable() from None
