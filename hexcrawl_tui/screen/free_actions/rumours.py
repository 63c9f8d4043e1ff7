"""The rumours that the party has heard and, for the GM, the events to come."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, listing
from hexcrawl_tui.game.rules.common.rumours import FALSE
from hexcrawl_tui.game.views.view import HeardRumour, View
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions import events
from hexcrawl_tui.screen.free_actions.dialogs import Board
from hexcrawl_tui.screen.free_actions.inputs import put
from hexcrawl_tui.screen.lines import Line, Part, heading, wrapped
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.state import ScreenState


def show(screen: CommandScreen) -> None:
    state = screen.state

    def actions() -> list[Hint]:
        hints: list[Hint] = [("a", "add a rumour", partial(_add, screen))]
        if state.view.unheard_rumours:
            hints.append(("t", "tell one of yours", partial(_tell, screen)))
        if not state.players:
            hints.append(("s", "schedule", partial(events.schedule, screen)))
        if state.view.events:
            hints.append(("c", "call off", partial(events.call_off, screen)))
        return hints

    title = "Rumours" if state.players else "Rumours and events"
    screen.app.push_screen(Board(state, title, lambda width: _lines(state.view, width), actions))


def _lines(view: View, width: int) -> Iterator[Line]:
    if not view.players:
        coming = view.events
        yield heading("TO COME", width, f"today is day {view.day}")
        for event in coming:
            when, note = events.occasion(view, event), f" GM: {event.note}" * bool(event.note)
            parts = [(f"{when}  ", "accent"), (event.text, "text"), (note, "secret")]
            yield from wrapped(parts, width, 2)
        yield from [(("Nothing is scheduled.", "dim"),)] * (not coming)
        yield ()
    heard = view.rumours
    yield heading("HEARD", width, count(len(heard), "rumour"))
    for rumour in sorted(heard, key=lambda one: (one.done, -one.day)):
        tags: list[Part] = [("  (followed up)", "dim")] if rumour.done else []
        if rumour.true is not None:
            tags.append(("  true" if rumour.true else "  false", "secret"))
        text = (rumour.text, "dim" if rumour.done else "aloud")
        yield from wrapped([(f"Day {rumour.day}  ", "accent"), text, *tags], width, 2)
        if learnt := _learnt(view, rumour):
            yield from wrapped([(f"  {learnt}", "dim" if rumour.done else "text")], width, 2)
    if not heard:
        yield (("The party has heard none.", "dim"),)


def _learnt(view: View, rumour: HeardRumour) -> str:
    """What tracking has shown, and where the party has searched and how often."""
    if rumour.done:
        return FALSE if FALSE in rumour.clues else ""
    hexes = listing(
        view.land.label(hex) + (f" ({times} times)" if times > 1 else "")
        for hex, times in Counter(rumour.searched).items()
    )
    return " ".join([*rumour.clues, f"Searched for in {hexes}."] if hexes else rumour.clues)


def _hear(state: ScreenState, text: str, about: str) -> None:
    if not text:
        raise Refusal("Say what the party has heard.")
    put(state, "rumour", "a rumour", {"text": text, "about": about})


def _add(screen: CommandScreen) -> None:
    state = screen.state
    fields = [Field("text", "The party hears")]
    if not state.players:
        fields.append(Field("about", "About", hint="a feature's name, so that it can be sought"))
    form = Form("Add a rumour", fields, lambda new: _hear(state, new["text"], new.get("about", "")))
    screen.app.push_screen(form)


def _tell(screen: CommandScreen) -> None:
    items = [
        Item(
            "false" if one.false else one.about or "true",
            one.text,
            partial(_hear, screen.state, one.text, one.about),
        )
        for one in screen.state.view.unheard_rumours
    ]
    screen.app.push_screen(Picker("The party hears", items))
