"""Gives a key another name wherever it is spelt: in headers, dotted keys and inline tables."""

from hexcrawl_tui.files.toml import literals
from hexcrawl_tui.files.toml.patching import syntax
from hexcrawl_tui.files.toml.patching.document import Block, Document
from hexcrawl_tui.files.toml.patching.paths import canonical, depth
from hexcrawl_tui.files.toml.typed import KeyPath


def renamed(document: Document, path: KeyPath, name: str) -> Document:
    """The parts are taken last first, so that those still to come have not moved."""
    place = canonical(path)
    for part in reversed(document.parts(place)):
        if isinstance(part, Block):
            block, start, nth = part, 0, depth(place) - 1
        else:
            block, start, nth = part.block, part.member.start, depth(place) - 1 - part.implied
        names = syntax.NAME.finditer(block.text, start)
        old = next(found for number, found in enumerate(names) if number == nth)
        block.splice(*old.span(), literals.key(name))
    return Document(document.text)
