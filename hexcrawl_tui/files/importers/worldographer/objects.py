"""Reads what is drawn over Worldographer's tiles: symbols, labels, notes, roads and rivers."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Position
from hexcrawl_tui.basics.text import count, join_parts, one_line
from hexcrawl_tui.files.importers.maps.draft import MapDraft
from hexcrawl_tui.files.importers.maps.vocabulary import Link, is_blue, meaning
from hexcrawl_tui.files.importers.tables.text import tidy
from hexcrawl_tui.files.importers.worldographer.wxx import HEX_SIZE, ViewLevel, read_point
from hexcrawl_tui.world.specs import Feature

_ARTWORK = re.compile(r"Coasts|Shore|Classic Lake|Classic River")
_FAMILY = re.compile(r"^(?:Settlement|Building|Military|Symbol|Natural) ")
# Python's own HTML parser takes quadratic time over unclosed tags, and these cannot.
_UNSHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(head|style|script)\b.*?(?:</\1>|\Z)", re.I | re.S)
_BREAK = re.compile(r"</?(?:p|br|div|li|tr|h\d)\b[^<>]*+>", re.I)
_CELL = re.compile(r"</t[dh]>", re.I)
_TAG = re.compile(r"<[a-zA-Z/!?][^<>]*+>")
_OVERLONG = re.compile(r"&(?=#\d{12})")

MAX_HEXES = 100_000  # the length of all roads and rivers together
_SAMPLE_STEP = 30  # so far below a hex's side that the next sample is in this hex or a neighbour
_NUDGE = 3 + 3j  # keeps a river that follows hex edges to one bank


def stock_name(name: str) -> str:
    """Strip the icon set from the name of a terrain or symbol."""
    return one_line(name.rpartition("/")[2])


class SymbolReader:
    """Adds a map's symbols, labels and notes to the hexes of a draft."""

    def __init__(self, level: ViewLevel, draft: MapDraft) -> None:
        self.level, self.draft = level, draft
        self.parents: dict[str, Position] = {}  # where each symbol is, by its uuid
        self.outside: list[str] = []

    def read(self, root: Element) -> None:
        symbols = root.findall("features/feature")
        places = [symbol for symbol in symbols if not _ARTWORK.search(symbol.get("type", ""))]
        # A settlement has the first claim on its hex's name.
        for symbol in sorted(places, key=lambda symbol: not _is_settlement(symbol)):
            self._read_symbol(symbol)
        labels = [label for label in root.iterfind("labels/label") if _label_text(label)]
        placed = sum(map(self._read_label, labels))
        for note in root.iterfind("notes/note"):
            self._read_note(note)
        report = self.draft.report
        if placed:
            report.assumed.append(f"The nearest hex takes each free label ({placed} in all).")
        used = {element.get("mapLayer", "") for element in root.iterfind(".//*[@mapLayer]")}
        hidden = sorted(used & self.level.hidden_layers)
        report.assume("What is on a hidden layer is for the GM alone", hidden)
        if artwork := len(symbols) - len(places):
            report.left_out.append(f"{count(artwork, 'piece')} of coast, lake and river artwork.")
        report.leave_out("Symbols and labels off the map", self.outside)

    def _locate(self, element: Element, name: str) -> Position | None:
        at = self.level.locate(element.iterfind("location"), element.tag)
        if at and not self.level.holds(at):
            self.outside.append(name)
            return None
        return at

    def _read_symbol(self, symbol: Element) -> None:
        kind = _FAMILY.sub("", stock_name(symbol.get("type", ""))).replace("-", " ").capitalize()
        kind = one_line(kind) or "Symbol"
        label = next(symbol.iterfind("label"), Element("label"))
        name = _label_text(label)
        if not (at := self._locate(symbol, name or kind)):
            return
        if (uuid := symbol.get("uuid", "null")) not in ("", "null"):
            self.parents[uuid] = at
        place = self.draft.places[at]
        if self.level.is_secret(symbol):
            place.features.append(Feature(name or kind, "secret", note=f"{kind}." if name else ""))
            return
        place.add_symbol(kind, _is_settlement(symbol))
        if name and self.level.is_secret(label):
            place.notes.append(f"{kind}: {name}")
        elif name:
            place.add_label(name)

    def _read_label(self, label: Element) -> bool:
        name = _label_text(label)
        if not (at := self._locate(label, name)):
            return False
        if self.level.is_secret(label):
            self.draft.places[at].features.append(Feature(name, "secret"))
        else:
            self.draft.places[at].add_label(name)
        return True

    def _read_note(self, note: Element) -> None:
        title, page = one_line(note.get("title", "")), _page_text(note.findtext("notetext", ""))
        if not (text := join_parts(title, page, between="\n")):
            return
        at = self.parents.get(note.get("parent", ""))
        at = at or self.level.locate(_note_positions(note), "note")
        if at and self.level.holds(at):
            self.draft.places[at].notes.append(text)
        elif at:
            self.draft.notes.append(text)
            self.draft.report.assumed.append("Notes off the map go in the campaign's GM note.")


def _is_settlement(symbol: Element) -> bool:
    return meaning(stock_name(symbol.get("type", ""))).settlement


def _label_text(label: Element) -> str:
    return one_line(" ".join(label.itertext()))


def _note_positions(note: Element) -> list[Element]:
    """Find a note's positions: children in 2025, attributes in classic, and a `key` in both."""
    if pins := note.findall("location") or note.findall(".[@x][@y]"):
        return pins
    key = dict(zip(("viewLevel", "x", "y"), note.get("key", "").split(","), strict=False))
    return [Element("note", key)] if "y" in key else []


def _page_text(page: str) -> str:
    """Reduce an HTML page to its words, a paragraph to a line."""
    page = _CELL.sub(" ", _BREAK.sub("\n", _UNSHOWN.sub("", page)))
    text = html.unescape(_OVERLONG.sub("&amp;", _TAG.sub("", page)))
    return tidy(text)


class Curve(NamedTuple):
    """A cubic Bezier curve. A straight line has its controls at its thirds."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex

    @property
    def max_length(self) -> float:
        """An upper bound on the curve's speed, and so on its length."""
        return 3 * max(abs(b - a) for a, b in pairwise(self))

    def samples(self) -> Iterator[complex]:
        a, b, c, d = self
        steps = int(self.max_length // _SAMPLE_STEP) + 1
        for step in range(steps + 1):
            t, u = step / steps, 1 - step / steps
            yield u**3 * a + 3 * u * t * (u * b + t * c) + t**3 * d


def read_shapes(root: Element, level: ViewLevel, draft: MapDraft) -> None:
    """Turn the lines that are drawn as roads and rivers into links between hexes."""
    ways: list[tuple[Link, bool, list[Curve]]] = []
    others, guessed = Counter[str](), 0
    for shape in root.iterfind("shapes/shape"):
        tags = one_line(shape.get("tags", ""))
        is_area = shape.get("type") == "Polygon"
        link = meaning(tags).link
        if not tags and _is_blue(shape):
            link = "river"
        if shape.get("currentShapeViewLevel", level.name) != level.name:
            level.elsewhere["shape"] += 1
        elif link and not is_area:
            ways.append((link, level.is_secret(shape), list(_curves(shape))))
            if not tags:
                guessed += 1
        else:
            others[f"{tags or 'untagged'} {'area' if is_area else 'line'}"] += 1
    if sum(curve.max_length for *_, curves in ways for curve in curves) > MAX_HEXES * HEX_SIZE:
        raise Refusal(
            f"Its roads and rivers are over {MAX_HEXES:,} hexes long, which is the limit."
        )
    ways.sort(key=lambda way: way[0] == "barrier")  # Roads that cross one must be known first.
    short = sum(not _add_link(link, secret, curves, level, draft) for link, secret, curves in ways)
    report = draft.report
    if guessed:
        report.assumed.append(f"A blue line with no tag is a river ({guessed} in all).")
    if any(secret for _, secret, _ in ways):
        report.assumed.append("GM-only roads and rivers are GM notes, as players would see a link.")
    if short:
        report.left_out.append(f"{count(short, 'road or river stroke')} joining no two hexes.")
    shapes = (count(number, kind) for kind, number in others.items())
    report.leave_out('Shapes that are not lines tagged "road", "trail", "river" or "cliff"', shapes)


def _add_link(
    link: Link, secret: bool, curves: list[Curve], level: ViewLevel, draft: MapDraft
) -> bool:
    """Add one road or river. Return False if it never crosses a hex's edge on the map."""
    steps: list[tuple[Position, Position]] = []
    for curve in curves:
        if link == "barrier":
            steps += _hexes_divided_by(curve, level)
            continue
        hexes = (level.nearest(spot + _NUDGE) for spot in curve.samples())
        steps += [(a, b) for a, b in pairwise(hexes) if a != b and any(map(level.holds, (a, b)))]
    for a, b in steps:
        if secret:
            verb = "closes the way" if link == "barrier" else "leads"
            for here, there in ((a, b), (b, a)):
                if level.holds(here):
                    note = f"A GM-only {link} {verb} to {draft.label(there)}."
                    draft.places[here].notes.append(note)
        elif link == "barrier":
            draft.add_barrier(a, b)
        else:
            draft.join(link, (a, b))
    return bool(steps)


def _hexes_divided_by(curve: Curve, level: ViewLevel) -> Iterator[tuple[Position, Position]]:
    """Yield each pair of neighbours whose middles lie on either side of a line."""

    def parts(a: complex, b: complex, one: complex, other: complex) -> bool:
        sides = (((point - a) * (b - a).conjugate()).imag > 0 for point in (one, other))
        return len(set(sides)) == 2

    for start, end in pairwise(spot + _NUDGE for spot in curve.samples()):
        for at in dict.fromkeys((level.nearest(start), level.nearest(end))):
            for beside in level.layout.around(*at):
                middles = level.centre(at), level.centre(beside)
                if parts(start, end, *middles) and parts(*middles, start, end):
                    yield at, beside


def _curves(shape: Element) -> Iterator[Curve]:
    for before, after in pairwise(shape.iterfind("p")):
        start, end = read_point(before), read_point(after)
        if after.get("type") == "c":
            controls = read_point(after, "cx1", "cy1"), read_point(after, "cx2", "cy2")
            yield Curve(start, *controls, end)
        elif after.get("type") != "m":
            yield Curve(start, (2 * start + end) / 3, (start + 2 * end) / 3, end)


def _is_blue(shape: Element) -> bool:
    try:
        return is_blue(*map(float, shape.get("strokeColor", "").split(",")[:3]))
    except (ValueError, TypeError, ZeroDivisionError):
        return False
