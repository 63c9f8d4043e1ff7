"""Markdown: pipe tables, and the lists that Obsidian's Dice Roller can roll on."""

import re
from collections import Counter
from pathlib import PurePath

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.importers.result import Imported, Source, quoted, some
from hexcrawl_tui.importers.tables.batch import Batch
from hexcrawl_tui.importers.tables.draft import Draft
from hexcrawl_tui.importers.tables.grid import drafts
from hexcrawl_tui.importers.tables.markdown_blocks import BLOCK_ID, RULE, Block, read_note
from hexcrawl_tui.importers.tables.markdown_text import Wording, address
from hexcrawl_tui.text import count, fold

_ITEM = re.compile(r"^ *(?:[-*+]|\d+[.)]) ", re.M)


def recognises(source: Source) -> bool:
    text = source.text
    if source.suffix in (".csv", ".tsv") or "\0" in text:
        return False
    if any(RULE.fullmatch(line) or BLOCK_ID.fullmatch(line) for line in text.splitlines()):
        return True
    titled = source.suffix in (".md", ".markdown") or re.search(r"^#{1,6} ", text, re.M)
    return bool(titled and _ITEM.search(text))


def read(source: Source) -> Imported:
    batch, stem = Batch(source), PurePath(source.name).stem
    note = read_note(source.text, batch.report)
    sure = [block for block in note.blocks if block.rollable]
    # Nothing tells a table without numbers from a price list, unless it is all there is.
    chosen = sure or [block for block in note.blocks if not block.is_list or not note.has_prose]
    places: dict[str, str] = {}
    faults = []
    titles = Counter(block.grid.title for block in chosen)
    for block in chosen:
        if block.caption and (titles[block.grid.title] > 1 or not (block.grid.title or block.id)):
            block.grid.title = block.caption
        block.grid.title = block.grid.title or block.id or source.title or "Pasted table"
        if block.id and batch.is_table(block.grid.title) and len(chosen) > 1:
            block.grid.title = block.id
        try:
            made = drafts(block.grid, batch)
        except Refusal as error:
            faults.append(f"The table at line {block.line}, {quoted(block.grid.title)}. {error}")
            continue
        for draft in made:
            batch.add(draft)
        _add_addresses(block, made, stem, len(chosen) == 1, places)
    batch.report.left_out += faults
    if not batch.drafts:
        raise Refusal(
            " ".join(batch.report.left_out[:3])
            or "It has no pipe table, and no list with a die or a block id such as ^rumours."
        )
    for is_list, kind in ((False, "table"), (True, "list")):
        passed = [b for b in note.blocks if sure and not b.rollable and b.is_list == is_list]
        if passed:
            batch.report.left_out.append(
                f"{count(len(passed), kind)} with no die, at line {some([b.line for b in passed])}."
                " To import one, put a block id such as ^loot under it."
            )
    return batch.imported(Wording(batch, stem, places))


def _add_addresses(
    block: Block, made: list[Draft], stem: str, alone: bool, places: dict[str, str]
) -> None:
    """Other notes know a table by its file and block id, and may be imported before or after."""
    for draft in made if block.id else ():
        columns = [""] * (draft is made[0]) + [draft.column] * bool(draft.column)
        for column in columns:
            places[fold(address("", block.id, column))] = draft.name
            if stem and (len(made) > 1 or not column):
                draft.aliases.append(address(stem, block.id, column))
    if alone and stem and fold(address(stem)) != fold(made[0].name):
        made[0].aliases.append(address(stem))
