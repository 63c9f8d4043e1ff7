"""Campaigns that were played before filled hexes were stored, which ask before they fill any."""

from heapq import nsmallest

from hexcrawl_tui.engine.atlas import Atlas
from hexcrawl_tui.errors import StockOnHold
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.stock import MOST_STOCKED
from hexcrawl_tui.storage.jsonl import FIRST_ID
from hexcrawl_tui.storage.save import Save
from hexcrawl_tui.store.driver import Driver
from hexcrawl_tui.text import count


def has_unstored_hexes(atlas: Atlas, save: Save) -> bool:
    """For a campaign that has no stock file. Only saves of format 1 went without one."""
    return (
        atlas.campaign.stocked
        and any(map(atlas.is_unfilled, atlas.hexes()))
        and any(id < FIRST_ID for id in save.files.history.ids())
    )


def require_agreed(driver: Driver) -> None:
    """Refuse play that has filled a hex while the stock is on hold."""
    if driver.play.campaign.stock.on_hold:
        scene = paused.scene if (paused := driver.paused()) else driver.play
        if scene.campaign.stocked and scene.world.keys.changes:
            raise StockOnHold


def fill_around(atlas: Atlas, party: Hex) -> str:
    """Fill the map, or on a huge one the land nearest the party. Gives what to tell the GM."""
    distance, unfilled = atlas.campaign.layout.distance, filter(atlas.is_unfilled, atlas.hexes())
    hexes = nsmallest(MOST_STOCKED, unfilled, key=lambda hex: distance(party, hex))
    atlas.campaign.stock.on_hold = False
    atlas.fill(hexes)
    return f"Filled {count(len(hexes), 'hex')}. Only an edit will change them."
