"""Tells an untouched export from a user's own file, by a list of digests in the data folder."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from hexcrawl_tui.files.user.folders import home

_LIST = ".exports"


def remember(data: bytes) -> None:
    """If this fails, the only cost is that replacing the file will need `--force`."""
    with suppress(OSError):
        if (line := _line(data)) not in _lines():
            home().mkdir(parents=True, exist_ok=True)
            with (home() / _LIST).open("ab") as file:
                file.write(line)


def is_untouched_export(path: Path) -> bool:
    return _line(path.read_bytes()) in _lines()


def _line(data: bytes) -> bytes:
    """Git may change a file's line ends without anybody having touched it."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest().encode() + b"\n"


def _lines() -> bytes:
    with suppress(OSError):
        return (home() / _LIST).read_bytes()
    return b""
