"""The hex key: every hex that has something to say, in the order of its number."""

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.exporters.document import (
    Aside,
    Block,
    Document,
    Items,
    Paragraph,
    Section,
    gm_note,
    whose,
)
from hexcrawl_tui.game.views.land import FeatureStatus, LandView
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.game.views.wording import feature_tags


def key(view: View) -> Document:
    return _document(view, _entries(view.land))


def key_with_map(view: View) -> Document:
    """Each keyed hex of the map is a link to its entry."""
    from hexcrawl_tui.files.exporters.svg import map_svg

    entries = _entries(view.land)
    links = {hex: section.anchor for hex, section in entries.items()}
    return _document(view, entries)._replace(svg=map_svg(view, links, titled=False))


def _document(view: View, entries: dict[Hex, Section]) -> Document:
    opening = [*([Paragraph(view.about)] if view.about else []), *gm_note(view.note)]
    rumours = [
        Paragraph(one.text, f"Day {one.day}", "followed up" if one.done else "")
        for one in view.rumours
    ]
    sections = [
        *[Section("", opening)] * bool(opening),
        *entries.values(),
        *[Section("Rumours heard", [Items(rumours)])] * bool(rumours),
    ]
    return Document("key", view.title, f"{whose(view, 'key')}. {view.date}", sections)


def _entries(land: LandView) -> dict[Hex, Section]:
    return {hex: section for hex in land.keyed_hexes() if (section := _entry(land, hex))}


def _entry(land: LandView, hex: Hex) -> Section | None:
    detail = land.detail(hex)
    blocks: list[Block] = [Paragraph(detail.text)] * bool(detail.text)
    blocks += gm_note(detail.note)
    if detail.features:
        blocks.append(Items([_place(place, land.players) for place in detail.features]))
    if detail.events:
        blocks.append(Aside("gm", "To come", detail.events))
    if detail.history:
        lines = [f"Day {memo.day}: {memo.text}" for memo in detail.history]
        blocks.append(Aside("quote", "History", lines))
    tile = land.tile(hex) if blocks or detail.name or land.key(hex).settlement else None
    if tile is None:
        return None
    has = {"settlement": tile.settlement, "road": tile.roads, "river": tile.rivers}
    facts = filter(None, (tile.terrain, *(word for word in has if has[word]), detail.region))
    return Section(f"{tile.label} {detail.name}".strip(), blocks, " · ".join(facts), f"hex-{hex}")


def _place(place: FeatureStatus, players: bool) -> Paragraph:
    feature = place.feature
    return Paragraph(feature.text, feature.name, feature_tags(place, players), feature.note)
