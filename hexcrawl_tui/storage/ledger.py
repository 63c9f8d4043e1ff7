"""A file that only grows: one JSON record to a line, each known by its offset."""

import os
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from hexcrawl_tui.errors import Refusal

T = TypeVar("T")
NOWHERE = -1  # the offset of no record
_BLOCK = 1 << 14


class Damaged(Refusal):
    """A saved file that is not as the app left it."""

    def __init__(self, path: Path, how: str) -> None:
        mend = "`hexcrawl recover` keeps it aside and goes back to the last good state."
        super().__init__(f"{path} is damaged: {how}. {mend}")
        self.path, self.how = path, how


class Ledger(Generic[T]):
    """Only the first `length` bytes count. Any more are from a save that never finished."""

    def __init__(self, path: Path, kind: type[T], length: int) -> None:
        self.path, self.written = path, length
        self._decoder = msgspec.json.Decoder(kind)
        self._waiting = bytearray()
        self._block = 0, b""  # the last piece read, and its offset
        if length and (not path.is_file() or path.stat().st_size < length):
            raise Damaged(path, "it has been cut short" if path.exists() else "it is missing")
        if length and self._bytes(length - 2, length) != b"}\n":
            raise Damaged(path, "its lines are not where they were")

    def __len__(self) -> int:
        return self.written + len(self._waiting)

    def append(self, record: T) -> int:
        offset = len(self)
        self._waiting += msgspec.json.encode(record) + b"\n"
        return offset

    def _bytes(self, start: int, end: int) -> bytes:
        data = b""
        if start < self.written:
            try:
                with self.path.open("rb") as file:
                    file.seek(start)
                    data = file.read(min(end, self.written) - start)
            except OSError as error:
                raise Refusal(f"{self.path} cannot be read ({error.strerror}).") from None
        return data + self._waiting[max(start - self.written, 0) : max(end - self.written, 0)]

    def __getitem__(self, offset: int) -> T:
        """Records are mostly read newest first, so what lies before one is read with it."""
        (start, block), reach = self._block, _BLOCK
        while offset < start or (end := block.find(b"\n", offset - start)) < 0:
            if reach > 8 * len(self) + _BLOCK or offset < 0:
                raise Damaged(self.path, f"there is no record at byte {offset}")
            start = max(offset - 4 * _BLOCK, 0)
            block, reach = self._bytes(start, offset + reach), reach * 4
        self._block = start, block
        try:
            return self._decoder.decode(block[offset - start : end])
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise Damaged(self.path, f"the record at byte {offset} cannot be read") from None

    def since(self, offset: int) -> list[T]:
        try:
            return self._decoder.decode_lines(self._bytes(offset, len(self)))
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise Damaged(self.path, "a record cannot be read") from None

    def write(self) -> None:
        """If this fails, the records go on waiting."""
        if self._waiting:
            with self.path.open("ab") as file:
                if file.tell() < self.written:
                    raise Damaged(self.path, "it was cut short while it was open")
                file.truncate(self.written)
                file.write(self._waiting)
                file.flush()
                os.fsync(file.fileno())
            self.written, self._waiting = len(self), bytearray()
