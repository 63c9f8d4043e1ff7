"""A document as plain text."""

from collections.abc import Iterator
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.exporters.document import (
    Aside,
    Block,
    Document,
    Items,
    Paragraph,
    paragraphs,
    stopped,
)

WIDTH = 80


def text(document: Document) -> str:
    parts = ["\n".join([*_underlined(document.title, "="), *wrap(document.subtitle, WIDTH)])]
    for section in document.sections:
        head = [*_underlined(section.heading, "-"), *wrap(one_line(section.tagline), WIDTH)]
        first, *rest = ["\n".join(_block(block)) for block in section.blocks] or [""]
        parts += ["\n".join([*head, first]).rstrip(), *rest]
    return "\n\n".join(filter(None, parts)) + "\n"


def _underlined(heading: str, rule: str) -> list[str]:
    heading = one_line(heading)
    return [heading, rule * min(cell_len(heading), WIDTH)] if heading else []


def _paragraph(block: Paragraph, mark: str = "") -> Iterator[str]:
    lead = stopped(block.lead + f" ({block.tag})" * bool(block.tag))
    indent = " " * len(mark)
    for line in paragraphs(f"{lead} {block.text}" + f"\nGM: {block.note}" * bool(block.note)):
        yield from wrap(line, WIDTH, initial_indent=mark, subsequent_indent=indent)
        mark = indent


def _block(block: Block) -> Iterator[str]:
    if isinstance(block, Paragraph):
        yield from _paragraph(block)
    elif isinstance(block, Items):
        for number, item in enumerate(block.items, 1):
            yield from _paragraph(item, f"{number:2}. " if block.numbered else "  - ")
    elif isinstance(block, Aside):
        yield from _paragraph(Paragraph("\n".join(block.lines), f"{block.title}:"), "    ")
    else:
        rows = [[one_line(cell) for cell in row] for row in block.rows]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        yield from ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
