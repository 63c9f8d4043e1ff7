"""The editor's commands, and its screen: the map beside the palette and the hex's key."""

from textual import events
from textual.app import ComposeResult

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.screen.app import load
from hexcrawl_tui.screen.commands import (
    FIND,
    HELP_COMMANDS,
    MAP_COMMANDS,
    UNDO_COMMANDS,
    CommandScreen,
    commands_in,
)
from hexcrawl_tui.screen.editor.panels import EditorMap, Palette, ToolTabs, WithBrush
from hexcrawl_tui.screen.editor.tools import Brush, KeyTool, LinkTool
from hexcrawl_tui.screen.lines import Part
from hexcrawl_tui.screen.overlay import OverlayScreen, StatusBar
from hexcrawl_tui.screen.panels.bars import Footer, Header
from hexcrawl_tui.screen.panels.hex import HexPanel
from hexcrawl_tui.screen.panels.panel import PanelColumn, PanelRow

_TOOLS = {"terrain": "t", "region": "g", "road": "r", "river": "w", "edge": "b", "key": "m"}
_drawing = commands_in("editor.drawing")
_campaign = commands_in("editor.campaign")
_hex_keys = commands_in("editor.hex_keys")
TOOLS = (
    *(
        _drawing(f"{name} tool", key, f"take up the {name} tool", "select_tool", name)
        for name, key in _TOOLS.items()
    ),
    _drawing("next tool", "tab", "take up the next tool", "next_tool"),
    _drawing("more swatches", "],pagedown", "the palette's next page", "turn_page", 1),
    _drawing("swatches back", "[,pageup", "and the page before", "turn_page", -1),
    _drawing("pick", "p", "pick any terrain or region by name", "pick"),
    _drawing("match", "y", "pick the terrain or region under the cursor", "pick_under_cursor"),
    _campaign("new", "n", "make a terrain or a region", "change_swatch", True),
    _campaign("change", "c", "change the chosen terrain or region", "change_swatch"),
)
DRAW = (
    _drawing("paint", "enter", "paint the cursor's hex", "paint"),
    _drawing("pen", "space", "put the pen down, move, and lift it again", "toggle_pen"),
    _drawing("fill", "f", "fill all that is like the cursor's hex", "fill"),
    _drawing("erase", "x,delete", "erase in the cursor's hex", "erase"),
    _drawing("eraser", "0", "erase with the pen and the fill, or stop", "toggle_eraser"),
    _campaign("grow", "G", "add rows and columns to the map", "grow"),
    *UNDO_COMMANDS,
)
KEY = (
    _hex_keys("key hex", "e", "the hex's name, text and GM's note", "key_hex"),
    _hex_keys("features", "F", "add, change and remove its features", "features"),
    _hex_keys("reroll", "R", "roll the hex's contents afresh", "reroll"),
    _hex_keys("remove key", "X", "take the hex's key out of the file", "remove_key"),
    _hex_keys("paste key", "P", "key many hexes: 0304 Name: text", "paste_key"),
    _campaign("reveal", "v", "put the hex on the party's map, or take it off", "reveal"),
    _campaign("reveal all", "", "give the party the whole map", "reveal_or_hide_all", "reveal"),
    _campaign("hide all", "", "wipe the party's map", "reveal_or_hide_all", "hide"),
    _campaign("start", "S", "start the campaign in this hex", "start_here"),
    _campaign("title", "A", "the title, introduction and GM's note", "describe"),
)
APP = (
    FIND,
    *HELP_COMMANDS,
    _drawing("leave", "escape,q", "drop the stroke, or go back to play", "leave"),
)
DIGITS = tuple(
    _drawing(
        f"swatch {number}",
        str(number),
        f"swatch {number}, or draw to neighbour {number}" if number <= 6 else f"swatch {number}",
        "press_digit",
        number,
    )
    for number in range(1, 10)
)
GROUPS = {
    "Draw": DRAW, "Tools": TOOLS, "Key": KEY, "Map": MAP_COMMANDS, "App": APP, "Digits": DIGITS,
}  # fmt: skip
_WITH_THE_PEN_DOWN = {"pen", "paint", "leave", "help", *(one.name for one in MAP_COMMANDS)}


def edit(screen: CommandScreen) -> None:
    EditorScreen.open(screen.app)


class EditorScreen(OverlayScreen, WithBrush):
    GROUPS = GROUPS
    ABOUT = (
        "Take up a tool, pick from its palette with a digit, and paint. With the mouse, drag to "
        "draw, drag with the right button to erase, and Ctrl+click or middle-click to fill. Every "
        "edit is saved at once, and can be undone."
    )
    DEFAULT_CSS = """
    EditorScreen { overflow: hidden; }
    EditorScreen #side { width: 32%; min-width: 28; max-width: 56; margin-left: 1; }
    """
    _came_from: Hex | None = None  # the cursor's hex in play, unless it was the party's

    def reset(self) -> None:
        super().reset()
        state = self.state
        self._came_from = None if state.cursor == state.view.land.here else state.cursor
        self.brush = Brush(state)

    def close(self) -> None:
        """Close, and put the cursor back where it was in play."""
        super().close()
        self.state.point(self._came_from or self.state.view.land.here)

    def compose(self) -> ComposeResult:
        yield PanelColumn(
            Header(),
            PanelRow(
                PanelColumn(ToolTabs(self.first_keys), EditorMap()),
                PanelColumn(Palette(self.first_keys), HexPanel(), id="side"),
            ),
            StatusBar().data_bind(OverlayScreen.status),
            Footer().data_bind(OverlayScreen.hints),
        )

    def perform(self, name: str) -> None:
        """Run a command. Most finish the stroke first, so that it is not lost."""
        if self.state.entry.notice[0]:
            self.state.say("")
        if name not in _WITH_THE_PEN_DOWN:
            self.app.attempt(self.brush.finish_stroke)
        super().perform(name)

    def press(self, key: str) -> bool:
        if key == "ctrl+q":  # It goes to the app, and so never comes to `perform`.
            self.app.attempt(self.brush.finish_stroke)
        return super().press(key)

    def on_paste(self, event: events.Paste) -> None:
        self.app.attempt(self.brush.finish_stroke)
        load("editor.hex_keys:paste_key")(self, event.text)

    def advice(self) -> list[Part]:
        if self.brush.tool.name == "region" and not self.brush.swatches:
            return [(f"There are no regions yet. {self.app.key_for('new')} makes one.", "dim")]
        if not self.brush.stroke:
            return [(self.brush.tool.advice, "dim")]
        lift, drop = self.app.key_for("pen"), self.app.key_for("leave")
        doing = "erase" if self.brush.stroke_erases else "draw"
        return [(f"The pen is down. Move to {doing}. {lift} lifts it, {drop} cancels.", "accent")]

    def footer_commands(self) -> dict[str, str]:
        tool = self.brush.tool
        drawing = ["pen", "erase"] if isinstance(tool, LinkTool) else ["pen", "fill", "erase"]
        if isinstance(tool, KeyTool):
            drawing = []
        names = (*drawing, "key hex", "features", "undo")
        more = ("reroll", "reveal", "paste key", "grow", "help")
        return dict.fromkeys((*names, *more), "") | {"leave": "play"}
