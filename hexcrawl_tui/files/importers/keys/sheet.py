"""Reads a key that is laid out in rows: a spreadsheet, or a pipe table."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, hex_at
from hexcrawl_tui.basics.text import fold, join_parts
from hexcrawl_tui.files.importers.grids import GridLine
from hexcrawl_tui.files.importers.grids.cells import count_filled, mostly, stated_dice
from hexcrawl_tui.files.importers.keys.draft import (
    LONGEST_NAME,
    KeyDraft,
    KeyEntry,
    plain_paragraphs,
)
from hexcrawl_tui.files.importers.keys.entries import KINDS, Part, add_field, is_title, part_called
from hexcrawl_tui.files.importers.keys.heads import label_style, loose_hex
from hexcrawl_tui.files.importers.maps.vocabulary import meaning
from hexcrawl_tui.files.importers.result import quoted
from hexcrawl_tui.world.specs import Feature

SAMPLE = 200  # rows that decide what the columns hold
MOST_INSTRUCTIONS = 30  # rows above the headings
SERIAL_NUMBERS = (
    "Its hexes have serial numbers, such as {}, which do not say where they are on the map. "
    "Give each its column and row, as in 0304."
)

_HEX = re.compile(
    r"hex(?:es|agon)?(?: ?(?:#|no\.?|nr\.?|num(?:ber)?|id|key|code|ref|coord\w*))?(?: ?\(.*\))?"
    r"|coord\w*|xxyy|grid(?: ref)?"
)
_MAYBE_HEX = re.compile(r"location|loc\.?|id|key|#|no\.?|number|ref|position|")
_X = re.compile(r"(?:hex )?(?:x|col(?:umn)?)(?: index| coord\w*)?")
_Y = re.compile(r"(?:hex )?(?:y|row)(?: index| coord\w*)?")
_NAME = re.compile(r"features?|location|place|site|poi|points? of interest")
_AUTHOR = re.compile(r"authors?|contributors?|(?:written )?by", re.I)
_GROUND = ("terrain", "region")
_SURE = re.compile(r"(?:hex )?(?:(?!00)\d{4}|\d{2,3}\.\d{2,3})", re.I)
_WHOLE = re.compile(r"-?\d{1,4}(?:[.,]0+)?")


class Columns(NamedTuple):
    """Where the rows of a key begin, and which columns say which hex each is."""

    top: int  # the index of the first row
    headings: list[str]
    hex: int | None
    x_and_y: tuple[int, int] | None = None


def _cell(line: GridLine, index: int) -> str:
    return line.cells[index] if index < len(line.cells) else ""


def _column(lines: Sequence[GridLine], index: int) -> list[str]:
    return [cell for line in lines if (cell := _cell(line, index))]


def _bare(cell: str) -> str:
    """Strip a hex's number of its markup, and of what spreadsheets put round it."""
    return re.sub(r"(?i)^hex\s*#?", "", cell.strip("*_[]#`'=\" "))


def _holds_hexes(cells: list[str]) -> bool:
    """Whether a column holds hexes, to judge by its cells alone."""
    bare = [_bare(cell) for cell in cells]
    return mostly(bare, _SURE.fullmatch) and any(cell.startswith("0") for cell in bare)


def find_columns(lines: Sequence[GridLine]) -> Columns | None:
    """Find the columns of a key, or None if the rows are not one."""
    for at, line in enumerate(lines[:MOST_INSTRUCTIONS]):
        names = [fold(cell.replace("_", " ")).strip("*: ") for cell in line.cells]
        rows = lines[at + 1 : at + 1 + SAMPLE]
        if not rows or any(map(_SURE.fullmatch, names)) or count_filled(names) < 2:
            continue
        if stated_dice(names[0]) and len(names[0]) < 20 and _cell(rows[0], 0)[:1].isdecimal():
            return None  # A table may well roll for a hex.
        hex, x, y = (
            next((index for index, name in enumerate(names) if pattern.fullmatch(name)), None)
            for pattern in (_HEX, _X, _Y)
        )
        if hex is not None and not mostly(_column(rows, hex), lambda c: re.search(r"\d", c[:9])):
            hex = None
        if x is not None and y is not None and mostly(_column(rows, y), _WHOLE.fullmatch):
            return Columns(at + 1, line.cells, hex, (x, y))
        if hex is None and any(map(part_called, names)):
            maybe = (index for index, name in enumerate(names) if _MAYBE_HEX.fullmatch(name))
            hex = next((index for index in maybe if _holds_hexes(_column(rows, index))), None)
        if hex is not None:
            return Columns(at + 1, line.cells, hex)
    return _columns_without_headings(lines)


def _columns_without_headings(lines: Sequence[GridLine]) -> Columns | None:
    rows = [line for line in lines[:SAMPLE] if count_filled(line.cells) > 1]
    width = max((len(line.cells) for line in rows), default=0)
    columns = [_column(rows, index) for index in range(width)]
    full = [index for index in range(min(width, 5)) if 2 * len(columns[index]) > len(rows)]
    hex = next((index for index in full if _holds_hexes(columns[index])), None)
    has_terrain = any(_holds_terrain(column) for column in columns)
    pair = None
    if hex is None and has_terrain:  # A spreadsheet drops the zero of 0304.
        short = re.compile(r"\d{3,4}").fullmatch
        hex = next((index for index in full if mostly(columns[index], short)), None)
        if hex is None and width > 2 and all(mostly(one, _WHOLE.fullmatch) for one in columns[:2]):
            is_grid = len(set(columns[0])) < len(columns[0])  # Ranges would not repeat.
            pair = (0, 1) if is_grid else None
    if hex is None and pair is None:
        return None
    top = next(at for at, line in enumerate(lines) if loose_hex(_bare(_cell(line, hex or 0))))
    has_headings = top > 0 and count_filled(lines[top - 1].cells) > 1
    return Columns(top, lines[top - 1].cells if has_headings else [], hex, pair)


def _holds_terrain(cells: list[str]) -> bool:
    return mostly(cells, lambda cell: cell.count(" ") < 2 and meaning(cell).terrain)


def _parts(columns: Columns, rows: Sequence[GridLine]) -> dict[int, Part | None]:
    """Say what each column holds, by its heading or else by its cells. Prose comes first."""
    width = max(len(line.cells) for line in rows)
    headings = columns.headings + [""] * width
    cells = {at: _column(rows[: 10 * SAMPLE], at) for at in range(width)}
    used = [at for at in cells if at != columns.hex and at not in (columns.x_and_y or ())]
    parts = {at: part_called(headings[at]) for at in used}
    sizes = {at: sum(map(len, cells[at])) / max(len(cells[at]), 1) for at in used}
    for at in used:
        heading, is_short = fold(headings[at]), sizes[at] <= LONGEST_NAME * 2 / 3
        if heading in ("gm", "dm") and "description" in parts.values() and sizes[at] < 16:
            parts[at] = None  # who wrote the row
        elif heading and _NAME.fullmatch(heading) and "name" not in parts.values():
            is_name = mostly(cells[at], is_title) or (is_short and sizes[at] < max(sizes.values()))
            parts[at] = "name" if is_name else "note"
        elif parts[at] or not cells[at] or (heading and any(map(part_called, headings))):
            continue
        elif not heading and mostly(cells[at], _WHOLE.fullmatch) and at < (columns.hex or 0):
            del parts[at]  # the column and the row again
        elif "terrain" not in parts.values() and _holds_terrain(cells[at]):
            parts[at] = "terrain"
        elif sizes[at] == max(sizes.values()) and (len(used) > 1 or not _are_names(cells[at])):
            parts[at] = "note"
        elif {"name", "note"}.isdisjoint(parts.values()) and _are_names(cells[at]):
            parts[at] = "name"
    order = ("name", "settlement", "terrain", "description", "note", "landmark", "hidden")
    return dict(sorted(parts.items(), key=lambda one: (*order, one[1]).index(one[1])))


def _are_names(cells: list[str]) -> bool:
    """Whether cells are short and mostly differ, as names do and authors do not."""
    is_short = mostly(cells, lambda cell: len(cell) <= 40 and not cell.endswith("."))
    return is_short and 3 * len(set(cells)) >= len(cells)


def _numbers(cells: list[str]) -> list[str]:
    """Undo what a spreadsheet does to a column of hexes, taking them for amounts."""
    numbers = [_bare(cell) for cell in cells]
    filled = [number for number in numbers if number]
    if all(re.fullmatch(r"\d+[.,]0+", number) for number in filled):
        return [re.sub(r"[.,]0+", "", number) for number in numbers]
    numbers = [re.sub(r"^([1-9])[,.' \xa0\u202f](\d{3})$", r"\1\2", number) for number in numbers]
    if any(re.fullmatch(r"\d+[.,]0\d", number) for number in filled):  # 2.1 was 02.10
        return [re.sub(r"^(\d+)[.,](\d)$", r"\1.\g<2>0", number) for number in numbers]
    return numbers


def _hexes(columns: Columns, rows: Sequence[GridLine], draft: KeyDraft) -> list[Hex | None]:
    """Read each row's hex, from its own column or else from x and y."""
    hexes: list[Hex | None] = [None] * len(rows)
    if columns.hex is not None:
        numbers = _numbers([_cell(line, columns.hex) for line in rows])
        serials = {int(number) for number in numbers if re.fullmatch(r"[1-9]\d?\d?", number)}
        counts_on = serials >= set(range(1, 100)) and not {"0", "0000"} & set(numbers)
        if counts_on or mostly(list(filter(None, numbers)), re.compile(r"\d\d?").fullmatch):
            if not columns.x_and_y:
                raise Refusal(SERIAL_NUMBERS.format(next(filter(None, numbers))))
        else:
            hexes = [loose_hex(number) for number in numbers]
            draft.labels = Counter(map(label_style, numbers[:SAMPLE])).most_common(1)[0][0]
    for at, line in enumerate(rows if columns.x_and_y else ()):
        x, y = (re.sub(r"[.,]0+$", "", _cell(line, index)) for index in columns.x_and_y or ())
        if _WHOLE.fullmatch(x) and _WHOLE.fullmatch(y):
            paired = hex_at(int(x), int(y))
            # Joined as text, column 1 and row 12 make 112, and so do column 11 and row 2.
            is_joined = columns.hex is not None and _cell(line, columns.hex) == x + y
            if hexes[at] not in (None, paired) and not is_joined:
                draft.report.notice("Where x and y differ from the hex, it decides", f"{x}, {y}")
            else:
                hexes[at] = paired
        elif x.isalpha() and not hexes[at]:
            hexes[at] = loose_hex(x + y)
    return hexes


def read_rows(
    lines: Sequence[GridLine], columns: Columns, draft: KeyDraft, plain: Callable[[str], str]
) -> None:
    """Read a key's rows into the draft. A row with no hex carries on the one above."""
    rows = [line for line in lines[columns.top :] if line.cells != columns.headings]
    parts, hexes = _parts(columns, rows), _hexes(columns, rows, draft)
    headings = [heading.replace("_", " ") for heading in columns.headings]
    headings += [""] * (max(parts, default=0) + 1)
    kind_column = next((at for at in parts if mostly(_column(rows, at), _kind)), None)
    places = [at for at in (columns.hex, *(columns.x_and_y or ())) if at is not None]
    entry, unread = None, []
    for line, hex in zip(rows, hexes, strict=True):
        if hex:
            entry = draft.entry(hex, plain)
        elif entry is None or any(_cell(line, at) for at in places):
            unread.append(f"{line.number} ({quoted(join_parts(*line.cells))})")
            entry = None
            continue
        else:
            draft.report.notice("A row with no hex carries on the one above", f"line {line.number}")
        kind = _kind(_cell(line, kind_column)) if kind_column is not None else ""
        filled = [(parts[at], headings[at], cell) for at in parts if (cell := _cell(line, at))]
        if all(part in _GROUND or _AUTHOR.fullmatch(heading) for part, heading, _ in filled):
            filled = [cell for cell in filled if cell[0] in _GROUND]  # An author is no key.
        if kind:
            _add_feature_row(entry, kind, filled)
        else:
            for part, heading, cell in filled:
                add_field(entry, part, heading, cell)
    if not any(hexes):
        raise Refusal(f"No row names a hex, such as 0304. See line {unread[0]}.")
    if 3 * len(unread) > len(rows):
        share = f"{len(unread):,} of its {len(rows):,} rows"
        draft.report.left_out.append(f"Much of the file is not understood: {share}.")
    draft.report.leave_out("Lines that name no hex", unread, 5)
    above = lines[: columns.top - 1 if columns.headings else columns.top]
    if instructions := plain_paragraphs([" ".join(line.cells) for line in above], plain):
        draft.add_note([instructions])
        draft.report.assumed.append("What is above the headings is in the campaign's GM note.")


def _kind(cell: str) -> str:
    return fold(cell) if fold(cell) in KINDS else ""


def _add_feature_row(entry: KeyEntry, kind: str, cells: list[tuple[Part | None, str, str]]) -> None:
    """Read a row that says it is a landmark, hidden or secret, so its name is not the hex's."""
    row = KeyEntry(entry.plain)
    for part, heading, cell in cells:
        if not _kind(cell):
            add_field(entry if part in _GROUND else row, part, heading, cell)
    feature = Feature(row.names[0] if row.names else kind.title(), KINDS[kind])
    entry.features.append((feature, row.prose))
