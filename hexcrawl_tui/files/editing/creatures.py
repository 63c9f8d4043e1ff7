"""Puts creatures into `campaign.toml`, and takes them out."""

from collections.abc import Mapping

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import find, fold, listing
from hexcrawl_tui.files.editing.changes import Change, differences, require_name, to_toml_value
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.creatures import Creature


def put_creature(campaign: Campaign, name: str, creature: Creature) -> list[Change]:
    """Write a creature. One of a shipped creature's name takes its place in this campaign."""
    own = campaign.spec.creatures
    name = find(name, own) or require_name(name, "creature")
    return differences(("creatures", name), own.get(name), creature)


def remove_creature(name: str) -> list[Change]:
    return [Change(("creatures", name), None)]


def creature_clashes(campaign: Campaign, creatures: Mapping[str, Creature]) -> list[str]:
    """List those of `creatures` that the campaign has with other figures."""
    own = {fold(name): one for name, one in campaign.spec.creatures.items()}
    return [name for name, one in creatures.items() if own.get(fold(name), one) != one]


def import_creatures(
    campaign: Campaign, creatures: Mapping[str, Creature], replace: bool = False
) -> list[Change]:
    """Add creatures. Those that the campaign has are changed only with `replace`."""
    if not replace and (clashes := creature_clashes(campaign, creatures)):
        raise Refusal(f"The campaign has {listing(clashes[:5])} already. Rename or replace.")
    if creatures and not campaign.spec.creatures:
        return [Change(("creatures",), to_toml_value(creatures))]
    return [edit for name, one in creatures.items() for edit in put_creature(campaign, name, one)]
