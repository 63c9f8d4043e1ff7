"""The tools, and what the digits choose for the one in hand. Each can also be clicked."""

from collections.abc import Mapping
from math import ceil

from textual import events

from hexcrawl_tui.basics.hexes import COMPASS
from hexcrawl_tui.game.drawing.sprites import pattern
from hexcrawl_tui.screen.editor.brush import PAGE, Brush
from hexcrawl_tui.screen.editor.tools import LinkTool
from hexcrawl_tui.screen.lines import Line, Part, heading, length
from hexcrawl_tui.screen.panels.panel import CommandChosen, Panel
from hexcrawl_tui.screen.state import Displayed

_FOR_A_HEX = ("key hex", "features", "reroll", "reveal", "start", "paste key", "grow", "title")


class Tabs(Panel):
    BINDS = (Displayed.entry,)
    DEFAULT_CSS = "Tabs { height: 1; }"

    def __init__(self, brush: Brush, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._brush, self._keys = brush, keys
        self._ends: list[tuple[int, str]] = []

    def lines(self, width: int, height: int) -> list[Line]:
        parts: list[Part] = [(" EDITOR ", "title")] * (width >= 60)
        self._ends = []
        for name, tool in self._brush.tools.items():
            key = self._keys.get(f"{name} tool", "")
            if tool is self._brush.tool:
                parts += [(f"[{key} {name}]", "chosen")]
            else:
                parts += [(f" {key}", "title"), (f" {name} ", "text")]
            self._ends.append((length(parts), f"{name} tool"))
        return [tuple(parts)]

    def on_click(self, event: events.Click) -> None:
        if command := next((name for end, name in self._ends if event.x < end), None):
            self.post_message(CommandChosen(command))


class Palette(Panel):
    BINDS = (Displayed.entry,)
    DEFAULT_CSS = "Palette { height: 12; }"

    def __init__(self, brush: Brush, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._brush, self._keys = brush, keys
        self._commands: list[str] = []  # by line

    def _entries(self) -> list[tuple[str, Line]]:
        brush, tool = self._brush, self._brush.tool
        if tool.name == "key":
            return [(name, ((name, "text"),)) for name in _FOR_A_HEX]
        looks: list[Line] = [
            (
                ((pattern(one.look) * 4)[:4], f"={one.look.colour}"),
                (" ", "text"),
                _name(one.name, one.key == tool.chosen and not brush.erasing),
            )
            for one in brush.page
        ]
        if isinstance(tool, LinkTool):
            looks = [((COMPASS[way], "text"),) for way in self.view.land.layout.bearings]
        entries = [(f"swatch {number}", look) for number, look in enumerate(looks, 1)]
        entries.append(("eraser", (_name("eraser", brush.erasing),)))
        if not isinstance(tool, LinkTool):
            entries.append(("new", ((f"a new {tool.name}", "dim"),)))
        return entries

    def lines(self, width: int, height: int) -> list[Line]:
        brush, keys, entries = self._brush, self._keys, self._entries()
        pages = ceil(len(brush.swatches) / PAGE)
        turn = f"{brush.place // PAGE + 1} of {pages}, {keys.get('more swatches', ':')} for more"
        self._commands = ["more swatches", *(command for command, _ in entries)]
        return [
            heading(brush.tool.name.upper(), width, turn * (pages > 1)),
            *(((f"{keys.get(command, ':')} ", "title"), *line) for command, line in entries),
        ]

    def on_click(self, event: events.Click) -> None:
        if event.y < len(self._commands):
            self.post_message(CommandChosen(self._commands[event.y]))


def _name(name: str, chosen: bool) -> Part:
    return (f"[{name}]", "chosen") if chosen else (name, "text")
