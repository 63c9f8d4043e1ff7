"""Reads the maps and tables that GMs already own. Nothing is fetched, run or written."""

from collections.abc import Collection
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import one_line, printable
from hexcrawl_tui.files.importers.maps import MAP_FORMATS
from hexcrawl_tui.files.importers.result import Format, Imported, Report, Source
from hexcrawl_tui.files.importers.tables import TABLE_FORMATS

__all__ = ["FORMATS", "Format", "Imported", "Report", "Source", "read_file", "read_text"]

MAX_MEGABYTES, MAX_LINES = 20, 2_000_000
FORMATS: list[Format] = [*MAP_FORMATS, *TABLE_FORMATS]  # The first to recognise a file reads it.


def read_file(path: Path, known: Collection[str] = (), shipped: Collection[str] = ()) -> Imported:
    """Read a map or tables. Rows may roll on `known` tables, and none takes a `shipped` name."""
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file. Import one file at a time.")
        with path.open("rb") as file:
            data = file.read((MAX_MEGABYTES << 20) + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    return _read(Source(path.name, data, known, shipped))


def read_text(
    text: str,
    name: str = "",
    known: Collection[str] = (),
    shipped: Collection[str] = (),
    label: str = "",
) -> Imported:
    """Read text as if from a file called `name`. A `label` takes the place of its title."""
    return _read(Source(name, text.encode(errors="replace"), known, shipped, label))


def _read(source: Source) -> Imported:
    try:
        if len(source.data) > MAX_MEGABYTES << 20:
            raise Refusal(f"It is larger than the limit of {MAX_MEGABYTES} MB. Split it.")
        if max(map(source.data.count, (b"\n", b"\r"))) > MAX_LINES:
            raise Refusal(f"It has more than the limit of {MAX_LINES:,} lines. Split it.")
        for kind in FORMATS:
            if kind.recognises(source):
                return kind.read(source)
        raise Refusal("It is not text, and not a Worldographer map. Export it as text or CSV.")
    except Refusal as error:
        what = one_line(source.name) or "The text"
        raise Refusal(f"{what} was not imported. {printable(str(error))}") from None
