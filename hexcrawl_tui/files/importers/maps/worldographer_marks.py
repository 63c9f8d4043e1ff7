"""Worldographer's symbols, labels and notes."""

import html
import re
from xml.etree.ElementTree import Element

from hexcrawl_tui.basics.text import count, one_line
from hexcrawl_tui.files.importers.maps.draft import Draft
from hexcrawl_tui.files.importers.maps.start import Position
from hexcrawl_tui.files.importers.maps.vocabulary import meaning
from hexcrawl_tui.files.importers.maps.worldographer_canvas import Canvas
from hexcrawl_tui.files.importers.result import some
from hexcrawl_tui.world.specs import Feature

_ARTWORK = re.compile(r"Coasts|Shore|Classic Lake|Classic River")
_FAMILY = re.compile(r"^(?:Settlement|Building|Military|Symbol|Natural) ")
# Python's own HTML parser takes quadratic time over unclosed tags, and these cannot.
_UNSHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(head|style|script)\b.*?(?:</\1>|\Z)", re.I | re.S)
_BREAK = re.compile(r"</?(?:p|br|div|li|tr|h\d)\b[^<>]*+>", re.I)
_CELL = re.compile(r"</t[dh]>", re.I)
_TAG = re.compile(r"<[a-zA-Z/!?][^<>]*+>")
_OVERLONG = re.compile(r"&(?=#\d{12})")


def stock_name(name: str) -> str:
    """A terrain's or symbol's name without the set that it belongs to."""
    return one_line(name.rpartition("/")[2])


class Marks:
    def __init__(self, canvas: Canvas, draft: Draft) -> None:
        self.canvas, self.draft = canvas, draft
        self.parents: dict[str, Position] = {}  # where each symbol is, by its uuid
        self.outside: list[str] = []

    def read(self, root: Element) -> None:
        symbols = root.findall("features/feature")
        places = [symbol for symbol in symbols if not _ARTWORK.search(symbol.get("type", ""))]
        # A settlement has the first claim on its hex's name.
        for symbol in sorted(places, key=lambda symbol: not _is_settlement(symbol)):
            self._read_symbol(symbol)
        labels = [label for label in root.iterfind("labels/label") if _wording(label)]
        placed = sum(map(self._read_label, labels))
        for note in root.iterfind("notes/note"):
            self._read_note(note)
        report = self.draft.report
        if placed:
            report.assumed.append(f"The nearest hex takes each free label ({placed} in all).")
        used = {element.get("mapLayer", "") for element in root.iterfind(".//*[@mapLayer]")}
        if hidden := some(sorted(used & self.canvas.hidden_layers)):
            report.assumed.append(f"What is on a hidden layer is for the GM alone: {hidden}.")
        if artwork := len(symbols) - len(places):
            report.left_out.append(f"{count(artwork, 'piece')} of coast, lake and river artwork.")
        if self.outside:
            report.left_out.append(f"Symbols and labels off the map: {some(self.outside)}.")

    def _hex(self, element: Element, name: str) -> Position | None:
        at = self.canvas.locate(element.iterfind("location"), element.tag)
        if at and not self.canvas.holds(at):
            self.outside.append(name)
            return None
        return at

    def _read_symbol(self, symbol: Element) -> None:
        kind = _FAMILY.sub("", stock_name(symbol.get("type", ""))).replace("-", " ").capitalize()
        kind = one_line(kind) or "Symbol"
        label = next(symbol.iterfind("label"), Element("label"))
        name = _wording(label)
        if not (at := self._hex(symbol, name or kind)):
            return
        if (uuid := symbol.get("uuid", "null")) not in ("", "null"):
            self.parents[uuid] = at
        place = self.draft.places[at]
        if self.canvas.is_secret(symbol):
            place.features.append(Feature(name or kind, "secret", note=f"{kind}." if name else ""))
            return
        place.add_symbol(kind, _is_settlement(symbol))
        if name and self.canvas.is_secret(label):
            place.notes.append(f"{kind}: {name}")
        elif name:
            place.add_label(name)

    def _read_label(self, label: Element) -> bool:
        name = _wording(label)
        if not (at := self._hex(label, name)):
            return False
        if self.canvas.is_secret(label):
            self.draft.places[at].features.append(Feature(name, "secret"))
        else:
            self.draft.places[at].add_label(name)
        return True

    def _read_note(self, note: Element) -> None:
        parts = one_line(note.get("title", "")), _page_text(note.findtext("notetext", ""))
        if not (text := "\n".join(filter(None, parts))):
            return
        at = self.parents.get(note.get("parent", "")) or self.canvas.locate(_pins(note), "note")
        if at and self.canvas.holds(at):
            self.draft.places[at].notes.append(text)
        elif at:
            self.draft.notes.append(text)
            self.draft.report.assumed.append("Notes off the map go in the campaign's GM note.")


def _is_settlement(symbol: Element) -> bool:
    return meaning(stock_name(symbol.get("type", ""))).settlement


def _wording(label: Element) -> str:
    return one_line(" ".join(label.itertext()))


def _pins(note: Element) -> list[Element]:
    """A note's position is a child in 2025, attributes in classic, and a `key` in both."""
    if pins := note.findall("location") or note.findall(".[@x][@y]"):
        return pins
    key = dict(zip(("viewLevel", "x", "y"), note.get("key", "").split(","), strict=False))
    return [Element("note", key)] if "y" in key else []


def _page_text(page: str) -> str:
    """The words of an HTML page, a paragraph to a line."""
    page = _CELL.sub(" ", _BREAK.sub("\n", _UNSHOWN.sub("", page)))
    text = html.unescape(_OVERLONG.sub("&amp;", _TAG.sub("", page)))
    return "\n".join(filter(None, map(one_line, text.split("\n"))))
