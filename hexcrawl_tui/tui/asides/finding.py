"""`/`: find a hex by what is in it, and put the cursor there."""

from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.tui.commands import DeskScreen
from hexcrawl_tui.tui.dialogs.picker import Item, Picker
from hexcrawl_tui.views.search import HexIndex


def find(screen: DeskScreen) -> None:
    desk = screen.desk
    index, label = HexIndex(desk.view), desk.view.land.label

    def search(query: str) -> Iterator[Item]:
        for hit in index.find(query):
            yield Item(f"{label(hit.hex)} {hit.name}"[:32], hit.why, partial(desk.point, hit.hex))

    screen.app.push_screen(Picker("Find a name, a key, a note or a hex number", search))
