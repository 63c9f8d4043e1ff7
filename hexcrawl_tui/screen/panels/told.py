"""The cards that the players have last been told, for their window."""

from hexcrawl_tui.game.views.cards import current_cards
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.panels.panel import SizedPanel

BARS = 2  # lines of the screen: the header and the footer


def card_lines(view: View, width: int) -> list[Line]:
    lines: list[Line] = []
    for card in current_cards(view):
        lines += wrapped([(f" {card.title} ", "chosen")], width)
        rest = ((line, "text") for line in (*card.facts, *card.figures))
        for text, role in ((card.lead, "aloud"), (card.text, "strong"), *rest):
            lines += wrapped([(text, role)], width, most=20_000) if text else ()
    return lines


class ToldPanel(SizedPanel):
    """Takes as many rows as the cards need, and none if there are none or a fight is on."""

    DEFAULT_CSS = "ToldPanel { height: 0; }"
    ground = "panel"

    def rows_wanted(self) -> int:
        across, down = self.app.size
        return 0 if self.view.fight else min(len(card_lines(self.view, across)), down - BARS)

    def lines(self, width: int, height: int) -> list[Line]:
        lines = card_lines(self.view, width)
        if len(lines) > height:
            lines[height - 1 :] = [((f"{self.app.key_for('card')} reads on", "title"),)]
        return lines
