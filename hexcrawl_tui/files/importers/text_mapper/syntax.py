"""Parses Text Mapper's lines into hexes, paths and definitions."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import dedent
from typing import NamedTuple
from urllib.parse import unquote

from msgspec import Struct

from hexcrawl_tui.basics.hexes import Position
from hexcrawl_tui.basics.text import printable

NumberedLine = tuple[int, str]

_POINT = re.compile(r"(?a)(-?\d{2,9}+)\.(-?\d{2,9}+)(?:\.(\d{2,9}+))?|(-?\d\d)(-?\d\d)(\d\d)?")
_QUOTED = r'["“](?P<text>[^"“”]*+)["”]'
_STRING = re.compile(
    rf"(?:\b(?P<key>[a-z]++)=)?{_QUOTED}\s*+\d*+(?P<moved>(?:\s*+[a-z]++\([^()]*+\))*+)"
)
_FENCE = re.compile(r"(?P<margin>[\s>]*+)(?P<fence>`{3,}+|~{3,}+)\s*+(?P<language>\S*)")
_FILL = re.compile(r"""\bfill[=:]["']?#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b""")
_ID = re.compile(r"""\bid=["']([^"'\s]++)""")
_ENTITY = re.compile(r"&#?\w{1,32};")
_DECLARATION = "# hexcrawl terrain "  # written by our own export; a comment to other programs
_SPELLING = re.compile(rf"# hexcrawl label (?P<exact>\S++) {_QUOTED}")  # the same


class QuotedText(NamedTuple):
    """Quoted text on a hex line, as written."""

    key: str  # `name` in `name="Bridgeford"`
    text: str
    moved: bool  # It has a transform, so it is never the hex's label.


class HexLines(Struct):
    """All that is said of one hex, on however many lines."""

    words: list[str]
    strings: list[QuotedText]


class PathLine(NamedTuple):
    waypoints: list[Position]
    levels: set[int]
    word: str
    label: str


@dataclass
class ParsedMap:
    """Everything that a map's lines state, before their words are interpreted."""

    levels: dict[int, dict[Position, HexLines]] = field(default_factory=dict)
    paths: list[PathLine] = field(default_factory=list)
    includes: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    colours: dict[str, str] = field(default_factory=dict)  # of the map's own backgrounds
    icons: set[str] = field(default_factory=set)  # the map's own
    lineages: dict[str, list[str]] = field(default_factory=dict)  # declared terrains, by word
    spellings: dict[str, str] = field(default_factory=dict)  # of labels drawn with lookalikes
    drawings: list[int] = field(default_factory=list)  # line numbers
    unread: list[int] = field(default_factory=list)  # line numbers


def drawn_text(text: str) -> str:
    """Decode quoted text to what Text Mapper would draw."""
    text = printable(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text.strip()))
    return text if text.strip() else ""


def number_lines(text: str) -> list[NumberedLine]:
    return list(enumerate(dedent(re.sub(r"\r\n?", "\n", text)).split("\n"), 1))


def fenced_maps(lines: Iterable[NumberedLine]) -> Iterator[list[NumberedLine]]:
    """Yield the lines of a note's `text-mapper` blocks, even in a callout or another fence."""
    rest = iter(lines)
    for _, opening in rest:
        if (start := _FENCE.match(opening)) and start["language"].lower() == "text-mapper":
            body = []
            for number, line in rest:
                if (end := _FENCE.match(line)) and end["fence"].startswith(start["fence"]):
                    break
                body.append((number, line.lstrip("> \t") if start["margin"] else line))
            yield body


def parse_map(lines: Iterable[NumberedLine]) -> ParsedMap:
    parsed = ParsedMap()
    for number, line in lines:
        head, rest = _first_word(line)
        if not head or head[0] == "#":
            _read_comment(parsed, line)
        elif line[0].isspace():
            parsed.unread.append(number)
        elif line != head and (points := _points(head)):
            _add_points(parsed, points, rest)
        elif head == "other":
            parsed.drawings.append(number)
        elif not _add_definition(parsed, head, rest):
            parsed.unread.append(number)
    return parsed


def _read_comment(parsed: ParsedMap, line: str) -> None:
    if line.startswith(_DECLARATION):
        word, declared = _first_word(line.removeprefix(_DECLARATION))
        parsed.lineages[word] = [drawn_text(name).lower() for name in re.findall(_QUOTED, declared)]
    elif spelling := _SPELLING.match(line):
        parsed.spellings[spelling["text"]] = unquote(spelling["exact"])


def _first_word(line: str) -> tuple[str, str]:
    words = line.split(None, 1)
    return (words[0], words[1].rstrip()) if len(words) == 2 else (line.strip(), "")


def _points(chain: str) -> list[tuple[int, int, int]]:
    """Parse `0101-0203` as columns, rows and levels. A second `-` in a row is a minus."""
    points, place = [], 0
    while point := _POINT.match(chain, place):
        column, row, level = point.group(1, 2, 3) if point[1] else point.group(4, 5, 6)
        points.append((int(column), int(row), int(level or 0)))
        if point.end() == len(chain):
            return points
        if chain[point.end()] != "-":
            break
        place = point.end() + 1
    return []


def _add_points(parsed: ParsedMap, points: list[tuple[int, int, int]], rest: str) -> None:
    strings = []
    if '"' in rest or "“" in rest:  # Most lines of a large map have no text.
        strings = [
            QuotedText(s["key"] or "", parsed.spellings.get(s["text"], s["text"]), bool(s["moved"]))
            for s in _STRING.finditer(rest)
        ]
    words = (_STRING.sub(" ", rest) if strings else rest).split()
    if len(points) == 1:
        column, row, level = points[0]
        hex = parsed.levels.setdefault(level, {}).setdefault((column, row), HexLines([], []))
        hex.words += words
        hex.strings += [string for string in strings if drawn_text(string.text)] if strings else ()
    else:
        waypoints, levels = [point[:2] for point in points], {point[2] for point in points}
        label = drawn_text(strings[0].text) if strings else ""
        parsed.paths.append(PathLine(waypoints, levels, words[0] if words else "plain", label))


def _add_definition(parsed: ParsedMap, head: str, rest: str) -> bool:
    """Record a line that is not a hex or a path. Return False if it fits no rule."""
    verb, value = _first_word(rest)
    if verb == "attributes":
        fill = _FILL.search(value)
        digits = "".join(digit * (6 // len(fill[1])) for digit in fill[1]) if fill else ""
        parsed.colours[head] = f"#{digits.lower()}" if fill else ""
    elif verb in ("path", "xml", "lib"):
        parsed.icons.add(head)
    elif head.startswith("<"):
        parsed.icons.update(_ID.findall(rest))
    elif head == "include" and verb:
        parsed.includes.append(verb)
    elif head == "option" and verb:
        parsed.options[verb] = value
    else:
        return head in ("text", "label", "glow", "license", "url")
    return True
