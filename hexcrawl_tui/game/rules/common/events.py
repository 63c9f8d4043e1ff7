"""Encounters and scheduled events."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import AGAIN, Step
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common.encounters import present
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Event


def meet(play: Play, draw: Callable[[], tuple[str, Row]], stealth: int | None = None) -> Outcome:
    """Draw an encounter's kind and row until the GM keeps or ignores one."""
    pinned = next((event for event in due(play) if event.encounter), None)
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


def scheduled(scene: Scene) -> Iterator[Event]:
    """The events that have not fired. Each has an id of its own."""
    made = (replace(event, id=id) for id, event in scene.world.events.items())
    events = (*scene.campaign.events, *made)
    return (event for event in events if scene.world.fired.get(event.id) is None)


def due(scene: Scene) -> list[Event]:
    """The events whose time and place have come, the earliest first."""
    game, events = scene.game, scene.world.events
    if not (scene.campaign.events or events.base or events.changes):
        return []
    now = (
        e for e in scheduled(scene) if (e.day or 0) <= game.day and e.hex in ("", scene.party.at)
    )
    return sorted(now, key=lambda event: event.day or game.day)


def untold(scene: Scene) -> list[Event]:
    """Those that are due, less the encounters, which wait for an encounter roll."""
    return [event for event in due(scene) if not event.encounter]


def _fire(waiting: Callable[[Scene], list[Event]], play: Play) -> Outcome | None:
    """A pinned encounter comes here too if the action had no encounter roll for it to replace."""
    event = waiting(play)[0]
    if event.encounter:
        outcome = meet(play, lambda: ("nothing", Row(quiet=True)))
    else:
        play.show_card(Card("Event", event.text, note=event.note))
        play.world.fired[event.id] = play.game.day
        play.tell(event.text, "event", gm=event.note)
        outcome = Outcome(event.text)
    return AGAIN if waiting(play) else outcome


EVENTS = Step("events", "Event", partial(_fire, due), when=due)  # It ends every action.
UNTOLD = Step("events", "Event", partial(_fire, untold), when=untold)  # between actions
