"""Adds a terrain, or changes how one looks and plays."""

from collections.abc import Mapping

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import find, fold, pick
from hexcrawl_tui.files.campaign.checking import check_look
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.editing.fields import differences, require_name, revised
from hexcrawl_tui.files.editing.house import require_valid_house
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import Terrain
from hexcrawl_tui.world.terrain import Terrains, built_in_terrains


def put_terrain(
    campaign: Campaign,
    terrain: str,
    /,
    numbers: Mapping[str, int | None] | None = None,
    **fields: object,
) -> list[Change]:
    """Set `like`, `glyph`, `colour`, `water` or `encounters`, and the rule set's `numbers`.

    A new terrain is like grassland unless it is told otherwise.
    """
    name, own = fold(require_name(terrain, "terrain")), campaign.spec.terrains
    old = own.get(find(name, own) or name)
    new = revised(old or Terrain(), fields)
    own_kind = old is not None and bool(old.like) and name not in built_in_terrains()
    if (own_kind or name not in campaign.plays_as) and not new.like:
        new = revised(new, {"like": "ocean" if new.water else "grassland"})
    if new.like:
        like = pick(new.like, sorted(campaign.plays_as), "terrain")
        if name in campaign.terrains.lineage(like):
            raise Refusal(f'That would make "{name}" like itself. Choose another terrain.')
        new = new if old and old.like == new.like else revised(new, {"like": like})
    if new.encounters:
        campaign.tables[new.encounters]  # refuses an unknown name
    check_look(new)
    changes = differences(("terrains", name), old, new) if old or new != Terrain() else []
    if numbers:
        terrains = Terrains(campaign.terrains.specs | {name: new})
        rules = [Change(("house", "terrain", name, key), value) for key, value in numbers.items()]
        changes += require_valid_house(campaign, rules, terrains)
    return changes
