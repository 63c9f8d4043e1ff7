"""Keeps what play has done to a thing when the GM edits it.

State is kept under a thing's words, since files need have no ids. So the save remembers each list
of things as it last stood. When the file differs, the two are matched and the state is moved.
To give a new kind of thing a lasting identity, write a `Group`, list it in `_groups`, and add
its part of the file to `Campaign.edition`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import fold, slug
from hexcrawl_tui.game.rules.common.rumours import leads, thread_id, thread_lead, written_rumours
from hexcrawl_tui.world.house import OwnStep
from hexcrawl_tui.world.matching import Thing, match
from hexcrawl_tui.world.records import Overlay
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character, Event, Faction, Feature, Spec

NewKeys = Mapping[str, str | None]  # new keys by old; None where another thing has taken the key
V = TypeVar("V")
_REFERENCES = {
    "about",
    "faction",
    "feature",
    "leader",
    "needs",
    "opens",
    "person",
    "rival",
    "sets_back",
}


def carry_over(scene: Scene) -> None:
    """Move state to where the edited campaign will look for it. With no edit this is free."""
    if scene.game.edition == scene.campaign.edition:
        return
    for group in _groups(scene):
        before, after = group.before(), group.things()
        if tuple(before) != after:
            taken = {one.key for one in after}
            replaced = dict.fromkeys(one.key for one in before if one.key in taken)
            group.carry(replaced | match(before, after, group.named))
    remember(scene)


def remember(scene: Scene) -> None:
    """Record what things look like now. With no edit, only hexes changed in play are read."""
    world, edition = scene.world, scene.campaign.edition
    groups: Iterable[Group]
    if scene.game.edition == edition:
        subjects = (lead.about for lead in world.party_leads.changes.values() if lead)
        hexes = {**world.party_exploration.changes, **world.hex_states.changes}
        groups = _feature_groups(scene, hexes, subjects)
    else:
        groups = _groups(scene)
    for group in groups:
        group.remember()
    scene.game.edition = edition


def _groups(scene: Scene) -> Iterator["Group"]:
    """List every group, in order: rumours follow their features, and mounts their riders."""
    subjects = [one.about for one in written_rumours(scene).values()]
    subjects += [lead.about for lead in leads(scene).values()]
    yield from _feature_groups(scene, scene.world.played_hexes(), subjects)
    for kind in (RumourGroup, EventGroup, CharacterGroup, MountGroup, SupplyGroup, StepGroup):
        yield kind(scene)
    for named in (FactionGroup, PersonGroup, BandGroup, ThreadGroup):
        yield named(scene)


def _feature_groups(
    scene: Scene, hexes: Iterable[Hex], subjects: Iterable[str]
) -> Iterator["Group"]:
    """Give a group for each of the GM's hexes with something found, cleared or rumoured."""
    campaign, state = scene.campaign, scene.true_map.state
    wanted = {hex for hex in hexes if scene.exploration(hex).found or state(hex).cleared}
    for about in filter(None, subjects):
        wanted.update(campaign.feature_hexes.get(fold(about), ()))
    if scene.game.edition != campaign.edition:
        names = (name.partition(" ") for name in scene.world.things)
        wanted.update(Hex(hex) for kind, _, hex in names if kind == FeatureGroup.name)
    return (FeatureGroup(scene, hex) for hex in sorted(wanted) if hex in campaign.keys)


def _thing(key: str, words: str, spec: Spec) -> Thing:
    details = {name: str(value) for name, value in to_builtins(spec).items()}
    details.pop("name" if "name" in details else "text", None)
    return Thing(key, words, id=details.pop("id", ""), details=details)


def _by_name(specs: Iterable[Feature | Character | OwnStep]) -> tuple[Thing, ...]:
    return tuple(_thing(one.name, one.name, one) for one in specs)


def _name_only(names: Iterable[str]) -> list[Thing]:
    return [Thing(name, name, partial=True) for name in names]


def _rekeyed(state: Mapping[str, V], new_keys: NewKeys) -> dict[str, V]:
    """Move state to its new keys. State whose thing has gone stays, in case it is put back."""
    staying = {key: value for key, value in state.items() if key not in new_keys}
    return staying | {new: value for key, value in state.items() if (new := new_keys.get(key))}


def _rekey(records: Overlay[str, V], new_keys: NewKeys) -> None:
    before = dict(records.items())
    after = _rekeyed(before, new_keys)
    for key in before | after:
        records[key] = after.get(key)


def _renamed(names: Iterable[str], new_keys: NewKeys) -> tuple[str, ...]:
    return tuple(dict.fromkeys(new for name in names if (new := new_keys.get(name, name))))


class Group(ABC):
    """A list of things in the GM's file, and what play keeps about them."""

    name: str  # in `World.things`
    named = True  # Its things have names, and not only a text.

    def __init__(self, scene: Scene) -> None:
        self.scene, self.game, self.party, self.world = scene, scene.game, scene.party, scene.world

    @abstractmethod
    def things(self) -> tuple[Thing, ...]:
        """Describe the things as the file has them now."""

    @abstractmethod
    def carry(self, new_keys: NewKeys) -> None:
        """Move each thing's state to its new key."""

    def inferred(self) -> Sequence[Thing]:
        """Describe the things from their state alone, for a save that recorded none."""
        return ()

    def before(self) -> Sequence[Thing]:
        """Describe the things as they were before the edit."""
        known = self.world.things.get(self.name)
        return self.inferred() if known is None else known

    def remember(self) -> None:
        self.world.things[self.name] = self.things()


class FeatureGroup(Group):
    name = "features"

    def __init__(self, scene: Scene, hex: Hex) -> None:
        super().__init__(scene)
        self.hex, self.name = hex, f"{FeatureGroup.name} {hex}"

    def things(self) -> tuple[Thing, ...]:
        return _by_name(self.scene.true_map.written_key(self.hex).features)

    def inferred(self) -> Sequence[Thing]:
        found = self.scene.exploration(self.hex).found
        cleared = self.scene.true_map.state(self.hex).cleared
        generated = self.world.keys.get(self.hex)
        things = *_name_only((*found, *cleared)), *_by_name(generated.features if generated else ())
        return list({one.key: one for one in things}.values())

    def carry(self, new_keys: NewKeys) -> None:
        scene, hex = self.scene, self.hex
        if found := scene.exploration(hex).found:
            scene.update_exploration(hex, found=_renamed(found, new_keys))
        if cleared := scene.true_map.state(hex).cleared:
            scene.true_map.update_state(hex, cleared=_renamed(cleared, new_keys))
        if inside := scene.exploration(hex).inside:
            scene.update_exploration(hex, inside=_rekeyed(inside, new_keys))
        if refills := self.world.refills.get(hex):
            self.world.refills[hex] = _rekeyed(refills, new_keys)
        changes = tuple(
            replace(one, refilled=new_keys.get(one.refilled) or one.refilled)
            for one in scene.true_map.state(hex).changes
        )
        scene.true_map.update_state(hex, changes=changes)
        for old, new in new_keys.items():
            if new and new != old and fold(old) not in scene.campaign.feature_hexes:
                self._redirect_rumours(fold(old), new)

    def _redirect_rumours(self, old: str, new: str) -> None:
        for id, lead in list(self.world.party_leads.items()):
            if fold(lead.about) == old and not lead.quarry:
                self.world.party_leads[id] = replace(lead, about=new)
        for former, name in list(self.world.renamed.items()):
            if fold(name) == old:
                self.world.renamed[former] = new
        self.world.renamed[old] = new


class RumourGroup(Group):
    name, named = "rumours", False

    def things(self) -> tuple[Thing, ...]:
        rumours = written_rumours(self.scene).items()
        # Whether one is heard or false says nothing of which it is.
        return tuple(Thing(id, one.text, _about(one.about), one.id) for id, one in rumours)

    def before(self) -> Sequence[Thing]:
        def current(about: str) -> dict[str, str]:
            return _about(self.world.renamed.get(about) or about)

        things = super().before()
        return [replace(one, details=current(one.details.get("about", ""))) for one in things]

    def inferred(self) -> Sequence[Thing]:
        """Infer the GM's rumours from the leads, leaving out those made up in play."""
        rumours, things = written_rumours(self.scene).values(), []
        subjects, texts = {fold(one.about) for one in rumours}, {one.text for one in rumours}
        for id, lead in self.world.party_leads.items():
            if lead.text in texts:
                things.append(Thing(id, lead.text, _about(lead.about)))
            elif fold(lead.about) in subjects and not lead.quarry:
                things.append(Thing(id, lead.text, partial=True))
        return things

    def carry(self, new_keys: NewKeys) -> None:
        rumours, heard = written_rumours(self.scene), leads(self.scene)
        ranked = {
            id: replace(lead, rank=rank)
            for rank, (id, lead) in enumerate(heard.items(), 1)
            if self.world.party_leads.get(id)
        }
        after = _rekeyed(ranked, new_keys)
        for id in ranked | after:
            lead, rumour = after.get(id), rumours.get(id)
            if lead and rumour:
                lead = replace(lead, text=rumour.text, about=rumour.about)
                lead = replace(lead, hex=Hex(rumour.hex) if rumour.hex else lead.hex)
            self.world.party_leads[id] = lead


def _about(subject: str) -> dict[str, str]:
    return {"about": fold(subject)} if subject else {}


class EventGroup(Group):
    name, named = "events", False
    # "5  text", "5 0304 text" or "0304 text". Four digits are taken for a hex, not a day.
    _FORMAT_1_KEY = re.compile(
        r"(?:(?P<day>\d{1,3}|\d+(?=  )) )?(?P<hex>\S*) (?P<text>.*)", re.DOTALL
    )

    def things(self) -> tuple[Thing, ...]:
        campaign = self.scene.campaign
        return tuple(
            _thing(event.id, event.text, replace(event, id=as_written.id))
            for event, as_written in zip(campaign.events, campaign.spec.events, strict=True)
        )

    def inferred(self) -> Sequence[Thing]:
        """Infer events from format 1's keys: a day, a hex and the start of the text."""
        unedited: dict[str, Thing] = {}
        for event, thing in zip(self.scene.campaign.events, self.things(), strict=True):
            unedited.setdefault(f"{event.day or ''} {event.hex} {event.text[:80]}".strip(), thing)
        things = []
        for key in self.world.fired:
            if key in unedited:
                things.append(replace(unedited[key], key=key))
            elif not self.world.events.get(key) and (parts := self._FORMAT_1_KEY.fullmatch(key)):
                details = {name: parts[name] for name in ("day", "hex") if parts[name]}
                things.append(Thing(key, parts["text"], details, partial=True))
        return things

    def carry(self, new_keys: NewKeys) -> None:
        events = {one.id: one for one in self.scene.campaign.events}
        postponed = dict.fromkeys(
            one.key
            for one in self.before()
            if (new := new_keys.get(one.key)) and self._is_postponed(one, events[new])
        )
        _rekey(self.world.fired, {**new_keys, **postponed})

    def _is_postponed(self, was: Thing, event: Event) -> bool:
        """Say whether an event was given a new day still to come, so must fire again."""
        return (event.day or 0) > self.game.day and str(event.day) != was.details.get("day")


class CharacterGroup(Group):
    name = "party"

    def things(self) -> tuple[Thing, ...]:
        sheets = (replace(one, mount=None, absent=False) for one in self.scene.campaign.spec.party)
        return _by_name(sheets)

    def inferred(self) -> Sequence[Thing]:
        return _name_only(self.party.members)

    def before(self) -> Sequence[Thing]:
        """Add any recruit who now has a sheet, lest they pass for a renamed character."""
        known = {one.key: one for one in super().before()}
        recruits = {one.name for one in self.party.recruits}
        recruited = [one for one in self.things() if one.key in recruits and one.key not in known]
        return [*known.values(), *recruited]

    def carry(self, new_keys: NewKeys) -> None:
        party, renamed = self.party, {old: new for old, new in new_keys.items() if new}
        party.members = _rekeyed(party.members, new_keys)
        party.recruits = tuple(
            replace(one, name=renamed.get(one.name, one.name)) for one in party.recruits
        )
        self.game.state.rename(renamed)
        mounts = MountGroup(self.scene)
        self.world.things[mounts.name] = tuple(
            replace(one, key=rider, details=one.details | {"rider": rider})
            for one in mounts.before()
            if (rider := new_keys.get(one.key, one.key))
        )


class MountGroup(Group):
    """Mounts, whose state is kept with their riders'."""

    name = "mounts"

    def things(self) -> tuple[Thing, ...]:
        party = self.scene.campaign.spec.party
        mounts = (_thing(one.name, one.mount.name, one.mount) for one in party if one.mount)
        return tuple(replace(one, details=one.details | {"rider": one.key}) for one in mounts)

    def carry(self, new_keys: NewKeys) -> None:
        members, levels = self.party.members, {}
        for rider in (one.key for one in self.before() if one.key in members):
            if (new := new_keys.get(rider)) or rider in self.scene.characters:
                levels[new], members[rider].mount_exhaustion = members[rider].mount_exhaustion, 0
        for new, level in levels.items():
            if new and level:
                self.scene.edit_member(self.scene.characters[new]).mount_exhaustion = level


class SupplyGroup(Group):
    name = "supplies"

    def things(self) -> tuple[Thing, ...]:
        return tuple(_thing(name, name, one) for name, one in self.scene.house.supplies.items())

    def inferred(self) -> Sequence[Thing]:
        return _name_only(self.party.supplies)

    def carry(self, new_keys: NewKeys) -> None:
        self.party.supplies = _rekeyed(self.party.supplies, new_keys)


class StepGroup(Group):
    """House steps: those done today, and the one that is in progress."""

    name = "steps"

    def things(self) -> tuple[Thing, ...]:
        return _by_name(self.scene.house.steps)

    def inferred(self) -> Sequence[Thing]:
        return _name_only(self.game.done_today)

    def carry(self, new_keys: NewKeys) -> None:
        game, keys = self.game, {slug(old): slug(new) for old, new in new_keys.items() if new}
        game.done_today = list(_renamed(game.done_today, new_keys))
        game.checklist = _rekeyed(game.checklist, keys)
        if pending := game.pending:
            pending.step = keys.get(pending.step, pending.step)
            asked = ((key.partition("."), given) for key, given in pending.answers.items())
            pending.answers = {
                keys.get(step, step) + dot + rest: given for (step, dot, rest), given in asked
            }


def _own_details(spec: Spec, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yield a thing's fields, less the names of other things, which the same edit may change."""
    for key in sorted(to_builtins(spec).keys() - _REFERENCES):
        if key == "clock" and isinstance(spec, Faction):
            for number, step in enumerate(spec.clock):
                yield from _own_details(step, f"{number} ")
        else:
            yield prefix + key, str(getattr(spec, key))


class SituationGroup(Group):
    """Things that the campaign's situation keeps by name, under the key that is the group's."""

    def things(self) -> tuple[Thing, ...]:
        written: Mapping[str, Spec] = getattr(self.scene.campaign.situation, self.name)
        return tuple(Thing(name, name, dict(_own_details(one))) for name, one in written.items())

    def remember(self) -> None:
        self.world.things[self.name] = self.things() or None


class FactionGroup(SituationGroup):
    name = "factions"

    def carry(self, new_keys: NewKeys) -> None:
        _rekey(self.world.clocks, new_keys)
        for hex, holder in self.world.holders.items():
            self.world.holders[hex] = new_keys.get(holder) or holder


class PersonGroup(SituationGroup):
    name = "people"

    def carry(self, new_keys: NewKeys) -> None:
        _rekey(self.world.party_people, new_keys)
        _rekey(self.world.opinions, new_keys)
        for id, lead in self.world.party_leads.items():
            if person := new_keys.get(lead.person):
                self.world.party_leads[id] = replace(lead, person=person)


class BandGroup(SituationGroup):
    name = "bands"

    def carry(self, new_keys: NewKeys) -> None:
        _rekey(self.world.party_sightings, new_keys)
        _rekey(self.world.party_signs, new_keys)
        _rekey(self.world.beaten_bands, new_keys)


class ThreadGroup(SituationGroup):
    name = "threads"

    def carry(self, new_keys: NewKeys) -> None:
        """Move each lead, and give an open one the words and terms that its thread now has."""
        held, threads = self.world.party_leads, self.scene.campaign.situation.threads
        _rekey(self.world.party_offers, new_keys)
        _rekey(held, {thread_id(old): new and thread_id(new) for old, new in new_keys.items()})
        for name, thread in threads.items():
            if lead := held.get(thread_id(name)):
                now = lead if lead.done else thread_lead(name, thread, lead.day)
                held[thread_id(name)] = replace(
                    now, name=name, hex=now.hex or lead.hex, searched=lead.searched,
                    clues=lead.clues, rank=lead.rank,
                )  # fmt: skip
