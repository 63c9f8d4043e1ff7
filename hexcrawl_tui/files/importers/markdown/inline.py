"""Converts the text of a Markdown cell: its markup, its links and Dice Roller's rolls."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from markdown_it import MarkdownIt

from hexcrawl_tui.basics.text import fold, one_line
from hexcrawl_tui.files.importers.tables.batch import Batch
from hexcrawl_tui.files.importers.tables.draft import TableDraft
from hexcrawl_tui.files.importers.tables.text import DICE, inline_roll, table_name, without_html

MAX_REPEATS = 100  # rolls that one link may ask for

_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_WIKI_LINK = re.compile(r"!?\[\[([^][|]*)(?:\|([^][]*))?\]\]")
_LINK = r"(?:\[[^][]*\]\((?:[^()]|\([^()]*\))*\)|\[\[[^][]*\]\])"
_LINKS = re.compile(_LINK)
_ARROW = r"[▶⏵►]\ufe0f? ?"
# Dice Roller's forms, with or without backticks; links after an arrow; and links added together.
_ROLLED = re.compile(
    rf"`dice(?:-mod|[-+])?:([^`]*)`|\bdice: ?(\w{{0,9}} ?{_LINK}(?:\|\w+)?|{DICE})"
    rf"|({_ARROW}{_LINK}(?:(?: ?[+,&/] ?| and | ){_LINK})*|^{_LINK}(?: ?\+ ?{_LINK})+$)"
)
_TABLE_ROLL = re.compile(rf"([^][]*)({_LINK}) ?(?:\|([^|]*))?(?:\|.*)?")
_FLAGS = ("nodice", "render", "norender", "noform", "form", "avg", "none", "xy")
_SLOT = "\uf8f4"  # holds the place of a roll while the markup around it is read


def plain_text(markdown: str) -> str:
    """Strip Markdown's markup. A link gives its label."""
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


def table_address(note: str, block_id: str = "", column: str = "") -> str:
    """Make the name by which one note rolls on a table in another."""
    return table_name(f"{note}^{block_id} {column}" if block_id else f"{note} {column}")


def heading_address(note: str, heading: str) -> str:
    """Make the name by which one note rolls on the table under a heading in another."""
    words = re.findall(r"[^\W_]+", heading)  # A link may spell `Fen Birds!` as `fen-birds`.
    return table_name(f"{note}#{' '.join(words)}")


class CellConverter:
    """Converts a note's cells to rows' text. Call `register` for each of its tables first."""

    def __init__(self, batch: Batch, note: str) -> None:
        self._batch, self._note = batch, note
        self._places: dict[str, str] = {}  # the names of this note's tables, by address

    def register(self, drafts: list[TableDraft], block_id: str, heading: str | None) -> None:
        """Record the names that links in this note, and in others, know one block's tables by."""
        first, aliases = drafts[0], list[tuple[TableDraft, str]]()
        if block_id:
            self._places[fold(table_address("", block_id))] = first.name
            aliases.append((first, table_address(self._note, block_id)))
            for draft in (draft for draft in drafts if draft.column):
                self._places[fold(table_address("", block_id, draft.column))] = draft.name
                if len(drafts) > 1:
                    aliases.append((draft, table_address(self._note, block_id, draft.column)))
        if heading is not None and fold(heading_address("", heading)) not in self._places:
            self._places[fold(heading_address("", heading))] = first.name
            aliases.append((first, heading_address(self._note, heading)))
        if self._note:  # Pasted text has no name for other notes to link to.
            for draft, alias in aliases:
                draft.aliases += (alias,)

    def __call__(self, cell: str) -> str:
        rolls: list[str] = []

        def hold(found: re.Match[str]) -> str:
            if found[3]:
                rolls.append(self._roll_links(re.sub(_ARROW, "", found[3])))
            elif roll := self._roll(formula := (found[2] or found[1]).strip()):
                rolls.append(roll)
            else:
                self._batch.report.notice("Rolls that need Dice Roller stay as text", formula)
                return f"`{formula}`"
            return _SLOT

        text = self._batch.convert_text(plain_text(_ROLLED.sub(hold, cell.replace(_SLOT, ""))))
        rolls.reverse()
        return re.sub(_SLOT, lambda _: rolls.pop() if rolls else "", text)

    def _roll_links(self, text: str) -> str:
        return _LINKS.sub(lambda link: f"[{self._linked_table(link_target(link[0]), '')}]", text)

    def _roll(self, formula: str) -> str | None:
        if len(_LINKS.findall(formula)) > 1:
            return self._roll_links(formula)
        if not (link := _TABLE_ROLL.fullmatch(formula)):
            return inline_roll(formula.partition("|")[0].replace(",", ""))
        wiki = _WIKI_LINK.fullmatch(link[2])
        column = one_line(wiki[2] if wiki and wiki[2] else link[3] or "")
        roll = f"[{self._linked_table(link_target(link[2]), '' if column in _FLAGS else column)}]"
        times = link[1].strip().removesuffix("d") or "1"
        if times.isdecimal() and len(times) < 4 and 0 < int(times) <= MAX_REPEATS:
            return ", ".join([roll] * int(times))
        return f"[{times} times {roll[1:]}" if inline_roll(times) else None

    def _linked_table(self, target: str, column: str) -> str:
        path, _, block_id = target.partition("^")
        note = PurePosixPath(path.partition("#")[0].strip()).name.removesuffix(".md")
        if not block_id and (heading := path.partition("#")[2]):
            if fold(note) in ("", fold(self._note)):
                return self._places.get(fold(heading_address("", heading))) or table_name(heading)
            return heading_address(note, heading)
        here = self._places.get(fold(table_address("", block_id.strip(), column)))
        address, report = table_address(note, block_id.strip(), column), self._batch.report
        if here and note and fold(note) != fold(self._note):
            if self._batch.is_table(address):
                return self._batch.free_name(address)
            report.notice("A link whose block id is in this file rolls on it", target)
        return here or self._batch.free_name(address) or "unnamed table"


def link_target(link: str) -> str:
    """Return what `[[Note#^id|text]]` or `[text](Note.md#^id)` points at."""
    if wiki := _WIKI_LINK.fullmatch(link):
        return wiki[1]
    return unquote(link.partition("](")[2][:-1].strip("<> "))
