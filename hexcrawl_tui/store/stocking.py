"""Campaigns that were played before filled hexes were stored, which ask before they fill any."""

from heapq import nsmallest

from hexcrawl_tui.basics.errors import StockOnHold
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.files.saves.jsonl import FIRST_ID
from hexcrawl_tui.files.saves.save import Save
from hexcrawl_tui.store.driver import Driver
from hexcrawl_tui.world.stock import MOST_STOCKED
from hexcrawl_tui.world.true_map import TrueMap


def has_unstored_hexes(true_map: TrueMap, save: Save) -> bool:
    """For a campaign that has no stock file. Only saves of format 1 went without one."""
    return (
        true_map.campaign.stocked
        and any(map(true_map.is_unfilled, true_map.hexes()))
        and any(id < FIRST_ID for id in save.files.history.ids())
    )


def require_agreed(driver: Driver) -> None:
    """Refuse play that has filled a hex while the stock is on hold."""
    if driver.play.campaign.stock.on_hold:
        scene = paused.scene if (paused := driver.paused()) else driver.play
        if scene.campaign.stocked and scene.world.keys.changes:
            raise StockOnHold


def fill_around(true_map: TrueMap, party: Hex) -> str:
    """Fill the map, or on a huge one the land nearest the party. Gives what to tell the GM."""
    distance, unfilled = (
        true_map.campaign.layout.distance,
        filter(true_map.is_unfilled, true_map.hexes()),
    )
    hexes = nsmallest(MOST_STOCKED, unfilled, key=lambda hex: distance(party, hex))
    true_map.campaign.stock.on_hold = False
    true_map.fill(hexes)
    return f"Filled {count(len(hexes), 'hex')}. Only an edit will change them."
