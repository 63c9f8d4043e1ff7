"""Turns a file's markup into plain text, and its rolls into brackets."""

import html
import re
from collections.abc import Callable

from hexcrawl_tui.basics.dice import TooManyDice, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import escape
from hexcrawl_tui.basics.tables.roller import is_number
from hexcrawl_tui.basics.text import printable
from hexcrawl_tui.files.importers.result import quoted

MAX_NAME = 200

# Only real tags go, so that a GM's `<name of the inn>` stays.
_BREAKS = "p|br|hr|div|li|[uod]l|d[dt]|h[1-6]|tr|table|blockquote|section|article|details|pre"
_INLINE = (
    "a|b|i|u|s|em|strong|span|img|small|big|su[bp]|font|mark|code|del|ins|abbr|cite|q|center"
    "|t[dh]|thead|tbody|caption|figure|figcaption|summary|script|style|iframe"
)
_TAG = re.compile(rf"</?(?:({_BREAKS})|({_INLINE}))(?:\s[^<>]*)?/?>", re.I)
_ENTITY = re.compile(r"&(?:\w{2,32}|#\d{1,7}|#x[\da-f]{1,6});", re.I)
_STARS = re.compile(r"(?<![\d*])(\*{1,3})(?![\s*])([^*]+)(?<!\s)\1")


def without_html(text: str, literal: Callable[[str], str] = str) -> str:
    """`text` with its tags gone and its entities decoded, each through `literal`."""

    def gap(tag: re.Match[str]) -> str:
        return "\n" if tag[1] else " " if tag[0].lower() in ("</td>", "</th>") else ""

    return _ENTITY.sub(lambda found: literal(html.unescape(found[0])), _TAG.sub(gap, text))


def without_stars(text: str) -> str:
    """`text` without `**bold**` and `*italic*` marks. Those of `2*3` and `HD 4*` stay."""
    return _STARS.sub(r"\2", _STARS.sub(r"\2", text)) if "*" in text else text


def tidy(text: str) -> str:
    """Single spaces, single line breaks and nothing that a terminal would obey."""
    lines = (" ".join(line.split()) for line in printable(text).split("\n"))
    return "\n".join(filter(None, lines))


def table_name(title: str) -> str:
    """A name that can stand in brackets without being taken for dice or a choice."""
    name = printable(title).translate(str.maketrans("[]|\\\n", "()// ")).strip()[:MAX_NAME].strip()
    return f"{name} table" if is_number(name) else name


def inline_roll(formula: str) -> str | None:
    """The bracket that rolls `formula`, if it is dice."""
    try:
        parse_dice(formula)
    except TooManyDice as error:
        raise Refusal(f"{quoted(formula)} is past the limit. {error}") from None
    except Refusal:
        return None
    return f"[{formula.strip()}]"


def live_brackets(text: str, is_table: Callable[[str], bool]) -> str:
    """Plain text in which only brackets with dice, a choice or a table's name are rolled."""

    def bracket(found: re.Match[str]) -> str:
        content = found[1] or found[2] or ""
        if re.search(r"[dD][\d%]", content) and (roll := inline_roll(content)):
            return roll
        if content and ("|" in content or is_table(content)):
            return f"[{content}]"
        return escape(found[0])

    return re.sub(r"\[\[([^][|\\]+)\]\]|\[([^][\\]+)\]|[][]|\\+(?=[][|\\]|\Z)", bracket, text)
