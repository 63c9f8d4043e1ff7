"""Applies an edit to the texts of a campaign's files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from hexcrawl_tui.files.toml.change import Change
from hexcrawl_tui.files.toml.patching import patched


def applied(texts: Mapping[str, str], changes: Iterable[Change]) -> dict[str, str]:
    """Every file's text after the changes. A file that is not there begins empty."""
    by_file: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        by_file[change.file].append(change)
    return {**texts} | {file: patched(texts.get(file, ""), *own) for file, own in by_file.items()}
