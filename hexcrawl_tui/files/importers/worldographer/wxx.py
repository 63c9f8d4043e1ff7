"""Opens a `.wxx` file, which is untrusted XML in gzip, and finds the hex at each point in it."""

import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout, Position

GZIP = b"\x1f\x8b"
MAX_MEGABYTES = 100  # unpacked
MAX_ELEMENTS = 500_000
MAX_DEPTH = 50
MAX_COORDINATE = 1_000_000  # in map units, of which a hex has 300
SAVE_AGAIN = "Open it in Worldographer and save it again."
HEX_SIZE = 300  # Every hex is this wide and this high, whatever the zoom.
_PITCH = 225  # between columns of flat-topped hexes, or rows of pointy ones


class _LimitedTree(TreeBuilder):
    depth = elements = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        self.elements += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(f"Its XML is nested more than {MAX_DEPTH} deep, which is the limit.")
        if self.elements > MAX_ELEMENTS:
            raise Refusal(f"Its XML has more than {MAX_ELEMENTS:,} elements, which is the limit.")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def open_map(data: bytes) -> Element:
    """Parse a file's bytes, and return its `<map>` element."""
    parser = XMLParser(target=_LimitedTree(), forbid_dtd=True)
    try:
        parser.feed(_unpacked(data))
        root: Element = parser.close()
    except DefusedXmlException:
        raise Refusal("Its XML declares a document type, which no map does.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal(f"It is not a Worldographer map, or it is damaged ({error}).") from None
    if root.tag != "map" or "hexOrientation" not in root.attrib:
        raise Refusal("It is XML, but not a Worldographer map.")
    return root


def _unpacked(data: bytes) -> bytes:
    limit = MAX_MEGABYTES * 2**20
    if data.startswith(GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error):
            fault = "It is damaged or cut short, and will not unpack."
            raise Refusal(f"{fault} {SAVE_AGAIN}") from None
    if len(data) > limit:
        raise Refusal(f"Unpacked, it is over {MAX_MEGABYTES} MB, which is the limit.")
    return data


def read_number(text: str | None, what: str) -> float:
    with suppress(ValueError):
        if abs(value := float(text or "")) <= MAX_COORDINATE:
            return value
    raise Refusal(
        f'{what} is "{(text or "")[:40]}", and must be a number no further from 0 than '
        f"{MAX_COORDINATE:,}. {SAVE_AGAIN}"
    )


def read_point(element: Element, x: str = "x", y: str = "y") -> complex:
    what = f"The position of a <{element.tag}>"
    return complex(read_number(element.get(x), what), read_number(element.get(y), what))


@dataclass
class ViewLevel:
    """One view level of a map. Worldographer places things at points on it, not in hexes."""

    flat: bool
    first: Position  # the GM's numbers for the top-left hex
    columns: int
    rows: int
    name: str
    hidden_layers: set[str]
    elsewhere: Counter[str] = field(default_factory=Counter)  # things on other levels, by kind

    @property
    def layout(self) -> Layout:
        """The hex layout. The second line of hexes is the shifted one, whatever its number."""
        first = self.first[0 if self.flat else 1]
        return Layout("flat" if self.flat else "pointy", "even" if first % 2 else "odd")

    def holds(self, at: Position) -> bool:
        return 0 <= at[0] - self.first[0] < self.columns and 0 <= at[1] - self.first[1] < self.rows

    def centre(self, at: Position) -> complex:
        column, row = at[0] - self.first[0], at[1] - self.first[1]
        line, step = (column, row) if self.flat else (row, column)
        across = line * _PITCH + HEX_SIZE / 2
        along = (step + (1 if line % 2 else 0.5)) * HEX_SIZE
        return complex(across, along) if self.flat else complex(along, across)

    def nearest(self, spot: complex) -> Position:
        """Find the hex around a point, which may be off the map."""
        across, along = (spot.real, spot.imag) if self.flat else (spot.imag, spot.real)
        before, half = int((across - HEX_SIZE / 2) // _PITCH), HEX_SIZE / 2
        candidates = []
        for line in (before, before + 1):
            place, offset = divmod(along - half if line % 2 else along, HEX_SIZE)
            # The hexes are stretched along their lines.
            distance = (across - half - line * _PITCH) ** 2 + 0.75 * (offset - half) ** 2
            candidates.append((distance, line, int(place)))
        _, line, step = min(candidates)
        column, row = (line, step) if self.flat else (step, line)
        return column + self.first[0], row + self.first[1]

    def locate(self, locations: Iterable[Element], kind: str) -> Position | None:
        """Find the hex of the location that is on this level. If none is, count the thing."""
        for location in locations:
            if location.get("viewLevel", self.name) == self.name:
                return self.nearest(read_point(location))
        self.elsewhere[kind] += 1
        return None

    def is_secret(self, element: Element) -> bool:
        """Whether it is for the GM only, or on a layer that the GM has switched off."""
        flag = element.get("isGMOnly", element.get("gmOnly", ""))
        return flag.lower() == "true" or element.get("mapLayer") in self.hidden_layers
