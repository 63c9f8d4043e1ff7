"""Keys a hex by hand or by the dice, or a whole map from pasted lines."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import FileProblems, Problem, Refusal, StockOnHold
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.editing.areas import on_map, require_on_map
from hexcrawl_tui.files.editing.changes import (
    Change,
    at_index,
    built,
    differences,
    plain,
    require_name,
    revised,
)
from hexcrawl_tui.files.editing.gm_notes import split_note
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.generation.places import make_feature, make_hex_key, make_settlement
from hexcrawl_tui.world.specs import Feature, HexKey
from hexcrawl_tui.world.true_map import TrueMap

_ENTRY = re.compile(
    r"(?:[-*•] +)?(?:[Hh]ex +)?(?P<hex>\d{4}|-?\d{1,4}[.,]-?\d{1,4}|[A-Z]{1,2}\d{1,3})"
    r"(?:[.):]?\s+(?:[-–—]\s+)?(?P<rest>.*))?"
)
_NAMED = re.compile(r"([^:：]{0,60}?)\s*(?::(?:\s+|$)|：)(.*)")
_LONGEST_NAME = 40  # A longer line without a colon is text.


def key_hex(campaign: Campaign, hex: Hex, /, **fields: object) -> list[Change]:
    """Set any of `name`, `text`, `note`, `settlement` and `features`. The others stay."""
    old = campaign.keys.get(hex)
    new = revised(old or HexKey(), fields)
    names = [fold(require_name(feature.name, "feature")) for feature in new.features]
    if "features" in fields and len(set(names)) < len(names):
        raise Refusal("Two features of one hex cannot have the same name. Rename one.")
    if old is None:
        require_on_map(campaign, hex)
        generated = campaign.stocked or campaign_rules(campaign).endless
        if new == HexKey() and not generated:  # There, a blank key keeps a hex empty.
            return []
    return differences(("hexes", campaign.label(hex)), old, new)


def remove_key(campaign: Campaign, hex: Hex) -> list[Change]:
    return [Change(("hexes", hex), None)] if hex in campaign.keys else []


def add_feature(campaign: Campaign, hex: Hex, /, **fields: object) -> list[Change]:
    return key_hex(campaign, hex, features=(*_features(campaign, hex), built(Feature, fields)))


def edit_feature(campaign: Campaign, hex: Hex, index: int, /, **fields: object) -> list[Change]:
    """Change a feature. Rumours about a renamed one still lead to it."""
    features = _features(campaign, hex)
    old = at_index(features, index, "feature")
    new = features[index] = revised(old, fields)
    changes = key_hex(campaign, hex, features=features)
    elsewhere = (one for at, key in campaign.keys.items() if at != hex for one in key.features)
    if new.name != old.name and all(one.name != old.name for one in elsewhere):
        changes += [
            Change(("rumours", number, "about"), new.name)
            for number, rumour in enumerate(campaign.spec.rumours)
            if fold(rumour.about) == fold(old.name)
        ]
    return changes


def remove_feature(campaign: Campaign, hex: Hex, index: int) -> list[Change]:
    at_index(_features(campaign, hex), index, "feature")
    return [Change(("hexes", hex, "features", index), None)]


def _features(campaign: Campaign, hex: Hex) -> list[Feature]:
    return list(campaign.keys.get(hex, HexKey()).features)


def paste_key(
    campaign: Campaign, text: str, current_key: Callable[[Hex], HexKey] = lambda hex: HexKey()
) -> list[Change]:
    """Key hexes from `0304 Name: text` lines, which may wrap.

    What is marked as for the GM becomes the note. Whatever an entry leaves out stays as it is.
    `current_key` gives what the seed or play has put in a hex.
    """
    changes = [
        change
        for hex, lines in _entries(campaign, text).items()
        for change in key_hex(campaign, hex, **plain(current_key(hex)) | dict(_entry_fields(lines)))
    ]
    if len(changes) > 1 and not campaign.keys:  # One change is much quicker than many.
        return [Change(("hexes",), {change.path[-1]: change.value for change in changes})]
    return changes


def _entries(campaign: Campaign, text: str) -> dict[Hex, list[str]]:
    """Group the pasted lines by the hex that they describe."""
    entries: dict[Hex, list[str]] = {}
    problems: list[tuple[int, str]] = []
    lines: list[str] | None = None
    for number, line in enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), 1):
        found = _ENTRY.fullmatch(line)
        if found and _begins_entry(campaign, found):
            hex, lines = parse_hex(found["hex"]), [found["rest"] or ""]
            if hex in entries:
                problems.append((number, f"{found['hex']} is keyed twice. Merge the two."))
            elif not on_map(campaign, hex):
                problems.append((number, f"{found['hex']} is not on the map. Paint it first."))
            entries[hex] = lines
        elif lines is not None:
            lines.append(line)
        elif line:
            problems.append((number, "it does not begin with a hex. Write 0304 Name: text."))
            lines = []
    if problems:
        raise FileProblems(
            *(Problem("", f"Line {number}", message) for number, message in problems)
        )
    if not entries:
        raise Refusal("There is nothing to key. Write a line for each hex: 0304 Name: text.")
    return entries


def _begins_entry(campaign: Campaign, found: re.Match[str]) -> bool:
    """Whether a line starts a hex's entry. A wrapped one may begin `1200 gold` or `D6 wolves`."""
    rest = found["rest"] or ""
    if _NAMED.match(rest) and not rest[:1].islower():
        return True
    hex = parse_hex(found["hex"])
    usual = found["hex"] in (hex, campaign.label(hex))
    return usual and (found["hex"][0] == "0" or (on_map(campaign, hex) and not rest[:1].islower()))


def _entry_fields(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the name, text and note that an entry gives."""
    read_aloud, note = split_note("\n".join(lines))
    first, _, text = read_aloud.partition("\n")
    if found := _NAMED.fullmatch(first):
        name, text = found[1], f"{found[2]}\n{text}"
    elif len(first) <= _LONGEST_NAME and not first.endswith((".", "!", "?")):
        name = first
    else:
        name, text = "", read_aloud
    for field, part in (("name", name.strip("*_ ")), ("text", text), ("note", note)):
        paragraphs = [" ".join(words.split()) for words in re.split(r"\n{2,}", part.strip())]
        if any(paragraphs):
            yield field, "\n\n".join(paragraphs)


def current_key(true_map: TrueMap, hex: Hex) -> HexKey:
    """Return the key that the GM's file must have for a hex to keep what is in it.

    Sectors whose features play has yet to roll get theirs now. A secret that a rumour has placed
    is left out, since it stays whatever the file says.
    """
    campaign, state = true_map.campaign, true_map.state(hex)
    if hex in campaign.keys:
        return campaign.keys[hex]
    key = true_map.key(hex)
    if true_map.is_unfilled(hex):
        raise StockOnHold
    features = [one for one in key.features if one != state.secret]
    for sector in state.unrolled:
        stream = Stream(campaign.seed, "sector", hex, sector)
        made = make_feature(campaign.tables, true_map.lineage(hex), stream)
        taken = any(one.name == made.name for one in features)
        name = f"{made.name} ({sector})" if taken else made.name
        features.append(replace(made, name=name, kind="hidden", sector=sector))
    return replace(key, features=tuple(features))


def edit_keeping_contents(
    true_map: TrueMap, hex: Hex, edit: Callable[[Campaign], list[Change]]
) -> list[Change]:
    """Edit a hex's key, first writing down what the seed or play has put there."""
    campaign, key = true_map.campaign, current_key(true_map, hex)
    if hex in campaign.keys or key == HexKey():
        return edit(campaign)
    changes = edit(replace(campaign, keys=campaign.keys | {hex: key}))
    return key_hex(campaign, hex, **asdict(key)) + changes if changes else []


def reroll(true_map: TrueMap, hex: Hex, stream: Stream) -> list[Change]:
    """Roll a whole new key for a hex. A settlement is still a settlement."""
    campaign = true_map.campaign
    if not true_map.terrain(hex):
        raise Refusal(f"{campaign.label(hex)} has no terrain. Paint it first.")
    make = make_settlement if true_map.written_key(hex).settlement else make_hex_key
    return key_hex(campaign, hex, **asdict(make(campaign.tables, true_map.lineage(hex), stream)))
