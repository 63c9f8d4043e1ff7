"""Edits a campaign's title and introduction, and how the party sets out."""

from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.files.editing.areas import require_on_map
from hexcrawl_tui.files.editing.changes import (
    Change,
    differences,
    require_name,
    revised,
    typed_to_toml_value,
)
from hexcrawl_tui.world.campaign import Campaign


def set_start(campaign: Campaign, /, **fields: object) -> list[Change]:
    """Set the `hex`, `rations`, `season`, `boat` or `seed` with which a new game begins."""
    new = revised(campaign.spec.start, fields)
    if new.hex:
        require_on_map(campaign, parse_hex(new.hex))
    if new.season:
        pick(new.season, (season.name for season in campaign.house.calendar.seasons), "season")
    return differences(("start",), campaign.spec.start, new)


def describe(
    campaign: Campaign, title: str | None = None, about: str | None = None, note: str | None = None
) -> list[Change]:
    """Set what is given. `about` is read to the players, and `note` is for the GM."""
    spec, changes = campaign.spec, []
    if title is not None and (title := require_name(title, "campaign")) != spec.title:
        changes.append(Change(("title",), title))
        if spec.start.seed is None and campaign.stocked:
            # The title was the seed, and another would restock every hex.
            changes.append(Change(("start", "seed"), campaign.seed))
    for field, old, new in (("about", spec.about, about), ("note", spec.note, note)):
        if new is not None and new != old:
            changes.append(Change((field,), typed_to_toml_value(new) or None))
    return changes
