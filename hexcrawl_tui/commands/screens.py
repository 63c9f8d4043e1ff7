"""The commands that open the app, and the displays for the players."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from hexcrawl_tui.basics.errors import FileProblems, Refusal
from hexcrawl_tui.files.campaign.parse_ahead import parse_ahead
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.screen.without_palette import import_textual

if TYPE_CHECKING:
    from hexcrawl_tui.files.user.settings import Settings
    from hexcrawl_tui.store.store import Store


def _run_app(
    settings: "Settings", store: "Store | None" = None, damaged: Path | None = None
) -> None:
    try:
        if not sys.stdin.isatty():
            raise Refusal("The app needs a terminal. Scripts can use `hexcrawl do` and `show`.")
        import_textual()
        from hexcrawl_tui.screen.app import Hexcrawl

        # A thread writes each frame, and would wait 5 ms at a time while the app works on.
        sys.setswitchinterval(0.0002)
        app = Hexcrawl(settings, store, damaged)
        app.run()
    finally:
        if store:
            store.close()
    if app.failure:
        from hexcrawl_tui.commands.output import report_crash

        report_crash(app.failure, app.last_save)
    if app.return_code:
        sys.exit(app.return_code)


def _import_for_play() -> None:
    import_textual()
    for name in ("hexcrawl_tui.screen.play.screen", "hexcrawl_tui.store.store", "filelock"):
        import_module(name)


def play(campaign: str | None) -> None:
    if campaign and sys.stdin.isatty():
        parse_ahead(campaign_folder(campaign), meanwhile=_import_for_play)
    from hexcrawl_tui.files.user.settings import read_settings

    settings = read_settings()
    if not campaign:
        _run_app(settings)
        return
    from hexcrawl_tui.files.saves.jsonl import Damaged
    from hexcrawl_tui.screen.start.campaigns import open_store, remember_folder

    folder = campaign_folder(campaign)
    try:
        store = open_store(folder, settings)
    except Damaged:
        if not sys.stdin.isatty():
            raise
        store = None
    if sys.stdin.isatty():
        settings = remember_folder(settings, folder)
    _run_app(settings, store, None if store else folder)


def players(campaign: str, web: bool, lan: bool, port: int | None) -> None:
    from hexcrawl_tui.files.user.settings import read_settings
    from hexcrawl_tui.store.store import Store

    try:
        store = Store(campaign_folder(campaign))
    except FileProblems:  # Its message may quote a secret, and this terminal is the players'.
        raise Refusal(
            "The campaign's files have a problem. Run `hexcrawl check` where the players cannot "
            "see, and mend what it lists."
        ) from None
    if not (web or lan or port is not None):
        _run_app(read_settings(), store)
        return
    import asyncio

    from hexcrawl_tui.commands.serving import serve
    from hexcrawl_tui.store.feed import PlayersFeed

    asyncio.run(serve(PlayersFeed(store), port, lan))
