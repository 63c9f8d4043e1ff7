"""The key of the hex under the cursor."""

from collections.abc import Iterator

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.game.views.wording import feature_tags
from hexcrawl_tui.screen.lines import Line, Part, heading, spread, wrapped
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.panels.sectors import close_up
from hexcrawl_tui.screen.state import CURSOR, GAME

_FOG = ("unknown to the party", "seen", "seen", "visited")


def paragraphs(view: View, hex: Hex, whole: bool) -> Iterator[tuple[list[Part], int]]:
    """Each with its indent. What matters most at a glance comes first."""
    land, detail = view.land, view.land.detail(hex)
    if detail.name:
        yield [(detail.name, "strong")], 0
    if hex == land.here and hex != land.believed:
        yield [(f"The party believes it is in {land.label(land.believed)}.", "secret")], 0
    if hex == land.here and view.lost:
        yield [("The party is lost.", "secret")], 0
    yield from ((line, 0) for line in close_up(detail.sectors))
    if whole and detail.text:
        yield [(detail.text, "aloud")], 0
    for place in detail.features:
        tags, feature = feature_tags(place, view.players), place.feature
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


class HexPanel(Panel):
    DEFAULT_CSS = "HexPanel { height: 1fr; }"
    watches = (GAME, CURSOR)

    def lines(self, width: int, height: int) -> list[Line]:
        view, hex = self.state.view, self.state.cursor
        tile = view.land.tile(hex)
        title = f"{view.land.label(hex)} {tile.terrain if tile else ''}".strip()
        void = "unknown" if view.players or view.land.endless else "off the map"
        lines = [heading(title, width, _FOG[tile.fog] if tile else void)]
        for parts, indent in paragraphs(view, hex, whole=False):
            lines += wrapped(parts, width, indent, height + 1)
            if len(lines) > height:
                more = f"{self.app.key_for('read hex')} reads on"
                lines[height - 1] = spread((), ((more, "dim"),), width)
                break
        return lines
