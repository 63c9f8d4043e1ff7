"""Three powers who want one thing: the major features of a generated island."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.tables import Library, Roller, Row, TableSpec
from hexcrawl_tui.basics.text import capitalize
from hexcrawl_tui.world.specs import Feature

TIES = 6  # how many minor features have a part in the quarrel


class Power(NamedTuple):
    """One of the three sides: the place that it holds, and who leads it."""

    seat: Row  # its name is as it stands within a sentence: `the Saltworks`
    leader: str


class Quarrel:
    """The first power holds the stake and sends out the patrols. The other two want it."""

    def __init__(self, tables: Library, stream: Stream, terrains: Sequence[str]) -> None:
        self._tables, self._stream = tables, stream
        self.island = Roller(tables, stream).roll("island name").text
        self._stake = self._shuffled_rows("island stake")[0]
        leaders = self._shuffled_rows("island leader")
        self._powers: list[Power] = []
        for terrain, leader in zip(terrains, leaders, strict=False):
            seats = self._shuffled_rows(f"island seat {terrain}")
            seat = next(seat for seat in seats if seat.name not in self.seats)
            # A seat's `kind` is its leader's title.
            self._powers.append(Power(seat, f"{seat.kind} {leader.text}"))

    @property
    def seats(self) -> list[str]:
        """The powers' names, as they stand within a sentence."""
        return [power.seat.name for power in self._powers]

    def majors(self) -> list[Feature]:
        """Make a feature for each power, in the order of the terrains that they were given."""
        wants = [*self._quarrel_rows("holder"), *self._quarrel_rows("rival")]
        errands, levers = self._shuffled_rows("island errand"), self._shuffled_rows("island lever")
        features = []
        for number, power in enumerate(self._powers):
            rows = power.seat, wants[number], errands[number], levers[number]
            filled = [self._roller(number).fill(row) for row in rows]
            feature = Feature(
                name=capitalize(power.seat.name),
                text=" ".join(row.text for row in filled if row.text),
                note=" ".join(row.note for row in filled if row.note),
                major=True,
                patrols=number == 0,
            )
            features.append(feature)
        return features

    def answer(self) -> Feature:
        """Make the place that could settle the quarrel."""
        row = self._roller(0).fill(self._quarrel_rows("secret")[0])
        return Feature(name=row.name, text=row.text, note=row.note)

    def ties(self) -> list[str]:
        """Write notes that draw minor features into the quarrel, shared out among the powers."""
        rows = self._shuffled_rows("island tie")[:TIES]
        return [self._roller(n % len(self._powers)).expand(row.text) for n, row in enumerate(rows)]

    def patrols(self) -> TableSpec:
        rows = tuple(map(self._roller(0).fill, self._tables["island patrol"].rows))
        return TableSpec(about=f"Patrols from {self.seats[0]}.", rows=rows)

    def opening(self) -> Row:
        """Write the text to read to the players, and the GM's summary of the quarrel."""
        roller = self._roller(0)
        arrival, stake = roller.roll("island arrival"), roller.fill(self._stake)
        return replace(stake, text=f"{arrival.text} {stake.text}")

    def _quarrel_rows(self, kind: str) -> list[Row]:
        rows = self._tables[f"island quarrel {self._stake.kind}"].rows
        return [row for row in rows if row.kind == kind]

    def _shuffled_rows(self, table: str) -> list[Row]:
        return self._stream.shuffled(self._tables[table].rows)

    def _roller(self, number: int) -> Roller:
        """Give a roller that fills in rows from one power's side. The next power is its foe."""
        own, foe, third = self._powers[number:] + self._powers[:number]
        return Roller(
            self._tables,
            self._stream,
            island=self.island,
            stake=self._stake.name,
            seat=own.seat.name,
            leader=own.leader,
            foe=foe.seat.name,
            foeleader=foe.leader,
            third=third.seat.name,
            thirdleader=third.leader,
        )
