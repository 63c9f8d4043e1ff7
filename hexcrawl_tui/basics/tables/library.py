"""The tables that a campaign can roll on: its own, over the built-in ones."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from math import prod
from pathlib import Path

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.lazy import shipped_sections
from hexcrawl_tui.basics.tables.table import Row, Table, TableSpec
from hexcrawl_tui.basics.text import fold

TableSpecs = Mapping[str, TableSpec]
COMMON_DICE = (4, 6, 8, 10, 12, 20)
MOST_FACES = 100_000  # that a table of several dice takes up when it is joined to another


class Library:
    """Finds tables by name, in any letter case. Built-in ones are read when first wanted."""

    def __init__(self, own: TableSpecs, built_in: Callable[[], TableSpecs] = dict) -> None:
        self.own, self._load_built_in = own, built_in
        self._tables: dict[str, Table | None] = {}

    @cached_property
    def built_in(self) -> TableSpecs:
        return self._load_built_in()

    @cached_property
    def _own_names(self) -> dict[str, str]:
        return {fold(name): name for name in self.own}

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The campaign's tables by their other names, folded."""
        return {fold(alias): name for name, spec in self.own.items() for alias in spec.aliases}

    def names(self) -> list[str]:
        """List the campaign's own tables, then the built-in ones that it has not replaced."""
        return [*self.own, *(name for name in self.built_in if name not in self._own_names)]

    def get(self, name: str) -> Table | None:
        if name not in self._tables:
            self._tables[name] = self._find(name)
        return self._tables[name]

    def _find(self, name: str) -> Table | None:
        folded = fold(name)
        own = name if name in self.own else self._own_names.get(folded)
        if own is not None:
            spec = self.own[own]
            if spec.extend and folded in self.built_in:
                spec = _extended(Table(folded, self.built_in[folded]), Table(own, spec))
            return Table(own, spec)
        if folded in self.built_in:
            return Table(folded, self.built_in[folded])
        return self.get(self.aliases[folded]) if folded in self.aliases else None

    def __getitem__(self, name: str) -> Table:
        if (table := self.get(name)) is None:
            raise Refusal(f'There is no table "{name[:80]}". {suggest(name, self.names())}')
        return table

    def fold(self, name: str) -> str:
        """Fold a name, unless its letter case tells two of the campaign's tables apart."""
        table = self.get(name)
        return table.name if table and table.name in self.own else fold(name)

    def first(self, names: Iterable[str]) -> Table:
        """Find the first of `names` that exists."""
        name = ""
        for name in names:
            if table := self.get(name):
                return table
        return self[name]


def _extended(*tables: Table) -> TableSpec:
    """Join tables into one. Each part's rows keep their odds among themselves."""
    rows = tuple(row for table in tables for row in _weighted(table))
    return TableSpec(about=tables[0].spec.about, rows=rows)


def only(table: Table, wanted: Callable[[Row], bool]) -> Table | None:
    """Make a table of the `wanted` rows, at the same odds among themselves. None if it has none."""
    rows = tuple(filter(wanted, _weighted(table)))
    return Table(table.name, TableSpec(rows=rows)) if rows else None


def on_common_die(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Weight rows for a die that people own: one that keeps their odds, or else a d100."""
    total = sum(row.weight for row in rows)
    faces = next((sides for sides in COMMON_DICE if sides % total == 0), max(total, 100))
    ends = [round(end * faces / total) for end in accumulate(row.weight for row in rows)]
    spans = zip(rows, pairwise([0, *ends]), strict=True)
    return tuple(replace(row, weight=end - start) for row, (start, end) in spans)


def _weighted(table: Table) -> Iterator[Row]:
    """Yield the rows, each with a face for every throw that gives it: the 7 of 2d6 has six."""
    dice = table.dice
    throws = min(prod(dice.sides), MOST_FACES)
    for row, (low, high) in zip(table.rows, table.ranges, strict=True):
        if not (totals := table.totals_in(low, high)):
            continue
        faces = len(totals)
        if not dice.is_flat:
            faces = max(round(throws * sum(dice.odds[total] for total in totals)), 1)
        yield replace(row, roll=None, weight=faces)


@cache
def shipped_tables(*folders: Path) -> TableSpecs:
    """Give every `[tables.NAME]` of the TOML files in `folders`. A later folder's table wins."""
    paths = (path for folder in folders for path in sorted(folder.glob("*.toml")))
    return shipped_sections(paths, "tables", TableSpec)
