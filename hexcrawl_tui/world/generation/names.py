"""Keeps the names of a new map's places from beginning alike."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import chain

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.basics.text import capitalize
from hexcrawl_tui.world.generation.area import NAME_TRIES, UniqueNames

_PREFIX_TABLES = ("place ", "settlement ", "region ")  # how their names begin


class VariedNames(UniqueNames):
    """Rolls a place's name again if another in its area has its prefix, as Kettle Ford has Kettle
    Mill's and Stanwick has Stanfield's.

    It has its own dice, and a name that it drops still counts as taken, so only names change.
    """

    def __init__(self, tables: Library, stream: Stream, area_of: Callable[[Hex], Hashable]) -> None:
        super().__init__()
        self._tables, self._stream, self._area_of = tables, stream, area_of
        self._given = UniqueNames()
        self._prefixes = defaultdict[Hashable, set[str]](set)
        stems = sorted((row.text for row in tables["settlement stem"].rows), key=len, reverse=True)
        self._prefix = re.compile(rf"(?:The )?({'|'.join(map(re.escape, stems))}|\w*)")

    def unique(self, choices: Iterable[str]) -> str:
        return self._given.unique([super().unique(choices)])

    def for_place(self, choices: Iterable[str], pattern: str, hex: Hex | None) -> str:
        fixed, _, rolled = pattern.partition("[")
        if not rolled.startswith(_PREFIX_TABLES) or "[same " in pattern:
            return self.unique(choices)
        name, used = super().unique(choices), self._prefixes[hex and self._area_of(hex)]

        def prefix(name: str) -> str:
            found = self._prefix.match(name.removeprefix(fixed))
            return found[1] if found else ""

        others = (self._rolled(pattern) for _ in range(NAME_TRIES))
        fresh = (one for one in chain([name], others) if prefix(one) not in used)
        name = self._given.unique(chain(fresh, [name]))
        used.add(prefix(name))
        return name

    def _rolled(self, pattern: str) -> str:
        return capitalize(Roller(self._tables, self._stream).expand(pattern))
