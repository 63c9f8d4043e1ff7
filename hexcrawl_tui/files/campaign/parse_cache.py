"""Reading a huge `campaign.toml` takes longer than starting the app, so the result is kept in the
data folder. It is only a short cut: whatever is missing, stale or unreadable is read afresh."""

from contextlib import suppress
from pathlib import Path

import msgspec

from hexcrawl_tui.files.disk import replace_file, stamp
from hexcrawl_tui.files.user.folders import home
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import Links
from hexcrawl_tui.world.specs import CampaignSpec

WORTH_KEEPING = 200_000  # characters
KEPT = 6  # readings


class ParsedCampaign(msgspec.Struct):
    """The slow parts of a campaign that was sound."""

    spec: CampaignSpec
    roads: Links
    rivers: Links

    @classmethod
    def of(cls, campaign: Campaign) -> "ParsedCampaign":
        return cls(campaign.spec, campaign.roads, campaign.rivers)


def place_for(text: str) -> Path | None:
    """Named for the text, and for this installation, since another may read it differently."""
    if len(text) < WORTH_KEEPING:
        return None
    from hashlib import sha256

    name = sha256(text.encode())
    name.update(repr(stamp(Path(__file__))).encode())
    return home() / ".cache" / name.hexdigest()


def recall(place: Path) -> ParsedCampaign | None:
    with suppress(OSError, ValueError):
        return msgspec.msgpack.decode(place.read_bytes(), type=ParsedCampaign)
    return None


def keep(place: Path, reading: ParsedCampaign) -> None:
    with suppress(OSError, OverflowError):
        place.parent.mkdir(parents=True, exist_ok=True)
        for old in sorted(place.parent.iterdir(), key=lambda p: p.stat().st_mtime)[: 1 - KEPT]:
            old.unlink()
        replace_file(place, msgspec.msgpack.encode(reading))
