"""Cuts a TOML file into blocks at its headers, and finds where a value is written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from hexcrawl_tui.files.toml import syntax
from hexcrawl_tui.files.toml.reading import KeyPath
from hexcrawl_tui.files.toml.syntax import KeyNames, follow, within

_COMMENT_PARAGRAPH = re.compile(r"(?:[ \t]*#[^\n]*\n)+(?=[ \t\r]*\n)")
_BLANK_LINE = re.compile(r"[ \t\r]*\n")


@dataclass(eq=False, slots=True)
class HeaderBlock:
    """A header and all that follows it, up to the next. The first block has no header."""

    path: KeyPath
    names: KeyNames
    text: str
    body: int = 0  # where the header ends

    def nodes(self) -> Iterator["MemberNode"]:
        for member in syntax.entries(self.text, self.body):
            path, names = follow(self.path, member.key)
            yield MemberNode(self, path, self.names + names, len(self.names), member, None)

    def splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    @property
    def end(self) -> int:
        """The offset just past the last line that is more than a comment."""
        ends = [member.end for member in syntax.entries(self.text, self.body)]
        last = max(ends, default=self.body)
        return syntax.line_end(self.text, last) if last else 0


class MemberNode(NamedTuple):
    """A member of a block, of an inline table or of an array, with its place in the file."""

    block: HeaderBlock
    path: KeyPath
    names: KeyNames  # from the top of the file
    implied: int  # how many of those its own key leaves out
    span: syntax.MemberSpan
    holder: "MemberNode | None"  # the inline table or array

    @property
    def source(self) -> str:
        return self.block.text[self.span.value : self.span.end]

    @property
    def opener(self) -> str:
        """The value's first character: `[` for an array, and `{` for an inline table."""
        return self.block.text[self.span.value]

    def nodes(self) -> Iterator["MemberNode"]:
        for index, member in enumerate(syntax.inside(self.block.text, self.span.value)):
            path, names = follow(self.path, member.key) if member.key else ((*self.path, index), ())
            yield MemberNode(self.block, path, self.names + names, len(self.names), member, self)

    def item(self, index: int) -> Iterator["MemberNode"]:
        """Yield the array's item at `index`, if it has one."""
        members = syntax.inside(self.block.text, self.span.value)
        for member in islice(members, index, index + 1):
            yield MemberNode(
                self.block, (*self.path, index), self.names, len(self.names), member, self
            )

    def rewrite(self, source: str) -> None:
        self.block.splice(self.span.value, self.span.end, source)


ValuePart = HeaderBlock | MemberNode


class TomlDocument:
    """A TOML file as a list of blocks, cut from the text as a search reaches them."""

    def __init__(self, text: str) -> None:
        self._text, self._cut = text, syntax.next_header(text, 0)
        self._blocks = [HeaderBlock((), (), text[: self._cut])]
        self._last_items: dict[KeyPath, KeyPath] = {}  # of each array of tables
        self._groups: dict[KeyPath, list[HeaderBlock]] = {}  # all blocks, by `_group`, or none

    @property
    def text(self) -> str:
        self._text, self._cut = self._text[self._cut :], 0  # so that it is cut off only once
        return "".join([*(block.text for block in self._blocks), self._text])

    def __iter__(self) -> Iterator[HeaderBlock]:
        yield from self._blocks
        while self._cut < len(self._text):
            self._blocks.append(self._next_block())
            yield self._blocks[-1]

    def _next_block(self) -> HeaderBlock:
        start = self._cut
        if not (header := syntax.HEADER.match(self._text, start)):
            raise syntax.unreadable()
        keys, names = follow((), header[2])
        path: KeyPath = ()
        for key in keys[:-1]:
            path = self._last_items.get((*path, key), (*path, key))
        path = (*path, keys[-1])
        if header[1]:
            last = self._last_items.get(path)
            self._last_items[path] = path = (*path, int(last[-1]) + 1 if last else 0)
        self._cut = syntax.next_header(self._text, header.end())
        return HeaderBlock(path, names, self._text[start : self._cut], header.end() - start)

    def parts(self, path: KeyPath) -> list[ValuePart]:
        """List every block and member at or under a canonical path, in the file's order."""
        parts: list[ValuePart] = []
        size = len(path)
        for block in self._near(path):
            if block.path[:size] == path:
                parts.append(block)
            elif block.path == path[: len(block.path)]:
                for node in _search(block.nodes(), path):
                    if node.path == path:
                        return [node]
                    parts.append(node)
        return parts

    def has(self, path: KeyPath) -> bool:
        return any(within(block.path, path) for block in self) or bool(self.parts(path))

    def _near(self, path: KeyPath) -> Iterable[HeaderBlock]:
        """Give the blocks that may hold a path. An edit to each of many hexes needs this quick."""
        if len(group := _group(path)) < 2 or self._cut < len(self._text):
            return self
        if not self._groups:
            for block in self._blocks:
                self._groups.setdefault(_group(block.path), []).append(block)
        return [block for size in range(3) for block in self._groups.get(group[:size], ())]

    def insert(self, after: HeaderBlock, blocks: Sequence[HeaderBlock]) -> None:
        """Add blocks, above any comments that belong to the header that comes next."""
        at, cut = self._blocks.index(after) + 1, after.end
        last = at == len(self._blocks) and self._cut == len(self._text)
        if last:
            cut = len(after.text)
        elif closing := _COMMENT_PARAGRAPH.match(after.text, cut):
            cut = closing.end()
        after.text, tail = after.text[:cut], after.text[cut:]
        for block in (after, *blocks[:-1]):
            if block.text and not block.text.endswith("\n\n"):
                block.text += "\n"
        blocks[-1].text += tail if last or _BLANK_LINE.match(tail) else "\n" + tail
        self._blocks[at:at] = blocks
        if self._groups and all(_group(one.path) == _group(after.path) for one in blocks):
            group = self._groups[_group(after.path)]
            at = group.index(after) + 1
            group[at:at] = blocks
        else:
            self._groups.clear()

    def before(self, block: HeaderBlock) -> HeaderBlock:
        return self._blocks[self._blocks.index(block) - 1]

    def remove(self, block: HeaderBlock) -> None:
        """Take out a block's header and members. The comments around it stay."""
        before, tail = self.before(block), block.text[block.end :]
        self._blocks.remove(block)
        if self._groups:
            self._groups[_group(block.path)].remove(block)
        blank = _BLANK_LINE.match(tail)
        if blank and before.text[-2:] in ("", "\n\n"):
            tail = tail[blank.end() :]
        elif not tail and before is self._blocks[-1] and before.text.endswith("\n\n"):
            before.text = before.text[:-1]
        before.text += tail

    def renumber(self, item: KeyPath, by: int) -> None:
        """Move the index of this item of an array of tables, and of the later ones."""
        at = len(item) - 1
        for block in self._near(item):
            if within(block.path, item[:at]) and int(block.path[at]) >= int(item[at]):
                block.path = (*item[:at], int(block.path[at]) + by, *block.path[at + 1 :])


def _group(path: KeyPath) -> KeyPath:
    """Give a path's first two keys, or its first alone if that is an array's."""
    return path[:1] if path[1:] and isinstance(path[1], int) else path[:2]


def _search(nodes: Iterator[MemberNode], path: KeyPath) -> Iterator[MemberNode]:
    for node in nodes:
        if within(node.path, path):
            yield node
        elif within(path, node.path):
            key = path[len(node.path)]
            if node.opener == ("[" if isinstance(key, int) else "{"):
                yield from _search(node.item(key) if isinstance(key, int) else node.nodes(), path)


def value_of(parts: Sequence[ValuePart], path: KeyPath) -> Any:
    """Parse the `parts` of a table or of an array of tables. The keys come out canonical."""
    top: dict[str | int, object] = {}
    for part in parts:
        if isinstance(part, HeaderBlock):
            _table_at(top, part.path[len(path) :])
        for node in part.nodes() if isinstance(part, HeaderBlock) else [part]:
            _table_at(top, node.path[len(path) : -1])[node.path[-1]] = syntax.parse_value(
                node.source
            )
    return _with_lists(top)


def _table_at(table: dict[str | int, Any], path: KeyPath) -> dict[str | int, object]:
    for key in path:
        table = table.setdefault(key, {})
    return table


def _with_lists(value: object) -> object:
    """Turn each table whose keys are indexes into a list."""
    if not isinstance(value, dict):
        return value
    table = {key: _with_lists(inner) for key, inner in value.items()}
    return list(table.values()) if 0 in table else table
