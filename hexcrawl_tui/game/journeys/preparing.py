"""Rolls the coming days' weather and encounters, by playing those days on a copy of the game."""

from collections import defaultdict
from contextlib import suppress
from zlib import crc32

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import count, fold, join_parts, one_line, parse_int
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.journeys import plans
from hexcrawl_tui.game.rules.common.events import BAND, PINNED
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, RuleSet
from hexcrawl_tui.world.records import PreparedDay, PreparedEncounter
from hexcrawl_tui.world.scene import Scene

MAX_DAYS = 30
MAX_ACTIONS_A_DAY = 200
NONE = "none"


class _Rehearsal(Play):
    """A play on a copy of the scene, which notes each day's weather, hexes and encounters."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.for_imagining(), PromptPolicy())
        self.game.seed = -1 - crc32(f"{self.game.seed} {self.game.asides}".encode())
        self.game.pending = self.game.fight = None
        _forget_all(self)
        self.days: dict[int, PreparedDay] = defaultdict(PreparedDay)

    def note_encounter(self, kind: str, row: Row, number: int) -> None:
        if kind not in (BAND, PINNED):
            met = PreparedEncounter(replace(row, number=number or row.number), self.party.at)
            day = self.days[self.game.day]
            self.days[self.game.day] = replace(day, encounters=(*day.encounters, met))

    def _note_hex(self, day_number: int, hex: Hex) -> None:
        day = self.days[day_number]
        self.days[day_number] = replace(day, hexes=tuple(dict.fromkeys((*day.hexes, hex))))

    def play_until(self, rules: RuleSet, actions: Actions, end: int) -> None:
        """Follow the party's journey, if it has one, and then stay where that ends."""
        game, party, bound = self.game, self.party, bool(self.party.plan and self.party.plan.to)
        for _ in range((end - game.day) * MAX_ACTIONS_A_DAY):
            if (today := game.day) >= end or not self.travellers:
                return
            if party.plan:
                call = plans.next_call(rules, self, party.plan)
            else:
                call = None if bound else rules.menu(self)[0].call
            call = call or ActionCall(rules.rest_action)
            self._note_hex(today, party.at)
            plans.play_call(self, actions, call)
            self._note_hex(today, party.at)
            if game.day != today:
                day = self.days[game.day]
                self.days[game.day] = replace(day, weather=game.weather, flower=game.flower)


def _forget_all(scene: Scene) -> None:
    for day in list(scene.world.prepared):
        scene.world.prepared[day] = None


def prepare(rules: RuleSet, actions: Actions, in_mid_action: bool, play: Play) -> None:
    """Roll some `days` ahead, perhaps on the way `to` a hex, or change one coming `day`."""
    if day := play.given("day"):
        _change_day(play, parse_int(day, "day", play.game.day, play.game.day + MAX_DAYS))
        return
    days = parse_int(play.given("days") or "3", "days", 0, MAX_DAYS)
    first = play.game.day + 1 if in_mid_action else play.game.day
    rehearsal = _Rehearsal(play)
    if to := play.given("to"):
        plans.begin_journey(rules, rehearsal, {"to": [to]})
    with suppress(Refusal):  # The party may be shut in. The days until then still hold.
        rehearsal.play_until(rules, actions, first + days)
    _forget_all(play)
    rolled = [day for day, one in rehearsal.days.items() if one.hexes and day >= first]
    for day_number in rolled:
        play.world.prepared[day_number] = rehearsal.days[day_number]
    play.tell_gm(f"Rolled ahead: {count(len(rolled), 'day')}.", "ruling")
    for day_number in rolled:
        play.tell_gm(day_text(play, day_number), "ruling")


def _change_day(play: Play, number: int) -> None:
    day = play.world.prepared.get(number) or PreparedDay()
    weather, text, creature = (play.given(key) for key in ("weather", "encounter", "creature"))
    if weather is not None:
        if number == play.game.day:
            raise Refusal("Today has its weather. To change it: set weather=WORDS")
        day = replace(day, weather=fold(one_line(weather[:60])))
    if text or creature:
        name = play.campaign.bestiary.pick(creature) if creature else ""
        met = PreparedEncounter(Row(text=(text or "").strip(), creature=name))
        day = replace(day, hexes=(), encounters=() if fold(text or "") == NONE else (met,))
        day = replace(day, rolls_dice=False)
    elif weather is None:
        raise Refusal('Say what changes, as in: weather=fog, encounter="Wolves" or encounter=none')
    elif play.world.prepared.get(number) is None:
        day = replace(day, rolls_dice=True)
    play.world.prepared[number] = day
    play.tell_gm(day_text(play, number), "ruling")


def day_text(scene: Scene, number: int) -> str:
    """Say what is prepared for a day."""
    day = scene.world.prepared.get(number) or PreparedDay()
    hexes = " ".join(map(scene.label, day.hexes))
    heading = join_parts(f"Day {number}", day.weather, hexes and f"by {hexes}", between=", ")
    rows = (one.row for one in day.encounters)
    met = " ".join(join_parts(row.name, row.text, between=": ") or row.creature for row in rows)
    return (
        f"{heading}. {met or ('Encounters as they fall.' if day.rolls_dice else 'No encounter.')}"
    )
