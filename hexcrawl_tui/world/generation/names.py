"""Keeps the names of a new map's places from beginning alike."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.basics.text import capitalize
from hexcrawl_tui.world.generation.area import UniqueNames

# A name's pattern: its fixed words, the bracket that gives its prefix, and the rest.
_PATTERN = re.compile(r"([^[]*)(\[(?:place|settlement|region) [^][]*\])((?!.*\[same ).*)")
SPARES = 1500  # rolls of a bracket that an area tries, after which its names may begin alike


class VariedNames(UniqueNames):
    """Rolls a place's name again if another in its area has its prefix, as Kettle Ford has Kettle
    Mill's and Stanwick has Stanfield's.

    It has its own dice, and a name that it drops still counts as taken, so only names change.
    """

    def __init__(self, tables: Library, stream: Stream, area_of: Callable[[Hex], Hashable]) -> None:
        super().__init__()
        self._tables, self._stream, self._area_of = tables, stream, area_of
        self._given = UniqueNames()
        self._used = defaultdict[Hashable, set[str]](set)
        self._spares = defaultdict[str, dict[int, tuple[str, str]]](dict)  # by bracket
        self._untried: dict[tuple[Hashable, str], Iterator[str]] = {}  # by area and bracket
        stems = sorted((row.text for row in tables["settlement stem"].rows), key=len, reverse=True)
        self._opening = re.compile(rf"(?:The )?({'|'.join(map(re.escape, stems))}|\w*)")

    def unique(self, choices: Iterable[str]) -> str:
        return self._given.unique([super().unique(choices)])

    def for_place(self, choices: Iterable[str], pattern: str, hex: Hex | None) -> str:
        if not (found := _PATTERN.fullmatch(pattern)):
            return self.unique(choices)
        fixed, bracket, rest = found.groups()
        rolled, area = super().unique(choices), hex and self._area_of(hex)
        used = self._used[area]

        def candidates() -> Iterator[str]:
            if self._prefix(rolled.removeprefix(fixed)) not in used:
                yield rolled
            for words in self._untried.setdefault((area, bracket), self._unused(bracket, used)):
                yield capitalize(self._roll(fixed + words + rest))
            yield rolled

        name = self._given.unique(candidates())
        used.add(self._prefix(name.removeprefix(fixed)))
        return name

    def _unused(self, bracket: str, used: set[str]) -> Iterator[str]:
        """Yield words for a bracket whose prefix is not yet `used`. Most rolls fail that, so all
        areas go through the same ones, each from a start of its own."""
        spares, start = self._spares[bracket], self._stream.die(SPARES)
        for number in chain(range(start, SPARES), range(start)):
            if number not in spares:
                spares[number] = (words := self._roll(bracket)), self._prefix(words)
            words, prefix = spares[number]
            if prefix not in used:
                yield words

    def _roll(self, text: str) -> str:
        return Roller(self._tables, self._stream).expand(text) if "[" in text else text

    def _prefix(self, words: str) -> str:
        found = self._opening.match(words)
        return found[1] if found else ""
