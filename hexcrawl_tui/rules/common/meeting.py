"""Encounters and scheduled events."""

from collections.abc import Callable, Iterator
from typing import Any

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.procedure import AGAIN, Step
from hexcrawl_tui.engine.prompts import Card
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.model.game import Outcome
from hexcrawl_tui.model.sheets import Event
from hexcrawl_tui.rules.common.encounters import present
from hexcrawl_tui.tables import Row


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
        if outcome := present(play, kind, row, stealth):
            return outcome
        pinned = None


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
