"""The measures, colours and SVG shapes that the map is drawn with. A point is x + yj."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from pathlib import Path

import rtoml
from rich.color import Color, ColorParseError, blend_rgb

from hexcrawl_tui.basics.hexes import Hex, Layout, position

PAPER, INK, SOFT, RED = "#fbf7ec", "#2d2419", "#6b5d49", "#b3261e"
FONT = "Palatino, 'Palatino Linotype', 'Times New Roman', 'Liberation Serif', serif"
_HALO = f'stroke="{PAPER}" stroke-opacity=".85" stroke-width="2.4"'
_BEZIER = "C%.1f %.1f %.1f %.1f %.1f %.1f"
STEP, ACROSS = 60, 70  # between lines of hexes, and along one; near enough regular, and whole
# Clockwise, so that a face runs from the corner of its number to the next.
_CORNERS = {
    "flat": (-20 - 35j, 20 - 35j, 40 + 0j, 20 + 35j, -20 + 35j, -40 + 0j),
    "pointy": (-40j, 35 - 20j, 35 + 20j, 40j, -35 + 20j, -35 - 20j),
}


def centre(layout: Layout, hex: Hex) -> complex:
    """Give the middle of a hex, with y growing down the page."""
    return middle(layout, *position(hex))


def middle(layout: Layout, column: int, row: int) -> complex:
    if layout.orientation == "flat":
        return complex(column * STEP, (row + 0.5 if layout.is_shifted(column) else row) * ACROSS)
    return complex((column + 0.5 if layout.is_shifted(row) else column) * ACROSS, row * STEP)


def corners(layout: Layout) -> tuple[complex, ...]:
    return _CORNERS[layout.orientation]


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}".replace(".0", "")


def at(point: complex) -> str:
    return f'x="{point.real:.1f}" y="{point.imag:.1f}"'.replace(".0", "")


def uses(id: str, points: Iterable[complex]) -> str:
    """Draw a definition at each of some points."""
    return "\n".join([f'<use href="#{id}" {at(point)}/>' for point in points])


def outline(layout: Layout, point: complex, scale: float = 1) -> str:
    return f"M{xy(point + corners(layout)[0] * scale)}{_sides(layout, scale)}"


def outlines(layout: Layout, row: int, columns: Iterable[int]) -> list[str]:
    """Give the `outline` of many hexes of a row. Their coordinates are whole numbers."""
    even, odd = (middle(layout, column, row) + corners(layout)[0] for column in (0, 1))
    left, step = int(even.real), int(odd.real - even.real)
    ends = [f" {int(corner.imag)}{_sides(layout, 1)}" for corner in (even, odd)]
    return [f"M{left + column * step}{ends[column % 2]}" for column in columns]


@cache
def _sides(layout: Layout, scale: float) -> str:
    points = corners(layout)
    return f"l{' '.join(xy((points[n + 1] - points[n]) * scale) for n in range(5))}z"


def curve(points: Sequence[complex]) -> str:
    """Make a smooth path through every point, so that lines which share one meet there."""
    padded, parts = [points[0], *points, points[-1]], [f"M{xy(points[0])}"]
    for before, start, end, after in zip(padded, points, padded[2:], padded[3:], strict=False):
        a, b = start + (end - before) / 5, end - (after - start) / 5
        parts.append(_BEZIER % (a.real, a.imag, b.real, b.imag, end.real, end.imag))
    return "".join(parts).replace(".0", "")


def blend(colour: str, towards: str, share: float) -> str:
    """Mix a colour, which may be any that a terminal knows, with another. Gives #rrggbb."""
    try:
        start = Color.parse(colour).get_truecolor()
    except ColorParseError:
        start = Color.parse(SOFT).get_truecolor()
    return blend_rgb(start, Color.parse(towards).get_truecolor(), share).hex


@cache
def symbols(kind: str) -> dict[str, str]:
    found: dict[str, str] = rtoml.load(Path(__file__).with_name("symbols.toml"))[kind]
    return found


def text(point: complex, words: str, attributes: str = "") -> str:
    opening = f"text {at(point)} {attributes}".rstrip()
    return f"<{opening}>{escape(words, False)}</text>"


def group(attributes: str, parts: Sequence[str]) -> str:
    return "\n".join([f"<g {attributes}>", *parts, "</g>"]) if parts else ""


def haloed(id: str, parts: Sequence[str]) -> str:
    """Draw text over a pale outline of itself. Not every renderer knows `paint-order`."""
    halo = f'<use href="#{id}" {_HALO}/>\n'
    return halo + group(f'id="{id}" class="{id}"', parts) if parts else ""


def width(words: str, size: float) -> float:
    """Estimate the width of text generously, as the reader's own serif font will be used."""
    return size * _ems(words)


@lru_cache(maxsize=64)
def _ems(words: str) -> float:
    narrow = len(re.findall(r"[ijlftrI .,:;'’!()-]", words))
    wide = len(re.findall(r"[A-HJ-Zmw]", words))
    wide += 2 * len(re.findall(r"[MW\u2e80-\U0010ffff]", words))
    return 0.53 * len(words) - 0.2 * narrow + 0.24 * wide
