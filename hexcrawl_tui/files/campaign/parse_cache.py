"""Caches the parse of a huge `campaign.toml`, which takes longer than starting the app.

An entry that is missing, stale or unreadable only means that the file is parsed again. Keys,
roads and rivers stay packed until they are read, since an evening's play reads few of them.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, overload

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.lazy import LazyMapping
from hexcrawl_tui.files.disk import replace_file, stamp
from hexcrawl_tui.files.user.folders import cache_folder
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import Links
from hexcrawl_tui.world.specs import CampaignSpec, HexKey

K = TypeVar("K")
T = TypeVar("T")
Ends = tuple[Hex, ...]
MIN_CHARACTERS = 200_000
MAX_ENTRIES = 6
_KEY_DECODER = msgpack.Decoder(HexKey)


class ParsedCampaign(Struct):
    """The parts of a valid campaign that are slow to parse."""

    spec: CampaignSpec
    keys: Mapping[Hex, HexKey]
    roads: Links
    rivers: Links

    @classmethod
    def of(cls, campaign: Campaign) -> "ParsedCampaign":
        return cls(campaign.spec, campaign.keys, campaign.roads, campaign.rivers)


class _PackedLinks(Struct):
    hexes: Raw  # in their order
    strips: dict[str, Raw]  # the ends of the hexes in each strip of the map

    @classmethod
    def of(cls, links: Links) -> "_PackedLinks":
        strips: dict[str, dict[Hex, Ends]] = {}
        for hex, ends in links.ends.items():
            strips.setdefault(_strip(hex), {})[hex] = ends
        return cls(Raw(msgpack.encode(list(links.ends))), _packed(strips))


def _strip(hex: Hex) -> str:
    return hex[:3]


class _Ends(Mapping[Hex, Ends]):
    """The ends of packed links. Those of a strip are unpacked when any of them is read."""

    def __init__(self, packed: _PackedLinks) -> None:
        self._hexes, self._strips = packed.hexes, packed.strips
        self._ends: dict[Hex, Ends] = {}

    @overload
    def get(self, hex: Hex, /) -> Ends | None: ...

    @overload
    def get(self, hex: Hex, /, default: T) -> Ends | T: ...

    def get(self, hex: Hex, /, default: object = None) -> object:
        if self._strips and (strip := self._strips.pop(_strip(hex), None)):
            self._ends |= msgpack.decode(strip, type=dict[Hex, Ends])
        return self._ends.get(hex, default)

    def __getitem__(self, hex: Hex) -> Ends:
        return self.get(hex) or self._ends[hex]

    def __iter__(self) -> Iterator[Hex]:
        return iter(msgpack.decode(self._hexes, type=list[Hex]))

    def __len__(self) -> int:
        return len(list(iter(self)))


class _Entry(Struct):
    spec: CampaignSpec  # without its hexes
    keys: dict[Hex, Raw]
    written: dict[str, Raw] | None  # the spec's hexes, if it spells any as the program does not
    roads: _PackedLinks
    rivers: _PackedLinks


def path_for(text: str) -> Path | None:
    """Return the path of a text's cache entry, or None if the text is too short to need one."""
    if len(text) < MIN_CHARACTERS:
        return None
    from hashlib import sha256

    name = sha256(text.encode())
    name.update(repr(stamp(Path(__file__))).encode())  # Another version may parse differently.
    return cache_folder() / name.hexdigest()


def read(path: Path) -> ParsedCampaign | None:
    try:
        entry = msgpack.decode(path.read_bytes(), type=_Entry)
    except (OSError, ValueError):
        return None
    keys = LazyMapping(entry.keys, _unpack)
    written = keys if entry.written is None else LazyMapping(entry.written, _unpack)
    roads, rivers = Links(_Ends(entry.roads)), Links(_Ends(entry.rivers))
    return ParsedCampaign(replace(entry.spec, hexes=written), keys, roads, rivers)


def _unpack(key: Raw) -> HexKey:
    return _KEY_DECODER.decode(key)


def write(path: Path, parsed: ParsedCampaign) -> None:
    spec, keys = parsed.spec, parsed.keys
    with suppress(OSError, OverflowError):
        written = None if spec.hexes == keys else _packed(spec.hexes)
        roads, rivers = _PackedLinks.of(parsed.roads), _PackedLinks.of(parsed.rivers)
        entry = _Entry(replace(spec, hexes={}), _packed(keys), written, roads, rivers)
        path.parent.mkdir(parents=True, exist_ok=True)
        entries = sorted(path.parent.iterdir(), key=lambda entry: entry.stat().st_mtime)
        for old in entries[: 1 - MAX_ENTRIES]:
            old.unlink()
        replace_file(path, msgpack.encode(entry))


def _packed(values: Mapping[K, object]) -> dict[K, Raw]:
    return {key: Raw(msgpack.encode(value)) for key, value in values.items()}
