"""The commands that work the brush."""

from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.editor.brush import PAGE
from hexcrawl_tui.screen.editor.screen import Editor
from hexcrawl_tui.screen.editor.tools import LinkTool, RegionTool, TerrainTool


def take(editor: Editor, name: str) -> None:
    """At first, the region in hand is the cursor's."""
    brush, state = editor.brush, editor.state
    tool = brush.tool = brush.tools[name]
    brush.choose(tool.chosen or tool.under(state.gm.scene.true_map, state.cursor) or "")


def next_tool(editor: Editor) -> None:
    names = list(editor.brush.tools)
    take(editor, names[(names.index(editor.brush.tool.name) + 1) % len(names)])


def turn(editor: Editor, way: int) -> None:
    brush = editor.brush
    if firsts := brush.swatches[::PAGE]:
        brush.choose(firsts[(brush.place // PAGE + way) % len(firsts)].key)


def digit(editor: Editor, number: int) -> None:
    brush, state = editor.brush, editor.state
    if isinstance(brush.tool, LinkTool) and number <= 6:
        neighbour = state.view.land.layout.neighbours(state.cursor)[number - 1]
        brush.apply([state.cursor, neighbour], brush.erasing)
        state.point(neighbour)
    elif number <= len(brush.page):
        brush.choose(brush.page[number - 1].key)


def pick(editor: Editor) -> None:
    brush, campaign = editor.brush, editor.state.gm.campaign
    if isinstance(brush.tool, RegionTool):
        named = [(one.key, one.name, "") for one in brush.swatches]
    else:
        take(editor, "terrain")
        line = partial(editor.state.gm.rules.terrain_line, editor.state.gm.scene)
        named = [(name, name, line(name)) for name in campaign.plays_as]
    items = [Item(name, detail, partial(brush.choose, key)) for key, name, detail in named]
    editor.app.push_screen(Picker(f"Pick a {brush.tool.name}", items))


def match(editor: Editor) -> None:
    brush, state = editor.brush, editor.state
    if not isinstance(brush.tool, TerrainTool | RegionTool):
        take(editor, "terrain")
    if not (key := brush.tool.under(state.gm.scene.true_map, state.cursor)):
        raise Refusal(f"This hex has no {brush.tool.name} to pick.")
    brush.choose(key)


def eraser(editor: Editor) -> None:
    editor.brush.erasing = not editor.brush.erasing
    editor.brush.changed()


def paint(editor: Editor) -> None:
    brush = editor.brush
    if brush.stroke or isinstance(brush.tool, LinkTool) or brush.tool.name == "key":
        pen(editor)
    else:
        brush.apply([editor.state.cursor], brush.erasing)


def pen(editor: Editor) -> None:
    brush = editor.brush
    if brush.tool.name == "key":
        editor.perform("key hex")
    elif brush.stroke:
        brush.lift()
    else:
        brush.put_down(editor.state.cursor)


def fill(editor: Editor) -> None:
    brush, state = editor.brush, editor.state
    changes = brush.tool.fill(state.gm.scene.true_map, state.cursor, brush.erasing)
    state.store.edit(f"filling {brush.tool.name}", changes)


def erase(editor: Editor) -> None:
    tool, state = editor.brush.tool, editor.state
    if tool.name == "key":
        editor.perform("remove key")
    else:
        state.store.edit(f"erasing {tool.name}", tool.wipe(state.gm.scene.true_map, state.cursor))


def leave(editor: Editor) -> None:
    if editor.brush.stroke:
        editor.brush.stroke = []
        editor.brush.changed()
    else:
        editor.close()
