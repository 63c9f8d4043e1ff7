"""Finds which hexes an edit may touch, and which a fill reaches."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, Layout, hex_at, position
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.world.campaign import Campaign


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
    reached = layout.flood(position(start), lambda place: kind(hex_at(*place)) == wanted)
    return [hex_at(*place) for place in reached]
