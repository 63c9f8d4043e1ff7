"""A map as an importer gathers it, and the campaign that it becomes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain, pairwise
from string import ascii_letters, digits
from typing import get_args

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import LabelStyle, Layout, Position, hex_at, label
from hexcrawl_tui.basics.text import count, fold, one_line
from hexcrawl_tui.files.importers.maps.vocabulary import PLAIN, Link, guess_terrain, meaning
from hexcrawl_tui.files.importers.result import Imported, Report, some, tally
from hexcrawl_tui.world.grid import MAX_SIDE, NO_HEX, Terrains, built_in_terrains
from hexcrawl_tui.world.specs import CampaignSpec, Feature, HexKey, MapSpec, Start, Terrain

MAX_NUMBER = 9999  # of a column or row: a hex's name holds no more
MAX_TERRAINS = 500
_LETTERS = ascii_letters + digits + "".join(filter(str.isalpha, map(chr, range(0xC0, 0x500))))


@dataclass
class HexDraft:
    """What a map shows in one hex, gathered from its symbols, labels and notes."""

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
        """Name the hex, or add a landmark if it has another name already."""
        if not self.name:
            self.name = text
        elif text != self.name:
            self.features.append(Feature(text))

    def key(self) -> HexKey:
        note, features = "\n\n".join(dict.fromkeys(self.notes)), number_namesakes(self.features)
        return HexKey(self.name, self.settlement, note=note, features=features)


def number_namesakes(features: list[Feature]) -> tuple[Feature, ...]:
    """Number features that share a name. Landmarks go first, or `Cave 2` would hint at a secret."""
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


def check_size(columns: int, rows: int) -> None:
    if max(columns, rows) > MAX_SIDE:
        raise Refusal(
            f"The map spans {count(columns, 'column')} and {count(rows, 'row')}, and the limit is "
            f"{MAX_SIDE:,} a side. Look for a mistyped hex number, or split the map."
        )


def check_number(at: Position) -> None:
    if abs(at[0]) > MAX_NUMBER or abs(at[1]) > MAX_NUMBER:
        raise Refusal(
            f"The map reaches column {at[0]}, row {at[1]}, and hex numbers stop at "
            f"{MAX_NUMBER:,}. Renumber it."
        )


class MapDraft:
    """A map being imported. Its positions are the numbers that the GM knows the hexes by."""

    def __init__(self, layout: Layout, labels: LabelStyle) -> None:
        self.layout, self.labels = layout, labels
        self.ground: dict[Position, str] = {}
        self.gm_only: set[Position] = set()  # Players are not to see these, so none is the start.
        self.terrains: dict[str, Terrain] = {}
        self.places: defaultdict[Position, HexDraft] = defaultdict(HexDraft)
        self.notes: list[str] = []  # GM notes that belong to no one hex
        self.report = Report()
        self.readings: dict[str, str] = {}  # built-in terrains, by the map's names for them
        self._chains: dict[Link, list[list[Position]]] = {link: [] for link in get_args(Link)}
        self._joined = {link: set[tuple[Position, Position]]() for link in self._chains}

    def label(self, at: Position) -> str:
        return label(hex_at(*at), self.labels)

    def terrain(self, name: str, like: str = PLAIN, colour: str = "") -> str:
        """Return the built-in terrain that `name` means, or else define one under that name."""
        if (known := meaning(name)).terrain and known.familiar:
            return self.readings.setdefault(name, known.terrain)
        own = one_line(name.replace("_", " ")).lower() or "unnamed"
        if own not in self.terrains:
            self.define(own, guess_terrain(name) or like, colour)
        return own

    def define(self, name: str, like: str, colour: str = "") -> str:
        if name not in built_in_terrains():
            first = self.terrains.get(name, Terrain(like=like))
            self.terrains[name] = Terrain(like=first.like, colour=first.colour or colour)
        if len(self.terrains) > MAX_TERRAINS:
            raise Refusal(
                f"The map has more than {MAX_TERRAINS} unknown terrains, which is the limit. "
                "Use fewer kinds."
            )
        return name

    def join(self, link: Link, course: Sequence[Position]) -> None:
        """Add a road or river through neighbouring hexes, less any stretch already there."""
        chains, joined = self._chains[link], self._joined[link]
        for a, b in pairwise(course):
            if (pair := (a, b) if a < b else (b, a)) not in joined:
                check_number(b)
                joined.add(pair)
                if not chains or chains[-1][-1] != a:
                    check_number(a)
                    chains.append([a])
                chains[-1].append(b)

    def add_barrier(self, a: Position, b: Position) -> None:
        """Close the face between two neighbours, unless a road or a trail runs across it."""
        pair = min(a, b), max(a, b)
        crossed = pair in self._joined["road"] or pair in self._joined["trail"]
        if a in self.ground and b in self.ground and not crossed:
            self.join("barrier", (a, b))
            self.report.assumed.append("Cliffs are barriers, which only flight crosses.")

    def finish(self, title: str, program: str) -> Imported:
        keys = {at: key for at in sorted(self.places) if (key := self.places[at].key()) != HexKey()}
        self._summarise(program, keys)
        campaign = replace(
            self.ground_spec(title, keys),
            note="\n\n".join(dict.fromkeys(self.notes)),
            hexes={hex_at(*at): key for at, key in keys.items()},
        )
        return Imported(campaign=campaign, report=self.report)

    def ground_spec(self, title: str, keys: dict[Position, HexKey]) -> CampaignSpec:
        """Make a campaign of the terrain and links alone. `keys` only help to choose its start."""
        if own := [f'"{name}" like {terrain.like}' for name, terrain in self.terrains.items()]:
            self.report.assumed.append(
                f"The map's own terrains keep their names, and play as others: {some(own, 60)}. "
                "To change one, edit its `like` under [terrains] in campaign.toml."
            )
        return CampaignSpec(
            title=title or "Imported map",
            map=self._map(self._areas()),
            start=self._start(keys),
            terrains=self.terrains,
        )

    def _areas(self) -> dict[str, int]:
        """Count the hexes of each terrain, the commonest first."""
        return dict(Counter(self.ground.values()).most_common())

    def _map(self, terrains: Iterable[str]) -> MapSpec:
        legend: dict[str, str] = {}
        for name in terrains:
            legend[free_letter(name, legend)] = name
        letters = {name: letter for letter, name in legend.items()}
        columns, rows = zip(*(self.ground or self.places or [(1, 1)]), strict=True)
        left, top, right, bottom = min(columns), min(rows), max(columns), max(rows)
        check_size(right - left + 1, bottom - top + 1)
        grid = [[NO_HEX] * (right - left + 1) for _ in range(top, bottom + 1) if self.ground]
        for (column, row), terrain in self.ground.items():
            grid[row - top][column - left] = letters[terrain]
        drawn = {
            link: tuple(" ".join(hex_at(*at) for at in course) for course in chains)
            for link, chains in self._chains.items()
        }
        return MapSpec(
            orientation=self.layout.orientation,
            shifted=self.layout.shifted,
            first=hex_at(left, top),
            labels=self.labels,
            legend=legend,
            terrain="".join("".join(line) + "\n" for line in grid),
            roads=drawn["road"],
            trails=drawn["trail"],
            rivers=drawn["river"],
            barriers=drawn["barrier"],
            fords=drawn["ford"],
            bridges=drawn["bridge"],
        )

    def _start(self, keys: dict[Position, HexKey]) -> Start:
        """Choose a hex of the largest stretch of land for the party, and report it."""
        if not self.ground:
            self.report.assumed.append("No hex has terrain yet. Paint the map before you play.")
            return Start()
        terrains, hexes = Terrains(self.terrains), self.ground.keys()
        water = {name for name in set(self.ground.values()) if terrains[name].water}
        land = {at: name for at, name in self.ground.items() if name not in water}.keys()
        largest = _largest_area(self.layout, land or hexes)
        at, boat = self._best_start(largest, keys), not land
        if not land:
            remark = " with a boat, since the map has no land"
        elif len(largest) > 1:
            kind = ", a settlement" if at in keys and keys[at].settlement else ""
            remark = f"{kind} on the largest stretch of land"
        elif islets := [one for one in sorted(land) if hexes & set(self.layout.around(*one))]:
            at, boat = self._best_start(islets, keys), True
            remark = " with a boat, since no two land hexes touch"
        else:
            at = self._best_start(sorted(land), keys)
            remark = ". It has no neighbours until you paint some"
        self.report.assumed.insert(0, f"The party starts in {self.label(at)}{remark}.")
        return Start(hex=hex_at(*at), boat=boat)

    def _best_start(self, area: list[Position], keys: dict[Position, HexKey]) -> Position:
        """Prefer a settlement, then a named hex, and among equals the nearest to the middle."""
        column, row = (sum(numbers) / len(area) for numbers in zip(*area, strict=True))
        shown = [at for at in area if at not in self.gm_only] or area
        named = [at for at in shown if at in keys and keys[at].name]
        settled = [at for at in shown if at in keys and keys[at].settlement]
        choices = [at for at in named if keys[at].settlement] or settled or named or shown
        return min(choices, key=lambda at: (at[0] - column) ** 2 + (at[1] - row) ** 2)

    def _summarise(self, program: str, keys: dict[Position, HexKey]) -> None:
        features = [feature for key in keys.values() for feature in key.features]
        numbers = {
            "named hex": sum(bool(key.name) for key in keys.values()),
            "settlement": sum(key.settlement for key in keys.values()),
            "feature": sum(feature.kind != "secret" for feature in features),
            "secret feature": sum(feature.kind == "secret" for feature in features),
            "GM note": sum(bool(key.note) for key in keys.values()) + len(self.notes),
            **{f"{link} link": len(pairs) for link, pairs in self._joined.items()},
        }
        shape = f"{self.layout.orientation}-topped hex"
        came_in, assumed = self.report.came_in, self.report.assumed
        came_in.append(f"A {program} map of {count(len(self.ground), shape)}.")
        if areas := self._areas():
            came_in.append(f"Terrain: {some((f'{n} {name}' for name, n in areas.items()), 30)}.")
        if contents := tally(numbers):
            came_in.append(f"{contents}.")
        if bare := [self.label(at) for at in keys if at not in self.ground]:
            assumed.append(f"What lies in {some(bare)} is kept, and shows once you paint there.")
        read = (f"{name} as {to}" for name, to in self.readings.items() if name.lower() != to)
        self.report.assume("Terrain is read by meaning", read, 60)


def free_letter(name: str, taken: dict[str, str]) -> str:
    """Choose an unused legend character for a terrain, from its own name if possible."""
    wave = "~" if name in ("ocean", "sea", "water") else ""
    preferred = wave + name[0] + name[0].upper() + name
    usable = (letter for letter in preferred[:20] if letter in _LETTERS or letter == "~")
    return next(letter for letter in chain(usable, _LETTERS) if letter not in taken)


def _largest_area(layout: Layout, hexes: Set[Position]) -> list[Position]:
    areas, seen = [], set[Position]()
    for first in sorted(hexes):
        if first not in seen:
            areas.append(layout.flood(first, hexes.__contains__))
            seen.update(areas[-1])
    return max(areas, key=len)
