"""Finds brackets that name no table, and tables that can only roll on each other for ever."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush

from hexcrawl_tui.basics.errors import suggest
from hexcrawl_tui.basics.tables.library import Library
from hexcrawl_tui.basics.tables.roller import (
    LITERALS,
    MAX_STEPS,
    STYLES,
    hide_escapes,
    is_number,
    repeated,
)
from hexcrawl_tui.basics.tables.table import Row

INNERMOST = re.compile(r"\[([^][]*)\]")
NESTED = re.compile(r"\[[^]]*\[")  # A name that is computed could be any table's.
SUGGESTIONS = 20  # Each one searches every name, so a long list of faults gets only the first few.

Calls = Mapping[str, list[list[str]]]  # by table and row, the tables that the row rolls on


def references(text: str, library: Library) -> Iterator[str]:
    """Yield the names of the tables that `text` rolls on. Computed names cannot be known."""
    for content in INNERMOST.findall(hide_escapes(text)) if "[" in text else ():
        for _step in range(MAX_STEPS):
            verb, _, rest = content.partition(" ")
            if "|" in content or is_number(content):
                break
            if table := library.get(content):
                yield table.name
                break
            if verb in LITERALS or verb == "same":
                break
            if repeat := repeated(content):
                content = repeat[1]
            elif " as " in content:
                content = content.rpartition(" as ")[0]
            elif rest and (verb in STYLES or verb in ("with", "and")):
                content = rest
            else:
                yield content
                break


def may_give(row: Row, library: Library) -> bool:
    """Say whether filling in a row could give anything, as it can by a table that it rolls on."""
    rows, met = [row], set[str]()
    while rows:
        text = (row := rows.pop()).name + row.text
        if row.gives or NESTED.search(text):
            return True
        names = set(references(text.replace("[same ", "["), library)) - met
        met |= names
        rows += (one for name in names if (table := library.get(name)) for one in table.rows)
    return False


def table_calls(library: Library, names: Iterable[str]) -> Calls:
    return {
        name: [[*references(row.text or row.name, library)] for row in library[name].rows]
        for name in names
    }


def least_rolls(calls: Calls) -> dict[str, int]:
    """Count the fewest rolls that give a whole result of each table, leaving out endless ones.

    A table ends if it has a row that calls only tables that end, so "roll twice" rows are fine.
    This is Dijkstra's search, in which a row is reached once all that it calls has been.
    """
    callers: dict[str, list[tuple[str, int]]] = defaultdict(list)
    waiting: dict[tuple[str, int], int] = defaultdict(int)
    reached = []
    for name, rows in calls.items():
        for index, row in enumerate(rows):
            for called in filter(calls.__contains__, row):
                callers[called].append((name, index))
                waiting[name, index] += 1
        if any((name, index) not in waiting for index in range(len(rows))):
            reached.append((1, name))
    heapify(reached)
    least: dict[str, int] = {}
    while reached:
        rolls, called = heappop(reached)
        if called not in least:
            least[called] = rolls
            for name, index in callers[called]:
                waiting[name, index] -= 1
                if not waiting[name, index]:
                    cost = sum(least.get(other, 0) for other in calls[name][index])
                    heappush(reached, (min(cost + 1, 10**9), name))
    return least


def reference_faults(library: Library, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield the table and the message for each missing reference and endless cycle in `names`."""
    calls = table_calls(library, names)
    found = 0
    for name, rows in calls.items():
        for number, (row, called) in enumerate(zip(library[name].rows, rows, strict=True), 1):
            others = f"{row.name} {row.note} {row.reaction}"
            for missing in sorted({*called, *references(others, library)}):
                if not library.get(missing):
                    found += 1
                    close = f"{suggest(missing, library.names())} " if found <= SUGGESTIONS else ""
                    advice = f"{close}For plain brackets write \\[ \\]."
                    yield name, f'row {number}: there is no table "{missing[:80]}". {advice}'
    endless = calls.keys() - least_rolls(calls)
    for name in sorted(endless):
        if calls[name]:
            called_first = min(endless.intersection(calls[name][0]))
            message = f'row 1: "{called_first}" leads into a cycle that never ends.'
            yield name, f"{message} Add a row that rolls nothing more."
