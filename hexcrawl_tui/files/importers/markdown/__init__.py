"""Imports Markdown's pipe tables, and the lists that Obsidian's Dice Roller can roll on."""

import re
from collections import Counter
from itertools import filterfalse
from pathlib import PurePath

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, fold
from hexcrawl_tui.files.importers.grids.cells import DIE
from hexcrawl_tui.files.importers.grids.to_tables import GENERIC, draft_tables, rename_namesakes
from hexcrawl_tui.files.importers.markdown.blocks import BLOCK_ID, RULE, NoteBlock, read_note
from hexcrawl_tui.files.importers.markdown.inline import CellConverter, table_address
from hexcrawl_tui.files.importers.result import Imported, Report, Source, quoted, some
from hexcrawl_tui.files.importers.tables.batch import UNTITLED, Batch

_SHORT_NOTE = 1000  # characters. A few lines of introduction need no remark.
_ITEM = re.compile(r"^ *(?:[-*+]|\d+[.)]) ", re.M)
# Headings that say what kind of thing follows, and not which.
_LABEL = re.compile(
    rf"(?:category|type|source|tags?|page|book|dice|roll) ?:.*|(?:roll )?(?:{DIE.pattern})"
    rf"|(?:random |roll )?tables?|oracles?|rolls?|(?!encounter|event|name|item){GENERIC.pattern}",
    re.I,
)


def recognises(source: Source) -> bool:
    text = source.text
    if source.suffix in (".csv", ".tsv") or "\0" in text:
        return False
    if any(RULE.fullmatch(line) or BLOCK_ID.fullmatch(line) for line in text.splitlines()):
        return True
    titled = source.suffix in (".md", ".markdown") or re.search(r"^#{1,6} ", text, re.M)
    return bool(titled and _ITEM.search(text))


def read(source: Source) -> Imported:
    report = Report()
    blocks, has_prose = read_note(source.text, report)
    rollable = [block for block in blocks if block.rollable]
    # Nothing tells a table without numbers from a price list, unless it is all there is.
    chosen = rollable or [block for block in blocks if not block.is_list or not has_prose]
    imported = read_blocks(chosen, source, "", report)
    for is_list, kind in ((False, "table"), (True, "list")):
        skipped = [b.line for b in blocks if rollable and not b.rollable and b.is_list == is_list]
        if skipped:
            report.left_out.append(
                f"{count(len(skipped), kind)} with no die, at line {some(skipped)}."
                " To import one, put a block id such as ^loot under it."
            )
    read = sum(len(cell) for block in chosen for line in block.grid.lines for cell in line.cells)
    words = len(" ".join(re.findall(r"[^-|\s]+", source.text)))
    if words > max(3 * read, _SHORT_NOTE):
        share = f"{1 - read / words:.0%} of it is neither a table nor a hex's entry"
        report.left_out.append(f"Much of the file is not understood: {share}.")
    return imported


def read_blocks(
    chosen: list[NoteBlock], source: Source, place: str = "", report: Report | None = None
) -> Imported:
    """Import a note's tables. Those in a hex's entry have that `place` before their names."""
    batch, stem = Batch(source, report), PurePath(source.name).stem
    _set_titles(chosen, source, place)
    drafted = []
    for block in chosen:
        try:
            drafts = draft_tables(block.grid, batch.report, linked=bool(block.id))
            drafted.append((block, drafts))
        except Refusal as error:
            where = f"The table at line {block.line}, {quoted(block.grid.title)}."
            batch.report.left_out.append(f"{where} {error}")
    rename_namesakes([draft for _, drafts in drafted for draft in drafts])
    converter = CellConverter(batch, stem)
    for block, drafts in drafted:
        for draft in drafts:
            if block.id and batch.has_named(draft.name):
                draft.name = draft.name.replace(block.grid.title, block.id, 1)
            batch.add(draft)
        converter.register(drafts, block.id, block.headings[-1] if block.headings else None)
        note_name = batch.free_name(table_address(stem))
        if len(chosen) == 1 and stem and not place and fold(note_name) != fold(drafts[0].name):
            drafts[0].aliases += (note_name,)  # A link to a note means its only table.
    if not batch.drafts:
        raise Refusal(
            " ".join(batch.report.left_out[:3])
            or "It has no pipe table, and no list with a die or a block id such as ^rumours."
        )
    return batch.finish(converter)


def _set_titles(blocks: list[NoteBlock], source: Source, place: str) -> None:
    """Title each table with what tells it from others, in this note and in notes like it."""
    outlines = [list(filterfalse(_LABEL.fullmatch, block.headings)) for block in blocks]
    nearest = Counter(fold(outline[-1]) for outline in outlines if outline)
    same = Counter(map(tuple, outlines))
    under = Counter(tuple(outline[:end]) for outline in outlines for end in range(len(outline)))
    for block, outline in zip(blocks, outlines, strict=True):
        *above, title = outline or [""]
        shared = nearest[fold(title)]
        if len(blocks) == 1 and source.label:
            title = source.label
        elif block.caption and (shared > 1 or not (title or block.id)):
            title = block.caption
        elif above and shared > same[tuple(outline)]:
            title = above[-1] if under[tuple(above)] == 1 else f"{above[-1]}: {title}"
        elif len(above) == len(blocks) == 1 and fold(above[0]) not in fold(title):
            title = f"{above[0]}: {title}"  # Notes of one table each often share a subheading.
        if place:
            title = f"{place}: {title or block.grid.headings[-1]}".rstrip(": ")
        block.grid.title = title or block.id or source.title or UNTITLED
