"""A view as lines of text that a person or a screen reader can follow."""

from collections.abc import Iterator
from textwrap import indent

from hexcrawl_tui.basics.hexes import COMPASS, Hex
from hexcrawl_tui.basics.tables.ranges import range_text
from hexcrawl_tui.basics.text import join_parts, listing
from hexcrawl_tui.game.rules.common.conditions import conditions_text
from hexcrawl_tui.game.views.articles import Fact, Topic, article, feature_facts, hex_facts
from hexcrawl_tui.game.views.party import PartyMember
from hexcrawl_tui.game.views.view import MENU, View
from hexcrawl_tui.game.views.wording import (
    condition_text,
    feature_tags,
    link_text,
    log_line,
    throw_text,
)
from hexcrawl_tui.world.grid import LINK_KINDS
from hexcrawl_tui.world.specs import KINDS, HexKey


def hex_line(view: View, hex: Hex) -> str:
    tile, key = view.land.tile(hex), view.land.key(hex)
    if tile is None:
        return f"{view.land.label(hex)}, unmapped"
    parts = [tile.label, tile.terrain, key.name, "a settlement" if key.settlement else ""]
    parts += (link_text(view.land, tile, hex, kind) for kind in LINK_KINDS)
    return join_parts(*parts, between=", ")


def _person_line(person: PartyMember) -> str:
    return join_parts(
        person.name,
        person.role,
        condition_text(person),
        "" if person.ac is None else f"AC {person.ac}",
        person.attack,
        f"{person.xp} xp" if person.xp else "",
        f"with {'; '.join(person.items)}" if person.items else "",
        between=", ",
    )


def state(view: View) -> Iterator[str]:
    land, detail = view.land, view.land.detail(view.land.here)
    yield f"{view.title}. {view.date}."
    yield ", ".join(f"{name} {value}".strip() for name, value in view.gauges.items()) + "."
    yield f"The party is in {hex_line(view, land.here)}."
    if land.believed != land.here:
        yield f"It believes it is in {land.label(land.believed)}."
    if view.lost:
        yield "It is lost."
    if detail.text:
        yield detail.text
    if detail.note:
        yield f"GM: {detail.note}"
    for status in detail.features:
        tags = feature_tags(status, view.players)
        yield f"  {status.feature.name}" + (f" ({tags})" if tags else "")
    yield "Around it:"
    for bearing, hex in zip(land.layout.bearings, land.layout.neighbours(land.here), strict=True):
        yield f"  {COMPASS[bearing]}: {land.label(hex)}, {land.terrain(hex) or 'unmapped'}"
    yield "The party:"
    for person in view.party:
        yield f"  {_person_line(person)}"
    if view.conditions:
        yield f"All are: {conditions_text(view.conditions)}."
    if view.items:
        yield f"They carry: {'; '.join(view.items)}."
    for number, loot in enumerate(view.on_offer, 1):
        yield f"To take ({number}): {loot.summary()}{f', {loot.when}' if loot.when else ''}."
    if found := view.found:
        yield f"Found: {listing(found)}."
    yield from (f"Rumour: {one.text}" for one in view.rumours if not one.done)
    if view.encounter:
        yield f"Last met: {view.encounter.text}"
        yield from (f"  {line}" for line in view.encounter_figures)
    prompt = view.prompt
    if view.fight:
        yield from fight(view)
    elif prompt.key == MENU:
        yield f"Next: {listing(dict.fromkeys(choice.call.action for choice in view.menu))}."
    elif view.waits_for_gm:
        yield f"In the middle of {view.action}."
    else:
        asked = prompt.card.title if prompt.card else prompt.text
        dice = f" ({throw_text(prompt.throw)})" if prompt.throw else ""
        yield f"In the middle of {view.action}: {asked}{dice}"
        if prompt.card and prompt.card.text:
            yield prompt.card.text
            yield from prompt.card.figures


def land(view: View) -> Iterator[str]:
    """Describe the map hex by hex. `hexcrawl export` draws it."""
    yield f"{view.title}. The party is in {view.land.label(view.land.here)}."
    for hex in view.land.hexes():
        features = listing(feature.name for feature in view.land.key(hex).features)
        yield hex_line(view, hex) + (f": {features}" if features else "")


def key(view: View) -> Iterator[str]:
    """Give every hex that has something written, and then the world."""
    for hex in view.land.keyed_hexes():
        if view.land.key(hex) == HexKey():
            continue
        detail = view.land.detail(hex)
        yield hex_line(view, hex)
        yield from _indented(1, detail.text, detail.note, hex_facts(view, hex))
        for status in detail.features:
            one, tags = status.feature, feature_tags(status, view.players)
            yield f"  {one.name}" + (f" ({tags})" if tags else "")
            yield from _indented(2, one.text, one.note, feature_facts(view, one))
    yield from world(view)


def world(view: View) -> Iterator[str]:
    if view.note:
        yield view.note
    for kind in filter(view.situation.names, KINDS):
        yield f"== {kind.title()} =="
        yield from named(view, kind)


def named(view: View, kind: str, only: str = "") -> Iterator[str]:
    """Describe the factions, people, bands or threads, or `only` one."""
    if not (names := [only] if only else view.situation.names(kind)):
        yield f"The party knows of no {kind}." if view.players else f"There are no {kind}."
    for name in names:
        one = article(view, Topic(kind, name))
        yield f"{name}: {one.summary}" if one.summary else name
        yield from _indented(1, one.text, one.note, one.facts)


def _indented(depth: int, text: str, note: str, facts: list[Fact]) -> Iterator[str]:
    paragraphs = text, note and f"GM: {note}", *(f"{one.label}: {one.text}" for one in facts)
    return (indent(one, "  " * depth) for one in paragraphs if one)


def tables(view: View) -> Iterator[str]:
    for name, table in view.own_tables.items():
        yield f"{name} ({table.dice.text})"
        for row, span in zip(table.rows, table.ranges, strict=True):
            yield f"  {range_text(*span)}: {row.text or row.name}"


def creatures(view: View) -> Iterator[str]:
    if view.waits_for_gm:
        yield "The creatures are the GM's."
    for name, one in view.creatures.items():
        yield f"{name}: {one.stat_line()}"
        if details := one.details():
            yield f"  {details}"


def log(view: View) -> Iterator[str]:
    return map(log_line, reversed(list(view.log())))


def fight(view: View) -> Iterator[str]:
    from hexcrawl_tui.game.views.fight import creature_notes, hit_points_text

    if (fight := view.fight) is None:
        yield "There is no fight."
        return
    yield f"{fight.title or 'A fight'}, round {fight.round}."
    for one in fight.fighters:
        figures = (
            "" if one.initiative is None else f"initiative {one.initiative}",
            "" if one.ac is None else f"AC {one.ac}",
            hit_points_text(one) if one.hp is None else f"HP {hit_points_text(one)}",
        )
        yield "  " + join_parts(one.name, *figures, one.looks, *one.conditions, between=", ")
    for name, creature in fight.creatures.items():
        yield f"{name}: {creature.stat_line()}. {creature_notes(creature)}".strip()
    if fight.morale_due:
        yield "The foes' morale is due."
    yield fight.outcome or f"It is {fight.turn}'s turn."
