"""The editor's screen: the map beside the palette and the hex's key."""

from textual import events
from textual.app import ComposeResult

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.screen.app import load
from hexcrawl_tui.screen.commands import MAP_COMMANDS, CommandScreen
from hexcrawl_tui.screen.editor.bindings import GROUPS
from hexcrawl_tui.screen.editor.panels import EditorMap, Palette, ToolTabs, WithBrush
from hexcrawl_tui.screen.editor.tools import Brush, KeyTool, LinkTool
from hexcrawl_tui.screen.lines import Part
from hexcrawl_tui.screen.overlay import OverlayScreen, StatusBar
from hexcrawl_tui.screen.panels.bars import Footer, Header
from hexcrawl_tui.screen.panels.hex import HexPanel
from hexcrawl_tui.screen.panels.panel import PanelColumn, PanelRow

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
