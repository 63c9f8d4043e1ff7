"""Caches the parse of a huge `campaign.toml`, which takes longer than starting the app.

An entry that is missing, stale or unreadable only means that the file is parsed again.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from hexcrawl_tui.files.disk import replace_file, stamp
from hexcrawl_tui.files.user.folders import home
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import Links
from hexcrawl_tui.world.specs import CampaignSpec

MIN_CHARACTERS = 200_000
MAX_ENTRIES = 6


class ParsedCampaign(msgspec.Struct):
    """The parts of a valid campaign that are slow to parse."""

    spec: CampaignSpec
    roads: Links
    rivers: Links
    has_plain_keys: bool = False  # `spec.hexes` spells every hex as the program does

    @classmethod
    def of(cls, campaign: Campaign) -> "ParsedCampaign":
        return cls(
            campaign.spec, campaign.roads, campaign.rivers, campaign.keys == campaign.spec.hexes
        )


def path_for(text: str) -> Path | None:
    """Return the path of a text's cache entry, or None if the text is too short to need one."""
    if len(text) < MIN_CHARACTERS:
        return None
    from hashlib import sha256

    name = sha256(text.encode())
    name.update(repr(stamp(Path(__file__))).encode())  # Another version may parse differently.
    return home() / ".cache" / name.hexdigest()


def read(path: Path) -> ParsedCampaign | None:
    with suppress(OSError, ValueError):
        return msgspec.msgpack.decode(path.read_bytes(), type=ParsedCampaign)
    return None


def write(path: Path, parsed: ParsedCampaign) -> None:
    with suppress(OSError, OverflowError):
        path.parent.mkdir(parents=True, exist_ok=True)
        entries = sorted(path.parent.iterdir(), key=lambda entry: entry.stat().st_mtime)
        for old in entries[: 1 - MAX_ENTRIES]:
            old.unlink()
        replace_file(path, msgspec.msgpack.encode(parsed))
