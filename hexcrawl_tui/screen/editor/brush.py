"""The tool in hand, and the stroke that it is making."""

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.screen.editor.tools import LinkTool, RegionTool, Swatch, TerrainTool, Tool
from hexcrawl_tui.screen.state import ScreenState

PAGE = 9  # swatches, one for each digit but the eraser's


class Brush:
    """A stroke is only shown until the pen is lifted. Then it is one edit, and one undo."""

    def __init__(self, state: ScreenState) -> None:
        self.state = state
        tools = TerrainTool(), RegionTool(), LinkTool("roads"), LinkTool("rivers"), Tool()
        self.tools = {tool.name: tool for tool in tools}
        self.tool: Tool = tools[0]
        self.erasing = False
        self.stroke: list[Hex] = []
        self.rubbing = False  # The stroke erases.
        self._listed: tuple[object, Tool | None, list[Swatch]] = None, None, []

    @property
    def gm(self) -> GMView:
        """Unlike the desk's, it is not refused when a peek ends and the editor is still closing."""
        return self.state.store.gm_view

    @property
    def swatches(self) -> list[Swatch]:
        """If the chosen one has gone, as it may by an undo, the first is chosen."""
        campaign, tool = self.gm.campaign, self.tool
        if self._listed[0] is not campaign or self._listed[1] is not tool:
            self._listed = campaign, tool, (swatches := tool.swatches(campaign))
            if all(one.key != tool.chosen for one in swatches):
                tool.chosen = swatches[0].key if swatches else ""
        return self._listed[2]

    @property
    def place(self) -> int:
        """Of the chosen swatch."""
        return next((n for n, one in enumerate(self.swatches) if one.key == self.tool.chosen), 0)

    @property
    def page(self) -> list[Swatch]:
        first = self.place - self.place % PAGE
        return self.swatches[first : first + PAGE]

    def choose(self, key: str) -> None:
        self.tool.chosen, self.erasing, self._listed = key, False, (None, None, [])
        self.changed()

    def changed(self) -> None:
        """Clear the notice. The new entry redraws the editor's panels, which are bound to it."""
        self.state.say("")

    def put_down(self, hex: Hex, erasing: bool = False) -> None:
        self.stroke, self.rubbing = [hex], erasing or self.erasing
        self.changed()

    def follow(self) -> None:
        """Draw on to the cursor. A road or a river is shortened by going back along it."""
        stroke, cursor = self.stroke, self.state.cursor
        if stroke and isinstance(self.tool, LinkTool) and stroke[-2:-1] == [cursor]:
            stroke.pop()
        elif stroke:
            stroke += self.state.view.land.layout.line(stroke[-1], cursor)[1:]

    def lift(self) -> None:
        hexes, self.stroke = self.stroke, []
        if hexes:
            before = self.state.view
            try:
                self.apply(hexes, self.rubbing)
            finally:
                if self.state.view is before:  # No edit has wiped the stroke off the screen.
                    self.changed()

    def apply(self, hexes: list[Hex], erasing: bool) -> None:
        changes = self.tool.stroke(self.gm.scene.true_map, hexes, erasing)
        self.state.store.edit(f"{'erasing' if erasing else 'drawing'} {self.tool.name}", changes)
