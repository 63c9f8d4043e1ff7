"""A handout, apart from its file format. Its words are plain text, which `markup` escapes."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.game.views.view import View


class Paragraph(Struct, frozen=True):
    text: str
    lead: str = ""  # in bold, before the text
    tag: str = ""  # in brackets, between the two
    note: str = ""  # the GM's, after the text
    facts: Sequence[tuple[str, str]] = ()  # labels and values, after that


class Items(Struct, frozen=True):
    items: Sequence[Paragraph]
    numbered: bool = False


class Aside(Struct, frozen=True):
    kind: Literal["gm", "quote", "own", "dice"]  # "own" words stand out, and dice are folded away.
    title: str
    lines: Sequence[str]


class TextTable(NamedTuple):
    rows: Sequence[Sequence[str]]  # headings first


class Drawing(NamedTuple):
    lines: Sequence[str]  # in characters of one width


Block = Paragraph | Items | Aside | TextTable | Drawing


class Section(Struct, frozen=True):
    heading: str
    blocks: Sequence[Block]
    tagline: str = ""
    anchor: str = ""
    within: bool = False  # It is part of the last section that is not.


class Handout(NamedTuple):
    kind: str  # names the page's layout in page.css
    title: str
    subtitle: str
    sections: Sequence[Section]
    properties: Mapping[str, str | int] = {}  # Markdown's front matter
    svg: str = ""  # markup, for a web page
    data: str = ""  # JSON for importing it again, which Markdown keeps in a comment
    srd_rules: Sequence[str] = ()  # the versions of the SRD whose rules it prints


def paragraphs(text: str) -> list[str]:
    """Split text into its lines that have words."""
    return [line for line in map(one_line, text.split("\n")) if line]


def gm_note(text: str) -> list[Block]:
    return [Aside("gm", "GM", lines)] if text and (lines := paragraphs(text)) else []


def whose(view: View, what: str) -> str:
    """Name a handout so as to say whether the players may be shown it."""
    return f"The party's {what}" if view.players else f"The GM's {what}, with secrets"
