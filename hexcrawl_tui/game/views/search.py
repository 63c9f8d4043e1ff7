"""Finding things in the map's key, the world and the journal, as far as a view may see them.

An index reads only as far as a search needs, and nothing twice. Among its results a search gives
None after each batch, where a caller that is in a hurry can leave off for a while.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count, islice
from typing import Generic, NamedTuple, TypeVar

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.game.views.articles import Article, Topic, every_article
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.journal import DICE_KINDS, Entry

T = TypeVar("T")
BATCH = 25  # things that are read and searched at once
LEAD_IN = 12  # characters shown before a match
NEARBY = 8  # hexes from the party
ENTRY_FILTERS: dict[str, Callable[[Entry], bool]] = {
    "story": lambda entry: entry.kind not in DICE_KINDS,
    "dice": lambda entry: True,
    "notes": lambda entry: entry.kind == "note",
}
_DAYS = re.compile(r"(\d{1,9})?\s*(?:([-–])\s*(\d{1,9})?)?")
_ACCENTS = re.compile("[\u0300-\u036f]")


def searchable(text: str) -> str:
    """Give the form in which text is searched: in any letter case, with or without its accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).casefold().replace("’", "'")


def contains_all(text: str, words: list[str]) -> bool:
    return all(map(text.__contains__, words))


def _search_form(texts: Iterable[str]) -> str:
    """Join texts in the form that is searched, each after a line feed."""
    return searchable("\n".join(["", *texts]))


class _Index(Generic[T]):
    """Things, each with its text in search form. They are read when a search first reaches them."""

    def __init__(self, things: Iterator[tuple[T, str]]) -> None:
        self._unread = things
        self._batches: list[list[tuple[T, str]]] = []

    def find(self, words: list[str]) -> Iterator[T | None]:
        """Yield those whose text has every word, and None after each batch."""
        for number in count():
            if number == len(self._batches):
                if not (batch := list(islice(self._unread, BATCH))):
                    return
                self._batches.append(batch)
            batch = self._batches[number]
            for word in words:
                batch = [pair for pair in batch if word in pair[1]]
            for thing, _ in batch:
                yield thing
            yield None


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
    names: str  # of the hex and its features, in search form


class HexIndex:
    """Searches what a view can see of each hex."""

    def __init__(self, view: View) -> None:
        self._land = view.land
        self._events: dict[str, list[str]] = {}
        for event in view.events:
            self._events.setdefault(event.hex, []).extend((event.text, event.note))
        self._index = _Index(self._read())

    def _read(self) -> Iterator[tuple[_HexText, str]]:
        for one in map(self._hex_text, self._land.described_hexes()):
            yield one, one.names + _search_form(one.passages)

    def _named_nearby(self) -> Iterator[Hit]:
        land = self._land
        for hex in land.layout.within(land.here, NEARBY):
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
        return _HexText(hex, key.name, list(filter(None, passages)), _search_form(names))

    def find(self, query: str) -> Iterator[Hit | None]:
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
        start, later = _search_form([" ".join(words)]), []
        for item in self._index.find(words):
            if item is None:
                yield None
            elif start in item.names:
                yield self._hit(item, words)
            else:
                later.append(item)
        later.sort(key=lambda item: not contains_all(item.names, words))
        yield from (self._hit(item, words) for item in later)

    def _hit(self, item: _HexText, words: list[str]) -> Hit:
        name = item.name or self._land.terrain(item.hex) or ""
        excerpt = _excerpt(item.name, item.passages, words)
        return Hit(item.hex, name, excerpt, contains_all(item.names, words))


class ArticleIndex:
    """Searches what a view can see of factions, people, bands and threads."""

    def __init__(self, view: View) -> None:
        self._index = _Index(
            (one, _search_form([one.topic.name, *_passages(one)])) for one in every_article(view)
        )

    def find(self, query: str, by_name: bool) -> Iterator[tuple[Topic, str] | None]:
        """Yield those that match by their names, or else those that match otherwise, with why."""
        words = searchable(query).split()
        for one in self._index.find(words) if words else ():
            if one is None:
                yield None
            elif contains_all(searchable(one.topic.name), words) == by_name:
                yield one.topic, _excerpt(one.topic.name, _passages(one), words)


def _passages(one: Article) -> list[str]:
    written = (one.text, one.summary, one.note, *(fact.text for fact in one.facts))
    return list(filter(None, written))


def _excerpt(name: str, passages: list[str], words: list[str]) -> str:
    """Quote the passage that has the most of the words, from shortly before the first of them."""
    words = [word for word in words if word not in searchable(name)]

    def matches(passage: str) -> int:
        return len([word for word in words if word in searchable(passage)])

    text = one_line(max(passages, key=matches, default=""))
    at = min((at for word in words if (at := searchable(text).find(word)) >= 0), default=0)
    start = text.rfind(" ", 0, max(at - LEAD_IN, 0)) + 1
    return f"...{text[start:]}" if start else text


def parse_days(days: str) -> tuple[int, float]:
    if found := _DAYS.fullmatch(days.strip()):
        start, dash, end = found.groups()
        first, last = int(start or 1), float((end if dash else start) or "inf")
        if first <= last:
            return first, last
    raise Refusal(f'Give the days as 4-9, as 4, or as 4- for all from day 4; not "{days[:40]}".')


class JournalIndex:
    """Searches the log, from the newest entry back."""

    def __init__(self, view: View) -> None:
        self._dates = {view.day: view.date}
        self._warnings: list[Entry] = []  # a warning, if the journal could be read no further
        self._index = _Index(self._read(view))

    def date(self, day: int) -> str:
        """Give a day's date, which is known once a search has passed that day's dawn."""
        return self._dates.get(day, f"Day {day}")

    def _read(self, view: View) -> Iterator[tuple[Entry, str]]:
        day, here = view.day, view.land.here
        try:
            for entry in view.log():
                day = entry.day
                if entry.kind == "day":
                    self._dates[day] = entry.text
                else:
                    yield entry, searchable(f"{entry.title} {entry.text} {entry.gm}")
        except Refusal as refusal:
            self._warnings = [Entry(day, "warning", str(refusal), here, here, True)]

    def find(
        self, query: str, days: tuple[int, float], hex: Hex | None, showing: str
    ) -> Iterator[Entry | None]:
        """Yield entries that have every word, newest first. `showing` is in `ENTRY_FILTERS`."""
        (first, last), shown = days, ENTRY_FILTERS[showing]
        for one in self._index.find(searchable(query).split()):
            if one is None or (first <= one.day <= last and hex in (None, one.at) and shown(one)):
                yield one
        yield from self._warnings
