"""Worldographer's roads and rivers, which are drawings, turned into links between hexes."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, one_line
from hexcrawl_tui.files.importers.maps.draft import Draft
from hexcrawl_tui.files.importers.maps.start import Position
from hexcrawl_tui.files.importers.maps.vocabulary import Link, is_blue, meaning
from hexcrawl_tui.files.importers.maps.worldographer_canvas import HEX, Canvas, point
from hexcrawl_tui.files.importers.result import some

MAX_HEXES = 100_000  # the length of all roads and rivers together
_STRIDE = 30  # so far below a hex's side that the next sample is in this hex or a neighbour
_NUDGE = 3 + 3j  # keeps a river that follows hex edges to one bank


class Curve(NamedTuple):
    """A cubic Bezier curve. A straight line has its controls at its thirds."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex

    @property
    def reach(self) -> float:
        """A length such that equal steps of time never cover more than their share of it."""
        return 3 * max(abs(b - a) for a, b in pairwise(self))

    def samples(self) -> Iterator[complex]:
        a, b, c, d = self
        steps = int(self.reach // _STRIDE) + 1
        for step in range(steps + 1):
            t, u = step / steps, 1 - step / steps
            yield u**3 * a + 3 * u * t * (u * b + t * c) + t**3 * d


def read_shapes(root: Element, canvas: Canvas, draft: Draft) -> None:
    ways: list[tuple[Link, bool, list[Curve]]] = []
    others, guessed = Counter[str](), 0
    for shape in root.iterfind("shapes/shape"):
        tags = one_line(shape.get("tags", ""))
        link = meaning(tags).link if tags else "river" if _is_blue(shape) else None
        if shape.get("currentShapeViewLevel", canvas.level) != canvas.level:
            canvas.elsewhere["shape"] += 1
        elif link and shape.get("type") != "Polygon":
            ways.append((link, canvas.is_secret(shape), list(_curves(shape))))
            guessed += not tags
        else:
            others[
                f"{tags or 'untagged'} {'area' if shape.get('type') == 'Polygon' else 'line'}"
            ] += 1
    if sum(curve.reach for *_, curves in ways for curve in curves) > MAX_HEXES * HEX:
        raise Refusal(
            f"Its roads and rivers are over {MAX_HEXES:,} hexes long, which is the limit."
        )
    short = sum(not _lay(link, secret, curves, canvas, draft) for link, secret, curves in ways)
    report = draft.report
    if guessed:
        report.assumed.append(f"A blue line with no tag is a river ({guessed} in all).")
    if any(secret for _, secret, _ in ways):
        report.assumed.append("GM-only roads and rivers are GM notes, as players would see a link.")
    if short:
        report.left_out.append(f"{count(short, 'road or river stroke')} joining no two hexes.")
    if others:
        shapes = some(count(number, kind) for kind, number in others.items())
        report.left_out.append(f'Shapes that are not lines tagged "road" or "river": {shapes}.')


def _lay(link: Link, secret: bool, curves: list[Curve], canvas: Canvas, draft: Draft) -> bool:
    """Adds one shape. False if it never crosses a hex's edge on the map."""
    steps = [
        step
        for curve in curves
        for step in pairwise(_hexes(curve, canvas))
        if any(map(canvas.holds, step))
    ]
    for a, b in steps:
        if not secret:
            draft.join(link, (a, b))
            continue
        for here, there in ((a, b), (b, a)):
            if canvas.holds(here):
                draft.places[here].notes.append(f"A GM-only {link} leads to {draft.label(there)}.")
    return bool(steps)


def _hexes(curve: Curve, canvas: Canvas) -> Iterator[Position]:
    return (at for at, _ in groupby(canvas.nearest(spot + _NUDGE) for spot in curve.samples()))


def _curves(shape: Element) -> Iterator[Curve]:
    for before, after in pairwise(shape.iterfind("p")):
        start, end = point(before), point(after)
        if after.get("type") == "c":
            yield Curve(start, point(after, "cx1", "cy1"), point(after, "cx2", "cy2"), end)
        elif after.get("type") != "m":
            yield Curve(start, (2 * start + end) / 3, (start + 2 * end) / 3, end)


def _is_blue(shape: Element) -> bool:
    try:
        return is_blue(*map(float, shape.get("strokeColor", "").split(",")[:3]))
    except (ValueError, TypeError, ZeroDivisionError):
        return False
