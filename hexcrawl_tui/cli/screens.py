"""The commands that open the app."""

import sys

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.storage.places import campaign_folder
from hexcrawl_tui.storage.settings import read_settings
from hexcrawl_tui.store.store import Store


def _open(campaign: str | None, writing: bool) -> None:
    settings = read_settings()
    store = (
        Store(campaign_folder(campaign), writing=writing, ask=settings.ask) if campaign else None
    )
    try:
        if not sys.stdin.isatty():
            raise Refusal("The app needs a terminal. Scripts can use `hexcrawl do` and `show`.")
        from hexcrawl_tui.tui.app import Hexcrawl

        app = Hexcrawl(settings, store)
        app.run()
    finally:
        if store:
            store.close()
    if app.return_code:
        sys.exit(app.return_code)


def play(campaign: str | None) -> None:
    _open(campaign, writing=True)


def players(campaign: str) -> None:
    _open(campaign, writing=False)
