"""The whole map as plain text."""

from collections.abc import Iterator

from hexcrawl_tui.game.drawing.canvas import Canvas
from hexcrawl_tui.game.drawing.marks import legend, marks
from hexcrawl_tui.game.drawing.shapes import SHAPES
from hexcrawl_tui.game.drawing.sprites import pattern
from hexcrawl_tui.game.views.land import LandView


def map_lines(land: LandView) -> Iterator[str]:
    """With its legend."""
    shape, bounds = SHAPES[land.layout.orientation][1], land.bounds
    canvas, (across, down) = Canvas(land, shape, marks(land)), shape.step
    left, width = (bounds.left - 1) * across, (bounds.right - bounds.left + 4) * across
    lines = []
    for y in range((bounds.top - 1) * down, (bounds.bottom + 3) * down):
        start, pieces = canvas.line(y, left, width)
        text = "".join(text for runs in pieces for text, _ in runs)[left - start :].rstrip()
        lines += [text] * bool(text)
    margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    yield from (line[margin:] for line in lines)
    yield ""
    yield from (f"{mark.text:6} {meaning}" for mark, meaning in legend(land))
    for terrain in sorted(filter(None, set(map(land.terrain, land.hexes())))):
        yield f"{(pattern(land.look(terrain)) * 6)[:6]} {terrain}"
