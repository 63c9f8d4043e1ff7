"""Draws the road that the party took, for the journal."""

from collections.abc import Iterable
from itertools import groupby

from rich.cells import cell_len

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.exporters.handout import Block, Drawing, Paragraph
from hexcrawl_tui.files.exporters.markup import WIDTH
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.journal import Entry

MOST_STEPS = 400  # of the road, the latest. More could not be followed on one page.
_TEXT_MAP = 12  # hexes each way, above which a map in characters is not tried


def road_of(entries: Iterable[Entry]) -> list[Hex]:
    """List the hexes that the party passed through. A note may be about any hex, so is no guide."""
    stood = (one.at for one in entries if one.kind in ("day", "move"))
    return [hex for hex, _ in groupby(stood)][-MOST_STEPS:]


def road_svg(view: View, road: list[Hex]) -> str:
    """Draw the road, with the land beside it."""
    from hexcrawl_tui.files.exporters.svg import map_svg

    land = view.land
    beside = {hex for step in road for hex in land.layout.neighbours(step)}
    part = land.only(filter(land.terrain, beside.union(road)))
    part.trail = road
    return map_svg(view, titled=False, land=part)


def road_in_words(view: View, road: list[Hex]) -> Block:
    tiles = filter(None, map(view.land.tile, road))
    places = [name for name, _ in groupby(tile.name for tile in tiles if tile.name)]
    start, end = view.land.label(road[0]), view.land.label(road[-1])
    by_way = f", by way of {' – '.join(places)}" if places else ""
    return Paragraph(f"From {start} to {end}{by_way}.")


def text_map(view: View) -> list[Block]:
    """Draw the map in characters, if it fits a page."""
    from hexcrawl_tui.game.drawing.text import map_lines

    left, top, right, bottom = view.land.bounds
    if max(right - left, bottom - top) >= _TEXT_MAP:
        return []
    lines = list(map_lines(view.land))
    return [Drawing(lines)] if max(map(cell_len, lines)) <= WIDTH else []
