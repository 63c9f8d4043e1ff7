"""A file that only grows: one JSON record to a line, each known by its id."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Generic, Self, TypeVar
from weakref import finalize
from zlib import crc32

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.copies import copies_of
from hexcrawl_tui.files.disk import decoded, open_file, read_bytes, replace_file, stamp, utf_16
from hexcrawl_tui.files.saves.records import NOWHERE, JsonlRecord
from hexcrawl_tui.files.saves.upgrades import convert, upgraded_record

T = TypeVar("T", bound=JsonlRecord)
FIRST_ID = 10**12  # Format 1's ids were byte offsets, and are all smaller.
_ID_STEP = 10**8  # The digits below this are a hash of the record.
_BLOCK = 1 << 20  # bytes read at a time


class Damaged(Refusal):
    """A saved file that is not as the app left it."""

    def __init__(self, path: Path, how: str) -> None:
        advice = "`hexcrawl recover` keeps it aside and goes back to the last good state."
        super().__init__(f"{path} is damaged: {how}. {advice}")
        self.path, self.how = path, how


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Ignore a missing file. One that cannot be read just now is refused, but is not damaged."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise Refusal(f"{path} cannot be read ({error.strerror}).") from None


def read_saved(path: Path, start: int = 0) -> bytes | None:
    with _reading(path), open_file(path, "rb") as file:
        file.seek(start)
        return file.read()
    return None


def clean_line(line: bytes) -> bytes:
    """Return a line as UTF-8, without what an editor may have put round it."""
    line = line.removeprefix(b"\xef\xbb\xbf").strip()
    return line if line.isascii() else decoded(line).encode()


def _with_id(id: int, line: bytes) -> bytes:
    return b'{"id":%d,%b' % (id, line[1:])


class _IdOnly(msgspec.Struct, gc=False):
    id: int = NOWHERE


_decode_id = msgspec.json.Decoder(_IdOnly).decode


class _BackwardReader:
    """Reads a file's lines from last to first, a block at a time.

    It goes on giving the file as it was found: the last block is read at once, and the rest comes
    through a handle, which outlives the file's name. On Windows that would hinder other programs.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._start, self._data = path, 0, b""
        self._handle: BinaryIO | None = None
        with _reading(path), open_file(path, "rb") as file:
            if utf_16(file.read(2)):
                self._data = decoded(read_bytes(path)).encode()
            else:
                self._start = file.seek(max(file.seek(0, os.SEEK_END) - _BLOCK, 0))
                self._data = file.read()
            if self._start and os.name != "nt":
                self._handle = os.fdopen(os.dup(file.fileno()), "rb")
                finalize(self, self._handle.close)
        self._data = self._data.replace(b"\r", b"\n")  # Either may end a line.
        self._end = len(self._data)

    def previous(self) -> tuple[int, bytes] | None:
        """Return the offset and the text of the next line back."""
        if self._end < 0:
            return None
        while (cut := self._data.rfind(b"\n", 0, self._end)) < 0 and self._start:
            start = max(self._start - _BLOCK, 0)
            block = self._read(start, self._start - start).replace(b"\r", b"\n")
            self._data = block + self._data[: self._end]
            self._start, self._end = start, len(self._data)
        line, self._end = self._data[cut + 1 : self._end], cut
        if len(line) > _BLOCK:  # A whole world is one line, which is not worth holding twice.
            self._data = self._data[: cut + 1]
        return self._start + cut + 1, line

    def _read(self, start: int, size: int) -> bytes:
        with _reading(self._path):
            if self._handle:
                self._handle.seek(start)
                return self._handle.read(size)
            with open_file(self._path, "rb") as file:
                file.seek(start)
                return file.read(size)
        return b""


class JsonlFile(Generic[T]):
    """Reads and appends records.

    Records are found by reading back from the end. Lines that are no record are passed over.
    Lines of format 1 hold no id. If they end at `old_length`, their offsets are their ids.
    Otherwise they have moved, and `number_old` gives them by id.
    """

    def __init__(
        self,
        path: Path,
        kind: type[T],
        old_length: int = 0,
        number_old: Callable[[], dict[int, bytes]] = dict,
    ) -> None:
        self.path, self.stamp = path, stamp(path)
        self._kind, self._decoder = kind, msgspec.json.Decoder(kind)
        self._old_length, self._number_old = old_length, number_old
        self._offsets_are_ids: bool | None = None
        self._unread = _BackwardReader(path)
        self._lines: dict[int, bytes] = {}  # all that have been read or added
        self._unwritten: set[int] = set()  # those that are yet to be written
        self._copies_read = False
        while not self._lines and self._read_line():
            pass
        self.last_saved = max(self._lines, default=NOWHERE)

    def _read_line(self) -> bool:
        """Read one more line. False if there are none."""
        if (found := self._unread.previous()) is None:
            return False
        offset, raw = found
        try:
            id = _decode_id(line := clean_line(raw)).id
        except msgspec.DecodeError:
            return True
        if id != NOWHERE:
            self._lines.setdefault(id, line)
            return True
        if self._offsets_are_ids is None:
            self._offsets_are_ids = offset + len(raw) + 1 == self._old_length
            if not self._offsets_are_ids:
                self._adopt({id: _with_id(id, old) for id, old in self._number_old().items()})
        if self._offsets_are_ids:
            self._lines.setdefault(offset, _with_id(offset, line))
        return True

    def _adopt(self, lines: dict[int, bytes]) -> None:
        """Take in the lines that are new, and add them to the file at the next write."""
        self._unwritten |= lines.keys() - self._lines.keys()
        self._lines = lines | self._lines

    def holds(self, id: int) -> bool:
        """Whether the file has a record. It is read back as far as that."""
        while id not in self._lines:
            if not self._read_line():
                return False
        return True

    def ids(self) -> set[int]:
        """Return every record's id. This reads the whole file."""
        while self._read_line():
            pass
        return set(self._lines)

    def get(self, id: int) -> T | None:
        """Return a record, or None if it is missing or unreadable."""
        if not (self.holds(id) or self._look_elsewhere(id)):
            return None
        try:
            return self._decoder.decode(self._lines[id])
        except msgspec.ValidationError:
            data = upgraded_record(msgspec.json.decode(self._lines[id]))
        with suppress(msgspec.ValidationError):
            return convert(data, self._kind, self.path)
        return None

    def _look_elsewhere(self, id: int) -> bool:
        """Look in the file as it is now, and in any copy that a sync service has made of it."""
        if self.changed_on_disk():
            self._take_from(self.path)
        if not self._copies_read:
            self._copies_read = True
            for path in copies_of(self.path):
                self._take_from(path)
        return id in self._lines

    def _take_from(self, path: Path) -> None:
        other = JsonlFile(path, self._kind)
        self._adopt({id: other._lines[id] for id in other.ids()})

    def __getitem__(self, id: int) -> T:
        if (record := self.get(id)) is None:
            raise Damaged(self.path, "a record is missing or cannot be read")
        return record

    def size_of(self, id: int) -> int:
        return len(self._lines[id])

    def append(self, record: T, newest: int) -> int:
        """Add a record, and return its id.

        Ids rise from `newest`, and end in a hash, so that two machines give different play
        different ids.
        """
        line = msgspec.json.encode(record)
        id = (max(newest, FIRST_ID) // _ID_STEP + 1) * _ID_STEP + crc32(line) % _ID_STEP
        self._lines[id] = _with_id(id, line)
        self._unwritten.add(id)
        return id

    def replace_lost(self, record: T) -> None:
        """Add a record under the id of one that is lost."""
        self._lines[record.id] = msgspec.json.encode(record)
        self._unwritten.add(record.id)

    def changed_on_disk(self) -> bool:
        """Whether another program has changed the file."""
        return stamp(self.path) != self.stamp

    def merge_into(self, found: Self) -> Self:
        """Give `found` the records that it lacks, and return it."""
        found.ids()
        found._adopt({id: self._lines[id] for id in self.ids()})
        return found

    def write(self) -> None:
        """Append the unwritten records. If this fails, it can be tried again."""
        if not self._unwritten:
            return
        if self.path.is_file():
            with open_file(self.path, "rb") as file:
                wide = utf_16(file.read(2))
            if wide:
                replace_file(self.path, decoded(read_bytes(self.path)).encode())
        try:
            _append(self.path, [self._lines[id] for id in sorted(self._unwritten)])
        finally:
            self.stamp = stamp(self.path)
        self.last_saved, self._unwritten = max(self._unwritten), set()


def _append(path: Path, lines: list[bytes]) -> None:
    """Add all the lines or none, after whatever the file ends in."""
    size = None
    try:
        with open_file(path, "a+b") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            if file.read(1) not in (b"", b"\n"):
                file.write(b"\n")
            file.write(b"\n".join([*lines, b""]))
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        if size is not None:
            os.truncate(path, size)
        raise
