"""What can be done from the page of a hex, a faction, a person, a band or a thread."""

from collections.abc import Callable, Iterator
from functools import partial

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.views.articles import HEXES, Topic
from hexcrawl_tui.game.views.situation import OFFERED, OPEN
from hexcrawl_tui.screen.app import load
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.free_actions.inputs import play_and_say, play_free_action
from hexcrawl_tui.screen.panels.bars import Hint


def lazy_action(function: str, *arguments: object) -> Callable[[], object]:
    """Make an action of "module:function", which is imported only if it is taken."""
    return lambda: load(function)(*arguments)


def actions_for(
    screen: CommandScreen, topic: Topic, renamed: Callable[[Topic], object]
) -> Iterator[Hint]:
    state, (kind, name) = screen.state, topic

    def play(action: str, **answers: str) -> Callable[[], object]:
        label = "a thread" if action == "thread" else "a ruling"
        return partial(play_and_say, state, action, label, answers)

    if kind == "threads":
        progress = state.view.situation.progress(name).state
        if progress == OPEN:
            if not state.view.waits_for_gm:
                yield "f", "finish", play("thread", done=name)
            yield "d", "drop", play("thread", drop=name)
        elif progress in (OFFERED, ""):
            yield "t", "take up", play("thread", take=name)
    if state.players:
        return
    if kind == HEXES:
        if state.view.land.terrain(hex := Hex(name)):
            yield "e", "edit", lazy_action("editor.hex_keys:key_hex", screen, hex)
            yield "f", "features", lazy_action("editor.hex_keys:features", screen, hex)
            yield "r", "reroll", lazy_action("world.editing:reroll_hex", screen, hex)
        return
    if name in state.gm.scene.true_map.stored_situation.of_kind(kind):
        yield "e", "edit", lazy_action("world.editing:edit", screen, topic, renamed)
    if kind == "people":
        yield "+", "warmer", play("person", name=name, view="+1")
        yield "-", "colder", play("person", name=name, view="-1")
        yield "r", "reroll", lazy_action("world.editing:reroll_person", screen, name)
    elif kind == "factions":
        clock = state.view.situation.clock(name)
        steps = state.view.situation.known.factions[name].clock
        yield "c", "clock", lazy_action("world.editing:edit_clock", screen, name)
        if clock.stopped:
            yield "s", "start", play("clock", start=name)
        elif clock.next_day:
            yield "s", "stop", play("clock", stop=name)
        if clock.done < len(steps):
            yield "a", "advance", play("clock", advance=name)
        if clock.done:
            yield "b", "set back", play("clock", back=name)


def write_thread(screen: CommandScreen) -> None:
    """Ask for something that the party means to do."""
    submit = partial(play_free_action, screen.state, "thread", "a thread")

    fields = [
        Field("text", "The party means to", needed="Say what the party means to do."),
        Field("name", "Name", hint="for short"),
        Field("hex", "Hex", hint="to mark on the map"),
        Field("person", "For whom"),
        Field("due", "Days allowed"),
    ]
    screen.app.show_dialog(Form("Write a thread", fields, submit))
