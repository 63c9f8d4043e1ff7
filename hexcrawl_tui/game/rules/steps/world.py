"""The kinds of step that show the party the world: its places, creatures, news and weather."""

from collections.abc import Iterable, Mapping
from functools import partial
from math import floor
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.basics.text import fold, listing
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.engine.prompts import Throw
from hexcrawl_tui.game.rules.common.discovery import obvious_features, show_features, unfound
from hexcrawl_tui.game.rules.common.events import (
    Sighting,
    by_stealth,
    run_encounter,
    use_prepared_weather,
)
from hexcrawl_tui.game.rules.common.movement import recognise_landmark
from hexcrawl_tui.game.rules.common.rumours import hear_rumour
from hexcrawl_tui.game.rules.steps.base import NOTHING, StepKind, StepRun
from hexcrawl_tui.game.rules.steps.numbers import Number, exact_text, number_text
from hexcrawl_tui.game.rules.steps.rolls import Rolled
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.house import DiceText, word_list
from hexcrawl_tui.world.party_map import known_landmarks, look_around
from hexcrawl_tui.world.specs import Count, Feature, Name

MAX_DRAWS = 30  # from a table, for a row that is not quiet
MAX_SIGHT = 12  # hexes
Findable = Literal["landmark", "hidden"]
Weathers = Annotated[tuple[Name, ...], Meta(min_length=1)]


class Discover(Rolled, frozen=True, kw_only=True, tag="discover"):
    """Finds features of the party's hex. With a `dc`, only those that a roll reaches."""

    finds: Findable | tuple[Findable, ...] = "landmark"
    most: Count = 0  # how many at a time; 0 for all

    def run(self, run: StepRun) -> Outcome:
        play, kinds = run.play, word_list(self.finds)
        if play.imagined and not play.key_here.features:
            return NOTHING
        sought = unfound(play, *kinds)
        found = self._within_reach(run, sought)[: self.most or None]
        known = known_landmarks(play, play.party.at) if "landmark" in kinds else []
        if known:
            recognise_landmark(play, known[0].name, "entered" in run.circumstances.words)
        found += [one for one in obvious_features(play) if one not in found]
        if names := show_features(play, found):
            return Outcome(f"found {names}")
        nothing = "a known place" if known else "nothing"
        if sought:
            return Outcome(f"missed {listing(one.name for one in sought)}", nothing)
        return Outcome(nothing)

    def _within_reach(self, run: StepRun, sought: list[Feature]) -> list[Feature]:
        """Roll even where there is nothing to find, so that the roll gives nothing away."""
        if self.dc is None and self.under is None:
            return sought
        if not sought and (self.passive or run.play.imagined):  # Nobody would see the dice.
            return []
        throws = self.rollers(run)
        totals = {
            name: self.total(run, name, replace(throw, dc=None)) for name, throw in throws.items()
        }
        return [
            one
            for one in sought
            if any(_against(throw, one).passes(totals[name]) for name, throw in throws.items())
        ]

    def rule(self) -> str:
        kinds = " and ".join(word_list(self.finds))
        roll = "" if self.dc is None and self.under is None else f" {self.roll_text()}"
        return f"Find {self.most or 'all'} of the hex's {kinds} features.{roll}"


def _against(throw: Throw, feature: Feature) -> Throw:
    """Set a throw against a feature's own DC, if it has one."""
    return throw if feature.dc is None or throw.under else replace(throw, dc=feature.dc)


class LookStep(StepKind, frozen=True, kw_only=True, tag="look"):
    """Puts the terrain around the party on its map. It always sees the six nearest hexes."""

    hexes: Number

    def run(self, run: StepRun) -> Outcome:
        reach = min(floor(run.number(self.hexes)), MAX_SIGHT)
        look_around(run.play, reach)
        if reach > 1:
            run.play.tell(f"The party can see {reach} hexes.")
        return Outcome(f"sees {max(reach, 1)}")

    def rule(self) -> str:
        return f"The party sees this many hexes: {number_text(self.hexes)}."


class EncounterStep(StepKind, frozen=True, kw_only=True, tag="encounter"):
    """Shows the card of an encounter from the table for where the party is."""

    table: str = ""
    table_when: Mapping[str, str] = field(default_factory=dict)  # by circumstance
    quiet: bool = False  # A quiet row stands. Otherwise it is rolled again.
    stealth: str = ""  # the check whose total is set against the row's passive Perception
    surprise: Number | None = None  # for each side, at or under this on `dice`
    dice: DiceText = "d6"
    distance: Number | None = None
    unit: str = "feet"

    def run(self, run: StepRun) -> Outcome:
        table, sighting = self._table(run), partial(self.sighting, run)
        return run_encounter(run.play, lambda: ("encounter", self._draw(run, table)), sighting)

    def other_words(self) -> Iterable[str]:
        return self.table_when

    def _table(self, run: StepRun) -> Table:
        play, words = run.play, run.circumstances.words
        by_mode = (
            mode.encounters for name, mode in play.house.modes.items() if fold(name) in words
        )
        by_word = (name for word, name in self.table_when.items() if fold(word) in words)
        name = next(filter(None, (*by_mode, *by_word, self.table)), "")
        return play.campaign.tables[name] if name else play.true_map.encounters(run.hex)

    def _draw(self, run: StepRun, table: Table) -> Row:
        """The file has settled that something is met, so a quiet row would lower its odds."""
        row = run.play.roll_table(run.key, table)
        for _ in range(MAX_DRAWS):
            if self.quiet or not row.quiet:
                break
            row = run.play.roll_table(run.key, table)
        return row

    def sighting(self, run: StepRun, row: Row) -> Sighting:
        """Roll for surprise and distance."""
        play, roll = run.play, partial(run.play.roll, secret=True, minor=True)
        sighting, known = by_stealth(row, play.pending.totals.get(self.stealth)), run.circumstances
        if self.surprise is not None:
            chance = floor(run.number(self.surprise, "surprise.chance"))
            throw = Throw(parse_dice(self.dice), 0, chance, under=True, happens=True)
            ours = roll("surprise", "Party surprised", throw).passed
            theirs = roll("surprise.them", "They are surprised", throw).passed
            sighting = Sighting(theirs and not ours, _SURPRISE[ours, theirs], "")
            known = known.adding("surprise") if ours or theirs else known
        if self.distance is None:
            return sighting
        far = known.work_out(self.distance, lambda dice: roll("distance", "Distance", dice).total)
        return sighting._replace(distance=f"{exact_text(far)} {self.unit}")

    def tables(self) -> Iterable[str]:
        return filter(None, (self.table, *self.table_when.values()))

    def rule(self) -> str:
        parts = [f"Roll on {self.table or 'the table for here'}."]
        if self.surprise is not None:
            chance = number_text(self.surprise)
            parts.append(f"Each side is surprised on {self.dice} at or under {chance}.")
        if self.distance is not None:
            parts.append(f"Distance in {self.unit}: {number_text(self.distance)}.")
        return " ".join(parts)


_SURPRISE = {  # by whether the party is surprised, and whether they are
    (False, False): "Neither side is surprised.",
    (False, True): "They are surprised.",
    (True, False): "The party is surprised.",
    (True, True): "Both sides are surprised.",
}


class RumourStep(StepKind, frozen=True, kw_only=True, tag="rumour"):
    """The party hears one of the GM's rumours or, in a generated world, a new one."""

    def run(self, run: StepRun) -> Outcome:
        return Outcome(hear_rumour(run.play, run.play.campaign.stocked))

    def rule(self) -> str:
        return "The party hears a rumour."


class WeatherStep(StepKind, frozen=True, kw_only=True, tag="weather"):
    """Rolls the weather on the season's list. The dice's lowest total gives the first."""

    dice: DiceText = "d6"
    spring: Weathers
    summer: tuple[Name, ...] = ()  # A season without a list has spring's.
    autumn: tuple[Name, ...] = ()
    winter: tuple[Name, ...] = ()

    @property
    def lists(self) -> dict[str, tuple[str, ...]]:
        others = {"summer": self.summer, "autumn": self.autumn, "winter": self.winter}
        return {"spring": self.spring} | {name: kinds for name, kinds in others.items() if kinds}

    def run(self, run: StepRun) -> Outcome:
        play, dice = run.play, parse_dice(self.dice)
        if use_prepared_weather(play, used_up=True):
            return Outcome(play.game.weather)
        kinds = self.lists.get(play.season.kind, self.spring)
        total = play.roll(run.key, run.title, dice, minor=True).total
        before, play.game.weather = play.game.weather, fold(kinds[dice.totals.index(total)])
        if play.game.weather == before:
            return skipped(f"still {before}")
        play.tell(f"The weather is {play.game.weather}.")
        return Outcome(play.game.weather)

    def rule(self) -> str:
        lists = (f"{season} {', '.join(kinds)}" for season, kinds in self.lists.items())
        return f"Roll {self.dice}: {'; '.join(lists)}."
