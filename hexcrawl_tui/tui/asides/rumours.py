"""The rumours that the party has heard and, for the GM, the events to come."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.sheets import Rumour
from hexcrawl_tui.model.world import Lead
from hexcrawl_tui.rules.common.rumours import FALSE, lead_id, leads
from hexcrawl_tui.text import count, listing
from hexcrawl_tui.tui.asides import events
from hexcrawl_tui.tui.asides.dialogs import Board
from hexcrawl_tui.tui.asides.inputs import put
from hexcrawl_tui.tui.commands import DeskScreen
from hexcrawl_tui.tui.desk import Desk
from hexcrawl_tui.tui.dialogs.form import Field, Form
from hexcrawl_tui.tui.dialogs.picker import Item, Picker
from hexcrawl_tui.tui.lines import Line, Part, heading, wrapped
from hexcrawl_tui.tui.panels.bars import Hint
from hexcrawl_tui.views.view import View


def show(screen: DeskScreen) -> None:
    desk = screen.desk

    def actions() -> list[Hint]:
        hints: list[Hint] = [("a", "add a rumour", partial(_add, screen))]
        if _unheard(desk.view):
            hints.append(("t", "tell one of yours", partial(_tell, screen)))
        if not desk.players:
            hints.append(("s", "schedule", partial(events.schedule, screen)))
        if events.to_come(desk.view):
            hints.append(("c", "call off", partial(events.call_off, screen)))
        return hints

    title = "Rumours" if desk.players else "Rumours and events"
    screen.app.push_screen(Board(desk, title, lambda width: _lines(desk.view, width), actions))


def _written(view: View) -> dict[str, Rumour]:
    """The GM's own, which say whether they are true."""
    rumours = () if view.players else view.campaign.sheet.rumours
    return {lead_id(one.about, one.text): one for one in rumours}


def _unheard(view: View) -> list[Rumour]:
    heard = leads(view.scene)
    return [one for id, one in _written(view).items() if id not in heard]


def _lines(view: View, width: int) -> Iterator[Line]:
    if not view.players:
        coming = events.to_come(view)
        yield heading("TO COME", width, f"today is day {view.day}")
        for event in coming:
            when, note = events.occasion(view, event), f" GM: {event.note}" * bool(event.note)
            parts = [(f"{when}  ", "accent"), (event.text, "text"), (note, "secret")]
            yield from wrapped(parts, width, 2)
        yield from [(("Nothing is scheduled.", "dim"),)] * (not coming)
        yield ()
    heard, written = leads(view.scene), _written(view)
    yield heading("HEARD", width, count(len(heard), "rumour"))
    for id, lead in sorted(heard.items(), key=lambda pair: (pair[1].done, -pair[1].day)):
        tags: list[Part] = [("  (followed up)" * lead.done, "dim")]
        if id in written:
            tags.append(("  false" if written[id].false else "  true", "secret"))
        text = (lead.text, "dim" if lead.done else "aloud")
        yield from wrapped([(f"Day {lead.day}  ", "accent"), text, *tags], width, 2)
        if learnt := _learnt(view, lead):
            yield from wrapped([(f"  {learnt}", "dim" if lead.done else "text")], width, 2)
    yield from [(("The party has heard none.", "dim"),)] * (not heard)


def _learnt(view: View, lead: Lead) -> str:
    """What tracking has shown, and where the party has searched and how often."""
    if lead.done:
        return FALSE if FALSE in lead.clues else ""
    hexes = listing(
        view.land.label(hex) + f" ({times} times)" * (times > 1)
        for hex, times in Counter(lead.searched).items()
    )
    return " ".join([*lead.clues, *[f"Searched for in {hexes}."] * bool(hexes)])


def _hear(desk: Desk, text: str, about: str) -> None:
    if not text:
        raise Refusal("Say what the party has heard.")
    put(desk, "rumour", "a rumour", {"text": text, "about": about})


def _add(screen: DeskScreen) -> None:
    desk = screen.desk
    fields = [Field("text", "The party hears")]
    if not desk.players:
        fields.append(Field("about", "About", hint="a feature's name, so that it can be sought"))
    form = Form("Add a rumour", fields, lambda new: _hear(desk, new["text"], new.get("about", "")))
    screen.app.push_screen(form)


def _tell(screen: DeskScreen) -> None:
    items = [
        Item(
            "false" if one.false else one.about or "true",
            one.text,
            partial(_hear, screen.desk, one.text, one.about),
        )
        for one in _unheard(screen.desk.view)
    ]
    screen.app.push_screen(Picker("The party hears", items))
