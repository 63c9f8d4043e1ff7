"""A view as plain data, for `show --json`. Its keys are public."""

import msgspec

from hexcrawl_tui.basics.hexes import Hex, position
from hexcrawl_tui.basics.tables.ranges import range_text
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.game.views.situation import OPEN
from hexcrawl_tui.game.views.view import HeardRumour, View
from hexcrawl_tui.game.views.wording import entry_text
from hexcrawl_tui.world.game import Encounter
from hexcrawl_tui.world.grid import LINK_KINDS, USUAL_KINDS, link_name
from hexcrawl_tui.world.specs import HEX_KEYS, KINDS, HexKey, Thread

ROLL_KEYS = "dice", "faces", "modifier", "total", "dc", "how", "within"


def state(view: View) -> dict[str, object]:
    land = view.land
    people = {
        person.name: {key: value for key, value in person._asdict().items() if key != "name"}
        for person in view.party
    }
    return {
        "title": view.title,
        "rules": view.rules_name,
        "day": view.day,
        "date": view.calendar_date or None,
        "moon": view.moon or None,
        "season": view.season,
        "weather": view.weather or None,
        "at": land.label(land.here),
        "believed": land.label(land.believed),
        "lost": None if view.players else view.lost,
        **view.json_state._asdict(),
        "rations": view.rations,
        "coin": view.coin,
        "items": view.items,
        "conditions": view.conditions,
        "on_offer": [msgspec.structs.asdict(loot) for loot in view.on_offer],
        "boat": view.boat,
        "mode": view.mode,
        "supplies": view.supplies,
        "days_left": view.days_left,
        "found": view.found,
        "rumours": [{"text": one.text, "day": one.day, "done": one.done} for one in view.rumours],
        "party": people,
        "encounter": _encounter(view.encounter) if view.encounter else None,
        "bound_for": land.label(land.goal) if land.goal else None,
        "in_progress": view.in_progress,
    }


def _encounter(met: Encounter) -> dict[str, object]:
    return {
        "text": met.text,
        "kind": met.kind,
        "unseen": met.unseen,
        "creature": met.creature or None,
        "number": met.number or None,
        "loot": msgspec.structs.asdict(met.loot) if met.loot else None,
    }


def creatures(view: View) -> dict[str, object]:
    """Give the bestiary, with every key of every creature."""
    return {
        name: msgspec.structs.asdict(one)
        | {"attacks": [msgspec.structs.asdict(attack) for attack in one.attacks]}
        for name, one in view.creatures.items()
    }


def land(view: View) -> dict[str, object]:
    land, hexes = view.land, []
    for hex in land.hexes():
        key, (column, row) = land.key(hex), position(hex)
        hexes.append(
            {
                "label": land.label(hex), "column": column, "row": row,
                "terrain": land.terrain(hex), "name": key.name, "settlement": key.settlement,
                "features": [feature.name for feature in key.features],
            }
        )  # fmt: skip
    links: dict[str, object] = {
        kind: [[land.label(a), land.label(b)] for a, b in land.links(kind)] for kind in LINK_KINDS
    }
    return {**land.layout._asdict(), "hexes": hexes, **links}


def key(view: View) -> list[dict[str, object]]:
    """Give every hex that has something written."""
    land, hexes = view.land, []
    for hex in land.keyed_hexes():
        if (key := land.key(hex)) == HexKey() or (tile := land.tile(hex)) is None:
            continue
        detail = land.detail(hex)
        features = [
            _in_full(land, one.feature) | {"found": one.found, "cleared": one.cleared}
            for one in detail.features
        ]
        place = {"label": tile.label, "terrain": tile.terrain, "region": detail.region}
        ways = {link_name(kind): bool(tile.links(kind)) for kind in USUAL_KINDS}
        hexes.append(place | ways | _in_full(land, key) | {"features": features})
    return hexes


def world(view: View) -> dict[str, object]:
    written = [_in_full(view.land, one) for one in view.situation.known.rumours]
    return {"note": view.note, **{kind: named(view, kind) for kind in KINDS}, "rumours": written}


def named(view: View, kind: str, only: str = "") -> object:
    """Give the factions, people, bands or threads, or `only` one, as play has left them.

    Threads are a list, since the rumours that the party has heard are among them, and have no name.
    """
    specs = view.situation.known.of_kind(kind)
    by_name = {
        name: _in_full(view.land, specs[name]) | _now(view, kind, name)
        for name in ([only] if only else view.situation.names(kind))
    }
    if kind != "threads":
        return by_name
    threads = [{"name": name} | one for name, one in by_name.items()]
    return threads if only else threads + [_as_thread(view, r) for r in view.rumours if not r.name]


def _as_thread(view: View, rumour: HeardRumour) -> dict[str, object]:
    spec = Thread(rumour.text, false=rumour.true is False, hex=rumour.hex or "")
    state = "done" if rumour.done else OPEN
    now = {"state": state, "days_allowed": None, "clues": rumour.clues}
    return {"name": "", **_in_full(view.land, spec), **now}


def _now(view: View, kind: str, name: str) -> dict[str, object]:
    situation, label = view.situation, view.land.label
    if kind == "factions":
        holds = list(map(label, situation.holdings(name)))
        return {**situation.clock(name)._asdict(), "holds": holds}
    if kind == "people":
        memories = [{"day": one.day, "text": one.text} for one in situation.memories(name)]
        return {"opinion": situation.opinion(name), "memories": memories}
    if kind == "bands":
        seen = situation.whereabouts(name)
        return {"hex": label(seen.hex) if seen else None, "day": seen.day if seen else None}
    state, due, clues = situation.progress(name)
    days = situation.known.threads[name].due
    return {"state": state or "unheard", "due": due or None, "days_allowed": days, "clues": clues}


def _in_full(land: LandView, spec: msgspec.Struct) -> dict[str, object]:
    """Give every field of a spec, even those left at their defaults, with hexes as labels."""

    def convert(field: str, value: object) -> object:
        if isinstance(value, msgspec.Struct):
            return _in_full(land, value)
        if isinstance(value, dict):
            return {name: convert("", one) for name, one in value.items()}
        if isinstance(value, tuple):
            return [convert(field, one) for one in value]
        return land.label(Hex(str(value))) if value and field in HEX_KEYS else value

    return {field: convert(field, value) for field, value in msgspec.structs.asdict(spec).items()}


def tables(view: View) -> dict[str, object]:
    """Give the campaign's own tables. The players get none."""
    data: dict[str, object] = {}
    for name, table in view.own_tables.items():
        rows = [
            msgspec.to_builtins(row) | {"roll": range_text(*span), "text": row.text}
            for row, span in zip(table.rows, table.ranges, strict=True)
        ]
        data[name] = {"dice": table.dice.text, "rows": rows}
    return data


def log(view: View) -> list[dict[str, object]]:
    label, entries = view.land.label, []
    for entry in view.log():
        data: dict[str, object] = {"day": entry.day, "kind": entry.kind, "hex": label(entry.at)}
        data["text"] = entry_text(entry)
        if roll := entry.roll:
            values = msgspec.structs.asdict(roll)
            data["roll"] = {key: values[key] for key in ROLL_KEYS}
        entries.append(data if view.players else data | {"public": entry.public, "gm": entry.gm})
    return entries[::-1]


def fight(view: View) -> dict[str, object] | None:
    if (fight := view.fight) is None:
        return None
    people = [
        {key: value for key, value in one._asdict().items() if key != "routine"}
        | {"attacks": [attack.summary() for attack in one.attacks]}
        for one in fight.fighters
    ]
    keys = "title", "round", "turn", "target", "morale_due"
    given = {key: getattr(fight, key) for key in keys}
    return given | {"result": fight.result or None, "fighters": people}
