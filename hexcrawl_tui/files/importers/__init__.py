"""Reads the maps and tables that GMs already own. Nothing is fetched, run or written.

Each format has its own module or package. They share `maps`, which builds a campaign, `tables`,
which builds tables, and `grids`, which reads rows and columns from any source.
"""

from collections.abc import Collection
from pathlib import Path
from typing import Protocol

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import one_line, printable
from hexcrawl_tui.files.importers import (
    foundry,
    hex_describe,
    markdown,
    pasted,
    spreadsheet,
    text_mapper,
    worldographer,
)
from hexcrawl_tui.files.importers.result import Imported, Source

__all__ = ["Imported", "read_file", "read_text"]

MAX_MEGABYTES, MAX_LINES = 20, 2_000_000


class Importer(Protocol):
    """What the module of each format defines."""

    def recognises(self, source: Source) -> bool: ...
    def read(self, source: Source) -> Imported: ...


# The first to recognise a file reads it. Worldographer's are not text, and any text may be pasted.
IMPORTERS: list[Importer] = [
    worldographer,
    text_mapper,
    foundry,
    hex_describe,
    markdown,
    spreadsheet,
    pasted,
]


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
        for importer in IMPORTERS:
            if importer.recognises(source):
                return importer.read(source)
        raise Refusal("It is not text, and not a Worldographer map. Export it as text or CSV.")
    except Refusal as error:
        what = one_line(source.name) or "The text"
        raise Refusal(f"{what} was not imported. {printable(str(error))}") from None
