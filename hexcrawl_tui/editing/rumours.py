"""Adds, edits and removes the rumours that the GM has prepared."""

from typing import Any

from hexcrawl_tui.editing.change import Change
from hexcrawl_tui.editing.fields import at_index, built, differences, plain, revised
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.model.sheets import Rumour


def add_rumour(campaign: Campaign[Any], /, **fields: Any) -> list[Change]:
    """The fields are `text`, `about`, `false` and `heard`. Its subject may be keyed later."""
    new = _worded(built(Rumour, fields))
    return [Change(("rumours", len(campaign.sheet.rumours)), plain(new))]


def edit_rumour(campaign: Campaign[Any], index: int, /, **fields: Any) -> list[Change]:
    old = at_index(campaign.sheet.rumours, index, "rumour")
    return differences(("rumours", index), old, _worded(revised(old, fields)))


def remove_rumour(campaign: Campaign[Any], index: int) -> list[Change]:
    at_index(campaign.sheet.rumours, index, "rumour")
    return [Change(("rumours", index), None)]


def _worded(rumour: Rumour) -> Rumour:
    if not rumour.text.strip():
        raise Refusal("The rumour needs some text.")
    return rumour
