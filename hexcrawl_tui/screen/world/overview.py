"""The world's page: what is going on, who is in it, and what the party has heard and taken up."""

from collections.abc import Callable, Iterator
from functools import partial

from hexcrawl_tui.game.views.articles import Topic, article, articles, place_name, step_text
from hexcrawl_tui.game.views.situation import OFFERED, OPEN
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.link_page import LinkedParagraph, LinkPage
from hexcrawl_tui.screen.free_actions import rumours
from hexcrawl_tui.screen.lines import Part, heading
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.world import pages
from hexcrawl_tui.screen.world.actions import lazy_action, write_thread
from hexcrawl_tui.screen.world.pages import BLANK, Text


def show(screen: CommandScreen) -> None:
    screen.app.show_dialog(WorldPage(screen))


class WorldPage(LinkPage):
    """The world, in tabs that the left and right arrows turn. An empty one is left out."""

    fills_height = True

    def __init__(self, screen: CommandScreen) -> None:
        super().__init__("The world", self._text, self._tab_actions)
        self._screen, self._state = screen, screen.state
        self._tab = self._tabs()[0]

    def _tabs(self) -> list[str]:
        view = self._state.view
        known = view.situation.known
        wanted = {
            "overview": not view.players,
            "threads": True,
            "people": known.people,
            "factions": view.players and known.factions,
            "bands": known.bands or view.situation.signs,
        }
        return [tab for tab, is_wanted in wanted.items() if is_wanted]

    def _turn_to(self, tab: str) -> None:
        self._tab = tab
        self.restart()

    def press(self, key: str) -> bool:
        if key not in ("left", "right"):
            return super().press(key)
        tabs = self._tabs()
        at = tabs.index(self._tab) if self._tab in tabs else 0
        self._turn_to(tabs[(at + (1 if key == "right" else -1)) % len(tabs)])
        return True

    def _text(self, width: int) -> Iterator[LinkedParagraph]:
        if len(tabs := self._tabs()) > 1:
            names = ((f" {tab.title()} ", "choice" if tab == self._tab else "dim") for tab in tabs)
            yield from (LinkedParagraph([*names, ("  ← →", "dim")]), LinkedParagraph([]))
        yield from pages.with_links(self._screen, _TEXTS[self._tab](self._state.view, width))

    def _tab_actions(self) -> list[Hint]:
        """List every action, with those of this tab first. Each turns to where its result is."""
        screen, view = self._screen, self._state.view
        actions: list[tuple[str, Hint]] = [
            ("threads", ("w", "write a thread", partial(write_thread, screen))),
            ("threads", ("a", "add a rumour", partial(rumours.add, screen))),
        ]
        if view.unheard_rumours:
            actions.append(("threads", ("t", "tell one", partial(rumours.tell_prepared, screen))))
        if not view.players:
            add = lazy_action("world.editing:add", screen, partial(pages.show, screen))
            edit = lazy_action("world.editing:edit_overview", screen)
            actions += [
                (self._tab, ("n", "new", add)),
                ("overview", ("e", "edit overview", edit)),
                ("overview", ("s", "schedule", partial(rumours.schedule, screen))),
            ]
        if view.events:
            actions.append(("overview", ("c", "call off", partial(rumours.call_off, screen))))
        actions.sort(key=lambda pair: pair[0] != self._tab)
        return [(key, word, partial(self._act, tab, act)) for tab, (key, word, act) in actions]

    def _act(self, tab: str, action: Callable[[], object]) -> None:
        if tab != self._tab:
            self._turn_to(tab)
        action()


def _heading(title: str, width: int, note: str = "") -> tuple[list[Part], int]:
    return list(heading(title, width, note)), 0


def _overview(view: View, width: int) -> Text:
    if view.note:
        yield from (([(view.note, "text")], 0), BLANK)
    if view.situation.known.factions:
        yield _heading("FACTIONS", width)
        yield from _factions(view, width)
        yield BLANK
    yield _heading("TO COME", width, f"today is day {view.day}")
    yield from ((parts, 2) for parts in rumours.event_lines(view))


def _factions(view: View, _width: int) -> Text:
    for one in articles(view, "factions"):
        name = one.topic.name
        faction, done = view.situation.known.factions[name], view.situation.clock(name).done
        yield [(name, "strong"), (f"  {one.summary}", "accent")], 2
        if about := faction.goal or one.text:
            yield [("  ", "text"), (about, "text")], 2
        for step in faction.clock[done : done + 1]:
            yield [("  Next: ", "dim"), (step_text(view, step), "secret")], 2


def _list(kind: str, view: View, _width: int) -> Text:
    for one in articles(view, kind):
        yield [(one.topic.name, "strong"), (f"  {one.summary}", "dim")], 2


def _bands(view: View, width: int) -> Text:
    yield from _list("bands", view, width)
    if signs := view.situation.signs:
        yield _heading("SIGNS", width)
    for sign in signs:
        when = f"Day {sign.day}, {view.land.label(sign.believed)}  "
        yield [(when, "accent"), (sign.text, "aloud")], 2


def _threads(view: View, width: int) -> Text:
    """List the threads that the party has, then its rumours, and then the rest."""
    situation = view.situation
    names = situation.names("threads")  # The live ones come first.
    if live := [name for name in names if situation.progress(name).state in (OPEN, OFFERED)]:
        yield _heading("THREADS", width)
        for name in live:
            yield _thread_line(view, name), 2
            yield [("  ", "text"), (situation.threads[name].text, "aloud")], 2
        yield BLANK
    yield _heading("HEARD", width)
    yield from ((parts, 2) for parts in rumours.heard_lines(view))
    if rest := names[len(live) :]:
        yield from (BLANK, _heading("ENDED" if view.players else "OTHER THREADS", width))
        yield from ((_thread_line(view, name), 2) for name in rest)


def _thread_line(view: View, name: str) -> list[Part]:
    summary = article(view, Topic("threads", name)).summary
    where = place_name(view, view.situation.threads[name].hex)
    return [(name, "strong"), (summary and f"  {summary}", "accent"), (f"  {where}", "dim")]


_TEXTS: dict[str, Callable[[View, int], Text]] = {
    "overview": _overview,
    "threads": _threads,
    "people": partial(_list, "people"),
    "factions": _factions,
    "bands": _bands,
}
