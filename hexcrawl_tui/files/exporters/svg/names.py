"""Places names so that none covers another, a hex's number or a mark."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from textwrap import wrap

from msgspec import Struct

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.exporters.svg.shapes import haloed, text, width

_CELL = 70  # the side of the squares under which boxes are filed, by their top left corners
_ROOMS = 76, 130  # the widths of a name that keeps within its hex, and of one that spills over
_WIDEST, _TALLEST = 140, 36  # of any box


class Box(Struct, frozen=True, gc=False):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: complex, across: float, down: float) -> "Box":
        x, y = middle.real, middle.imag
        return cls(x - across / 2, y - down / 2, x + across / 2, y + down / 2)

    def overlaps(self, other: "Box") -> bool:
        beside = self.right <= other.left or other.right <= self.left
        return not (beside or self.bottom <= other.top or other.bottom <= self.top)

    def cells(self) -> Iterator[tuple[int, int]]:
        """List the squares under which a box that overlaps this one may be filed."""
        columns = range(int((self.left - _WIDEST) // _CELL), int(self.right // _CELL) + 1)
        rows = range(int((self.top - _TALLEST) // _CELL), int(self.bottom // _CELL) + 1)
        return product(columns, rows)


class Names:
    def __init__(self) -> None:
        self._taken: dict[tuple[float, float], list[Box]] = {}
        self._texts: list[str] = []

    def keep_clear(self, box: Box) -> None:
        self._taken.setdefault((box.left // _CELL, box.top // _CELL), []).append(box)

    def reserve(self, middle: complex) -> None:
        """Keep a little of a hex for its own name, however long its neighbours' are."""
        self.keep_clear(_reserved_box(middle))

    def place(self, name: str, middle: complex, settlement: bool) -> None:
        """Draw a name in the largest layout that has room."""
        if not (name := one_line(name)[:200]):
            return
        style = 'font-weight="bold"' if settlement else 'font-style="italic"'
        for lines, size in _layouts(name, 11 if settlement else 9):
            across = max(width(line, size) for line in lines) * (1.06 if settlement else 0.95)
            down = size * len(lines)
            for drop in (22, 25, 19):
                box = Box.around(middle + drop * 1j, across + 2, down)
                near = (other for cell in box.cells() for other in self._taken.get(cell, ()))
                if not any(
                    box.overlaps(other) and other != _reserved_box(middle) for other in near
                ):
                    self.keep_clear(box)
                    for number, line in enumerate(lines):
                        base = complex(middle.real, box.top + size * (number + 0.78))
                        self._texts.append(text(base, line, f'font-size="{size}" {style}'))
                    return

    def markup(self) -> str:
        return haloed("names", self._texts)


def _reserved_box(middle: complex) -> Box:
    return Box.around(middle + 22j, 44, 8)


def _layouts(name: str, size: int) -> Iterator[tuple[list[str], int]]:
    """Yield lines and a font size: within the hex, then spilling over it, then cut short."""
    for room in _ROOMS:
        for points in range(size, 6, -1):
            if width(name, points) <= room:
                yield [name], points
            if max(width(line, points) for line in _halves(name)) <= room:
                yield _halves(name), points
    for letters in (16, 12, 8, 4, 2):
        yield [f"{name[:letters].rstrip()}…" if len(name) > letters else name], 7


@lru_cache(maxsize=16)
def _halves(name: str) -> list[str]:
    even = (wrap(name, n, break_long_words=False) for n in range(len(name) // 2 + 1, 40))
    return next((lines for lines in even if len(lines) <= 2), [name])
