"""Keeps `stock.jsonl`: a line for each filled hex, each block's situation, and a first province.

Whoever first needs a hex appends it, readers included, so there is no lock. The first line for a
hex is the one that counts, and a line that cannot be read is passed over.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files import STOCK
from hexcrawl_tui.files.disk import decoded, open_file, read_bytes, replace_file, stamp, utf_16
from hexcrawl_tui.files.saves.upgrades import upgraded_record
from hexcrawl_tui.world.specs import HexKey, Situation
from hexcrawl_tui.world.stock import Arrival, Filled, Stock


class _StockLine(msgspec.Struct, omit_defaults=True, gc=False):
    """A hex and its key, a setting and its arrival, or a block and its situation."""

    hex: Hex | None = None
    key: HexKey | None = None
    setting: int | None = None
    arrival: Arrival | None = None
    block: str | None = None
    situation: Situation | None = None


class StockFile(Stock):
    """A `Stock` that is kept in a campaign's folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.path = folder / STOCK
        self._stamp: tuple[int, ...] | None = None  # None until the file is first needed
        self._size, self._is_utf_16 = 0, False
        self._unwritten: list[_StockLine] = []

    @property
    def keys(self) -> Mapping[Hex, HexKey]:
        if self._stamp is None:
            self._read()
        return self._keys

    @property
    def situations(self) -> Mapping[str, Situation]:
        if self._stamp is None:
            self._read()
        return self._situations

    def first_arrival(self, setting: int, made: Arrival) -> Arrival:
        self._read()
        if setting not in self._arrivals:
            self._arrivals[setting] = made
            self._append([_StockLine(setting=setting, arrival=made)])
        return self._arrivals[setting]

    def fill(self, hexes: Iterable[Hex], make: Callable[[Hex], Filled]) -> None:
        self._read()  # Another program may have filled them, from other tables.
        super().fill(hexes, make)

    def _keep(self, filled: Filled) -> None:
        super()._keep(filled)
        self._append(_lines(filled.keys, filled.situations))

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
        self._unwritten += lines
        data = msgspec.json.Encoder().encode_lines(self._unwritten)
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
        data = b""
        with suppress(OSError):
            data = read_bytes(self.path)
        self._stamp, self._size, self._is_utf_16 = now, len(data), bool(utf_16(data))
        lines = list(_readable_lines(data))[::-1]  # so that the first prevails
        keys = {one.hex: one.key for one in lines if one.hex and one.key}
        arrivals = {one.setting: one.arrival for one in lines if one.setting and one.arrival}
        situations = {one.block: one.situation for one in lines if one.block and one.situation}
        self._unwritten = _lines(
            {hex: key for hex, key in self._keys.items() if hex not in keys},
            {block: one for block, one in self._situations.items() if block not in situations},
        )
        self._unwritten += [
            _StockLine(setting=setting, arrival=arrival)
            for setting, arrival in self._arrivals.items()
            if setting not in arrivals
        ]
        self._keys.update(keys)
        self._arrivals.update(arrivals)
        self._situations.update(situations)


def _lines(keys: Mapping[Hex, HexKey], situations: Mapping[str, Situation]) -> list[_StockLine]:
    # A situation goes first, so that a write which is cut short leaves no key without it.
    first = [_StockLine(block=block, situation=one) for block, one in situations.items()]
    return first + [_StockLine(hex, key) for hex, key in keys.items()]


def _readable_lines(data: bytes) -> Iterator[_StockLine]:
    decoder = msgspec.json.Decoder(_StockLine)
    # Each line is decoded alone, so that one torn in mid-character cannot spoil the others.
    for line in (decoded(data).encode() if utf_16(data) else data).splitlines():
        with suppress(ValueError):
            try:
                yield decoder.decode(decoded(line))
            except msgspec.ValidationError:
                yield _upgraded(decoded(line))


def _upgraded(line: str) -> _StockLine:
    """Read a line whose arrival holds changes to the world in an older shape."""
    data = msgspec.json.decode(line, type=dict[str, object])
    if isinstance(arrival := data.get("arrival"), dict):
        data["arrival"] = upgraded_record(arrival)
    return msgspec.convert(data, _StockLine)
