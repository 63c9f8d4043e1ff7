"""Gathers what the GM's key does not put in words, so that importing it gives the world back."""

import json
from collections.abc import Iterable
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.world.specs import CampaignSpec, Feature, HexKey, Start

S = TypeVar("S", HexKey, Feature)


def key_data(view: GMView, hexes: Iterable[Hex]) -> str:
    """Write the world as JSON, less its prose and the tables, which a key does not have."""
    spec, keys = view.campaign.spec, {}
    for hex in hexes:
        key = view.land.key(hex)
        features = [_without_prose(one) for one in key.features]
        told = tuple(one for one in features if one != Feature(one.name, one.kind))
        if (rest := replace(_without_prose(key), name="", features=told)) != HexKey():
            keys[str(hex)] = rest
    world = CampaignSpec(
        tone=spec.tone,
        density=spec.density,
        start=Start(spec.start.hex, boat=spec.start.boat, seed=spec.start.seed),
        map=spec.map,
        terrains={name: replace(one, encounters="") for name, one in spec.terrains.items()},
        regions={name: replace(one, encounters="") for name, one in spec.regions.items()},
        hexes=keys,
        events=spec.events,
        creatures=spec.creatures,
        **asdict(view.scene.true_map.stored_situation),
    )
    return json.dumps(msgspec.to_builtins(world), separators=(",", ":"))


def _without_prose(thing: S) -> S:
    """Keep only prose that has line breaks, which the page does not show exactly."""
    text, note = (words if "\n" in words else "" for words in (thing.text, thing.note))
    return replace(thing, text=text, note=note)
