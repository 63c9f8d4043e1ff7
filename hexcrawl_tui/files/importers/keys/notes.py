"""Reads a note that is about one hex, and is named or tagged with it, as in Obsidian."""

import re
from pathlib import PurePath
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.importers.keys import entries
from hexcrawl_tui.files.importers.keys.draft import KeyDraft
from hexcrawl_tui.files.importers.keys.heads import label_style, loose_hex, split_title
from hexcrawl_tui.files.importers.markdown.blocks import FRONT_MATTER
from hexcrawl_tui.files.importers.result import Source

_PROPERTY = re.compile(r"^([\w -]+):[ \t]*(.*(?:\n[ \t]*- .*)*)", re.M)
_PLACE = re.compile(r"hex(?:[ _-]?(?:id|number|code|coord\w*))?|coord\w*")
_INLINE = re.compile(r"^[-* ]*(?:hex|coord\w*)[*_]*::?[*_]* *(.{1,12})$", re.M | re.I)
_TAG = re.compile(r"(?<![\w/])#?hex(?:es)?[/_-]?(\d{4}|-?\d{1,3}[_-]-?\d{1,3})\b", re.I)


class HexNote(NamedTuple):
    number: str
    name: str
    properties: dict[str, str]
    lines: list[str]

    @property
    def hex(self) -> Hex:
        hex = loose_hex(self.number)
        assert hex
        return hex


def find_note(source: Source, lines: list[str], among_hexes: bool) -> HexNote | None:
    """Find the hex that a note is about. Alone, `1204.md` may as well be a year's."""
    front = FRONT_MATTER.match(source.text)
    pairs = _PROPERTY.findall(front[0]) if front else []
    properties = {fold(key): " ".join(re.findall(r"[^][\s\"']+", value)) for key, value in pairs}
    stem, body = PurePath(source.name).stem, "\n".join(lines)
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    heading = entries.HEADING.fullmatch(lines[first])
    title = heading[2] if heading and len(heading[1]) == 1 else ""
    stated = [properties[key].removeprefix("- ") for key in filter(_PLACE.fullmatch, properties)]
    for x, y in ("xy", ("col", "row"), ("column", "row"), ("hex_x", "hex_y")):
        stated.append(f"{properties.get(x)},{properties.get(y)}")
    stated += _TAG.findall(properties.get("tags", "")) + _INLINE.findall(body[:2000])
    stated += [tag[1] for tag in _TAG.finditer(body) if tag[0].startswith("#")][:1]
    by_name, by_title = split_title(stem), split_title(title)
    if by_name and not re.match(r"0\d{3}|0\d\.\d\d|hex|-?\d+_-?\d+$", stem, re.I):
        is_likely = among_hexes and (len(by_name[0]) != 3 or not by_name[0].isdecimal())
        by_name = by_name if is_likely or by_title else None
    numbers = [by_name[0] if by_name else "", *stated]
    number = next((one for one in numbers if len(one) > 1 and loose_hex(one)), None)
    if number is None or (number.isdecimal() and len(number) < 3):
        return None
    names = [
        properties.get("name") or properties.get("title", ""),
        by_title[1] if by_title else title,
        by_name[1] if by_name else stem,
    ]
    name = next((one for one in names if one and not split_title(one) and "{{" not in one), "")
    return HexNote(number, name, properties, lines[first + 1 :] if title else lines)


def read_hex_note(note: HexNote, draft: KeyDraft) -> None:
    entry = draft.entry(note.hex, entries.from_markdown)
    draft.labels = label_style(note.number)
    entry.add_name(note.name)
    for key, value in note.properties.items():
        if (part := entries.part_called(key)) and part != "name":
            entries.add_field(entry, part, key, value.removeprefix("- "))
    lines = [line for line in note.lines if not (_INLINE.match(line) or _TAG.fullmatch(line))]
    entries.read_body(entry, lines, quotes_aloud=True)
