"""Encounters, scheduled events and prepared days: their cards, and what the log says of them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, singledispatch
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.basics.tables.library import only
from hexcrawl_tui.basics.text import fold, join_parts, mid_sentence, sentence
from hexcrawl_tui.game.engine.play import SPENT, Play
from hexcrawl_tui.game.engine.procedure import AGAIN, Step
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common import creatures
from hexcrawl_tui.game.rules.common.creatures import NamedCreature
from hexcrawl_tui.game.rules.common.moving_world.people import combine_cards
from hexcrawl_tui.game.rules.common.moving_world.threads import (
    ACCEPT,
    ACCEPT_OPTION,
    take_up_errand,
)
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.rules.common.solo.choices import (
    encounter_attempt,
    offer_approaches,
    show_event,
    unstaked_loot,
)
from hexcrawl_tui.game.rules.common.treasure import TAKE, come_upon, loot_of, take_from, take_option
from hexcrawl_tui.world.game import Encounter, Happening, Outcome
from hexcrawl_tui.world.house import House
from hexcrawl_tui.world.records import PreparedDay, PreparedEncounter
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Event

CALLED_OFF = 0  # as the day on which an event that repeats has fired
BAND = "band"  # the kind of an encounter with one
PINNED = "pinned"
ENCOUNTER = "encounter"  # the action that brings one on at once
SightingOf = Callable[[Row], "Sighting"]
_CHOICES = {"on": "go on", "reroll": "reroll", "ignore": "ignore"}
PREPARED = "prepared"  # the kind of such an encounter


class Sighting(NamedTuple):
    """How the party comes upon a creature."""

    unseen: bool  # The party sees it first.
    text: str  # the same, in words
    numbers: str  # that settled it, for the GM
    distance: str = ""  # With none, it is rolled on the `distance` table.


def by_stealth(row: Row, stealth: int | None = None) -> Sighting:
    """Set the party's Stealth, if it rolled any, against a row's passive Perception."""
    unseen = stealth is not None and row.perception is not None and stealth > row.perception
    sighting = "The party sees them first, unseen." if unseen else "Each side sees the other."
    against = "" if stealth is None else f" against Stealth {stealth}"
    numbers = "" if row.perception is None else f"Passive Perception {row.perception}{against}."
    return Sighting(unseen, sighting, numbers)


@singledispatch
def usual_sighting(house: House, play: Play, row: Row) -> Sighting:
    """Come upon a creature outside any encounter check. A kind of `House` may register its way."""
    return by_stealth(row)


def present_encounter(
    play: Play,
    kind: str,
    row: Row,
    sighting_of: SightingOf | None = None,
    leader: Card | None = None,
) -> Outcome | None:
    """Put an encounter to the GM, and log it if it is kept. Gives `None` if it is rerolled."""
    if row.quiet:
        play.game.encounter = Encounter(text := row.text or row.name, "nothing")
        if text:
            play.tell(text)
        return Outcome("nothing")
    if play.imagined:  # Nobody reads a card, so only what is given can change anything.
        play.tell(row.text, "encounter")
        come_upon(play, loot_of(play, row))
        return Outcome(row.name)
    row = creatures.wandering_row(play) if row == SPENT else row
    who = creatures.look_up(play, row.creature)
    met = Encounter(row.text or row.name, kind, title=row.name)
    met = creatures.with_creatures(play, met, who, row.number, row.gives)
    play.note_encounter(kind, row, met.number)
    if who and not met.text:
        met = replace(met, text=f"{creatures.headcount(play.campaign.bestiary, met)}.")
    facts: tuple[str, ...] = ()
    numbers = reaction = ""
    if who or row.perception is not None:
        if who and row.perception is None:
            row = replace(row, perception=who.creature.perception)
        sighting = sighting_of(row) if sighting_of else usual_sighting(play.house, play, row)
        numbers = sighting.numbers
        met, reaction = replace(met, unseen=sighting.unseen), _reaction(play, row, who)
        lines = (
            sighting.text,
            f"Reaction: {reaction}." if reaction else "",
            f"Distance: {sighting.distance or _roll_text(play, 'distance')}.",
            _want(play, row, who),
            creatures.met_before(play, met, who),
        )
        facts = tuple(filter(None, lines))
    note = join_parts(numbers, row.note, between="\n")
    figures = creatures.figures(play.campaign.bestiary, met)
    card = Card(row.name or "Encounter", met.text, facts, note, encounter=met, figures=figures)
    # A band is really there, so it cannot be rerolled.
    options = {"on": "go on"} if kind == BAND else _CHOICES
    has_reward = bool(row.asks and met.loot and met.loot.when)  # It waits for the errand's end.
    if not has_reward:
        options = options | take_option(play, card)
    accept = ACCEPT_OPTION if row.asks else {}
    with_leader = combine_cards(card, leader)
    attempt = encounter_attempt(play, with_leader, row.note, reaction, bool(row.asks))
    choice = offer_approaches(play, attempt, "keep", options | accept)
    if choice in ("on", TAKE, ACCEPT):
        _keep(play, met, card, (numbers, row.note))
        is_reward = choice == ACCEPT and has_reward
        come_upon(play, None if is_reward else unstaked_loot(play, met))
        if choice == ACCEPT:
            take_up_errand(play, row, met.loot if is_reward else None)
        if choice == TAKE:
            take_from(play, card)
        if facts:
            creatures.remember_meeting(play, met, who, reaction)
        return Outcome((row.name or met.text) + (", seen first" if met.unseen else ""))
    if row.unique:  # The table never heard it, so it can still happen.
        play.world.scenes[row.scene] = None
    play.tell_gm(f"The GM {choice}s this: {met.text}", "ruling")
    return Outcome("ignored", "nothing") if choice == "ignore" else None


def _keep(play: Play, met: Encounter, card: Card, notes: tuple[str, ...]) -> None:
    """Make an encounter the one in hand, and log its card."""
    play.game.encounter, facts = met, card.facts
    known = 1 if met.unseen else 0  # Players know that they saw it first.
    if play.campaign.solo:  # A solo player has read the whole card.
        known = len(facts)
    gm = join_parts(*facts[known:], *notes, *map(sentence, card.figures))
    told = " ".join((sentence(met.text), *facts[:known])) if known else met.text
    play.tell(told, "encounter", title="" if met.title == met.text else met.title, gm=gm)


def _reaction(play: Play, row: Row, who: NamedCreature | None) -> str:
    """Give the row's own reaction, a rolled one, or nothing, as the row asks."""
    if row.reaction is True:
        return _roll_text(play, "reaction", creatures.reaction_table(play, who)).rstrip(".")
    return "" if row.reaction is False or fold(row.reaction) == "none" else row.reaction.rstrip(".")


def _want(play: Play, row: Row, who: NamedCreature | None) -> str:
    """Roll what creatures want, unless the row is a scene with a name, which says so itself."""
    if who is None or row.name or row.unique or row.reaction is not True:
        return ""
    return f"Wants {creatures.roll_want(play, who.creature)}."


def _roll_text(play: Play, key: str, table: str = "") -> str:
    return play.roll_table(key, play.campaign.tables[table or key], minor=True).text


def roll_encounter(play: Play, table: Table, minor: bool = False) -> Row:
    """Roll on an encounter table whose rows may speak of the local `[same faction]`."""
    faction = mid_sentence(play.true_map.region(play.party.at).faction.partition(":")[0])
    return play.roll_table("encounter", table, minor=minor, faction=faction or "the local lord")


def run_encounter(
    play: Play, draw: Callable[[], tuple[str, Row]], sighting_of: SightingOf | None = None
) -> Outcome:
    """Offer the encounter that is pinned here or prepared for today, or else one that is drawn."""
    if pinned := next((event for event in due_events(play) if event.encounter), None):
        play.world.fired[pinned.id] = play.game.day
        if outcome := present_encounter(play, PINNED, _as_row(pinned), sighting_of):
            return outcome
    if (day := prepared_today(play)) and not day.rolls_dice:
        waiting = waiting_encounters(play)
        row = take_encounter(play, waiting[0]) if waiting else Row(quiet=True)
        if outcome := present_encounter(play, PREPARED, row, sighting_of):
            return outcome
    return offer_encounters(play, draw, sighting_of)


def offer_prepared(play: Play, anywhere: bool = False) -> Outcome:
    """Offer today's prepared encounters that no encounter roll has taken."""
    for one in waiting_encounters(play, anywhere):
        present_encounter(play, PREPARED, take_encounter(play, one))
    return Outcome("")


PREPARED_ENCOUNTERS = Step(
    "prepared",
    "Encounter",
    offer_prepared,
    when=lambda play: waiting_encounters(play) and Happening.NEW_DAY not in play.game.happened,
    listed=False,
)


def offer_encounters(
    play: Play, draw: Callable[[], tuple[str, Row]], sighting_of: SightingOf | None = None
) -> Outcome:
    """Draw an encounter's kind and row until the GM keeps or ignores one."""
    while not (outcome := present_encounter(play, *draw(), sighting_of)):
        pass
    return outcome


def encounter_now(rules: RuleSet, play: Play) -> Outcome:
    """Meet the `creature` that was asked for, or else whatever the table for here gives."""

    def draw() -> tuple[str, Row]:
        usual = rules.encounter_table(play)
        table = only(usual, lambda row: not (row.quiet or play.has_come_up(row)))
        return ENCOUNTER, roll_encounter(play, table, minor=True) if table else SPENT

    if not (name := play.given("creature")):
        return offer_encounters(play, draw)
    number, creature = play.given("number"), play.campaign.bestiary.pick(name)
    row = Row(creature=creature, number=parse_dice(number).text if number else "")
    return offer_encounters(play, lambda: (ENCOUNTER, row))


def _as_row(event: Event) -> Row:
    return Row(
        text=event.text,
        note=event.note,
        perception=event.perception,
        reaction=event.reaction,
        creature=event.creature,
        number=event.number,
    )


def scheduled_events(scene: Scene) -> Iterator[Event]:
    """List the events to come, each with its id. One that repeats is given its next day."""
    made = (replace(event, id=id) for id, event in scene.world.events.items())
    for event in (*scene.campaign.events, *made):
        fired = scene.world.fired.get(event.id)
        if event.every and fired != CALLED_OFF:
            with suppress(Refusal):  # The calendar has lost what it was scheduled by.
                yield replace(event, day=next_day(scene, event, fired))
        elif fired is None:
            yield event


def next_day(scene: Scene, event: Event, fired: int | None = None) -> int:
    """Give the day on which an event that repeats will next happen. It last did on `fired`."""
    game = scene.game
    earliest = game.day + 1 if fired == game.day else game.day
    return scene.house.calendar.next_time(event.every, event.day, earliest, game.season_shift)


def due_events(scene: Scene) -> list[Event]:
    """List the events whose time and place have come, the earliest first."""
    today, places, events = scene.game.day, ("", scene.party.at), scene.world.events
    if not (scene.campaign.events or events.base or events.changes):
        return []
    due = (one for one in scheduled_events(scene) if (one.day or 0) <= today and one.hex in places)
    return sorted(due, key=lambda event: event.day or today)


def due_announcements(scene: Scene) -> list[Event]:
    """List the due events other than encounters, which wait for an encounter roll."""
    return [event for event in due_events(scene) if not event.encounter]


def _fire(waiting: Callable[[Scene], list[Event]], play: Play) -> Outcome | None:
    """Tell the first `waiting` event. That may be a pinned encounter which no roll has taken."""
    event = waiting(play)[0]
    if event.encounter:
        outcome = run_encounter(play, lambda: ("nothing", Row(quiet=True)))
    else:
        show_event(play, Card("Event", event.text, note=event.note))
        play.world.fired[event.id] = play.game.day
        play.tell(event.text, "event", gm=event.note)
        outcome = Outcome(event.text)
    return AGAIN if waiting(play) else outcome


# The first ends every action, and the second is played between actions.
EVENTS = Step("events", "Event", partial(_fire, due_events), when=due_events)
ANNOUNCEMENTS = Step("events", "Event", partial(_fire, due_announcements), when=due_announcements)


def prepared_today(scene: Scene) -> PreparedDay | None:
    """Give today's preparation, unless the party has left the way that it was rolled for."""
    day = scene.world.prepared.get(scene.game.day)
    return day if day and (not day.hexes or scene.party.at in day.hexes) else None


def waiting_encounters(scene: Scene, anywhere: bool = False) -> list[PreparedEncounter]:
    """List today's encounters for the party's hex and the one before, or else for `anywhere`."""
    if (day := prepared_today(scene)) is None:
        return []
    near = (None, *scene.party.trail[-2:])
    return [one for one in day.encounters if anywhere or one.hex in near]


def take_encounter(scene: Scene, encounter: PreparedEncounter) -> Row:
    """Remove one of today's prepared encounters, and give its row."""
    day = prepared_today(scene)
    assert day
    left = list(day.encounters)
    left.remove(encounter)
    scene.world.prepared[scene.game.day] = replace(day, encounters=tuple(left))
    if encounter.row.unique:
        scene.world.scenes[encounter.row.scene] = scene.game.day
    return encounter.row


def use_prepared_weather(scene: Scene, used_up: bool = False) -> bool:
    """Set today's weather if it is prepared. Once `used_up`, it can change again that day."""
    game = scene.game
    if (day := scene.world.prepared.get(game.day)) is None or not day.weather:
        return False
    game.weather, game.flower = day.weather, game.flower if day.flower is None else day.flower
    if used_up:
        scene.world.prepared[game.day] = replace(day, weather="")
    return True
