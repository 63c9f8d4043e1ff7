"""Makes regions, and moves hexes between them."""

from collections.abc import Iterable, Iterator

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex, position
from hexcrawl_tui.basics.text import find, fold, pick
from hexcrawl_tui.files.editing.areas import connected_hexes, require_on_map
from hexcrawl_tui.files.editing.changes import Change, differences, require_name, revised
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import chain_words
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.specs import Region
from hexcrawl_tui.world.true_map import TrueMap


def region_key(campaign: Campaign, name: str) -> str | None:
    """Find the key in `[regions]` of the region that is keyed or shown as `name`."""
    regions = campaign.spec.regions
    shown = (key for key, one in regions.items() if one.name and fold(one.name) == fold(name))
    return find(name, regions) or next(shown, None)


def existing_region(campaign: Campaign, name: str) -> str:
    return region_key(campaign, name) or pick(name, campaign.spec.regions, "region")


def put_region(campaign: Campaign, region: str, /, **fields: object) -> list[Change]:
    """Make a region, or change its `name`, `centre`, `encounters`, `winter` or `faction`."""
    if "hexes" in fields:
        raise Refusal("Paint a region to change its hexes.")
    key = region_key(campaign, region) or require_name(region, "region")
    old = campaign.spec.regions.get(key)
    new = revised(old or Region(), fields)
    if new.centre:
        parse_hex(new.centre)
    if new.encounters:
        campaign.tables[new.encounters]  # refuses an unknown name
    return differences(("regions", key), old, new)


def remove_region(campaign: Campaign, region: str) -> list[Change]:
    return [Change(("regions", existing_region(campaign, region)), None)]


def paint_region(campaign: Campaign, hexes: Iterable[Hex], region: str | None) -> list[Change]:
    """Move hexes into a region, which is made if it is new. `None` takes them out of any."""
    key = None if region is None else region_key(campaign, region) or require_name(region, "region")
    moved = [hex for hex in dict.fromkeys(hexes) if campaign.listed.get(hex) != key]
    if key:
        require_on_map(campaign, *moved)
    regions, changes = campaign.spec.regions, []
    for name in sorted({campaign.listed[hex] for hex in moved if hex in campaign.listed}):
        kept = tuple(_without(regions[name].hexes, set(moved)))
        changes += differences(("regions", name, "hexes"), regions[name].hexes, kept)
    if key and moved:
        old = regions[key].hexes if key in regions else ()
        changes += differences(("regions", key, "hexes"), old, (*old, *sorted(moved, key=position)))
    return changes


def fill_region(campaign: Campaign, hex: Hex, region: str | None, world: World) -> list[Change]:
    """Paint a region outwards from a hex, as far as another region or the shore."""
    true_map = TrueMap(campaign, world)

    def kind(at: Hex) -> object:
        terrain = true_map.terrain(at)
        return terrain and (true_map.region(at).name, campaign.terrains[terrain].water)

    if kind(hex) is None:
        raise Refusal(f"{campaign.label(hex)} has no terrain. Paint it first.")
    return paint_region(campaign, connected_hexes(campaign.layout, hex, kind), region)


def _without(items: Iterable[str], gone: set[Hex]) -> Iterator[str]:
    """Take hexes out of a region's list, in which an item may hold several."""
    for item in items:
        words = chain_words(item)
        if kept := [word for word in words if parse_hex(word) not in gone]:
            yield item if kept == words else " ".join(kept)
