"""What every importer takes and gives: a source in, and a map or tables out with a report."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import TableSpec
from hexcrawl_tui.basics.text import capitalize, listing, one_line
from hexcrawl_tui.world.specs import CampaignSpec

SHOWN = 12  # sentences under each heading of the short report
_FENCED = re.compile(r"```(?:csv|tsv|json|markdown|md|text|txt)?\r?\n(.*\n)```", re.S)


def quoted(text: str) -> str:
    """Put a user's words in quotation marks, shortened to suit a report."""
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def some(items: Iterable[object], most: int = 8) -> str:
    """List distinct items for a report: `a, b, c and 7 more`."""
    distinct = [str(item)[:80] for item in dict.fromkeys(items)]
    rest = [f"{len(distinct) - most:,} more"] if len(distinct) > most else []
    return listing(distinct[:most] + rest)


@dataclass
class Source:
    """A file, or pasted text, which has no name."""

    name: str
    data: bytes
    known: Collection[str] = ()  # the tables that the campaign has, which its text may roll on
    shipped: Collection[str] = ()  # the names of our own tables, which no import may take
    label: str = ""  # the name that the GM gave to pasted text

    @cached_property
    def text(self) -> str:
        """The decoded text, less any code fence around the whole of it, as chats and notes add."""
        try:
            text = self.data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise Refusal(
                "It is not UTF-8 text. If it is a table or a map, save it as UTF-8 "
                '(in a spreadsheet, "CSV UTF-8").'
            ) from None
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
    """The result of an import: a campaign from a map, or tables from anything else."""

    campaign: CampaignSpec | None = None
    tables: dict[str, TableSpec] = field(default_factory=dict)
    report: Report = field(default_factory=Report)
