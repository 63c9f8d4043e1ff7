"""Draws what lies around the map: its title above, and its legend and compass below."""

from collections.abc import Iterator
from textwrap import shorten

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.exporters.handout import whose
from hexcrawl_tui.files.exporters.svg.lines import stroked
from hexcrawl_tui.files.exporters.svg.shapes import PAPER, SOFT, outline, symbols, text, width, xy
from hexcrawl_tui.files.exporters.svg.terrain import TerrainLayer
from hexcrawl_tui.game.views.view import View

WIDTH = 760  # The margin is laid out to this measure, and then scaled to the map.
TITLE_HEIGHT, _ROW = 66, 32
_SIDE, _COMPASS = 24, 70
LegendItem = tuple[str, str]  # a sample in SVG, and what it means


def title(view: View) -> str:
    words = one_line(view.title)
    words = words if len(words) <= 90 else f"{words[:89]}…"
    size = min(30, 30 * (WIDTH - 4 * _SIDE) / (width(words, 30) + 1))
    miles = getattr(view.house, "hex_miles", None)  # Only some rule sets have a scale.
    facts = f"{whose(view, 'map')}. {one_line(view.date)[:70]}."
    if miles:
        facts += f" A hex is {miles} miles."
    return text(WIDTH / 2 + 42j, words, f'font-size="{size:.0f}"') + text(
        WIDTH / 2 + 61j, facts, f'font-size="11" font-style="italic" fill="{SOFT}"'
    )


def legend_items(ground: TerrainLayer, ways: list[str], marks: list[str]) -> Iterator[LegendItem]:
    """Yield a sample of each thing that is on this map."""
    tile = f'<path d="{outline(ground.layout, 0)}" stroke="{SOFT}" stroke-width="1.5" fill='
    for terrain, id in ground.ids.items():
        sample = f'{tile}"{ground.fill(terrain)}"/><use href="#{id}" transform="scale(1.25)"/>'
        yield f'<g transform="scale(.37)">{sample}</g>', terrain
    if ground.only_seen:
        yield f'<g transform="scale(.37)">{tile}"{PAPER}"/></g>', "pale: only seen"
    yield from ((stroked(way, ["M-14 3q7-9 14-3t14-3"]), way) for way in ways)
    for mark in marks:
        scale = 0.75 if mark == "settlement" else 1
        yield f'<g transform="scale({scale})">{symbols("mark")[mark]}</g>', mark


def legend(samples: list[LegendItem], hero: str = "") -> tuple[str, int]:
    """Draw the legend, naming any lone `hero`, and the compass. Returns them and their height."""
    names = {"the party": hero, "party's trail": "the way taken"} if hero else {}
    columns, parts = 5, []
    rows = max(-(-len(samples) // columns), 2)
    pitch = (WIDTH - 2 * _SIDE - _COMPASS) / columns
    for number, (sample, meaning) in enumerate(samples):
        meaning = names.get(meaning, meaning)
        row, column = divmod(number, columns)
        place = complex(_SIDE + 20 + column * pitch, 26 + row * _ROW)
        words = shorten(one_line(meaning), 22, placeholder="") or one_line(meaning)[:18]
        caption = text(22 + 3.5j, words, 'font-size="10.5" text-anchor="start"')
        parts.append(f'<g transform="translate({xy(place)})">{sample}{caption}</g>')
    compass = complex(WIDTH - _SIDE - _COMPASS / 2, 16 + rows * _ROW / 2)
    parts.append(f'<g transform="translate({xy(compass)})">{symbols("margin")["compass"]}</g>')
    rule = f'<path d="M{_SIDE} 2H{WIDTH - _SIDE}" stroke="{SOFT}" stroke-width=".6"/>'
    return "\n".join([rule, *parts]), rows * _ROW + 30
