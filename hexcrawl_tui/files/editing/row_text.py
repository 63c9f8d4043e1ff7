"""Turns a table's rows into lines for a text box, and back again with nothing lost.

    01-05 All quiet { quiet = true }
    06 [2d4] wolves { perception = 13, note = "They are starving." }
    - A row without a number

The importers guess at what a printed table means. This reads exactly what was typed.
"""

import re
from contextlib import suppress

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import FileProblems, Problem, Refusal
from hexcrawl_tui.basics.tables import Row, TableSpec, parse_range
from hexcrawl_tui.basics.tables.ranges import OPEN_END
from hexcrawl_tui.files.editing.changes import build_spec, to_toml_value
from hexcrawl_tui.files.toml.syntax import parse_value
from hexcrawl_tui.files.toml.writing import inline

_NUMBERED = re.compile(
    rf"""( (?: [≤≥] | [<>]=? | up\ to\  )? [-+−]?\d+
          (?: (?: [-‐‑‒–—−]+ | \.\. | \ [-–—]\  | \ to\  ) [-+−]?\d+
            | (?: ,\ ?\d\d? )+                                   # a list, but not 1,000
            | [+-] | \ (?-x:{OPEN_END}) )? )
        [.:)]? (?:\s+|$)""",
    re.VERBOSE,
)
_BULLET = re.compile(r"[-*•](?:\s+|$)")
_DETAILS = re.compile(r"\{\s*\w+\s*=")
_NO_TABLE = TableSpec(rows=())


def table_text(table: TableSpec) -> str:
    return "\n".join(map(_line, table.rows))


def table_from_text(text: str, old: TableSpec = _NO_TABLE) -> TableSpec:
    """Give `old` the rows of `text`. A line that was not touched keeps its row as it was."""
    unchanged = {_line(row): row for row in old.rows}
    rows, problems = [], []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        try:
            if line:
                rows.append(unchanged[line] if line in unchanged else _row(line))
        except Refusal as error:
            problems.append(Problem("", f"Line {number}", str(error)))
    if problems:
        raise FileProblems(*problems)
    return replace(old, rows=tuple(rows))


def _line(row: str | Row) -> str:
    """Write a row. As much as will read back unchanged is bare, and the rest goes in braces."""
    fields = to_toml_value(Row(text=row) if isinstance(row, str) else row)
    for bare in (("roll", "text"), ("roll",), ()):
        shown = {name: str(fields[name]) for name in bare if name in fields}
        details = {name: value for name, value in fields.items() if name not in shown}
        parts = shown.get("roll", "-"), shown.get("text"), inline(details) if details else ""
        line = " ".join(part for part in parts if part).strip()
        with suppress(Refusal):
            if line.isprintable() and _fields(line) == details | shown:
                break
    return line


def _row(line: str) -> str | Row:
    fields = _fields(line)
    if isinstance(roll := fields.get("roll"), str):
        low, _ = parse_range(roll)
        fields["roll"] = low if str(low) == roll else roll
    row = build_spec(Row, fields)
    return row.text if row == Row(text=row.text) else row


def _fields(line: str) -> dict[str, object]:
    fields: dict[str, object] = {}
    if details := _DETAILS.search(line):
        try:
            fields, line = parse_value(line[details.start() :]), line[: details.start()]
        except Refusal:
            raise Refusal('write details last, like { perception = 13, note = "Shy." }.') from None
    if numbered := _NUMBERED.match(line):
        fields["roll"] = numbered[1]
    start = numbered or _BULLET.match(line)
    if text := line[start.end() if start else 0 :].strip():
        fields["text"] = text
    return fields
