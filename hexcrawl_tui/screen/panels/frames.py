"""Containers for panels. Textual paints a container beneath its children at every update, so
these paint nothing but a ready-made blank."""

from typing import TYPE_CHECKING

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl


def blank(app: "Hexcrawl", crop: Region) -> list[Strip]:
    return [Strip.blank(crop.width, app.paint.style("text"))] * crop.height


class Column(Widget):
    DEFAULT_CSS = "Column { width: 1fr; height: 1fr; layout: vertical; overflow: hidden; }"
    app: "Hexcrawl"

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank(self.app, crop)


class Row(Column):
    DEFAULT_CSS = "Row { layout: horizontal; }"
