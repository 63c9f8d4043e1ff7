"""Names, numbers and checks the tables of one file, in the same way for every format."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from itertools import zip_longest

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Row, TableSpec, escape
from hexcrawl_tui.basics.tables.ranges import Span, range_text
from hexcrawl_tui.basics.tables.references import least_rolls, table_calls
from hexcrawl_tui.basics.tables.roller import MAX_BRACKETS, MAX_TEXT, STYLES
from hexcrawl_tui.basics.text import count, fold
from hexcrawl_tui.files.importers.result import Imported, Report, Source, quoted, some
from hexcrawl_tui.files.importers.tables.draft import DraftRow, TableDraft, fit_ranges
from hexcrawl_tui.files.importers.tables.text import (
    bracket_amounts,
    escape_brackets,
    table_name,
    tidy,
)

MAX_TABLES, MAX_ROWS = 50_000, 500_000
UNTITLED = "Pasted table"

_PERCEPTION = re.compile(
    r"(?:(?:passive (?:wisdom \()?|[(,;] ?)perception\)?|\((?-i:PP))[ :=(]*(?:of |is )?(\d\d?)\b",
    re.I,
)
_QUIET = re.compile(
    r"(?:no (?:random )?(?:encounters?|events?)|nothing(?: (?:happens|of note|of interest))?|none"
    r"|(?:all (?:is )?)?quiet|uneventful)(?: today)?[.!]?",
    re.I,
)

_SUFFIX = " (imported)"

_VERBS = "|".join([*STYLES, "same", "with", "and", r"[^][ ]+ times"])
_OPENING = rf"(?<!\\)\[!?(?:(?:{_VERBS}) )*"
_ENDING = r"(?=\]| as |\??\|\|)"
# Each place in a bracket where a table may be named: `[with X]`, `[X as Y]`, `[X?||text]`.
_NAMED = re.compile(rf"(?:{_OPENING}| as )([^][|?]{{1,200}}?){_ENDING}")
_COMPUTED = re.compile(rf"{_OPENING}([^][|]*)\[[^][]*\]([^][|]*?){_ENDING}")  # `[loot [d3]]`


class Batch:
    """The tables of one file. An importer calls `add` for each draft, and then `finish`."""

    def __init__(self, source: Source, report: Report | None = None) -> None:
        self.report = report or Report()
        self.drafts: list[TableDraft] = []
        self._known = set(map(fold, source.known))
        self._shipped = set(map(fold, source.shipped))
        self._taken, self._title = set(map(fold, source.taken)), source.title
        self._names = Counter(self._taken)
        self._rows = 0

    def add(self, draft: TableDraft, case_counts: bool = False) -> None:
        """Add a draft, and give it a name that no other in the file has."""
        self._rows += len(draft.entries)
        check_counts(len(self.drafts) + 1, self._rows)
        key = str if case_counts else fold
        written = table_name(draft.name) or "Imported table"
        if fold(written) in self._taken and fold(self._title) not in fold(written):
            written = table_name(f"{self._title}: {written}")
        draft.name = wanted = self.free_name(written)
        if wanted != written:
            self.report.notice("Shipped tables stay as they are, so these have other names", wanted)
        while self._names[key(draft.name)]:
            self._names[key(wanted)] += 1
            draft.name = f"{wanted} {self._names[key(wanted)]}"
        self._names[key(draft.name)] = 1
        self._known.add(fold(draft.name))
        self.drafts.append(draft)

    def free_name(self, name: str) -> str:
        """Add a suffix to the name of a shipped table, which an import must not replace."""
        return name + _SUFFIX if fold(name) in self._shipped else name

    def has_named(self, name: str) -> bool:
        """Whether an earlier table of this file has the name."""
        return fold(name) in self._names and fold(name) not in self._taken

    def is_table(self, name: str) -> bool:
        return fold(name) in self._known

    def convert_text(self, text: str) -> str:
        """Convert the text of a format that has no brackets of its own."""
        return self.roll_amounts(escape_brackets(tidy(text), self.is_table))

    def roll_amounts(self, text: str) -> str:
        if (rolled := bracket_amounts(text)) != text:
            self.report.notice("Dice for amounts are rolled, and those for damage stay text", text)
        return rolled

    def finish(self, convert: Callable[[str], str]) -> Imported:
        """Make the drafts into tables. `convert` turns the format's text into a row's."""
        renamed = {name for name in self._shipped if self.is_table(name + _SUFFIX)}

        def row_text(text: str) -> str:
            return _follow_renames(convert(check_length(text)), renamed, self.drafts)

        tables, faults = {}, []
        for draft in self.drafts:
            try:
                tables[draft.name] = self._table(draft, row_text)
            except Refusal as error:
                faults.append(f"Table {quoted(draft.name)}: {error}")
                self._known.discard(fold(draft.name))
        if not tables:
            raise Refusal(faults[0])
        self.report.left_out += faults
        for draft in self.drafts:  # Last, because converting any row may add an alias.
            if draft.aliases and draft.name in tables:
                tables[draft.name] = replace(tables[draft.name], aliases=draft.aliases)
        self._check_references(tables)
        return Imported(tables=tables, report=self.report)

    def _table(self, draft: TableDraft, convert: Callable[[str], str]) -> TableSpec:
        name, assumed = quoted(draft.name), self.report.assumed
        dice, spans = fit_ranges(draft, lambda remark: assumed.append(f"{name}: {remark}"))
        pairs = zip_longest(draft.entries, spans or ())
        rows = tuple(self._row(entry, span, convert) for entry, span in pairs)
        return TableSpec(dice=dice, about=draft.about, rows=rows)

    def _row(self, entry: DraftRow, span: Span | None, convert: Callable[[str], str]) -> str | Row:
        text, note = convert(entry.text), convert(entry.note) if entry.note else ""
        stated = _PERCEPTION.search(f"{text} {note}")
        row = Row(
            roll=range_text(*span) if span else None,
            text=text,
            note=note,
            perception=int(stated[1]) if stated and entry.perception is None else entry.perception,
            quiet=bool(_QUIET.fullmatch(text)),
            weight=1 if span else entry.weight,
            once=entry.once,
        )
        if row.quiet:
            self.report.notice("Rows in which nothing happens are quiet, and stop no journey", text)
        if row.perception is not None:
            self.report.notice("Rows with a passive Perception are creatures", text)
        return text if row == Row(text=text) else row

    def _check_references(self, tables: dict[str, TableSpec]) -> None:
        library = Library(tables)
        calls = table_calls(library, tables)
        called = dict.fromkeys(name for rows in calls.values() for row in rows for name in row)
        if missing := [name for name in called if not self.is_table(name)]:
            self.report.left_out.append(
                f"Rows roll on {count(len(missing), 'table')} that this file does not hold: "
                f"{some(map(quoted, missing), 10)}. The name shows until the table is imported."
            )
        least = least_rolls(calls)
        for name, spec in tables.items():
            if name not in least:
                self.report.notice("Tables that roll on each other for ever are kept as text", name)
                rows = [replace(row, text=escape(row.text)) for row in library[name].rows]
                tables[name] = replace(spec, rows=tuple(rows))
            elif least[name] > MAX_BRACKETS:
                raise Refusal(
                    f"One result of {quoted(name)} takes more than the limit of "
                    f"{MAX_BRACKETS:,} rolls. Nest fewer tables in it."
                )


def check_counts(tables: int, rows: int) -> None:
    if tables > MAX_TABLES or rows > MAX_ROWS:
        raise Refusal(f"A file may hold {MAX_TABLES:,} tables and {MAX_ROWS:,} rows. Split it.")


def check_length(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(f"{quoted(text)} is over the limit of {MAX_TEXT:,} characters in a row.")
    return text


def _follow_renames(text: str, renamed: Collection[str], drafts: list[TableDraft]) -> str:
    """Point a row's brackets at renamed tables. `renamed` has their old names, folded."""

    def named(found: re.Match[str]) -> str:
        return found[0] + _SUFFIX if fold(found[1]) in renamed else found[0]

    def computed(found: re.Match[str]) -> str:
        pattern = re.compile(f"{re.escape(found[1])}.+{re.escape(found[2])}", re.I)
        if not (found[1] or found[2]) or not any(map(pattern.fullmatch, renamed)):
            return found[0]
        for draft in drafts:  # The bracket may come out as any of these, renamed or not.
            alias = draft.name + _SUFFIX
            is_renamed = draft.name.endswith(_SUFFIX)
            if pattern.fullmatch(draft.name) and not is_renamed and alias not in draft.aliases:
                draft.aliases += (alias,)
        return found[0] + _SUFFIX

    return _COMPUTED.sub(computed, _NAMED.sub(named, text)) if renamed and "[" in text else text
