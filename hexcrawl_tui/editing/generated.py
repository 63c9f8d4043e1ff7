"""Edits the contents of hexes that the seed or play has filled, and rolls them afresh."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from hexcrawl_tui.dice import Stream
from hexcrawl_tui.editing.change import Change
from hexcrawl_tui.editing.keys import key_hex
from hexcrawl_tui.engine.atlas import Atlas
from hexcrawl_tui.errors import Refusal, StockOnHold
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.model.sheets import Key
from hexcrawl_tui.worldgen.places import make_feature, make_settlement, stock


def standing_key(atlas: Atlas, hex: Hex) -> Key:
    """What the GM's file must say for a hex to keep what is in it.

    Sectors whose features play has yet to roll get theirs now. A secret that a rumour has placed
    is left out, since it stays whatever the file says.
    """
    campaign, site = atlas.campaign, atlas.site(hex)
    if hex in campaign.keys:
        return campaign.keys[hex]
    key = atlas.key(hex)
    if atlas.is_unfilled(hex):
        raise StockOnHold
    features = [one for one in key.features if one != site.secret]
    for sector in site.unrolled:
        stream = Stream(campaign.seed, "sector", hex, sector)
        made = make_feature(campaign.tables, atlas.lineage(hex), stream)
        name = made.name + f" ({sector})" * any(one.name == made.name for one in features)
        features.append(replace(made, name=name, kind="hidden", sector=sector))
    return replace(key, features=tuple(features))


def rekeyed(atlas: Atlas, hex: Hex, edit: Callable[[Campaign[Any]], list[Change]]) -> list[Change]:
    """An edit of a hex's key. What stood in the hex is written down first, so that it stays."""
    campaign, key = atlas.campaign, standing_key(atlas, hex)
    if hex in campaign.keys or key == Key():
        return edit(campaign)
    changes = edit(replace(campaign, keys=campaign.keys | {hex: key}))
    return changes and key_hex(campaign, hex, **asdict(key)) + changes


def reroll(atlas: Atlas, hex: Hex, stream: Stream) -> list[Change]:
    """A whole new key. A settlement is still a settlement."""
    campaign = atlas.campaign
    if not atlas.terrain(hex):
        raise Refusal(f"{campaign.label(hex)} has no terrain. Paint it first.")
    make = make_settlement if atlas.written_key(hex).settlement else stock
    return key_hex(campaign, hex, **asdict(make(campaign.tables, atlas.lineage(hex), stream)))
