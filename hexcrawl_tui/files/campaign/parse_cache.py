"""Caches the parse of a huge `campaign.toml`, which takes longer than starting the app.

An entry that is missing, stale or unreadable only means that the file is parsed again. Each hex's
key stays packed until it is read, since an evening's play reads few of them.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.lazy import LazyMapping
from hexcrawl_tui.files.disk import replace_file, stamp
from hexcrawl_tui.files.user.folders import home
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import Links
from hexcrawl_tui.world.specs import CampaignSpec, HexKey

K = TypeVar("K")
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


class _Entry(Struct):
    spec: CampaignSpec  # without its hexes
    keys: dict[Hex, Raw]
    written: dict[str, Raw] | None  # the spec's hexes, if it spells any as the program does not
    roads: Links
    rivers: Links


def path_for(text: str) -> Path | None:
    """Return the path of a text's cache entry, or None if the text is too short to need one."""
    if len(text) < MIN_CHARACTERS:
        return None
    from hashlib import sha256

    name = sha256(text.encode())
    name.update(repr(stamp(Path(__file__))).encode())  # Another version may parse differently.
    return home() / ".cache" / name.hexdigest()


def read(path: Path) -> ParsedCampaign | None:
    try:
        entry = msgpack.decode(path.read_bytes(), type=_Entry)
    except (OSError, ValueError):
        return None
    keys = LazyMapping(entry.keys, _unpack)
    written = keys if entry.written is None else LazyMapping(entry.written, _unpack)
    return ParsedCampaign(replace(entry.spec, hexes=written), keys, entry.roads, entry.rivers)


def _unpack(key: Raw) -> HexKey:
    return _KEY_DECODER.decode(key)


def write(path: Path, parsed: ParsedCampaign) -> None:
    spec, keys = parsed.spec, parsed.keys
    with suppress(OSError, OverflowError):
        written = None if spec.hexes == keys else _packed(spec.hexes)
        entry = _Entry(replace(spec, hexes={}), _packed(keys), written, parsed.roads, parsed.rivers)
        path.parent.mkdir(parents=True, exist_ok=True)
        entries = sorted(path.parent.iterdir(), key=lambda entry: entry.stat().st_mtime)
        for old in entries[: 1 - MAX_ENTRIES]:
            old.unlink()
        replace_file(path, msgpack.encode(entry))


def _packed(keys: Mapping[K, HexKey]) -> dict[K, Raw]:
    return {name: Raw(msgpack.encode(key)) for name, key in keys.items()}
