"""The key of the hex under the cursor."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import capitalize, join_parts, sentence
from hexcrawl_tui.game.rules.common.rule_set import Sector
from hexcrawl_tui.game.views.articles import Fact, feature_facts, hex_facts, hex_ties
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.game.views.wording import feature_tags, link_text
from hexcrawl_tui.screen.lines import Line, Part, fitted, heading, spread, wrapped
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.state import Displayed
from hexcrawl_tui.world.grid import EDGE_KINDS, LinkKind

_FOG_NAMES = ("unknown to the party", "seen", "seen", "visited")
MIN_WIDTH = 30  # of the narrowest panel
NAME_WIDTH = 18  # characters of a feature's name that are sure to fit
_FLAT = (" / 1_ \\  ", "/6_  2_\\ ", "\\5_  3_/ ", " \\ 4_ /  ")
_POINTY = (" /6_ 1_\\  ", "|5_   2_| ", " \\4_ 3_/  ")
_SLOT = re.compile(r"(\d_)")  # a sector's number, and room for its sign
_wrapped_once = lru_cache(maxsize=128)(wrapped)  # Every step draws the same key again.


def paragraphs(view: View, hex: Hex, whole: bool) -> Iterator[tuple[list[Part], int]]:
    """The paragraphs of a hex's key, each with its indent, the most useful first."""
    land, detail = view.land, view.land.detail(hex)
    if detail.name:
        yield [(detail.name, "strong")], 0
    if hex == land.here and hex != land.believed:
        yield [(f"The party believes it is in {land.label(land.believed)}.", "secret")], 0
    if hex == land.here and view.lost:
        yield [("The party is lost.", "secret")], 0
    yield from ((line, 0) for line in _sector_diagram(detail.sectors))
    if whole and detail.text:
        yield [(detail.text, "aloud")], 0
    if whole:
        yield from fact_paragraphs([*hex_facts(view, hex), *hex_ties(view, hex)], "text")
    for place in detail.features:
        tags, feature = feature_tags(place, view.players), place.feature
        sign = ("* ", "name") if place.found else ("! ", "secret")
        role = "text" if place.found else "secret"
        yield [sign, (feature.name, role), (f" ({tags})" if tags else "", "dim")], 2
        for text, role in ((feature.text, "aloud"), (feature.note, "secret")) if whole else ():
            if text:
                yield [("  ", "text"), (text, role)], 2
        if whole:
            role = "text" if view.players else "secret"
            yield from fact_paragraphs(feature_facts(view, feature), role, "  ")
    if detail.text and not whole:
        yield [(detail.text, "aloud")], 0
    if detail.note:
        yield [(f"GM: {detail.note}", "secret")], 0
    yield from (([(f"Waiting here: {event}", "secret")], 2) for event in detail.events)
    if links := _links_text(view, hex):
        yield [(links, "text")], 0
    for memo in reversed(detail.history):
        yield [(f"Day {memo.day} ", "dim"), (memo.text, "aloud" if memo.note else "text")], 2
    if facts := join_parts(capitalize(detail.region), detail.numbers, between=". "):
        yield [(facts, "dim")], 0


def fact_paragraphs(
    facts: Sequence[Fact], role: str, margin: str = ""
) -> Iterator[tuple[list[Part], int]]:
    return (
        ([(f"{margin}{one.label}: ", "dim"), (one.text, role)], len(margin) + 2) for one in facts
    )


def _links_text(view: View, hex: Hex) -> str:
    """Name a hex's trails and marked edges and, for a party in a boat, which way its river runs."""
    if not (tile := view.land.tile(hex)):
        return ""
    kinds: list[LinkKind] = ["trails", *EDGE_KINDS]
    if (mode := view.house.modes.get(view.mode)) and mode.afloat:
        kinds.append("rivers")
    return sentence(
        "; ".join(filter(None, (link_text(view.land, tile, hex, one) for one in kinds)))
    )


class HexPanel(Panel):
    DEFAULT_CSS = "HexPanel { height: 1fr; }"
    BINDS = (Displayed.cursor,)

    def lines(self, width: int, height: int) -> list[Line]:
        view, hex = self.view, self.cursor
        tile = view.land.tile(hex)
        title = f"{view.land.label(hex)} {tile.terrain if tile else ''}".strip()
        no_tile = "unknown" if view.players or view.land.endless else "off the map"
        lines = [heading(title, width, _FOG_NAMES[tile.fog] if tile else no_tile)]
        for parts, indent in paragraphs(view, hex, whole=False):
            lines += _wrapped_once(tuple(parts), width, indent, height + 1)
            if len(lines) > height:
                more = f"{self.app.key_for('read hex')} reads on"
                lines[height - 1] = spread((), ((more, "dim"),), width)
                break
        return lines


def _sector_diagram(sectors: Sequence[Sector]) -> Iterator[list[Part]]:
    """Draw a hex's six sectors where they lie, beside what is known of them."""
    if not any(one.explored or one.here or one.features for one in sectors):
        return
    outline = _FLAT if sectors[0].bearing == "N" else _POINTY
    slots = {f"{one.number}_": _sector_label(one) for one in sectors}
    notes, margin = list(_sector_notes(sectors)), len(outline[0])
    for row, note in zip_longest(outline, notes):
        drawn = [slots.get(piece, (piece, "edge")) for piece in _SLOT.split(row or " " * margin)]
        yield [*drawn, *fitted(note or (), MIN_WIDTH - margin)]


def _sector_label(sector: Sector) -> Part:
    if sector.here:
        sign, role = "@", "party"
    elif sector.hiding:
        sign, role = "!", "secret"
    elif sector.features:
        sign, role = "*", "name"
    else:
        sign, role = (".", "good") if sector.explored else ("?", "dim")
    return f"{sector.number}{sign}", role


def _sector_notes(sectors: Sequence[Sector]) -> Iterator[Line]:
    """List the sectors. Those left to explore come first, as a small screen may cut the rest."""
    left = " ".join(str(one.number) for one in sectors if not one.explored)
    yield (("explore ", "dim"), (left, "text")) if left else (("all explored", "good"),)
    if hiding := " ".join(str(one.number) for one in sectors if one.hiding):
        yield ("hidden in ", "dim"), (hiding, "secret")
    for one in sectors:
        for name in one.features:
            short_name = name if len(name) <= NAME_WIDTH else name.removeprefix("The ")
            yield (f"{one.number} ", "name"), (short_name, "text")
