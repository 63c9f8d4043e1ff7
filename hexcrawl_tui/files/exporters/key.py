"""Makes the hex key: every hex that has something to say, in the order of its number."""

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.exporters.handout import (
    Aside,
    Block,
    Handout,
    Items,
    Paragraph,
    Section,
    gm_note,
    whose,
)
from hexcrawl_tui.files.exporters.key_data import key_data
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.game.views.land import FeatureStatus, LandView
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.game.views.wording import feature_tags
from hexcrawl_tui.world.grid import LINK_KINDS, link_name


def key(view: View) -> Handout:
    entries = _entries(view.land)
    data = key_data(view, entries) if isinstance(view, GMView) else ""
    return _handout(view, entries)._replace(data=data)


def key_with_map(view: View) -> Handout:
    """Make the key under a map, on which each keyed hex is a link to its entry."""
    from hexcrawl_tui.files.exporters.svg import map_svg

    entries = _entries(view.land)
    links = {hex: section.anchor for hex, section in entries.items()}
    return _handout(view, entries)._replace(svg=map_svg(view, links, titled=False))


def _handout(view: View, entries: dict[Hex, Section]) -> Handout:
    opening = [*([Paragraph(view.about)] if view.about else []), *gm_note(view.note)]
    rumours = [
        Paragraph(one.text, f"Day {one.day}", "followed up" if one.done else "")
        for one in view.rumours
    ]
    parts = [Section("", opening), *entries.values()] if opening else list(entries.values())
    if rumours:
        parts.append(Section("Rumours heard", [Items(rumours)]))
    return Handout("key", view.title, f"{whose(view, 'key')}. {view.date}", parts)


def _entries(land: LandView) -> dict[Hex, Section]:
    return {hex: section for hex in land.keyed_hexes() if (section := _entry(land, hex))}


def _entry(land: LandView, hex: Hex) -> Section | None:
    detail = land.detail(hex)
    blocks: list[Block] = [Paragraph(detail.text)] if detail.text else []
    blocks += gm_note(detail.note)
    if detail.features:
        blocks.append(Items([_feature(status, land.players) for status in detail.features]))
    if detail.events:
        blocks.append(Aside("gm", "To come", detail.events))
    if detail.history:
        lines = [f"Day {memo.day}: {memo.text}" for memo in detail.history]
        blocks.append(Aside("quote", "History", lines))
    tile = land.tile(hex) if blocks or detail.name or land.key(hex).settlement else None
    if tile is None:
        return None
    has = {"settlement": tile.settlement} | {
        link_name(one): bool(tile.links(one)) for one in LINK_KINDS
    }
    facts = filter(None, (tile.terrain, *(word for word in has if has[word]), detail.region))
    return Section(f"{tile.label} {detail.name}".strip(), blocks, " · ".join(facts), f"hex-{hex}")


def _feature(status: FeatureStatus, players: bool) -> Paragraph:
    feature = status.feature
    return Paragraph(feature.text, feature.name, feature_tags(status, players), feature.note)
