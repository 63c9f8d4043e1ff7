"""The page of each hex, faction, person, band and thread. The names and hexes on it are links."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.views.articles import HEXES, LinkFinder, Topic, article
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.commands import CommandScreen, ViewScreen
from hexcrawl_tui.screen.dialogs.dialog import close_dialogs
from hexcrawl_tui.screen.dialogs.link_page import Follow, LinkedParagraph, LinkPage
from hexcrawl_tui.screen.lines import Part
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.panels.hex import fact_paragraphs, paragraphs

Text = Iterable[tuple[list[Part], int]]  # paragraphs, each with its indent
BLANK: tuple[list[Part], int] = ([], 0)
_finder_for = lru_cache(maxsize=1)(LinkFinder)  # A view never changes, and has many pages.


def with_links(
    screen: ViewScreen, text: Text, own: Topic | None = None
) -> Iterator[LinkedParagraph]:
    """Make a link of every name and hex in a text, apart from the page's `own`."""
    finder = _finder_for(screen.state.view)
    for parts, indent in text:
        linked: list[tuple[str, str | Follow]] = [
            (piece, partial(show, screen, topic) if topic and topic != own else role)
            for words, role in parts
            for piece, topic in finder.split(words)
        ]
        yield LinkedParagraph(linked, indent)


def read_hex(screen: ViewScreen) -> None:
    show(screen, Topic(HEXES, screen.state.cursor))


def show(screen: ViewScreen, topic: Topic) -> None:
    """Open a page. The map's cursor follows to a hex."""
    state, title = screen.state, topic.name
    if topic.kind == HEXES:
        state.point(hex := Hex(topic.name))
        title = f"{state.view.land.label(hex)} {state.view.land.terrain(hex) or ''}"

    def renamed(new: Topic) -> None:
        nonlocal topic
        topic, page.title = new, new.name

    def go_to_map() -> None:
        if hex := _hex_of(state.view, topic):
            state.point(Hex(hex))
        close_dialogs(screen.app, "")

    def actions() -> list[Hint]:
        to_map: Hint = ("m", "map", go_to_map)
        if not (isinstance(screen, CommandScreen) and _exists(state.view, topic)):
            return [to_map]
        from hexcrawl_tui.screen.world.actions import actions_for  # A players' window needs none.

        return [*actions_for(screen, topic, renamed), to_map]

    page = LinkPage(title, lambda _: with_links(screen, _text(state.view, topic), topic), actions)
    screen.app.show_dialog(page)


def _hex_of(view: View, topic: Topic) -> str:
    """Give where something is, or where a thread points, as far as this side knows."""
    known, name = view.situation.known, topic.name
    if topic.kind == HEXES or not _exists(view, topic):
        return ""
    if topic.kind == "bands":
        seen = view.situation.whereabouts(name)
        return seen.hex if seen else ""
    if topic.kind == "factions":
        return known.factions[name].home
    return known.people[name].hex if topic.kind == "people" else known.threads[name].hex


def _exists(view: View, topic: Topic) -> bool:
    return topic.kind == HEXES or topic.name in view.situation.known.of_kind(topic.kind)


def _text(view: View, topic: Topic) -> Text:
    if not _exists(view, topic):
        return [([("It is gone.", "dim")], 0)]
    text = paragraphs(view, Hex(topic.name), whole=True) if topic.kind == HEXES else None
    return list(text or _article_text(view, topic)) or [([("Nothing is known.", "dim")], 0)]


def _article_text(view: View, topic: Topic) -> Text:
    one = article(view, topic)
    opening = (
        (one.summary, "strong"),
        (one.text, "aloud"),
        (one.note and f"GM: {one.note}", "secret"),
    )
    yield from (([(text, role)], 0) for text, role in opening if text)
    if one.facts:
        yield BLANK
        yield from fact_paragraphs(one.facts, "text")
