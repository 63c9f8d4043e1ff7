"""Allows one writer at a time. The system holds the lock, so a crash cannot leave it behind.

It makes the system's two calls itself: the libraries for this take a fifth of a command to import.
"""

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.disk import open_file

TIMEOUT = 1.5  # seconds, in which any `do` that holds the lock will have finished
LOCK = ".lock"


def hold_lock(folder: Path) -> Callable[[], None]:
    """Lock a folder, and return the function that unlocks it. Raises OSError if it is read-only."""
    path, deadline = folder / LOCK, time.monotonic() + TIMEOUT
    while (file := _open_locked(path)) is None:
        if time.monotonic() > deadline:
            raise Refusal(
                f"{folder} is open in another hexcrawl. Quit that one first. "
                "`hexcrawl show` and `hexcrawl players` work beside it."
            )
        time.sleep(0.01)
    return partial(_release, file, path)


def _open_locked(path: Path) -> BinaryIO | None:
    """Open the file and lock it. None if another program holds it, or has just removed it."""
    file = _open(path)
    if _try_lock(file) and _is_at(file, path):
        return file
    file.close()
    return None


def _open(path: Path) -> BinaryIO:
    for _ in range(20 if sys.platform == "win32" else 0):
        with suppress(PermissionError):  # Windows says this too of a file that is being removed.
            return open_file(path, "a+b")
        time.sleep(0.001)
    return open_file(path, "a+b")


def _is_at(file: BinaryIO, path: Path) -> bool:
    """Whether the path still leads to the open file."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except OSError:
        return False


if sys.platform == "win32":
    import msvcrt

    def _try_lock(file: BinaryIO) -> bool:
        try:
            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

    def _release(file: BinaryIO, path: Path) -> None:
        """Unlock the file and remove it, which Windows refuses if another has opened it."""
        with suppress(OSError), file:
            msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)
        with suppress(OSError):
            path.unlink()

else:
    import fcntl

    def _try_lock(file: BinaryIO) -> bool:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # A disk that has no locks is used without one.
            return error.errno in (errno.ENOSYS, errno.ENOTSUP, errno.ENOLCK)
        return True

    def _release(file: BinaryIO, path: Path) -> None:
        """Remove the file while it is still locked, so that nobody else can be holding it."""
        with suppress(OSError), file:
            if _is_at(file, path):  # If the folder has been replaced, it is another's.
                path.unlink()
