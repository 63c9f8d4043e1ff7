"""Writes, renames and removes factions, people, bands and threads."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import find, mid_sentence
from hexcrawl_tui.files.campaign.ties import NAMING_KEYS
from hexcrawl_tui.files.editing.changes import Change, differences, require_name
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import KINDS, Situation
from hexcrawl_tui.world.true_map import TrueMap

S = TypeVar("S", bound=Struct)
Rewrite = Callable[[str, str], str]  # gives a key's new text, from the key and its old text
_PROSE_KEYS = "text", "note", "goal", "want", "news", "sign", "trouble", "ending", "too_late"


def put(true_map: TrueMap, kind: str, old_name: str, name: str, spec: Struct) -> list[Change]:
    """Write one of a kind. If it is renamed, all that names it follows. A new one has no
    `old_name`."""
    campaign, name = true_map.campaign, require_name(name, KINDS[kind])
    others = set(true_map.stored_situation.of_kind(kind)) - {old_name}
    if name != old_name and (taken := find(name, others)):
        raise Refusal(f"There is a {KINDS[kind]} called {taken} already. Choose another name.")
    if old_name in ("", name):
        return differences((kind, name), campaign.situation.of_kind(kind).get(name), spec)
    rename = _renaming(kind, old_name, name)
    added = differences((kind, name), None, _rewritten(spec, rename))
    return [*_without(true_map, kind, old_name, rename), *added]


def remove(true_map: TrueMap, kind: str, name: str) -> list[Change]:
    """Remove one of a kind, and the keys that name it. Prose is left as it is."""
    return _without(true_map, kind, name, _renaming(kind, name, ""))


def _without(true_map: TrueMap, kind: str, name: str, rewrite: Rewrite) -> list[Change]:
    campaign = true_map.campaign
    areas = {**campaign.stock.situations, **dict(true_map.world.situations.items())}
    if any(name in area.of_kind(kind) for area in areas.values()):
        raise Refusal(f"{name} was made in play, so can be changed but not renamed or removed.")
    if name not in campaign.situation.of_kind(kind):
        raise Refusal(f"The file has changed, and {name} is no longer in it.")
    return [*_rewrites(campaign, rewrite), Change((kind, name), None)]


def _renaming(kind: str, old: str, new: str) -> Rewrite:
    spellings = {mid_sentence(old): mid_sentence(new), old: new}
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, spellings))})(?!\w)")

    def rewrite(key: str, text: str) -> str:
        if NAMING_KEYS.get(key) == kind:
            return new if text == old else text
        # A name of one word may be a common noun, or a part of other names.
        if key in _PROSE_KEYS and new and " " in old:
            return pattern.sub(lambda found: spellings[found[0]], text)
        return text

    return rewrite


def _rewritten(spec: S, rewrite: Rewrite) -> S:
    """Copy a spec with every text rewritten, at any depth. Those left empty leave their lists."""

    def convert(key: str, value: object) -> object:
        if isinstance(value, Struct):
            return _rewritten(value, rewrite)
        if isinstance(value, tuple):
            return tuple(filter(None, (convert(key, one) for one in value)))
        return rewrite(key, value) if isinstance(value, str) else value

    return replace(spec, **{key: convert(key, value) for key, value in asdict(spec).items()})


def _rewrites(campaign: Campaign, rewrite: Rewrite) -> Iterator[Change]:
    spec = campaign.spec
    written = Situation(spec.factions, spec.people, spec.bands, spec.threads)
    for kind in KINDS:
        for name, one in written.of_kind(kind).items():
            yield from differences((kind, name), one, _rewritten(one, rewrite))
    for label, key in spec.hexes.items():
        yield from differences(("hexes", label), key, _rewritten(key, rewrite))
    for part, listed in (("rumours", spec.rumours), ("events", spec.events)):
        for number, item in enumerate(listed):
            yield from differences((part, number), item, _rewritten(item, rewrite))
    for field, text in (("about", spec.about), ("note", spec.note)):
        yield from differences((field,), text, rewrite("text", text))
