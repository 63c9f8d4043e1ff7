"""Puts a value at a path, by the smallest edits that will do."""

from collections.abc import Mapping, Sequence
from typing import Any

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.toml import literals
from hexcrawl_tui.files.toml.patching import members, syntax, writing
from hexcrawl_tui.files.toml.patching.aligning import align, fingerprint
from hexcrawl_tui.files.toml.patching.commas import Commas
from hexcrawl_tui.files.toml.patching.document import Document, Part, Spot, value_of
from hexcrawl_tui.files.toml.patching.paths import canonical, child
from hexcrawl_tui.files.toml.patching.terrain import redrawn
from hexcrawl_tui.files.toml.typed import KeyPath


def put(document: Document, path: KeyPath, value: Any) -> None:
    """`path` is as the caller spelt it, since any key that is missing will be spelt that way."""
    place = canonical(path)
    if any(isinstance(key, int) and key < 0 for key in path):
        raise _mismatch(path)
    parts = document.parts(place)
    if not parts:
        if value is not None:
            _add(document, path, value)
    elif value is None and path:
        _remove(document, path, parts)
    elif spot := _whole(parts, place):
        _put_over_member(document, path, spot, value)
    else:
        _put_over_tables(document, path, parts, value)


def _whole(parts: Sequence[Part], place: KeyPath) -> Spot | None:
    """The member that holds the whole value, unless it is spread over headers or dotted keys."""
    return parts[0] if isinstance(parts[0], Spot) and parts[0].path == place else None


def _put_over_member(document: Document, path: KeyPath, spot: Spot, value: Any) -> None:
    if spot.path == ("map", "terrain") and isinstance(value, str):
        spot.rewrite(redrawn(spot.source, value, inline=bool(spot.holder)))
        return
    old = syntax.parsed(spot.source)
    if isinstance(old, dict) and isinstance(value, dict):
        _merge(document, path, old, value)
    elif isinstance(old, list) and isinstance(value, list | tuple):
        _put_over_array(document, path, spot, old, value)
    elif fingerprint(old) != fingerprint(value):
        if spot.holder and "\n" not in spot.source:
            spot.rewrite(writing.one_line(value, spot.source))
        else:
            margin = syntax.indent(spot.block.text, spot.member.start)
            spot.rewrite(writing.spelling(value, margin, spot.source))


def _put_over_tables(document: Document, path: KeyPath, parts: Sequence[Part], value: Any) -> None:
    old = value_of(parts, canonical(path))
    if isinstance(old, dict) and (isinstance(value, dict) or not path):
        _merge(document, path, old, value or {})
    elif isinstance(old, list) and value and writing.all_tables(value):
        _put_over_items(document, path, old, value)
    elif isinstance(path[-1], int):
        _rewrite_items(document, path, value)
    else:
        members.remove(document, canonical(path), parts)
        _add(document, path, value)


def _merge(
    document: Document, path: KeyPath, old: Mapping[str, Any], new: Mapping[str, Any]
) -> None:
    table = canonical(path)
    left = {child(table, name): name for name in old}
    for name, value in new.items():
        was = left.pop(child(table, name), None)
        if was is None or fingerprint(old[was]) != fingerprint(value):
            put(document, (*path, name), value)
    for name in left.values():
        put(document, (*path, name), None)


def _put_over_array(
    document: Document, path: KeyPath, spot: Spot, old: Sequence[Any], new: Sequence[Any]
) -> None:
    commas = Commas(spot.source)
    kept: list[int | str] = []
    nested = []
    for was, index, differs in align(old, new):
        kept.append(literals.inline(new[index]) if was is None else was)
        if was is not None and differs:
            cell = commas.cells[was]
            if isinstance(old[was], dict | list):
                nested.append(index)
            else:
                commas.cells[was] = cell._replace(text=writing.one_line(new[index], cell.text))
    members.rearrange(spot, commas, kept)
    for index in nested:
        put(document, (*path, index), new[index])


def _put_over_items(
    document: Document, path: KeyPath, old: Sequence[Any], new: Sequence[Any]
) -> None:
    """Give an array of tables new items. Each stays under its own header."""
    array, pairs = canonical(path), list(align(old, new))
    for index in sorted(set(range(len(old))) - {was for was, _, _ in pairs}, reverse=True):
        members.remove(document, (*array, index), document.parts((*array, index)))
    for was, index, differs in pairs:
        if was is None:
            members.add_table(document, (*array, index), document.parts(array), new[index])
        elif differs:
            put(document, (*path, index), new[index])


def _rewrite_items(document: Document, item: KeyPath, value: Any) -> None:
    """Put something that cannot have a header into an array of tables, which goes inline."""
    array, index = canonical(item[:-1]), int(item[-1])
    items = value_of(document.parts(array), array)
    items[index : index + 1] = [value]
    put(document, item[:-1], items)


def _remove(document: Document, path: KeyPath, parts: Sequence[Part]) -> None:
    members.remove(document, canonical(path), parts)
    # A table or an array that was only implied by what has gone is still there, empty.
    implied = not (isinstance(parts[0], Spot) and len(parts[0].names) <= parts[0].implied + 1)
    if implied and not document.parts(canonical(path[:-1])):
        _add(document, path[:-1], [] if isinstance(path[-1], int) else {})


def _add(document: Document, path: KeyPath, value: Any) -> None:
    key, place = path[-1], canonical(path[:-1])
    if not (parts := document.parts(place)):
        if isinstance(key, int) and key:
            raise _mismatch(path)
        _add(document, path[:-1], [value] if isinstance(key, int) else {key: value})
        return
    spot = _whole(parts, place)
    size = _length(parts, place)
    if isinstance(key, str) and size is None and (not spot or spot.opener == "{"):
        members.add_key(document, place, parts, key, value)
    elif key != size:
        raise _mismatch(path)
    elif spot:
        members.append(spot, value)
    elif isinstance(value, dict):
        members.add_table(document, (*place, key), parts, value)
    else:
        _rewrite_items(document, path, value)


def _length(parts: Sequence[Part], place: KeyPath) -> int | None:
    """How many items there are, if `parts` are of an array."""
    if spot := _whole(parts, place):
        return len(syntax.parsed(spot.source)) if spot.opener == "[" else None
    last = parts[-1].path[len(place) :]
    return last[0] + 1 if last and isinstance(last[0], int) else None


def _mismatch(path: KeyPath) -> Refusal:
    return Refusal(f"The file has no place for {'.'.join(map(str, path))}. It may have changed.")
