"""The map in characters, as the app draws it."""

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.exporters.document import whose
from hexcrawl_tui.game.drawing.canvas import map_lines
from hexcrawl_tui.game.views.view import View


def map_text(view: View) -> str:
    head = one_line(view.title), one_line(f"{whose(view, 'map')}. {view.date}.")
    return "\n".join([*head, "", *map_lines(view.land), ""])
