"""Random tables: one model for the rule sets', the GM's and imported ones."""

from hexcrawl_tui.basics.tables.library import Library
from hexcrawl_tui.basics.tables.ranges import parse_range
from hexcrawl_tui.basics.tables.roller import Roller, escape
from hexcrawl_tui.basics.tables.table import Errand, Gives, Row, Table, TableSpec

__all__ = [
    "Errand",
    "Gives",
    "Library",
    "Roller",
    "Row",
    "Table",
    "TableSpec",
    "escape",
    "parse_range",
]
