"""Imports a GM's hex key, with the tables and rumours that are in the same file.

`document`, `sheet`, `notes` and `exported` each read one shape of key into a `KeyDraft`.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import takewhile

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import nfc
from hexcrawl_tui.files.importers import (
    creatures,
    hex_describe,
    markdown,
    pasted,
    spreadsheet,
    text_mapper,
)
from hexcrawl_tui.files.importers.grids import GridLine
from hexcrawl_tui.files.importers.grids.cells import DIE
from hexcrawl_tui.files.importers.keys import document, exported, notes, rumours, sheet
from hexcrawl_tui.files.importers.keys.draft import KeyDraft
from hexcrawl_tui.files.importers.keys.entries import from_markdown
from hexcrawl_tui.files.importers.keys.heads import Head, find_heads
from hexcrawl_tui.files.importers.markdown.blocks import (
    FRONT_MATTER,
    RULE,
    NoteBlock,
    blank_lines,
    read_note,
)
from hexcrawl_tui.files.importers.result import Imported, Report, Source
from hexcrawl_tui.files.importers.tables.text import without_html, without_stars

# Reads one file into a draft, and gives the file's tables.
KeyReader = Callable[[KeyDraft], list[Imported]]

_MAP_BLOCK = re.compile(r"^(`{3,}|~{3,}) *text-mapper\s.*?(?:^\1|\Z)", re.M | re.S | re.I)
_MAY_ROLL = re.compile(
    r"\|.*\n[|: >]*-[-|: ]*\n|\b\d*d\d+\b.{0,30}\n\s*(?:[-*+] |1\b)|\n\^\w", re.I
)
_ROW = re.compile(r"\s*\d{1,3}(?:[-–]\d{1,3}|\+)?[.:)]?\s")


def find_reader(source: Source, among_hexes: bool = False) -> KeyReader | None:
    """Choose the reader for the shape of a key, or none if the file is not one.

    A note that is `among_hexes` may be named for its own less plainly: `1204` or `C4`.
    """
    is_json = re.match(r'[\s\[]*\{\s*"', source.text)
    if "\0" in source.text or is_json or hex_describe.recognises(source):
        return None
    if source.suffix in (".csv", ".tsv") or spreadsheet.SEP.match(source.text):
        return _sheet_reader(source)
    has_map = bool(_MAP_BLOCK.search(source.text))
    is_named = re.search(r"(?m)^\d{4}[^\"“\n]*(?::|\w{4}\.)(?: |$)", source.text[:10_000])
    if not (has_map or is_named or source.typed) and text_mapper.recognises(source):
        return None
    text = FRONT_MATTER.sub(blank_lines, re.sub(r"\r\n?", "\n", source.text))
    text = _MAP_BLOCK.sub(blank_lines, text)
    lines = nfc(text).replace("\xa0", " ").split("\n")
    if exported.is_exported(text):
        return partial(exported.read_exported, lines)
    if "{{x}}, {{y}}" in text[:500]:
        raise Refusal("It is Hexmaker's template. Import the folder of notes that it has made.")
    heads = find_heads(lines, source.on_map, is_key=source.typed)
    is_one_hex = len({head.number for head in heads if head.style != "bullet"}) <= 1
    if is_one_hex and source.name and (note := notes.find_note(source, lines, among_hexes)):
        return partial(_read_hex_note, source, note)
    is_table = any(RULE.fullmatch(line) for line in lines if "|" in line)
    if not is_table and (reader := _sheet_reader(source, heads)):
        return reader
    if heads and heads[0].is_serial:
        return partial(_read_serial, source, heads[0])
    has_key_table = is_table and re.search(r"(?im)\bhex|\bx *\||coord|^[| *\[]*0\d\.?\d\d\b", text)
    if heads or (has_key_table and _key_tables(text)):
        return partial(_read_document, source, lines, heads, has_map)
    return None


def read_rumours(source: Source, draft: KeyDraft) -> bool:
    """Read a note or a sheet that is named for rumours. Says whether it held any."""
    known = len(draft.rest.rumours)
    if not rumours.RUMOURS.search(source.title):
        return False
    if source.suffix in (".csv", ".tsv"):
        rows = [line.cells for line in spreadsheet.split_cells(*spreadsheet.delimited(source.text))]
        is_headed = rows and any(len(one) < 20 and rumours.RUMOURS.search(one) for one in rows[0])
        rumours.add_rumours(rows[1:] if is_headed else rows, draft)
    else:
        rumours.take_rumours(FRONT_MATTER.sub("", source.text).splitlines(), draft)
    return len(draft.rest.rumours) > known


def _sheet_reader(source: Source, heads: list[Head] | None = None) -> KeyReader | None:
    """Find a key in delimited text. With no file's name to go by, its rows must be even."""
    text, delimiter = spreadsheet.delimited(source.text)
    sample = [GridLine(0, [*map(str.strip, row)]) for row in spreadsheet.sample(text, delimiter)]
    if not delimiter or not (columns := sheet.find_columns(sample)):
        return None
    is_prose = delimiter != "\t" and text.count(f"{delimiter} ") * 2 > text.count(delimiter)
    is_list = len(sample[columns.top].cells) < 3 or is_prose
    if heads and not columns.headings and is_list:
        return None

    def read_sheet(draft: KeyDraft) -> list[Imported]:
        lines = spreadsheet.split_cells(text, delimiter)
        sheet.read_rows(lines, columns, draft, lambda cell: without_stars(without_html(cell)))
        return []

    return read_sheet


def _read_serial(source: Source, head: Head, draft: KeyDraft) -> list[Imported]:
    """Refuse a key whose hexes cannot be placed, unless the file has something else to give."""
    why = sheet.SERIAL_NUMBERS.format(f'"Hex {head.number}"')
    tables = _tables(source, source.text.splitlines(), "", draft.report)
    if creatures.recognises(source):
        tables.append(creatures.read(source))
    if not tables:
        raise Refusal(why)
    draft.report.left_out.append(f"The key. {why}")
    return tables


def _read_hex_note(source: Source, note: notes.HexNote, draft: KeyDraft) -> list[Imported]:
    notes.read_hex_note(note, draft)
    return _tables(source, list(note.lines), f"{note.hex} {note.name}".strip(), draft.report)


def _key_tables(text: str) -> list[tuple[NoteBlock, list[GridLine], sheet.Columns]]:
    """List the pipe tables that are keys, each with its rows under its headings."""
    found = []
    for block in read_note(text, Report())[0]:
        rows = [GridLine(block.line, block.grid.headings), *block.grid.lines]
        if not block.is_list and (columns := sheet.find_columns(rows)):
            found.append((block, rows, columns))
    return found


def _read_document(
    source: Source, lines: list[str], heads: list[Head], has_map: bool, draft: KeyDraft
) -> list[Imported]:
    if has_map:
        drawn = text_mapper.read(source)
        draft.map = drawn.campaign
        drawn.report.left_out = [one for one in drawn.report.left_out if "the note" not in one]
        draft.report.add(drawn.report)
    rest, in_entries = list(lines), list[Imported]()
    for head, end in document.read_entries(lines, heads, draft, source.typed) if heads else ():
        title = " ".join([head.number, *draft.entries[head.hexes[0]].names[:1]])
        in_entries += _tables(source, lines[head.at + 1 : end], title, draft.report)
        rest[head.at : end] = [""] * (end - head.at)
    for block, rows, columns in _key_tables("\n".join(rest)) if "|" in "".join(rest) else ():
        sheet.read_rows(rows, columns, draft, from_markdown)
        rest[block.line - 1 : rows[-1].number] = [""] * (rows[-1].number - block.line + 1)
    prose = list(rest)
    tables = _tables(source, prose, "", draft.report)
    size = document.read_surroundings(_with_rumours(rest, prose), draft)
    if 3 * size > len(source.text):
        draft.report.left_out.append(
            f"Much of the file is not understood: {size / len(source.text):.0%} of it is in no "
            "hex's entry or table, and is only kept in the campaign's GM note."
        )
    elif size:
        draft.report.assumed.append("What is in no hex's entry is in the campaign's GM note.")
    return tables + in_entries


def _with_rumours(lines: list[str], without_tables: list[str]) -> list[str]:
    """Put back the tables that stand under a heading of rumours."""
    kept, is_rumours = [], False
    for line, other in zip(lines, without_tables, strict=True):
        if document.is_title(line):
            is_rumours = bool(rumours.RUMOURS.search(line))
        kept.append(line if is_rumours else other)
    return kept


def _tables(source: Source, lines: list[str], place: str, report: Report) -> list[Imported]:
    """Read the random tables among some lines, and blank them. `place` heads their names."""
    text = "\n".join(lines)
    if not _MAY_ROLL.search(text):
        return []
    readings: list[Callable[[], Imported]] = []
    blocks = [block for block in read_note(text, Report())[0] if block.rollable]
    for block in blocks:
        last = block.grid.lines[-1].number
        lines[block.line - 1 : last] = [""] * (last - block.line + 1)
    if blocks:
        readings.append(partial(markdown.read_blocks, blocks, source, place))
    for at, line in enumerate(lines[:-1]):
        if len(line) < 60 and DIE.search(line) and re.match(r"\s*0?[12]\b", lines[at + 1]):
            rows = list(takewhile(str.strip, lines[at + 1 :]))
            if sum(bool(_ROW.match(row)) for row in rows) > 1:
                title = f"{place}: {DIE.sub('', line).strip('#*:() ')}".strip(": ")
                readings.append(partial(pasted.read, source.part([line, *rows], title)))
                lines[at : at + 1 + len(rows)] = [""] * (1 + len(rows))
    tables = []
    for reading in readings:
        try:
            tables.append(reading())
            source.taken.update(tables[-1].tables)
        except Refusal as error:
            report.left_out.append(f"A table in {place or source.name or 'the text'}. {error}")
    return tables
