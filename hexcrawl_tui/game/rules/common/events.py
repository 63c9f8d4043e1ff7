"""Encounters and scheduled events: their cards, and what the log says of them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import fold, sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import AGAIN, Step
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.world.game import Encounter, Outcome
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Event

_CHOICES = {"on": "go on", "reroll": "reroll", "ignore": "ignore"}


class Approach(NamedTuple):
    """How the party comes upon a creature."""

    unseen: bool  # The party sees it first.
    sighting: str  # the same, in words
    numbers: str  # that settled it, for the GM
    distance: str = ""  # With none, it is rolled on the `distance` table.


def by_stealth(row: Row, stealth: int | None = None) -> Approach:
    """Set the party's Stealth, if it rolled any, against a row's passive Perception."""
    unseen = stealth is not None and row.perception is not None and stealth > row.perception
    sighting = "The party sees them first, unseen." if unseen else "Each side sees the other."
    against = "" if stealth is None else f" against Stealth {stealth}"
    return Approach(unseen, sighting, f"Passive Perception {row.perception}{against}.")


def _present(
    play: Play, kind: str, row: Row, approach_of: Callable[[Row], Approach]
) -> Outcome | None:
    """Put an encounter to the GM, and log it if it is kept. Gives `None` if it is rerolled."""
    text = row.text or row.name
    if row.quiet:
        play.game.encounter = Encounter(text, "nothing")
        if text:
            play.tell(text)
        return Outcome("nothing")
    facts: tuple[str, ...] = ()
    unseen, numbers = False, ""
    if row.perception is not None:
        unseen, sighting, numbers, distance = approach_of(row)
        reaction, distance = _reaction(play, row), distance or _roll_text(play, "distance")
        mood = f"Reaction: {reaction.rstrip('.')}." if reaction else ""
        facts = tuple(filter(None, (sighting, mood, f"Distance: {distance}.")))
    note = "\n".join(filter(None, (numbers, row.note)))
    choice = play.show_card(Card(row.name or "Encounter", text, facts, note), "keep", _CHOICES)
    if choice == "on":
        play.game.encounter = Encounter(text, kind, unseen)
        known = 1 if unseen else 0  # Players know that they saw it first.
        if play.campaign.solo:  # A solo player has read the whole card.
            known = len(facts)
        gm = " ".join(filter(None, (*facts[known:], numbers, row.note)))
        told = " ".join((sentence(text), *facts[:known])) if known else text
        play.tell(told, "encounter", title=row.name if row.text else "", gm=gm)
        return Outcome((row.name or text) + (", seen first" if unseen else ""))
    play.tell_gm(f"The GM {choice}s this: {text}", "ruling")
    return Outcome("ignored", "nothing") if choice == "ignore" else None


def _reaction(play: Play, row: Row) -> str:
    """Give the row's own reaction, a rolled one, or nothing, as the row asks."""
    if row.reaction is True:
        return _roll_text(play, "reaction")
    return "" if row.reaction is False or fold(row.reaction) == "none" else row.reaction


def _roll_text(play: Play, table: str) -> str:
    return play.roll_table(table, play.campaign.tables[table], minor=True).text


def run_encounter(
    play: Play,
    draw: Callable[[], tuple[str, Row]],
    approach_of: Callable[[Row], Approach] = by_stealth,
) -> Outcome:
    """Draw an encounter's kind and row until the GM keeps or ignores one."""
    pinned = next((event for event in due_events(play) if event.encounter), None)
    while True:
        if pinned:
            play.world.fired[pinned.id] = play.game.day
            kind, row = "pinned", _as_row(pinned)
        else:
            kind, row = draw()
        if outcome := _present(play, kind, row, approach_of):
            return outcome
        pinned = None


def _as_row(event: Event) -> Row:
    return Row(
        text=event.text, note=event.note, perception=event.perception, reaction=event.reaction
    )


def scheduled_events(scene: Scene) -> Iterator[Event]:
    """List the events that have not fired, each with its id."""
    made = (replace(event, id=id) for id, event in scene.world.events.items())
    events = (*scene.campaign.events, *made)
    return (event for event in events if scene.world.fired.get(event.id) is None)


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
        play.show_card(Card("Event", event.text, note=event.note))
        play.world.fired[event.id] = play.game.day
        play.tell(event.text, "event", gm=event.note)
        outcome = Outcome(event.text)
    return AGAIN if waiting(play) else outcome


EVENTS = Step(
    "events", "Event", partial(_fire, due_events), when=due_events
)  # It ends every action.
ANNOUNCEMENTS = Step(
    "events", "Event", partial(_fire, due_announcements), when=due_announcements
)  # between actions
