"""Serves the players' page from the app, and shows its address."""

import webbrowser
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.screen.dialogs.page import ActionPage
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.play.screen import PlayScreen
from hexcrawl_tui.store.feed import PlayersFeed
from hexcrawl_tui.web import room
from hexcrawl_tui.web.server import PageServer

_ABOUT = "The page follows the game, and shows only what the party knows or believes."


def show(screen: PlayScreen) -> None:
    """Start serving the page, unless it is being served, and show where it is."""
    if (server := screen.page_server) is None:
        server = screen.page_server = PageServer(PlayersFeed(screen.state.store))
    if not server.local_address:
        server.listen()

    def open_to_room() -> None:
        if not (hosts := room.private_addresses()):
            raise Refusal(room.NO_NETWORK)
        server.listen(room_hosts=hosts)
        page.reload()

    def stop() -> None:
        screen.page_server = None
        screen.call_later(server.close)
        page.close()
        screen.state.say("The players' page is no longer served.")

    def actions() -> list[Hint]:
        hints: list[Hint] = [("b", "open in a browser", partial(_browse, server.local_address))]
        if not server.room_addresses:
            hints.append(("r", "open to the room", open_to_room))
        return [*hints, ("s", "stop serving", stop)]

    page = ActionPage("The players' page", partial(_lines, server), actions, stays_open=True)
    screen.app.show_dialog(page)


def _browse(address: str) -> None:
    """Open the user's browser, but not one of text, which would take over the terminal."""
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        browser = None
    if browser is None or type(browser) is webbrowser.GenericBrowser or not browser.open(address):
        raise Refusal("No browser could be opened. Type the address into one.")


def _lines(server: PageServer, width: int) -> Iterator[Line]:
    if not server.room_addresses:
        yield from wrapped([(server.local_address, "title")], width)
        text = f"\n{_ABOUT} Only this machine can see it, until you open it to the room."
        yield from wrapped([(text, "text")], width)
        return
    address, *others = server.room_addresses
    code = room.qr_lines(address)
    text = "\nScan this with a phone on the same network. Anyone with the address can look.\n\n"
    text += f"{_ABOUT}\n\nOn this machine:\n{server.local_address}"
    if others:
        text += "\n\nOn its other networks:\n" + "\n".join(others)
    yield from wrapped([(address, "title")], width)
    beside = wrapped([(text, "text")], max(width - len(code[0]) - 2, 10))
    for row, words in zip_longest(code, beside):
        left = (row, "ink on paper") if row else (" " * len(code[0]), "text")
        yield left, ("  ", "text"), *(words or ())
