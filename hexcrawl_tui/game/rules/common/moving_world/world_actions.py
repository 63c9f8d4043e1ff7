"""The free actions that take up and end threads, change opinions, and move factions' clocks."""

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import find, one_line, parse_int, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.moving_world import clocks, people, threads
from hexcrawl_tui.game.rules.common.rumours import leads
from hexcrawl_tui.world.records import Lead
from hexcrawl_tui.world.scene import Scene

THREAD, CLOCK, PERSON = "thread", "clock", "person"
_CLOCK_VERBS = ("advance", "back", "stop", "start")
MAX_NAME, MAX_WORDS = 60, 10_000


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
