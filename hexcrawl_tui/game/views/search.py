"""Finding things in the map's key, the world and the journal, as far as a view may see them.

An index is made at the first letter that is typed, and then answers for each of the others.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.game.views.articles import Topic, every_article
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.journal import DICE_KINDS, Entry

LEAD_IN = 12  # characters shown before a match
NEARBY = 8  # hexes from the party
ENTRY_FILTERS: dict[str, Callable[[Entry], bool]] = {
    "story": lambda entry: entry.kind not in DICE_KINDS,
    "dice": lambda entry: True,
    "notes": lambda entry: entry.kind == "note",
}
_ACCENTS = re.compile("[\u0300-\u036f]")


def searchable(text: str) -> str:
    """Give the form in which text is searched: in any letter case, with or without its accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).casefold().replace("’", "'")


def contains_all(text: str, words: list[str]) -> bool:
    return all(map(text.__contains__, words))


class Hit(NamedTuple):
    hex: Hex
    name: str
    excerpt: str  # the words that were found, with those around them
    by_name: bool = True  # or by number


class _HexText(NamedTuple):
    """All the text of one hex."""

    hex: Hex
    name: str
    passages: list[str]
    names: str  # of the hex and its features, in search form, each after a line feed
    words: str  # the whole, in search form


class HexIndex:
    """Searches what a view can see of each hex."""

    def __init__(self, view: View) -> None:
        self._land = view.land
        self._events: dict[str, list[str]] = {}
        for event in view.events:
            self._events.setdefault(event.hex, []).extend((event.text, event.note))

    @cached_property
    def _texts(self) -> list[_HexText]:
        texts = map(self._hex_text, self._land.described_hexes())
        return [item for item in texts if item.words.strip()]

    def _named_nearby(self) -> Iterator[Hit]:
        land = self._land
        for hex in (hex for far in range(NEARBY + 1) for hex in land.layout.ring(land.here, far)):
            if (tile := land.tile(hex)) and tile.name:
                yield Hit(hex, tile.name, _excerpt(tile.name, self._hex_text(hex).passages, []))

    def _hex_text(self, hex: Hex) -> _HexText:
        key, memos = self._land.key(hex), self._land.history(hex)
        names = [key.name, *(one.name for one in key.features)]
        passages = [
            *names[1:], key.text, key.note,
            key.trouble,
            *(text for one in key.features for text in (one.text, one.note)),
            *(f"{part.name} {part.text} {part.note}" for one in key.features for part in one.parts),
            *self._events.get(hex, ()), *(memo.text for memo in reversed(memos)),
        ]  # fmt: skip
        named = searchable("\n".join(["", *names]))
        words = named + "\n" + searchable("\n".join(passages))
        return _HexText(hex, key.name, list(filter(None, passages)), named, words)

    def find(self, query: str) -> Iterator[Hit]:
        """Yield the hexes that match: by number, by the start of a name, by any part of a name,
        and then the rest. Within each group, the nearest to the party comes first.

        With no query, they are the named hexes near the party.
        """
        if not query.strip():
            yield from self._named_nearby()
            return
        with suppress(Refusal):
            hex = parse_hex(query)
            if (tile := self._land.tile(hex)) or self._land.players or self._land.endless:
                yield Hit(hex, tile.name if tile else "", tile.terrain if tile else "unknown")
        words = searchable(query).split()
        start, found = "\n" + " ".join(words), self._texts
        for word in words:
            found = [item for item in found if word in item.words]
        ranked = sorted(
            found, key=lambda item: (start not in item.names, not contains_all(item.names, words))
        )
        for item in ranked:
            name = item.name or self._land.terrain(item.hex) or ""
            yield Hit(
                item.hex,
                name,
                _excerpt(item.name, item.passages, words),
                contains_all(item.names, words),
            )


class ArticleIndex:
    """Searches what a view can see of factions, people, bands and threads."""

    def __init__(self, view: View) -> None:
        self._view = view

    @cached_property
    def _texts(self) -> list[tuple[Topic, list[str], str]]:
        """Each one's passages, and the whole of it in search form."""
        texts = []
        for one in every_article(self._view):
            written = (one.text, one.summary, one.note, *(fact.text for fact in one.facts))
            passages = list(filter(None, written))
            texts.append((one.topic, passages, searchable("\n".join([one.topic.name, *passages]))))
        return texts

    def find(self, query: str, by_name: bool) -> Iterator[tuple[Topic, str]]:
        """Yield those that match by their names, or else those that match otherwise, with why."""
        words = searchable(query).split()
        for topic, passages, text in self._texts if words else ():
            is_match = contains_all(text, words)
            if is_match and contains_all(searchable(topic.name), words) == by_name:
                yield topic, _excerpt(topic.name, passages, words)


def _excerpt(name: str, passages: list[str], words: list[str]) -> str:
    """Quote the passage that has the most of the words, from shortly before the first of them."""
    words = [word for word in words if word not in searchable(name)]

    def matches(passage: str) -> int:
        return len([word for word in words if word in searchable(passage)])

    text = one_line(max(passages, key=matches, default=""))
    at = min((at for word in words if (at := searchable(text).find(word)) >= 0), default=0)
    start = text.rfind(" ", 0, max(at - LEAD_IN, 0)) + 1
    return f"...{text[start:]}" if start else text


class JournalIndex:
    """Searches the log. It reads back only as far as a search needs, and no entry twice."""

    BATCH = 500

    def __init__(self, view: View) -> None:
        self._unread, self._dates = view.log(), {view.day: view.date}
        self._batches: list[list[tuple[Entry, str]]] = []
        self._warnings: list[Entry] = []  # a warning, if the journal could be read no further
        self._here = view.land.here

    def date(self, day: int) -> str:
        """Give a day's date, which is known once a search has passed that day's dawn."""
        return self._dates.get(day, f"Day {day}")

    def _next_entries(self) -> list[Entry]:
        entries: list[Entry] = []
        try:
            entries += islice(self._unread, self.BATCH)
        except Refusal as refusal:
            day = entries[-1].day if entries else min(self._dates)
            self._warnings = [Entry(day, "warning", str(refusal), self._here, self._here, True)]
        return entries

    def _read(self) -> Iterator[list[tuple[Entry, str]]]:
        yield from self._batches
        while entries := self._next_entries():
            self._dates |= {one.day: one.text for one in entries if one.kind == "day"}
            batch = [
                (e, searchable(f"{e.title} {e.text} {e.gm}")) for e in entries if e.kind != "day"
            ]
            self._batches.append(batch)
            yield batch

    def find(
        self, query: str, days: tuple[int, float], hex: Hex | None, showing: str
    ) -> Iterator[Entry]:
        """Yield entries that have every word, newest first. `showing` is in `ENTRY_FILTERS`."""
        words, (first, last), shown = searchable(query).split(), days, ENTRY_FILTERS[showing]
        for batch in self._read():
            for word in words:
                batch = [pair for pair in batch if word in pair[1]]
            for entry, _ in batch:
                if first <= entry.day <= last and hex in (None, entry.at) and shown(entry):
                    yield entry
        yield from self._warnings
