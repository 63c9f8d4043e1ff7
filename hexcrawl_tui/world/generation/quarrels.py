"""Makes a quarrel: its factions and their homes, its prize and its key, and the clocks."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import capitalize, join_parts, mid_sentence, sentence
from hexcrawl_tui.world.generation.dealer import Dealt, Slot
from hexcrawl_tui.world.generation.places import (
    PlaceDraft,
    describe_person,
    name_person,
    terrain_tables,
)
from hexcrawl_tui.world.generation.plot import Place, Plot
from hexcrawl_tui.world.specs import ClockStep, Faction, Feature

SIDES = ("holder", "rival", "third")
CLUES = 3  # to any conclusion
STEP_DAYS = range(14, 31)
STEP_DISTANCES = (1, 2, 4)  # from home, of the steps before the last
GOAL_LABEL = "(Their goal)"  # heads what a faction's note says of it


def aim_text(goal: str) -> str:
    """Tell a faction's goal as the note of its home does."""
    return f"The aim is t{goal[1:]}" if goal.startswith("To ") else goal


class _Founded(NamedTuple):
    """A faction that so far has only names, with the rows that will describe it and its home."""

    name: str
    seat: PlaceDraft
    heading: Row | None
    seat_row: Row | None


class Quarrel:
    """Two or three factions that want one thing. The first holds it.

    Its rows come from the tables `quarrel` and `faction`, after any `prefix`, and their kits.
    Given a faction to be `against`, one newcomer joins that faction's quarrel instead.
    """

    def __init__(
        self, plot: Plot, homes: Sequence[Hex], prefix: str = "", against: str = ""
    ) -> None:
        self.plot, self.area, self._prefix, self._against = plot, plot.area, prefix, against
        area, dealer = plot.area, plot.area.dealer
        facts = area.ground.facts(homes[0])
        heading = None if against else dealer.draw([f"{prefix}quarrel"], facts)
        kit = f"{prefix}quarrel {heading.kind if heading else ''}"
        self._tables = [kit, f"{prefix}quarrel any", "quarrel any"]
        self._stake = dealer.fill(heading, area.slots(homes[0])).name
        if against:
            self._stake = area.factions[against].stake
        founded = [self._found_faction(home) for home in homes]
        self.factions = [one.name for one in founded]
        for name in self.factions:
            others = [other for other in self.factions if other != name]
            self._update(name, rival=against or others[0])
        self.heading = dealer.fill(heading, self.slots(self.factions[0], homes[0]))
        for one in founded:
            self._describe(*one)
        if against:
            self._offer_job(self.factions[0], self._seat(against))
        else:
            self._lay_places()

    def slots(self, faction: str, hex: Hex) -> dict[str, Slot]:
        """Fill the slots at a hex as one side sees things."""
        slots, foe = self.area.slots(hex, faction), self.area.factions[faction].rival
        others = [name for name in self.factions if name not in (faction, foe)]
        return slots | {"third": Slot(mid_sentence(others[0]))} if others else slots

    def overview(self) -> str:
        """Sum the quarrel up for the GM."""
        holder = f"The upper hand is with {mid_sentence(self.factions[0])}."
        parts = [join_parts(sentence(self._stake), self.heading.text, self.heading.note, holder)]
        for name in self.factions:
            one = self.area.factions[name]
            home = self.area.ground.label(Hex(one.home))
            parts.append(f"{name} ({home}), under {one.leader}: {one.goal}")
        return join_parts(*parts, between="\n")

    def _found_faction(self, home: Hex) -> _Founded:
        """Name a faction, its leader and its home, so that the other sides can speak of them."""
        area, table = self.area, f"{self._prefix}faction"
        seat = PlaceDraft(area, home)
        row = area.dealer.draw([table], seat.facts)
        name = self.plot.unused_name(
            area.dealer.fill(row, seat.slots).name or "The Strangers", home
        )
        area.kits[name] = f"{table} {row.kind if row else ''}"
        seat.faction, seat.person = name, name_person(area, home, name)
        seat_row = row
        if row and "seat" in row.tags.split():  # The faction is known by the name of its home.
            seat.name = name
        else:
            tables = [area.kits[name], "faction any"]
            seat_row = area.dealer.draw(tables, seat.facts, kind="seat", once=tables)
            sites = terrain_tables(area, home, "feature")
            seat_row = seat_row or area.dealer.draw(sites, seat.facts, seat.slots, "building")
            seat.name = area.new_place_name((seat_row and seat_row.name) or "The Camp", home)
        area.factions[name] = Faction(
            stake=self._stake, home=home, leader=seat.person, holds=(home,)
        )
        area.add(home, Feature(seat.name))
        area.put(home, replace(area.keys[home], name=seat.name))
        return _Founded(name, seat, row, seat_row)

    def _describe(self, name: str, seat: PlaceDraft, row: Row | None, seat_row: Row | None) -> None:
        area, slots = self.area, self.slots(name, seat.hex)
        heading = area.dealer.fill(row, slots)
        leader = area.dealer.deal([area.kits[name], "faction any"], seat.facts, slots, "leader")
        role, creature = leader.name or heading.kind or "chief", heading.creature or "Guard"
        describe_person(
            area, seat.person, replace(leader, name=role, creature=leader.creature or creature)
        )
        goal = self._deal(name, seat.hex, "goal")
        note = join_parts(heading.note, goal.note and f"{GOAL_LABEL} {goal.note}", between="\n")
        self._update(name, text=heading.text, goal=goal.text, creature=creature, note=note)
        area.people[seat.person] = area.situation.people[seat.person] = replace(
            area.people[seat.person], want=goal.text
        )
        seat.slots = slots
        number = seat.take(seat_row).number
        leads = (
            f"{seat.person}, {role}, leads {mid_sentence(name)} from here; their rivals hold {{}}."
        )
        if not self._against:
            leads += f" {aim_text(goal.text)}"
        rival = Hex(area.factions[area.factions[name].rival].home)
        seat.rows += [area.note_about(rival, leads), self._deal(name, seat.hex, "errand")]
        seat.vary_length()
        feature = seat.finish()
        fighters = feature.creature or creature
        area.add(seat.hex, replace(feature, creature=fighters, number=number or "2d6", major=True))

    def _lay_places(self) -> None:
        """Place the prize, and the key with its clues, and make the jobs and rumours of both."""
        area, plot, holder = self.area, self.plot, self.factions[0]
        home = Hex(area.factions[holder].home)
        truth = self.heading.note and f"({capitalize(self._stake)}) {self.heading.note}"
        self._update(holder, note=join_parts(area.factions[holder].note, truth, between="\n"))
        prize = plot.add_place(self._tables, "prize", home, 2, holder, self.slots)
        key = plot.add_place(self._tables, "key", home, 5, holder, self.slots, secret=True)
        if prize:
            self._update(holder, holds=(home, prize[0]))
        if key:
            for distance in range(2, 2 + CLUES):
                plot.add_clue(self._tables, key, distance, self.slots, holder)
        targets = [prize or self._seat(holder), key]
        for name in self.factions:
            if target := key if name == holder else targets[0]:
                self._offer_job(name, target)
        source = area.nearest(home, area.towns)
        plot.add_talk(replace(self.heading, links=()), source)
        for target, fact in zip(targets, ("to-prize", "to-key"), strict=True):
            if target:
                pointing = area.pointing_slots(source or home, target[0], target[1].name)
                row = self._deal(holder, source or home, "rumour", pointing, fact)
                plot.add_talk(row, source, target)

    def _seat(self, faction: str) -> Place:
        home = Hex(self.area.factions[faction].home)
        return home, self.area.keys[home].features[0]

    def _offer_job(self, name: str, target: Place) -> None:
        """Have a faction's leader ask, at its home, for something that sets its rival back."""
        area, own, (home, seat) = self.area, self.area.factions[name], self._seat(name)
        job = self._deal(name, home, "job", area.pointing_slots(home, target[0], target[1].name))
        thread = self.plot.add_job(job, home, target, own.leader, sets_back=own.rival)
        area.add(home, replace(seat, thread=thread))

    def set_clocks(self) -> None:
        """Give each side its steps, which change keyed hexes, and a band on the road."""
        area = self.area
        known = [hex for hex in self.plot.hexes if area.name_of(hex)]
        unclaimed = [hex for hex in known if not any(one.major for one in area.keys[hex].features)]
        for name in self.factions:
            home = Hex(area.factions[name].home)
            steps: list[ClockStep | None] = []
            for distance in STEP_DISTANCES[: 1 + area.stream.die(2)]:
                wild = [hex for hex in unclaimed if hex not in area.towns]
                choices = unclaimed if steps and len(area.towns) > len(SIDES) * 2 else wild
                if hex := area.choose_at_distance(home, distance, choices):
                    unclaimed.remove(hex)
                    steps.append(self._step(name, hex, "step"))
            if town := area.nearest(home, (hex for hex in unclaimed if hex in area.towns)):
                unclaimed.remove(town)
                steps.append(self._step(name, town, "end"))
            clock = tuple(filter(None, steps))
            self._update(name, clock=clock)
            goal = town or (Hex(clock[-1].hex) if clock else home)
            tables = [area.kits[name], "faction any"]
            self.plot.add_band(tables, "band", home, goal, self.slots(name, home), name)

    def _step(self, name: str, hex: Hex, kind: str) -> ClockStep | None:
        area = self.area
        row = self._deal(name, hex, kind, {"here": Slot(mid_sentence(area.name_of(hex)))})
        if not row.text:
            return None
        is_held = "takes" in row.tags
        creature = row.creature or (area.factions[name].creature if is_held else "")
        feature = Feature(
            name=area.names.unique([capitalize(row.name or name)]),
            text=row.text,
            note=row.note,
            creature=creature,
            number=(row.number or "2d4") if creature else "",
            gives=row.gives,
            links=row.links,
            faction=name,
        )
        ruins = "ruins" in row.tags and hex in area.towns
        text = sentence(f"this was {area.name_of(hex)}") if ruins else ""
        days = area.stream.choice(STEP_DAYS)
        return ClockStep(days, row.stored, "", hex, text, feature, takes=is_held, ruins=ruins)

    def _deal(
        self, name: str, hex: Hex, kind: str, more: dict[str, Slot] | None = None, fact: str = ""
    ) -> Dealt:
        """Deal one of a side's rows."""
        side = SIDES[-1 if self._against else self.factions.index(name)]
        facts = self.area.ground.facts(hex) | {side, fact}
        if hex in self.area.towns:
            facts |= {"settlement"}
        facts |= self.heading.tags & {"grim"}  # A grim quarrel takes no jokes of others'.
        return self.area.dealer.deal(
            self._tables, facts, self.slots(name, hex) | (more or {}), kind
        )

    def _update(self, name: str, **fields: object) -> None:
        faction = replace(self.area.factions[name], **fields)
        self.area.factions[name] = self.area.situation.factions[name] = faction
