"""Reads the lines that format 1 wrote. They hold no ids, and refer to one another by byte offset.

When their words or line ends have been changed, the offsets that they once had are worked out from
the order of those references.
"""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from hexcrawl_tui.files.disk import decoded, stamp, utf_16
from hexcrawl_tui.files.saves import records
from hexcrawl_tui.files.saves.jsonl import FIRST_ID, clean_line, read_saved
from hexcrawl_tui.files.saves.records import HISTORY, JOURNAL, NOWHERE, WORLD, WorldRecord
from hexcrawl_tui.files.saves.upgrades import convert, upgraded_record
from hexcrawl_tui.world.records import WorldChanges


class _References(msgspec.Struct, gc=False):
    """The ids by which a line names itself and others."""

    id: int | None = None
    parent: int = NOWHERE
    redo_to: int = NOWHERE
    after: int = NOWHERE
    pages: tuple[int, ...] = ()


class _RawLine(NamedTuple):
    text: bytes
    refers: _References | None  # None if the line cannot be read

    @property
    def is_old(self) -> bool:
        return self.refers is None or self.refers.id is None


def read_world(folder: Path, extent: records.Format1) -> list[WorldChanges] | None:
    """Read the changes that make up the world. None if the file is not as it was saved."""
    path = folder / WORLD
    if stamp(path)[1:2] != (extent.world,):
        return None
    lines = (read_saved(path, extent.world_from) or b"").splitlines()
    return _parse_changes(lines, path)


def read_world_from_start(folder: Path) -> list[WorldChanges]:
    """Read all the changes in the file, however it has been saved since."""
    lines = [line.text for line in _read(folder / WORLD)[0] if line.is_old]
    return _parse_changes(lines, folder / WORLD) or []


def _parse_changes(lines: list[bytes], path: Path) -> list[WorldChanges] | None:
    with suppress(ValueError, msgspec.DecodeError):
        with suppress(msgspec.ValidationError):
            return list(map(msgspec.json.Decoder(WorldChanges).decode, lines))
        wrapped = ({"after": NOWHERE, "changes": msgspec.json.decode(line)} for line in lines)
        return [convert(upgraded_record(one), WorldRecord, path).changes for one in wrapped]
    return None


class OldLines:
    """The lines of format 1 in a save's history and journal, by the offsets that they had."""

    def __init__(self, folder: Path, header: records.SaveHeader) -> None:
        self._folder = folder
        self._turns, self._page = {header.turn, *header.undone}, header.page

    @cached_property
    def _files(self) -> tuple[list[_RawLine], list[_RawLine]]:
        """Read the history and the journal: of a Git conflict, only the side with more play."""
        history, journal = _read(self._folder / HISTORY), _read(self._folder / JOURNAL)
        side = 1 if len(history[1]) > len(history[0]) else 0
        return history[side], journal[side]

    def history(self) -> dict[int, bytes]:
        """Number the turns. One's parent is the line before it, or else was a parent before."""
        lines = self._files[0]
        old = [line for line in lines if line.is_old]
        parents = [refers.parent for refers in _references(lines)]
        ends = [refers.redo_to for refers in _references(lines)]
        known = _offsets({*parents, *ends, *self._turns})
        ids: list[int] = []
        for number, line in enumerate(old):
            before = ids[-1] if ids else NOWHERE
            expected = before + len(old[number - 1].text) + 1 if ids else 0
            child = old[number + 1].refers if number + 1 < len(old) else None
            if child is None:
                ids.append(_next_offset(known, before, expected, len(line.text) + 1))
            elif child.parent > before:
                ids.append(child.parent)
            else:  # It was undone and nothing refers to it, so it need only keep its order.
                has_room = bisect_right(known, expected) == bisect_right(known, before)
                ids.append(expected if has_room else before + 1)
        return _readable(ids, old)

    def journal(self) -> dict[int, bytes]:
        """Number the journal's records. Nearly always, the history names each of them."""
        history, journal = self._files
        old = [line for line in journal if line.is_old]
        pages = {page for refers in _references(history) for page in refers.pages}
        known = _offsets({*pages, *(one.after for one in _references(journal)), self._page})
        if len(known) == len(old):
            return _readable(known, old)
        ids, expected = [NOWHERE], 0
        for line in old:
            ids.append(_next_offset(known, ids[-1], expected, len(line.text) // 2))
            expected = ids[-1] + len(line.text) + 1
        return _readable(ids[1:], old)


def _next_offset(known: list[int], before: int, expected: int, leeway: int) -> int:
    """Return the first known offset after `before`, or `expected` if that is a later line's."""
    index = bisect_right(known, before)
    return known[index] if index < len(known) and known[index] < expected + leeway else expected


def _offsets(ids: set[int]) -> list[int]:
    return sorted(id for id in ids if NOWHERE < id < FIRST_ID)


def _references(lines: list[_RawLine]) -> Iterator[_References]:
    return (line.refers for line in lines if line.refers)


def _readable(ids: list[int], lines: list[_RawLine]) -> dict[int, bytes]:
    return {id: line.text for id, line in zip(ids, lines, strict=True) if line.refers}


def _read(path: Path) -> tuple[list[_RawLine], list[_RawLine]]:
    """Read a file's lines, as each side of any Git conflict has them."""
    data = read_saved(path) or b""
    ours: list[_RawLine] = []
    theirs: list[_RawLine] = []
    marks = {b"<<<<<<<": [ours], b"|||||||": [], b"=======": [theirs], b">>>>>>>": [ours, theirs]}
    sides, decoder = [ours, theirs], msgspec.json.Decoder(_References)
    for text in map(clean_line, (decoded(data).encode() if utf_16(data) else data).splitlines()):
        if text[:7] in marks:
            sides = marks[text[:7]]
        elif text.startswith(b"{") or text.endswith(b"}"):  # It is a record, or was one.
            line = _RawLine(text, None)
            with suppress(msgspec.DecodeError):
                line = _RawLine(text, decoder.decode(text))
            for side in sides:
                side.append(line)
    return ours, theirs
