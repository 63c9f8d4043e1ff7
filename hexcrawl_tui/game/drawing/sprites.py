"""One hex, drawn."""

from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, chop_cells

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.game.drawing.shapes import INSIDE, Cell, Shape, spoke
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.specs import Terrain

if TYPE_CHECKING:
    from hexcrawl_tui.game.views.land import Tile

from collections.abc import Sequence

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.views.land import LandView

FOG_SIGNS = {
    SightLevel.SEEN: ".",
    SightLevel.MAPPED: ".",
    SightLevel.VISITED: "+",
}  # after a hex's label
_SLOT = "0"


class Ink(NamedTuple):
    role: str  # "terrain", "edge", "label", "name", "road", "river" or a mark's
    ground: str = ""  # the terrain's colour
    fog: int = 0
    cursor: bool = False


class Mark(NamedTuple):
    """Up to three characters in the middle of a hex. A weak one goes beside a feature's."""

    text: str
    role: str
    weak: bool = False


Run = tuple[str, Ink]
Runs = tuple[Run, ...]


class Figure(NamedTuple):
    """Everything but its label that decides how a hex is drawn."""

    tile: "Tile | None"
    look: Terrain | None
    mark: Mark | None
    cursor: bool
    outline: tuple[str, ...] = ()  # with no tile, the sides that are drawn all the same


def feature_mark(tile: "Tile") -> Mark | None:
    if tile.settlement:
        return Mark("#", "name")
    return Mark("*", "name") if tile.found else Mark("!", "secret") if tile.unfound else None


def pattern(look: Terrain) -> str:
    """A terrain's glyph, in characters that are one cell wide."""
    return "".join(c for c in look.glyph[:20] if c.isprintable() and cell_len(c) == 1) or " "


def sprite(shape: Shape, figure: Figure, label: str) -> tuple[Runs, ...]:
    """Most hexes differ only in their labels, so the rest is drawn once and the label put in."""
    rows, where = _unlabelled(shape, figure, len(label))
    if where is None:
        return rows
    y, number = where
    runs, (text, ink) = rows[y], rows[y][number]
    run = text.replace(_SLOT * (room := text.count(_SLOT)), label[:room]), ink
    return (*rows[:y], (*runs[:number], run, *runs[number + 1 :]), *rows[y + 1 :])


@lru_cache(maxsize=4096)
def _unlabelled(shape: Shape, figure: Figure, size: int) -> tuple[tuple[Runs, ...], Cell | None]:
    """With the row and the run that have room for a label of this size."""
    rows = _draw(shape, figure, _SLOT * size)
    slots = (
        (y, n)
        for y, runs in enumerate(rows)
        for n, run in enumerate(runs)
        if run[1].role == "label" and _SLOT in run[0]
    )
    return rows, next(slots, None)


def _draw(shape: Shape, figure: Figure, label: str) -> tuple[Runs, ...]:
    tile, look = figure.tile, figure.look
    glyph = pattern(look) if look else " "
    cells: dict[tuple[int, int], tuple[str, str]] = {}
    for y, row in enumerate(shape.rows):
        for x, character in enumerate(row):
            if character == INSIDE:
                cells[x, y] = glyph[(x + y * (len(glyph) // 2 or 1)) % len(glyph)], "terrain"
            elif character != " ":
                drawn = tile or shape.side(x, y) in figure.outline
                cells[x, y] = character if drawn else " ", "edge"

    def write(text: str, role: str, x: int, y: int) -> None:
        width = cell_len(text)
        cells.update({(x + n, y): ("" if n else text, role) for n in range(width)})

    def centre(text: str, role: str, y: int) -> None:
        room = shape.inside(y)
        text = f"{text:^{len(text) + len(room) - cell_len(text)}}"
        write(text, role, room.start, y)

    if shape.label_row is not None and label:
        y = (
            shape.label_row
            if len(label) <= len(shape.inside(shape.label_row))
            else shape.name_rows[0]
        )
        label += FOG_SIGNS.get(SightLevel(tile.fog), "") if tile and tile.fog else ""
        centre(label[: len(shape.inside(y))], "label", y)
    if tile:
        for role, bearings in (("river", tile.rivers), ("road", tile.roads)):
            for bearing in bearings:
                for cell, character in spoke(shape, bearing, role == "river").items():
                    if cells[cell][1] != "label" or shape.label_row is None:
                        cells[cell] = character, role
        if tile.settlement or tile.found or len(shape.name_rows) > 1:
            widths = [len(shape.inside(y)) for y in shape.name_rows]
            for y, words in zip(shape.name_rows, _fitted(tile.name, widths), strict=False):
                centre(words, "name" if tile.found or tile.settlement else "unfound", y)
    x, y = shape.hub
    feature, mark = feature_mark(tile) if tile else None, figure.mark
    if mark and not mark.weak:
        write(mark.text, mark.role, x - len(mark.text) // 2, y)
    else:
        if feature:
            write(feature.text, feature.role, x, y)
        if mark:
            write(mark.text, mark.role, x - bool(feature), y)
    ink = Ink("", look.colour if look else "", tile.fog if tile else 0, figure.cursor)
    return tuple(
        tuple(
            ("".join(text for text, _ in run), ink._replace(role=role))
            for role, run in groupby(
                (cells[x, y] for x in range(len(row)) if (x, y) in cells), key=lambda c: c[1]
            )
        )
        for y, row in enumerate(shape.rows)
    )


def _fitted(name: str, widths: list[int]) -> list[str]:
    """As many whole words as fit on each line, or else the start of one."""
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


PARTY, BELIEVED = Mark("(@)", "party"), Mark("(?)", "believed")
BEHIND, GOAL = Mark("(&)", "believed"), Mark(">X<", "route")
TRAIL, ROUTE = Mark("o", "trail", weak=True), Mark("x", "route", weak=True)


def marks(land: LandView, route: Sequence[Hex] = (), bearings: bool = False) -> dict[Hex, Mark]:
    """With `bearings`, the party's neighbours are numbered as the prompt numbers them."""
    found = dict.fromkeys(land.trail, TRAIL) | dict.fromkeys(route, ROUTE)
    found |= {hex: BEHIND for hex in land.left_behind if hex}
    if goal := route[-1] if route else land.goal:
        found[goal] = GOAL
    found[land.believed] = BELIEVED
    found[land.here] = PARTY
    for number, hex in enumerate(land.layout.neighbours(land.here) if bearings else (), 1):
        found[hex] = Mark(f"[{number}]", "choice")
    return found


def legend(land: LandView) -> list[tuple[Mark, str]]:
    signs = [
        (PARTY, "party"),
        (BELIEVED, "thinks it is here" * (land.believed != land.here)),
        (BEHIND, "left behind" * bool(land.left_behind)),
        (Mark("#", "name"), "settlement"),
        (Mark("*", "name"), "found"),
        (Mark("!", "secret"), "" if land.players else "not found"),
        (Mark("=", "road"), "road"),
        (Mark("~", "river"), "river"),
        (TRAIL, "trail"),
        (Mark("+", "label"), "visited"),
        (Mark(".", "label"), "seen"),
    ]
    return [(mark, meaning) for mark, meaning in signs if meaning]
