"""What the map can show besides the land. Each layer is read from a view, so holds no secret."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from hexcrawl_tui.basics.hexes import Hex

if TYPE_CHECKING:  # The start screen must not wait for it.
    from hexcrawl_tui.game.views.view import View

LAYERS = ("terrain", "numbers", "features", "regions", "factions", "threads")
TINTS = (
    "#d06a4c", "#3f9b52", "#e0c070", "#9a7fc0", "#56c4c4", "#d878a8", "#a4c24a", "#e09040",
    "#7f96e0", "#a8a39c", "#25a878",
)  # fmt: skip
Owner = Callable[[Hex], str | None]  # names the region or the faction that has a hex


class Layer(NamedTuple):
    name: str = LAYERS[0]
    owner: Owner | None = None
    threads: Mapping[Hex, str] = {}  # where they point, each with any name to write there
    holders: Mapping[Hex, str] = {}  # the factions, if they are the owners

    def looks_like(self, other: "Layer") -> bool:
        """Say whether two layers look the same on the same land."""
        return self._replace(owner=None) == other._replace(owner=None)


def layer_of(view: "View", name: str) -> Layer:
    """Read a layer from a view. Every layer marks where the party's open threads point."""
    situation, holders = view.situation, {}
    threads = dict.fromkeys(sorted(situation.thread_hexes), "")
    if name == "threads":
        for thread in situation.names("threads"):
            hex, progress = situation.known.threads[thread].hex, situation.progress(thread)
            if hex and not progress.has_ended and not threads.get(Hex(hex)):
                threads[Hex(hex)] = thread
    elif name == "factions":
        holders = {
            hex: one for one in situation.names("factions") for hex in situation.holdings(one)
        }
    owners: dict[str, Owner] = {"regions": view.land.region, "factions": holders.get}
    return Layer(name, owners.get(name), threads, holders)


def tint(owner: str) -> str:
    """Give a region's or a faction's colour. It depends on no other, which may be secret."""
    return TINTS[crc32(owner.encode()) % len(TINTS)]
