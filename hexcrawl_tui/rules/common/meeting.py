"""Encounters and scheduled events."""

from collections.abc import Callable, Iterator
from typing import Any

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.procedure import AGAIN, Step
from hexcrawl_tui.engine.prompts import Card
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.model.game import Encounter, Outcome
from hexcrawl_tui.model.sheets import Event
from hexcrawl_tui.tables import Row
from hexcrawl_tui.text import sentence

_VERDICTS = {"on": "go on", "reroll": "reroll", "ignore": "ignore"}


def meet(
    play: Play[Any, Any], draw: Callable[[], tuple[str, Row]], stealth: int | None = None
) -> Outcome:
    """Draw an encounter's kind and row until the GM keeps or ignores one."""
    pinned = next((event for event in due(play) if event.encounter), None)
    while True:
        if pinned:
            play.world.fired[event_id(pinned)] = play.game.day
            kind, row = (
                "pinned",
                Row(text=pinned.text, note=pinned.note, perception=pinned.perception),
            )
        else:
            kind, row = draw()
        text, pinned = row.text or row.name, None
        if row.quiet:
            play.game.encounter = Encounter(text, "nothing")
            if text:
                play.tell(text)
            return Outcome("nothing")
        unseen = stealth is not None and row.perception is not None and stealth > row.perception
        facts, numbers = _circumstances(play, row, stealth, unseen)
        note = "\n".join(filter(None, (numbers, row.note)))
        verdict = play.hold(Card(row.name or "Encounter", text, facts, note), "keep", _VERDICTS)
        if verdict == "on":
            play.game.encounter = Encounter(text, kind, unseen)
            known = len(facts) if play.campaign.solo else unseen  # A solo player read the card.
            gm = " ".join(filter(None, (*facts[known:], numbers, row.note)))
            told = " ".join((sentence(text), *facts[:known])) if known else text
            play.tell(told, "encounter", title=row.name if row.text else "", gm=gm)
            return Outcome((row.name or text) + ", seen first" * unseen)
        play.confide(f"The GM {verdict}s this: {text}", "ruling")
        if verdict == "ignore":
            return Outcome("ignored", "nothing")


def _circumstances(
    play: Play[Any, Any], row: Row, stealth: int | None, unseen: bool
) -> tuple[tuple[str, ...], str]:
    """Who saw whom, how they take it and how far off they are; and the numbers behind that."""
    if row.perception is None:
        return (), ""
    reaction, distance = (
        play.roll_table(name, play.campaign.tables[name], minor=True).text
        for name in ("reaction", "distance")
    )
    sighting = "The party sees them first, unseen." if unseen else "Each side sees the other."
    against = "" if stealth is None else f" against Stealth {stealth}"
    facts = sighting, f"Reaction: {reaction}.", f"Distance: {distance}."
    return facts, f"Passive Perception {row.perception}{against}."


def event_id(event: Event) -> str:
    return f"{event.day or ''} {event.hex} {event.text[:80]}".strip()


def scheduled(scene: Scene[Any, Any]) -> Iterator[Event]:
    """The events that have not fired."""
    events = scene.world.events
    for event in (*scene.campaign.events, *(event for _, event in events.items())):
        if scene.world.fired.get(event_id(event)) is None:
            yield event


def due(scene: Scene[Any, Any]) -> list[Event]:
    game, events = scene.game, scene.world.events
    if not (scene.campaign.events or events.base or events.changes):
        return []
    return [
        event
        for event in scheduled(scene)
        if (event.day or 0) <= game.day and event.hex in ("", game.at)
    ]


def _fire(play: Play[Any, Any]) -> Outcome | None:
    """A pinned encounter comes here too if the action had no encounter roll for it to replace."""
    event = due(play)[0]
    if event.encounter:
        outcome = meet(play, lambda: ("nothing", Row(quiet=True)))
    else:
        play.hold(Card("Event", event.text, note=event.note))
        play.world.fired[event_id(event)] = play.game.day
        play.tell(event.text, "event", gm=event.note)
        outcome = Outcome(event.text)
    return AGAIN if due(play) else outcome


EVENTS = Step("events", "Event", _fire, when=due)
