"""Lists and adds rumours and, for the GM, scheduled events and pinned encounters."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.text import listing
from hexcrawl_tui.game.rules.common.rumours import PROVED_FALSE
from hexcrawl_tui.game.views.view import HeardRumour, View
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions.inputs import play_and_say, play_free_action
from hexcrawl_tui.screen.lines import Part
from hexcrawl_tui.world.calendar import repeat_text
from hexcrawl_tui.world.specs import Event, Rumour

_NOTE = Field("note", "GM's note", hint="never shown to the players")


def event_lines(view: View) -> Iterator[list[Part]]:
    for event in view.events:
        parts = [(f"{_when_and_where(view, event)}  ", "accent"), (event.text, "text")]
        yield [*parts, (f" GM: {event.note}", "secret")] if event.note else parts
    if not view.events:
        yield [("Nothing is scheduled.", "dim")]


def heard_lines(view: View) -> Iterator[list[Part]]:
    heard = [one for one in view.rumours if not one.name]
    for rumour in sorted(heard, key=lambda one: (one.done, -one.day)):
        tags: list[Part] = [(f"  {view.land.label(rumour.hex)}", "dim")] if rumour.hex else []
        if rumour.done:
            tags.append(("  (followed up)", "dim"))
        if rumour.true is not None:
            tags.append(("  true" if rumour.true else "  false", "secret"))
        text = (rumour.text, "dim" if rumour.done else "aloud")
        yield [(f"Day {rumour.day}  ", "accent"), text, *tags]
        if learnt := _progress_text(view, rumour):
            yield [(f"  {learnt}", "dim" if rumour.done else "text")]
    if not heard:
        yield [("The party has heard no rumours.", "dim")]


def _progress_text(view: View, rumour: HeardRumour) -> str:
    """Say what tracking has shown, and where the party has searched and how often."""
    if rumour.done:
        return PROVED_FALSE if PROVED_FALSE in rumour.clues else ""
    hexes = listing(
        view.land.label(hex) + (f" ({times} times)" if times > 1 else "")
        for hex, times in Counter(rumour.searched).items()
    )
    return " ".join([*rumour.clues, f"Searched for in {hexes}."] if hexes else rumour.clues)


def add(screen: CommandScreen) -> None:
    state = screen.state
    fields = [Field("text", "The party hears", needed="Say what the party has heard.")]
    if not state.players:
        fields.append(Field("about", "About", hint="a feature's name, so that it can be sought"))
    submit = partial(play_free_action, state, "rumour", "a rumour")
    screen.app.show_dialog(Form("Add a rumour", fields, submit))


def tell_prepared(screen: CommandScreen) -> None:
    def item(one: Rumour) -> Item:
        answers = {"text": one.text, "about": one.about}
        tell = partial(play_free_action, screen.state, "rumour", "a rumour", answers)
        return Item("false" if one.false else one.about or "true", one.text, tell)

    items = list(map(item, screen.state.view.unheard_rumours))
    screen.app.show_dialog(Picker("The party hears", items))


def _when_and_where(view: View, event: Event) -> str:
    """Such as `Day 12, in 0304`."""
    where = view.land.label(Hex(event.hex)) if event.hex else ""
    if event.every:
        return f"Day {event.day}, {f'in {where}, ' if where else ''}{repeat_text(event.every)}"
    if event.day is None:
        return f"{'Pinned to' if event.encounter else 'In'} {where}"
    return f"From day {event.day}, in {where}" if where else f"Day {event.day}"


def schedule(screen: CommandScreen, hex: str = "") -> None:
    """Ask for an event that is to happen on a day, in a hex, or both."""
    state, view = screen.state, screen.state.view

    def submit(values: dict[str, str]) -> None:
        if not (values["day"] or values["hex"] or values["every"]):
            raise Refusal("Give a day, a hex or both, or say how it repeats.")
        if (at := values["hex"]) and not (view.land.terrain(parse_hex(at)) or view.land.endless):
            raise Refusal(f"There is no hex {at} on the map.")
        play_and_say(state, "schedule", "a ruling", values)

    fields = [
        Field("text", "What happens", hint="to be read aloud", needed="Say what happens."),
        Field("day", "Day", hint=f"such as {view.day + 3}, or +3 for three days from now"),
        Field("hex", "Hex", hex, hint="anywhere"),
        _NOTE,
        Field("every", "Repeats every", hint="never; or 7, month, year, full moon, or a date"),
    ]
    about = "It stops a journey. Given a day and a hex, it waits there from that day."
    screen.app.show_dialog(Form("Schedule an event", fields, submit, about))


def pin(screen: CommandScreen, hex: Hex) -> None:
    """Ask for an encounter to take the place of the next one rolled in `hex`."""
    state, needed = screen.state, "Say what the party meets."

    def submit(values: dict[str, str]) -> None:
        play_and_say(state, "pin", "a ruling", values | {"hex": hex})

    fields = [
        Field("text", "The party meets", hint="to be read aloud", needed=needed),
        Field("perception", "Passive Perception", hint="if it is a creature"),
        _NOTE,
    ]
    title = f"Pin an encounter to {state.view.land.label(hex)}"
    screen.app.show_dialog(Form(title, fields, submit))


def call_off(screen: CommandScreen) -> None:
    state = screen.state

    def choose(event: Event) -> None:
        play_and_say(state, "unschedule", "a ruling", {"text": event.text, "id": event.id})

    items = [
        Item(_when_and_where(state.view, one), one.text, partial(choose, one))
        for one in state.view.events
    ]
    screen.app.show_dialog(Picker("Call off", items))
