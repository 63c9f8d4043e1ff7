"""The reactive state of the screen.

Data flows down: the store tells a `Viewer` of each change, the screen on top copies the viewer's
reactives, and its panels are bound to that screen. Clicks go back up as messages.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from textual.dom import DOMNode
from textual.reactive import var

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.engine.prompts import Prompt

if TYPE_CHECKING:  # The start screen must not wait for these.
    from hexcrawl_tui.files.editing.changes import Change
    from hexcrawl_tui.files.saves.records import Input
    from hexcrawl_tui.game.views.gm import GMView
    from hexcrawl_tui.game.views.view import View
    from hexcrawl_tui.store.land_stamp import LandStamp
    from hexcrawl_tui.store.store import Store
    from hexcrawl_tui.world.campaign import Campaign
    from hexcrawl_tui.world.journal import Entry

NO_NOTICE = ("", "text")
WHOLE_MAP = 3  # the furthest zoom, at which the whole map fits


class Question(NamedTuple):
    """A question that the screen asks at the prompt, in place of the game's."""

    prompt: Prompt
    answered: Callable[[str, str], None]  # given the answer, and the `Stops` that its key means
    route: Sequence[Hex] = ()  # drawn on the map meanwhile


@dataclass(frozen=True, eq=False)
class PromptEntry:
    """What is going on at the prompt. It is cleared whenever the game changes.

    No two are equal, so that setting a new one always redraws the panels that are bound to it.
    """

    typed: str = ""
    edge: str = ""  # "advantage" or "disadvantage", for the roll at the prompt
    notice: tuple[str, str] = NO_NOTICE  # a line under the prompt, and its role
    question: Question | None = None
    card_aside: bool = False
    marked: str = ""  # the fighter that the arrows have picked out


NO_ENTRY = PromptEntry()


class Displayed(DOMNode):
    """The reactives that a viewer, its screens and their panels have in common.

    They are `var`s, which repaint nothing by themselves: a panel repaints the rows that changed.
    """

    view: "var[View]" = var(None, init=False)  # type: ignore[arg-type]  # set before it is read
    land_stamp: "var[LandStamp]" = var(None, init=False)  # type: ignore[arg-type]  # likewise
    cursor = var(Hex(""), init=False)
    zoom = var(1, init=False)
    map_layer = var("terrain", init=False)  # of the map
    entry = var(NO_ENTRY, init=False)
    unsaved = var("", init=False)  # why the game could not be saved, or nothing

    @property
    def prompt(self) -> Prompt:
        """The screen's own question if there is one, or else the game's."""
        question = self.entry.question
        return question.prompt if question else self.view.prompt

    @property
    def message(self) -> tuple[str, str]:
        """The notice, or else why the game is not saved."""
        return self.entry.notice if self.entry.notice[0] else (self.unsaved, "bad")


class Viewer(Displayed):
    """Somebody looking at a game. It is handed each new view, and has no way to get another."""

    def __init__(self, view: "View", land_stamp: "LandStamp") -> None:
        super().__init__()
        self.view, self.land_stamp = view, land_stamp
        self.cursor = self._party_hex = view.land.here

    @property
    def players(self) -> bool:
        """Whether this is the players' view."""
        return self.view.players

    def show(self, view: "View", land_stamp: "LandStamp") -> None:
        """Show a new view and clear the entry. If the party has moved, the cursor follows it."""
        # These are set quietly, so that watchers hear once and never see half of the change.
        if view.land.here != self._party_hex:
            self._party_hex = view.land.here
            self.set_reactive(Displayed.cursor, self._party_hex)
        self.set_reactive(Displayed.entry, NO_ENTRY)
        self.set_reactive(Displayed.land_stamp, land_stamp)
        self.set_reactive(Displayed.view, view)
        self.mutate_reactive(Displayed.view)

    def validate_zoom(self, zoom: int) -> int:
        return min(max(zoom, 0), WHOLE_MAP)

    def point(self, hex: Hex) -> None:
        """Move the cursor to a hex."""
        self.cursor = hex

    def say(self, text: str, role: str = "accent") -> None:
        """Show a notice under the prompt."""
        self.entry = replace(self.entry, notice=(text, role))

    def ask(self, question: Question | None) -> None:
        """Put a question at the prompt, or with None go back to the game's."""
        self.entry = replace(self.entry, question=question, typed="")


class ScreenState(Viewer):
    """A viewer that can also play, edit, and switch between the GM's view and the players'."""

    def __init__(self, store: "Store", players: bool) -> None:
        super().__init__(store.view(players), store.land_stamp(players))
        self.store = store
        self.last_typed: dict[str, dict[str, str]] = {}  # by form, for those that remember
        store.subscribe(lambda: self._read_store(self.players))

    def _read_store(self, players: bool) -> None:
        self.show(self.store.view(players), self.store.land_stamp(players))

    def show_to(self, players: bool) -> None:
        """Switch views. The cursor goes to the party, so that it cannot point out the true hex."""
        self.store.watched = players
        self.set_reactive(Displayed.cursor, self.store.view(players).land.here)
        self._read_store(players)

    @property
    def gm(self) -> "GMView":
        """The view for the screens that show secrets. It is refused while players are looking."""
        if self.players:
            raise Refusal("That would show secrets. Go back to the GM's view first.")
        return self.store.gm_view

    @property
    def begun(self) -> bool:
        """Whether anything has been played or set. Until then the game follows `[start]`."""
        return bool(self.store.save.header.game)

    def play(self, input: "Input", label: str) -> "list[Entry]":
        """Play an input and return what it logged, apart from the opening of a new game."""
        opening = len(self.store.scene.entries)
        return self.store.play(input, label, self.players)[opening:]

    def revise(
        self, label: str, change: "Callable[[Campaign], Sequence[Change]]", *inputs: "Input"
    ) -> None:
        """Edit the campaign's files from either view. `change` is a function of `editing`."""
        try:
            self.store.edit(label, change(self.store.campaign), *inputs)
        except Refusal:
            if self.view.waits_for_gm and self.store.gm_files.load_error:
                # Its text can quote a secret.
                raise Refusal("Nothing can be edited until the GM has mended a file.") from None
            raise
