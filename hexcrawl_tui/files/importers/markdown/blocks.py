"""Finds the tables and lists of a Markdown note, with their headings and block ids."""

import re
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hexcrawl_tui.basics.dice import is_dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import join_parts
from hexcrawl_tui.files.importers.grids import CellGrid, GridLine, check_width
from hexcrawl_tui.files.importers.grids.cells import (
    MAX_CELL,
    die_in,
    is_heading_row,
    is_roll_heading,
    mostly_numbers,
    reads_as_result,
    span_of,
    stated_dice,
    unbroken,
)
from hexcrawl_tui.files.importers.markdown.inline import plain_text
from hexcrawl_tui.files.importers.result import Report, quoted

MAX_LINES = 100_000

RULE = re.compile(r"(?=[^|]*\|)(?=[^-]*-)[-|:>\s]+")  # the dashes under a table's headings
BLOCK_ID = re.compile(r"[>\s]*\^([\w-]+)\s*")
_TRAILING_ID = re.compile(r"\s\^([\w-]+)$")
FRONT_MATTER = re.compile(
    r"\A\s*---[ \t\r]*\n(?=[\w\"'-]+ ?:).*?\n(?:---|\.\.\.)[ \t\r]*$", re.S | re.M
)
# Dice Roller's own forms hold pipes that their authors often leave unescaped.
_CELL_MARK = re.compile(r"\\.|`dice[^`]{0,300}`|\[\[[^][]*\]\]|(\|)")
_COMMENT = re.compile(r"<!--.*?(-->|\Z)|(?<![dD])%%.*?(%%|\Z)", re.S)
_CAPTION = re.compile(r"(?:\*\*|__)([^*_\n]{1,80})(?:\*\*|__):?")
_INSTRUCTION = re.compile(r"\broll (?:an? |one )?[*`]*(?:dice: ?)?(\d*d[\d%F][^.]{0,30})", re.I)
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block"])


@dataclass
class NoteBlock:
    """A table or a list of a note."""

    line: int
    grid: CellGrid
    id: str = ""
    is_list: bool = False
    caption: str = ""  # a bold line just above it
    headings: tuple[str, ...] = ()  # those that it stands under, the nearest last

    @property
    def rollable(self) -> bool:
        """Whether its author shows that it is rolled on, by a die, numbers or a block id."""
        if self.id or self.is_list:
            return bool(self.id or self.grid.dice)
        if is_heading_row(self.grid.headings[:1]):
            return True
        return len(self.grid.lines) > 1 and any(  # One row of numbers is a stat block.
            mostly_numbers(self.grid.column(index))
            for index, heading in enumerate(self.grid.headings)
            if not index or is_roll_heading(heading)
        )


def blank_lines(found: re.Match[str]) -> str:
    """Give as many empty lines as a match spans, so that those after it keep their numbers."""
    return "\n" * found[0].count("\n")


def read_note(text: str, report: Report) -> tuple[list[NoteBlock], bool]:
    """Return a note's tables and lists, and whether it also has prose."""

    def without_comment(found: re.Match[str]) -> str:
        if not (found[1] or found[2]):
            return found[0]
        comments.append(quoted(found[0]))
        return blank_lines(found)

    comments: list[str] = []
    text = _COMMENT.sub(without_comment, re.sub(r"\r\n?", "\n", text))
    report.leave_out("Comments", comments, 3)
    text = FRONT_MATTER.sub(blank_lines, text)
    text = text.replace("\xa0", " ")  # from a web page; after a # it would spoil the heading
    lines = text.split("\n")
    if len(lines) > MAX_LINES:
        raise Refusal(f"A Markdown file may have {MAX_LINES:,} lines. Split it.")
    tokens = _PARSER.parse(text)
    blocks, seen = [], set[int]()
    heading = intro = ""
    outline: dict[str, str] = {}  # the headings in force, by their tags
    has_prose = False
    for at, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open":
            heading = intro = plain_text(tokens[at + 1].content[:500])
            outline = {tag: text for tag, text in outline.items() if tag < token.tag}
            outline[token.tag] = heading
        elif token.type == "paragraph_open" and not token.level and start not in seen:
            intro, has_prose = tokens[at + 1].content, True
        elif token.type == "fence":
            seen.update(range(start, end))
        elif token.type == "table_open" and start not in seen:
            block, end = _read_table(lines, start, heading)
            seen.update(range(start, end))
            blocks.append(block)
            block.headings = tuple(outline.values())
            if instructions := _INSTRUCTION.findall(intro):
                block.grid.dice = block.grid.dice or stated_dice(instructions[-1])
            if caption := _CAPTION.fullmatch(intro):
                block.caption = caption[1].strip(": ")
                block.grid.dice = stated_dice(block.caption) or block.grid.dice
            intro = ""
        elif token.type.endswith("list_open") and not token.level:
            blocks.append(block := _read_list(tokens, at, heading))
            block.headings = tuple(outline.values())
            block.id = block.id or _id_at(lines, end)
            block.grid.dice = _list_die(block, intro)
            intro = ""
    for number, line in enumerate(lines):
        if number not in seen and RULE.fullmatch(line):
            report.left_out.append(
                f"The table at line {number} needs as many headings as it has columns of dashes."
            )
    return [block for block in blocks if block.grid.lines], has_prose


def _list_die(block: NoteBlock, intro: str) -> str:
    """Return the die above a list, if the items suit it. It may be only a monster's damage."""
    die = die_in(intro) if len(intro) < 60 else ""
    if not is_dice(die):
        return ""
    (low, high), items = parse_dice(die).span, len(block.grid.lines)
    numbered = len(block.grid.headings) > 1
    said = intro == block.grid.title or _INSTRUCTION.search(intro) or intro.strip("*_`: ") == die
    return die if numbered or said or high - low + 1 == items else ""


def _cells(line: str) -> list[str]:
    line = line.lstrip("> \t").rstrip()
    cuts = [-1, *(found.start() for found in _CELL_MARK.finditer(line) if found[1]), len(line)]
    cells = [line[a + 1 : b].strip().replace("\\|", "|") for a, b in pairwise(cuts)]
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return check_width(cells[1:] if line.startswith("|") else cells)


def _bare_range(cell: str) -> str:
    """Strip the entities, escapes and tags from a range. Any other cell keeps its markup."""
    marked = len(cell) <= MAX_CELL and re.search(r"[&\\<]", cell)
    return bare if marked and span_of(bare := plain_text(cell)) else cell


def _read_table(lines: list[str], start: int, title: str) -> tuple[NoteBlock, int]:
    """Read a table, and return it with the index of the line after it.

    It is read from the text, as the parser drops spare cells and all after a blank line.
    """
    headings = _cells(lines[start]) or [""]
    rows, end, block_id = [], start + 2, ""
    for at in range(end, len(lines)):
        line = lines[at].lstrip("> \t").rstrip()
        if not line:
            continue
        below = lines[at + 1] if at + 1 < len(lines) else ""
        another = RULE.fullmatch(below) and ("--" in below or at > end)  # `| - | - |` may be a row
        if another or "|" not in line or (at > end and not line.startswith("|")):
            break
        if found := _TRAILING_ID.search(line):
            line, block_id = line[: found.start()], found[1]
        cells = [*map(_bare_range, _cells(line))]
        cells[len(headings) - 1 :] = [join_parts(*cells[len(headings) - 1 :], between=" | ")]
        rows.append(GridLine(at + 1, cells + [""] * (len(headings) - len(cells))))
        end = at + 1
    firsts = [row.cells[0] for row in rows]
    stands_out = bool(rows) and (firsts[0].startswith("**") or mostly_numbers(firsts[1:]))
    if span_of(headings[0]) or (not mostly_numbers(firsts) and reads_as_result(headings[0])):
        # Markdown forces a heading row on a table that has none.
        rows.insert(0, GridLine(start + 1, headings))
        headings = [""] * len(headings)
    elif not any(headings) and stands_out and not span_of(firsts[0]):
        headings = rows.pop(0).cells
    grid = CellGrid(title, [plain_text(cell[:500]) for cell in headings], rows, stated_dice(title))
    return NoteBlock(start + 1, grid, block_id or _id_at(lines, end)), end


def _id_at(lines: list[str], end: int) -> str:
    for line in lines[end : end + 2]:
        if line.strip("> \t"):
            return found[1] if (found := BLOCK_ID.fullmatch(line)) else ""
    return ""


def _read_list(tokens: list[Token], opening: int, title: str) -> NoteBlock:
    """Read a list. Each item is a row, with whatever is nested in it."""
    items: list[tuple[int, list[str]]] = []
    at = opening + 1
    while (token := tokens[at]).level:
        if token.type == "list_item_open" and token.level == 1 and token.map:
            items.append((token.map[0] + 1, []))
        elif token.type == "inline":
            items[-1][1].append(" ".join(token.content.split()))
        at += 1
    rows = [GridLine(number, ["<br>".join(parts)]) for number, parts in items]
    block = NoteBlock(rows[0].number, CellGrid(title, [""], rows), is_list=True)
    last = rows[-1].cells[0].replace("<br>^", " ^")
    if found := _TRAILING_ID.search(last):
        rows[-1].cells[0], block.id = last[: found.start()], found[1]
    # `- 1-3: wolves` is a numbered row, if every item is written so.
    split = [re.fullmatch(r"([^a-z\s]+)[:.] (.*)|(\S+) (.*)", row.cells[0]) for row in rows]
    pairs = [[part for part in found.groups() if part is not None] for found in split if found]
    spans = [span for pair in pairs if (span := span_of(pair[0]))]
    if len(spans) == len(rows) > 1 and unbroken(spans):
        lines = [GridLine(row.number, pair) for row, pair in zip(rows, pairs, strict=True)]
        block.grid = CellGrid(title, ["", ""], lines)
    return block
