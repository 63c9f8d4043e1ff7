"""`stock.jsonl`: a line for each hex that the seed has filled.

Whoever first needs a hex appends it, readers included, so there is no lock. The first line for a
hex is the one that counts, and a line that cannot be read is passed over.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.sheets import Key
from hexcrawl_tui.model.stock import Stock
from hexcrawl_tui.storage.files import stamp

STOCK = "stock.jsonl"


class _Filled(msgspec.Struct, gc=False):
    hex: Hex
    key: Key


class StockFile(Stock):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.path = folder / STOCK
        self._stamp: tuple[int, ...] | None = None  # None until the file is first needed
        self._size = 0
        self._unwritten: set[Hex] = set()

    @property
    def keys(self) -> Mapping[Hex, Key]:
        if self._stamp is None:
            self._read()
        return self._keys

    def fill(self, hexes: Iterable[Hex], make: Callable[[Hex], Key]) -> None:
        self._read()  # Another program may have filled them, from other tables.
        new = {hex: make(hex) for hex in hexes if hex not in self._keys}
        self._keys.update(new)
        self._unwritten.update(new)
        if self._unwritten:
            self._write()

    def save(self) -> None:
        """Even an empty file is made: it shows that this campaign stores what it fills."""
        if not self.on_hold and (self._unwritten or not self.path.exists()):
            self._write()

    def move(self, folder: Path) -> None:
        """Go on in another folder, which gets all that has been filled."""
        self._read()
        self.path, self._stamp = folder / STOCK, None
        self._read()

    def _write(self) -> None:
        """Append what the file lacks. If the folder will not take it, it waits in memory."""
        self._read()
        lines = [
            msgspec.json.encode(_Filled(hex, self._keys[hex])) + b"\n"
            for hex in sorted(self._unwritten)
        ]
        with suppress(OSError):
            with self.path.open("a+b") as file:
                file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
                torn = file.read(1) not in (b"", b"\n")
                self._size += file.write(b"".join([b"\n", *lines] if torn and lines else lines))
            self._unwritten.clear()
            if self.path.stat().st_size == self._size:
                self._stamp = stamp(self.path)  # Nobody else has written.
            self._read()  # Another program's line for the same hex may have come first.

    def _read(self) -> None:
        if (now := stamp(self.path)) == self._stamp:
            return
        data = b""
        with suppress(OSError):
            data = self.path.read_bytes()
        self._stamp, self._size, stored = now, len(data), _parsed(data)
        self._keys.update(stored)
        self._unwritten = self._keys.keys() - stored.keys()


def _parsed(data: bytes) -> dict[Hex, Key]:
    keys: dict[Hex, Key] = {}
    decoder = msgspec.json.Decoder(_Filled)
    for line in data.splitlines():
        with suppress(ValueError):
            filled = decoder.decode(line.removeprefix(b"\xef\xbb\xbf"))
            keys.setdefault(filled.hex, filled.key)
    return keys
