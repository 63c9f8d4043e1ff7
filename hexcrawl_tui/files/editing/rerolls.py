"""Rolls a place, a person or a region afresh, so that what pointed to the old leads to the new."""

import re
from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, position
from hexcrawl_tui.basics.text import join_parts, listing, mid_sentence, pick
from hexcrawl_tui.files.editing.changes import Change, differences
from hexcrawl_tui.files.editing.keys import current_key, key_hex
from hexcrawl_tui.files.editing.situation import Rewrite, rewrites_outside_keys, rewritten
from hexcrawl_tui.world.generation import places
from hexcrawl_tui.world.generation.area import Area
from hexcrawl_tui.world.specs import Feature, HexKey
from hexcrawl_tui.world.true_map import TrueMap

TRIES = 12  # for a place that has all that was promised of the old one
MOST_REROLLED = 600  # hexes of one region
# What ties a feature to the rest of the campaign, and to play.
_KEPT = ("kind", "dc", "sector", "major", "patrols", "id", "faction", "person", "thread")


def reroll_place(true_map: TrueMap, hex: Hex, name: str, stream: Stream) -> list[Change]:
    """Reroll one feature of a hex or, with no `name`, all of them. A settlement stays one."""
    if not true_map.terrain(hex):
        raise Refusal(f"{true_map.campaign.label(hex)} has no terrain. Paint it first.")
    key, area = current_key(true_map, hex), true_map.area_around(hex, stream)
    names = [one.name for one in key.features]
    if not name and key.settlement:
        names = list(dict.fromkeys([key.name, *names]))
    elif not name and not names:
        area.put(hex, key)
        area.add(hex, places.make_feature(area, hex))
        return key_hex(true_map.campaign, hex, **asdict(area.keys[hex]))
    chosen = [pick(name, names, "feature there")] if name else names
    return _rerolled(true_map, area, {hex: key}, [(hex, one) for one in chosen])


def reroll_person(true_map: TrueMap, name: str, stream: Stream) -> list[Change]:
    """Reroll who somebody is. Their name, home and faction stay, as others know them by those."""
    people = true_map.stored_situation.people
    name = pick(name, people, "person")
    area = true_map.area_around(Hex(people[name].hex or true_map.campaign.start), stream)
    return _person_changes(true_map, area, name)


def reroll_region(true_map: TrueMap, hex: Hex, stream: Stream) -> list[Change]:
    """Reroll the townspeople and the places of a hex's region.

    What the party has found stays, and so do the settlements, the places that the factions,
    threads and rumours turn on, and the clues to those.
    """
    region, campaign = true_map.region(hex), true_map.campaign
    if not true_map.terrain(hex):
        raise Refusal(f"{campaign.label(hex)} is not on the map.")
    around = campaign.layout.within(hex, MOST_REROLLED // 20 - 1)
    near = [one for one in around if true_map.stored_key(one).features]
    hexes = [one for one in near if true_map.region(one) == region][:MOST_REROLLED]
    keys = {one: current_key(true_map, one) for one in sorted(hexes, key=position)}
    situation = true_map.stored_situation
    sought = [*situation.threads.values(), *situation.rumours]
    names, ends = {one.about for one in sought}, {one.hex for one in situation.threads.values()}
    chosen = [
        (at, one.name)
        for at, key in keys.items()
        for one in key.features
        if not (one.major or one.person or one.name == key.name or one.name in names)
        and ends.isdisjoint(one.links)
        and one.name not in _found(true_map, at)
    ]
    area = true_map.area_around(hex, stream)
    changes = []
    for name, person in situation.people.items():
        at = Hex(person.hex)
        if at in keys and keys[at].settlement and not _found(true_map, at):
            changes += _person_changes(true_map, area, name)
    if not (changes := changes + _rerolled(true_map, area, keys, chosen)):
        raise Refusal("Nothing in that region is left to reroll.")
    return changes


def _found(true_map: TrueMap, hex: Hex) -> tuple[str, ...]:
    explored = true_map.world.party_exploration.get(hex)
    return explored.found if explored else ()


def _person_changes(true_map: TrueMap, area: Area, name: str) -> list[Change]:
    old = area.people[name] = true_map.stored_situation.people[name]
    if old.pronouns == "they":  # The rows are written for he or she.
        area.people[name] = replace(old, pronouns="he" if area.stream.die(2) == 1 else "she")
    places.add_townsperson(area, Hex(old.hex or true_map.campaign.start), name)
    new = area.people[name]
    if old.faction:  # Their place in it is spoken of elsewhere.
        new = replace(new, role=old.role, want=old.want, creature=old.creature)
    return differences(("people", name), true_map.campaign.situation.people.get(name), new)


def _rerolled(
    true_map: TrueMap, area: Area, keys: dict[Hex, HexKey], chosen: Iterable[tuple[Hex, str]]
) -> list[Change]:
    """Reroll the `chosen` features of `keys`, and put their new names wherever the old stood."""
    campaign, before, renames = true_map.campaign, dict(keys), {}
    area.keys |= keys
    elsewhere = _written_elsewhere(true_map, keys)
    for hex, name in chosen:
        key = keys[hex]
        if key.settlement and name == key.name:
            town = places.make_settlement(area, hex)
            keys[hex], new_name = replace(key, text=town.text, name=name or town.name), town.name
        else:
            old = next(one for one in key.features if one.name == name)
            new = _in_place_of(area, hex, old)
            is_shared = len(campaign.feature_hexes.get(name.casefold(), ())) > 1
            is_fixed = mid_sentence(name)[1:] in elsewhere or name in campaign.situation.factions
            new_name = name if is_fixed else new.name
            features = (replace(new, name=new_name) if one is old else one for one in key.features)
            keys[hex] = replace(key, features=tuple(features))
            if is_shared:
                continue
        if name and mid_sentence(name)[1:] not in elsewhere:
            renames[name] = new_name
    rename = _renaming(renames, towns={key.name for key in keys.values() if key.settlement})
    changes = list(rewrites_outside_keys(campaign, rename))
    for hex, key in {**campaign.keys, **keys}.items():
        if (new_key := rewritten(key, rename)) != (before.get(hex) or campaign.keys.get(hex)):
            changes += key_hex(campaign, hex, **asdict(new_key))
    return changes


def _written_elsewhere(true_map: TrueMap, rerolled: Mapping[Hex, HexKey]) -> str:
    """Give the text that an edit cannot reach. A place which it names must keep its name."""
    campaign, world = true_map.campaign, true_map.world
    keys = {**campaign.stock.keys, **dict(world.keys.items())}
    others = [key for hex, key in keys.items() if hex not in rerolled and hex not in campaign.keys]
    situations = [*campaign.stock.situations.values(), *world.situations.values()]
    return msgspec.json.encode([others, situations]).decode()


def _in_place_of(area: Area, hex: Hex, old: Feature) -> Feature:
    """Make a feature with the ties of an old one, and whatever others have promised of it."""
    wanted = places.attractions(area, hex, old)
    for _ in range(TRIES):
        is_secret = old.kind == "secret"
        new = places.make_secret(area, hex) if is_secret else places.make_feature(area, hex)
        if wanted <= places.attractions(area, hex, new):
            break
    else:
        new = replace(new, gives=new.gives or old.gives, parts=new.parts or old.parts)
        if old.creature:
            new = replace(new, creature=old.creature, number=old.number)
    lost = [Hex(link) for link in old.links if link not in new.links]
    ways = (f"{mid_sentence(area.name_of(to))} ({area.ground.label(to)})".strip() for to in lost)
    ties = [
        f"{old.person} is here." if old.person else "",
        f"From {new.name}, a trail can be followed to {listing(ways)}." if lost else "",
    ]
    kept = {field: value for field, value in asdict(old).items() if field in _KEPT and value}
    return replace(new, note=join_parts(new.note, *ties), links=(*new.links, *lost), **kept)


def _renaming(renames: Mapping[str, str], towns: set[str]) -> Rewrite:
    """Put new names for old ones. A feature's name of one word may be a common noun, so it is
    changed only where something is `about` it."""
    forms: dict[str, str] = {}
    for old in sorted(renames, key=len, reverse=True):
        if " " in old or old in towns:
            forms |= {mid_sentence(old): mid_sentence(renames[old]), old: renames[old]}
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, forms)) or '(?!)'})\b")

    def rewrite(key: str, text: str) -> str:
        if key == "about" and text in renames:
            return renames[text]
        return pattern.sub(lambda found: forms[found[0]], text)

    return rewrite
