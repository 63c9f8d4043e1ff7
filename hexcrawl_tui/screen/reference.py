"""Looking things up: the keys, the commands, the legend and long messages."""

from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.shell import shell_word
from hexcrawl_tui.game.drawing.marks import GOAL, ROUTE, legend
from hexcrawl_tui.game.drawing.sprites import swatch
from hexcrawl_tui.screen.commands import CommandScreen, ViewScreen, key_name
from hexcrawl_tui.screen.dialogs.page import Page
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.lines import Line, heading, wrapped

KEYS_WIDTH = 12  # columns


def show_help(screen: ViewScreen) -> None:
    def lines(width: int) -> Iterator[Line]:
        yield from wrapped([(screen.ABOUT, "text")], width)
        for title, commands in screen.GROUPS.items():
            yield from ((), heading(title, width))
            for one in commands:
                bound = [key_name(key) for key, other in screen.by_key.items() if other is one]
                keys = " ".join(bound) or f": {one.name}"
                parts = (f"{keys:{KEYS_WIDTH}} ", "title"), (one.help, "text")
                yield from wrapped(parts, width, KEYS_WIDTH + 1)

    screen.app.show_dialog(Page("Keys", lines))


def explain_steps(screen: CommandScreen) -> None:
    """Show each step's rule in words, with the present action's first."""
    screen.require_gm("The steps' rules")
    view = screen.view

    def lines(width: int) -> Iterator[Line]:
        told: set[tuple[str, str]] = set()
        for action in sorted(view.procedures, key=lambda name: name != view.action):
            steps = ((one.title, one.rule) for one in view.procedures[action] if one.rule)
            if new := [step for step in dict.fromkeys(steps) if step not in told]:
                yield from [()] if told else []
                yield heading(action.upper(), width)
            for title, rule in new:
                yield from wrapped([(f"{title}. ", "title"), (rule, "text")], width, 2)
            told.update(new)

    screen.app.show_dialog(Page("The rules of the checklist", lines))


def palette(screen: ViewScreen) -> None:
    items = []
    for name, one in screen.commands.items():
        detail = f"{screen.first_keys.get(name, ''):6} {one.help}"
        items.append(Item(name, detail, partial(screen.perform, name)))
    screen.app.show_dialog(Picker("Commands", items))


def show_legend(screen: ViewScreen) -> None:
    land, cursor = screen.state.view.land, screen.state.cursor
    near = land.layout.within(cursor, 24)
    signs = [*legend(land, screen.map_layer, threads=True)]
    signs += (ROUTE, "route"), (GOAL, "where the party is bound")
    lines: list[Line] = [
        ((mark.text, mark.role), (" " * (8 - len(mark.text)) + meaning, "text"))
        for mark, meaning in signs
    ]
    for name in sorted(filter(None, set(map(land.terrain, near)))):
        lines.append((swatch(land.terrain_spec(name)), (f"     {name}", "text")))
    screen.app.show_dialog(Page("Legend", lambda width: lines))


def read_message(screen: CommandScreen) -> None:
    if not (text := screen.state.message[0]):
        raise Refusal("There is no message to read.")
    screen.app.show_dialog(Page("Message", partial(wrapped, [(text, "text")])))


def explain_window(screen: CommandScreen) -> None:
    folder = shell_word(str(screen.state.store.folder.absolute()))
    parts = (
        ("Run this in a second terminal, on a screen that the players can see:\n\n", "text"),
        (f"hexcrawl players {folder}\n\n", "title"),
        ("It follows the game, and shows only what the party knows or believes.", "text"),
    )
    screen.app.show_dialog(Page("The players' window", partial(wrapped, parts)))
