"""Applies changes to the text of a TOML file, and leaves the rest of it as it was written.

Only the characters of the edited value are replaced. Nothing is parsed and written out again, so
nothing else can move, and the file is read no further than the edit.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.toml import members, syntax, writing
from hexcrawl_tui.files.toml.commas import CommaList
from hexcrawl_tui.files.toml.document import (
    HeaderBlock,
    MemberNode,
    TomlDocument,
    ValuePart,
    value_of,
)
from hexcrawl_tui.files.toml.reading import KeyPath
from hexcrawl_tui.files.toml.syntax import canonical, child, depth
from hexcrawl_tui.files.toml.terrain import redrawn

_BYTE_ORDER_MARK = "\ufeff"
# Unlike `==`, this tells 1 from true, and it can be counted.
_fingerprint = msgspec.json.Encoder(order="sorted").encode


class NewKey(NamedTuple):
    """A change's value that renames the last key of the path, and leaves what is under it."""

    name: str


class NewTables(NamedTuple):
    """A change's value that adds tables under the path. For many, it is far quicker than a change
    for each."""

    tables: Mapping[str, object]


class Patcher:
    """Valid TOML text to make edits in. Each finds its place among the blocks that the last cut."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        text = text.removeprefix(self._mark)
        self._windows = "\r" in text and text.count("\r\n") == text.count("\n")
        if self._windows:
            text = text.replace("\r\n", "\n")
        self._added_end = "\n" if text and not text.endswith("\n") else ""
        self._document = TomlDocument(text + self._added_end)

    def patch(self, *changes: tuple[KeyPath, object]) -> str:
        """Put each value at its path; `None` removes what is there. Refusing spoils a patcher."""
        for path, value in changes:
            if isinstance(value, NewKey):
                self._document = _renamed(self._document, path, value.name)
            elif isinstance(value, NewTables):
                _add_tables(self._document, path, value.tables)
            else:
                _put(self._document, path, value)
        text = self._document.text.removesuffix(self._added_end)
        self.text = self._mark + (text.replace("\n", "\r\n") if self._windows else text)
        return self.text


def patched(text: str, *changes: tuple[KeyPath, object]) -> str:
    return Patcher(text).patch(*changes)


def _renamed(document: TomlDocument, path: KeyPath, name: str) -> TomlDocument:
    """Rename a key wherever it is spelt: in headers, dotted keys and inline tables."""
    place = canonical(path)
    for part in reversed(document.parts(place)):  # so that those still to come do not move
        if isinstance(part, HeaderBlock):
            block, start, nth = part, 0, depth(place) - 1
        else:
            block, start, nth = part.block, part.span.start, depth(place) - 1 - part.implied
        names = syntax.NAME.finditer(block.text, start)
        old = next(found for number, found in enumerate(names) if number == nth)
        block.splice(*old.span(), writing.key(name))
    return TomlDocument(document.text)


def _put(document: TomlDocument, path: KeyPath, value: object) -> None:
    """Put a value at a path by the smallest edits. A missing key is spelt as `path` has it."""
    place = canonical(path)
    if any(isinstance(key, int) and key < 0 for key in path):
        raise _no_place(path)
    parts = document.parts(place)
    if not parts:
        if value is not None:
            _add(document, path, value)
    elif value is None and path:
        _remove(document, path, parts)
    elif node := _sole_member(parts, place):
        _put_over_member(document, path, node, value)
    else:
        _put_over_tables(document, path, parts, value)


def _sole_member(parts: Sequence[ValuePart], place: KeyPath) -> MemberNode | None:
    """Find the member that holds the whole value, unless it is spread over headers or keys."""
    return parts[0] if isinstance(parts[0], MemberNode) and parts[0].path == place else None


def _put_over_member(
    document: TomlDocument, path: KeyPath, node: MemberNode, value: object
) -> None:
    if node.path == writing.TERRAIN and isinstance(value, str):
        node.rewrite(redrawn(node.source, value, inline=bool(node.holder)))
        return
    old = syntax.parse_value(node.source)
    if isinstance(old, dict) and isinstance(value, dict):
        _merge(document, path, old, value)
    elif isinstance(old, list) and isinstance(value, list | tuple):
        _put_over_array(document, path, node, old, value)
    elif _fingerprint(old) != _fingerprint(value):
        if node.holder and "\n" not in node.source:
            node.rewrite(writing.one_line(value, node.source))
        else:
            margin = syntax.indent(node.block.text, node.span.start)
            node.rewrite(writing.spell(value, margin, node.source))


def _put_over_tables(
    document: TomlDocument, path: KeyPath, parts: Sequence[ValuePart], value: object
) -> None:
    old = value_of(parts, canonical(path))
    if isinstance(old, dict) and (isinstance(value, dict) or not path):
        _merge(document, path, old, value if isinstance(value, dict) else {})
    elif isinstance(old, list) and value and writing.all_tables(value):
        _put_over_items(document, path, old, value)
    elif isinstance(path[-1], int):
        _rewrite_items(document, path, value)
    else:
        members.remove(document, canonical(path), parts)
        _add(document, path, value)


def _merge(
    document: TomlDocument, path: KeyPath, old: Mapping[str, object], new: Mapping[str, object]
) -> None:
    """Put each key whose value differs, and remove those that `new` lacks."""
    table = canonical(path)
    left = {child(table, name): name for name in old}
    for name, value in new.items():
        was = left.pop(child(table, name), None)
        if was is None or _fingerprint(old[was]) != _fingerprint(value):
            _put(document, (*path, name), value)
    for name in left.values():
        _put(document, (*path, name), None)


def _put_over_array(
    document: TomlDocument,
    path: KeyPath,
    node: MemberNode,
    old: Sequence[object],
    new: Sequence[object],
) -> None:
    commas = CommaList(node.source)
    kept: list[int | str] = []
    nested = []
    for was, index, differs in _pair_items(old, new):
        kept.append(writing.inline(new[index]) if was is None else was)
        if was is not None and differs:
            cell = commas.cells[was]
            if isinstance(old[was], dict | list):
                nested.append(index)
            else:
                commas.cells[was] = cell._replace(text=writing.one_line(new[index], cell.text))
    members.rearrange(node, commas, kept)
    for index in nested:
        _put(document, (*path, index), new[index])


def _put_over_items(
    document: TomlDocument, path: KeyPath, old: Sequence[object], new: Sequence[object]
) -> None:
    """Give an array of tables new items. Each stays under its own header."""
    array, pairs = canonical(path), list(_pair_items(old, new))
    for index in sorted(set(range(len(old))) - {was for was, _, _ in pairs}, reverse=True):
        members.remove(document, (*array, index), document.parts((*array, index)))
    for was, index, differs in pairs:
        if was is None:
            members.add_table(document, (*array, index), document.parts(array), new[index])
        elif differs:
            _put(document, (*path, index), new[index])


def _rewrite_items(document: TomlDocument, item: KeyPath, value: object) -> None:
    """Put something that cannot have a header into an array of tables, which goes inline."""
    array, index = canonical(item[:-1]), int(item[-1])
    items = value_of(document.parts(array), array)
    items[index : index + 1] = [value]
    _put(document, item[:-1], items)


def _remove(document: TomlDocument, path: KeyPath, parts: Sequence[ValuePart]) -> None:
    members.remove(document, canonical(path), parts)
    # A table or an array that was only implied by what has gone is still there, empty.
    implied = not (isinstance(parts[0], MemberNode) and len(parts[0].names) <= parts[0].implied + 1)
    if implied and not document.has(canonical(path[:-1])):
        _add(document, path[:-1], [] if isinstance(path[-1], int) else {})


def _add(document: TomlDocument, path: KeyPath, value: object) -> None:
    key, place = path[-1], canonical(path[:-1])
    if not (parts := document.parts(place)):
        if isinstance(key, int) and key:
            raise _no_place(path)
        _add(document, path[:-1], [value] if isinstance(key, int) else {key: value})
        return
    node = _sole_member(parts, place)
    size = _length(parts, place)
    if isinstance(key, str) and size is None and (not node or node.opener == "{"):
        members.add_key(document, place, parts, key, value)
    elif key != size:
        raise _no_place(path)
    elif node:
        members.append(node, value)
    elif isinstance(value, dict):
        members.add_table(document, (*place, key), parts, value)
    else:
        _rewrite_items(document, path, value)


def _add_tables(document: TomlDocument, path: KeyPath, tables: Mapping[str, object]) -> None:
    place = canonical(path)
    if not (parts := document.parts(place)):
        _add(document, path, tables)
    elif isinstance(last := parts[-1], HeaderBlock) and last.path != place:
        members.add_tables_after(document, place, last, tables)
    else:
        for name, table in tables.items():
            _add(document, (*path, name), table)


def _length(parts: Sequence[ValuePart], place: KeyPath) -> int | None:
    """Count the items, if `parts` are those of an array."""
    if node := _sole_member(parts, place):
        return len(syntax.parse_value(node.source)) if node.opener == "[" else None
    last = parts[-1].path[len(place) :]
    return last[0] + 1 if last and isinstance(last[0], int) else None


def _no_place(path: KeyPath) -> Refusal:
    return Refusal(f"The file has no place for {'.'.join(map(str, path))}. It may have changed.")


def _pair_items(
    old: Sequence[object], new: Sequence[object]
) -> Iterator[tuple[int | None, int, bool]]:
    """Yield for each new item the index of the one that it replaces, its own, and if it differs.

    An item that is still there is paired with itself, so that its comments stay with it. This
    takes one pass, where a shortest diff would take too long over a region of many hexes.
    """
    before, after = list(map(_fingerprint, old)), list(map(_fingerprint, new))
    old_left, new_left = Counter(before), Counter(after)
    at = 0
    for index, item in enumerate(after):
        while (
            old_left[item] and before[at] != item and (new_left[before[at]] < old_left[before[at]])
        ):
            old_left[before[at]] -= 1
            at += 1
        if at < len(before) and (before[at] == item or new_left[before[at]] < old_left[before[at]]):
            yield at, index, before[at] != item
            old_left[before[at]] -= 1
            at += 1
        else:
            yield None, index, True
        new_left[item] -= 1
