"""Tells a map which of its hexes may have changed since it was drawn."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.saves.save import Save
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.scene import Scene


class LandStamp(Struct, frozen=True):
    """The state of all that hexes are drawn from. It is equal for as long as that is the same."""

    _campaign: Campaign
    _stock_version: int
    _save: Save
    _remapped: int  # how much of the save's list of that name there was
    _unsaved: tuple[Mapping[Hex, object], ...]  # what a step that is waiting has changed

    @classmethod
    def of(cls, scene: Scene, save: Save) -> Self:
        campaign, unsaved = scene.campaign, scene.world.changes.map_changes
        return cls(campaign, campaign.stock.version, save, len(save.remapped), unsaved)

    def changed_since(self, earlier: "LandStamp") -> set[Hex] | None:
        """List the hexes whose records may differ from the earlier stamp's. None if any may."""
        if self._save is not earlier._save or self._stock_version != earlier._stock_version:
            return None
        if (hexes := _repainted(self._campaign, earlier._campaign)) is None:
            return None
        hexes.update(self._save.remapped[earlier._remapped : self._remapped])
        for now, before in zip(self._unsaved, earlier._unsaved, strict=True):
            if now != before:
                hexes.update(now, before)
        return hexes


def _repainted(campaign: Campaign, earlier: Campaign) -> set[Hex] | None:
    if campaign is earlier:
        return set()
    if not campaign.differs_only_in_terrain(earlier):
        return None
    return campaign.grid.differences(earlier.grid)
