"""Describes an edit as changes to a campaign's data, and applies them to its files' texts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.toml.patching import patched
from hexcrawl_tui.files.toml.reading import KeyPath


class Change(NamedTuple):
    """Puts `value` at `path`, making any missing tables on the way.

    The value is plain builtins. `None` removes the key, table or array item, and an index equal
    to an array's length appends. A list of changes is applied in order.
    """

    path: KeyPath
    value: Any
    file: str = CAMPAIGN


def apply_changes(texts: Mapping[str, str], changes: Iterable[Change]) -> dict[str, str]:
    """Return every file's text after the changes. A file that is not there begins empty."""
    by_file: dict[str, list[tuple[KeyPath, object]]] = defaultdict(list)
    for change in changes:
        by_file[change.file].append((change.path, change.value))
    return {**texts} | {file: patched(texts.get(file, ""), *own) for file, own in by_file.items()}
