"""Repeatable randomness."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Random numbers that are a pure function of a name, such as `(seed, "hex", "0304")`.

    Nothing has to be saved but the parts of the name, and one stream never disturbs another.
    A hash is used because `random.Random` is slow to seed and may change between Pythons.
    """

    __slots__ = ("_digest", "_pool")

    def __init__(self, *name: str | int) -> None:
        self._digest = ascii(name).encode()
        self._pool = 0

    def die(self, sides: int) -> int:
        if self._pool < 1 << 96:  # Enough left that no face is measurably favoured.
            import hashlib  # It loads OpenSSL, which a command that rolls nothing can do without.

            self._digest = hashlib.blake2b(self._digest).digest()
            self._pool = int.from_bytes(self._digest)
        self._pool, face = divmod(self._pool, sides)
        return face + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.die(len(items)) - 1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.die(1 << 30))
