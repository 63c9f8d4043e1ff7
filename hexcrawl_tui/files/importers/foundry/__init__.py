"""Imports Foundry VTT's RollTable JSON, v9 to v13. Its keys decide, and never its version."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables.ranges import flat_dice, range_text
from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.importers.foundry.inline import UNNAMED, DocumentLinks, convert_text
from hexcrawl_tui.files.importers.result import Imported, Report, Source, quoted
from hexcrawl_tui.files.importers.tables.batch import Batch, check_counts, check_length
from hexcrawl_tui.files.importers.tables.draft import DraftRow, TableDraft
from hexcrawl_tui.files.importers.tables.text import table_name, tidy, without_html

MAX_AT_ONCE = 50  # results that one total may give
_TABLES = re.compile(r"tables?(?![a-z])", re.I)
_SECRET = re.compile(r'<section [^<>]*class="secret"[^<>]*>(.*?)(?:</section>|\Z)', re.S)
_CHARACTER_DATA = re.compile(r" ?[-+] ?@[\w.]+")
_LABELLED = re.compile(r"[.[](\w{16})\]\{([^{}\\]+)\}")
_SPACE = re.compile(r"\s*")


class _Result(msgspec.Struct, rename="camel"):
    type: int | str | None = None
    range: list[int | None] | None = None
    weight: float | None = None
    drawn: bool | None = None
    text: str | int | None = None
    name: str | int | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = None
    document_uuid: str | None = None
    document_id: str | None = None


class _RollTable(msgspec.Struct):
    results: list[_Result | str]
    name: str | None = None
    description: str | None = None
    formula: str | int | None = None
    replacement: bool | None = None
    id: str | None = msgspec.field(default=None, name="_id")


def recognises(source: Source) -> bool:
    starts_as_json = re.match(r'\s*(?:\[\s*)?\{\s*["}]', source.text)
    return bool(starts_as_json) or source.suffix in (".json", ".yml", ".yaml")


def read(source: Source) -> Imported:
    if source.suffix in (".yml", ".yaml"):
        raise Refusal("YAML is not read. In Foundry, right-click the table and Export Data.")
    batch = Batch(source)
    tables = [_roll_table(document) for document in _documents(source.text)]
    check_counts(len(tables), sum(len(table.results) for table in tables))
    names = {table.name or "" for table in tables}
    links = DocumentLinks(_names_by_id(tables, source.text), batch)
    for table in tables:
        name = one_line(table.name or "") or source.title
        if entries := _read_results(table, name, names, links, batch):
            about = one_line(links.to_words(without_html(check_length(table.description or ""))))
            formula = _formula(table, entries, name, batch)
            batch.add(TableDraft(name, entries, formula, about, rolls_again=True))
        else:
            batch.report.left_out.append(f"{quoted(name)} has no results.")
    if not batch.drafts:
        raise Refusal("It holds no RollTable with results.")
    return batch.finish(lambda text: convert_text(text, links, batch))


def _names_by_id(tables: list[_RollTable], text: str) -> dict[str, str]:
    """Collect what the file calls each document, wherever it names one."""
    names = dict(_LABELLED.findall(text))
    for result in (result for table in tables for result in table.results):
        if isinstance(result, _Result) and (name := result.name or result.text):
            names[(result.document_uuid or result.document_id or "").rpartition(".")[2]] = str(name)
    names |= {table.id: table.name for table in tables if table.id and table.name}
    return {key: one_line(name) for key, name in names.items() if key}


def _documents(text: str) -> Iterator[object]:
    """Yield the objects of one export, a list of them, or an old compendium's one to a line."""
    decoder = json.JSONDecoder(strict=False)  # Shared files have raw line breaks in strings.
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, space.end())
        except RecursionError:
            raise Refusal("Its JSON is nested too deeply to be a RollTable.") from None
        except ValueError as error:
            raise Refusal(f"Its JSON is broken ({error}). Export the table again.") from None
        yield from document if isinstance(document, list) else [document]


def _roll_table(document: object) -> _RollTable:
    if not isinstance(document, dict) or "results" not in document:
        raise Refusal('It is JSON, but not a Foundry RollTable, which has a list of "results".')
    try:
        return msgspec.convert(document, _RollTable, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"It is not a RollTable as Foundry writes them: {error}.") from None


def _formula(table: _RollTable, entries: list[DraftRow], name: str, batch: Batch) -> str:
    """Return the dice, less a character's bonus. If none are given, one die reaches every range."""
    written = str(table.formula or "").partition("#")[0].strip()
    if (formula := _CHARACTER_DATA.sub("", written)) != written:
        batch.report.notice("A character's bonus is left for you to add as a modifier", written)
    highest = max(entry.span[1] if entry.span else 0 for entry in entries)
    if formula or highest < 1:
        return formula
    batch.report.notice("With no formula, one die reaches the highest range", name)
    return flat_dice(1, highest).text


def _read_results(
    table: _RollTable, name: str, names: set[str], links: DocumentLinks, batch: Batch
) -> list[DraftRow]:
    entries = []
    for number, result in enumerate(table.results, 1):
        if isinstance(result, str):
            raise Refusal("Its results are kept in other files. In Foundry, use Export Data.")
        text, note = _text_and_note(result, names, links, batch)
        entry = DraftRow(text, note=note, once=table.replacement is False)
        match result.range:
            case [int(low), int(high)] if max(abs(low), abs(high)) < 10**8:
                entry.span = (min(low, high), max(low, high))
            case None | [] | [None, None]:
                entry.weight = round(min(max(1, result.weight or 1), 10**8))
            case _:
                raise Refusal(f"Result {number} of {quoted(name)} needs a range such as [1, 4].")
        if not entry.text:
            entry.text = "Nothing"
            batch.report.notice('Results without text read "Nothing"', name)
        if result.drawn:
            batch.report.notice("Results that were already drawn can come up again", name)
        entries.append(entry)
    if entries and not any(result != _Result() for result in table.results):
        raise Refusal('Its "results" have no text or range, so it is not a Foundry RollTable.')
    if table.replacement is False:
        batch.report.notice("Drawn rows are put back after each whole result", name)
    if all(entry.span for entry in entries):
        return _join_overlaps(entries, name, batch.report)
    batch.report.notice("Where a result has no range, the whole table goes by weights", name)
    for entry in entries:
        if span := entry.span:
            entry.span, entry.weight = None, span[1] - span[0] + 1
    return entries


def _text_and_note(
    result: _Result, names: set[str], links: DocumentLinks, batch: Batch
) -> tuple[str, str]:
    """Return a result's text, and its secret sections, which only the GM sees."""
    parts = (result.name, result.description, result.text)
    pages = [check_length(str(part)) for part in parts if part is not None]
    secrets = dict.fromkeys(secret for page in pages for secret in _SECRET.findall(page))
    written = (tidy(without_html(_SECRET.sub("\n", page))) for page in pages)
    first, *rest = list(dict.fromkeys(filter(None, written))) or [""]
    collection = result.collection or result.document_collection or ""
    uuid = (result.document_uuid or "").split(".")
    is_link = result.type not in (0, "0", "text")
    target = result.document_uuid or result.document_id
    if is_link and target and not (result.name or result.text):
        first, rest = links.name(target), [*filter(None, [first, *rest])]
        is_link = first != UNNAMED
    # The old compendium form does not say what it points at, so its names have to tell.
    packed = result.type in (2, "pack")
    by_name = packed and (_TABLES.search(collection) or first in names or batch.is_table(first))
    if is_link and first and (collection == "RollTable" or "RollTable" in uuid or by_name):
        first = f"[[/table {batch.free_name(table_name(one_line(first)))}]]"
    elif is_link and (collection or result.document_uuid):
        batch.report.notice("Links to actors, items and journals keep only their names", first)
    if note := tidy(without_html("\n".join(secrets))):
        batch.report.notice("Secret sections are GM notes", first)
    return ": ".join([first, *rest]), note


def _join_overlaps(entries: list[DraftRow], name: str, report: Report) -> list[DraftRow]:
    """Turn overlaps into joint rows, as Foundry gives every result whose range holds the total."""
    spans = [entry.span for entry in entries if entry.span]
    if all(before[1] < after[0] for before, after in pairwise(sorted(spans))):
        return entries
    changes: dict[int, set[int]] = defaultdict(set)
    for index, (low, high) in enumerate(spans):
        changes[low].add(index)
        changes[high + 1].add(index)
    joint, current = [], set[int]()
    for low, after in pairwise(sorted(changes)):
        current ^= changes[low]
        if len(current) > MAX_AT_ONCE:
            raise Refusal(f"A total of {low} gives more than the limit of {MAX_AT_ONCE} results.")
        if len(current) > 1:
            place = f"{range_text(low, after - 1)} of {name}"
            report.notice("Results that overlap share one row, as they come up together", place)
        if current:
            results = [entries[index] for index in sorted(current)]
            text = check_length("; ".join(entry.text for entry in results))
            note = "\n".join(entry.note for entry in results if entry.note)
            joint.append(DraftRow(text, (low, after - 1), note=note, once=entries[0].once))
    return joint
