"""Terrains: how each looks, and which other it stands in for."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec
import rtoml

from hexcrawl_tui.world.specs import Terrain


@cache
def built_in_terrains() -> dict[str, Terrain]:
    return msgspec.convert(
        rtoml.load(Path(__file__).with_name("terrains.toml")), dict[str, Terrain]
    )


class Terrains:
    """A campaign's terrains over the built-in ones. Names are in lower case."""

    def __init__(self, own: Mapping[str, Terrain]) -> None:
        self.specs = dict(built_in_terrains())
        for name, spec in own.items():
            self.specs[name] = _merged(spec, self.specs.get(name, Terrain()))
        self._resolved: dict[str, Terrain] = {}

    def lineage(self, name: str) -> list[str]:
        """List a terrain, what it is like, what that is like, and so on."""
        names: list[str] = []
        while name and name not in names:
            names.append(name)
            name = self.specs[name].like if name in self.specs else ""
        return names

    def __getitem__(self, name: str) -> Terrain:
        """Give a terrain with everything that it inherits filled in."""
        if name not in self._resolved:
            terrain = Terrain(glyph=name[:1] + "  ", colour="#a0a0a0", water=False)
            for ancestor in reversed(self.lineage(name)):
                terrain = _merged(self.specs.get(ancestor, Terrain()), terrain)
            self._resolved[name] = terrain
        return self._resolved[name]


def _merged(upper: Terrain, lower: Terrain) -> Terrain:
    return msgspec.structs.replace(lower, **msgspec.to_builtins(upper))
