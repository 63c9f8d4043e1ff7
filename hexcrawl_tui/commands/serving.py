"""Serves the players' page until it is interrupted."""

import asyncio
import gc

from rich.console import Console

from hexcrawl_tui.commands.output import warn
from hexcrawl_tui.store.feed import PlayersFeed
from hexcrawl_tui.web import room
from hexcrawl_tui.web.server import PageServer

FOLLOW_INTERVAL = 0.04  # seconds between looks at the files


async def serve(feed: PlayersFeed, port: int | None, lan: bool) -> None:
    server = PageServer(feed)
    server.listen(port, room.private_addresses() if lan else None)
    _print_addresses(server)
    if lan and not server.room_addresses:
        warn(room.NO_NETWORK)
    gc.freeze()
    gc.enable()
    try:
        while True:
            await asyncio.sleep(FOLLOW_INTERVAL)
            feed.refresh()
    finally:
        await server.close()


def _print_addresses(server: PageServer) -> None:
    console = Console(highlight=False, markup=False, soft_wrap=True)
    first, *others = *server.room_addresses, server.local_address
    console.print(f"The players' page is at {first}")
    if server.room_addresses:
        console.print("\n".join(room.qr_lines(first)), style=room.QR_STYLE)
    for address in others:
        console.print(f"It is also at {address}")
    console.print("Ctrl+C stops it.")
