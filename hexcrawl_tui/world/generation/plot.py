"""Adds what is going on in an area: troubles, secrets, jobs, bands and the rumours of them."""

from collections.abc import Callable, Sequence
from itertools import filterfalse

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Gives
from hexcrawl_tui.basics.text import capitalize, join_parts, mid_sentence
from hexcrawl_tui.world.generation.area import Area
from hexcrawl_tui.world.generation.dealer import Dealt, Slot, Slots
from hexcrawl_tui.world.generation.places import (
    HEALERS_FEES,
    PlaceDraft,
    add_townsperson,
    attractions,
    choose_target,
    make_secret,
    name_person,
    rumour_text,
)
from hexcrawl_tui.world.specs import Band, Feature, Rumour, Thread

Place = tuple[Hex, Feature]
SlotsAt = Callable[[str, Hex], dict[str, Slot]]  # as a faction sees things at a hex
GOLD_A_HEX, GOLD_FOR_DANGER, DAYS_A_HEX, DAYS_OF_GRACE = 10, 40, 3, 10
REFILL_DAYS = range(40, 91, 10)


class Plot:
    """Puts troubles, secrets, jobs, rumours and bands into `hexes`, the land of an area.

    With `local`, names include a town here, since other areas cannot check them against theirs.
    """

    def __init__(self, area: Area, hexes: Sequence[Hex], local: bool = False) -> None:
        self.area, self.hexes, self._local = area, hexes, local
        area.adds_people = True
        self.towns = [hex for hex in hexes if hex in area.towns]

    @property
    def free(self) -> list[Hex]:
        return list(filterfalse(self.area.keys.__contains__, self.hexes))

    def unused_name(self, name: str, hex: Hex) -> str:
        """Make an unused name for a faction, a band or a thread."""
        area, name = self.area, capitalize(name)
        if not (town := area.nearest(hex, self.towns)):
            return area.names.unique([name])
        near = f"{name} at {mid_sentence(area.name_of(town))}"
        return area.names.unique([near] if self._local else [name, near])

    def add_place(
        self,
        tables: Sequence[str],
        kind: str,
        near: Hex,
        distance: int,
        faction: str,
        slots: SlotsAt,
        secret: bool = False,
    ) -> Place | None:
        """Deal a kit's place onto a free hex that suits it, about so far from `near`."""
        area, free = self.area, self.free
        while hex := area.choose_at_distance(near, distance, free):
            place = PlaceDraft(area, hex, faction if kind == "prize" else "")
            place.slots = slots(faction, hex)
            if row := area.dealer.draw(tables, place.facts, place.slots, kind):
                place.take(row, faction=faction)
                feature = place.finish("secret" if secret and area.ground.secrets else "landmark")
                if kind == "lair" and feature.creature not in ("", "Commoner"):
                    feature = replace(feature, refills=area.stream.choice(REFILL_DAYS))
                area.add(hex, feature)
                return hex, feature
            free = [other for other in free if area.ground.facts(other) != place.facts]
        return None

    def add_clue(
        self, tables: Sequence[str], to: Place, distance: int, slots: SlotsAt, faction: str = ""
    ) -> None:
        """Lay a clue to a place on an ordinary site, about so far from it."""
        area = self.area
        if not (hex := area.choose_at_distance(to[0], distance, self.free)):
            return
        pointing = slots(faction, hex) | area.pointing_slots(hex, to[0], to[1].name)
        if row := area.dealer.draw(tables, area.ground.facts(hex), pointing, "clue"):
            place = PlaceDraft(area, hex)
            place.deal_site()
            place.take(row, pointing, faction)
            place.vary_length()
            area.add(hex, place.finish(with_inside=False))

    def add_job(
        self, job: Dealt, source: Hex, to: Place, person: str, sets_back: str = "", note: str = ""
    ) -> str:
        """Make a thread of a job, paid by its distance and its danger. Gives its name, if any."""
        area, (hex, feature) = self.area, to
        if not job.text:
            return ""
        distance = area.ground.layout.distance(source, hex)
        dangers = [feature.creature, feature.parts, feature.kind == "secret", sets_back]
        gold = GOLD_A_HEX * distance + GOLD_FOR_DANGER * len(list(filter(None, dangers)))
        name = self.unused_name(job.name or feature.name, source)
        area.situation.threads[name] = Thread(
            job.text,
            about="" if "visit" in job.tags else feature.name,
            note=join_parts(job.note, note, between="\n"),
            source=source,
            hex=hex,
            person=person,
            reward=Gives(coin=gold),
            due=DAYS_A_HEX * distance + DAYS_OF_GRACE if "urgent" in job.tags else None,
            sets_back=sets_back,
        )
        return name

    def add_talk(self, talk: Dealt, source: Hex | None, of: Place | None = None) -> None:
        """Make a rumour. One of a secret gives its name to search for, and any other its hex."""
        if not talk.text:
            return
        rumour = Rumour(talk.text, false="false" in talk.tags, note=talk.note, source=source or "")
        if of and "place" in talk.slots:
            is_sought = of[1].kind == "secret" and not rumour.false
            rumour = replace(rumour, about=of[1].name) if is_sought else replace(rumour, hex=of[0])
        self.add_rumour(rumour)

    def add_rumour(self, rumour: Rumour) -> None:
        situation = self.area.situation
        self.area.situation = replace(situation, rumours=(*situation.rumours, rumour))

    def add_band(
        self,
        tables: Sequence[str],
        kind: str,
        start: Hex,
        end: Hex,
        slots: Slots,
        faction: str = "",
    ) -> None:
        """Put a band on the way between two hexes, if there is a way."""
        area = self.area
        if len(route := area.ground.route(start, end, set(self.hexes))) < 2:
            return
        row = area.dealer.deal(tables, area.ground.facts(start), slots, kind)
        if row.text:
            area.situation.bands[self.unused_name(row.name or "The Travellers", start)] = Band(
                tuple(route),
                days=area.stream.die(2),
                text=row.text,
                sign=row.stored,
                note=row.note,
                faction=faction,
                creature=row.creature or (area.factions[faction].creature if faction else ""),
                number=row.number,
            )

    def fill_town(self, town: Hex) -> None:
        """Give a town two or three people, and a trouble with its lair, clues, job and rumour."""
        area = self.area
        people = [name_person(area, town) for _ in range(1 + area.stream.die(2))]
        tags = {tag for name in people for tag in add_townsperson(area, town, name).tags}
        if "healer" in tags and area.keys[town].healing is None:
            area.put(town, replace(area.keys[town], healing=area.stream.choice(HEALERS_FEES)))
        faction = area.faction_at(town)

        def slots(faction: str, hex: Hex) -> dict[str, Slot]:
            own = area.slots(hex, faction) | {"town": area.place_slot(hex, town)}
            return area.with_person(own, people[0])

        facts = area.ground.facts(town) | {"settlement"}
        wanted = {*slots(faction, town), "place", "way"}
        heading = area.dealer.draw(["trouble"], facts, wanted, once=["trouble"])
        kit = [f"trouble {heading.kind}"] if heading else []
        lair = self.add_place(kit, "lair", town, 2, faction, slots) if kit else None
        if not (lair := lair or self._plain_lair(town)):
            return
        heading = heading or area.dealer.draw(["trouble plain"], facts, wanted)
        facts |= attractions(area, *lair)
        pointing = slots(faction, town) | area.pointing_slots(town, lair[0], lair[1].name)
        trouble, key = area.dealer.fill(heading, pointing), area.keys[town]
        area.put(town, replace(key, trouble=trouble.text, note=join_parts(key.note, trouble.note)))
        truth = area.note_about(town, f"The trouble at {{}}: {trouble.text} {trouble.note}").note
        links = tuple(dict.fromkeys((*lair[1].links, town)))
        note = join_parts(lair[1].note, truth, between="\n")
        area.add(lair[0], replace(lair[1], note=note, links=links))
        for distance in (1, 2):
            self.add_clue(kit, lair, distance, slots, faction)

        def deal(kind: str, otherwise: str) -> Dealt:
            row = area.dealer.deal(kit, facts, pointing, kind)
            return row if row.text else area.dealer.deal([otherwise], facts, pointing)

        self.add_job(deal("job", "trouble job"), town, lair, people[0], lair[1].faction, truth)
        self.add_talk(deal("rumour", "rumour talk"), town, lair)

    def _plain_lair(self, town: Hex) -> Place | None:
        """Make an ordinary site with something dangerous in it, for a trouble that has no kit."""
        area = self.area
        if not (hex := area.choose_at_distance(town, 2, self.free)):
            return None
        place = PlaceDraft(area, hex)
        place.deal_site()
        place.deal(["feature occupant"], "menace")
        place.vary_length()
        area.add(hex, feature := place.finish())
        return hex, feature

    def add_secret(self, town: Hex, heard: bool = False) -> None:
        """Put a secret near a town, where there is a rumour of it."""
        area = self.area
        if not (hex := area.choose_at_distance(town, 1 + area.stream.die(2), self.free)):
            return
        secret = make_secret(area, hex)
        area.add(hex, secret if area.ground.secrets else replace(secret, kind="landmark"))
        country = area.ground.lineage(hex)[0]
        hearsay = rumour_text(area.dealer.tables, area.stream, secret.name, country)
        way = f"{area.ground.directions(town, hex)} of {mid_sentence(area.name_of(town))}"
        text = f"{hearsay} The talk puts it {way}."
        self.add_rumour(Rumour(text, about=secret.name, heard=heard, source=town))

    def add_gossip(self, town: Hex) -> None:
        """Give a town a further job and more talk, of places that are by now on the map."""
        area, threads = self.area, self.area.situation.threads
        earlier = [name for name, one in threads.items() if one.source == town]
        for table in ("job", "rumour talk", "rumour talk"):
            slots = area.with_local(area.slots(town), town)
            facts = area.ground.facts(town) | {"settlement"}
            if target := choose_target(area, town):
                facts |= attractions(area, *target)
                slots |= area.pointing_slots(town, target[0], target[1].name)
            row = area.dealer.deal([table], facts, slots)
            if table != "job":
                self.add_talk(row, town, target)
            elif target and "person" in slots:
                name = self.add_job(row, town, target, slots["person"].words)
                if name and earlier and area.stream.die(2) == 1:  # It waits on the town's trouble.
                    threads[name] = replace(threads[name], source="")
                    threads[earlier[0]] = replace(threads[earlier[0]], opens=(name,))
