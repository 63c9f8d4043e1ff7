"""What every importer takes and gives: a source in, and its contents out with a report."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Table, TableSpec
from hexcrawl_tui.basics.text import capitalize, count, find, listing, one_line
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.specs import CampaignSpec

SHOWN = 12  # sentences under each heading of the short report
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Text that is sound UTF-8 is that.
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text that was copied from a terminal
_FENCED = re.compile(r"```(?:csv|tsv|json|markdown|md|text|txt)?\r?\n(.*\n)```", re.S)


def quoted(text: str) -> str:
    """Put a user's words in quotation marks, shortened to suit a report."""
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def some(items: Iterable[object], most: int = 8) -> str:
    """List distinct items for a report: `a, b, c and 7 more`."""
    distinct = [str(item)[:80] for item in dict.fromkeys(items)]
    rest = [f"{len(distinct) - most:,} more"] if len(distinct) > most else []
    return listing(distinct[:most] + rest)


def tally(numbers: Mapping[str, int]) -> str:
    """Count things by their nouns, but for those that number none: `2 hexes and 1 link`."""
    return listing(count(number, noun) for noun, number in numbers.items() if number)


@dataclass
class Source:
    """A file, or pasted text, which has no name."""

    name: str
    data: bytes
    known: Collection[str] = ()  # the tables that the campaign has, which its text may roll on
    shipped: Collection[str] = ()  # the names of our own tables, which no import may take
    label: str = ""  # the name that the GM gave to pasted text
    encoding: str = ""  # if the GM, or the code that made `data`, has said
    typed: bool = False  # It was pasted into the editor, as a key.
    on_map: Callable[[Hex], bool] = lambda hex: False  # of the campaign that it goes into
    taken: set[str] = field(default_factory=set)  # names of tables elsewhere in the same import

    @cached_property
    def text_encoding(self) -> str:
        if self.encoding:
            return self.encoding
        from charset_normalizer import from_bytes

        # No text is too untidy to read, and a `charset=` within it says nothing about the file.
        matches = from_bytes(
            self.data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False
        )
        fitting = [match.encoding for match in matches]
        if not fitting:
            raise Refusal("It is not UTF-8, UTF-16 or cp1252 text. Name its --encoding.")
        return min(fitting, key=_ENCODINGS.index)

    def report_encoding(self, report: "Report", named: bool = False) -> None:
        """Say how the text was decoded, unless as UTF-8. In a folder the file is `named`."""
        if (encoding := self.text_encoding.replace("_", "-")) != "utf-8":
            what = self.name if named else "The text"
            mend = "" if self.encoding else " If its accents look wrong, name another --encoding."
            report.assumed.append(f"{what} is read as {encoding}.{mend}")

    def part(self, lines: Iterable[str], label: str) -> "Source":
        """Make a source of some of the text, which goes into the same campaign."""
        return replace(self, data="\n".join(lines).encode(), label=label, encoding="utf-8")

    @cached_property
    def text(self) -> str:
        """The decoded text, less any code fence around the whole of it, as chats and notes add."""
        try:
            text = self.data.decode(self.text_encoding).removeprefix("\ufeff")
        except LookupError:
            raise Refusal(f"There is no encoding {quoted(self.encoding)}. Try cp1252.") from None
        except UnicodeError:
            raise Refusal(f"It is not {self.text_encoding} text. Try another --encoding.") from None
        text = _COLOUR_CODE.sub("", text)
        fenced = _FENCED.fullmatch(text.rstrip())
        return f"\n{fenced[1]}" if fenced and "```" not in fenced[1] else text

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def title(self) -> str:
        """The label, or else a title from the file's name: `Fen birds` for `fen_birds.csv`."""
        stem = PurePath(self.name).stem.replace("_", " ").replace("-", " ")
        return self.label or capitalize(one_line(stem))


@dataclass
class Report:
    """Sentences for the GM about one import."""

    came_in: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    _examples: dict[str, list[str]] = field(default_factory=dict)  # of each noticed assumption

    def assume(self, what: str, items: Iterable[object], most: int = 8) -> None:
        """Add `what: a, b and c.` to the assumptions, if there are any items."""
        if listed := some(items, most):
            self.assumed.append(f"{what}: {listed}.")

    def leave_out(self, what: str, items: Iterable[object], most: int = 8) -> None:
        """Add `what: a, b and c.` to what was left out, if there are any items."""
        if listed := some(items, most):
            self.left_out.append(f"{what}: {listed}.")

    def notice(self, assumption: str, example: str) -> None:
        """Record one case of an assumption. It is reported once, with its first few examples."""
        self._examples.setdefault(assumption, []).append(quoted(example))

    def add(self, other: "Report") -> None:
        self.came_in += other.came_in
        self.assumed += other.assumed
        self.left_out += other.left_out
        for assumption, examples in other._examples.items():
            self._examples.setdefault(assumption, []).extend(examples)

    def lines(self, most: int | None = SHOWN) -> list[str]:
        """Lay out the report, with `most` sentences under each heading and a count of the rest."""
        lines = []
        assumed = self.assumed + [f"{what}: {some(e, 3)}." for what, e in self._examples.items()]
        parts = {"Came in": self.came_in, "Assumed": assumed, "Left out": self.left_out}
        for heading, sentences in parts.items():
            distinct = list(dict.fromkeys(map(one_line, sentences)))
            shown = distinct[:most]
            lines.append(f"{heading}:" if distinct else f"{heading}: nothing.")
            lines += [f"  {sentence}" for sentence in shown]
            if len(shown) < len(distinct):
                lines.append(f"  ...and {len(distinct) - len(shown):,} more.")
        return lines


@dataclass
class Imported:
    """The result of an import: a map, a key or tables. A key may come with both of the others."""

    campaign: CampaignSpec | None = None
    tables: dict[str, TableSpec] = field(default_factory=dict)
    report: Report = field(default_factory=Report)
    key: CampaignSpec | None = None  # hexes, regions, rumours and so on, to add to a campaign
    terrains: dict[Hex, str] = field(default_factory=dict)  # that the key gives its hexes
    source: str = ""  # the name of the file or folder, less any suffix
    is_own_key: bool = False  # This program exported it, so it is all that its hexes hold.
    map_notes: list[str] = field(default_factory=list)  # to report if a key's map is used
    creatures: dict[str, Creature] = field(default_factory=dict)

    def add(self, other: "Imported") -> None:
        """Take in the tables and creatures of another part of the same import."""
        for name, creature in other.creatures.items():
            self.add_creature(name, creature)
        self.tables |= other.tables
        self.report.add(other.report)

    def add_creature(self, name: str, creature: Creature) -> None:
        """Add a creature, unless the import has one of that name."""
        if not (taken := find(name, self.creatures)):
            self.creatures[name] = creature
        elif self.creatures[taken] != creature:
            self.report.left_out.append(f"A second creature called {quoted(name)}.")

    @property
    def contents(self) -> str:
        """Count what there is besides any map or key: `2 tables and 1 creature`."""
        return tally({"table": len(self.tables), "creature": len(self.creatures)})

    def report_tables(self) -> None:
        sizes = [
            f"{quoted(name)}: {Table(name, spec).dice.text}, {count(len(spec.rows), 'row')}."
            for name, spec in self.tables.items()
        ]
        rows = count(sum(len(spec.rows) for spec in self.tables.values()), "row")
        if len(sizes) > 1:
            self.report.came_in += [f"{count(len(sizes), 'table')} with {rows} in all.", *sizes]
        elif sizes:
            self.report.came_in.append(f"1 table, {sizes[0]}")
