"""Large collections whose members are parsed only when they are read."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar, overload

import msgspec
import rtoml

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")
Source = TypeVar("Source")


class LazyMapping(Mapping[K, V], Generic[K, V]):
    """Makes each value from its source when it is first read, and keeps it."""

    def __init__(self, sources: Mapping[K, Source], make: Callable[[Source], V]) -> None:
        self.sources: Mapping[K, object] = sources
        self._make: Callable[..., V] = make
        self._made: dict[K, V] = {}

    def __getitem__(self, key: K) -> V:
        if key not in self._made:
            self._made[key] = self._make(self.sources[key])
        return self._made[key]

    @overload
    def get(self, key: K, /) -> V | None: ...

    @overload
    def get(self, key: K, /, default: T) -> V | T: ...

    def get(self, key: K, /, default: object = None) -> object:
        """Look up a key without raising and catching an error for each that is absent."""
        return self[key] if key in self else default  # noqa: SIM401

    def __contains__(self, key: object) -> bool:
        return key in self.sources

    def __iter__(self) -> Iterator[K]:
        return iter(self.sources)

    def __len__(self) -> int:
        return len(self.sources)


def shipped_sections(paths: Iterable[Path], heading: str, kind: type[V]) -> Mapping[str, V]:
    """Give each `[heading.NAME]` of the app's own TOML files, by name. A later file's wins.

    The files are cut at those lines, so a section may have no other line that begins like one.
    """
    bodies = {}
    for path in paths:
        for section in (b"\n" + path.read_bytes()).split(f"\n[{heading}.".encode())[1:]:
            name, _, body = section.partition(b"]")
            bodies[name.decode().strip('"')] = body
    return LazyMapping(bodies, partial(_parse_section, kind))


def _parse_section(kind: type[V], body: bytes) -> V:
    return msgspec.convert(rtoml.loads(body.decode().replace("\r", "")), kind)
