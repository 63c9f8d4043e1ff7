"""Reads the body of one entry: what is read aloud, what is the GM's, and its features."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal

from hexcrawl_tui.basics.text import capitalize, fold, one_line
from hexcrawl_tui.files.importers.keys.draft import LONGEST_NAME, UNNAMED, KeyEntry, Prose
from hexcrawl_tui.files.importers.keys.gm_notes import split_note
from hexcrawl_tui.files.importers.keys.heads import NAMED
from hexcrawl_tui.files.importers.maps.vocabulary import meaning
from hexcrawl_tui.files.importers.markdown.blocks import RULE
from hexcrawl_tui.files.importers.markdown.inline import plain_text
from hexcrawl_tui.files.importers.tables.text import without_stars
from hexcrawl_tui.world.specs import Feature, FeatureKind

Part = Literal[
    "name", "terrain", "region", "settlement", "aloud", "description", "note",
    "landmark", "hidden", "secret",
]  # fmt: skip
_PARTS: dict[Part, str] = {
    "name": r"(?:hex |place |site |location )?(?:name|title)|nom|nome|nombre",
    "terrain": r"(?:main |primary |hex )?(?:terrain|biome)s?(?: types?)?|terreno|gelände",
    "region": r"r[eé]gion",
    "settlement": r"settlements?(?: ?\(s\))?|towns?",
    "aloud": r"read[- ]?(?:aloud|out)(?: text)?|box(?:ed)?[- ]?text|boxed|descriptive|quote|cite"
    r"|(?:for (?:the )?)?player(?:s|'s|s')?(?:[- ](?:text|description|facing|info|notes?))?"
    r"|public(?: text| description)?",
    "description": r"description|desc\.?",
    "note": r"(?:(?:gm|dm|referee|judge)(?:['’]s)? )?(?:notes?|only|info)|gm|dm|details?|text|key"
    r"|contents?|entry|summary",
    "landmark": r"landmarks?",
    "hidden": r"hidden(?: features?)?",
    "secret": r"secrets?(?: features?)?",
}
_PART = re.compile("|".join(f"(?P<{part}>{words})" for part, words in _PARTS.items()), re.I)
KINDS: dict[str, FeatureKind] = {"landmark": "landmark", "hidden": "hidden", "secret": "secret"}

HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*?)[\s#]*")
ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+")
_BOLD_LINE = re.compile(r"(?:\*\*|__)([^*_]{1,60})(?:\*\*|__):?\s*")
_LABELLED = re.compile(r"\s*(?:[-*+•] +)?[*_]*([^\W\d][\w '’()-]{1,28}?)[*_]*::?[*_]*(?:\s+(.*)|$)")
_BREAK = re.compile(r"\s*(?:(?:[-*_=] *){3,}|```.*|~~~.*|\}\}|:::)\s*")
_BOX = re.compile(r"\s*(?:\{\{|```ad-|::: ?)([\w-]+)[,\w]*\s*")  # Homebrewery's, Obsidian's
_COMMENT_MARK, _QUOTE_MARK, _BULLET = map(re.compile, (r"%%|<!--|-->", r"^\s*>[> ]*", r"^[*+•] "))
_CELL_MARK = re.compile(r"\|(?![^][|]{0,80}\]\])")  # but not that of `[[Note|words]]`
_CALLOUT = re.compile(r"\[!([\w -]+)[^]]*\][+-]?\s*")
_LEAD = re.compile(r"(?:\*\*|__|\[\[)([^][*_]{1,60})(?:\*\*|__|\]\])[\s:.,–—-]*(.*)", re.S)
# The prompts that Hexmaker's template leaves in every note.
_PROMPTS = (
    "What the party sees and feels.", "The visible standout feature", "Discoverable with explor",
    "Revealed only through specific", "Normal for region, or special", "Seeds for adventures, thin",
)  # fmt: skip
_NO_VALUE = ("", "-", "–", "—", "none", "n/a", "no", "false", "0")
_LONGEST_BARE_NAME = 40  # A longer line without a colon is prose.


@lru_cache(maxsize=1024)
def part_called(heading: str) -> Part | None:
    """Say which part of an entry a heading, a label or a column holds."""
    found = _PART.fullmatch(heading.replace("_", " ").strip("*: "))
    return next(part for part in _PARTS if found[part]) if found else None


def from_markdown(line: str) -> str:
    """Strip a line's markup. Most have only stars, which need no parser."""
    return plain_text(without_stars(_COMMENT_MARK.sub("", line)))


def paragraphs(lines: Iterable[str]) -> list[str]:
    """Join wrapped lines. Items of lists, rows of tables and labelled lines keep their own."""
    done: list[list[str]] = [[]]
    for raw in lines:
        line, last = raw.strip(), done[-1]
        if not line:
            done.append([])
        elif "|" in line and RULE.fullmatch(line):
            continue
        elif last and _continues(line) and not _CELL_MARK.search(line):
            last[-1] += f" {line}"
        else:
            last.append(_BULLET.sub("- ", line).strip("| "))
    return ["\n".join(paragraph) for paragraph in done if paragraph]


def split_name(line: str, typed: bool = False) -> tuple[str, str]:
    """Split `Old Mill: It turns.` into a name and prose. Either may be missing.

    Players are told a hex's name, so unless it was `typed` as one it must look like one.
    """
    if found := _LEAD.fullmatch(line):
        return found[1].strip(":. ").rpartition("/")[2].rpartition("|")[2], found[2]
    if (found := NAMED.fullmatch(line)) and (typed or _may_be_name(found[1])):
        return found[1], found[2]
    if found := re.fullmatch(r"([^a-z\W][^.!?]{1,40}?) (?:[-–—]|--) (.+)", line):
        return found[1], found[2]
    if found := re.fullmatch(r"([^a-z]{3,40}[A-Z)])[.,] (.+)", line):  # OLD MILL. It turns.
        return found[1], found[2]
    is_bare_name = len(line) <= _LONGEST_BARE_NAME if typed else is_title(line)
    if is_bare_name and not line.endswith((".", "!", "?", ",")):
        return line, ""
    return "", line


def is_title(words: str) -> bool:
    """Whether words have the capitals of a name, as `Tower of the Moon (forest)` has."""
    long_words = (word for word in words.partition("(")[0].split() if len(word) > 4)
    is_capitalised = not words[:1].islower() and not any(word[0].islower() for word in long_words)
    is_sentence = re.search(r"\w{4}[.!?](?: |$)", words)
    return is_capitalised and len(words) <= LONGEST_NAME and not is_sentence


def _may_be_name(words: str) -> bool:
    return is_title(words) or bool(re.fullmatch(r"(?:[^\s,.]++ ?){1,4}(?:\(.*\))?", words))


def add_aloud(prose: Prose, lines: Iterable[str]) -> None:
    """Add what is to be read aloud, less whatever in it is marked as the GM's."""
    text, note = split_note("\n" + "\n".join(lines))
    if not prose.text:
        prose.opens_aloud = not prose.note
    prose.text += paragraphs(text.split("\n"))
    prose.note += paragraphs(note.split("\n"))


def add_field(entry: KeyEntry, part: Part | None, heading: str, value: str) -> None:
    """Add a spreadsheet's cell or a labelled line. A description here is the GM's."""
    if fold(value) in _NO_VALUE and (part or not value):
        return
    lines = [line for line in value.split("\n") if line.strip()]
    if part == "name":
        entry.add_name(value)
    elif part == "terrain" and not entry.terrain:
        entry.terrain, *more = re.split("[,;]", one_line(entry.plain(value)).strip("[]"))
        entry.prose.note += [f"Terrain: {value}"] if more else []
    elif part == "terrain" and fold(entry.plain(value)) == fold(entry.terrain):
        return
    elif part == "region":
        entry.region = entry.region or one_line(entry.plain(value)).strip("[]")
    elif part == "settlement":
        _add_settlement(entry, value)
    elif part == "aloud":
        add_aloud(entry.prose, ["\n\n".join(lines)])
    elif part in KINDS and (
        part != "secret" or entry.features or fold(heading) == "secret feature"
    ):
        _add_feature(entry, KINDS[part], value.split("\n"))
    elif part in ("note", "description"):
        entry.prose.note += lines
    else:
        entry.prose.note.append(f"{capitalize(heading)}: {value}" if heading else value)


def _add_settlement(entry: KeyEntry, value: str) -> None:
    name, about = split_name(ITEM.sub("", value, count=1) if ITEM.match(value) else value, True)
    if not meaning(name).site or meaning(name).settlement:
        entry.mark_as_settlement()
    if fold(name) not in ("yes", "y", "true", "x", "1"):
        entry.add_name(name)
    if about:
        entry.prose.note.append(value)


def _add_feature(entry: KeyEntry, kind: FeatureKind, lines: list[str]) -> None:
    """Add a feature. A landmark is there for all to see, and the others' prose is the GM's."""
    while lines and not lines[0].strip():
        lines = lines[1:]
    if not lines:
        return
    name, first = split_name(lines[0].strip())
    if not name or split_note(f"\n{name}: ")[1] or split_note(lines[0])[1].startswith(name):
        name, first = UNNAMED[kind], lines[0]
    elif first[:1].islower():
        first = lines[0]
    prose = Prose()
    _add_prose(prose, [first, *lines[1:]], aloud=kind == "landmark", quotes_aloud=True)
    name = one_line(entry.plain(split_note(name)[0])).strip("[]") or UNNAMED[kind]
    entry.features.append((Feature(name, kind), prose))


def _add_prose(prose: Prose, lines: list[str], aloud: bool, quotes_aloud: bool) -> None:
    """Add running prose. A quotation that opens it is boxed text, whatever later ones are."""
    for is_quote, group in groupby(lines, lambda line: line.lstrip().startswith(">")):
        block = [_QUOTE_MARK.sub("", line) for line in group]
        is_aloud = aloud
        if is_quote and (callout := _CALLOUT.match(block[0])):
            is_aloud = part_called(callout[1]) in ("aloud", "description")
            title = block[0][callout.end() :]
            block[0] = "" if part_called(title) or (is_aloud and block[1:]) else f"{title}\n"
        elif is_quote:
            is_aloud = aloud or quotes_aloud or not prose.note
        if is_aloud:
            notes = len(prose.note)
            add_aloud(prose, block)
            if not is_quote and len(prose.note) > notes:  # A GM's note runs on to the end.
                aloud = quotes_aloud = False
        else:
            prose.note += paragraphs("\n".join(block).split("\n"))


def _sections(lines: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Split an entry at its headings, boxes and rules. Each part comes with its heading."""
    heading, body = "", list[str]()
    for line in lines:
        if line[:1].isalpha() or not line:  # as most do, and no heading or rule does
            body += [] if line.startswith(_PROMPTS) else [line]
            continue
        titled = HEADING.fullmatch(line) or _BOLD_LINE.fullmatch(line) or _BOX.fullmatch(line)
        title = from_markdown(titled.groups()[-1]).strip(": ") if titled else ""
        is_label = titled is not None and titled.re is _BOLD_LINE and not part_called(title)
        if titled and part_called(heading) in KINDS and not part_called(title) and not any(body):
            body.append(f"**{title}**")  # the feature's name
        elif (titled and not is_label) or (not titled and _BREAK.fullmatch(line)):
            yield heading, body
            heading, body = title, []
        else:
            body.append(line)
    yield heading, body


def read_body(entry: KeyEntry, lines: Iterable[str], quotes_aloud: bool) -> None:
    """Read the Markdown or plain text under an entry's first line."""
    for heading, body in _sections(lines):
        part, content = part_called(heading), "\n".join(body).strip()
        if not content:
            continue
        if part in KINDS:
            items = re.split(r"(?m)^[-*+•] +", content)
            for item in items[1:] if not items[0] else [content]:
                _add_feature(entry, KINDS[part], item.split("\n"))
        elif part in ("name", "terrain", "region", "settlement"):
            first, _, more = content.partition("\n")
            add_field(entry, part, heading, first)
            entry.prose.note += paragraphs(more.split("\n"))
        elif part in ("aloud", "description"):
            _add_prose(entry.prose, body, True, True)
        else:
            if heading and not part:
                entry.prose.note.append(capitalize(heading))
            _read_labelled(entry, body, quotes_aloud, is_private=bool(heading))


def _read_labelled(entry: KeyEntry, lines: list[str], quotes_aloud: bool, is_private: bool) -> None:
    """Read prose among which are lines such as `- **Terrain:** fen`."""
    prose: list[str] = []
    at = 0

    def flush() -> None:
        if is_private:
            entry.prose.note += paragraphs(line.lstrip("> ") for line in prose)
        elif any(prose):
            _add_prose(entry.prose, prose, False, quotes_aloud)
        prose.clear()

    while at < len(lines):
        found, at = _LABELLED.fullmatch(lines[at]), at + 1
        part = part_called(found[1]) if found else None
        is_about_hex = not is_private or part in ("aloud", "terrain", *KINDS)
        if not (found and part and is_about_hex) or part in ("note", "description"):
            prose.append(lines[at - 1])
            continue
        value = [found[2] or ""]
        while part in ("aloud", *KINDS) and at < len(lines) and _continues(lines[at]):
            value.append(lines[at].strip("> "))
            at += 1
        flush()
        add_field(entry, part, found[1], " ".join(value).strip())
    flush()


def _continues(line: str) -> bool:
    return bool(line.strip()) and not ITEM.match(line) and not _LABELLED.fullmatch(line)
