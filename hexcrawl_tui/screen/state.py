"""What the widgets are bound to: the store, and the few things that belong to the screen alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.engine.prompts import Prompt

if TYPE_CHECKING:  # The start screen must not wait for these.
    from hexcrawl_tui.files.editing.changes import Change
    from hexcrawl_tui.files.saves.records import Input
    from hexcrawl_tui.game.views.gm import GMView
    from hexcrawl_tui.game.views.view import View
    from hexcrawl_tui.store.store import Store
    from hexcrawl_tui.world.campaign import Campaign
    from hexcrawl_tui.world.journal import Entry

# What a subscriber can watch.
GAME, CURSOR, ENTRY = "game", "cursor", "entry"


class Question(NamedTuple):
    """One of the screen's own, put at the prompt in place of the game's."""

    prompt: Prompt
    answered: Callable[[str], None]


class Viewer(ABC):
    """A view, and the screen's own state. Panels take this, and so can reach nothing else."""

    def __init__(self, players: bool) -> None:
        self.players = players
        self.cursor: Hex = self.view.land.here
        self.zoom = 1
        self.route: Sequence[Hex] = ()
        self.typed = ""  # digits at the prompt
        self.edge = ""  # "advantage" or "disadvantage", for the roll at the prompt
        self.notice = ("", "text")  # a line under the prompt, and its role
        self.unsaved = ""  # why, while the disk will not take the game
        self.card_aside = False
        self.question: Question | None = None
        self.last_typed: dict[str, dict[str, str]] = {}  # by form, for those that remember
        self._followed = self.cursor
        self._subscribers: list[tuple[Sequence[str], Callable[[], None]]] = []
        self.covered = 0  # how many of the first subscribers lie beneath another full screen

    @property
    @abstractmethod
    def view(self) -> "View": ...

    @property
    @abstractmethod
    def land_stamp(self) -> object:
        """Equal for as long as every hex is drawn the same, marks apart."""

    @property
    def prompt(self) -> Prompt:
        return self.question.prompt if self.question else self.view.prompt

    @property
    def message(self) -> tuple[str, str]:
        """The notice, or else why the game is not saved."""
        return self.notice if self.notice[0] else (self.unsaved, "bad")

    def subscribe(self, topics: Sequence[str], changed: Callable[[], None]) -> Callable[[], None]:
        """Gives the way to unsubscribe."""
        self._subscribers.append((topics, changed))
        return lambda: self._subscribers.remove((topics, changed))

    def cover(self) -> None:
        """Those who watch now hear nothing more until `covered` is put back."""
        self.covered = len(self._subscribers)

    def announce(self, topic: str) -> None:
        for topics, changed in self._subscribers[self.covered :]:
            if topic in topics:
                changed()

    def _game_changed(self) -> None:
        self.typed, self.edge, self.route, self.question = "", "", (), None
        self.card_aside, self.notice = False, ("", "text")
        if (here := self.view.land.here) != self._followed:
            self.cursor = self._followed = here
        self.announce(GAME)

    def point(self, hex: Hex) -> None:
        self.cursor = hex
        self.announce(CURSOR)

    def say(self, text: str, role: str = "accent") -> None:
        self.notice = text, role
        self.announce(ENTRY)

    def ask(self, question: Question | None, route: Sequence[Hex] = ()) -> None:
        self.question, self.route, self.typed = question, route, ""
        self.announce(GAME)


class ScreenState(Viewer):
    """A viewer that can also play, edit and change sides."""

    def __init__(self, store: "Store", players: bool) -> None:
        self.store = store
        super().__init__(players)
        store.subscribe(self._game_changed)

    @property
    def view(self) -> "View":
        return self.store.view(self.players)

    @property
    def gm(self) -> "GMView":
        """The view for the screens that show secrets. It is refused while players are looking."""
        if self.players:
            raise Refusal("That would show secrets. Go back to the GM's view first.")
        return self.store.gm_view

    @property
    def begun(self) -> bool:
        """Until something is played or set, the game follows `[start]` in the campaign's file."""
        return bool(self.store.save.header.game)

    @property
    def land_stamp(self) -> object:
        return self.store.land_stamp(self.players)

    def play(self, input: "Input", label: str) -> "list[Entry]":
        """Gives what the input logged. The opening of a game not yet begun is left out."""
        opening = len(self.store.scene.entries)
        return self.store.play(input, label, self.players)[opening:]

    def revise(
        self, label: str, change: "Callable[[Campaign], Sequence[Change]]", *inputs: "Input"
    ) -> None:
        """Edit the campaign's files from either view. `change` is a function of `editing`."""
        try:
            self.store.edit(label, change(self.store.campaign), *inputs)
        except Refusal:
            if self.view.waits_for_gm and self.store.gm_files.fault:  # Its text can quote a secret.
                raise Refusal("Nothing can be edited until the GM has mended a file.") from None
            raise

    def show_to(self, players: bool) -> None:
        """The cursor goes to the party, so that it cannot point out the true hex."""
        self.players = self.store.watched = players
        self.cursor = self.view.land.here
        self._game_changed()
