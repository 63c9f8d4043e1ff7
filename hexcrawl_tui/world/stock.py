"""What the seed has put in the hexes that the GM did not key."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from hexcrawl_tui.basics.hexes import Hex, hex_at, position
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import WorldChanges
from hexcrawl_tui.world.specs import HexKey, Situation

MOST_STOCKED = 10_000  # hexes, above which a key of them all would be too long to use
BLOCK_COLUMNS, BLOCK_ROWS = 16, 12  # of the blocks in which a map is filled


def block_of(hex: Hex) -> Hex:
    """Name the block that a hex is in, by its top left hex."""
    column, row = position(hex)
    return hex_at(column - (column - 1) % BLOCK_COLUMNS, row - (row - 1) % BLOCK_ROWS)


def block_hexes(block: Hex) -> list[Hex]:
    left, top = position(block)
    return [hex_at(left + x, top + y) for x in range(BLOCK_COLUMNS) for y in range(BLOCK_ROWS)]


class Filled(Struct, frozen=True):
    """What the seed has put in a block."""

    keys: dict[Hex, HexKey]
    situations: dict[str, Situation]  # its own, by its name, if it has been given one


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
        self.version = 0  # It goes up whenever the keys may have changed.

    @property
    def keys(self) -> Mapping[Hex, HexKey]:
        return self._keys

    @property
    def situations(self) -> Mapping[str, Situation]:
        """What is going on in each block that has been filled."""
        return self._situations

    @property
    def blocks(self) -> Iterable[str]:
        """The blocks that may be in `situations`. This reads none of those."""
        return self._situations

    @property
    def arrivals(self) -> Mapping[int, Arrival]:
        return self._arrivals

    def copy(self) -> "Stock":
        """Make a stock that starts from this one, and stores nothing on disk."""
        copy = Stock(self.keys)
        copy._situations = dict(self.situations)
        copy._arrivals = dict(self.arrivals)
        return copy

    def first_arrival(self, setting: int, made: Arrival) -> Arrival:
        """Give the first arrival that was made in a setting: a checksum of the map and the
        rules."""
        return self._arrivals.setdefault(setting, made)

    def fill(self, hexes: Iterable[Hex], make: Callable[[Hex], Filled]) -> None:
        """Make and keep the block of each of `hexes` that has no key."""
        for hex in hexes:
            if hex not in self.keys:
                self._keep(make(hex))
                self.version += 1

    def _keep(self, filled: Filled) -> None:
        self._keys.update(filled.keys)
        self._situations.update(filled.situations)
