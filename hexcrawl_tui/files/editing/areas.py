"""Finds which hexes an edit may touch, and which a fill reaches."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, Layout, hex_at, position
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.world.campaign import Campaign

ColumnRow = tuple[int, int]


def on_map(campaign: Campaign, hex: Hex) -> bool:
    """Whether a hex is on the map. A map that grows in play has no edge."""
    return campaign.grid.terrain(hex) is not None or campaign_rules(campaign).endless


def require_on_map(campaign: Campaign, *hexes: Hex) -> None:
    for hex in hexes:
        if not on_map(campaign, hex):
            raise Refusal(f"{campaign.label(hex)} is not on the map. Paint its terrain first.")


def connected_hexes(layout: Layout, start: Hex, kind: Callable[[Hex], object]) -> list[Hex]:
    """List `start`, and all hexes of the same `kind` that are joined to it."""
    wanted = kind(start)
    reached = flood(layout, position(start), lambda place: kind(hex_at(*place)) == wanted)
    return [hex_at(*place) for place in reached]


def flood(layout: Layout, start: ColumnRow, inside: Callable[[ColumnRow], bool]) -> list[ColumnRow]:
    """List `start`, and all that is joined to it by hexes that are `inside`."""
    reached, seen = [start], {start}
    for place in reached:
        for near in layout.around(*place):
            if near not in seen:
                seen.add(near)
                if inside(near):
                    reached.append(near)
    return reached
