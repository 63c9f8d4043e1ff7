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
from hexcrawl_tui.game.rules.common.rumours import leads, written_rumours
from hexcrawl_tui.world.matching import Thing, match
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Event, Feature, Spec

AnyScene = Scene
Moves = Mapping[str, str | None]  # new keys by old; None where another thing has taken the key
V = TypeVar("V")


def carry_over(scene: AnyScene) -> None:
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


def remember(scene: AnyScene) -> None:
    """Note what things look like now. With no edit, only hexes where play has been are read."""
    world, edition = scene.world, scene.campaign.edition
    groups: Iterable[Group]
    if scene.game.edition == edition:
        subjects = (lead.about for lead in world.party_leads.changes.values() if lead)
        hexes = {**world.party_exploration.changes, **world.hex_states.changes}
        groups = _features(scene, hexes, subjects)
    else:
        groups = _groups(scene)
    for group in groups:
        group.remember()
    scene.game.edition = edition


def _groups(scene: AnyScene) -> Iterator["Group"]:
    """Rumours follow the features that they are about, and mounts their riders."""
    subjects = [one.about for one in written_rumours(scene).values()]
    subjects += [lead.about for lead in leads(scene).values()]
    yield from _features(scene, scene.world.played_hexes(), subjects)
    for kind in (Rumours, Events, Characters, Mounts, Supplies, Steps):
        yield kind(scene)


def _features(scene: AnyScene, hexes: Iterable[Hex], subjects: Iterable[str]) -> Iterator["Group"]:
    """Those of the GM's hexes in which something is found, cleared or rumoured."""
    campaign, state = scene.campaign, scene.true_map.state
    wanted = {hex for hex in hexes if scene.exploration(hex).found or state(hex).cleared}
    for about in filter(None, subjects):
        wanted.update(campaign.feature_hexes.get(fold(about), ()))
    if scene.game.edition != campaign.edition:
        names = (name.partition(" ") for name, _ in scene.world.things.items())
        wanted.update(Hex(hex) for kind, _, hex in names if kind == Features.name)
    return (Features(scene, hex) for hex in sorted(wanted) if hex in campaign.keys)


def _thing(key: str, words: str, spec: Spec) -> Thing:
    details = {name: str(value) for name, value in to_builtins(spec).items()}
    details.pop("name" if "name" in details else "text", None)
    return Thing(key, words, id=details.pop("id", ""), details=details)


def _bare(names: Iterable[str]) -> list[Thing]:
    return [Thing(name, name, partial=True) for name in names]


def _moved(state: Mapping[str, V], moves: Moves) -> dict[str, V]:
    """State whose thing has gone stays where it is, in case the thing is put back."""
    staying = {key: value for key, value in state.items() if key not in moves}
    return staying | {new: value for key, value in state.items() if (new := moves.get(key))}


def _moved_names(names: Iterable[str], moves: Moves) -> tuple[str, ...]:
    return tuple(dict.fromkeys(new for name in names if (new := moves.get(name, name))))


class Group(ABC):
    """A list of things in the GM's file, and what play keeps about them."""

    name: str  # in `World.things`
    named = True  # Its things have names, and not only a text.

    def __init__(self, scene: AnyScene) -> None:
        self.scene, self.game, self.world = scene, scene.game, scene.world

    @abstractmethod
    def things(self) -> tuple[Thing, ...]:
        """As the file has them now."""

    @abstractmethod
    def carry(self, moves: Moves) -> None:
        """Move each thing's state to its new key."""

    def inferred(self) -> Sequence[Thing]:
        """What the state alone says of them, for a save that remembers none."""
        return ()

    def before(self) -> Sequence[Thing]:
        known = self.world.things.get(self.name)
        return self.inferred() if known is None else known

    def remember(self) -> None:
        self.world.things[self.name] = self.things()


class Features(Group):
    name = "features"

    def __init__(self, scene: AnyScene, hex: Hex) -> None:
        super().__init__(scene)
        self.hex, self.name = hex, f"{Features.name} {hex}"

    def things(self) -> tuple[Thing, ...]:
        return self._described(self.scene.true_map.written_key(self.hex).features)

    def inferred(self) -> Sequence[Thing]:
        found = self.scene.exploration(self.hex).found
        cleared = self.scene.true_map.state(self.hex).cleared
        generated = self.world.keys.get(self.hex)
        described = self._described(generated.features if generated else ())
        things = (*_bare((*found, *cleared)), *described)
        return list({one.key: one for one in things}.values())

    @staticmethod
    def _described(features: Iterable[Feature]) -> tuple[Thing, ...]:
        return tuple(_thing(one.name, one.name, one) for one in features)

    def carry(self, moves: Moves) -> None:
        scene, hex = self.scene, self.hex
        if found := scene.exploration(hex).found:
            scene.update_exploration(hex, found=_moved_names(found, moves))
        if cleared := scene.true_map.state(hex).cleared:
            scene.true_map.update_state(hex, cleared=_moved_names(cleared, moves))
        for old, new in moves.items():
            if new and new != old and fold(old) not in self.scene.campaign.feature_hexes:
                self._redirect_rumours(fold(old), new)

    def _redirect_rumours(self, old: str, new: str) -> None:
        for id, lead in list(self.world.party_leads.items()):
            if fold(lead.about) == old and not lead.quarry:
                self.world.party_leads[id] = replace(lead, about=new)
        for former, name in list(self.world.renamed.items()):
            if fold(name) == old:
                self.world.renamed[former] = new
        self.world.renamed[old] = new


class Rumours(Group):
    name, named = "rumours", False

    def things(self) -> tuple[Thing, ...]:
        rumours = written_rumours(self.scene).items()
        # Whether one is heard or false says nothing of which it is.
        return tuple(Thing(id, one.text, _about(one.about), one.id) for id, one in rumours)

    def before(self) -> Sequence[Thing]:
        def present(about: str) -> dict[str, str]:
            return _about(self.world.renamed.get(about) or about)

        things = super().before()
        return [replace(one, details=present(one.details.get("about", ""))) for one in things]

    def inferred(self) -> Sequence[Thing]:
        """Rumours that were made up in play are left out, as far as they can be told apart."""
        rumours, things = written_rumours(self.scene).values(), []
        subjects, texts = {fold(one.about) for one in rumours}, {one.text for one in rumours}
        for id, lead in self.world.party_leads.items():
            if lead.text in texts:
                things.append(Thing(id, lead.text, _about(lead.about)))
            elif fold(lead.about) in subjects and not lead.quarry:
                things.append(Thing(id, lead.text, partial=True))
        return things

    def carry(self, moves: Moves) -> None:
        rumours, heard = written_rumours(self.scene), leads(self.scene)
        ranked = {
            id: replace(lead, rank=rank)
            for rank, (id, lead) in enumerate(heard.items(), 1)
            if self.world.party_leads.get(id)
        }
        after = _moved(ranked, moves)
        for id in ranked | after:
            lead, rumour = after.get(id), rumours.get(id)
            if lead and rumour:
                lead = replace(lead, text=rumour.text, about=rumour.about)
            self.world.party_leads[id] = lead


def _about(subject: str) -> dict[str, str]:
    return {"about": fold(subject)} if subject else {}


class Events(Group):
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
        """Format 1 kept an event under its day, its hex and the start of its text."""
        unedited: dict[str, Thing] = {}
        for event, thing in zip(self.scene.campaign.events, self.things(), strict=True):
            unedited.setdefault(f"{event.day or ''} {event.hex} {event.text[:80]}".strip(), thing)
        things = []
        for key, _ in self.world.fired.items():
            if key in unedited:
                things.append(replace(unedited[key], key=key))
            elif not self.world.events.get(key) and (parts := self._FORMAT_1_KEY.fullmatch(key)):
                details = {name: parts[name] for name in ("day", "hex") if parts[name]}
                things.append(Thing(key, parts["text"], details, partial=True))
        return things

    def carry(self, moves: Moves) -> None:
        events, fired = {one.id: one for one in self.scene.campaign.events}, self.world.fired
        postponed = dict.fromkeys(
            one.key
            for one in self.before()
            if (new := moves.get(one.key)) and self._is_postponed(one, events[new])
        )
        before = dict(fired.items())
        after = _moved(before, {**moves, **postponed})
        for key in before | after:
            fired[key] = after.get(key)

    def _is_postponed(self, was: Thing, event: Event) -> bool:
        """An event that is given a day still to come is wanted on that day."""
        return (event.day or 0) > self.game.day and str(event.day) != was.details.get("day")


class Characters(Group):
    name = "party"

    def things(self) -> tuple[Thing, ...]:
        sheets = (replace(one, mount=None, absent=False) for one in self.scene.campaign.spec.party)
        return tuple(_thing(one.name, one.name, one) for one in sheets)

    def inferred(self) -> Sequence[Thing]:
        return _bare(self.game.party.members)

    def before(self) -> Sequence[Thing]:
        """A recruit who is given a sheet is not one of the old party under a new name."""
        known = {one.key: one for one in super().before()}
        recruits = {one.name for one in self.game.party.recruits}
        recruited = [one for one in self.things() if one.key in recruits and one.key not in known]
        return [*known.values(), *recruited]

    def carry(self, moves: Moves) -> None:
        game, renamed = self.game, {old: new for old, new in moves.items() if new}
        game.party.members = _moved(game.party.members, moves)
        game.party.recruits = tuple(
            replace(one, name=renamed.get(one.name, one.name)) for one in game.party.recruits
        )
        game.state.rename(renamed)
        mounts = Mounts(self.scene)
        self.world.things[mounts.name] = tuple(
            replace(one, key=rider, details=one.details | {"rider": rider})
            for one in mounts.before()
            if (rider := moves.get(one.key, one.key))
        )


class Mounts(Group):
    """A mount's state is kept with its rider's."""

    name = "mounts"

    def things(self) -> tuple[Thing, ...]:
        party = self.scene.campaign.spec.party
        mounts = (_thing(one.name, one.mount.name, one.mount) for one in party if one.mount)
        return tuple(replace(one, details=one.details | {"rider": one.key}) for one in mounts)

    def carry(self, moves: Moves) -> None:
        members, levels = self.game.party.members, {}
        for rider in (one.key for one in self.before() if one.key in members):
            if (new := moves.get(rider)) or rider in self.scene.characters:
                levels[new], members[rider].mount_exhaustion = members[rider].mount_exhaustion, 0
        for new, level in levels.items():
            if new and level:
                self.scene.edit_member(self.scene.characters[new]).mount_exhaustion = level


class Supplies(Group):
    name = "supplies"

    def things(self) -> tuple[Thing, ...]:
        return tuple(_thing(name, name, one) for name, one in self.scene.house.supplies.items())

    def inferred(self) -> Sequence[Thing]:
        return _bare(self.game.party.supplies)

    def carry(self, moves: Moves) -> None:
        self.game.party.supplies = _moved(self.game.party.supplies, moves)


class Steps(Group):
    """House steps: those done today, and the one that is in progress."""

    name = "steps"

    def things(self) -> tuple[Thing, ...]:
        return tuple(_thing(one.name, one.name, one) for one in self.scene.house.steps)

    def inferred(self) -> Sequence[Thing]:
        return _bare(self.game.done_today)

    def carry(self, moves: Moves) -> None:
        game, keys = self.game, {slug(old): slug(new) for old, new in moves.items() if new}
        game.done_today = list(_moved_names(game.done_today, moves))
        game.checklist = _moved(game.checklist, keys)
        if pending := game.pending:
            pending.step = keys.get(pending.step, pending.step)
            asked = ((key.partition("."), given) for key, given in pending.answers.items())
            pending.answers = {
                keys.get(step, step) + dot + rest: given for (step, dot, rest), given in asked
            }
