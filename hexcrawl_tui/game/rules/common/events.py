"""An encounter's card, and what the log says of it."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import fold, sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import AGAIN, Step
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.world.game import Encounter, Outcome
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Event

_VERDICTS = {"on": "go on", "reroll": "reroll", "ignore": "ignore"}


def present(play: Play, kind: str, row: Row, stealth: int | None) -> Outcome | None:
    """Put an encounter to the GM, and log it if it is kept. Gives `None` if it is rerolled."""
    text = row.text or row.name
    if row.quiet:
        play.game.encounter = Encounter(text, "nothing")
        if text:
            play.tell(text)
        return Outcome("nothing")
    unseen = stealth is not None and row.perception is not None and stealth > row.perception
    facts, numbers = _circumstances(play, row, stealth, unseen)
    note = "\n".join(filter(None, (numbers, row.note)))
    verdict = play.show_card(Card(row.name or "Encounter", text, facts, note), "keep", _VERDICTS)
    if verdict == "on":
        play.game.encounter = Encounter(text, kind, unseen)
        known = len(facts) if play.campaign.solo else unseen  # A solo player read the card.
        gm = " ".join(filter(None, (*facts[known:], numbers, row.note)))
        told = " ".join((sentence(text), *facts[:known])) if known else text
        play.tell(told, "encounter", title=row.name if row.text else "", gm=gm)
        return Outcome((row.name or text) + ", seen first" * unseen)
    play.tell_gm(f"The GM {verdict}s this: {text}", "ruling")
    return Outcome("ignored", "nothing") if verdict == "ignore" else None


def _circumstances(
    play: Play, row: Row, stealth: int | None, unseen: bool
) -> tuple[tuple[str, ...], str]:
    """Who saw whom, how they take it and how far off they are; and the numbers behind that."""
    if row.perception is None:
        return (), ""
    reaction, distance = _reaction(play, row), _rolled(play, "distance")
    sighting = "The party sees them first, unseen." if unseen else "Each side sees the other."
    against = "" if stealth is None else f" against Stealth {stealth}"
    facts = sighting, reaction and f"Reaction: {reaction.rstrip('.')}.", f"Distance: {distance}."
    return tuple(filter(None, facts)), f"Passive Perception {row.perception}{against}."


def _reaction(play: Play, row: Row) -> str:
    """The row's own if it has one, and nothing if it wants none."""
    if row.reaction is True:
        return _rolled(play, "reaction")
    return "" if row.reaction is False or fold(row.reaction) == "none" else row.reaction


def _rolled(play: Play, table: str) -> str:
    return play.roll_table(table, play.campaign.tables[table], minor=True).text


def run_encounter(
    play: Play, draw: Callable[[], tuple[str, Row]], stealth: int | None = None
) -> Outcome:
    """Draw an encounter's kind and row until the GM keeps or ignores one."""
    pinned = next((event for event in due_events(play) if event.encounter), None)
    while True:
        if pinned:
            play.world.fired[pinned.id] = play.game.day
            kind, row = (
                "pinned",
                Row(
                    text=pinned.text,
                    note=pinned.note,
                    perception=pinned.perception,
                    reaction=pinned.reaction,
                ),
            )
        else:
            kind, row = draw()
        if outcome := present(play, kind, row, stealth):
            return outcome
        pinned = None


def scheduled_events(scene: Scene) -> Iterator[Event]:
    """The events that have not fired. Each has an id of its own."""
    made = (replace(event, id=id) for id, event in scene.world.events.items())
    events = (*scene.campaign.events, *made)
    return (event for event in events if scene.world.fired.get(event.id) is None)


def due_events(scene: Scene) -> list[Event]:
    """The events whose time and place have come, the earliest first."""
    game, events = scene.game, scene.world.events
    if not (scene.campaign.events or events.base or events.changes):
        return []
    now = (
        e
        for e in scheduled_events(scene)
        if (e.day or 0) <= game.day and e.hex in ("", scene.party.at)
    )
    return sorted(now, key=lambda event: event.day or game.day)


def due_announcements(scene: Scene) -> list[Event]:
    """Those that are due, less the encounters, which wait for an encounter roll."""
    return [event for event in due_events(scene) if not event.encounter]


def _fire(waiting: Callable[[Scene], list[Event]], play: Play) -> Outcome | None:
    """A pinned encounter comes here too if the action had no encounter roll for it to replace."""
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
