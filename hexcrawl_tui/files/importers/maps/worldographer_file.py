"""Opens a `.wxx` file: gzip around XML, neither of which is trusted."""

import gzip
import io
import zlib
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from hexcrawl_tui.basics.errors import Refusal

GZIP = b"\x1f\x8b"
MAX_MEGABYTES = 100  # unpacked
MAX_ELEMENTS = 500_000
MAX_DEPTH = 50
MAX_COORDINATE = 1_000_000  # in map units, of which a hex has 300
SAVE_AGAIN = "Open it in Worldographer and save it again."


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
    """The `<map>` element."""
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
            raise Refusal(
                f"It is damaged or cut short, and will not unpack. {SAVE_AGAIN}"
            ) from None
    if len(data) > limit:
        raise Refusal(f"Unpacked, it is over {MAX_MEGABYTES} MB, which is the limit.")
    return data


def number(text: str | None, what: str) -> float:
    try:
        if abs(value := float(text or "")) <= MAX_COORDINATE:
            return value
    except ValueError:
        pass
    raise Refusal(
        f'{what} is "{(text or "")[:40]}", and must be a number no further from 0 than '
        f"{MAX_COORDINATE:,}. {SAVE_AGAIN}"
    )
