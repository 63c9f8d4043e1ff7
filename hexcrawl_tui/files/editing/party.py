"""Adds, edits and removes characters and their mounts."""

from collections.abc import Iterable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import find, pick
from hexcrawl_tui.files.editing.changes import (
    Change,
    build_spec,
    differences,
    require_name,
    revised,
    to_toml_value,
    typed_name,
)
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import Character, Mount


def add_character(campaign: Campaign, /, **fields: object) -> list[Change]:
    """Add a character, from the fields of `Character`."""
    new = build_spec(Character, fields | {"name": free_name(typed_name(fields), campaign.party)})
    return [Change(("party", len(campaign.spec.party)), to_toml_value(new))]


def edit_character(campaign: Campaign, who: str, /, **fields: object) -> list[Change]:
    index, old = _character(campaign, who)
    if "name" in fields:
        fields["name"] = free_name(typed_name(fields), campaign.party, old.name)
    return differences(("party", index), old, revised(old, fields))


def remove_character(campaign: Campaign, who: str) -> list[Change]:
    index, old = _character(campaign, who)
    if len(campaign.party) == 1:
        raise Refusal(f"{old.name} is the last of the party. Add someone else first.")
    return [Change(("party", index), None)]


def put_mount(campaign: Campaign, who: str, /, **fields: object) -> list[Change]:
    """Give a character a mount, or change its `name`, `speed` or `constitution`."""
    old = _character(campaign, who)[1].mount
    if "name" in fields or not old:
        fields["name"] = require_name(typed_name(fields), "mount")
    mount = revised(old, fields) if old else build_spec(Mount, fields)
    return edit_character(campaign, who, mount=mount)


def _character(campaign: Campaign, who: str) -> tuple[int, Character]:
    name = pick(who, campaign.party, "character")
    return list(campaign.party).index(name), campaign.party[name]


def free_name(name: str, taken: Iterable[str], own: str = "") -> str:
    """Tidy a typed name, and refuse one that is `taken`, unless it is the character's `own`."""
    name = require_name(name, "character")
    if twin := find(name, set(taken) - {own}):
        raise Refusal(f'The party has a "{twin}" already. Choose another name.')
    return name
