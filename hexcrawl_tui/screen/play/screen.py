"""The play screen: the map beside the checklist, over the log and the prompt."""

from textual.app import ComposeResult

from hexcrawl_tui.screen.commands import CommandScreen, function
from hexcrawl_tui.screen.panels.bars import Footer, Header, Hint
from hexcrawl_tui.screen.panels.card import CardPanel
from hexcrawl_tui.screen.panels.checklist import Checklist
from hexcrawl_tui.screen.panels.frames import Column, Row
from hexcrawl_tui.screen.panels.hex import HexPanel
from hexcrawl_tui.screen.panels.log import Log
from hexcrawl_tui.screen.panels.map import Legend, MapPanel
from hexcrawl_tui.screen.panels.party import Party
from hexcrawl_tui.screen.panels.prompt import PromptPanel
from hexcrawl_tui.screen.play.bindings import GROUPS
from hexcrawl_tui.screen.state import ENTRY

MAX_TYPED = 60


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

    def compose(self) -> ComposeResult:
        state = self.state
        yield Header(state)
        yield Row(
            Column(MapPanel(state), Legend(state), Log(state)),
            Column(Checklist(state), Party(state), HexPanel(state), id="side"),
        )
        yield PromptPanel(state, self._clicked)
        yield Footer(state, self._hints)
        yield CardPanel(state)

    def on_resize(self) -> None:
        card = self.query_one(CardPanel)
        card.redraw()
        card.fit()

    def _clicked(self, number: int) -> None:
        self.app.attempt(function("play.answers:click"), self, number)

    def _hints(self) -> list[Hint]:
        prompt, solo = self.state.prompt, self.state.view.solo
        wanted = {"next": "", "run on": "", "undo": ""}
        if prompt.throw:
            wanted["totals"] = "faces" if self.app.settings.totals else "totals"
            wanted |= {"edge": "advantage"} if prompt.throw.edge is not None else {}
        elif self.state.question or self.state.view.journey:
            wanted["back"] = "cancel" if self.state.question else "halt"
        wanted |= {"go to": ""} | ({"oracle": "", "journal": ""} if solo else {"players": ""})
        wanted |= dict.fromkeys(("roll", "note", "tables", "edit", "party"), "")
        wanted |= {"palette": "more", "help": "", "quit": ""}
        return [self.hint(name, word) for name, word in wanted.items() if name in self.commands]

    def takes(self, key: str) -> bool:
        """Digits go to the prompt. So does a space, a comma or a minus that belongs with them."""
        state, typed = self.state, self.state.typed
        prompt = state.prompt
        if key == "backspace":
            state.typed = typed[:-1]
        elif len(key) == 1 and key in "0123456789":
            one_digit = 0 < len(prompt.options) < 10 and not prompt.several
            state.typed = key if one_digit else (typed + key)[:MAX_TYPED]
        elif key in ("space", ",") and typed and (prompt.throw or prompt.several):
            state.typed = typed.rstrip() + " "
        elif key == "-" and prompt.throw and self.app.settings.totals and not typed:
            state.typed = key
        else:
            return False
        state.notice = "", "text"
        state.announce(ENTRY)
        return True
