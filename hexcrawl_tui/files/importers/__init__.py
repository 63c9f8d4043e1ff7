"""Reads GMs' maps, keys, tables and creatures. Nothing is fetched, run or written.

Each format has its own module or package. They share `maps`, which builds a campaign, `tables`,
which builds tables, and `grids`, which reads rows and columns from any source.
"""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import one_line, printable
from hexcrawl_tui.files.importers import (
    creatures,
    foundry,
    hex_describe,
    keys,
    markdown,
    pasted,
    several,
    spreadsheet,
    text_mapper,
    worldographer,
)
from hexcrawl_tui.files.importers.keys.draft import KeyDraft
from hexcrawl_tui.files.importers.result import Imported, Source

__all__ = ["Imported", "read_file", "read_text"]

MAX_MEGABYTES, MAX_LINES, MAX_FILES = 20, 2_000_000, 20_000
_NOT_TEXT = "It is not text, a workbook or a Worldographer map. Export it as text or CSV."
_IN_FOLDERS = (".md", ".markdown", ".txt", ".csv", ".tsv", ".json", *several.WORKBOOKS)


class Importer(Protocol):
    """What the module of each format defines."""

    def recognises(self, source: Source) -> bool: ...
    def read(self, source: Source) -> Imported: ...


# Of these, the first to recognise a text that is no key reads it.
# Any text may have been pasted from a page.
IMPORTERS: list[Importer] = [
    creatures,
    foundry,
    text_mapper,
    hex_describe,
    markdown,
    spreadsheet,
    pasted,
]


def read_file(
    path: Path,
    known: Collection[str] = (),
    shipped: Collection[str] = (),
    encoding: str = "",
    on_map: Callable[[Hex], bool] = lambda hex: False,
) -> Imported:
    """Read a file or a folder. Rows may roll on `known` tables, and none takes a `shipped` name."""
    whole = Source(path.resolve().name, b"", known, shipped, encoding=encoding, on_map=on_map)
    if not path.is_dir():
        return _import(replace(whole, name=path.name, data=_read_bytes(path)))
    files = sorted(_notes_in(path))
    if len(files) > MAX_FILES:
        raise Refusal(f"{path} has more than the limit of {MAX_FILES:,} files. Choose part of it.")
    parts = [
        replace(whole, name=file.relative_to(path).as_posix(), data=_read_bytes(file))
        for file in files
    ]
    return _import(whole, parts)


def _notes_in(folder: Path) -> Iterator[Path]:
    """Walk a folder for files of text and workbooks, passing over hidden ones such as .obsidian."""
    for top, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        shown = (Path(top, name) for name in names if not name.startswith((".", "~$")))
        yield from (path for path in shown if path.suffix.lower() in _IN_FOLDERS)


def _read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file or a folder.")
        with path.open("rb") as file:
            return file.read((MAX_MEGABYTES << 20) + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def read_text(
    text: str,
    name: str = "",
    known: Collection[str] = (),
    shipped: Collection[str] = (),
    label: str = "",
    on_map: Callable[[Hex], bool] = lambda hex: False,
    typed: bool = False,
) -> Imported:
    """Read text as if from a file called `name`. A `label` takes the place of its title.

    Text that is `typed` into the editor is known to be a key.
    """
    data = text.encode(errors="replace")
    return _import(Source(name, data, known, shipped, label, "utf-8", typed, on_map))


def _import(source: Source, files: list[Source] | None = None) -> Imported:
    """Read one source, or the `files` of the folder that it stands for."""
    try:
        if files is not None:
            parts = [part for one in files for part in _parts(one)]
            imported = several.read(source, creatures.join_fixtures(parts), _read)
        elif several.is_workbook(source):
            imported = several.read(source, list(_parts(source)), _read)
        else:
            imported = _read(source)
    except Refusal as error:
        what = one_line(source.name) or "The text"
        raise Refusal(f"{what} was not imported. {printable(str(error))}") from None
    imported.report_tables()
    imported.source = Path(source.name).stem or source.label
    return imported


def _parts(file: Source) -> Iterable[Source]:
    _check_size(file)
    return several.sheets(file) if several.is_workbook(file) else [file]


def _check_size(source: Source) -> None:
    if len(source.data) > MAX_MEGABYTES << 20:
        raise Refusal(f"It is larger than the limit of {MAX_MEGABYTES} MB. Split it.")
    if max(map(source.data.count, (b"\n", b"\r"))) > MAX_LINES:
        raise Refusal(f"It has more than the limit of {MAX_LINES:,} lines. Split it.")


def _read(source: Source) -> Imported:
    _check_size(source)
    if worldographer.recognises(source):
        return worldographer.read(source)
    if source.data.startswith(several.ARCHIVES):
        raise Refusal(_NOT_TEXT)
    importer = None
    if reader := keys.find_reader(source):
        draft = KeyDraft()
        imported = draft.finish(source, reader(draft))
    elif source.typed:
        raise Refusal("There is nothing to key. Write a line for each hex: 0304 Name: text.")
    elif importer := next((one for one in IMPORTERS if one.recognises(source)), None):
        imported = importer.read(source)
    else:
        raise Refusal(f"It holds NUL characters. {_NOT_TEXT}")
    if importer is not creatures:
        creatures.add_statblocks(imported, source)
    source.report_encoding(imported.report)
    return imported
