"""Allows one writer at a time. The system holds the lock, so a crash cannot leave it behind."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.disk import stamp

TIMEOUT = 1.5  # seconds, in which any `do` that holds the lock will have finished
LOCK = ".lock"


def hold_lock(folder: Path) -> Callable[[], None]:
    """Lock a folder, and return the function that unlocks it. Raises OSError if it is read-only."""
    from filelock import FileLock, Timeout

    path = folder / LOCK
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(TIMEOUT, poll_interval=0.01)
    except Timeout:
        raise Refusal(
            f"{folder} is open in another hexcrawl. Quit that one first. "
            "`hexcrawl show` and `hexcrawl players` work beside it."
        ) from None

    held = stamp(path)

    def release() -> None:
        # Removed while it is held. filelock starts again if it locks a file that has gone.
        with suppress(OSError):
            if stamp(path) == held:  # If the folder has been replaced, it is another's.
                path.unlink()
        lock.release()

    return release
