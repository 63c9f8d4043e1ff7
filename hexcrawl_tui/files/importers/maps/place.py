"""What a map shows in one hex, gathered from its symbols, labels and notes."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.world.specs import Feature, HexKey


@dataclass
class Place:
    name: str = ""
    settlement: bool = False
    features: list[Feature] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add_symbol(self, name: str, settlement: bool) -> None:
        self.settlement |= settlement
        # The bare word "settlement" adds nothing to the flag. Nobody can fail to spot a town.
        if fold(name) != "settlement":
            self.features.append(Feature(name, dc=0 if settlement else None))

    def add_label(self, text: str) -> None:
        """The first label names the hex, and any other is a landmark in it."""
        if not self.name:
            self.name = text
        elif text != self.name:
            self.features.append(Feature(text))

    def key(self) -> HexKey:
        note = "\n\n".join(dict.fromkeys(self.notes))
        return HexKey(self.name, self.settlement, note=note, features=_distinct(self.features))


def _distinct(features: list[Feature]) -> tuple[Feature, ...]:
    """Numbers namesakes. Landmarks go first, lest `Cave 2` give away a secret `Cave`."""
    numbered = list(features)
    taken: set[str] = set()
    uses = Counter[str]()
    for index, feature in sorted(enumerate(features), key=lambda pair: pair[1].kind != "landmark"):
        name, plain = feature.name, fold(feature.name)
        while fold(name) in taken:
            uses[plain] += 1
            name = f"{feature.name} {uses[plain] + 1}"
        taken.add(fold(name))
        numbered[index] = replace(feature, name=name)
    return tuple(numbered)
