"""The tables of one file: named, numbered, worded and checked in the same way for every format."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Row, Table, TableSpec, escape
from hexcrawl_tui.basics.tables.ranges import Span, range_text
from hexcrawl_tui.basics.tables.references import least_rolls, table_calls
from hexcrawl_tui.basics.tables.roller import MAX_BRACKETS, MAX_TEXT
from hexcrawl_tui.basics.text import count, fold
from hexcrawl_tui.files.importers.result import Imported, Report, Source, quoted, some
from hexcrawl_tui.files.importers.tables.amounts import with_amounts_rolled
from hexcrawl_tui.files.importers.tables.draft import Draft, Entry
from hexcrawl_tui.files.importers.tables.numbering import numbered
from hexcrawl_tui.files.importers.tables.shipped_names import SUFFIX, follow_names
from hexcrawl_tui.files.importers.tables.wording import (
    live_brackets,
    table_name,
    tidy,
    without_html,
    without_stars,
)

MAX_TABLES, MAX_ROWS, MAX_ROW_TEXT = 50_000, 500_000, MAX_TEXT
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


class Batch:
    def __init__(self, source: Source) -> None:
        self.report = Report()
        self.drafts: list[Draft] = []
        self._known = set(map(fold, source.known))
        self._shipped = set(map(fold, source.shipped))
        self._names: Counter[str] = Counter()
        self._rows = 0
        self._notices: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, draft: Draft, case_counts: bool = False) -> None:
        """Take a draft, and give it a name that no other in the file has."""
        self._rows += len(draft.entries)
        check_counts(len(self.drafts) + 1, self._rows)
        key = str if case_counts else fold
        written = table_name(draft.name) or "Imported table"
        draft.name = wanted = self.free_name(written)
        if wanted != written:
            self.notice("Shipped tables stay as they are, so these have other names", wanted)
        while self._names[key(draft.name)]:
            self._names[key(wanted)] += 1
            draft.name = f"{wanted} {self._names[key(wanted)]}"
        self._names[key(draft.name)] = 1
        self._known.add(fold(draft.name))
        self.drafts.append(draft)

    def free_name(self, name: str) -> str:
        """What an imported table is called here. Under a shipped one's name it would replace it."""
        return name + SUFFIX if fold(name) in self._shipped else name

    def notice(self, sentence: str, example: str) -> None:
        """An assumption that is reported once, with the first few places where it was made."""
        self._notices[sentence][quoted(example)] = None

    def has_named(self, name: str) -> bool:
        """Whether an earlier table of this file has the name."""
        return fold(name) in self._names

    def is_table(self, name: str) -> bool:
        return fold(name) in self._known

    def plain_wording(self, text: str) -> str:
        """The wording of a format that has no brackets of its own."""
        return self.amounts(live_brackets(tidy(text), self.is_table))

    def typed_wording(self, text: str) -> str:
        """The wording of plain text, without the tags and stars that came with it."""
        return self.plain_wording(without_stars(without_html(text)))

    def amounts(self, worded: str) -> str:
        if (rolled := with_amounts_rolled(worded)) != worded:
            self.notice("Dice for amounts are rolled, and those for damage stay text", worded)
        return rolled

    def imported(self, wording: Callable[[str], str]) -> Imported:
        """The finished tables. `wording` turns the format's text into a row's."""
        renamed = {name for name in self._shipped if self.is_table(name + SUFFIX)}

        def worded(text: str) -> str:
            return follow_names(wording(check_length(text)), renamed, self.drafts)

        made, faults = [], []
        for draft in self.drafts:
            try:
                made.append((draft, *self._dice_and_rows(draft, worded)))
            except Refusal as error:
                faults.append(f"Table {quoted(draft.name)}: {error}")
                self._known.discard(fold(draft.name))
        if not made:
            raise Refusal(faults[0])
        self.report.left_out += faults
        tables = {
            draft.name: TableSpec(
                dice=dice, about=draft.about, aliases=tuple(draft.aliases), rows=rows
            )
            for draft, dice, rows in made
        }
        self._check_references(tables)
        for sentence, examples in self._notices.items():
            self.report.assumed.append(f"{sentence}: {some(examples, 3)}.")
        sizes = [
            f"{quoted(name)}: {Table(name, spec).dice.text}, {count(len(spec.rows), 'row')}."
            for name, spec in tables.items()
        ]
        all_rows = count(sum(len(spec.rows) for spec in tables.values()), "row")
        total = f"{count(len(tables), 'table')} with {all_rows} in all."
        self.report.came_in += [total, *sizes] if len(sizes) > 1 else [f"1 table, {sizes[0]}"]
        return Imported(tables=tables, report=self.report)

    def _dice_and_rows(
        self, draft: Draft, wording: Callable[[str], str]
    ) -> tuple[str, tuple[str | Row, ...]]:
        dice, spans = numbered(
            draft, lambda said: self.report.assumed.append(f"{quoted(draft.name)}: {said}")
        )
        rows = tuple(
            self._row(entry, spans[index] if spans else None, wording)
            for index, entry in enumerate(draft.entries)
        )
        return dice, rows

    def _row(self, entry: Entry, span: Span | None, wording: Callable[[str], str]) -> str | Row:
        text, note = wording(entry.text), entry.note and wording(entry.note)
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
            self.notice("Rows in which nothing happens are quiet, and stop no journey", text)
        if row.perception is not None:
            self.notice("Rows with a passive Perception are creatures", text)
        return text if row == Row(text=text) else row

    def _check_references(self, tables: dict[str, TableSpec]) -> None:
        library = Library(tables)
        calls = table_calls(library, tables)
        called = dict.fromkeys(name for rows in calls.values() for row in rows for name in row)
        missing = [name for name in called if not self.is_table(name)]
        if missing:
            self.report.left_out.append(
                f"Rows roll on {count(len(missing), 'table')} that this file does not hold: "
                f"{some(map(quoted, missing), 10)}. The name shows until the table is imported."
            )
        least = least_rolls(calls)
        for name, spec in tables.items():
            if name not in least:
                self.notice("Tables that roll on each other for ever are kept as text", name)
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
    if len(text) > MAX_ROW_TEXT:
        raise Refusal(f"{quoted(text)} is over the limit of {MAX_ROW_TEXT:,} characters in a row.")
    return text
