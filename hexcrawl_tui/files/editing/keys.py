"""Keys a hex by hand or by the dice."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal, StockOnHold
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.editing.areas import require_on_map
from hexcrawl_tui.files.editing.changes import (
    Change,
    at_index,
    build_spec,
    differences,
    require_name,
    revised,
)
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.generation.places import make_feature
from hexcrawl_tui.world.specs import Feature, HexKey
from hexcrawl_tui.world.true_map import TrueMap


def key_hex(campaign: Campaign, hex: Hex, /, **fields: object) -> list[Change]:
    """Set any of `name`, `text`, `note`, `settlement` and `features`. The others stay."""
    old = campaign.keys.get(hex)
    new = revised(old or HexKey(), fields)
    names = [fold(require_name(feature.name, "feature")) for feature in new.features]
    if "features" in fields and len(set(names)) < len(names):
        raise Refusal("Two features of one hex cannot have the same name. Rename one.")
    if old is None:
        require_on_map(campaign, hex)
        generated = campaign.stocked or campaign_rules(campaign).endless
        if new == HexKey() and not generated:  # There, a blank key keeps a hex empty.
            return []
    return differences(("hexes", campaign.label(hex)), old, new)


def remove_key(campaign: Campaign, hex: Hex) -> list[Change]:
    return [Change(("hexes", hex), None)] if hex in campaign.keys else []


def add_feature(campaign: Campaign, hex: Hex, /, **fields: object) -> list[Change]:
    return key_hex(campaign, hex, features=(*_features(campaign, hex), build_spec(Feature, fields)))


def edit_feature(campaign: Campaign, hex: Hex, index: int, /, **fields: object) -> list[Change]:
    """Change a feature. Rumours about a renamed one still lead to it."""
    features = _features(campaign, hex)
    old = at_index(features, index, "feature")
    new = features[index] = revised(old, fields)
    changes = key_hex(campaign, hex, features=features)
    elsewhere = (one for at, key in campaign.keys.items() if at != hex for one in key.features)
    if new.name != old.name and all(one.name != old.name for one in elsewhere):
        changes += [
            Change(("rumours", number, "about"), new.name)
            for number, rumour in enumerate(campaign.spec.rumours)
            if fold(rumour.about) == fold(old.name)
        ]
    return changes


def remove_feature(campaign: Campaign, hex: Hex, index: int) -> list[Change]:
    at_index(_features(campaign, hex), index, "feature")
    return [Change(("hexes", hex, "features", index), None)]


def _features(campaign: Campaign, hex: Hex) -> list[Feature]:
    return list(campaign.keys.get(hex, HexKey()).features)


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
        area = true_map.area_around(hex, stream)
        area.names.take_all(one.name for one in features)
        features.append(replace(make_feature(area, hex, "hidden"), sector=sector))
    return replace(key, features=tuple(features))


def edit_keeping_contents(
    true_map: TrueMap, hex: Hex, edit: Callable[[Campaign], list[Change]]
) -> list[Change]:
    """Edit a hex's key, first writing down what the seed or play has put there."""
    campaign, key = true_map.campaign, current_key(true_map, hex)
    if hex in campaign.keys or key == HexKey():
        return edit(campaign)
    changes = edit(replace(campaign, keys={**campaign.keys, hex: key}))
    return key_hex(campaign, hex, **asdict(key)) + changes if changes else []
