"""Actions that take no time in the game, and can be done at any moment, even in mid-step."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import is_dice, parse_dice, parse_labelled
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import (
    find,
    fold,
    listing,
    misspelling_of,
    one_line,
    parse_bool,
    parse_int,
    pick,
    snake_case,
)
from hexcrawl_tui.game.engine.play import Play, inner_rolls, names_in
from hexcrawl_tui.game.engine.prompts import EDGES, Throw
from hexcrawl_tui.game.rules.common.evenings import EVENING, begin_evening
from hexcrawl_tui.game.rules.common.events import CALLED_OFF, next_day, scheduled_events
from hexcrawl_tui.game.rules.common.identity import CharacterGroup, FeatureGroup
from hexcrawl_tui.game.rules.common.moving_world import clocks, people, threads
from hexcrawl_tui.game.rules.common.party import best_at, check, skill_name, skills_in_use
from hexcrawl_tui.game.rules.common.rumours import add_lead, lead_id, leads, written_rumours
from hexcrawl_tui.game.rules.common.solo.oracle import LIKELIHOODS, consult
from hexcrawl_tui.game.rules.common.treasure import TAKE, loot_of, take, treasure
from hexcrawl_tui.world.calendar import repeat_text
from hexcrawl_tui.world.house import BEST, EVERYONE
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import Lead
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Event, Rumour

THREAD, CLOCK, PERSON = "thread", "clock", "person"
_CLOCK_VERBS = ("advance", "back", "stop", "start")
MAX_NAME, MAX_WORDS = 60, 10_000


def is_public(play: Play) -> bool:
    """Say whether players see a note or a roll. By default they do only in solo play."""
    said = play.given("public")
    return parse_bool(said, "public") if said else play.campaign.solo


def roll(play: Play) -> None:
    """Roll any dice or any table, with an optional label and modifier."""
    dice, name, secret = play.given("dice"), play.given("table"), not is_public(play)
    modifier = parse_int(play.given("modifier") or "0", "modifier", -1_000_000)
    if dice and not name and not is_dice(dice) and play.campaign.tables.get(dice):
        dice, name = None, dice
    table = play.campaign.tables[name] if name else None
    thrown, label = (table.dice, "") if table and not dice else parse_labelled(dice or "d20")
    label = one_line(f"{label} {play.given('label') or ''}")
    throw = Throw(thrown, modifier)
    if table is None:
        play.roll("roll", label or "Roll", throw, secret=secret)
        return
    total = play.roll("roll", label or table.name, throw, secret=secret).total
    roller = play.roller("roll")
    row = roller.read(table, total)
    if roller.failure:
        raise Refusal(roller.failure)
    play.log_within(inner_rolls(roller, secret))
    play.log_faults(roller)
    play.log(play.entry("oracle", row.text, not secret, row.name, row.note))
    if loot := loot_of(play, row):  # It is only offered, since a free roll may be just a look.
        play.party.within_reach = loot


def roll_check(play: Play) -> None:
    """Roll a skill, for the best at it unless `who` names characters or is `everyone`."""
    skill = _known_skill(play, _required_text(play, "skill"))
    dc = parse_int(number, "dc", 0, 1000) if (number := play.given("dc")) else None
    edge = EDGES[pick(word, EDGES, "edge")] if (word := play.given("edge")) else 0
    secret = not parse_bool(play.given("public") or "yes", "public")
    who = play.given("who") or BEST
    if find(who, play.characters) or fold(who) not in (BEST, EVERYONE):
        rollers = [play.characters[name] for name in names_in(who, list(play.characters))]
    elif fold(who) == EVERYONE:
        rollers = play.travellers
    else:
        rollers = [best_at(play, skill, dc, edge)] if play.travellers else []
    if not rollers:
        raise Refusal("Nobody is there to roll.")
    for one in rollers:
        label, throw = f"{one.name}, {skill_name(skill)}", check(play, one, skill, dc, edge)
        play.roll("check", label, throw, secret=secret, also=f"check.{one.name}")


def _known_skill(play: Play, typed: str) -> str:
    """Complete a skill from its first letters. Any other name is a skill that nobody has."""
    skill, known = snake_case(one_line(typed)[:40]), skills_in_use(play)
    begun = [one for one in known if one.startswith(skill)]
    if skill in known or not begun:
        if not begun and (meant := misspelling_of(skill, known)):
            raise Refusal(f'There is no skill "{typed[:40]}". Did you mean "{meant}"?')
        return skill
    if len(begun) > 1:
        raise Refusal(f'"{typed[:40]}" could be {listing(begun)}. Say more of it.')
    return begun[0]


def oracle(play: Play) -> None:
    question = (play.given("question") or "").strip()
    odds = pick(play.given("likelihood") or play.given("odds") or "even", LIKELIHOODS, "likelihood")
    consult(play, question, odds, secret=not is_public(play))


def inspire(play: Play) -> None:
    words = play.roller("prompt").roll("prompt").text
    (play.tell if is_public(play) else play.tell_gm)(words, "oracle", title="Inspiration")


MAX_TEXT = 1_000_000


def _required_text(play: Play, key: str = "text") -> str:
    if not (text := (play.given(key) or "").strip()):
        raise Refusal(f'That needs some words: {key}="..."')
    if len(text) > MAX_TEXT:
        raise Refusal(f"A text may be up to {MAX_TEXT:,} characters long.")
    return text


def note(play: Play) -> None:
    game, text, public = play.game, _required_text(play), is_public(play)
    hex = parse_hex(name) if (name := play.given("hex")) else None
    day = parse_int(number, "day", 1, game.day) if (number := play.given("day")) else game.day
    play.log(Entry(day, "note", text, hex or play.party.at, hex or play.party.believed, public))


def _schedule(play: Play, encounter: bool) -> None:
    """Schedule an event for a day or a hex, or pin an `encounter` to a hex."""
    text, day, hex = _required_text(play), play.given("day"), play.given("hex")
    every = (play.given("every") or "").strip()
    if not (hex or ((day or every) and not encounter)):
        or_when = "" if encounter else ", or when, with day=12"
        raise Refusal(f"Say where, with hex=0304{or_when}.")
    from_day = play.game.day if day and day.startswith("+") else 0
    perception = play.given("perception") if encounter else None
    creature = play.given("creature") or "" if encounter else ""
    number = play.given("number") if creature else None
    creature = creature and play.campaign.bestiary.pick(creature)
    event = Event(
        text,
        day=from_day + parse_int(day, "day") if day else None,
        hex=parse_hex(hex) if hex else "",
        note=play.given("note") or "",
        encounter=encounter,
        every=every,
        perception=parse_int(perception, "perception") if perception else None,
        creature=creature,
        number=parse_dice(number).text if number else "",
    )
    if every:
        event = replace(event, day=_first_day(play, event))
    id = f"scheduled {event.id_by_default} {every}".strip()
    play.world.events[id], play.world.fired[id] = event, None
    place = play.label(parse_hex(hex)) if hex else ""
    first = next_day(play, event) if every else event.day
    when = "" if first is None else f"day {first}", place, every and repeat_text(every)
    verb = "Pinned to" if encounter else "Scheduled for"
    play.tell_gm(f"{verb} {', '.join(filter(None, when))}: {text}", "ruling")


def _first_day(play: Play, event: Event) -> int:
    """Give the day on which a new event that repeats begins: by default, its next after today."""
    if event.day is not None:
        return event.day
    if found := re.match(r"\d{1,6}(?= days?$|$)", str(event.every)):
        return play.game.day + int(found[0])
    return next_day(play, event, fired=play.game.day)


def unschedule(play: Play) -> None:
    id = play.given("id")  # which of several that read alike
    events = {event.text: event for event in scheduled_events(play) if id in (None, event.id)}
    event = events[pick(_required_text(play), events, "scheduled event")]
    play.world.fired[event.id] = CALLED_OFF if event.every else play.game.day
    play.tell_gm(f"Called off: {event.text}", "ruling")


def rumour(play: Play) -> None:
    """Let the party hear one of the campaign's rumours, named by its subject, or any words."""
    about = (play.given("about") or "").strip()
    written = written_rumours(play).items()
    rumours = {id: one for id, one in written if fold(one.about) == fold(about)}
    if about and rumours and "text" not in play.pending.answers:
        heard = leads(play)
        text = rumours[min(rumours, key=lambda id: id in heard)].text.strip()
    else:
        text = _required_text(play)
    id = next((id for id in rumours if rumours[id].text.strip() == text), lead_id(about, text))
    told = rumours.get(id) or Rumour(text, about)
    add_lead(play, id, text, told.about, told.hex)
    play.tell(text, "rumour", title="Rumour")


def rename(play: Play) -> None:
    """Carry progress over to a character's or a feature's new name, if matching missed it."""
    old, new, hex = _required_text(play, "old"), _required_text(play, "new"), play.given("hex")
    if hex:
        FeatureGroup(play, parse_hex(hex)).carry({old: new})
    else:
        play.party.recruits = tuple(one for one in play.party.recruits if one.name != old)
        CharacterGroup(play).carry({old: new})


def note_parts(note: str) -> list[str]:
    """Split a note into the paragraphs and items that can be shared one at a time."""
    return [line.strip() for line in note.split("\n") if line.strip()]


def share(play: Play) -> None:
    """Share a hex's or a feature's note: all of it, some numbered `part`s, or a `text` from it."""
    party = play.party
    hex = parse_hex(name) if (name := play.given("hex")) else party.at
    play.true_map.bring_into_play(hex)
    key = play.true_map.written_key(hex)
    note, whose = key.note, play.label(hex)
    if wanted := play.given("feature"):
        features = {one.name: one for one in key.features}
        whose = pick(wanted, features, f"feature in {whose} called")
        note = features[whose].note
    if not (parts := note_parts(note)):
        raise Refusal(f"{whose} has no GM's note to share.")
    if numbers := (play.given("part") or "").replace(",", " ").split():
        parts = [parts[parse_int(number, "part", 1, len(parts)) - 1] for number in numbers]
    text = (play.given("text") or "").strip() or "\n".join(parts)
    # A party that is astray writes it where it believes that it is.
    believed = party.believed if hex == party.at else hex
    play.log(Entry(play.game.day, "note", text, hex, believed, True))


def offers(scene: Scene) -> list[str]:
    """Name the threads that the party has been offered, and can still take up."""
    return threads.untaken(scene, scene.world.party_offers)


def _open_lead(scene: Scene, words: str) -> str:
    """Find the id of an open thread from that id, or from its name, its subject or its text."""
    held = {id: one for id, one in leads(scene).items() if not one.done}
    names = {one.name or one.about or one.text: id for id, one in reversed(held.items())}
    known = {one.text: id for id, one in held.items()} | {id: id for id in held} | names
    return known[find(words, known) or pick(words, names, "open thread")]


def thread(play: Play) -> None:
    """`take` up a thread, mark one `done`, `drop` one, or write one with `text`."""
    if name := play.given("take"):
        known = threads.untaken(play, play.true_map.situation.threads)
        threads.take_up(play, pick(name, known, "thread to take up called"))
    elif name := play.given("done"):
        threads.finish(play, _open_lead(play, name))
    elif name := play.given("drop"):
        threads.finish(play, _open_lead(play, name), "dropped")
    elif text := (play.given("text") or "").strip():
        _write_thread(play, text)
    else:
        raise Refusal('Say what to do: thread take=NAME, done=NAME, drop=NAME or text="..."')


def _write_thread(play: Play, text: str) -> None:
    """Write a thread. With `hex=new`, a new place nearby is made for it."""
    if len(text) > MAX_WORDS:
        raise Refusal(f"A thread may be up to {MAX_WORDS:,} characters long.")
    name, today = one_line(play.given("name") or "") or one_line(text), play.game.day
    name = name if len(name) <= MAX_NAME else name[: MAX_NAME - 3] + "..."
    person, hex = one_line(play.given("person") or ""), (play.given("hex") or "").strip()
    met = play.world.party_people
    due = today + parse_int(days, "due", 1) if (days := play.given("due")) else 0
    lead = Lead(text, day=today, name=name, own=True, person=find(person, met) or person, due=due)
    if find(hex, ["new"]):
        threads.take_up_request(play, lead)
    else:
        threads.add_to_party(play, replace(lead, hex=parse_hex(hex) if hex else None))


def person(play: Play) -> None:
    """Meet the person of a `name` or, with a `view` such as +1 or 2, change their opinion."""
    name = pick(play.given("name") or "", play.true_map.situation.people, "person called")
    if not (view := (play.given("view") or "").strip()):
        people.meet(play, name)
        return
    most = 2 * people.BEST_OPINION
    by = parse_int(view.removeprefix("="), "view", -most, most)
    if view[0] not in "+-":
        by -= people.opinion(play, name)
    people.change_opinion(play, name, by, one_line(play.given("why") or "")[:200])


def clock(play: Play) -> None:
    """`advance` a faction's clock a step, put it `back` one, `stop` it or `start` it again."""
    factions = play.true_map.situation.factions
    verb = next((key for key in _CLOCK_VERBS if key in play.pending.answers), None)
    if verb is None:
        raise Refusal("Say what to do: clock advance=FACTION, back=, stop= or start=")
    with_clocks = (name for name, one in factions.items() if one.clock)
    name = pick(play.given(verb) or "", with_clocks, "faction with a clock called")
    if verb == "back":
        clocks.set_back(play, name)
    elif verb != "advance":
        clocks.set_running(play, name, verb == "start")
        play.tell_gm(f"The GM {verb}s the clock of {name}.", "ruling")
    elif clocks.clock_of(play, name).step < len(factions[name].clock):
        clocks.take_step(play, name, play.game.day)
    else:
        raise Refusal(f"{name} has no step left to take.")


FREE_ACTIONS: dict[str, Callable[[Play], None]] = {
    "note": note,
    "share": share,
    "roll": roll,
    "check": roll_check,
    TAKE: take,
    "treasure": treasure,
    "oracle": oracle,
    "inspire": inspire,
    "schedule": lambda play: _schedule(play, encounter=False),
    "pin": lambda play: _schedule(play, encounter=True),
    "unschedule": unschedule,
    "rumour": rumour,
    "rename": rename,
    EVENING: begin_evening,
    THREAD: thread,
    PERSON: person,
    CLOCK: clock,
}
