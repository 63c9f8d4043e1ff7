"""Adds and removes one member of a table or an array, in the style of those around it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from hexcrawl_tui.files.toml import syntax, writing
from hexcrawl_tui.files.toml.commas import CommaList
from hexcrawl_tui.files.toml.document import HeaderBlock, MemberNode, TomlDocument, ValuePart
from hexcrawl_tui.files.toml.reading import KeyPath
from hexcrawl_tui.files.toml.syntax import KeyNames, child, depth, within

_OPENING_COMMENTS = re.compile(r"(?:(?:[ \t]*#[^\n]*\n)+(?:[ \t\r]*\n|\Z))?")


def add_key(
    document: TomlDocument, table: KeyPath, parts: Sequence[ValuePart], name: str, value: object
) -> None:
    """Give the table that is written in `parts` a key that it lacks."""
    path, key = child(table, name), writing.key(name)
    blocks = [part for part in parts if isinstance(part, HeaderBlock)]
    own = next((block for block in blocks if block.path == table), None)
    nodes = list(own.nodes()) if own else [part for part in parts if isinstance(part, MemberNode)]
    last = nodes[-1] if nodes else None
    if last and last.path == table:
        _add_inside(last, None, f"{key} = {writing.inline(value)}")
        return
    names = (*parts[-1].names[: depth(table)], key)
    dotted = ".".join((*last.names[last.implied : depth(table)], key)) if last else key
    if last and last.holder:
        _add_inside(last.holder, last, f"{dotted} = {writing.inline(value)}")
    elif writing.has_header(path, value) and not _siblings_are_inline(table, blocks, nodes):
        after = parts[-1] if isinstance(parts[-1], HeaderBlock) else parts[-1].block
        document.insert(after, list(_new_blocks(path, names, value)))
    elif last:
        margin = syntax.indent(last.block.text, last.span.start)
        at = syntax.line_end(last.block.text, last.span.end)
        last.block.splice(at, at, writing.entry(dotted, path, value, margin))
    elif own:
        comments = _OPENING_COMMENTS.match(own.text)
        at = own.end or (comments.end() if comments else 0)
        gap = "\n" if not table and (len(blocks) > 1 or at < len(own.text)) else ""
        own.splice(at, at, writing.entry(key, path, value) + gap)
    else:
        new = _new_block(table, names[:-1], writing.entry(key, path, value))
        document.insert(document.before(blocks[0]), [new])


def add_tables_after(
    document: TomlDocument, table: KeyPath, last: HeaderBlock, tables: Mapping[str, object]
) -> None:
    """Put new tables into `table`, each under a header, after the `last` of those that it has."""
    document.insert(last, list(_new_blocks(table, last.names[: depth(table)], dict(tables))))


def _new_blocks(path: KeyPath, names: KeyNames, value: object) -> Iterator[HeaderBlock]:
    """Spell a table, or an array of tables, under headers."""
    if isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _new_blocks((*path, index), names, item)
    elif isinstance(value, dict):
        lines: list[str] = []
        below: list[HeaderBlock] = []
        for name, inner in writing.present(value):
            if writing.has_header(place := child(path, name), inner):
                below += _new_blocks(place, (*names, writing.key(name)), inner)
            else:
                lines.append(writing.entry(writing.key(name), place, inner))
        if lines or not below:
            yield _new_block(path, names, "".join(lines))
        yield from below


def _new_block(path: KeyPath, names: KeyNames, lines: str) -> HeaderBlock:
    header = writing.header(path, names)
    return HeaderBlock(path, names, f"{header}\n{lines}", len(header))


def _siblings_are_inline(
    table: KeyPath, blocks: Sequence[HeaderBlock], nodes: Sequence[MemberNode]
) -> bool:
    if not table or any(block.path != table for block in blocks):
        return False
    return any(node.opener == "{" or len(node.path) > len(table) + 1 for node in nodes)


def add_table(
    document: TomlDocument, item: KeyPath, parts: Sequence[ValuePart], value: object
) -> None:
    """Put an item into the array of tables that is written in `parts`."""
    blocks = [part for part in parts if isinstance(part, HeaderBlock)]
    later = next((block for block in blocks if within(block.path, item)), None)
    if later:
        document.renumber(item, 1)
    new = _new_blocks(item, blocks[0].names, value)
    document.insert(document.before(later) if later else blocks[-1], list(new))


def append(array: MemberNode, value: object) -> None:
    _add_inside(array, None, writing.inline(value))


def _add_inside(holder: MemberNode, after: MemberNode | None, text: str) -> None:
    commas = CommaList(holder.source)
    members: list[int | str] = list(range(len(commas.cells)))
    members.insert(_index(holder, after) + 1 if after else len(members), text)
    rearrange(holder, commas, members)


def rearrange(holder: MemberNode, commas: CommaList, members: Sequence[int | str]) -> None:
    """Rewrite an array or inline table with these members: old ones' indexes, new ones' texts."""
    margin = syntax.indent(holder.block.text, holder.span.start)
    holder.rewrite(commas.arranged(members, margin, may_wrap=not holder.holder))


def _index(holder: MemberNode, node: MemberNode) -> int:
    if isinstance(node.path[-1], int):
        return node.path[-1]
    return [other.span for other in holder.nodes()].index(node.span)


def remove(document: TomlDocument, path: KeyPath, parts: Sequence[ValuePart]) -> None:
    """Take out what is written in `parts`. A comment beside a member stays."""
    nodes = [part for part in parts if isinstance(part, MemberNode)]
    if nodes and (holder := nodes[0].holder):
        commas, gone = CommaList(holder.source), {_index(holder, node) for node in nodes}
        rearrange(holder, commas, [at for at in range(len(commas.cells)) if at not in gone])
        return
    for part in reversed(parts):
        if isinstance(part, HeaderBlock):
            document.remove(part)
            continue
        text, (_, start, _, end) = part.block.text, part.span
        rest = text[end : syntax.line_end(text, end)]
        if "#" in rest:
            part.block.splice(start, end + rest.index("#"), "")
        else:
            part.block.splice(syntax.line_start(text, start), end + len(rest), "")
    if isinstance(path[-1], int):
        document.renumber(path, -1)
