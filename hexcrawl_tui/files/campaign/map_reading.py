"""Reads the parts of a campaign that name hexes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, Layout, hex_at, parse_hex, position
from hexcrawl_tui.basics.text import fold, nfc
from hexcrawl_tui.files.campaign.problems import ProblemList
from hexcrawl_tui.files.toml.reading import KeyPath
from hexcrawl_tui.world.grid import MAX_SIDE, NO_HEX, Grid, Links, chain_words
from hexcrawl_tui.world.specs import (
    HEX_KEYS,
    CampaignSpec,
    Event,
    HexKey,
    MapSpec,
    Region,
    Situation,
)

# The keys that hold further specs, in whichever spec has them.
INNER_KEYS = ("clock", "feature", "features", "parts")
S = TypeVar("S", bound=Struct)


def read_grid(spec: MapSpec, problems: ProblemList) -> Grid:
    legend = {nfc(character): fold(name) for character, name in spec.legend.items()}
    for character, name in legend.items():
        if len(character) != 1 or character == NO_HEX or character.isspace() or not name:
            message = f'a terrain needs a name and one character, other than "{NO_HEX}" or a space.'
            problems.add(("map", "legend", character), message)
    text, allowed = nfc(spec.terrain), {NO_HEX, "\n", *(one for one in legend if len(one) == 1)}
    plain = "".join(filter(str.isascii, allowed)).encode()  # which bytes are quickest rid of
    others = set(text.encode().translate(None, plain).decode()) - allowed
    if spaces := set(filter(str.isspace, others | allowed)) - {"\n"}:
        text = text.translate(dict.fromkeys(map(ord, spaces)))
    rows = list(filter(None, text.split("\n")))
    if max(len(rows), max(map(len, rows), default=0)) > MAX_SIDE:
        problems.add(("map", "terrain"), f"a map may be up to {MAX_SIDE} hexes each way. Cut it.")
        rows = []
    unknown = others - spaces
    for number, row in enumerate(rows if unknown else (), 1):
        for character in sorted(unknown.intersection(row), key=row.index):
            unknown.remove(character)
            place = f"row {number}, character {row.index(character) + 1}"
            message = f'{place}: "{character}" is not in the legend. Add it there, or change it.'
            problems.add(("map", "terrain"), message)
    first = problems.attempt(("map", "first"), parse_hex, spec.first)
    return Grid(first or hex_at(1, 1), rows, legend)


def read_links(name: str, chains: Sequence[str], layout: Layout, problems: ProblemList) -> Links:
    read = (
        problems.attempt(("map", name, number), read_chain, text, layout)
        for number, text in enumerate(chains)
    )
    return Links.along([chain for chain in read if chain])


def read_edges(spec: MapSpec, layout: Layout, problems: ProblemList) -> dict[tuple[Hex, Hex], str]:
    """Read what lies between hexes, both ways. A ford or a bridge crosses a barrier."""
    edges = {}
    kinds = {"barrier": spec.barriers, "ford": spec.fords, "bridge": spec.bridges}
    for kind, pairs in kinds.items():
        for a, b in read_links(f"{kind}s", pairs, layout, problems).pairs():
            edges[a, b] = edges[b, a] = kind
    return edges


@lru_cache(maxsize=4096)  # An edit to one road reads them all again.
def read_chain(text: str, layout: Layout) -> tuple[Hex, ...]:
    hexes = tuple(map(parse_hex, chain_words(text)))
    if len(hexes) < 2:
        raise Refusal('it needs two hexes or more in one string, as in "0101 0102".')
    steps = [[layout.steps(column, row) for row in (0, 1)] for column in (0, 1)]
    for a, b in pairwise(map(position, hexes)):
        if (b[0] - a[0], b[1] - a[1]) not in steps[a[0] % 2][a[1] % 2]:
            mend = 'Add the hexes between them, or check "shifted".'
            raise Refusal(f"{hex_at(*a)} and {hex_at(*b)} are not neighbours. {mend}")
    return hexes


def read_keys(
    written: Mapping[str, HexKey], known: Mapping[Hex, HexKey], problems: ProblemList
) -> dict[Hex, HexKey]:
    """Read the keys, apart from those that are `known` from an earlier reading."""
    keys: dict[Hex, HexKey] = {}
    for name, key in written.items():
        hex = Hex(name) if name in known else problems.attempt(("hexes", name), parse_hex, name)
        if hex in keys:
            problems.add(("hexes", name), f"{hex} is keyed twice. Merge the two.")
        elif hex:
            keys[hex] = known.get(hex) or _canonical(key, ("hexes", name), problems)
        if len(key.features) > 1 and len({one.name for one in key.features}) < len(key.features):
            problems.add(("hexes", name, "features"), "two have the same name. Rename one.")
    return keys


def read_regions(
    regions: Mapping[str, Region], problems: ProblemList
) -> tuple[dict[Hex, str], dict[str, Hex]]:
    """Return the region that lists each hex, and each region's centre."""
    listed: dict[Hex, str] = {}
    centres: dict[str, Hex] = {}
    for name, region in regions.items():
        place: KeyPath = ("regions", name, "hexes")
        for word in chain_words(" ".join(region.hexes)):
            hex = problems.attempt(place, parse_hex, word)
            if hex and listed.setdefault(hex, name) != name:
                problems.add(place, f'{hex} is also in "{listed[hex]}". Keep it in one region.')
        place = ("regions", name, "centre")
        if region.centre and (hex := problems.attempt(place, parse_hex, region.centre)):
            centres[name] = hex
    return listed, centres


def read_events(events: Sequence[Event], problems: ProblemList) -> tuple[Event, ...]:
    """Check the events, and give each an id that no other has."""
    read, ids = [], Counter[str]()
    for number, event in enumerate(events):
        if not event.hex and event.day is None and not event.every:
            problems.add(("events", number), 'it has no time or place. Give it a "day" or a "hex".')
        place = ("events", number, "hex")
        hex = problems.attempt(place, parse_hex, event.hex) if event.hex else None
        placed = replace(event, hex=hex or "")
        id = event.id or placed.id_by_default
        ids[id] += 1
        read.append(replace(placed, id=id if ids[id] == 1 else f"{id} #{ids[id]}"))
    return tuple(read)


def read_situation(spec: CampaignSpec, problems: ProblemList) -> Situation:
    def by_name(part: str, written: Mapping[str, S]) -> dict[str, S]:
        return {name: _canonical(one, (part, name), problems) for name, one in written.items()}

    return Situation(
        by_name("factions", spec.factions),
        by_name("people", spec.people),
        by_name("bands", spec.bands),
        by_name("threads", spec.threads),
        tuple(_canonical(one, ("rumours", n), problems) for n, one in enumerate(spec.rumours)),
    )


def _canonical(spec: S, place: KeyPath, problems: ProblemList) -> S:
    """Give a spec with each hex that it names, at any depth, spelt as the program spells it."""
    for key in _keys_to_read(type(spec)):
        value = getattr(spec, key)
        if value and (read := _respelt(value, (*place, key), problems)) != value:
            spec = replace(spec, **{key: read})
    return spec


def _respelt(value: object, place: KeyPath, problems: ProblemList) -> object:
    if isinstance(value, tuple):
        return tuple([_respelt(one, (*place, n), problems) for n, one in enumerate(value)])
    if isinstance(value, Struct):
        return _canonical(value, place, problems)
    return problems.attempt(place, parse_hex, value) or ""


@cache
def _keys_to_read(kind: type[Struct]) -> list[str]:
    return [key for key in kind.__struct_fields__ if key in HEX_KEYS + INNER_KEYS]
