"""Gives imported rows their creatures: by a stat line in the row, or else by name."""

import re
from collections.abc import Mapping
from textwrap import shorten

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import is_dice
from hexcrawl_tui.basics.tables import Library, Row
from hexcrawl_tui.basics.tables.references import table_calls
from hexcrawl_tui.basics.text import NUMBER_WORDS, count, find, fold
from hexcrawl_tui.files.importers.creatures import stat_lines
from hexcrawl_tui.files.importers.grids.cells import kind_of
from hexcrawl_tui.files.importers.result import Imported, quoted
from hexcrawl_tui.world.creatures import Bestiary, Creature
from hexcrawl_tui.world.creatures.bestiary import count_dice

MAX_ROW = 600  # characters that are searched for a name
MAX_ADJECTIVES = 2
REPORTED = 40  # matches
_BRACKET = re.compile(r"(?<!\\)\[([^][]*)\]")
_GROUP = r"(?:band|pack|herd|flock|group|gang|party|pair|pride|troop|patrol|family|colony|horde)"
_OPENING = re.compile(
    rf"(?:(?:an?|the|some) )?(?:(?:\w+ )?{_GROUP} of )?"
    rf"(?:(?P<count>\d*d\d+(?: ?[-+x] ?\d+)*|\d+(?:-\d+)?|{'|'.join(NUMBER_WORDS)}) )?",
    re.I,
)
# What ends the first noun phrase of a row.
_BREAK = re.compile(
    r"[,.;:!(–—]| - "
    r"| (?:\w{3,}ing|with|in|on|at|under|by|from|near|and|is|are|that|who|led)\b",
    re.I,
)
_LIFELESS = re.compile(r"\b(?:of|no|dead|stuffed|carved|painted|stone|toy|wooden)\b", re.I)


_SINGULARS = {"ves": "f", "ies": "y", "men": "man", r"(?<=[cs]h)es|(?<![su])s": ""}


def find_creatures(imported: Imported, own: Mapping[str, Creature]) -> None:
    """Name the creature of each row that has one. `own` are those that the campaign has."""
    if not imported.tables:
        return
    library, matches = Library(imported.tables), list[str]()
    calls = table_calls(library, imported.tables).values()
    nested = {name for rows in calls for row in rows for name in row}
    bestiary = Bestiary({**own, **imported.creatures})
    for name, spec in imported.tables.items():
        rows: list[str | Row] = []
        for written, row in zip(spec.rows, library[name].rows, strict=True):
            # A table that others roll on may be there to give the stat line as text.
            found = None if name in nested else _by_stat_line(row, imported, own, bestiary)
            if found := found or _by_name(row, bestiary):
                found = _with_stated_number(found)
                words = shorten(_plain(found.text)[:MAX_ROW], 40, placeholder="...")
                matches.append(f"{quoted(words)} is {found.creature}")
            rows.append(found or written)
        imported.tables[name] = replace(spec, rows=tuple(rows))
    if matches:
        have = "has a creature" if len(matches) == 1 else "have creatures"
        imported.report.assume(f"{count(len(matches), 'row')} {have}", matches, REPORTED)


def _with_stated_number(row: Row) -> Row:
    """Take the number appearing from a part such as `No.: 2d4`, which was a column of the file.

    It is taken out of a note, as the card then counts the creatures itself.
    """
    notes = row.note.split("\n")
    for part in (*row.text.split("; "), *notes):
        label, _, amount = _plain(part).partition(": ")
        if kind_of(label) == "number" and (number := count_dice(amount.partition("(")[0])):
            moved = "" if "(" in amount else part  # `1d6 (3d6)` also gives a lair's number.
            return replace(row, number=number, note="\n".join(n for n in notes if n != moved))
    return row


def _plain(text: str) -> str:
    """Give a row's text without its marks: dice bare, and any other live bracket as a stop."""
    text = _BRACKET.sub(lambda found: found[1] if is_dice(found[1]) else ";", text)
    return re.sub(r"\\(.)", r"\1", text)


def _subject(text: str) -> tuple[str, str]:
    """Split the first noun phrase of `A pack of 2d4 grey wolves, hunting` into count and words."""
    opening = _OPENING.match(text)
    assert opening, "All of it is optional."
    return opening["count"] or "", _BREAK.split(text[opening.end() :], maxsplit=1)[0].strip()


def _by_name(row: Row, bestiary: Bestiary) -> Row | None:
    """Take the creature that a row is about, or counts: not "wolf tracks" or "2 wolf pelts"."""
    if row.quiet or row.creature:
        return None
    text = _plain(row.text)[:MAX_ROW]
    mention, counted = bestiary.mentioned(text), None
    if mention and mention.number and fold(bestiary.plural(mention.name)) in fold(text):
        counted = replace(row, creature=mention.name, number=mention.number)
    if not (written := _creature_words(_subject(text)[1], bestiary)):
        return counted
    name = bestiary.pick(written)
    if mention and mention.name == name and mention.number:
        return replace(row, creature=name, number=mention.number)
    if counted and str(bestiary[name].challenge) == "0":  # A merchant's guards do the fighting.
        return counted
    is_one = fold(written) == fold(name) or _singular(written) == written
    return replace(row, creature=name, number="1" if is_one else "")


def _creature_words(subject: str, bestiary: Bestiary) -> str:
    """Give the words of a creature's name with which a noun phrase ends, if it is a live one."""
    words = subject.split()
    for start in range(min(len(words), MAX_ADJECTIVES + 1)):
        if bestiary.find(name := " ".join(words[start:])):
            return "" if _LIFELESS.search(" ".join(words[:start])) else name
    return ""


def _by_stat_line(
    row: Row, imported: Imported, own: Mapping[str, Creature], bestiary: Bestiary
) -> Row | None:
    """Move a row's stat line into a creature, where the players will not be told it."""
    key = "text" if stat_lines.first_figure(row.text) else "note"
    written = row.text if key == "text" else row.note
    if not (figure := stat_lines.first_figure(written)):
        return None
    before, stats, after = _cut(written, figure.start())
    row = replace(row, **{key: f"{before}{after}".strip()})
    how_many, words = _subject(_plain(row.text))
    if not words or not all(map(is_dice, _BRACKET.findall(stats))):
        return None
    stats = re.sub(r"(?<!\\)\[(\d+)\]", r"\\[\1\\]", stats)  # `AC 7 [12]` keeps its brackets.
    creature = stat_lines.creature(_plain(stats), imported.report)
    name, plural = bestiary.find(words) or _singular(words).title(), ""
    taken, base = {**own, **imported.creatures}, name
    for number in range(2, len(taken) + 2):
        if (other := find(name, taken)) is None or taken[other].stats == creature.stats:
            break
        name = plural = f"{base} {number}"
    if not find(name, taken):
        imported.creatures[name] = replace(creature, plural=plural)
    is_one = _singular(words) == words
    return replace(row, creature=name, number=count_dice(how_many) or ("1" if is_one else ""))


def _cut(text: str, start: int) -> tuple[str, str, str]:
    """Split a text around the stat line at `start`. It runs to its bracket, or to the end."""
    before = text[:start].rstrip()
    if not before.endswith("("):
        return before.rstrip(" :;,-–—"), text[start:], ""
    depth = 1
    for end in range(start, len(text)):
        depth += {"(": 1, ")": -1}.get(text[end], 0)
        if not depth:
            return before[:-1].rstrip(), text[start:end], text[end + 1 :]
    return before[:-1].rstrip(), text[start:], ""


def _singular(words: str) -> str:
    for ending, singular in _SINGULARS.items():
        if (made := re.sub(rf"(?:{ending})$", singular, words)) != words:
            return made
    return words
