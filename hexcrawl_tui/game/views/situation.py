"""Factions, people, bands and threads: all of them for the GM, and for the players those known."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.rules.common.moving_world import bands, clocks, people
from hexcrawl_tui.game.rules.common.rumours import leads
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.records import Lead, Memo, Sign
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Band, Faction, Person, Situation, Thread

OPEN, OFFERED = "open", "on offer"


class ClockStatus(NamedTuple):
    done: int = 0  # steps
    next_day: int | None = None
    stopped: bool = False


class Progress(NamedTuple):
    """How the party stands with a thread."""

    state: str = ""  # `OPEN`, `OFFERED`, how it ended, or "" if they have not heard of it
    due: int = 0  # the last day for it, if it has one
    clues: tuple[str, ...] = ()

    @property
    def has_ended(self) -> bool:
        return self.state not in (OPEN, OFFERED, "")


class Whereabouts(NamedTuple):
    hex: Hex
    day: int


class SituationView:
    """What one side may see of who is in the world, and of what is going on."""

    def __init__(self, scene: Scene, land: LandView) -> None:
        self._scene, self._world, self._land = scene, scene.world, land
        self._players = land.players

    @cached_property
    def threads(self) -> dict[str, Thread]:
        """The threads of `known`. The rest of that is slow to make for players with a large map."""
        held = {
            name: Thread(lead.text, hex=lead.hex or "", person=lead.person)
            for name, lead in self._held.items()
        }
        if not self._players:
            return held | self._scene.true_map.stored_situation.threads
        truth = self._scene.true_map.situation
        threads = {
            name: Thread(one.text, hex=one.hex, reward=one.reward)
            for name in self._world.party_offers
            if (one := truth.threads.get(name))
        }
        for name, told in held.items():
            written = None if self._held[name].own else truth.threads.get(name)
            threads[name] = replace(told, reward=written.reward) if written else told
        return threads

    @cached_property
    def acquaintances(self) -> dict[str, Person]:
        """The people whom the party has met, as it knows them."""
        return {
            name: Person(
                last.believed, who.role, text=who.text, want=people.open_want(self._scene, who)
            )
            for name, last in self._world.party_people.items()
            if (who := self._scene.true_map.situation.people.get(name))
        }

    @cached_property
    def known(self) -> Situation:
        """All that this side knows of. The players' are made anew from what they may be told."""
        threads = self.threads
        if not self._players:
            return replace(self._scene.true_map.stored_situation, threads=threads)
        truth, world, met = self._scene.true_map.situation, self._world, self.acquaintances
        seen = {
            name: Band(text=band.text)
            for name in world.party_sightings
            if (band := truth.bands.get(name))
        }
        heard = fold("\n".join(self._told(Situation({}, met, seen, threads))))
        factions = {
            name: Faction(faction.text)
            for name, faction in truth.factions.items()
            if fold(name) in heard
        }
        return Situation(factions, met, seen, threads)

    def _told(self, known: Situation) -> Iterator[str]:
        """Yield the texts from which the players may have learnt a faction's name."""
        yield self._scene.campaign.spec.about
        for entry in self._world.provinces:  # Its card says with whom power lies.
            if own := self._world.situations.get(entry):
                yield next(iter(own.factions), "")
        yield from (lead.text for lead in leads(self._scene).values())
        for hex, learnt in self._world.party_exploration.items():
            if learnt.examined:  # A solo player has read the notes of those.
                features = self._scene.true_map.written_key(Hex(hex)).features
                yield from (one.note for one in features if one.name in learnt.examined)
        yield from (f"{one.role}\n{one.text}" for one in known.people.values())
        yield from (f"{name}\n{one.text}" for name, one in known.bands.items())
        yield from (f"{name}\n{one.text}" for name, one in known.threads.items())
        for key in map(self._land.key, self._land.described_hexes()):
            yield from (key.text, key.trouble, *(f"{one.name}\n{one.text}" for one in key.features))

    @cached_property
    def _held(self) -> dict[str, Lead]:
        return {lead.name: lead for lead in leads(self._scene).values() if lead.name}

    @cached_property
    def thread_hexes(self) -> frozenset[Hex]:
        """The hexes to which the party's open threads and rumours point, or may."""
        open_leads = (lead for lead in leads(self._scene).values() if not lead.done)
        return frozenset(hex for lead in open_leads for hex in (lead.hex, *lead.left) if hex)

    @property
    def signs(self) -> list[Sign]:
        """The last trace that the party found of each band, the latest first."""
        return sorted(self._world.party_signs.values(), key=lambda sign: (-sign.day, sign.text))

    def names(self, kind: str) -> list[str]:
        """List those of a kind. Of threads, the open come first and the ended last."""
        if kind != "threads":
            return list(self.known.of_kind(kind))
        ranks = {OPEN: 0, OFFERED: 1, "": 2}
        return sorted(self.threads, key=lambda one: ranks.get(self.progress(one).state, len(ranks)))

    def progress(self, thread: str) -> Progress:
        if lead := self._held.get(thread):
            return Progress(lead.outcome or "done" if lead.done else OPEN, lead.due, lead.clues)
        return Progress() if self._world.party_offers.get(thread) is None else Progress(OFFERED)

    def _is_in_play(self, kind: str, name: str) -> bool:
        return name in self._scene.true_map.situation.of_kind(kind)

    def clock(self, faction: str) -> ClockStatus:
        if self._players or not self._is_in_play("factions", faction):
            return ClockStatus()
        clock = clocks.clock_of(self._scene, faction)
        next_day = clocks.next_step_day(self._scene, faction)
        return ClockStatus(clock.step, next_day, bool(clock.stopped))

    def holdings(self, faction: str) -> list[Hex]:
        if self._players or not self._is_in_play("factions", faction):
            return list(map(Hex, self.known.factions.get(faction, Faction()).holds))
        return list(clocks.holdings(self._scene, faction))

    def opinion(self, person: str) -> str:
        """Say what somebody thinks of the party."""
        is_known = person in self.known.people and self._is_in_play("people", person)
        return people.opinion_text(people.opinion(self._scene, person)) if is_known else ""

    def memories(self, person: str) -> list[Memo]:
        """List what has passed between the party and somebody."""
        met = self._world.party_people.get(person)
        return [Memo(met.first, "First met."), *met.memories] if met else []

    def whereabouts(self, band: str) -> Whereabouts | None:
        """Say where a band is or, to the players, where they last saw it."""
        if self._players:
            seen = self._world.party_sightings.get(band)
            return Whereabouts(seen.believed, seen.day) if seen else None
        hex = bands.position(self._scene, band) if self._is_in_play("bands", band) else None
        return Whereabouts(hex, self._scene.game.day) if hex else None
