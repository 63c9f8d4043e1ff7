"""Asks the GM before filling the hexes of a campaign from version 0.1.0.

That version made up a hex without a key whenever it was read, and stored only those that were
entered. The GM may have read the others, and changed since then the tables that they come from.
"""

from heapq import nsmallest

from hexcrawl_tui.basics.errors import StockOnHold
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.open_files import CampaignFiles
from hexcrawl_tui.files.saves.records import NOWHERE
from hexcrawl_tui.files.saves.save import Save
from hexcrawl_tui.store.driver import Driver
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.stock import MOST_STOCKED
from hexcrawl_tui.world.true_map import TrueMap

# Only 0.1.0 wrote this into a new campaign.
_OLD_COMMENT = "# Edit this file at any time, even in mid-game."


def must_ask(campaign: Campaign, gm_files: CampaignFiles, save: Save) -> bool:
    """Whether a campaign with no stock file is from 0.1.0, and has hexes still to be filled."""
    if not campaign.stocked:
        return False
    made_by_old = _OLD_COMMENT in gm_files.texts[CAMPAIGN]
    if not made_by_old and save.header.newest == NOWHERE:
        return False
    true_map = TrueMap(campaign, save.world)
    unfilled = any(map(true_map.is_unfilled, true_map.hexes()))
    return unfilled and (made_by_old or save.began_in_format_1())


def require_agreed(driver: Driver) -> None:
    """Refuse play that has filled a hex while the stock is on hold."""
    if driver.play.campaign.stock.on_hold:
        scene = paused.scene if (paused := driver.paused()) else driver.play
        if scene.campaign.stocked and scene.world.keys.changes:
            raise StockOnHold


def fill_around(true_map: TrueMap, party: Hex) -> str:
    """Fill the map, or on a huge one the land nearest the party. Returns what to tell the GM."""
    distance = true_map.campaign.layout.distance
    unfilled = filter(true_map.is_unfilled, true_map.hexes())
    hexes = nsmallest(MOST_STOCKED, unfilled, key=lambda hex: distance(party, hex))
    true_map.campaign.stock.on_hold = False
    true_map.fill(hexes)
    return f"Filled {count(len(hexes), 'hex')}. Only an edit will change them."
