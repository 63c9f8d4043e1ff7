"""Draws rivers, roads, trails, marked edges and the party's own trail."""

from collections.abc import Iterator
from itertools import pairwise
from math import copysign
from zlib import crc32

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.exporters.maps import chains
from hexcrawl_tui.files.exporters.svg.shapes import INK, PAPER, RED, centre, curve, group, xy
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.grid import LinkKind, link_name

# Each is a wide stroke under a narrow one.
_STROKES = {
    "river": ('stroke="#3d6f9c" stroke-width="4.6"', 'stroke="#9cc4e6" stroke-width="2.8"'),
    "road": (
        f'stroke="{PAPER}" stroke-opacity=".8" stroke-width="4.6"',
        'stroke="#6b4423" stroke-width="2" stroke-dasharray="6 3.5" stroke-linecap="butt"',
    ),
    "trail": (
        f'stroke="{PAPER}" stroke-opacity=".8" stroke-width="3.6"',
        'stroke="#6b4423" stroke-width="1.7" stroke-dasharray=".1 3.6"',
    ),
    "barrier": (
        f'stroke="{INK}" stroke-width="7" stroke-dasharray="1.3 3" stroke-linecap="butt"',
        f'stroke="{INK}" stroke-width="2.6"',
    ),
    "ford": (
        f'stroke="{PAPER}" stroke-width="8"',
        'stroke="#3d6f9c" stroke-width="5" stroke-dasharray="2 2.4" stroke-linecap="butt"',
    ),
    "bridge": (
        f'stroke="{INK}" stroke-width="9" stroke-linecap="butt"',
        f'stroke="{PAPER}" stroke-width="5" stroke-linecap="butt"',
    ),
    "party's trail": (
        f'stroke="{PAPER}" stroke-width="5" stroke-dasharray=".1 7"',
        f'stroke="{RED}" stroke-width="3.4" stroke-dasharray=".1 7"',
    ),
}
PARTY = -24 - 6j  # where in a hex the party stands, and so where its trail runs


def stroked(kind: str, paths: list[str]) -> str:
    parts = [f'<path d="{path}"/>' for path in paths]
    return "\n".join(group(f'fill="none" {stroke}', parts) for stroke in _STROKES[kind]).strip()


def rivers(land: LandView) -> str:
    return stroked("river", list(_curves(land, "rivers", offset=8 + 9j, wander=7)))


def roads(land: LandView) -> str:
    return stroked("road", list(_curves(land, "roads", offset=2j, wander=1.5)))


def trails(land: LandView) -> str:
    return stroked("trail", list(_curves(land, "trails", offset=2j, wander=3)))


def edges(land: LandView, kind: LinkKind) -> str:
    """Draw a barrier along the face between two hexes, and a ford or a bridge across it."""
    paths = []
    for a, b in land.links(kind):
        start, end = centre(land.layout, a), centre(land.layout, b)
        across = (end - start) / abs(end - start)
        middle, half = (start + end) / 2, across * (20j if kind == "barriers" else 8)
        paths.append(f"M{xy(middle - half)}L{xy(middle + half)}")
    return stroked(link_name(kind), paths)


def _curves(land: LandView, kind: LinkKind, offset: complex, wander: float) -> Iterator[str]:
    """Yield the paths of roads or rivers. `offset` lets both be seen where they run together."""

    links = list(land.links(kind))
    at = {
        hex: centre(land.layout, hex) + offset + _wobble(hex) * wander / 2
        for hex in {hex for link in links for hex in link}
    }

    mapped = {hex for hex in at if (tile := land.tile(hex)) and tile.links(kind)}
    for chain in chains(links):
        # A line into a hex that is not mapped stops at the edge.
        points = [at[chain[0]]] if chain[0] in mapped else []
        for a, b in pairwise(chain):
            along = at[b] - at[a]
            bend = along / abs(along) * 1j * copysign(wander * 0.8, _wobble(a + b).real)
            points.append(at[a] + along / 2 + bend)
            if b in mapped:
                points.append(at[b])
            else:
                yield curve(points)
                points = []
        if points:
            yield curve(points)


def _wobble(name: str) -> complex:
    """Give a shift of up to 1 each way, which is the same in every export."""
    across, down = divmod(crc32(name.encode()) % 441, 21)
    return complex(across - 10, down - 10) / 10


def party_trail(land: LandView) -> str:
    """Draw the trail, broken wherever the party, or its reckoning, jumped."""
    runs: list[list[Hex]] = []
    for hex in land.trail:
        if runs and hex in land.layout.neighbours(runs[-1][-1]):
            runs[-1].append(hex)
        else:
            runs.append([hex])
    lines = ([centre(land.layout, hex) + PARTY for hex in run] for run in runs if len(run) > 1)
    return stroked("party's trail", [curve(points) for points in lines])
