"""Worldographer places things on a canvas, not in hexes. This finds the hexes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from hexcrawl_tui.basics.hexes import Layout
from hexcrawl_tui.files.importers.maps.start import Position
from hexcrawl_tui.files.importers.maps.worldographer_file import number

HEX = 300  # Every hex is this wide and this high, whatever the zoom.
_PITCH = 225  # between columns of flat-topped hexes, or rows of pointy ones


def point(element: Element, x: str = "x", y: str = "y") -> complex:
    what = f"The position of a <{element.tag}>"
    return complex(number(element.get(x), what), number(element.get(y), what))


@dataclass
class Canvas:
    """One view level of a map."""

    flat: bool
    first: Position  # the GM's numbers for the top-left hex
    columns: int
    rows: int
    level: str
    hidden_layers: set[str]
    elsewhere: Counter[str] = field(default_factory=Counter)  # things on other levels, by kind

    @property
    def layout(self) -> Layout:
        """The second line of hexes is the shifted one, whichever number it carries."""
        first = self.first[0 if self.flat else 1]
        return Layout("flat" if self.flat else "pointy", "even" if first % 2 else "odd")

    def holds(self, at: Position) -> bool:
        return 0 <= at[0] - self.first[0] < self.columns and 0 <= at[1] - self.first[1] < self.rows

    def nearest(self, spot: complex) -> Position:
        """The hex around a point, which may be off the map."""
        across, along = (spot.real, spot.imag) if self.flat else (spot.imag, spot.real)
        before = int((across - HEX / 2) // _PITCH)
        candidates = []
        for line in (before, before + 1):
            place, offset = divmod(along - line % 2 * HEX / 2, HEX)
            # The hexes are stretched along their lines.
            distance = (across - HEX / 2 - line * _PITCH) ** 2 + 0.75 * (offset - HEX / 2) ** 2
            candidates.append((distance, line, int(place)))
        _, line, step = min(candidates)
        column, row = (line, step) if self.flat else (step, line)
        return column + self.first[0], row + self.first[1]

    def locate(self, locations: Iterable[Element], kind: str) -> Position | None:
        """The hex of whichever location is on this level."""
        for location in locations:
            if location.get("viewLevel", self.level) == self.level:
                return self.nearest(point(location))
        self.elsewhere[kind] += 1
        return None

    def is_secret(self, element: Element) -> bool:
        """Whether it is for the GM only, or on a layer that the GM has switched off."""
        flag = element.get("isGMOnly", element.get("gmOnly", ""))
        return flag.lower() == "true" or element.get("mapLayer") in self.hidden_layers
