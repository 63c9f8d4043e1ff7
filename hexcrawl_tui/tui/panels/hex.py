"""The key of the hex under the cursor."""

from collections.abc import Iterator

from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.rules.common.ruleset import Sector
from hexcrawl_tui.tui.desk import CURSOR, GAME
from hexcrawl_tui.tui.lines import Line, Part, heading, spread, wrapped
from hexcrawl_tui.tui.panels.panel import Panel
from hexcrawl_tui.views.view import View
from hexcrawl_tui.views.wording import place_tags

_FOG = ("unknown to the party", "seen", "seen", "visited")
_CLOSE_UP = ("   ___ ___ ", "  / 6 | 1 \\", " < 5  |  2 >", "  \\_4_|_3_/")


def paragraphs(view: View, hex: Hex, whole: bool) -> Iterator[tuple[list[Part], int]]:
    """Each with its indent. What matters most at a glance comes first."""
    land, detail = view.land, view.land.detail(hex)
    if detail.name:
        yield [(detail.name, "strong")], 0
    if hex == land.here and hex != land.believed:
        yield [(f"The party believes it is in {land.label(land.believed)}.", "secret")], 0
    if hex == land.here and view.lost:
        yield [("The party is lost.", "secret")], 0
    yield from ((line, 0) for line in _close_up(detail.sectors))
    if whole and detail.text:
        yield [(detail.text, "aloud")], 0
    for place in detail.places:
        tags, feature = place_tags(place, view.players), place.feature
        sign = ("* ", "name") if place.found else ("! ", "secret")
        role = "text" if place.found else "secret"
        yield [sign, (feature.name, role), (f" ({tags})" * bool(tags), "dim")], 2
        for text, role in ((feature.text, "aloud"), (feature.note, "secret")) if whole else ():
            if text:
                yield [("  ", "text"), (text, role)], 2
    if detail.text and not whole:
        yield [(detail.text, "aloud")], 0
    if detail.note:
        yield [(f"GM: {detail.note}", "secret")], 0
    yield from (([(f"Waiting here: {event}", "secret")], 2) for event in detail.events)
    for memo in reversed(detail.history):
        yield [(f"Day {memo.day} ", "dim"), (memo.text, "aloud" if memo.note else "text")], 2
    if facts := ". ".join(filter(None, (detail.region, detail.numbers))):
        yield [(facts, "dim")], 0


def _close_up(sectors: tuple[Sector, ...]) -> Iterator[list[Part]]:
    """The six sectors, clockwise from the top right, beside a count of those covered."""
    if not any(one.explored or one.here or one.features for one in sectors):
        return
    by_number = {str(one.number): one for one in sectors}
    covered = f"{sum(one.explored for one in sectors)} of 6 covered"
    notes = ("", covered, "@ here  . covered", "* something found")
    for row, note in zip(_CLOSE_UP, notes, strict=True):
        parts = [_sector(by_number[c]) if c in by_number else (c, "edge") for c in f"{row:13}"]
        yield [*parts, (note, "dim")]


def _sector(sector: Sector) -> Part:
    if sector.here:
        return "@", "party"
    if sector.features:
        return "*", "name"
    return (".", "good") if sector.explored else (str(sector.number), "dim")


class HexPanel(Panel):
    DEFAULT_CSS = "HexPanel { height: 1fr; }"
    watches = (GAME, CURSOR)

    def lines(self, width: int, height: int) -> list[Line]:
        view, hex = self.desk.view, self.desk.cursor
        tile = view.land.tile(hex)
        title = f"{view.land.label(hex)} {tile.terrain if tile else ''}".strip()
        void = "unknown" if view.players or view.rules.grows else "off the map"
        lines = [heading(title, width, _FOG[tile.fog] if tile else void)]
        for parts, indent in paragraphs(view, hex, whole=False):
            lines += wrapped(parts, width, indent, height + 1)
            if len(lines) > height:
                more = f"{self.app.key_for('read hex')} reads on"
                lines[height - 1] = spread((), ((more, "dim"),), width)
                break
        return lines
