"""`/`: find a hex by what is in it, and put the cursor there."""

from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.game.views.search import HexIndex
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.picker import Item, Picker


def find(screen: CommandScreen) -> None:
    state = screen.state
    index, label = HexIndex(state.view), state.view.land.label

    def search(query: str) -> Iterator[Item]:
        for hit in index.find(query):
            yield Item(f"{label(hit.hex)} {hit.name}"[:32], hit.why, partial(state.point, hit.hex))

    screen.app.push_screen(Picker("Find a name, a key, a note or a hex number", search))
