"""What can be done at any moment, even in mid-step, and takes no time in the game."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import fold, parse_int, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.events import scheduled
from hexcrawl_tui.game.rules.common.free_rolls import inspire, is_public, oracle, roll
from hexcrawl_tui.game.rules.common.identity import Characters, Features
from hexcrawl_tui.game.rules.common.rumours import add_lead, lead_id, leads, written
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.specs import Event

MAX_TEXT = 1_000_000


def _text(play: Play, key: str = "text") -> str:
    if not (text := (play.given(key) or "").strip()):
        raise Refusal(f'That needs some words: {key}="..."')
    if len(text) > MAX_TEXT:
        raise Refusal(f"A text may be up to {MAX_TEXT:,} characters long.")
    return text


def note(play: Play) -> None:
    game, text, public = play.game, _text(play), is_public(play)
    hex = parse_hex(name) if (name := play.given("hex")) else None
    day = parse_int(number, "day", 1, game.day) if (number := play.given("day")) else game.day
    play.log(Entry(day, "note", text, hex or play.party.at, hex or play.party.believed, public))


def _plan(play: Play, encounter: bool) -> None:
    text, day, hex = _text(play), play.given("day"), play.given("hex")
    if not (hex or (day and not encounter)):
        raise Refusal("Say where, with hex=0304" + ", or when, with day=12" * (not encounter) + ".")
    ahead = play.game.day * bool(day and day.startswith("+"))
    perception = play.given("perception") if encounter else None
    event = Event(
        text,
        day=ahead + parse_int(day, "day") if day else None,
        hex=parse_hex(hex) if hex else "",
        note=play.given("note") or "",
        encounter=encounter,
        perception=parse_int(perception, "perception") if perception else None,
    )
    id = f"scheduled {event.id_by_default}"
    play.world.events[id], play.world.fired[id] = event, None
    when = [f"day {event.day}"] * bool(day) + ([play.label(parse_hex(hex))] if hex else [])
    play.tell_gm(
        f"{'Pinned to' if encounter else 'Scheduled for'} {', '.join(when)}: {text}", "ruling"
    )


def unschedule(play: Play) -> None:
    id = play.given("id")  # which of several that read alike
    events = {event.text: event for event in scheduled(play) if id in (None, event.id)}
    event = events[pick(_text(play), events, "scheduled event")]
    play.world.fired[event.id] = play.game.day
    play.tell_gm(f"Called off: {event.text}", "ruling")


def rumour(play: Play) -> None:
    """The party hears one of the campaign's rumours, named by its subject, or any words."""
    about = (play.given("about") or "").strip()
    rumours = {id: one for id, one in written(play).items() if fold(one.about) == fold(about)}
    if about and rumours and "text" not in play.pending.answers:
        heard = leads(play)
        text = rumours[min(rumours, key=lambda id: id in heard)].text.strip()
    else:
        text = _text(play)
    id = next((id for id in rumours if rumours[id].text.strip() == text), lead_id(about, text))
    add_lead(play, id, text, rumours[id].about if id in rumours else about)
    play.tell(text, "rumour", title="Rumour")


def rename(play: Play) -> None:
    """Carry progress over to a character's or a feature's new name, where that was not seen."""
    old, new, hex = _text(play, "old"), _text(play, "new"), play.given("hex")
    if hex:
        Features(play, parse_hex(hex)).carry({old: new})
    else:
        play.party.recruits = tuple(one for one in play.party.recruits if one.name != old)
        Characters(play).carry({old: new})


FREE_ACTIONS: dict[str, Callable[[Play], None]] = {
    "note": note,
    "roll": roll,
    "oracle": oracle,
    "inspire": inspire,
    "schedule": lambda play: _plan(play, encounter=False),
    "pin": lambda play: _plan(play, encounter=True),
    "unschedule": unschedule,
    "rumour": rumour,
    "rename": rename,
}
