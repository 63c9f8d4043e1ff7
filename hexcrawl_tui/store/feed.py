"""What a display for the players is given in place of the store."""

from collections.abc import Callable
from contextlib import suppress

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.store.land_stamp import LandStamp
from hexcrawl_tui.store.store import Store


class PlayersFeed:
    """Gives the players' view and news of changes. It cannot play, edit or show a secret."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def view(self) -> View:
        return self._store.view(players=True)

    @property
    def land_stamp(self) -> LandStamp:
        return self._store.land_stamp(players=True)

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self._store.subscribe(changed)

    def refresh(self) -> None:
        """Read what has been saved. An error is ignored, as its text can quote a secret."""
        with suppress(Refusal, OSError):
            self._store.refresh()
