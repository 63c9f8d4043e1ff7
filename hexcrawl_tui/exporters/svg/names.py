"""Places names so that none covers another, a hex's number or a mark."""

from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from hexcrawl_tui.exporters.svg.pen import HALO, INK, group, text, width
from hexcrawl_tui.text import one_line

_CELL = 70  # the side of a square within which boxes are compared


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: complex, across: float, down: float) -> "Box":
        x, y = middle.real, middle.imag
        return cls(x - across / 2, y - down / 2, x + across / 2, y + down / 2)

    def meets(self, other: "Box") -> bool:
        beside = self.right <= other.left or other.right <= self.left
        return not (beside or self.bottom <= other.top or other.bottom <= self.top)

    def cells(self) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(side // _CELL) for side in self)
        return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


class Names:
    def __init__(self) -> None:
        self._taken: dict[tuple[int, int], list[Box]] = {}
        self._texts: list[str] = []

    def keep_clear(self, box: Box) -> None:
        for cell in box.cells():
            self._taken.setdefault(cell, []).append(box)

    def place(self, name: str, middle: complex, settlement: bool) -> None:
        """The largest setting that has room. The last is cut short to fit within its own hex."""
        style = 'font-weight="bold"' if settlement else 'font-style="italic"'
        for lines, size in _settings(one_line(name), 11 if settlement else 9):
            across = max(width(line, size) for line in lines) * (1.06 if settlement else 0.95)
            down = size * len(lines)
            for drop in (22, 25, 19):
                box = Box.around(middle + drop * 1j, across + 2, down)
                near = (other for cell in box.cells() for other in self._taken.get(cell, ()))
                if not any(map(box.meets, near)):
                    self.keep_clear(box)
                    for number, line in enumerate(lines):
                        base = complex(middle.real, box.top + size * (number + 0.78))
                        self._texts.append(text(base, line, f'font-size="{size}" {style}'))
                    return

    def markup(self) -> str:
        return group(f'class="names" fill="{INK}" {HALO}', self._texts)


def _settings(name: str, size: int) -> Iterator[tuple[list[str], int]]:
    if not name:
        return
    for points in range(size, 6, -1):
        if width(name, points) <= (74 if " " in name else 84):
            yield [name], points
        for letters in range(len(name) // 2, min(len(name), 18)):
            if len(lines := wrap(name, max(letters, 1), break_long_words=False)) == 2:
                if max(width(line, points) for line in lines) <= 74:
                    yield lines, points
                break
    for letters in (16, 12, 8, 4):
        lines = wrap(name[:100], letters, max_lines=2, placeholder="…")
        if max(width(line, 7) for line in lines) <= 74:
            yield lines, 7
