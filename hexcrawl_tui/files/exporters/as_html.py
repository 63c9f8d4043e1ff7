"""A document as one web page, with no scripts and nothing to fetch."""

from html import escape
from pathlib import Path

from hexcrawl_tui.files.exporters.document import (
    Aside,
    Block,
    Document,
    Items,
    Paragraph,
    Section,
    paragraphs,
    stopped,
)

_PAGE = """<!DOCTYPE html>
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
{figure}<main>
{sections}
</main>
</body>
</html>
"""


def html(document: Document) -> str:
    return _PAGE.format(
        title=escape(document.title),
        subtitle=escape(document.subtitle),
        style=Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
        kind=document.kind,
        figure=f"<figure>{document.svg}</figure>\n" if document.svg else "",
        sections="\n".join(map(_section, document.sections)),
    )


def _element(name: str, text: str, style: str = "") -> str:
    """Nothing, if there is no text."""
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{escape(text, quote=False)}</{name}>" if text else ""


def _section(section: Section) -> str:
    anchor = f' id="{escape(section.anchor)}"' if section.anchor else ""
    head = _element("h2", section.heading) + _element("p", section.tagline, "tagline")
    return "\n".join([f"<section{anchor}>{head}", *map(_block, section.blocks), "</section>"])


def _paragraph(block: Paragraph) -> str:
    first, *rest = paragraphs(block.text) or [""]
    lead = _element("b", stopped(block.lead) if first and not block.tag else block.lead)
    opening = filter(None, (lead, _element("small", block.tag), escape(first, quote=False)))
    more = "".join(_element("p", line) for line in rest)
    return f"<p>{' '.join(opening)}</p>{more}{_element('p', block.note, 'gm')}"


def _block(block: Block) -> str:
    if isinstance(block, Paragraph):
        return _paragraph(block)
    if isinstance(block, Items):
        name = "ol" if block.numbered else "ul"
        return f"<{name}>{''.join(f'<li>{_paragraph(one)}</li>' for one in block.items)}</{name}>"
    if isinstance(block, Aside):
        lines = "".join(_element("p", line) for line in block.lines)
        if block.kind == "dice":
            return f"<details>{_element('summary', block.title)}{lines}</details>"
        return f'<aside class="{block.kind}">{_element("h3", block.title)}{lines}</aside>'
    rows = (
        "".join(_element("td" if number else "th", cell or " ") for cell in row)
        for number, row in enumerate(block.rows)
    )
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
