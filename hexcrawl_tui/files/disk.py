"""Reads and replaces files, with errors that a user can act on."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar

from hexcrawl_tui.basics.errors import FileProblems, Problem

T = TypeVar("T")
MAX_MEGABYTES = 50
_WAITS = 0.001, 0.002, 0.005, *[0.01] * 10, *[0.05] * 18  # seconds: about one in all


def _retry(path: Path, attempt: Callable[[], T]) -> T:
    """Call `attempt`, again while another program, such as a virus scanner, holds the file."""
    for wait in _WAITS:
        try:
            return attempt()
        except PermissionError:
            if not os.access(path, os.R_OK | os.W_OK):
                raise
            time.sleep(wait)
    return attempt()


def open_file(path: Path, mode: Literal["rb", "a+b"]) -> BinaryIO:
    return _retry(path, lambda: path.open(mode))


def read_bytes(path: Path) -> bytes:
    return _retry(path, path.read_bytes)


def utf_16(data: bytes) -> str:
    """Name the kind of UTF-16 in which the data begins, or return ""."""
    if re.match(rb"\xff\xfe|[^\0]\0", data):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"\xfe\xff|\0[^\0]", data) else ""


def decoded(data: bytes) -> str:
    """Decode a file of ours, in whichever encoding an editor has saved it."""
    if encoding := utf_16(data):
        return data.decode(encoding, "replace").removeprefix("\ufeff")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_text(path: Path, shown_as: str = "") -> str:
    """Read a file's text exactly as it is, with any byte-order mark and Windows line ends."""
    try:
        if path.stat().st_size > MAX_MEGABYTES << 20:
            message = f"it is larger than the limit of {MAX_MEGABYTES} MB. Split it."
        else:
            data = read_bytes(path)
            return data.decode(utf_16(data) or "utf-8")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = f"line {line} is not UTF-8 text. Save the file with the UTF-8 encoding."
    except OSError as error:
        message = f"it cannot be read ({error.strerror})."
    raise FileProblems(Problem(shown_as or str(path), "", message))


def replace_file(path: Path, data: bytes) -> None:
    """Write a file atomically: if the power fails, it is either as it was or all of `data`."""
    path = path.resolve() if path.is_symlink() else path
    scratch = path.with_name(f".{path.name}.new")
    try:
        scratch.unlink(missing_ok=True)  # A crash may have left one, with a read-only mode.
        with scratch.open("wb") as file:
            with suppress(OSError):  # It may be new, or on a disk that has no modes.
                scratch.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _retry(path, lambda: scratch.replace(path))
    except OSError:
        with suppress(OSError):
            scratch.unlink()
        raise


def stamp(path: Path) -> tuple[int, ...]:
    """Return a value that changes whenever the file is saved. It is empty if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
