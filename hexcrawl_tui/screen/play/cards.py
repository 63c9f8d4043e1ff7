"""The page on which cards are read again, once they have been dismissed."""

from collections.abc import Iterable, Iterator

from hexcrawl_tui.screen.commands import ViewScreen
from hexcrawl_tui.screen.dialogs.page import Page
from hexcrawl_tui.screen.lines import Line, heading, wrapped
from hexcrawl_tui.screen.panels.card import CARD_KINDS
from hexcrawl_tui.world.journal import Entry

MAX_LINES = 20_000


def _cards(log: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Yield what each card logged, with the GM's figures that follow it. The last comes first."""
    card: list[Entry] = []
    figures: list[Entry] = []
    for entry in log:
        if entry.kind in CARD_KINDS:
            card, figures = [entry, *figures, *card], []
            continue
        if card:
            yield card
            card = []
        figures = [entry, *figures] if entry.kind == "step" and not entry.public else []
    if card:
        yield card


def _entry_lines(entry: Entry, width: int) -> Iterator[Line]:
    blocks = (
        ("" if entry.text.startswith(entry.title) else entry.title, "title"),
        (entry.text, "strong" if entry.public else "secret"),
        (f"GM: {entry.gm}" if entry.gm else "", "secret"),
    )
    for text, role in blocks:
        if text:
            yield from wrapped([(text, role)], width, most=MAX_LINES)
    yield ()


def read_again(screen: ViewScreen) -> None:
    view = screen.view

    def lines(width: int) -> Iterator[Line]:
        for card in _cards(view.log()):
            yield heading(f"Day {card[0].day}", width, view.land.label(card[0].at))
            for entry in card:
                yield from _entry_lines(entry, width)
        yield heading(view.title, width)
        yield from wrapped([(view.about or "The story begins.", "strong")], width, most=MAX_LINES)

    screen.app.show_dialog(Page("The last card, and those before it", lines))
