"""Turns the words and labels on Text Mapper's hex lines into terrain, features and notes."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, get_args

from hexcrawl_tui.basics.text import capitalize, count, one_line
from hexcrawl_tui.files.importers.maps.draft import HexDraft, MapDraft
from hexcrawl_tui.files.importers.maps.start import Position
from hexcrawl_tui.files.importers.maps.vocabulary import (
    PLAIN,
    deciding_name,
    is_blue,
    meaning,
    split_words,
    vocabulary,
)
from hexcrawl_tui.files.importers.text_mapper.syntax import (
    HexLines,
    ParsedMap,
    QuotedText,
    drawn_text,
)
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


class WordMeanings(NamedTuple):
    """What the words on a hex's lines stand for."""

    terrain: str
    sites: list[str]
    unknown: list[str]


class HexReader:
    """Adds a parsed map's hexes to a draft. The Obsidian plugin has its own rules for labels."""

    def __init__(self, parsed: ParsedMap, draft: MapDraft, obsidian: bool) -> None:
        self.parsed, self.draft, self.obsidian = parsed, draft, obsidian
        self.shallows = {_SHALLOWS.get(name.rpartition("/")[2]) for name in parsed.includes}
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
        self._fill_terrain(bare)
        draft.report.assume("Unknown words are kept as GM notes", unknown)
        draft.report.leave_out("Shading and edge marks", sorted(self.overlays))

    def _read_words(self, written: tuple[str, ...]) -> WordMeanings:
        backgrounds, icons, sites = [], [], []
        unknown: list[str] = []
        declared = ""
        for word in dict.fromkeys(map(one_line, written)):
            if word in self.parsed.lineages:
                declared = word
            elif _OVERLAY.fullmatch(word.lower()):
                self.overlays.add(word)
            elif word.lower() in vocabulary().backgrounds:
                backgrounds.append(word)
            elif self._is_site(word):
                sites.append(word)
                if meaning(word).familiar:  # `hill_caves` is also hills.
                    icons.append(word)
            elif meaning(word).terrain:
                icons.append(word)
            elif word:
                unknown.append(word)
        if declared:  # Our own export draws any settlement as a village.
            sites = ["settlement" if word == "village" else word for word in sites]
            return WordMeanings(self._define_declared(declared), sites, unknown)
        background = vocabulary().backgrounds[backgrounds[-1].lower()] if backgrounds else ""
        painted = [word for word in unknown if word in self.parsed.colours]
        if icon := deciding_name(icons):
            if background in ("water", "ocean") and meaning(icon).terrain in _FROZEN:
                return WordMeanings(
                    self.draft.define(f"icy {background}", background), sites, unknown
                )
            return WordMeanings(self._terrain(icon, background), sites, unknown)
        if own := (painted[-1:] or [word for word in unknown if not background or word != "empty"]):
            unknown.remove(own[0])
            return WordMeanings(self._terrain(own[0], background), sites, unknown)
        if background:
            self.draft.readings[backgrounds[-1]] = background
        return WordMeanings(background, sites, unknown)

    def _is_site(self, word: str) -> bool:
        if word in self.parsed.colours:
            return meaning(word).settlement
        drawn = word in self.parsed.icons and not meaning(word).terrain
        return drawn or meaning(word).site or word.lower() in _STRONGHOLDS

    def _terrain(self, word: str, background: str) -> str:
        if word in self.shallows:
            return self.draft.readings.setdefault(word, "sea")
        colour = self.parsed.colours.get(word, "")
        blue = bool(colour) and is_blue(*(part / 255 for part in bytes.fromhex(colour[1:])))
        return self.draft.terrain(word, "water" if blue else background or PLAIN, colour)

    def _define_declared(self, word: str) -> str:
        """Define a terrain that our export declared. Root first, so that none is like itself."""
        lineage, like = list(filter(None, self.parsed.lineages[word])), PLAIN
        for name in reversed(lineage):
            colour = self.parsed.colours.get(word, "") if name == lineage[0] else ""
            like = self.draft.define(name, like, colour)
        return like

    def _read_strings(self, strings: list[QuotedText], place: HexDraft) -> None:
        labels = [string for string in strings if not string.key and not string.moved]
        named = [string for string in strings if string.key == "name"]
        candidates = named or labels  # The last wins, except among Text Mapper's own labels.
        title = next(reversed(candidates) if named or self.obsidian else iter(candidates), None)
        for string in dict.fromkeys(strings):
            text = string.text
            if self.obsidian and "|" in text:
                page, _, text = text.partition("|")
                place.notes.append(f"See [[{drawn_text(page)}]].")
                text = text if drawn_text(text) else page
            if string == title:
                place.name = drawn_text(text)
            elif string.key not in ("", "name"):
                place.notes.append(f"{string.key}: {drawn_text(text)}")
            else:
                ending = next((ending for ending in _KINDS if text.endswith(ending)), "")
                if name := drawn_text(text.removesuffix(ending)):
                    place.features.append(Feature(name, _KINDS.get(ending, "landmark")))

    def _fill_terrain(self, bare: list[Position]) -> None:
        """Give each hex that has no terrain the commonest land around it."""
        ground, terrains = self.draft.ground, Terrains(self.draft.terrains)
        filled = {}
        for at in bare:
            around = (ground[near] for near in self.draft.layout.around(*at) if near in ground)
            land = Counter(terrain for terrain in around if not terrains[terrain].water)
            filled[at] = max(land, key=land.__getitem__, default=PLAIN)
        ground.update(filled)
        what = f"With no terrain given for {count(len(filled), 'hex')}, the land around decides"
        self.draft.report.assume(what, (f"{self.draft.label(at)} {filled[at]}" for at in filled))


def _site_name(word: str) -> str:
    """`Large town` for `large-town`."""
    name = " ".join(split_words(word.removesuffix("_small_scale"))) or word
    return _STRONGHOLDS.get(name) or capitalize(name)
