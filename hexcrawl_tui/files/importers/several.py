"""Imports the notes of a folder, or the sheets of a workbook, as one."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers import creatures, keys
from hexcrawl_tui.files.importers.keys.document import name_terrains
from hexcrawl_tui.files.importers.keys.draft import KeyDraft
from hexcrawl_tui.files.importers.keys.heads import hex_named
from hexcrawl_tui.files.importers.keys.rumours import RUMOURS
from hexcrawl_tui.files.importers.result import Imported, Source, quoted

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods begin, and how .xls does
MAX_CELLS = 5_000_000


def is_workbook(source: Source) -> bool:
    return source.data.startswith(ARCHIVES) and source.suffix in WORKBOOKS


def sheets(workbook: Source) -> Iterator[Source]:
    """Give each sheet that has anything in it as a CSV file, named for it if there are others."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(workbook.data))
        every = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        filled = [one for one in every if one.height]
    except CalamineError as error:
        raise Refusal(f"It cannot be opened as a workbook ({error}).") from None
    for sheet in filled:
        if sheet.total_height * sheet.total_width > MAX_CELLS:
            raise Refusal(f"{quoted(sheet.name)} has more than the limit of {MAX_CELLS:,} cells.")
        text = io.StringIO()
        csv.writer(text).writerows([*map(_cell_text, row)] for row in sheet.to_python())
        title = workbook.title if len(filled) == 1 else sheet.name
        yield replace(workbook.part(["sep=,", text.getvalue()], ""), name=f"{title}.csv")


def _cell_text(value: object) -> str:
    """Write a cell as a spreadsheet shows it: `3` for 3.0, and `1/2/2027` for a date."""
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, date):
        return f"{value.month}/{value.day}/{value.year}"
    return str(value)


def read(
    whole: Source, parts: Sequence[Source], read_one: Callable[[Source], Imported]
) -> Imported:
    """Read the parts' keys as one key, and their tables under names that differ."""
    imported = _read_once(whole, parts, read_one)
    if len(imported.tables) > 1:  # Only now is it known which links lead to a table.
        known = [*whole.known, *imported.tables]
        known += [alias for spec in imported.tables.values() for alias in spec.aliases]
        imported = _read_once(whole, [replace(part, known=known) for part in parts], read_one)
    return imported


def _read_once(
    whole: Source, parts: Sequence[Source], read_one: Callable[[Source], Imported]
) -> Imported:
    draft, results, faults = KeyDraft(), list[Imported](), []
    folders: dict[str, str] = {}
    whole.taken.clear()
    places = {part.name: PurePosixPath(part.name) for part in parts}
    numbered = {name for name, place in places.items() if hex_named(place.stem)}
    majority = Counter[PurePosixPath]()
    for name, place in places.items():
        majority[place.parent] += 1 if name in numbered else -1

    def order(part: Source) -> tuple[bool, bool]:
        """A hex's own note names it. Rumours are more than a table only beside a key."""
        return bool(RUMOURS.search(part.title)), part.name not in numbered

    for part in sorted(parts, key=order):
        try:
            if draft.entries and keys.read_rumours(part, draft):
                continue
            if reader := keys.find_reader(part, majority[places[part.name].parent] > 0):
                _require_one_map(part, folders)
                results += [*reader(draft), statblocks := Imported()]
                creatures.add_statblocks(statblocks, part)
                part.report_encoding(draft.report, named=True)
            elif (one := read_one(part)).campaign:
                raise Refusal("It is a map. Import it by itself first.")
            else:
                results.append(one)
                whole.taken.update(one.tables)
        except TwoMaps:
            raise
        except Refusal as error:
            faults.append(f"{part.name.removesuffix('.csv')}: {error}")
    if not (draft.entries or results):
        raise Refusal(" ".join(faults[:3]) or "It holds no notes, tables or sheets.")
    name_terrains(draft)
    imported = draft.finish(whole, results)
    if 3 * len(faults) > len(parts):
        share = f"{len(faults):,} of its {len(parts):,} parts"
        imported.report.left_out.insert(0, f"Much of it is not understood: {share}.")
    imported.report.left_out += faults
    return imported


class TwoMaps(Refusal):
    """Hexmaker keeps a folder for each map, and numbers the hexes of each alike."""


def _require_one_map(part: Source, folders: dict[str, str]) -> None:
    folder, _, name = part.name.rpartition("/")
    if hex_named(name) and (other := folders.setdefault(name, folder)) != folder:
        raise TwoMaps(f"{other}/ and {folder}/ both have {name}. Import one map's folder.")
