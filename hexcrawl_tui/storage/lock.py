"""Only one program writes to a campaign. The lock is the system's, so a crash releases it."""

from pathlib import Path

from filelock import FileLock, Timeout

from hexcrawl_tui.errors import Refusal

PATIENCE = 1.5  # seconds, in which any `do` that holds the lock will have finished


def hold_lock(folder: Path) -> FileLock:
    """Raises OSError if the folder cannot be written to."""
    lock = FileLock(folder / ".lock", thread_local=False)
    try:
        lock.acquire(PATIENCE, poll_interval=0.01)
    except Timeout:
        raise Refusal(
            f"{folder} is open in another hexcrawl. Quit that one first. "
            "`hexcrawl show` and `hexcrawl players` work beside it."
        ) from None
    return lock
