"""Imports Hex Describe tables: `;name` lines, each followed by `weight,text` lines."""

import re
from collections.abc import Collection

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import escape
from hexcrawl_tui.basics.tables.references import INNERMOST
from hexcrawl_tui.basics.text import count, printable
from hexcrawl_tui.files.importers.result import Imported, Report, Source, quoted
from hexcrawl_tui.files.importers.tables.batch import Batch, check_counts
from hexcrawl_tui.files.importers.tables.draft import DraftRow, TableDraft
from hexcrawl_tui.files.importers.tables.text import (
    inline_roll,
    table_name,
    without_html,
    without_stars,
)

_ENTRY = re.compile(r"(\d{1,12}),(.*)")
_ENTRY_START = re.compile(r"^\d{1,12},", re.M)
_REDIRECT = re.compile(r"\[\[redirect [^][]*\]\]")
_MAP_WORD = re.compile(r"\[(nearby|closest|other|later|append) (?=([^][]*)(.?))")


def recognises(source: Source) -> bool:
    if source.suffix in (".csv", ".tsv"):
        return False
    named = False
    for line in source.text.splitlines():
        if named and _ENTRY.match(line):
            return True
        if line.strip() and not line.startswith("#"):
            named = line.startswith(";") and line.count(";") == 1
    return False


def read(source: Source) -> Imported:
    check_counts(source.text.count("\n;"), len(_ENTRY_START.findall(source.text)))
    batch = Batch(source)
    tables = _parse_tables(source.text, batch.report)
    for name, entries in tables.items():
        if entries:
            batch.add(TableDraft(name, entries), case_counts=True)
    empty = (quoted(name) for name, entries in tables.items() if not entries)
    batch.report.leave_out("Tables without entries", empty)
    if not batch.drafts:
        raise Refusal("Its Hex Describe tables have no entries. Write each like 1,text.")
    if pictures := len(re.findall(r"<img\b", source.text)):
        batch.report.left_out.append(f"{count(pictures, 'picture')}: nothing is fetched.")
    names = {*tables, *source.known}
    return batch.finish(lambda text: _row_text(text, names, batch))


def _parse_tables(text: str, report: Report) -> dict[str, list[DraftRow]]:
    tables: dict[str, list[DraftRow]] = {}
    entries, strays = None, []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.startswith(";") and (name := line[1:].partition("#")[0].strip()):
            if name in tables:
                report.notice("A repeated name replaces the earlier table", name)
            entries = tables[name] = []
        elif entries is not None and (found := _ENTRY.fullmatch(line)):
            weight = int(found[1])
            entries.append(DraftRow(found[2], weight=weight or 1, once=not weight))
            if not weight:
                report.notice("A row of weight 0 comes once a result, not once a map", found[2])
        elif line.strip() and not line.startswith("#"):
            strays.append(f"{number} ({quoted(line)})")
    report.leave_out("Lines that are neither name nor entry", strays, 3)
    return tables


def _row_text(text: str, names: Collection[str], batch: Batch) -> str:
    """Convert an entry to a row's text. Outer spaces stay, as entries are joined end to end."""

    def without_map(found: re.Match[str]) -> str:
        word, subject, computed = found[1], found[2], found[3] == "["
        if f"{word} {subject}" in names:
            return found[0]
        batch.report.notice("Rolls that look across the map are plain rolls", f"[{word} ...]")
        # Other hexes may only ever store the subject, and then there is no table to roll on.
        plain = computed or subject in names or word in ("later", "append")
        return "[" if plain else f"[quote some {'nearby' if word == 'closest' else word} "

    def bracket(found: re.Match[str]) -> str:
        content = found[1]
        if content in names and not re.fullmatch(r"\d+(?:d\d+)?", content):
            if content.startswith("name for "):
                batch.report.notice("Names are rolled afresh for each result", "[name for ...]")
            return f"[{table_name(content)}]"
        if content == "adjacent hex" or content.startswith("names for "):
            batch.report.notice("What only the map could tell is put in words", found[0])
            return "an adjacent hex" if content == "adjacent hex" else f"the {content[10:]}"
        if inline_roll(content.partition(" as ")[0]) and "/" in content:
            batch.report.notice("Division rounds down", found[0])
        return found[0]

    if "[[redirect " in text:
        text = _REDIRECT.sub("", text)
        batch.report.notice("Addresses are ignored", "[[redirect ...]]")
    text = re.sub(r"\\(?=[][|\\])", r"\\\\", text)  # Hex Describe has no escapes.
    text = printable(without_stars(without_html(text, escape)))
    text = re.sub(r"\s+", lambda found: "\n" if "\n" in found[0] else " ", text)
    return INNERMOST.sub(bracket, _MAP_WORD.sub(without_map, text)) if "[" in text else text
