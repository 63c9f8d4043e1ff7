"""The play screen: the map beside the checklist, over the log and the prompt."""

from dataclasses import replace
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.views.view import MENU
from hexcrawl_tui.screen.app import load
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.panels.bars import Footer, Header
from hexcrawl_tui.screen.panels.card import CardPanel, has_new_card
from hexcrawl_tui.screen.panels.hex import HexPanel
from hexcrawl_tui.screen.panels.log import LogPanel
from hexcrawl_tui.screen.panels.map import LegendPanel, MapPanel
from hexcrawl_tui.screen.panels.panel import PanelColumn, PanelRow
from hexcrawl_tui.screen.panels.prompt import OptionClicked, PromptPanel
from hexcrawl_tui.screen.panels.sidebar import ChecklistPanel, PartyPanel
from hexcrawl_tui.screen.play.bindings import GROUPS
from hexcrawl_tui.screen.state import NO_NOTICE

if TYPE_CHECKING:
    from hexcrawl_tui.web.server import PageServer

MAX_TYPED = 60
SCROLLING = ("log back", "log forward")


class PlayScreen(CommandScreen):
    GROUPS = GROUPS
    ABOUT = (
        "Enter alone always goes on. To choose, type an option's number and then Enter. At a roll, "
        "type what your real dice show, with a space between faces, or let Enter roll them."
    )
    DEFAULT_CSS = """
    PlayScreen { layers: base card; overflow: hidden; }
    PlayScreen #side { width: 36%; min-width: 30; max-width: 60; margin-left: 1; }
    """
    page_server: "PageServer | None" = None  # while the players' page is served
    _card: CardPanel | None = None  # A command can come before the panels are composed.

    def compose(self) -> ComposeResult:
        self._card = CardPanel(self._introduction())
        yield self._card
        yield PanelColumn(
            Header(),
            PanelRow(
                PanelColumn(MapPanel(), LegendPanel(), LogPanel()),
                PanelColumn(ChecklistPanel(), PartyPanel(), HexPanel(), id="side"),
            ),
            PromptPanel(),
            Footer().data_bind(CommandScreen.hints),
        )

    def _introduction(self) -> Card | None:
        view = self.state.view
        return Card(view.title, view.about) if view.about and not self.state.begun else None

    def perform(self, name: str) -> None:
        """Any command but scrolling puts the introduction away, and then does its own work."""
        if name not in SCROLLING:
            self._put_introduction_away()
        super().perform(name)

    def _put_introduction_away(self) -> None:
        if self._card and self._card.introduction:
            self._card.put_introduction_away()

    async def on_unmount(self) -> None:
        if self.page_server:
            await self.page_server.close()

    def on_resize(self) -> None:
        self.query_one(CardPanel).fit()
        self.query_one(ChecklistPanel).redraw()

    def get_widget_at(self, x: int, y: int) -> tuple[Widget, Region]:
        """Let the mouse through the card's panel where it is transparent."""
        found = super().get_widget_at(x, y)
        if found[0] is self._card and not self._card.covers(y):
            return next(one for one in self.get_widgets_at(x, y) if one[0] is not self._card)
        return found

    def on_option_clicked(self, message: OptionClicked) -> None:
        self._put_introduction_away()
        self.app.attempt(load("play.answers:choose_option"), self, message.number)

    def footer_commands(self) -> dict[str, str]:
        prompt, solo = self.prompt, self.view.solo
        wanted = {"next": "", "run on": "", "undo": ""}
        if prompt.key == MENU or (self.entry.question and self.entry.question.route):
            wanted["day"] = "with dice" if self.entry.question else ""
        if not prompt.card and not prompt.throw and has_new_card(self.view):
            wanted["last card"] = "card"
        if prompt.card and prompt.card.encounter and prompt.card.encounter.creature:
            wanted["fight"] = ""
        if prompt.throw:
            wanted["totals"] = "faces" if self.app.settings.totals else "totals"
            if prompt.throw.edge is not None:
                wanted["edge"] = "advantage"
        elif self.entry.question or self.view.journey:
            wanted["back"] = "cancel" if self.entry.question else "halt"
        if self.view.on_offer or any(option.value == "take" for option in prompt.options):
            wanted["take"] = ""
        wanted |= {"go to": ""} | ({"oracle": "", "journal": ""} if solo else {"players": ""})
        wanted |= dict.fromkeys(("roll", "note", "tables", "edit", "party"), "")
        return wanted | {"palette": "more", "help": "", "quit": ""}

    def takes(self, key: str) -> bool:
        """Type a digit at the prompt, or a space, a comma or a minus that belongs with digits."""
        prompt, typed = self.state.prompt, self.state.entry.typed
        if key == "backspace":
            typed = typed[:-1]
        elif len(key) == 1 and key in "0123456789":
            one_digit = prompt.options and max(prompt.numbered) < 10 and not prompt.several
            typed = key if one_digit else (typed + key)[:MAX_TYPED]
        elif key in ("space", ",") and typed and (prompt.throw or prompt.several):
            typed = typed.rstrip() + " "
        elif key == "-" and prompt.throw and self.app.settings.totals and not typed:
            typed = key
        else:
            return False
        self.state.entry = replace(self.state.entry, typed=typed, notice=NO_NOTICE)
        return True
