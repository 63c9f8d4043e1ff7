"""Random tables: one model for the rule sets', the GM's and imported ones."""

from hexcrawl_tui.tables.library import Library
from hexcrawl_tui.tables.ranges import parse_range
from hexcrawl_tui.tables.roller import Roller, escape
from hexcrawl_tui.tables.table import Row, Table, TableSheet

__all__ = ["Library", "Roller", "Row", "Table", "TableSheet", "escape", "parse_range"]
