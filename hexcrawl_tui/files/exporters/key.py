"""Makes the hex key: who is in the world, and then every hex that has something to say."""

import json
from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import join_parts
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
from hexcrawl_tui.game.views.articles import articles, feature_facts, hex_facts
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.game.views.land import FeatureStatus
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.game.views.wording import feature_tags
from hexcrawl_tui.world.grid import LINK_KINDS, link_name
from hexcrawl_tui.world.specs import KINDS, CampaignSpec, Feature, HexKey, Start

S = TypeVar("S", HexKey, Feature)


def key(view: View) -> Handout:
    entries = _entries(view)
    data = _key_data(view, entries) if isinstance(view, GMView) else ""
    return _handout(view, entries)._replace(data=data)


def key_with_map(view: View) -> Handout:
    """Make the key under a map, on which each keyed hex is a link to its entry."""
    from hexcrawl_tui.files.exporters.svg import map_svg

    entries = _entries(view)
    links = {hex: section.anchor for hex, section in entries.items()}
    return _handout(view, entries)._replace(svg=map_svg(view, links, titled=False))


def _handout(view: View, entries: dict[Hex, Section]) -> Handout:
    opening = [*([Paragraph(view.about)] if view.about else []), *gm_note(view.note)]
    rumours = [
        Paragraph(one.text, f"Day {one.day}", "followed up" if one.done else "")
        for one in view.rumours
        if not one.name
    ]
    parts = [*([Section("", opening)] if opening else []), *_world(view), *entries.values()]
    if rumours:
        parts.append(Section("Rumours heard", [Items(rumours)]))
    return Handout("key", view.title, f"{whose(view, 'key')}. {view.date}", parts)


def _entries(view: View) -> dict[Hex, Section]:
    return {hex: section for hex in view.land.keyed_hexes() if (section := _entry(view, hex))}


def _entry(view: View, hex: Hex) -> Section | None:
    land, detail = view.land, view.land.detail(hex)
    blocks: list[Block] = [Paragraph(detail.text)] if detail.text else []
    blocks += gm_note(detail.note)
    if facts := hex_facts(view, hex):
        blocks.append(Paragraph("", facts=facts))
    if detail.features:
        blocks.append(Items([_feature(view, status) for status in detail.features]))
    if detail.events:
        blocks.append(Aside("gm", "To come", detail.events))
    if detail.history:
        lines = [f"Day {memo.day}: {memo.text}" for memo in detail.history]
        blocks.append(Aside("quote", "History", lines))
    tile = land.tile(hex) if blocks or detail.name or land.key(hex).settlement else None
    if tile is None:
        return None
    links = (link_name(kind) for kind in LINK_KINDS if tile.links(kind))
    settlement = "settlement" if tile.settlement else ""
    tags = join_parts(tile.terrain, settlement, *links, detail.region, between=" · ")
    return Section(f"{tile.label} {detail.name}".strip(), blocks, tags, f"hex-{hex}")


def _feature(view: View, status: FeatureStatus) -> Paragraph:
    one, tags = status.feature, feature_tags(status, view.players)
    return Paragraph(one.text, one.name, tags, one.note, feature_facts(view, one))


def _world(view: View) -> Iterator[Section]:
    for kind in filter(view.situation.names, KINDS):
        items = [
            Paragraph(one.text, one.topic.name, one.summary, one.note, one.facts)
            for one in articles(view, kind)
        ]
        yield Section(kind.title(), [Items(items)], anchor=kind)


def _key_data(view: GMView, hexes: Iterable[Hex]) -> str:
    """Write the world as JSON, less its prose and the tables, which a key does not have."""
    spec, keys = view.campaign.spec, {}
    for hex in hexes:
        key = view.land.key(hex)
        features = [_without_prose(one) for one in key.features]
        told = tuple(one for one in features if one != Feature(one.name, one.kind))
        if (rest := replace(_without_prose(key), name="", features=told)) != HexKey():
            keys[str(hex)] = rest
    world = CampaignSpec(
        tone=spec.tone,
        density=spec.density,
        start=Start(spec.start.hex, boat=spec.start.boat, seed=spec.start.seed),
        map=spec.map,
        terrains={name: replace(one, encounters="") for name, one in spec.terrains.items()},
        regions={name: replace(one, encounters="") for name, one in spec.regions.items()},
        hexes=keys,
        events=spec.events,
        creatures=spec.creatures,
        **asdict(view.scene.true_map.stored_situation),
    )
    return json.dumps(msgspec.to_builtins(world), separators=(",", ":"))


def _without_prose(thing: S) -> S:
    """Keep only prose that has line breaks, which the page does not show exactly."""
    text, note = (words if "\n" in words else "" for words in (thing.text, thing.note))
    return replace(thing, text=text, note=note)
