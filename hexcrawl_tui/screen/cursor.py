"""Moving over the map."""

from hexcrawl_tui.basics.hexes import hex_at, position
from hexcrawl_tui.screen.commands import ViewScreen
from hexcrawl_tui.screen.panels.map import WHOLE, MapPanel

BEYOND = 12  # hexes past the map's edge that the cursor can reach


def move(screen: ViewScreen, across: int, down: int) -> None:
    state = screen.state
    (column, row), bounds = position(state.cursor), state.view.land.bounds
    beyond = BEYOND * (10 if state.players else 1)
    column = min(max(column + across, bounds.left - beyond), bounds.right + beyond)
    row = min(max(row + down, bounds.top - beyond), bounds.bottom + beyond)
    state.point(hex_at(column, row))


def to_party(screen: ViewScreen) -> None:
    screen.state.point(screen.state.view.land.here)


def zoom(screen: ViewScreen, step: int) -> None:
    screen.query_one(MapPanel).zoom(screen.state.zoom + step)


def overview(screen: ViewScreen) -> None:
    screen.query_one(MapPanel).zoom(1 if screen.state.zoom == WHOLE else WHOLE)
