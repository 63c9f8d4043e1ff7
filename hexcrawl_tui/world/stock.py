"""What the seed has put in the hexes that the GM did not key."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import WorldChanges
from hexcrawl_tui.world.specs import HexKey, Situation

MOST_STOCKED = 10_000  # hexes, above which a key of them all would be too long to use


class Arrival(Struct, frozen=True):
    """The land that was made for a campaign's opening, and what was told of it."""

    world: WorldChanges
    entries: list[Entry]


class Stock:
    """The keys that the seed has made. Each is made once and kept, whatever is undone.

    This class keeps them only in memory. An open campaign has a `StockFile`.
    """

    def __init__(self, keys: Mapping[Hex, HexKey] | None = None) -> None:
        self._keys = dict(keys or {})
        self._situations: dict[str, Situation] = {}
        self._arrivals: dict[int, Arrival] = {}
        self.on_hold = False  # Nothing may be filled until the GM agrees.

    @property
    def keys(self) -> Mapping[Hex, HexKey]:
        return self._keys

    @property
    def situations(self) -> Mapping[str, Situation]:
        """What is going on in each area that has been filled."""
        return self._situations

    def copy(self) -> "Stock":
        """Make a stock that starts from this one, and stores nothing on disk."""
        copy = Stock(self.keys)
        copy._arrivals = dict(self._arrivals)
        return copy

    def first_arrival(self, setting: int, made: Arrival) -> Arrival:
        """Give the first arrival that was made in a setting: a checksum of the map and the
        rules."""
        return self._arrivals.setdefault(setting, made)

    def fill(self, hexes: Iterable[Hex], make: Callable[[Hex], HexKey]) -> None:
        """Make and keep a key for each of `hexes` that has none."""
        self._keys.update({hex: make(hex) for hex in hexes if hex not in self._keys})
