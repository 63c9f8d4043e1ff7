"""What the seed has put in the hexes that the GM did not key."""

from collections.abc import Callable, Iterable, Mapping

from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.sheets import Key

MOST_STOCKED = 10_000  # hexes, above which a key of them all would be too long to use


class Stock:
    """A hex is filled once, and then kept. It is no part of the game, so undo leaves it alone.

    This one keeps them only in memory. An open campaign has a `StockFile`.
    """

    def __init__(self, keys: Mapping[Hex, Key] | None = None) -> None:
        self._keys = dict(keys or {})
        self.on_hold = False  # Nothing may be filled until the GM agrees.

    @property
    def keys(self) -> Mapping[Hex, Key]:
        return self._keys

    def fill(self, hexes: Iterable[Hex], make: Callable[[Hex], Key]) -> None:
        self._keys.update({hex: make(hex) for hex in hexes if hex not in self._keys})
