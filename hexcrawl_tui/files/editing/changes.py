"""Describes an edit as changes to a campaign's data, and applies them to its files' texts.

It also checks the values that an edit is given, and finds the fewest changes that put them there.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import nfc, one_line, printable, snake_case
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.toml.reading import KeyPath, read_as

if TYPE_CHECKING:
    from hexcrawl_tui.files.toml.patching import Patcher


class Change(NamedTuple):
    """Puts `value` at `path`, making any missing tables on the way.

    The value is plain builtins. `None` removes the key, table or array item, and an index equal
    to an array's length appends. An empty path takes the text of a whole new file. A list of
    changes is applied in order.
    """

    path: KeyPath
    value: Any
    file: str = CAMPAIGN


def apply_changes(
    texts: Mapping[str, str],
    changes: Iterable[Change],
    patchers: "dict[str, Patcher] | None" = None,
) -> dict[str, str]:
    """Return every file's text after the changes. A file that is not there begins empty.

    Each file's patcher is left in `patchers`, and serves again if the file is as it left it.
    """
    from hexcrawl_tui.files.toml.patching import Patcher  # Opening an editor need not wait for it.

    patchers = {} if patchers is None else patchers
    by_file: dict[str, list[tuple[KeyPath, object]]] = defaultdict(list)
    texts = dict(texts)
    for change in changes:
        if not change.path and isinstance(change.value, str):  # the file's whole text
            texts[change.file] = change.value
        else:
            by_file[change.file].append((change.path, change.value))
    for file, own in by_file.items():
        text, kept = texts.get(file, ""), patchers.pop(file, None)
        patcher = kept if kept and kept.text == text else Patcher(text)
        texts[file], patchers[file] = patcher.patch(*own), patcher
    return texts


S = TypeVar("S", bound=Struct)


def to_toml_value(value: object) -> Any:
    """Convert a value to the builtins that TOML holds. A `None` in a table is left out."""
    return _plain(msgspec.to_builtins(value), str)


def typed_to_toml_value(value: object) -> Any:
    """Convert typed input likewise, without control characters and with accents joined."""
    return _plain(msgspec.to_builtins(value), lambda text: nfc(printable(text)))


def _plain(value: object, clean: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {clean(key): _plain(item, clean) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(item, clean) for item in value]
    return clean(value) if isinstance(value, str) else value


def require_name(name: str, what: str) -> str:
    """Tidy a typed name, and refuse an empty one."""
    if not (name := nfc(one_line(name))):
        raise Refusal(f"The {what} needs a name.")
    return name


def typed_name(fields: Mapping[str, object]) -> str:
    return str(fields.get("name") or "")


def build_spec(kind: type[S], fields: Mapping[str, object]) -> S:
    """Build a spec from fields, checked as a file's would be."""
    return read_as(typed_to_toml_value(fields), kind, "")


def revised(old: S, fields: Mapping[str, object]) -> S:
    """Copy `old` with other `fields`, checked. `None` gives a field its default."""
    given = set(map(snake_case, fields))
    kept = {name: value for name, value in to_toml_value(old).items() if name not in given}
    return read_as(kept | typed_to_toml_value(fields), type(old), "")


def differences(path: KeyPath, old: object, new: object, file: str = CAMPAIGN) -> list[Change]:
    """List the changes that turn the `old` at `path` into `new`.

    They reach down to the fields that differ, so that a default which the GM wrote out, such as
    `speed = 30`, stays in the file.
    """
    return [Change(at, to_toml_value(value), file) for at, value in _differing(path, old, new)]


def _differing(path: KeyPath, old: object, new: object) -> Iterator[tuple[KeyPath, object]]:
    if old == new:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        written = msgspec.to_builtins(new, enc_hook=dict)  # A huge key is a lazy mapping.
        for name in old.__struct_fields__:
            before, after = getattr(old, name), getattr(new, name)
            if after or name in written:
                yield from _differing((*path, name), before, after)
            elif before != after:
                yield (*path, name), None
    elif isinstance(old, tuple) and isinstance(new, tuple) and old:
        yield from _differing_items(path, old, new)
    else:
        yield path, new


def _differing_items(
    path: KeyPath, old: Sequence[object], new: Sequence[object]
) -> Iterator[tuple[KeyPath, object]]:
    if len(new) == len(old):
        edits = [index for index, item in enumerate(old) if item != new[index]]
        if len(edits) == 1:
            yield from _differing((*path, edits[0]), old[edits[0]], new[edits[0]])
            return
    elif len(new) == len(old) + 1 and new[:-1] == old:
        yield (*path, len(old)), new[-1]
        return
    elif len(new) == len(old) - 1:
        gone = next((index for index, item in enumerate(new) if item != old[index]), len(new))
        if new[gone:] == old[gone + 1 :]:
            yield (*path, gone), None
            return
    yield path, new  # The patcher pairs the items that stay.


def at_index(items: Sequence[S], index: int, what: str) -> S:
    """Return the item at an index, or refuse."""
    if not 0 <= index < len(items):
        raise Refusal(f"There is no {what} {index + 1}. The file may have changed.")
    return items[index]
