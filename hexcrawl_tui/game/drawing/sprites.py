"""Draws one hex: its outline, its lines, its marks, and its terrain's motif in what is left."""

from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from hexcrawl_tui.game.drawing.curves import curve
from hexcrawl_tui.game.drawing.shapes import INSIDE, Cell, Shape, face
from hexcrawl_tui.world.grid import LinkKind
from hexcrawl_tui.world.specs import Terrain

if TYPE_CHECKING:  # The start screen must not wait for the rules.
    from hexcrawl_tui.game.drawing.marks import Mark

MOTIF_WIDTH = 3
SLOT = "\0"  # stands in for each character of a label
NEVER = 1000  # the cost of hiding what must not be hidden
_LINE_ROLES: dict[LinkKind, str] = {"rivers": "river", "trails": "track", "roads": "road"}
_COSTS = {"terrain": 0, "edge": 0, "border": 1, "label": 4, "river": 3, "track": 4, "road": 4}


class Ink(NamedTuple):
    """How a piece of text is to be coloured. The screen turns it into a style."""

    role: str  # "terrain", "edge", "border", "label", a line's or a mark's
    background: str = ""  # the terrain's colour
    fog: int = 0
    cursor: bool = False


Runs = tuple[tuple[str, Ink], ...]  # a line of text, in pieces of one ink each


class HexPicture(NamedTuple):
    """Everything but its label that decides how a hex is drawn."""

    motif: str = ""
    colour: str = ""
    fog: int = 0
    outline: tuple[str, ...] = ()  # the faces that are drawn
    borders: tuple[str, ...] = ()  # and those that stand out
    edges: "tuple[tuple[str, Mark], ...]" = ()  # and those that are barred, forded or bridged
    lines: tuple[tuple[LinkKind, tuple[str, ...]], ...] = ()  # the topmost last
    braille: bool = False
    calls: bool = False  # Roads go to the middle, and do not sweep past it.
    feature: "Mark | None" = None
    mark: "Mark | None" = None
    cursor: bool = False


class Sprite(NamedTuple):
    rows: tuple[Runs, ...]
    costs: dict[Cell, int]  # of hiding a cell under a name
    label_line: int | None


def motif(terrain: Terrain) -> str:
    """Give the start of a terrain's glyph, in characters that are one cell wide."""
    narrow = "".join(c for c in terrain.glyph[:20] if c.isprintable() and cell_len(c) == 1)
    return narrow.strip()[:MOTIF_WIDTH].strip()


def brief(motif: str) -> str:
    """Cut a motif to one character, other than a stroke that would pass for a road's."""
    return (motif.strip("/\\|") or motif)[:1]


def swatch(terrain: Terrain) -> tuple[str, str]:
    """Give the text and the role that show a terrain in a legend or a palette."""
    return motif(terrain).center(MOTIF_WIDTH), f"={terrain.colour}"


def sprite(shape: Shape, picture: HexPicture, label: str) -> Sprite:
    """Draw a hex. Most differ only in their labels, so the rest is cached and the label put in."""
    drawn = unlabelled(shape, picture, len(label))
    if (y := drawn.label_line) is None:
        return drawn
    rows, slots = list(drawn.rows), SLOT * len(label)
    rows[y] = tuple([(text.replace(slots, label), ink) for text, ink in rows[y]])
    return Sprite(tuple(rows), drawn.costs, y)


@lru_cache(maxsize=8192)
def unlabelled(shape: Shape, picture: HexPicture, size: int) -> Sprite:
    """Draw a hex with `size` slots for its label."""
    cells = dict(_outline(shape, picture.outline, picture.borders))
    for kind, bearings in picture.lines:
        line = curve(shape, kind, bearings, picture.calls and kind != "rivers", picture.braille)
        cells.update({cell: (text, _LINE_ROLES[kind]) for cell, text in line.items()})
    for bearing, edge in picture.edges:
        cells.update(dict.fromkeys(face(shape, bearing), edge[:2]))

    def write(text: str, role: str, x: int, y: int) -> None:
        cells.update({(x + n, y): (character, role) for n, character in enumerate(text)})

    if (top := shape.label_line(size) if size else None) is not None:
        room = shape.inside(top)
        write(SLOT * size, "label", room.start + (len(room) - size) // 2, top)
    (x, y), feature, mark = shape.middle, picture.feature, picture.mark
    if feature:
        write(feature.text, feature.role, x, y)
    if mark:
        beside = mark.weak and feature
        write(mark.text, mark.role, x - 1 if beside else x - len(mark.text) // 2, y)
    costs = {cell: cost for cell, (_, role) in cells.items() if (cost := _COSTS.get(role, NEVER))}
    for text, x, y in _motif_places(shape, picture.motif):
        if not any((x + n, y) in costs for n in range(-1, len(text) + 1)):
            write(text, "terrain", x, y)
            break
    rows = tuple(
        tuple(
            (
                "".join(text for text, _ in run),
                Ink(role, picture.colour, picture.fog, picture.cursor),
            )
            for role, run in groupby(
                (cells[x, y] for x in range(len(row)) if row[x] != " "), key=lambda cell: cell[1]
            )
        )
        for y, row in enumerate(shape.rows)
    )
    if picture.cursor:  # Names stay still as the cursor and its label move.
        costs = unlabelled(shape, picture._replace(cursor=False), 0).costs
    return Sprite(rows, costs, top)


@lru_cache(maxsize=256)
def _outline(
    shape: Shape, drawn: tuple[str, ...], borders: tuple[str, ...]
) -> dict[Cell, tuple[str, str]]:
    """Give the text and the role of each cell of an empty hex."""
    cells = {}
    for y, row in enumerate(shape.rows):
        for x, character in enumerate(row):
            if character in (INSIDE, " "):
                cells[x, y] = " ", "terrain"
            elif (side := shape.side(x, y)) in borders:
                cells[x, y] = character, "border"
            else:
                cells[x, y] = character if side in drawn else " ", "edge"
    return cells


@lru_cache(maxsize=256)
def _motif_places(shape: Shape, motif: str) -> list[tuple[str, int, int]]:
    """List where a motif can go, the best first. Where room is short, one character does."""
    x, y = shape.middle
    places = [
        (text, start, line)
        for text in {brief(motif), motif if shape.outlined else brief(motif)}
        for line, row in enumerate(shape.rows)
        for start in range(len(row))
        if row.startswith(INSIDE * len(text), start)
    ]

    def distance(place: tuple[str, int, int]) -> tuple[float, int]:
        text, start, line = place
        cut = len(motif) - len(text)
        return abs(start + len(text) // 2 - x) + abs(line - y + 0.9) + cut, cut

    return sorted(places, key=distance)
