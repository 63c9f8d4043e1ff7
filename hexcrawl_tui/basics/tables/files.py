"""Reads the tables that ship with the program."""

from functools import cache
from pathlib import Path

import msgspec
import rtoml

from hexcrawl_tui.basics.tables.table import TableSpec


@cache
def shipped_tables(*folders: Path) -> dict[str, TableSpec]:
    """Every `[tables.NAME]` of the TOML files in `folders`. A later folder's table wins."""
    sheets: dict[str, TableSpec] = {}
    for folder in folders:
        for path in sorted(folder.glob("*.toml")):
            tables = rtoml.loads(path.read_text(encoding="utf-8"))["tables"]
            sheets |= msgspec.convert(tables, dict[str, TableSpec])
    return sheets
