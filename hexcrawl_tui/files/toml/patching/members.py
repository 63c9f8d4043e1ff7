"""Adds and removes one member of a table or an array, in the style of those around it."""

import re
from collections.abc import Sequence
from typing import Any

from hexcrawl_tui.files.toml import literals
from hexcrawl_tui.files.toml.patching import syntax, writing
from hexcrawl_tui.files.toml.patching.commas import Commas
from hexcrawl_tui.files.toml.patching.document import Block, Document, Part, Spot
from hexcrawl_tui.files.toml.patching.paths import child, depth, within
from hexcrawl_tui.files.toml.typed import KeyPath

_OPENING_COMMENTS = re.compile(r"(?:(?:[ \t]*#[^\n]*\n)+(?:[ \t\r]*\n|\Z))?")


def add_key(
    document: Document, table: KeyPath, parts: Sequence[Part], name: str, value: Any
) -> None:
    """Give the table that is written in `parts` a key that it lacks."""
    path, key = child(table, name), literals.key(name)
    blocks = [part for part in parts if isinstance(part, Block)]
    own = next((block for block in blocks if block.path == table), None)
    spots = list(own.spots()) if own else [part for part in parts if isinstance(part, Spot)]
    last = spots[-1] if spots else None
    if last and last.path == table:
        _add_inside(last, None, f"{key} = {literals.inline(value)}")
        return
    names = (*parts[-1].names[: depth(table)], key)
    dotted = ".".join((*last.names[last.implied : depth(table)], key)) if last else key
    if last and last.holder:
        _add_inside(last.holder, last, f"{dotted} = {literals.inline(value)}")
    elif writing.has_header(path, value) and not _siblings_are_inline(table, blocks, spots):
        after = parts[-1] if isinstance(parts[-1], Block) else parts[-1].block
        document.insert(after, list(writing.blocks(path, names, value)))
    elif last:
        margin = syntax.indent(last.block.text, last.member.start)
        at = syntax.line_end(last.block.text, last.member.end)
        last.block.splice(at, at, writing.entry(dotted, path, value, margin))
    elif own:
        comments = _OPENING_COMMENTS.match(own.text)
        at = own.end or (comments.end() if comments else 0)
        gap = "\n" * (not table and (len(blocks) > 1 or at < len(own.text)))
        own.splice(at, at, writing.entry(key, path, value) + gap)
    else:
        header = writing.header(table, names[:-1], writing.entry(key, path, value))
        document.insert(document.before(blocks[0]), [header])


def _siblings_are_inline(table: KeyPath, blocks: Sequence[Block], spots: Sequence[Spot]) -> bool:
    if not table or any(block.path != table for block in blocks):
        return False
    return any(spot.opener == "{" or len(spot.path) > len(table) + 1 for spot in spots)


def add_table(document: Document, item: KeyPath, parts: Sequence[Part], value: Any) -> None:
    """Put an item into the array of tables that is written in `parts`."""
    blocks = [part for part in parts if isinstance(part, Block)]
    later = next((block for block in blocks if within(block.path, item)), None)
    if later:
        document.renumber(item, 1)
    new = writing.blocks(item, blocks[0].names, value)
    document.insert(document.before(later) if later else blocks[-1], list(new))


def append(array: Spot, value: Any) -> None:
    _add_inside(array, None, literals.inline(value))


def _add_inside(holder: Spot, after: Spot | None, text: str) -> None:
    commas = Commas(holder.source)
    members: list[int | str] = list(range(len(commas.cells)))
    members.insert(_index(holder, after) + 1 if after else len(members), text)
    rearrange(holder, commas, members)


def rearrange(holder: Spot, commas: Commas, members: Sequence[int | str]) -> None:
    margin = syntax.indent(holder.block.text, holder.member.start)
    holder.rewrite(commas.arranged(members, margin, may_wrap=not holder.holder))


def _index(holder: Spot, spot: Spot) -> int:
    if isinstance(spot.path[-1], int):
        return spot.path[-1]
    return [other.member for other in holder.spots()].index(spot.member)


def remove(document: Document, path: KeyPath, parts: Sequence[Part]) -> None:
    """Take out what is written in `parts`. A comment beside a member stays."""
    spots = [part for part in parts if isinstance(part, Spot)]
    if spots and (holder := spots[0].holder):
        commas, gone = Commas(holder.source), {_index(holder, spot) for spot in spots}
        rearrange(holder, commas, [at for at in range(len(commas.cells)) if at not in gone])
        return
    for part in reversed(parts):
        if isinstance(part, Block):
            document.remove(part)
            continue
        text, (_, start, _, end) = part.block.text, part.member
        rest = text[end : syntax.line_end(text, end)]
        if "#" in rest:
            part.block.splice(start, end + rest.index("#"), "")
        else:
            part.block.splice(syntax.line_start(text, start), end + len(rest), "")
    if isinstance(path[-1], int):
        document.renumber(path, -1)
