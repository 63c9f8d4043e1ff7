"""Draws the map as an SVG picture to print. It needs no outside fonts, images or styles."""

from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex, position
from hexcrawl_tui.basics.text import one_line, slug
from hexcrawl_tui.files.exporters.svg import lines, margin, shapes
from hexcrawl_tui.files.exporters.svg.names import Box, Names
from hexcrawl_tui.files.exporters.svg.shapes import INK, PAPER, RED, at, centre, group, number
from hexcrawl_tui.files.exporters.svg.terrain import TerrainLayer
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.grid import EDGE_KINDS, link_name

_PAGE = 186, 255  # millimetres that can be printed on both A4 and Letter
_LEAST_SCALE, _POSTER = 0.15, 1189  # millimetres to a unit, and the long side of A0
_MARK_OFFSETS = {  # where in its hex each mark stands
    "settlement": 0j, "place found": 27 - 9j, "not yet found": 27 + 2j, "left behind": -26 + 8j,
    "bound for": lines.PARTY, "where it thinks it is": lines.PARTY, "the party": lines.PARTY,
}  # fmt: skip


class MapDrawing(NamedTuple):
    """The map's markup, without a page around it."""

    definitions: list[str]
    layers: list[str]
    extent: Box
    samples: list[margin.LegendItem]


def map_svg(
    view: View, links: Mapping[Hex, str] = {}, titled: bool = True, land: LandView | None = None
) -> str:
    """Draw the map, or a part of its `land`. `links` gives hexes an anchor to lead to."""
    return _page(view, titled, *map_drawing(land or view.land, links))


def map_drawing(land: LandView, links: Mapping[Hex, str] = {}) -> MapDrawing:
    ground = TerrainLayer(land)
    marks = _marks(ground)
    ways = {
        "river": lines.rivers(land),
        "road": lines.roads(land),
        "trail": lines.trails(land),
        **{link_name(kind): lines.edges(land, kind) for kind in EDGE_KINDS},
        "party's trail": lines.party_trail(land),
    }
    here = shapes.outline(ground.layout, centre(ground.layout, land.here), 0.97)
    layers = [
        *ground.terrain(water=False),
        ways["river"],
        *ground.terrain(water=True),
        ground.shores(),
        *ground.fog(),
        *(ways[way] for way in ("trail", "road", "barrier", "ford", "bridge")),
        f'<path d="{here}" fill="none" stroke="{RED}" stroke-width="2"/>',
        ways["party's trail"],
        ground.numbers(),
        *(shapes.uses(slug(mark), points) for mark, points in marks.items()),
        _names(ground, marks),
        *_links(ground, links),
    ]
    definitions = [
        *ground.definitions(),
        *(f'<g id="{slug(mark)}">{shapes.symbols("mark")[mark]}</g>' for mark in marks),
    ]
    samples = list(margin.legend_items(ground, [way for way in ways if ways[way]], list(marks)))
    more = filter(None, (*ground.frontier, *land.left_behind, land.believed, land.goal, land.here))
    extent = _extent([*ground.outermost(), *(centre(land.layout, hex) for hex in more)])
    if not ground.detailed:  # One hex is too small to find.
        radius, middle = (extent.right - extent.left) / 70, centre(land.layout, land.here)
        layers.append(
            f'<circle cx="{number(middle.real)}" cy="{number(middle.imag)}" r="{number(radius)}" '
            f'fill="none" stroke="{RED}" stroke-width="{number(radius / 6)}"/>'
        )
    return MapDrawing(definitions, list(filter(None, layers)), extent, samples)


def _marks(ground: TerrainLayer) -> dict[str, list[complex]]:
    """List the points at which each kind of mark is drawn."""
    land, tiles = ground.land, ground.tiles.items()
    hexes: dict[str, list[Hex]] = {
        "settlement": [hex for hex, tile in tiles if tile.settlement],
        "place found": [hex for hex, tile in tiles if tile.found],
        "not yet found": [hex for hex, tile in tiles if tile.unfound],
        "left behind": sorted(filter(None, land.left_behind)),
        "bound for": [land.goal] if land.goal else [],
        "where it thinks it is": [land.believed] if land.believed != land.here else [],
        "the party": [land.here],
    }
    return {
        mark: [centre(land.layout, hex) + _MARK_OFFSETS[mark] for hex in marked]
        for mark, marked in hexes.items()
        if marked
    }


def _names(ground: TerrainLayer, marks: dict[str, list[complex]]) -> str:
    """Draw the hexes' names. Settlements have the first choice of room."""
    names = Names()
    named = [hex for hex, tile in ground.tiles.items() if tile.name]
    for near in {other for hex in named for other in ground.layout.around(*position(hex))}:
        names.keep_clear(Box.around(shapes.middle(ground.layout, *near) - 27j, 22, 7))
    for mark, points in marks.items():
        size = 8 if "found" in mark else 18
        for point in points:
            names.keep_clear(Box.around(point, size, size))
    centres = {hex: centre(ground.layout, hex) for hex in named}
    for middle in centres.values():
        names.reserve(middle)
    named.sort(key=lambda hex: not ground.tiles[hex].settlement)
    for hex in named:
        names.place(ground.tiles[hex].name, centres[hex], ground.tiles[hex].settlement)
    return names.markup()


def _links(ground: TerrainLayer, links: Mapping[Hex, str]) -> Iterator[str]:
    for hex, anchor in links.items():
        shape = shapes.outline(ground.layout, centre(ground.layout, hex))
        yield f'<a href="#{escape(anchor)}"><path d="{shape}" fill-opacity="0"/></a>'


def _extent(points: list[complex]) -> Box:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return Box(min(xs) - 40, min(ys) - 40, max(xs) + 40, max(ys) + 40)


def _page(
    view: View,
    titled: bool,
    definitions: list[str],
    layers: list[str],
    extent: Box,
    samples: list[margin.LegendItem],
) -> str:
    """Put the map, title and legend on a page. The map is scaled to `margin.WIDTH`."""
    across, down = extent.right - extent.left, extent.bottom - extent.top
    scale = min((margin.WIDTH - 48) / across, 1.5, 2 * margin.WIDTH / down)
    top = 14 + (margin.TITLE_HEIGHT if titled else 8)
    shift = (
        complex((margin.WIDTH - across * scale) / 2, top) - complex(extent.left, extent.top) * scale
    )
    legend, legend_height = margin.legend(samples, view.voice.name)
    bottom = top + down * scale + 10
    width, height = margin.WIDTH, round(bottom + legend_height)
    millimetres = _millimetres(width, height, scale)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{number(width * millimetres)}mm" height="{number(height * millimetres)}mm" '
            f'font-family="{shapes.FONT}" text-anchor="middle" fill="{INK}" stroke-width="1.2" '
            'stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{escape(one_line(view.title))}</title>",
            f"<defs>{''.join(definitions)}</defs>",
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
            *(
                f'<rect {at(inset * (1 + 1j))} width="{width - 2 * inset}" '
                f'height="{height - 2 * inset}" fill="none" stroke="{INK}" stroke-width="{pen}"/>'
                for inset, pen in ((6, 1.6), (10, 0.5))
            ),
            margin.title(view) if titled else "",
            f'<g transform="translate({shapes.xy(shift)}) scale({scale:.6g})">',
            *layers,
            "</g>",
            group(f'class="legend" transform="translate({shapes.xy(bottom * 1j)})"', [legend]),
            "</svg>\n",
        ]
    )


def _millimetres(width: int, height: int, scale: float) -> float:
    """Give the printed size of a unit: for one page if names can be read there, or a poster."""
    on_a_page = min(min(_PAGE) / min(width, height), max(_PAGE) / max(width, height))
    return max(on_a_page, min(_LEAST_SCALE / scale, _POSTER / max(width, height)))
