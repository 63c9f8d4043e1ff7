"""Imports Text Mapper maps, on their own or in an Obsidian note."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import get_args

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Layout, Position
from hexcrawl_tui.basics.text import capitalize, count, join_parts, one_line
from hexcrawl_tui.files.importers.maps import vocabulary
from hexcrawl_tui.files.importers.maps.draft import HexDraft, MapDraft, check_number
from hexcrawl_tui.files.importers.maps.vocabulary import PLAIN, meaning
from hexcrawl_tui.files.importers.result import Imported, Source, some
from hexcrawl_tui.files.importers.text_mapper import syntax
from hexcrawl_tui.files.importers.text_mapper.syntax import drawn_text
from hexcrawl_tui.world.grid import Terrains
from hexcrawl_tui.world.specs import Feature, FeatureKind

MAX_STEPS = 1_000_000  # hexes along all roads and rivers together
_SAMPLE = 100_000  # characters that are enough to tell a map from a table
_SQUARE = ("gridmapper.txt", "traveller-square.txt")
_OPTIONS = ("horizontal", "swap-even-odd", "coordinates-format", "global")
_BLOCK = re.compile(r"^[ \t>]*+(?:`{3,}+|~{3,}+)[ \t]*+text-mapper\s", re.M | re.I)
_LIBRARY = re.compile(r"^[ \t]*+(?:include[ \t]++\S+\.txt\s*?$|\S++ attributes \S+=)", re.M)

_OVERLAY = re.compile(r"dry|shadow|zone|red|port")
_CLIFF = re.compile(r"cliffs?([0-5])")  # on one face, counted clockwise from the north-west
_STRONGHOLDS = {"law": "Stronghold of law", "chaos": "Stronghold of chaos"}
# The word by which each of these libraries means shallow water, not the shore.
_SHALLOWS = dict.fromkeys(("default.txt", "apocalypse.txt", "gazetteer.txt"), "coast")
_SHALLOWS["bright.txt"] = "coastal"
_FROZEN = ("snow", "arctic", "glacier")
_KINDS: dict[str, FeatureKind] = {f" ({kind})": kind for kind in get_args(FeatureKind)}


def recognises(source: Source) -> bool:
    """Tell a map from a table, whose rows (`1000 gold in a jar`) can pass for hex lines."""
    if _BLOCK.search(source.text):
        return True
    parsed = syntax.parse_map(syntax.number_lines(source.text[:_SAMPLE]))
    hexes = [(at, hex) for level in parsed.levels.values() for at, hex in level.items()]
    if _LIBRARY.search(source.text):
        return bool(hexes) or len(source.text) > _SAMPLE
    likely = sum(
        (row >= 0 or column <= 0)
        and bool(hex.words or hex.strings)
        and all(word[0].islower() or meaning(word).terrain for word in hex.words[:1])
        and sum(not (meaning(word).terrain or meaning(word).site) for word in hex.words) <= 3
        for (column, row), hex in hexes
    )
    return 2 * likely > len(hexes) and likely >= len(parsed.unread)


def read(source: Source) -> Imported:
    lines = syntax.number_lines(source.text)
    blocks = [syntax.parse_map(block) for block in syntax.fenced_maps(lines)]
    maps = [parsed for parsed in blocks or [syntax.parse_map(lines)] if parsed.levels]
    if not maps:
        raise Refusal('The map has no hexes. Give each a line such as "0101 forest".')
    parsed = maps[0]
    if square := [name for name in parsed.includes if name.endswith(_SQUARE)]:
        raise Refusal(f"It is a map of squares, as it includes {some(square)}. Only hexes play.")
    layout = Layout(
        "pointy" if "horizontal" in parsed.options else "flat",
        "odd" if "swap-even-odd" in parsed.options else "even",
    )
    dotted = "{X}.{Y}" in parsed.options.get("coordinates-format", "")
    draft = MapDraft(layout, "03.04" if dotted else "0304")
    level = min(parsed.levels)
    for at in parsed.levels[level]:
        check_number(at)
    _HexReader(parsed, draft, obsidian=bool(blocks)).read(parsed.levels[level])
    _read_paths([path for path in parsed.paths if path.levels == {level}], draft)
    _read_cliffs(parsed.levels[level], draft)
    _note_other_levels(parsed, level, draft)
    report = draft.report
    report.leave_out("Lines that are indented or fit no rule of Text Mapper", parsed.unread)
    report.leave_out("Lines of free drawing", parsed.drawings)
    report.leave_out("Unknown options", (name for name in parsed.options if name not in _OPTIONS))
    report.leave_out("Included files, which are never opened", parsed.includes)
    if blocks:
        others = f", and its {count(len(maps) - 1, 'other map')}" if len(maps) > 1 else ""
        report.left_out.append(f"The text of the note around the map{others}.")
    return draft.finish(source.title, "Text Mapper")


class _HexReader:
    """Adds a parsed map's hexes to a draft. The Obsidian plugin has its own rules for labels."""

    def __init__(self, parsed: syntax.ParsedMap, draft: MapDraft, obsidian: bool) -> None:
        self.parsed, self.draft, self.obsidian = parsed, draft, obsidian
        self.shallows = {_SHALLOWS.get(name.rpartition("/")[2]) for name in parsed.includes}
        self.overlays: set[str] = set()

    def read(self, hexes: dict[Position, syntax.HexLines]) -> None:
        draft, read_words = self.draft, cache(self._read_words)
        bare, unknown = [], []
        for at, hex in hexes.items():
            terrain, sites, words = read_words(tuple(hex.words))
            if terrain:
                draft.ground[at] = terrain
            else:
                bare.append(at)
            for word in sites:
                name = " ".join(vocabulary.split_words(word.removesuffix("_small_scale"))) or word
                name = _STRONGHOLDS.get(name) or capitalize(name)
                draft.places[at].add_symbol(name, meaning(word).settlement)
            if words:
                unknown += [f'"{word}"' for word in words]
                draft.places[at].notes.append(f"Also on the map: {', '.join(words)}.")
            if hex.strings:
                self._read_strings(hex.strings, draft.places[at])
        self._fill_terrain(bare)
        draft.report.assume("Unknown words are kept as GM notes", unknown)
        draft.report.leave_out("Shading and other marks", sorted(self.overlays))

    def _read_words(self, written: tuple[str, ...]) -> tuple[str, list[str], list[str]]:
        """Return the terrain that a hex's words give, those that are sites, and those unknown."""
        backgrounds, icons, sites = [], [], []
        unknown: list[str] = []
        declared = ""
        for word in dict.fromkeys(map(one_line, written)):
            if word in self.parsed.lineages:
                declared = word
            elif _CLIFF.fullmatch(word.lower()):
                continue
            elif _OVERLAY.fullmatch(word.lower()):
                self.overlays.add(word)
            elif word.lower() in vocabulary.word_lists().backgrounds:
                backgrounds.append(word)
            elif self._is_site(word):
                sites.append(word)
                if meaning(word).familiar:  # `hill_caves` is also hills.
                    icons.append(word)
            elif meaning(word).terrain:
                icons.append(word)
            elif word:
                unknown.append(word)
        base = vocabulary.word_lists().backgrounds[backgrounds[-1].lower()] if backgrounds else ""
        painted = [word for word in unknown if word in self.parsed.colours]
        icon, terrain = vocabulary.deciding_name(icons), base
        if declared:  # Our own export draws any settlement as a village.
            sites = ["settlement" if word == "village" else word for word in sites]
            terrain = self._define_declared(declared)
        elif base in ("water", "ocean") and meaning(icon).terrain in _FROZEN:
            terrain = self.draft.define(f"icy {base}", base)
        elif icon:
            terrain = self._terrain(icon, base)
        elif own := painted[-1:] or [word for word in unknown if not base or word != "empty"]:
            unknown.remove(own[0])
            terrain = self._terrain(own[0], base)
        elif base:
            self.draft.readings[backgrounds[-1]] = base
        return terrain, sites, unknown

    def _is_site(self, word: str) -> bool:
        if word in self.parsed.colours:
            return meaning(word).settlement
        drawn = word in self.parsed.icons and not meaning(word).terrain
        return drawn or meaning(word).site or word.lower() in _STRONGHOLDS

    def _terrain(self, word: str, background: str) -> str:
        if word in self.shallows:
            return self.draft.readings.setdefault(word, "sea")
        colour = self.parsed.colours.get(word, "")
        parts = [part / 255 for part in bytes.fromhex(colour[1:])]
        blue = bool(parts) and vocabulary.is_blue(*parts)
        return self.draft.terrain(word, "water" if blue else background or PLAIN, colour)

    def _define_declared(self, word: str) -> str:
        """Define a terrain that our export declared. Root first, so that none is like itself."""
        lineage, like = list(filter(None, self.parsed.lineages[word])), PLAIN
        for name in reversed(lineage):
            colour = self.parsed.colours.get(word, "") if name == lineage[0] else ""
            like = self.draft.define(name, like, colour)
        return like

    def _read_strings(self, strings: list[syntax.QuotedText], place: HexDraft) -> None:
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


def _read_paths(paths: list[syntax.PathLine], draft: MapDraft) -> None:
    legs = (leg for path in paths if meaning(path.word).link for leg in pairwise(path.waypoints))
    if sum(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in legs) > MAX_STEPS:
        raise Refusal(
            f"Its roads and rivers run through more than {MAX_STEPS:,} hexes, which is the limit. "
            "Look for a mistyped hex number."
        )
    others = Counter[str]()
    for path in paths:
        # A path runs through the middles of hexes, so a cliff that is one closes no face.
        if (link := meaning(path.word).link) and link != "barrier":
            draft.join(link, _path_hexes(draft.layout, path.waypoints))
        else:
            others[one_line(path.word)] += 1
        if path.label:
            way = " ".join(map(draft.label, path.waypoints))
            draft.notes.append(f"{path.label} ({one_line(path.word)}): {way}")
    named = (path.label for path in paths if path.label)
    draft.report.assume("Names of paths go in the campaign's GM note", named)
    kinds = (f"{number} {word}" for word, number in others.items())
    draft.report.leave_out("Paths that are neither road nor river", kinds)


def _read_cliffs(hexes: dict[Position, syntax.HexLines], draft: MapDraft) -> None:
    for at, hex in hexes.items():
        for word in hex.words:
            if word[:1] in "cC" and (cliff := _CLIFF.fullmatch(word.lower())):
                draft.add_barrier(at, draft.layout.around(*at)[int(cliff[1]) - 1])


def _path_hexes(layout: Layout, waypoints: list[Position]) -> list[Position]:
    """List the hexes that Text Mapper draws a path through, not always by the shortest way."""
    hexes = waypoints[:1]
    for column, row in waypoints[1:]:
        while hexes[-1] != (column, row):
            *others, north_west = layout.around(*hexes[-1])
            steps = (north_west, *others)  # the order in which it settles a tie
            hexes.append(min(steps, key=lambda at: (at[0] - column) ** 2 + (at[1] - row) ** 2))
    return hexes


def _note_other_levels(parsed: syntax.ParsedMap, level: int, draft: MapDraft) -> None:
    """Put what lies above or below `level` into the GM's notes, as a campaign has one map."""
    others = {number: hexes for number, hexes in sorted(parsed.levels.items()) if number != level}
    for number, hexes in others.items():
        for at, hex in hexes.items():
            labels = (drawn_text(string.text) for string in hex.strings)
            held = join_parts(*labels, one_line(" ".join(hex.words)), between=", ")
            if at in draft.ground:
                draft.places[at].notes.append(f"On level {number}: {held}")
            else:
                draft.notes.append(f"On level {number}, in {draft.label(at)}: {held}")
    for path in parsed.paths:
        if path.levels != {level}:
            what = join_parts(path.label, one_line(path.word), between=", ")
            way = " ".join(map(draft.label, path.waypoints))
            draft.notes.append(f"On level {some(sorted(path.levels))}: {what}, through {way}")
    if others:
        sizes = some(f"level {n} ({count(len(hexes), 'hex')})" for n, hexes in others.items())
        draft.report.assumed.append(f"Level {level} is the map. The GM's notes hold {sizes}.")
