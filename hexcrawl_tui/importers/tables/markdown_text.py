"""The text of a Markdown cell: its markup, and Dice Roller's rolls."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from markdown_it import MarkdownIt

from hexcrawl_tui.importers.tables.batch import Batch
from hexcrawl_tui.importers.tables.wording import inline_roll, table_name, without_html
from hexcrawl_tui.text import fold, one_line

MAX_REPEATS = 100  # rolls that one link may ask for

_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_WIKI_LINK = re.compile(r"!?\[\[([^][|]*)(?:\|([^][]*))?\]\]")
_ROLLED = re.compile(
    r"`dice(?:-mod|[-+])?:([^`]*)`"
    r"|[▶⏵►]\ufe0f? ?(?:\[[^][]*\]\(([^()]*)\)|\[\[([^][|]*)(?:\|[^][]*)?\]\])"
)
_TABLE_ROLL = re.compile(r"([^][]*)\[\[([^][|]*)(?:\|([^][]*))?\]\] ?(?:\|([^|]*))?(?:\|.*)?")
_FLAGS = ("nodice", "render", "norender", "noform", "form", "avg", "none", "xy")
_SLOT = "\uf8f4"  # holds the place of a roll while the markup around it is read


def plain(markdown: str) -> str:
    """The words without their markup. A link gives its label."""
    if not re.search(r"[][*_`<&~\\=]", markdown):
        return markdown
    markdown = _WIKI_LINK.sub(_wiki_label, markdown)
    markdown = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", markdown)  # `1d6*10` opens no emphasis
    markdown = re.sub(r"==([^=]+)==", r"\1", markdown)
    words = []
    for token in _PARSER.parseInline(markdown)[0].children or ():
        if token.type == "html_inline":
            words.append("" if token.content.startswith("<!--") else without_html(token.content))
        else:
            words.append(" " if token.type.endswith("break") else token.content)
    return "".join(words)


def _wiki_label(link: re.Match[str]) -> str:
    if re.match(r"\d*d\d", link[1]) and (roll := inline_roll(link[1])):
        return roll
    return link[2] or link[1].lstrip("#").partition("#")[0].rpartition("/")[2]


def address(note: str, block_id: str = "", column: str = "") -> str:
    """The name by which one note rolls on a table in another."""
    return table_name(f"{note}{'^' * bool(block_id)}{block_id} {column}")


class Wording:
    """Words a note's cells. `places` has the names of its tables by block id."""

    def __init__(self, batch: Batch, note: str, places: Mapping[str, str]) -> None:
        self._batch, self._note, self._places = batch, note, places

    def __call__(self, cell: str) -> str:
        rolls = []

        def hold(found: re.Match[str]) -> str:
            if found[1] is None:
                roll: str | None = f"[{self._table(unquote(found[2] or found[3] or ''), '')}]"
            else:
                roll = self._roll(found[1].strip())
            if roll is None:
                self._batch.notice("Rolls that need Dice Roller stay as text", found[1].strip())
                return f"`{found[1].strip()}`"
            rolls.append(roll)
            return _SLOT

        text = self._batch.plain_wording(plain(_ROLLED.sub(hold, cell.replace(_SLOT, ""))))
        rolls.reverse()
        return re.sub(_SLOT, lambda _: rolls.pop() if rolls else "", text)

    def _roll(self, formula: str) -> str | None:
        if not (link := _TABLE_ROLL.fullmatch(formula)):
            return inline_roll(formula.partition("|")[0])
        column = one_line(link[3] or link[4] or "")
        roll = f"[{self._table(link[2], '' if column in _FLAGS else column)}]"
        times = link[1].strip().removesuffix("d") or "1"
        if times.isdecimal() and len(times) < 4 and 0 < int(times) <= MAX_REPEATS:
            return ", ".join([roll] * int(times))
        return f"[{times} times {roll[1:]}" if inline_roll(times) else None

    def _table(self, target: str, column: str) -> str:
        path, _, block_id = target.partition("^")
        note = PurePosixPath(path.partition("#")[0].strip()).name.removesuffix(".md")
        if not block_id and (heading := path.partition("#")[2].replace("-", " ")):
            return table_name(heading)
        here = self._places.get(fold(address("", block_id.strip(), column)))
        if here and note and fold(note) != fold(self._note):
            if self._batch.is_table(address(note, block_id.strip(), column)):
                here = None
            else:
                self._batch.notice("A link whose block id is in this file rolls on it", target)
        return here or address(note, block_id.strip(), column) or "unnamed table"
