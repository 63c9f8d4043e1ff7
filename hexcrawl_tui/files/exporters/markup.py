"""Writes a handout as a web page, as Markdown or as plain text."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from pathlib import Path
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from hexcrawl_tui.basics.text import join_parts, one_line
from hexcrawl_tui.files.exporters.handout import (
    Aside,
    Block,
    Drawing,
    Handout,
    Items,
    Paragraph,
    Section,
    paragraphs,
)


def _with_full_stop(lead: str) -> str:
    """End a name or a question so that text can run on after it."""
    lead = one_line(lead)
    return lead if lead[-1:] in "?!.:" else f"{lead}."


# A web page

_START = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body class="{kind}">
<header><h1>{title}</h1><p>{subtitle}</p></header>
"""
_END = "\n</main>\n</body>\n</html>\n"


def to_html(handout: Handout) -> str:
    """Write one web page, with no scripts and nothing to fetch."""
    start = _START.format(
        title=escape(handout.title),
        subtitle=escape(handout.subtitle),
        style=Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
        kind=handout.kind,
    )
    figure = ["<figure>", handout.svg, "</figure>\n"] if handout.svg else []
    sections = "\n".join(map(_html_section, handout.sections))
    return "".join([start, *figure, "<main>\n", sections, _END])


def _element(name: str, text: str, style: str = "") -> str:
    """Write an HTML element, or nothing if there is no text."""
    if not text:
        return ""
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{escape(text, False)}</{name}>"


def _html_section(section: Section) -> str:
    anchor = f' id="{escape(section.anchor)}"' if section.anchor else ""
    heading = _element("h3" if section.within else "h2", section.heading)
    head = heading + _element("p", section.tagline, "tagline")
    return "\n".join([f"<section{anchor}>{head}", *map(_html_block, section.blocks), "</section>"])


def _html_paragraph(block: Paragraph) -> str:
    first, *rest = paragraphs(block.text) or [""]
    lead = _element("b", _with_full_stop(block.lead) if first and not block.tag else block.lead)
    opening = filter(None, (lead, _element("small", block.tag), escape(first, quote=False)))
    more = ""
    for line in rest:
        more += _element("p", line)
    more += _element("p", block.note, "gm")
    for label, text in block.facts:
        more += f"<p>{_element('i', f'{label}:')} {escape(one_line(text), quote=False)}</p>"
    head = " ".join(opening)
    return f"<p>{head}</p>{more}" if head else more


def _html_block(block: Block) -> str:
    if isinstance(block, Paragraph):
        return _html_paragraph(block)
    if isinstance(block, Items):
        name = "ol" if block.numbered else "ul"
        items = "".join(f"<li>{_html_paragraph(one)}</li>" for one in block.items)
        return f"<{name}>{items}</{name}>"
    if isinstance(block, Aside):
        lines = "".join(_element("p", line) for line in block.lines)
        if block.kind == "dice":
            return f"<details>{_element('summary', block.title)}{lines}</details>"
        return f'<aside class="{block.kind}">{_element("h3", block.title)}{lines}</aside>'
    if isinstance(block, Drawing):
        return _element("pre", "\n".join(block.lines))
    rows = (
        "".join(_element("td" if number else "th", cell or " ") for cell in row)
        for number, row in enumerate(block.rows)
    )
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


# Markdown

# CommonMark's marks, tables and bare links, then Obsidian's maths, block names, comments and
# highlights. The second pattern is what starts a list or a rule.
_INLINE = re.compile(
    r"[\\`*_\[\]#|~$^:.%=]"  # The last four are marks only beside certain others.
    r"(?:(?<![:.%=])|(?<=:)(?=//)|(?<=www\.)|(?<=%)(?=%)|(?<=%%)|(?<==)(?==)|(?<===))"
)
_OPENING = re.compile(r"\d+(?=[.)](?: |$))|(?=[-+=])")
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_CALLOUTS = {"gm": "[!warning]", "quote": "[!quote]", "own": "[!quote]", "dice": "[!example]-"}


def to_markdown(handout: Handout) -> str:
    """Write Markdown. Asides are Obsidian's callouts, which elsewhere read as quotations."""
    parts = [f"# {_inline(handout.title)}", f"*{_inline(handout.subtitle)}*"]
    if handout.properties:  # JSON's strings and numbers are YAML's too.
        pairs = handout.properties.items()
        lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in pairs)
        parts.insert(0, "\n".join(["---", *lines, "---"]))
    for section in handout.sections:
        if section.heading:
            parts.append(f"{'###' if section.within else '##'} {_inline(section.heading)}")
        if section.tagline:
            parts.append(f"*{_inline(section.tagline)}*")
        parts += ["\n".join(_markdown_block(block)) for block in section.blocks]
    if handout.data:
        parts.append(f"<!-- hexcrawl {_JSON_STRING.sub(_without_marks, handout.data)} -->")
    return join_parts(*parts, between="\n\n") + "\n"


def _without_marks(string: re.Match[str]) -> str:
    """Escape, as JSON does, whatever could end a comment or be a link or a tag to Obsidian."""
    return re.sub(r"[<>%`#$=[]", lambda mark: f"\\u{ord(mark[0]):04x}", string[0])


def _inline(text: str) -> str:
    """Escape text for use within a line of Markdown."""
    return _INLINE.sub(lambda mark: f"\\{mark[0]}", escape(one_line(text), quote=False))


@lru_cache(maxsize=4096)  # A journal says much of its bookkeeping every day.
def _escape_line(text: str) -> str:
    line = _inline(text)
    opening = _OPENING.match(line)
    return f"{opening[0]}\\{line[opening.end() :]}" if opening else line


def _markdown_paragraphs(block: Paragraph) -> list[str]:
    lines = list(map(_escape_line, paragraphs(block.text)))
    if one_line(block.lead):
        lead = _with_full_stop(block.lead) if lines and not block.tag else block.lead
        tag = f" ({_inline(block.tag)})." if block.tag else ""
        lines[:1] = [" ".join([f"**{_inline(lead)}**{tag}", *lines[:1]])]
    facts = ("GM", block.note), *block.facts
    return [*lines, *(f"*{_inline(label)}:* {_inline(text)}" for label, text in facts if text)]


def _markdown_block(block: Block) -> Iterator[str]:
    if isinstance(block, Paragraph):
        yield "\n\n".join(_markdown_paragraphs(block))
    elif isinstance(block, Items):
        for number, item in enumerate(block.items, 1):
            mark = f"{number}. " if block.numbered else "- "
            yield mark + ("  \n" + " " * len(mark)).join(_markdown_paragraphs(item))
    elif isinstance(block, Aside):
        yield f"> {_CALLOUTS[block.kind]} {_inline(block.title)}"
        if block.kind == "dice":
            yield from (f"> - {_escape_line(line)}" for line in block.lines)
        else:
            yield "\n>\n".join(f"> {_escape_line(line)}" for line in block.lines)
    elif isinstance(block, Drawing):
        yield from (f"    {line}".rstrip() for line in block.lines)
    else:
        headings, *rows = ([_inline(cell) for cell in row] for row in block.rows)
        yield from (f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


# Plain text

WIDTH = 80


def to_text(handout: Handout) -> str:
    parts = ["\n".join([*_underlined(handout.title, "="), *wrap(handout.subtitle, WIDTH)])]
    for section in handout.sections:
        rule = "." if section.within else "-"
        head = [*_underlined(section.heading, rule), *wrap(one_line(section.tagline), WIDTH)]
        first, *rest = ["\n".join(_text_block(block)) for block in section.blocks] or [""]
        parts += ["\n".join([*head, first]).rstrip(), *rest]
    return join_parts(*parts, between="\n\n") + "\n"


def _underlined(heading: str, rule: str) -> list[str]:
    heading = one_line(heading)
    return [heading, rule * min(cell_len(heading), WIDTH)] if heading else []


def _text_paragraph(block: Paragraph, mark: str = "") -> Iterator[str]:
    lead = _with_full_stop(f"{block.lead} ({block.tag})" if block.tag else block.lead)
    facts = ("GM", block.note), *block.facts
    more = "".join(f"\n{label}: {text}" for label, text in facts if text)
    indent = " " * len(mark)
    for line in paragraphs(f"{lead} {block.text}{more}"):
        yield from _wrapped(line, mark)
        mark = indent


@lru_cache(maxsize=4096)
def _wrapped(line: str, mark: str) -> list[str]:
    if len(mark) + len(line) <= WIDTH:  # `wrap` is slow, even with nothing to do.
        return [mark + line]
    # Looking for hyphens takes most of its time.
    indent, has_hyphen = " " * len(mark), "-" in line
    return wrap(
        line, WIDTH, initial_indent=mark, subsequent_indent=indent, break_on_hyphens=has_hyphen
    )


def _text_block(block: Block) -> Iterator[str]:
    if isinstance(block, Paragraph):
        yield from _text_paragraph(block)
    elif isinstance(block, Items):
        for number, item in enumerate(block.items, 1):
            yield from _text_paragraph(item, f"{number:2}. " if block.numbered else "  - ")
    elif isinstance(block, Aside):
        yield from _text_paragraph(Paragraph("\n".join(block.lines), f"{block.title}:"), "    ")
    elif isinstance(block, Drawing):
        yield from block.lines
    else:
        rows = [[one_line(cell) for cell in row] for row in block.rows]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        yield from ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
