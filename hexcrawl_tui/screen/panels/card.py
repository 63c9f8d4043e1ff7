"""An encounter or a discovery, laid over the foot of the screen until the table has heard it."""

from contextlib import suppress
from itertools import islice

from textual.strip import Strip

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.lines import Line, length, spread, wrapped
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.repaint import TRANSPARENT
from hexcrawl_tui.screen.state import Displayed

CARD_KINDS = ("encounter", "discovery", "event", "rumour")  # of the entries that cards leave
NEW_WITHIN = 6  # entries
WIDEST = 96
ABOVE, BELOW = 1, 5  # lines of the screen that it never covers


def has_new_card(view: View) -> bool:
    """Whether one of the log's last few entries was on a card."""
    with suppress(Refusal):  # The log itself says that it is damaged.
        return any(entry.kind in CARD_KINDS for entry in islice(view.log(), NEW_WITHIN))
    return False


def _body(card: Card, width: int) -> list[Line]:
    blocks = [
        (card.lead, "aloud"),
        (card.text, "strong"),
        (" ".join(fact if fact[-1:] in ".!?" else f"{fact}." for fact in card.facts), "accent"),
        ("\n".join(card.figures), "text"),
        (f"GM: {card.note}" if card.note else "", "secret"),
    ]
    return [line for block in blocks if block[0] for line in ((), *wrapped([block], width))][1:]


class CardPanel(Panel):
    """Always lies over all the rows that a card could cover, and is transparent where none does.
    So a card comes and goes without the screen being laid out again."""

    BINDS = (Displayed.entry,)
    DEFAULT_CSS = "CardPanel { position: absolute; layer: card; }"
    ground, floats = "panel", True

    def __init__(self, introduction: Card | None = None) -> None:
        """An `introduction` is shown until it is put away. It holds nothing up."""
        super().__init__()
        self.introduction = introduction
        self.card: Card | None = None  # that is showing
        self._first_line = 0
        self.fit()

    def put_introduction_away(self) -> None:
        self.introduction = None
        self.redraw()

    def redraw(self) -> None:
        card = self.introduction or (None if self.entry.card_aside else self.prompt.card)
        if card != self.card:
            self.card, self._first_line = card, 0
            super().redraw()

    def fit(self) -> None:
        """Size and place the panel for the size of the terminal."""
        across, down = self.app.size
        width = WIDEST if across > WIDEST + 8 else max(across, 10)
        height = max(down - ABOVE - BELOW, 3)
        self.styles.width, self.styles.height = width, height
        self.styles.offset = (across - width) // 2, down - BELOW - height

    def covers(self, y: int) -> bool:
        """Whether a card hides a line of the screen that the panel lies over."""
        in_reach = y in self.drawn_at.line_range  # Not if it has yet to be drawn at a new size.
        return in_reach and self.strips[y - self.drawn_at.y] is not TRANSPARENT

    def draw_row(self, content: Line, width: int) -> Strip:
        return super().draw_row(content, width) if content else TRANSPARENT

    def scroll_back(self, lines: int) -> None:
        self._first_line = max(self._first_line - lines, 0)
        super().redraw()

    def lines(self, width: int, height: int) -> list[Line]:
        if self.card is None:
            return []
        body = _body(self.card, width - 6)
        room = min(len(body) + 2, height - 2)
        if len(body) + 2 <= room:
            body = [(), *body, ()]
        elif len(body) > room:  # The colours still part the blocks.
            body = [line for line in body if line]
        self._first_line = min(self._first_line, max(len(body) - room, 0))
        last_line = self._first_line + room
        more = f" {self.app.key_for('log forward')} reads on " if last_line < len(body) else ""
        if self.introduction and not more:
            more = f" {self.app.key_for('back')} closes "
        title = wrapped([(f" {self.card.title} ", "chosen")], width - 8, most=1)[0]
        sides = [
            (("│  ", "accent"), *line, (" " * (width - 4 - length(line)), "text"), ("│", "accent"))
            for line in [*body, *[()] * room][self._first_line : last_line]
        ]
        top = spread((("╭─", "accent"), *title), (("╮", "accent"),), width, "─", "accent")
        foot = spread((("╰", "accent"),), ((more, "title"), ("─╯", "accent")), width, "─", "accent")
        return [*[()] * (height - 2 - room), top, *sides, foot]

    def on_click(self) -> None:
        self.put_introduction_away()

    def on_mouse_scroll_up(self) -> None:
        self.scroll_back(2)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_back(-2)
