"""Recognises the copies that sync services and file managers leave beside a file."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import find, fold
from hexcrawl_tui.files.disk import read_text
from hexcrawl_tui.files.toml.reading import parse_toml

# Dropbox, Nextcloud and Syncthing
_CONFLICT = r"(?i)conflicted copy|case conflict|sync-conflict-|_conflict-\d"
# Those in other languages, and Google Drive; iCloud; Finder; Explorer; OneDrive's computer names
_COPY_SUFFIX = r" ?\(.+\)| \d+| (?i:[ck]op\w+)( \d+)?| - .+|-[A-Z].*"


def _addition(copy: Path, original: Path) -> str:
    """Return what has been added to one file's name to make the other's, or ""."""
    if copy.suffix.lower() != original.suffix.lower():
        return ""
    if copy.stem == f"Copy of {original.stem}":
        return " copy"
    rest = copy.stem.removeprefix(original.stem)
    return rest if rest != copy.stem and not rest[:1].isalnum() else ""


def _files_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def copies_of(original: Path) -> list[Path]:
    """List the files that are named as copies of one of fixed name, such as `game.toml`."""
    additions = {path: _addition(path, original) for path in _files_in(original.parent)}
    return [
        path
        for path, added in additions.items()
        if re.search(_CONFLICT, added) or re.fullmatch(_COPY_SUFFIX, added)
    ]


def _namesakes(files: Iterable[Path]) -> Iterator[tuple[Path, Path]]:
    """Yield each file whose name is another's with something added, and that other."""
    by_stem = {path.stem: path for path in files}
    for stem, path in by_stem.items():
        shorter = [stem[: gap.start()] for gap in re.finditer(r"[\W_]", stem)]
        for original in filter(None, map(by_stem.get, [*shorter, stem.removeprefix("Copy of ")])):
            if _addition(path, original):
                yield path, original


def copied_tables(files: Iterable[Path]) -> dict[Path, Path]:
    """Map each table file that is a copy of another to its original."""
    return {path: original for path, original in _namesakes(files) if _is_copy(path, original)}


def conflicted_copies(files: Iterable[Path]) -> dict[Path, Path]:
    """Map each file that a sync service has named as a conflict to its original."""
    return {
        path: one for path, one in _namesakes(files) if re.search(_CONFLICT, _addition(path, one))
    }


def lookalike_files(files: Iterable[Path]) -> dict[Path, Path]:
    """Map each file that is named as a copy, and has nearly the same words, to its original."""
    return {
        path: original
        for path, original in _namesakes(files)
        if re.fullmatch(_COPY_SUFFIX, _addition(path, original)) and _nearly_same(path, original)
    }


def _nearly_same(path: Path, other: Path) -> bool:
    with suppress(Refusal):
        words, others = (set(read_text(one).split()) for one in (path, other))
        return len(words & others) >= 0.8 * len(words | others)
    return False


def _is_copy(path: Path, original: Path) -> bool:
    """Whether a table file is a copy. `fens 2.toml` is one only if it repeats the tables."""
    addition = _addition(path, original)
    if re.search(_CONFLICT, addition):
        return True
    try:
        names = _table_names(path)
    except Refusal:
        return False
    with suppress(Refusal):
        repeated = names & _table_names(original)
        return bool(repeated) and (repeated == names or bool(re.fullmatch(_COPY_SUFFIX, addition)))
    return False


def _table_names(path: Path) -> set[str]:
    data = parse_toml(read_text(path), path.name)
    tables = data.get(find("tables", data) or "")
    return set(map(fold, tables)) if isinstance(tables, dict) else set()
