"""Edits the contents of hexes that the seed or play has filled, and rolls them afresh."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal, StockOnHold
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.editing.keys import key_hex
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.generation.places import make_feature, make_settlement, stock
from hexcrawl_tui.world.specs import HexKey
from hexcrawl_tui.world.true_map import TrueMap


def current_key(true_map: TrueMap, hex: Hex) -> HexKey:
    """Return the key that the GM's file must have for a hex to keep what is in it.

    Sectors whose features play has yet to roll get theirs now. A secret that a rumour has placed
    is left out, since it stays whatever the file says.
    """
    campaign, state = true_map.campaign, true_map.state(hex)
    if hex in campaign.keys:
        return campaign.keys[hex]
    key = true_map.key(hex)
    if true_map.is_unfilled(hex):
        raise StockOnHold
    features = [one for one in key.features if one != state.secret]
    for sector in state.unrolled:
        stream = Stream(campaign.seed, "sector", hex, sector)
        made = make_feature(campaign.tables, true_map.lineage(hex), stream)
        taken = any(one.name == made.name for one in features)
        name = f"{made.name} ({sector})" if taken else made.name
        features.append(replace(made, name=name, kind="hidden", sector=sector))
    return replace(key, features=tuple(features))


def edit_keeping_contents(
    true_map: TrueMap, hex: Hex, edit: Callable[[Campaign], list[Change]]
) -> list[Change]:
    """Edit a hex's key, first writing down what the seed or play has put there."""
    campaign, key = true_map.campaign, current_key(true_map, hex)
    if hex in campaign.keys or key == HexKey():
        return edit(campaign)
    changes = edit(replace(campaign, keys=campaign.keys | {hex: key}))
    return key_hex(campaign, hex, **asdict(key)) + changes if changes else []


def reroll(true_map: TrueMap, hex: Hex, stream: Stream) -> list[Change]:
    """Roll a whole new key for a hex. A settlement is still a settlement."""
    campaign = true_map.campaign
    if not true_map.terrain(hex):
        raise Refusal(f"{campaign.label(hex)} has no terrain. Paint it first.")
    make = make_settlement if true_map.written_key(hex).settlement else stock
    return key_hex(campaign, hex, **asdict(make(campaign.tables, true_map.lineage(hex), stream)))
