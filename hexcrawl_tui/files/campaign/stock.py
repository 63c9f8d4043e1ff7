"""Keeps `stock.jsonl`: a line for each filled hex, each block's situation, and a first province.

Whoever first needs a hex appends it, readers included, so there is no lock. The first line for a
hex is the one that counts, and a line that cannot be read is passed over. A line is decoded only
when it is wanted.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

import msgspec

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.lazy import LazyMapping
from hexcrawl_tui.files import STOCK
from hexcrawl_tui.files.disk import decoded, open_file, read_bytes, replace_file, stamp, utf_16
from hexcrawl_tui.files.saves.upgrades import upgraded_record
from hexcrawl_tui.world.specs import HexKey, Situation
from hexcrawl_tui.world.stock import Arrival, Filled, Stock

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


class _StockLine(msgspec.Struct, omit_defaults=True, gc=False):
    """A hex and its key, a setting and its arrival, or a block and its situation."""

    hex: Hex | None = None
    key: HexKey | None = None
    setting: int | None = None
    arrival: Arrival | None = None
    block: str | None = None
    situation: Situation | None = None


class _Heading(msgspec.Struct, gc=False):
    """What a line is about."""

    hex: Hex | None = None
    setting: int | None = None
    block: str | None = None


class _Filed(LazyMapping[K, V]):
    """One field of the lines about each thing, from the first of them that can be read."""

    sources: dict[K, list[bytes]]

    def __init__(self, field: str) -> None:
        super().__init__({}, partial(_first_readable, attrgetter(field)))

    def add(self, key: K, line: bytes) -> None:
        self.sources.setdefault(key, []).append(line)

    def __contains__(self, key: object) -> bool:
        try:
            return key in self.sources and bool(self[key])
        except KeyError:
            return False

    def __iter__(self) -> Iterator[K]:
        return filter(self.__contains__, self.sources)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def lines_lost_from(self, newer: "_Filed[K, V]") -> list[bytes]:
        changed = (key for key, lines in self.sources.items() if lines != newer.sources.get(key))
        lost = (key for key in changed if key in self and key not in newer)
        return [line for key in lost for line in self.sources[key]]


class _Lines:
    """The lines of a stock file, by what they are about."""

    def __init__(self) -> None:
        self.keys = _Filed[Hex, HexKey]("key")
        self.situations = _Filed[str, Situation]("situation")
        self.arrivals = _Filed[int, Arrival]("arrival")

    def add(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            heading = _decode(line, _Heading) or _Heading()
            if heading.hex:
                self.keys.add(heading.hex, line)
            if heading.block:
                self.situations.add(heading.block, line)
            if heading.setting:
                self.arrivals.add(heading.setting, line)

    def lost_from(self, newer: "_Lines") -> list[bytes]:
        return [
            *self.situations.lines_lost_from(newer.situations),
            *self.keys.lines_lost_from(newer.keys),
            *self.arrivals.lines_lost_from(newer.arrivals),
        ]


class StockFile(Stock):
    """A `Stock` that is kept in a campaign's folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.path = folder / STOCK
        self._stamp: tuple[int, ...] | None = None  # None until the file is first needed
        self._size, self._is_utf_16 = 0, False
        self._lines = _Lines()
        self._unwritten: list[bytes] = []

    @property
    def _known(self) -> _Lines:
        if self._stamp is None:
            self._read()
        return self._lines

    @property
    def keys(self) -> Mapping[Hex, HexKey]:
        return self._known.keys

    @property
    def situations(self) -> Mapping[str, Situation]:
        return self._known.situations

    @property
    def blocks(self) -> Iterable[str]:
        return self._known.situations.sources

    @property
    def arrivals(self) -> Mapping[int, Arrival]:
        self._read()
        return self._lines.arrivals

    def first_arrival(self, setting: int, made: Arrival) -> Arrival:
        if setting not in self.arrivals:
            self._append([_StockLine(setting=setting, arrival=made)])
        return self.arrivals.get(setting, made)

    def fill(self, hexes: Iterable[Hex], make: Callable[[Hex], Filled]) -> None:
        self._read()  # Another program may have filled them, from other tables.
        super().fill(hexes, make)

    def _keep(self, filled: Filled) -> None:
        # A situation goes first, so that a write which is cut short leaves no key without it.
        first = [_StockLine(block=block, situation=one) for block, one in filled.situations.items()]
        self._append(first + [_StockLine(hex, key) for hex, key in filled.keys.items()])

    def save(self) -> None:
        """Append the lines that could not be written before, or that the file has since lost."""
        if self._unwritten:
            self._append([])

    def move(self, folder: Path) -> None:
        """Switch to another folder, and write there all that has been filled."""
        self._read()
        self.path, self._stamp = folder / STOCK, None
        self._read()
        self.save()

    def _append(self, lines: list[_StockLine]) -> None:
        """Append lines to the file. If it cannot be written, they wait in memory."""
        encoded = [msgspec.json.encode(line) for line in lines]
        self._lines.add(encoded)
        self._unwritten += encoded
        data = b"\n".join([*self._unwritten, b""])
        with suppress(OSError):
            if self._is_utf_16:  # What is appended is UTF-8, so the rest must be too.
                replace_file(self.path, decoded(read_bytes(self.path)).encode())
                self._is_utf_16 = False
            with open_file(self.path, "a+b") as file:
                file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
                torn = file.read(1) not in (b"", b"\n")
                self._size += file.write(b"\n" + data if torn else data)
            self._unwritten = []
            if self.path.stat().st_size == self._size:
                self._stamp = stamp(self.path)  # Nobody else has written.
            self._read()  # Another program's line for the same hex may have come first.

    def _read(self) -> None:
        """Read the file if it has changed, and note which lines it has lost."""
        if (now := stamp(self.path)) == self._stamp:
            return
        found, self._stamp, self._size, self._is_utf_16 = _Lines(), now, 0, False
        with suppress(OSError), open_file(self.path, "rb") as file:
            self._is_utf_16 = bool(utf_16(file.read(2)))
            file.seek(0)
            # Each line is decoded alone, so that one torn in mid-character cannot spoil the others.
            lines = BytesIO(decoded(file.read()).encode()) if self._is_utf_16 else file
            found.add(part for line in lines for part in line.rstrip().split(b"\r"))
            self._size = file.tell()
        self._unwritten = self._lines.lost_from(found)
        found.add(self._unwritten)
        self._lines, self.version = found, self.version + 1


def _decode(line: bytes, kind: type[T]) -> T | None:
    """Decode a line, in whichever encoding an editor has left it. None if it cannot be read."""
    try:
        return msgspec.json.decode(line, type=kind)
    except ValueError:
        pass
    with suppress(ValueError):
        data = msgspec.json.decode(decoded(line), type=dict[str, object])
        if isinstance(arrival := data.get("arrival"), dict):
            data["arrival"] = upgraded_record(arrival)  # Its changes may be in an older shape.
        return msgspec.convert(data, kind)
    return None


def _first_readable(field: Callable[[_StockLine], V | None], lines: list[bytes]) -> V:
    for line in lines:
        if (read := _decode(line, _StockLine)) and (value := field(read)):
            return value
    raise KeyError
