"""Reads a key that is written as a document, in Markdown or in plain text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.importers.keys import entries
from hexcrawl_tui.files.importers.keys.draft import KeyDraft, KeyEntry, plain_paragraphs
from hexcrawl_tui.files.importers.keys.entries import HEADING, from_markdown, paragraphs
from hexcrawl_tui.files.importers.keys.gm_notes import split_note
from hexcrawl_tui.files.importers.keys.heads import Head
from hexcrawl_tui.files.importers.keys.rumours import RUMOURS, take_rumours
from hexcrawl_tui.files.importers.maps.vocabulary import meaning
from hexcrawl_tui.files.importers.result import Report

SAMPLE = 200  # names that decide whether they are terrains
# A line of plain text that titles what is no part of the last entry.
_TITLE = re.compile(
    r"(?:\*\*|__)?(?=[A-Z\d])(?:[\w'’]+ ){0,3}"
    r"(?i:rumou?rs|encounters|encounter tables?|appendix.{0,40})(?: \(?\d*[dD]\d+\)?)?[*_:]*\s*"
)
_BRACKETED = re.compile(r"(.*?)\s*[*_]*[(\[]([^()\[\]]{2,40})[)\]][*_]*")
_MECHANICS = re.compile(r"`|\b\d*d\d|\b(?:HP|HD|AC|DC|PCs?)\b|#\d|\[\[|\b0\d{3}\b")


def read_entries(
    lines: list[str], heads: list[Head], draft: KeyDraft, typed: bool
) -> list[tuple[Head, int]]:
    """Read each entry into the draft, and list them with the index of the line after each.

    A plain entry that is `typed` into the editor is read aloud, but for its GM's notes.
    """
    spans = list(_spans(lines, heads))
    draft.labels = Counter(head.labels for head in heads).most_common(1)[0][0]
    quotes_aloud = _quotes_are_read_aloud(lines, spans, draft.report)
    for head, end in spans:
        name, terrain, first = _split_head(head)
        body = lines[head.at + 1 : end]
        for hex in head.hexes:
            if hex in draft.entries:
                draft.report.notice("Entries for the same hex are joined", head.number)
            entry = draft.entry(hex, from_markdown)
            if typed and not (head.level or head.bold or terrain):
                _read_typed(entry, "\n".join([_after_number(head), *body]))
                continue
            name, note = split_note(name) if ":" in name else (name, "")
            entry.add_name(name)
            entry.prose.note += paragraphs([note])
            entries.add_field(entry, "terrain", "", terrain)
            entries.read_body(entry, [first, *body], quotes_aloud)
    if not typed:
        name_terrains(draft)
    return spans


def _spans(lines: list[str], heads: list[Head]) -> Iterator[tuple[Head, int]]:
    """Find where each entry ends: at the next, or at a heading that is no part of it."""
    above = (HEADING.fullmatch(line) for line in reversed(lines[: heads[0].at]))
    list_level = next((len(found[1]) for found in above if found), 1)
    for head, limit in zip(heads, [*(one.at for one in heads[1:]), len(lines)], strict=True):
        level = head.level or (list_level if list_level > 1 else 6)
        for at in range(head.at + 1, limit):
            if found := HEADING.fullmatch(lines[at]):
                is_part = entries.part_called(found[2]) and not (head.level and limit == len(lines))
                is_closing = limit == len(lines) and _TITLE.fullmatch(found[2]) and not head.level
                if (len(found[1]) <= level and not is_part) or is_closing:
                    break
            elif limit == len(lines) and not head.level and _TITLE.fullmatch(lines[at]):
                break
        else:
            at = limit
        yield head, at


def _quotes_are_read_aloud(lines: list[str], spans: list[tuple[Head, int]], report: Report) -> bool:
    """Whether quotations that follow an entry's prose are boxed text, and not the GM's asides."""
    for head, end in spans:
        has_prose = bool(lines[head.at].rstrip().endswith("."))
        for line in lines[head.at + 1 : end]:
            if not line.startswith(">"):
                has_prose = has_prose or line.rstrip().endswith(".")
            elif "[!" in line:
                break
            elif has_prose and _MECHANICS.search(split_note(line)[0]):
                report.assumed.append(
                    "Quotations after an entry's prose are the GM's too, since some hold rules "
                    f"or hex numbers, as in {head.number}."
                )
                return False
    return True


def _after_number(head: Head) -> str:
    return re.sub(r"^[\s.):：,|]*(?:(?:[-–—]|--)\s*(?=\D))?", "", head.rest).strip()


def _split_head(head: Head) -> tuple[str, str, str]:
    """Give the name, the terrain and the first prose that follow an entry's number."""
    rest = _after_number(head)
    if head.level:
        name, prose = re.sub(r"\*\*|__|\{#.*\}|[\s#]+$", "", rest), ""
    elif head.bold and not rest.startswith(head.bold):
        name, _, prose = rest.partition(head.bold)
        name = name.rstrip(":. ")
        is_sentence = re.match(r",? [a-z]", prose)  # **0101 The Mill** stands by a weir.
        prose = name + prose if is_sentence else prose.lstrip(" :.–—-")
    else:
        rest = rest.removeprefix(head.bold).lstrip(" :.–—-") if head.bold else rest
        name, prose = entries.split_name(rest)
        if entries.part_called(name):
            name, prose = "", rest
        first, _, more = prose.partition(". ")
        if not name and len(first) < 30 and _is_only_terrain(first):
            return "", first, more  # 0101 Forest. An ogre lives here.
    for words in (name, prose.partition(":")[0], prose.partition(")")[0] + ")"):
        found = _BRACKETED.fullmatch(words)
        if found and _is_terrain(found[2]) and (words is name or not found[1]):
            if words is name:
                return found[1], found[2], prose
            return name, found[2], prose[len(words) :].lstrip("*_:. ")
    return name, "", prose


def _is_terrain(words: str) -> bool:
    return bool(meaning(words).terrain) and len(words.split()) <= 3


def _is_only_terrain(words: str) -> bool:
    """Tell `Dark forest` from `Forest of Knives` and `Hill fort`."""
    return _is_terrain(words) and meaning(words).familiar and not meaning(words).site


def name_terrains(draft: KeyDraft) -> None:
    """Take the `Coast` of `Hex 0101 - Coast` as its terrain, and not as its name."""
    named = [entry for entry in draft.entries.values() if entry.names]
    plain = [entry for entry in named[:SAMPLE] if _is_only_terrain(entry.names[0])]
    is_varied = len({entry.names[0] for entry in plain}) > 1
    are_terrains = is_varied and 2 * len(plain) > len(named[:SAMPLE])
    for entry in named:
        if are_terrains and not entry.terrain and _is_only_terrain(entry.names[0]):
            entry.terrain = entry.names[0]
        if fold(entry.names[0]) == fold(entry.terrain):
            del entry.names[0]


def _read_typed(entry: KeyEntry, words: str) -> None:
    read_aloud, note = split_note(words)
    first, _, text = read_aloud.partition("\n")
    name, first = entries.split_name(first, typed=True)
    entry.add_name(name)
    entry.plain = str
    entry.prose.text += [" ".join(one.split()) for one in f"{first}\n{text}".split("\n\n")]
    entry.prose.note += [" ".join(one.split()) for one in note.split("\n\n")]


def is_title(line: str) -> bool:
    return bool(HEADING.fullmatch(line) or _TITLE.fullmatch(line))


def read_surroundings(lines: list[str], draft: KeyDraft) -> int:
    """Read what is in no entry: rumours, a title and a GM note. Gives the note's length."""
    starts = [at for at, line in enumerate(lines) if is_title(line)]
    note: list[str] = []
    for start, end in pairwise([0, *starts, len(lines)]):
        section = lines[start:end]
        heading = section.pop(0) if section and start in starts else ""
        title = from_markdown(heading.strip("# "))
        if heading.startswith("# ") and start == starts[0] and not draft.rest.title:
            draft.rest = replace(draft.rest, title=title)
            title = ""
        if RUMOURS.search(title):
            section = take_rumours(section, draft)
        prose = paragraphs(line.lstrip("> ") for line in section if not re.match("---|```", line))
        note += [title, *prose] if prose else []
    text = plain_paragraphs(note, from_markdown)
    draft.add_note([text])
    return len(text)
