"""Finds brackets that name no table, and tables that can only roll on each other for ever."""

import re
from collections.abc import Iterable, Iterator

from hexcrawl_tui.errors import suggest
from hexcrawl_tui.tables.library import Library
from hexcrawl_tui.tables.roller import STYLES, hide_escapes, is_number

_INNERMOST = re.compile(r"\[([^][]*)\]")


def references(text: str, library: Library) -> Iterator[str]:
    """The names of the tables that `text` rolls on. Computed names cannot be known."""
    for content in _INNERMOST.findall(hide_escapes(text)) if "[" in text else ():
        while "|" not in content:
            if table := library.get(content):
                yield table.name
                break
            verb, _, rest = content.partition(" ")
            if is_number(content) or verb in ("store", "quote", "same"):
                break
            if " as " in content:
                content = content.rpartition(" as ")[0]
            elif rest and (verb in STYLES or verb in ("with", "and")):
                content = rest
            else:
                yield content
                break


def reference_faults(library: Library, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The table and the message for each missing reference and endless cycle in `names`."""
    calls: dict[str, list[set[str]]] = {}
    for name in names:
        calls[name] = []
        for number, row in enumerate(library[name].rows, 1):
            called = {*references(row.text or row.name, library)}
            calls[name].append(called)
            for missing in sorted({*called, *references(row.name + row.note, library)}):
                if not library.get(missing):
                    mend = f"{suggest(missing, library.names())} For plain brackets write \\[ \\]."
                    yield name, f'row {number}: there is no table "{missing[:80]}". {mend}'
    # A table ends if it has a row that calls only tables that end. "Roll twice" rows are fine.
    endless = set(calls)
    while ending := {name for name in endless if any(not row & endless for row in calls[name])}:
        endless -= ending
    for name in sorted(endless):
        if calls[name]:
            called_first = min(calls[name][0] & endless)
            message = f'row 1: "{called_first}" leads into a cycle that never ends.'
            yield name, f"{message} Add a row that rolls nothing more."
