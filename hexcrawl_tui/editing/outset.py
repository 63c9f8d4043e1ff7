"""A campaign's title and introduction, and how the party sets out."""

from typing import Any

from hexcrawl_tui.editing.areas import require_on_map
from hexcrawl_tui.editing.change import Change
from hexcrawl_tui.editing.fields import cleaned, differences, named, revised
from hexcrawl_tui.hexes import parse_hex
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.text import pick


def set_start(campaign: Campaign[Any], /, **fields: Any) -> list[Change]:
    """Set the `hex`, `rations`, `season`, `boat` or `seed` with which a new game begins."""
    new = revised(campaign.sheet.start, fields)
    if new.hex:
        require_on_map(campaign, parse_hex(new.hex))
    if new.season:
        pick(new.season, (season.name for season in campaign.house.calendar.seasons), "season")
    return differences(("start",), campaign.sheet.start, new)


def describe(
    campaign: Campaign[Any],
    title: str | None = None,
    about: str | None = None,
    note: str | None = None,
) -> list[Change]:
    """Set what is given. `about` is read to the players, and `note` is for the GM."""
    sheet, changes = campaign.sheet, []
    if title is not None and (title := named(title, "campaign")) != sheet.title:
        changes.append(Change(("title",), title))
        if sheet.start.seed is None and campaign.stocked:
            # The title was the seed, and another would restock every hex.
            changes.append(Change(("start", "seed"), campaign.seed))
    for field, old, new in (("about", sheet.about, about), ("note", sheet.note, note)):
        if new is not None and new != old:
            changes.append(Change((field,), cleaned(new) or None))
    return changes
