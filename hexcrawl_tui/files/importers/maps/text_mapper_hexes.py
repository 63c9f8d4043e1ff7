"""What the words and labels on Text Mapper's hex lines make of each hex."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, get_args

from hexcrawl_tui.basics.text import capitalize, count, one_line
from hexcrawl_tui.files.importers.maps.draft import Draft
from hexcrawl_tui.files.importers.maps.place import Place
from hexcrawl_tui.files.importers.maps.start import Position
from hexcrawl_tui.files.importers.maps.text_mapper_lines import HexLines, Statements, String, plain
from hexcrawl_tui.files.importers.maps.vocabulary import (
    PLAIN,
    is_blue,
    meaning,
    strongest,
    vocabulary,
    words,
)
from hexcrawl_tui.files.importers.result import some
from hexcrawl_tui.world.specs import Feature, FeatureKind
from hexcrawl_tui.world.terrain import Terrains

_OVERLAY = re.compile(r"dry|shadow|zone|red|port|cliffs?\d")
_STRONGHOLDS = {"law": "Stronghold of law", "chaos": "Stronghold of chaos"}
# The word by which each of these libraries means shallow water, not the shore.
_SHALLOWS = {
    "default.txt": "coast", "apocalypse.txt": "coast", "gazetteer.txt": "coast",
    "bright.txt": "coastal",
}  # fmt: skip
_FROZEN = ("snow", "arctic", "glacier")
_KINDS: dict[str, FeatureKind] = {f" ({kind})": kind for kind in get_args(FeatureKind)}


class Reading(NamedTuple):
    """What one set of words says."""

    terrain: str
    sites: list[str]
    unknown: list[str]


class HexReader:
    def __init__(self, found: Statements, draft: Draft, obsidian: bool) -> None:
        self.found, self.draft, self.obsidian = found, draft, obsidian
        self.shallows = {_SHALLOWS.get(name.rpartition("/")[2]) for name in found.includes}
        self.overlays: set[str] = set()

    def read(self, hexes: Mapping[Position, HexLines]) -> None:
        draft, read_words = self.draft, cache(self._read_words)
        bare, unknown = [], []
        for at, hex in hexes.items():
            reading = read_words(tuple(hex.words))
            if reading.terrain:
                draft.ground[at] = reading.terrain
            else:
                bare.append(at)
            for word in reading.sites:
                draft.places[at].add_symbol(_site_name(word), meaning(word).settlement)
            if reading.unknown:
                unknown += [f'"{word}"' for word in reading.unknown]
                draft.places[at].notes.append(f"Also on the map: {', '.join(reading.unknown)}.")
            if hex.strings:
                self._read_strings(hex.strings, draft.places[at])
        self._fill(bare)
        if unknown:
            draft.report.assumed.append(f"Unknown words are kept as GM notes: {some(unknown)}.")
        if self.overlays:
            overlays = some(sorted(self.overlays))
            draft.report.left_out.append(f"Shading and edge marks: {overlays}.")

    def _read_words(self, written: tuple[str, ...]) -> Reading:
        backgrounds, icons, sites = [], [], []
        unknown: list[str] = []
        declared = ""
        for word in dict.fromkeys(map(one_line, written)):
            if word in self.found.lineages:
                declared = word
            elif _OVERLAY.fullmatch(word.lower()):
                self.overlays.add(word)
            elif word.lower() in vocabulary().backgrounds:
                backgrounds.append(word)
            elif self._is_site(word):
                sites.append(word)
                icons += [word] * meaning(word).familiar  # `hill_caves` is also hills.
            elif meaning(word).terrain:
                icons.append(word)
            elif word:
                unknown.append(word)
        if declared:  # Our own export draws any settlement as a village.
            sites = ["settlement" if word == "village" else word for word in sites]
            return Reading(self._declared(declared), sites, unknown)
        under = vocabulary().backgrounds[backgrounds[-1].lower()] if backgrounds else ""
        painted = [word for word in unknown if word in self.found.colours]
        if icon := strongest(icons):
            if under in ("water", "ocean") and meaning(icon).terrain in _FROZEN:
                return Reading(self.draft.define(f"icy {under}", under), sites, unknown)
            return Reading(self._terrain(icon, under), sites, unknown)
        if own := (painted[-1:] or [word for word in unknown if not under or word != "empty"]):
            unknown.remove(own[0])
            return Reading(self._terrain(own[0], under), sites, unknown)
        if under:
            self.draft.readings[backgrounds[-1]] = under
        return Reading(under, sites, unknown)

    def _is_site(self, word: str) -> bool:
        if word in self.found.colours:
            return meaning(word).settlement
        drawn = word in self.found.icons and not meaning(word).terrain
        return drawn or meaning(word).site or word.lower() in _STRONGHOLDS

    def _terrain(self, word: str, under: str) -> str:
        if word in self.shallows:
            return self.draft.readings.setdefault(word, "sea")
        colour = self.found.colours.get(word, "")
        blue = colour and is_blue(*(part / 255 for part in bytes.fromhex(colour[1:])))
        return self.draft.terrain(word, "water" if blue else under or PLAIN, colour)

    def _declared(self, word: str) -> str:
        """Defining from the root outwards means that no terrain can end up like itself."""
        lineage, like = list(filter(None, self.found.lineages[word])), PLAIN
        for name in reversed(lineage):
            colour = self.found.colours.get(word, "") if name == lineage[0] else ""
            like = self.draft.define(name, like, colour)
        return like

    def _read_strings(self, strings: list[String], place: Place) -> None:
        labels = [string for string in strings if not string.key and not string.moved]
        named = [string for string in strings if string.key == "name"]
        title = next(iter(named[::-1] or (labels[::-1] if self.obsidian else labels)), None)
        for string in dict.fromkeys(strings):
            text = string.text
            if self.obsidian and "|" in text:
                page, _, text = text.partition("|")
                place.notes.append(f"See [[{plain(page)}]].")
                text = text if plain(text) else page
            if string == title:
                place.name = plain(text)
            elif string.key not in ("", "name"):
                place.notes.append(f"{string.key}: {plain(text)}")
            else:
                ending = next((ending for ending in _KINDS if text.endswith(ending)), "")
                if name := plain(text.removesuffix(ending)):
                    place.features.append(Feature(name, _KINDS.get(ending, "landmark")))

    def _fill(self, bare: list[Position]) -> None:
        """A hex with a symbol and no terrain takes the commonest land around it."""
        ground, terrains = self.draft.ground, Terrains(self.draft.terrains)
        filled = {}
        for at in bare:
            around = (ground[near] for near in self.draft.layout.around(*at) if near in ground)
            land = Counter(terrain for terrain in around if not terrains[terrain].water)
            filled[at] = max(land, key=land.__getitem__, default=PLAIN)
        ground.update(filled)
        if filled:
            self.draft.report.assumed.append(
                f"With no terrain given for {count(len(filled), 'hex')}, the land around decides: "
                f"{some(f'{self.draft.label(at)} {name}' for at, name in filled.items())}."
            )


def _site_name(word: str) -> str:
    """`Large town` for `large-town`."""
    name = " ".join(words(word.removesuffix("_small_scale"))) or word
    return _STRONGHOLDS.get(name) or capitalize(name)
