"""`export`."""

import os
from pathlib import Path

from hexcrawl_tui.commands.output import say
from hexcrawl_tui.commands.playing import mention_unstored
from hexcrawl_tui.files import exporters
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.store.store import Store


def export(campaign: str, what: str, to: str, gm: bool, days: str | None, force: bool) -> None:
    store = Store(campaign_folder(campaign))
    path = Path(os.path.expanduser(to))  # noqa: PTH111 (never raises)
    if gm and what == "key" and store.campaign.stock.on_hold:  # The key must be whole.
        say([store.fill_hexes()])
    mention_unstored(store)
    format = exporters.export(
        store.view(players=not gm), what, path, store.folder, days or "", force
    )
    reader = "It has the GM's secrets." if gm else "It is safe for players."
    say([f"Wrote the {what} to {path}, as {format.name}. {reader}"])
