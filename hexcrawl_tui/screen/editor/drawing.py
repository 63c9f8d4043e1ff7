"""The editor's commands that select tools and swatches, and paint with them."""

from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.editor.screen import EditorScreen
from hexcrawl_tui.screen.editor.tools import PAGE_SIZE, KeyTool, LinkTool, RegionTool, TerrainTool
from hexcrawl_tui.world.grid import EDGE_KINDS


def select_tool(editor: EditorScreen, name: str) -> None:
    """Select a tool. If it has no swatch chosen yet, it takes that of the cursor's hex."""
    brush, state = editor.brush, editor.state
    tool = brush.tool = brush.tools[name]
    brush.choose(tool.chosen or tool.under(state.gm.scene.true_map, state.cursor) or "")


def next_tool(editor: EditorScreen) -> None:
    names = list(editor.brush.tools)
    select_tool(editor, names[(names.index(editor.brush.tool.name) + 1) % len(names)])


def turn_page(editor: EditorScreen, way: int) -> None:
    brush = editor.brush
    if firsts := brush.swatches[::PAGE_SIZE]:
        brush.choose(firsts[(brush.chosen_index // PAGE_SIZE + way) % len(firsts)].key)


def press_digit(editor: EditorScreen, number: int) -> None:
    """Draw a link to a neighbour or choose its kind, or with other tools choose a swatch."""
    brush, state = editor.brush, editor.state
    if isinstance(brush.tool, LinkTool) and number <= 6:
        neighbour = state.view.land.layout.neighbours(state.cursor)[number - 1]
        brush.apply([state.cursor, neighbour], brush.erasing)
        if brush.tool.kind not in EDGE_KINDS:
            state.point(neighbour)
    elif isinstance(brush.tool, LinkTool) and number - 6 <= len(brush.tool.kinds):
        brush.tool.kind, brush.erasing = brush.tool.kinds[number - 7], False
        brush.changed()
    elif number <= len(brush.page):
        brush.choose(brush.page[number - 1].key)


def pick(editor: EditorScreen) -> None:
    """Choose a terrain or a region by name."""
    brush, campaign = editor.brush, editor.state.gm.campaign
    if isinstance(brush.tool, RegionTool):
        named = [(one.key, one.name, "") for one in brush.swatches]
    else:
        select_tool(editor, "terrain")
        line = partial(editor.state.gm.rules.terrain_line, editor.state.gm.scene)
        named = [(name, name, line(name)) for name in campaign.plays_as]
    items = [Item(name, detail, partial(brush.choose, key)) for key, name, detail in named]
    editor.app.show_dialog(Picker(f"Pick a {brush.tool.name}", items))


def pick_under_cursor(editor: EditorScreen) -> None:
    brush, state = editor.brush, editor.state
    if not isinstance(brush.tool, TerrainTool | RegionTool):
        select_tool(editor, "terrain")
    if not (key := brush.tool.under(state.gm.scene.true_map, state.cursor)):
        raise Refusal(f"This hex has no {brush.tool.name} to pick.")
    brush.choose(key)


def toggle_eraser(editor: EditorScreen) -> None:
    editor.brush.erasing = not editor.brush.erasing
    editor.brush.changed()


def paint(editor: EditorScreen) -> None:
    brush = editor.brush
    if brush.stroke or isinstance(brush.tool, LinkTool | KeyTool):
        toggle_pen(editor)
    else:
        brush.apply([editor.state.cursor], brush.erasing)


def toggle_pen(editor: EditorScreen) -> None:
    """Start a stroke or finish it. The key tool opens the hex's key instead."""
    brush = editor.brush
    if isinstance(brush.tool, KeyTool):
        editor.perform("key hex")
    elif brush.stroke:
        brush.finish_stroke()
    else:
        brush.start_stroke(editor.state.cursor)


def fill(editor: EditorScreen) -> None:
    brush, state = editor.brush, editor.state
    changes = brush.tool.fill(state.gm.scene.true_map, state.cursor, brush.erasing)
    state.store.edit(f"filling {brush.tool.name}", changes)


def erase(editor: EditorScreen) -> None:
    tool, state = editor.brush.tool, editor.state
    if isinstance(tool, KeyTool):
        editor.perform("remove key")
    else:
        state.store.edit(f"erasing {tool.name}", tool.erase(state.gm.scene.true_map, state.cursor))


def leave(editor: EditorScreen) -> None:
    """Drop the stroke, or close the editor if there is none."""
    if editor.brush.stroke:
        editor.brush.stroke = []
        editor.brush.changed()
    else:
        editor.close()
