"""Reads the rumours that come with a key, and keeps the truth of each for the GM."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.importers.grids.cells import span_of
from hexcrawl_tui.files.importers.keys.draft import KeyDraft, plain_paragraphs
from hexcrawl_tui.files.importers.keys.entries import from_markdown
from hexcrawl_tui.files.importers.keys.gm_notes import split_note
from hexcrawl_tui.files.importers.markdown.blocks import RULE, read_note
from hexcrawl_tui.files.importers.result import Report
from hexcrawl_tui.world.specs import Rumour

RUMOURS = re.compile(r"\brumou?rs?\b", re.I)
_ITEM = re.compile(r" ?(?:[-*+•]|\d{1,3}(?:[-–]\d+)?[.):]?)\s+(?!\|)")
_WRAP = re.compile(r"\s\s+\S|\s*[^-*+•\d\s<|^]")
_VERDICT = r"(?:(?:part(?:ial)?ly|half|mostly)[ -])?(?:true|false)\b"
# `(F)`, `(True, but...)`, and a closing `- False.` with all that follows it
_TRUTH = re.compile(
    rf"[*_]*[(\[][*_]*((?:{_VERDICT}[^])]*|[tfp]))[*_]*[)\]][*_]*"
    rf"|(?:^|(?<=[.!?\"”]) | [-–—] )[*_]*({_VERDICT})[*_]*(?:[.:,]|$)",
    re.I,
)


def take_rumours(lines: list[str], draft: KeyDraft) -> list[str]:
    """Read a list or a table of rumours, and give the lines that are left."""
    if any(RULE.fullmatch(line) for line in lines):
        tables = (block for block in read_note("\n".join(lines), Report())[0] if not block.is_list)
        add_rumours((line.cells for table in tables for line in table.grid.lines), draft)
    rows, left, at = [], [], 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if item := _ITEM.match(line):
            more = [one.strip() for one in takewhile(_WRAP.match, lines[at:])]
            wraps = list(takewhile(lambda one: not _ITEM.match(one), more))
            # What is nested under a rumour is the GM's.
            rows.append([" ".join([line[item.end() :], *wraps]), *more[len(wraps) :]])
            at += len(more)
        elif "|" not in line:
            left.append(line)
    add_rumours(rows, draft)
    return left


def add_rumours(rows: Iterable[Sequence[str]], draft: KeyDraft) -> None:
    rumours = filter(None, map(_rumour, rows))
    draft.rest = replace(draft.rest, rumours=(*draft.rest.rumours, *rumours))


def _rumour(row: Sequence[str]) -> Rumour | None:
    """Read the first cell that is a sentence as what is told, and the others as the GM's."""
    cells = [cell for cell in row if cell and not span_of(cell)]
    told = next((cell for cell in cells if cell.count(" ") > 1), max([*cells, ""], key=len))
    notes = [cell for cell in cells if cell is not told]
    if truth := _TRUTH.search(told):
        before, after = told[: truth.start()], told[truth.end() :]
        told = before if before.strip() else after
        notes += [truth[1] or truth[2], after if before.strip() else ""]
    told, note = split_note(told)
    is_false = any(re.match(r"false\b|(?:f|no)$", fold(one).strip("*_- ")) for one in notes)
    said = [one for one in (*notes, note) if fold(one) not in ("t", "f", "true", "false")]
    if not (text := plain_paragraphs([told], from_markdown)):
        return None
    return Rumour(text, false=is_false, note=plain_paragraphs(said, from_markdown))
