"""Applies changes to the text of a TOML file, and leaves the rest of it as it was written.

Only the characters of the edited value are replaced. Nothing is parsed and written out again, so
nothing else can move, and the file is read no further than the edit.
"""

from typing import NamedTuple

from hexcrawl_tui.files.toml.patching.document import Document
from hexcrawl_tui.files.toml.patching.putting import put
from hexcrawl_tui.files.toml.patching.renaming import renamed
from hexcrawl_tui.files.toml.typed import KeyPath

BYTE_ORDER_MARK = "\ufeff"


class NewKey(NamedTuple):
    """As a change's value, it renames the last key of the path and leaves what is under it."""

    name: str


def patched(text: str, *changes: tuple[KeyPath, object]) -> str:
    """`text`, which is valid TOML, after each of the changes in turn."""
    mark = BYTE_ORDER_MARK * text.startswith(BYTE_ORDER_MARK)
    text = text.removeprefix(mark)
    windows = "\r" in text and text.count("\r\n") == text.count("\n")
    if windows:
        text = text.replace("\r\n", "\n")
    unended = bool(text) and not text.endswith("\n")
    document = Document(text + "\n" * unended)
    for path, value in changes:
        if isinstance(value, NewKey):
            document = renamed(document, path, value.name)
        else:
            put(document, path, value)
    text = document.text.removesuffix("\n" * unended)
    return mark + (text.replace("\n", "\r\n") if windows else text)
