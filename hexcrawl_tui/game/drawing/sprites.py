"""Draws one hex, and chooses the marks that go on top of the land."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, chop_cells

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.game.drawing.shapes import INSIDE, Cell, Shape, face, spoke
from hexcrawl_tui.world.grid import LinkKind, link_name
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.specs import Terrain

if TYPE_CHECKING:  # The start screen draws hexes, and must not wait for the rules.
    from hexcrawl_tui.game.views.land import LandView, Tile

_SLOT = "0"  # stands in for each character of a label


class Ink(NamedTuple):
    """How a piece of text is to be coloured. The screen turns it into a style."""

    role: str  # "terrain", "edge", "label", "name", "road", "river" or a mark's
    background: str = ""  # the terrain's colour
    fog: int = 0
    cursor: bool = False


class Mark(NamedTuple):
    """Up to three characters in the middle of a hex. A weak one goes beside a feature's."""

    text: str
    role: str
    weak: bool = False


Runs = tuple[tuple[str, Ink], ...]  # a line of text, in pieces of one ink each

PARTY, BELIEVED = Mark("(@)", "party"), Mark("(?)", "believed")
BEHIND, GOAL = Mark("(&)", "believed"), Mark(">X<", "route")
TRAIL, ROUTE = Mark("o", "trail", weak=True), Mark("x", "route", weak=True)
SETTLEMENT, FOUND, UNFOUND = Mark("#", "name"), Mark("*", "name"), Mark("!", "secret")
LINK_MARKS: dict[LinkKind, Mark] = {
    "roads": Mark("=", "road"),
    "trails": Mark("-", "road"),
    "rivers": Mark("~", "river"),
    "barriers": Mark("X", "bad"),
    "fords": Mark("%", "river"),
    "bridges": Mark("H", "road"),
}


class HexPicture(NamedTuple):
    """Everything but its label that decides how a hex is drawn."""

    tile: "Tile | None"
    terrain: Terrain | None
    mark: Mark | None
    cursor: bool
    outline: tuple[str, ...] = ()  # with no tile, the sides that are drawn all the same
    edges: tuple[tuple[str, LinkKind], ...] = ()  # the sides that are marked, and how


def feature_mark(tile: "Tile") -> Mark | None:
    if tile.settlement:
        return SETTLEMENT
    if tile.found:
        return FOUND
    return UNFOUND if tile.unfound else None


def pattern(terrain: Terrain) -> str:
    """Give a terrain's glyph, in characters that are one cell wide."""
    return "".join(c for c in terrain.glyph[:20] if c.isprintable() and cell_len(c) == 1) or " "


def sprite(shape: Shape, picture: HexPicture, label: str) -> tuple[Runs, ...]:
    """Draw a hex. Most differ only in their labels, so the rest is cached and the label put in."""
    rows, where = _unlabelled(shape, picture, len(label))
    if where is None:
        return rows
    y, number = where
    runs, (text, ink) = rows[y], rows[y][number]
    run = text.replace(_SLOT * (room := text.count(_SLOT)), label[:room]), ink
    return (*rows[:y], (*runs[:number], run, *runs[number + 1 :]), *rows[y + 1 :])


@lru_cache(maxsize=4096)
def _unlabelled(
    shape: Shape, picture: HexPicture, size: int
) -> tuple[tuple[Runs, ...], Cell | None]:
    """Draw a hex with room for a label of `size`, and give the row and run where that is."""
    rows = _draw(shape, picture, _SLOT * size)
    for y, runs in enumerate(rows):
        for number, (text, ink) in enumerate(runs):
            if ink.role == "label" and _SLOT in text:
                return rows, (y, number)
    return rows, None


def _draw(shape: Shape, picture: HexPicture, label: str) -> tuple[Runs, ...]:
    tile, terrain = picture.tile, picture.terrain
    glyph = pattern(terrain) if terrain else " "
    cells: dict[tuple[int, int], tuple[str, str]] = {}
    for y, row in enumerate(shape.rows):
        for x, character in enumerate(row):
            if character == INSIDE:
                cells[x, y] = glyph[(x + y * (len(glyph) // 2 or 1)) % len(glyph)], "terrain"
            elif character != " ":
                drawn = tile or shape.side(x, y) in picture.outline
                cells[x, y] = character if drawn else " ", "edge"

    def write(text: str, role: str, x: int, y: int) -> None:
        width = cell_len(text)
        cells.update({(x + n, y): ("" if n else text, role) for n in range(width)})

    def centre(text: str, role: str, y: int) -> None:
        room = shape.inside(y)
        write(f"{text:^{len(text) + len(room) - cell_len(text)}}", role, room.start, y)

    if shape.label_row is not None and label:
        fits = len(label) <= len(shape.inside(shape.label_row))
        y = shape.label_row if fits else shape.name_rows[0]
        if tile and tile.fog:
            label += "+" if tile.fog == SightLevel.VISITED else "."
        centre(label[: len(shape.inside(y))], "label", y)
    if tile:
        for kind, bearings in (
            ("river", tile.rivers),
            ("trail", tile.trails),
            ("road", tile.roads),
        ):
            for bearing in bearings:
                for cell, character in spoke(shape, bearing, kind).items():
                    if cells[cell][1] != "label" or shape.label_row is None:
                        cells[cell] = character, "river" if kind == "river" else "road"
        if tile.settlement or tile.found or len(shape.name_rows) > 1:
            widths = [len(shape.inside(y)) for y in shape.name_rows]
            for y, words in zip(shape.name_rows, _wrap_name(tile.name, widths), strict=False):
                centre(words, "name" if tile.found or tile.settlement else "unfound", y)
    for bearing, edge in picture.edges:
        cells.update(dict.fromkeys(face(shape, bearing), LINK_MARKS[edge][:2]))
    x, y = shape.middle
    feature, mark = feature_mark(tile) if tile else None, picture.mark
    if mark and not mark.weak:
        write(mark.text, mark.role, x - len(mark.text) // 2, y)
    else:
        if feature:
            write(feature.text, feature.role, x, y)
        if mark:
            write(mark.text, mark.role, x - 1 if feature else x, y)
    ink = Ink("", terrain.colour if terrain else "", tile.fog if tile else 0, picture.cursor)
    return tuple(
        _runs([cells[x, y] for x in range(len(row)) if (x, y) in cells], ink)
        for y, row in enumerate(shape.rows)
    )


def _runs(cells: list[tuple[str, str]], ink: Ink) -> Runs:
    """Join neighbouring cells, each some text and its role, that have the same role."""
    groups = groupby(cells, key=lambda cell: cell[1])
    return tuple(
        ("".join(text for text, _ in run), ink._replace(role=role)) for role, run in groups
    )


def _wrap_name(name: str, widths: list[int]) -> list[str]:
    """Put as many whole words as fit on each line, or else the start of one."""
    words, lines = one_line(name[:80]).split(), []
    if len(words) > 1 and words[0].lower() in ("the", "a", "an"):
        del words[0]
    for width in widths:
        if words:
            line = words.pop(0)
            while words and cell_len(f"{line} {words[0]}") <= width:
                line += f" {words.pop(0)}"
            lines.append(line if cell_len(line) <= width else chop_cells(line, width - 1)[0] + ".")
    return [line for line in lines if cell_len(line)]


def marks(land: "LandView", route: Sequence[Hex] = (), bearings: bool = False) -> dict[Hex, Mark]:
    """Place the party, its trail and its route. `bearings` numbers its neighbours too."""
    placed = dict.fromkeys(land.trail, TRAIL) | dict.fromkeys(route, ROUTE)
    placed |= {hex: BEHIND for hex in land.left_behind if hex}
    goal = route[-1] if route else land.goal
    if goal:
        placed[goal] = GOAL
    placed[land.believed] = BELIEVED
    placed[land.here] = PARTY
    if bearings:
        for number, hex in enumerate(land.layout.neighbours(land.here), 1):
            placed[hex] = Mark(f"[{number}]", "choice")
    return placed


def legend(land: "LandView") -> list[tuple[Mark, str]]:
    """List the marks that this map can show, each with its meaning."""
    signs = [
        (PARTY, "party"),
        (BELIEVED, "thinks it is here" if land.believed != land.here else ""),
        (BEHIND, "left behind" if land.left_behind else ""),
        (SETTLEMENT, "settlement"),
        (FOUND, "found"),
        (UNFOUND, "" if land.players else "not found"),
        *((LINK_MARKS[kind], link_name(kind)) for kind in land.link_kinds),
        (TRAIL, "party's trail" if "trails" in land.link_kinds else "trail"),
        (Mark("+", "label"), "visited"),
        (Mark(".", "label"), "seen"),
    ]
    return [(mark, meaning) for mark, meaning in signs if meaning]
