"""A document as Markdown. Asides are Obsidian's callouts, which elsewhere read as quotations."""

import json
import re
from collections.abc import Iterator
from html import escape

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

# CommonMark's marks, tables and bare links, then Obsidian's maths, block names, comments and
# highlights. The second pattern is what starts a list or a rule.
_INLINE = re.compile(r"[\\`*_\[\]#|~]|:(?=//)|(?<=www)\.|[$^]|%(?=%)|(?<=%)%|=(?==)|(?<==)=")
_OPENING = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
_CALLOUTS = {"gm": "[!warning]", "quote": "[!quote]", "dice": "[!example]-"}


def markdown(document: Document) -> str:
    parts = [f"# {_inline(document.title)}", f"*{_inline(document.subtitle)}*"]
    if document.properties:  # JSON's strings and numbers are YAML's too.
        pairs = document.properties.items()
        lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in pairs)
        parts.insert(0, "\n".join(["---", *lines, "---"]))
    for section in document.sections:
        parts += [f"## {_inline(section.heading)}"] * bool(section.heading)
        parts += [f"*{_inline(section.tagline)}*"] * bool(section.tagline)
        parts += ["\n".join(_block(block)) for block in section.blocks]
    return "\n\n".join(filter(None, parts)) + "\n"


def _inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", escape(one_line(text), quote=False))


def _line(text: str) -> str:
    return _OPENING.sub(r"\1\\", _inline(text))


def _paragraphs(block: Paragraph) -> list[str]:
    lines = [_line(line) for line in paragraphs(block.text)]
    if one_line(block.lead):
        lead = f"**{_inline(stopped(block.lead) if lines and not block.tag else block.lead)}**"
        tag = f" ({_inline(block.tag)})." * bool(block.tag)
        lines[:1] = [" ".join([lead + tag, *lines[:1]])]
    return lines + [f"*GM:* {_inline(block.note)}"] * bool(block.note)


def _block(block: Block) -> Iterator[str]:
    if isinstance(block, Paragraph):
        yield "\n\n".join(_paragraphs(block))
    elif isinstance(block, Items):
        for number, item in enumerate(block.items, 1):
            mark = f"{number}. " if block.numbered else "- "
            yield mark + ("  \n" + " " * len(mark)).join(_paragraphs(item))
    elif isinstance(block, Aside):
        yield f"> {_CALLOUTS[block.kind]} {_inline(block.title)}"
        if block.kind == "dice":
            yield from (f"> - {_line(line)}" for line in block.lines)
        else:
            yield "\n>\n".join(f"> {_line(line)}" for line in block.lines)
    else:
        headings, *rows = ([_inline(cell) for cell in row] for row in block.rows)
        yield from (f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))
