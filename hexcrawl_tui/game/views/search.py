"""Finding things in the map's key and in the journal, as far as a view may see them.

An index is made when a search is opened, and then answers for each letter that is typed.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.journal import Entry

LEAD_IN = 12  # characters shown before a match
SHOWING: dict[str, Callable[[Entry], bool]] = {
    "story": lambda entry: entry.kind not in ("roll", "ruling"),
    "dice": lambda entry: True,
    "notes": lambda entry: entry.kind == "note",
}
_ACCENTS = re.compile("[\u0300-\u036f]")


def search_form(text: str) -> str:
    """The form in which text is searched: in any letter case, with or without its accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).casefold().replace("’", "'")


def contains_all(text: str, words: list[str]) -> bool:
    return all(map(text.__contains__, words))


class Hit(NamedTuple):
    hex: Hex
    name: str
    why: str  # the words that were found, in their setting


class _Card(NamedTuple):
    """All that can be said of one hex."""

    hex: Hex
    name: str
    passages: list[str]
    names: str  # of the hex and its features, made plain, each after a line feed
    words: str  # the whole, made plain


class HexIndex:
    def __init__(self, view: View) -> None:
        self._land = view.land
        self._events: dict[str, list[str]] = {}
        for event in view.events:
            self._events.setdefault(event.hex, []).extend((event.text, event.note))
        self._cards = [
            card for card in map(self._card, view.land.described_hexes()) if card.words.strip()
        ]

    def _card(self, hex: Hex) -> _Card:
        key, memos = self._land.key(hex), self._land.history(hex)
        names = [key.name, *(one.name for one in key.features)]
        passages = [
            *names[1:], key.text, key.note,
            *(text for one in key.features for text in (one.text, one.note)),
            *self._events.get(hex, ()), *(memo.text for memo in reversed(memos)),
        ]  # fmt: skip
        named = search_form("\n".join(["", *names]))
        words = named + "\n" + search_form("\n".join(passages))
        return _Card(hex, key.name, list(filter(None, passages)), named, words)

    def find(self, query: str) -> Iterator[Hit]:
        """A hex that is named by its number comes first, then names that begin so, then other
        names, then the rest. Within each, the nearest to the party comes first."""
        with suppress(Refusal):
            hex = parse_hex(query)
            if (tile := self._land.tile(hex)) or self._land.players or self._land.endless:
                yield Hit(hex, tile.name if tile else "", tile.terrain if tile else "unknown")
        words = search_form(query).split()
        start, found = "\n" + " ".join(words), self._cards
        for word in words:
            found = [card for card in found if word in card.words]
        ranked = sorted(
            found, key=lambda c: (start not in c.names, not contains_all(c.names, words))
        )
        for card in ranked:
            name = card.name or self._land.terrain(card.hex) or ""
            yield Hit(card.hex, name, _setting(card, words))


def _setting(card: _Card, words: list[str]) -> str:
    """The passage that has the most of the words, from shortly before the first of them."""
    words = [word for word in words if word not in search_form(card.name)]
    best = max(
        card.passages, key=lambda text: sum(w in search_form(text) for w in words), default=""
    )
    text = one_line(best)
    at = min((at for word in words if (at := search_form(text).find(word)) >= 0), default=0)
    start = text.rfind(" ", 0, max(at - LEAD_IN, 0)) + 1
    return "..." * bool(start) + text[start:]


class JournalIndex:
    """It reads back only as far as a search needs, and never reads an entry twice."""

    BATCH = 500

    def __init__(self, view: View) -> None:
        self._unread, self._dates = view.log(), {view.day: view.date}
        self._batches: list[list[tuple[Entry, str]]] = []
        self._fault: list[Entry] = []  # a warning, if the journal could be read no further
        self._here = view.land.here

    def date(self, day: int) -> str:
        """It is known once a search has passed that day's dawn."""
        return self._dates.get(day, f"Day {day}")

    def _next_entries(self) -> list[Entry]:
        entries: list[Entry] = []
        try:
            entries += islice(self._unread, self.BATCH)
        except Refusal as refusal:
            day = entries[-1].day if entries else min(self._dates)
            self._fault = [Entry(day, "warning", str(refusal), self._here, self._here, True)]
        return entries

    def _read(self) -> Iterator[list[tuple[Entry, str]]]:
        yield from self._batches
        while entries := self._next_entries():
            self._dates |= {one.day: one.text for one in entries if one.kind == "day"}
            batch = [
                (e, search_form(f"{e.title} {e.text} {e.gm}")) for e in entries if e.kind != "day"
            ]
            self._batches.append(batch)
            yield batch

    def find(
        self, query: str, days: tuple[int, float], hex: Hex | None, showing: str
    ) -> Iterator[Entry]:
        """The entries that have every word, newest first. `showing` is one of `SHOWING`."""
        words, (first, last), shown = search_form(query).split(), days, SHOWING[showing]
        for batch in self._read():
            for word in words:
                batch = [pair for pair in batch if word in pair[1]]
            for entry, _ in batch:
                if first <= entry.day <= last and hex in (None, entry.at) and shown(entry):
                    yield entry
        yield from self._fault
