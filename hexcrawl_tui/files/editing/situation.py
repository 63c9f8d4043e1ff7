"""Writes, renames and removes factions, people, bands and threads."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import find, mid_sentence
from hexcrawl_tui.files.campaign.ties import NAMING_KEYS
from hexcrawl_tui.files.editing.changes import Change, differences, require_name
from hexcrawl_tui.files.editing.keys import current_key, key_hex
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.generation.quarrels import GOAL_LABEL, aim_text
from hexcrawl_tui.world.specs import KINDS, Faction, Situation
from hexcrawl_tui.world.true_map import TrueMap

S = TypeVar("S", bound=Struct)
Rewrite = Callable[[str, str], str]  # gives a key's new text, from the key and its old text
_PROSE_KEYS = "text", "note", "goal", "want", "news", "sign", "trouble", "ending", "too_late"
_OLD_GOAL_LABEL = "(Their old goal)"


def put(true_map: TrueMap, kind: str, old_name: str, name: str, spec: Struct) -> list[Change]:
    """Write one of a kind. All that tells its name, or a faction's goal, follows a change in that.
    A new one has no `old_name`."""
    campaign, name = true_map.campaign, require_name(name, KINDS[kind])
    others = set(true_map.stored_situation.of_kind(kind)) - {old_name}
    if name != old_name and (taken := find(name, others)):
        raise Refusal(f"There is a {KINDS[kind]} called {taken} already. Choose another name.")
    old, elsewhere = true_map.stored_situation.factions.get(old_name), []
    restate: Rewrite = _unchanged
    if old and old.goal and isinstance(spec, Faction) and spec.goal != old.goal:
        restate = _restating(old.goal, spec.goal)
        elsewhere = list(_rewrites_in_play(true_map, old, restate))
        note = spec.note.replace(GOAL_LABEL, _OLD_GOAL_LABEL)
        spec = rewritten(replace(spec, note=note), restate)
    if old_name in ("", name):
        written = campaign.situation.of_kind(kind).get(name)
        followers = [] if restate is _unchanged else _rewrites(campaign, restate)
        return [*followers, *elsewhere, *differences((kind, name), written, spec)]
    rename = _renaming(kind, old_name, name)
    removed = _without(true_map, kind, old_name, lambda key, text: rename(key, restate(key, text)))
    return [*removed, *elsewhere, *differences((kind, name), None, rewritten(spec, rename))]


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
    in_prose = _rewording(old, new, mid_sentence)

    def rewrite(key: str, text: str) -> str:
        if NAMING_KEYS.get(key) == kind:
            return new if text == old else text
        return in_prose(key, text)

    return rewrite


def _restating(old: str, new: str) -> Rewrite:
    """Put a faction's new goal for its old one. Another faction may share that, and keeps it."""
    in_prose = _rewording(old.rstrip("."), new.rstrip("."), aim_text)

    def rewrite(key: str, text: str) -> str:
        if key == "want" and text == old:
            return new
        return text if key == "goal" else in_prose(key, text)

    return rewrite


def _rewording(old: str, new: str, other_form: Callable[[str], str]) -> Rewrite:
    """Put new words for old ones in prose, both as they are and in their `other_form`."""
    if not new or " " not in old:  # One word may be a common noun, or a part of other names.
        return _unchanged
    forms = {other_form(old): other_form(new), old: new}
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, forms))})(?!\w)")
    return lambda key, text: (
        pattern.sub(lambda found: forms[found[0]], text) if key in _PROSE_KEYS else text
    )


def _unchanged(key: str, text: str) -> str:
    return text


def rewritten(spec: S, rewrite: Rewrite) -> S:
    """Copy a spec with every text rewritten, at any depth. Those left empty leave their lists."""

    def convert(key: str, value: object) -> object:
        if isinstance(value, Struct):
            return rewritten(value, rewrite)
        if isinstance(value, tuple):
            return tuple(filter(None, (convert(key, one) for one in value)))
        return rewrite(key, value) if isinstance(value, str) else value

    given = {key: convert(key, value) for key, value in asdict(spec).items() if value}
    return replace(spec, **given)


def _rewrites(campaign: Campaign, rewrite: Rewrite) -> Iterator[Change]:
    yield from rewrites_outside_keys(campaign, rewrite)
    for label, key in campaign.spec.hexes.items():
        yield from differences(("hexes", label), key, rewritten(key, rewrite))


def rewrites_outside_keys(campaign: Campaign, rewrite: Rewrite) -> Iterator[Change]:
    """Rewrite the file's situation, events and introduction."""
    spec = campaign.spec
    written = Situation(spec.factions, spec.people, spec.bands, spec.threads)
    for kind in KINDS:
        for name, one in written.of_kind(kind).items():
            if (new_name := rewrite("name", name)) != name:  # It is called after a place.
                yield Change((kind, name), None)
            old = one if new_name == name else None
            yield from differences((kind, new_name), old, rewritten(one, rewrite))
    for part, listed in (("rumours", spec.rumours), ("events", spec.events)):
        for number, item in enumerate(listed):
            yield from differences((part, number), item, rewritten(item, rewrite))
    for field, text in (("about", spec.about), ("note", spec.note)):
        yield from differences((field,), text, rewrite("text", text))


def _rewrites_in_play(true_map: TrueMap, faction: Faction, rewrite: Rewrite) -> Iterator[Change]:
    """Write down a faction's leader and home, if the file lacks them and `rewrite` changes them."""
    campaign, home = true_map.campaign, Hex(faction.home)
    leader = true_map.stored_situation.people.get(faction.leader)
    is_unwritten = faction.leader not in campaign.situation.people
    if leader and is_unwritten and (new := rewritten(leader, rewrite)) != leader:
        yield from differences(("people", faction.leader), None, new)
    if home and home not in campaign.keys:
        key = true_map.stored_key(home)
        if rewritten(key, rewrite) != key:
            key = rewritten(current_key(true_map, home), rewrite)
            yield from key_hex(campaign, home, **asdict(key))
