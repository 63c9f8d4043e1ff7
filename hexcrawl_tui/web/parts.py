"""The parts of the page, as data for `static/page.js`. All is plain text, but the map's SVG.

The map, the places and the journal grow with play, so each gives only what is near or recent. A
browser that wants more asks for a greater `reach`.
"""

from collections.abc import Callable

from msgspec.structs import astuple

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import join_parts
from hexcrawl_tui.files.exporters.svg import map_drawing
from hexcrawl_tui.files.exporters.svg.shapes import centre
from hexcrawl_tui.game.rules.common.conditions import conditions_text
from hexcrawl_tui.game.views.articles import articles
from hexcrawl_tui.game.views.cards import current_cards
from hexcrawl_tui.game.views.fight import hit_points_text
from hexcrawl_tui.game.views.situation import OFFERED, OPEN
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.game.views.wording import condition_text, entry_text
from hexcrawl_tui.world.journal import DICE_KINDS, Entry

HEXES, PLACES, ENTRIES = 500, 40, 200  # at a reach of 1

Part = dict[str, object]


def _heading(view: View, reach: int) -> Part:
    return {"title": view.title, "date": view.date, "gauges": list(view.gauges.items())}


def _cards(view: View, reach: int) -> Part:
    cards = [
        {"title": card.title, "lead": card.lead, "text": card.text, "facts": card.facts}
        | {"figures": card.figures}
        for card in current_cards(view)
    ]
    return {"cards": cards}


def _fight(view: View, reach: int) -> Part:
    if (fight := view.fight) is None:
        return {"fighters": []}
    fighters = [
        {
            "name": one.name,
            "foe": one.foe,
            "out": one.out,
            "acting": one.name == fight.turn,
            "state": join_parts(hit_points_text(one), one.looks, *one.conditions, between=", "),
            "hp": one.hp,
            "most": one.most_hp,
        }
        for one in fight.fighters
    ]
    title = fight.title or "A fight"
    return {"title": title, "round": fight.round, "fighters": fighters, "outcome": fight.outcome}


def _party(view: View, reach: int) -> Part:
    people = [
        {
            "name": one.name,
            "role": one.role,
            "state": condition_text(one),
            "out": bool(one.status),
            "hp": one.hp,
            "most": one.max_hp,
            "items": one.items,
        }
        for one in view.party
    ]
    return {"people": people, "conditions": conditions_text(view.conditions), "items": view.items}


def _threads(view: View, reach: int) -> Part:
    """Give the threads, and then the rumours that belong to none."""
    threads = [
        {
            "name": one.topic.name,
            "state": one.summary,
            "text": one.text,
            "facts": one.facts,
            "over": view.situation.progress(one.topic.name).state not in (OPEN, OFFERED),
        }
        for one in articles(view, "threads")
    ]
    threads += (
        {
            "name": "A rumour",
            "state": f"heard on day {one.day}",
            "text": one.text,
            "facts": [("Learnt", clue) for clue in one.clues],
            "over": one.done,
        }
        for one in reversed(view.rumours)
        if not one.name
    )
    return {"threads": sorted(threads, key=lambda one: bool(one["over"]))}


def _journal(view: View, reach: int) -> Part:
    """Give the latest days, newest first."""
    days: dict[int, list[Entry]] = {}
    more = False
    for number, entry in enumerate(view.log()):
        if more := number == ENTRIES * reach:
            break
        days.setdefault(entry.day, []).append(entry)
    return {"days": [_day(day, days[day][::-1]) for day in sorted(days)[::-1]], "more": more}


def _day(day: int, entries: list[Entry]) -> Part:
    return {
        "day": day,
        "date": next((one.text for one in entries if one.kind == "day"), f"Day {day}"),
        "story": [
            {"kind": one.kind, "text": entry_text(one)}
            for one in entries
            if one.kind not in ("day", *DICE_KINDS)
        ],
        "dice": [entry_text(one) for one in entries if one.kind in DICE_KINDS],
    }


def _point(view: View, hex: Hex) -> tuple[float, float]:
    middle = centre(view.land.layout, hex)
    return middle.real, middle.imag


def _places(view: View, reach: int) -> Part:
    """Give the hexes of which the party knows more than the terrain, the nearest first."""
    land, places = view.land, list[Part]()
    for hex in land.nearest_hexes:
        key, notes = land.key(hex), [memo.text for memo in land.history(hex) if memo.note]
        if key.name or key.text or key.settlement or key.features or notes:
            if len(places) == PLACES * reach:
                return {"places": places, "more": True}
            places.append(
                {
                    "name": key.name or ("A settlement" if key.settlement else ""),
                    "label": land.label(hex),
                    "terrain": land.terrain(hex),
                    "point": _point(view, hex),
                    "text": key.text,
                    "features": [(one.name, one.text) for one in key.features],
                    "notes": notes,
                }
            )
    return {"places": places, "more": False}


def _map(view: View, reach: int) -> Part:
    """Draw the map. `covers` is how far from the party it is complete, if any is left out."""
    land, most = view.land, HEXES * reach
    drawing = map_drawing(land.only(land.nearest_hexes[:most]))
    here, left_out = centre(land.layout, land.here), land.nearest_hexes[most:]
    return {
        "svg": f"<defs>{''.join(drawing.definitions)}</defs>{''.join(drawing.layers)}",
        "extent": astuple(drawing.extent),
        "party": _point(view, land.here),
        "more": len(left_out),
        "covers": abs(centre(land.layout, left_out[0]) - here) if left_out else None,
    }


# In the order in which they are sent: the quickest to make go first.
PARTS: dict[str, Callable[[View, int], Part]] = {
    "heading": _heading,
    "cards": _cards,
    "fight": _fight,
    "party": _party,
    "threads": _threads,
    "journal": _journal,
    "map": _map,
    "places": _places,
}
