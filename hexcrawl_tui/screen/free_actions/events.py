"""What the GM has in store: events for a day or a hex, and pinned encounters."""

from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions.inputs import put, say
from hexcrawl_tui.world.specs import Event

_NOTE = Field("note", "GM's note", hint="never shown to the players")


def occasion(view: View, event: Event) -> str:
    """Such as `Day 12, in 0304`."""
    where = event.hex and view.land.label(Hex(event.hex))
    if event.day is None:
        return f"{'Pinned to' if event.encounter else 'In'} {where}"
    return f"From day {event.day}, in {where}" if where else f"Day {event.day}"


def schedule(screen: CommandScreen, hex: str = "") -> None:
    state, view = screen.state, screen.state.view

    def submit(values: dict[str, str]) -> None:
        if not values["text"]:
            raise Refusal("Say what happens.")
        if not (values["day"] or values["hex"]):
            raise Refusal("Give a day, a hex or both.")
        if (at := values["hex"]) and not (view.land.terrain(parse_hex(at)) or view.land.endless):
            raise Refusal(f"There is no hex {at} on the map.")
        say(state, put(state, "schedule", "a ruling", values))

    fields = [
        Field("text", "What happens", hint="to be read aloud"),
        Field("day", "Day", hint=f"such as {view.day + 3}, or +3 for three days from now"),
        Field("hex", "Hex", hex, hint="anywhere"),
        _NOTE,
    ]
    about = "It stops a journey, and happens once. Given both, it waits in the hex from that day."
    screen.app.push_screen(Form("Schedule an event", fields, submit, about))


def pin(screen: CommandScreen, hex: Hex) -> None:
    state = screen.state

    def submit(values: dict[str, str]) -> None:
        if not values["text"]:
            raise Refusal("Say what the party meets.")
        say(state, put(state, "pin", "a ruling", values | {"hex": hex}))

    fields = [
        Field("text", "The party meets", hint="to be read aloud"),
        Field("perception", "Passive Perception", hint="if it is a creature"),
        _NOTE,
    ]
    screen.app.push_screen(
        Form(f"Pin an encounter to {state.view.land.label(hex)}", fields, submit)
    )


def call_off(screen: CommandScreen) -> None:
    state = screen.state

    def choose(event: Event) -> None:
        say(state, put(state, "unschedule", "a ruling", {"text": event.text, "id": event.id}))

    items = [
        Item(occasion(state.view, one), one.text, partial(choose, one)) for one in state.view.events
    ]
    screen.app.push_screen(Picker("Call off", items))
