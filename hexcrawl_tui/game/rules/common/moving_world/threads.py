"""Threads: offering them, taking them up, and what comes of finishing or failing one."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.tables import Errand, Gives, Row
from hexcrawl_tui.basics.tables.roller import TRIES
from hexcrawl_tui.basics.text import find, fold, join_parts, mid_sentence, sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import CARD_NUMBERS, Card
from hexcrawl_tui.game.rules.common.belongings import award
from hexcrawl_tui.game.rules.common.creatures import roll_gives
from hexcrawl_tui.game.rules.common.moving_world.clocks import set_back
from hexcrawl_tui.game.rules.common.moving_world.people import (
    change_opinion,
    combine_cards,
    residents,
)
from hexcrawl_tui.game.rules.common.rumours import (
    TALK_REACH,
    leads,
    nearby_land,
    thread_id,
    thread_lead,
)
from hexcrawl_tui.game.rules.common.solo.approaches import is_deadly
from hexcrawl_tui.game.rules.common.treasure import give
from hexcrawl_tui.world.game import Loot
from hexcrawl_tui.world.records import HexChange, Lead, LeadOutcome
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Feature, Thread

ACCEPT = "accept"  # the choice on a card that asks for something
ACCEPT_OPTION = {ACCEPT: "take it up"}
THREAD_EXPERIENCE = 150  # in solo play
_STEADING = "A lonely steading"  # where an errand ends if no settlement is near
ENDINGS = {"done": "Done", "dropped": "Given up", "late": "Too late", "false": "It proved false"}


def amounts_text(gives: Gives) -> str:
    """List what is given, with its dice unrolled."""
    amounts = {"gold": gives.coin, "rations": gives.rations, "days of food": gives.days}
    return ", ".join([*(f"{n} {what}" for what, n in amounts.items() if n), *gives.items])


def untaken(scene: Scene, names: Iterable[str]) -> list[str]:
    """Keep those of `names` that are threads which the party has never held."""
    threads, held = scene.true_map.situation.threads, scene.world.party_leads
    return [
        name
        for name in dict.fromkeys(names)
        if name in threads and not threads[name].heard and held.get(thread_id(name)) is None
    ]


def work_here(scene: Scene) -> list[str]:
    """Name the threads that are to be had in the party's hex, and not at one of its features."""
    at, threads = scene.party.at, scene.true_map.situation.threads
    if not (names := [name for name, one in threads.items() if one.source == at]):
        return []
    placed = {feature.thread for feature in scene.key_here.features}
    return untaken(scene, (name for name in names if name not in placed))


def new_people_and_threads(scene: Scene) -> tuple[list[str], list[str]]:
    """Name the people here whom the party has not met, and the threads that it has not heard of."""
    met, offered = scene.world.party_people, scene.world.party_offers
    people = [name for name in residents(scene) if met.get(name) is None]
    return people, [name for name in work_here(scene) if offered.get(name) is None]


def offer(play: Play, name: str) -> Card:
    """Offer a thread, which can from then on be taken up. Gives the card that tells of it."""
    thread = play.true_map.situation.threads[name]
    text = join_parts(
        sentence(thread.text),
        f"Asked by {thread.person}." if thread.person and thread.person not in thread.text else "",
        f"Reward: {amounts_text(thread.reward)}." if thread.reward else "",
        f"Days allowed: {thread.due}." if thread.due else "",
    )
    note = join_parts("It is false." if thread.false else "", thread.note)
    if play.world.party_offers.get(name) is None:
        play.world.party_offers[name] = play.game.day
        play.tell(text, "rumour", title=name, gm=note)
    return Card(name, f"{name}: {text}", note=f"{name}: {note}" if note else "")


def show_offers(play: Play, card: Card, names: list[str]) -> None:
    """Show a card with threads added to it, until the party has taken up all that it wants."""
    card = combine_cards(card, *[offer(play, name) for name in names])
    # Each keeps its number when another has been taken up.
    numbers = {name: number for number, name in enumerate(names, CARD_NUMBERS[ACCEPT])}
    while True:
        options = {"on": "go on"} | {name: f"take up {name}" for name in untaken(play, names)}
        usual = _usual_thread(play, names)
        choice = play.show_card(card, "thread", options, usual, numbers=numbers)
        if choice not in names:
            return
        take_up(play, choice)
        if not untaken(play, names):
            return


def _usual_thread(play: Play, names: list[str]) -> str:
    """Give the thread that Enter takes up in solo play: one that cannot be failed by waiting."""
    # The end of a fight stops for no card, and what it opens must not be lost.
    if not (play.campaign.solo and (play.is_live or play.game.fight)):
        return ""
    threads = play.true_map.situation.threads
    return next((name for name in untaken(play, names) if not threads[name].due), "")


def take_up(play: Play, name: str) -> None:
    """Take up one of the situation's threads. Its subject is put on the map, if it is not there."""
    thread = play.true_map.situation.threads[name]
    lead = thread_lead(name, thread, play.game.day)
    if lead.hex:
        play.true_map.bring_into_play(lead.hex)
    if lead.about and not thread.false and not _is_on_map(play, lead):
        lead = replace(lead, hex=lead.hex or _choose_hex(play))
        _place(play, lead.hex or play.party.at, Feature(lead.about))
    play.world.party_offers[name] = None
    add_to_party(play, lead)


def take_up_request(play: Play, lead: Lead) -> None:
    """Make a thread of any request, with a new place nearby at which it is to be done."""
    from hexcrawl_tui.world.generation.places import make_secret

    hex = _choose_hex(play)
    area = play.true_map.area_around(hex, play.stream("request"))
    for _ in range(TRIES):
        place = make_secret(area, hex)
        # A solo player has no GM to make a hopeless errand fair.
        if not (play.campaign.solo and is_deadly(play, place)):
            break
    place = play.keep("request", replace(place, kind="landmark", dc=None, sector=None), Feature)
    _lead_to_new_place(play, lead, hex, place)


def take_up_errand(play: Play, row: Row, reward: Loot | None) -> None:
    """Make a thread of what an encounter asks for, which leads where its row says."""
    errand = Errand(text=row.asks) if isinstance(row.asks, str) else row.asks
    lead = Lead(errand.text, name=row.name or errand.text, loot=reward)
    if hex := _destination(play, errand):
        name = play.true_map.written_key(hex).name if errand.settlement else ""
        _add_request(play, replace(lead, ending=errand.ending), hex, name)
    elif errand.place or errand.settlement:
        name, ending = errand.place or _STEADING, errand.ending
        # The party has been given directions, so it cannot miss the place.
        place = Feature(name, dc=0, text=ending, creature=errand.creature, number=errand.number)
        _lead_to_new_place(play, lead, _choose_hex(play), place)
    else:
        take_up_request(play, replace(lead, ending=errand.ending))


def _destination(scene: Scene, errand: Errand) -> Hex | None:
    """Give the hex that an errand names, or the nearest settlement, if the map has it."""
    true_map, at = scene.true_map, scene.party.at
    if errand.hex and true_map.terrain(hex := parse_hex(errand.hex)):
        return hex
    if not errand.settlement:
        return None
    around = scene.layout.within(at, TALK_REACH, least=1)
    return next((hex for hex in around if true_map.written_key(hex).settlement), None)


def _lead_to_new_place(play: Play, lead: Lead, hex: Hex, place: Feature) -> None:
    _place(play, hex, place)
    _add_request(play, replace(lead, about=place.name), hex, place.name)


def _add_request(play: Play, lead: Lead, hex: Hex, place: str) -> None:
    way = f" The way leads to {mid_sentence(place)}." if place else ""
    text = sentence(lead.text) + way
    add_to_party(play, replace(lead, text=text, day=play.game.day, own=True, hex=hex))


def add_to_party(play: Play, lead: Lead) -> None:
    """Add a named thread to the party's, and log it. One that is made in play gets a new id."""
    id, held = thread_id(lead.name), play.world.party_leads
    if lead.own:
        alike = sum(one.own and one.name == lead.name for one in held.values())
        id = f"own {id} {alike + 1}"
    held[id] = lead
    where = f" It points to {play.label(lead.hex)}." if lead.hex else ""
    when = f" It is due by day {lead.due}." if lead.due else ""
    play.tell(f"The party takes up a thread: {sentence(lead.name)}{where}{when}")


def _is_on_map(scene: Scene, lead: Lead) -> bool:
    if not lead.hex and fold(lead.about) in scene.campaign.feature_hexes:
        return True
    hexes = [lead.hex] if lead.hex else list(scene.world.keys)
    return any(_subject(scene, lead, hex) for hex in hexes)


def _subject(scene: Scene, lead: Lead, hex: Hex) -> Feature | None:
    features = {one.name: one for one in scene.true_map.written_key(hex).features}
    return features.get(find(lead.about, features) or "")


def _choose_hex(play: Play) -> Hex:
    """Pick wild land nearby, where the party has not been if there is any.

    For a solo player it is more than a step away and has no great place of its own, if it can be.
    """
    wild = [hex for hex in nearby_land(play) if not play.true_map.written_key(hex).settlement]
    new = [hex for hex in wild if not play.exploration(hex).entered]
    apart = [hex for hex in new if _is_apart(play, hex)] if play.campaign.solo else []
    return play.stream("target").choice(apart or new or wild or [play.party.at])


def _is_apart(scene: Scene, hex: Hex) -> bool:
    has_major = any(one.major for one in scene.true_map.written_key(hex).features)
    return scene.layout.distance(scene.party.at, hex) > 1 and not has_major


def _place(play: Play, hex: Hex, feature: Feature) -> None:
    if play.true_map.terrain(hex):
        play.true_map.add_change(hex, HexChange(play.game.day, feature=feature))


def spec_of(scene: Scene, lead: Lead) -> Thread | None:
    """Give the situation's thread that a lead was taken from, if there is one."""
    return None if lead.own else scene.true_map.situation.threads.get(lead.name)


def finish(play: Play, id: str, outcome: LeadOutcome = "done") -> None:
    """End a thread. Doing it pays, pleases whoever asked, and may set back a clock or open more.

    Giving it up, or being late, displeases them.
    """
    lead = leads(play)[id]
    play.world.party_leads[id] = replace(lead, done=True, outcome=outcome)
    thread, ending = spec_of(play, lead), f"{ENDINGS[outcome]}: {lead.name or lead.text}"
    play.tell(sentence(ending), "event" if lead.name else "step")
    told = (thread.ending if thread else lead.ending) if lead.name and outcome == "done" else ""
    if told:
        play.narrate(told)
    first = len(play.entries)
    if outcome != "false":
        change_opinion(play, lead.person, 1 if outcome == "done" else -1, ending)
    if outcome == "late" and thread and thread.too_late:
        play.narrate(thread.too_late)
        play.show_card(Card(ending, thread.too_late), "outcome")
    if outcome != "done":
        return
    if reward := roll_gives(play, thread.reward) if thread and thread.reward else lead.loot:
        give(play, reward)
    if lead.name and (play.campaign.solo or told):
        _show_ending(play, Card(ending, told or lead.text), first)
    if thread:
        set_back(play, thread.sets_back)
        if opened := untaken(play, thread.opens):
            show_offers(play, Card(sentence(ending), ""), opened)


def _show_ending(play: Play, card: Card, first: int) -> None:
    """Show how a thread ends, with all that has been logged since `first`."""
    if play.campaign.solo:
        award(play, THREAD_EXPERIENCE)
    facts = tuple(one.text for one in play.told_since(first))
    play.show_card(replace(card, facts=facts), "outcome")


def ended_threads(scene: Scene) -> dict[str, LeadOutcome]:
    """Give the open threads that have run out of time, or are settled here, with their outcomes."""
    held = ((id, one) for id, one in leads(scene).items() if one.name or one.hex)
    return {id: end for id, one in held if not one.done and (end := _outcome(scene, one))}


def is_ready(scene: Scene, lead: Lead) -> bool:
    """Say whether enough of the threads that a lead needs have been done."""
    if not ((thread := spec_of(scene, lead)) and thread.needs):
        return True
    held = (scene.world.party_leads.get(thread_id(name)) for name in thread.needs)
    done = [one for one in held if one and one.outcome == "done"]
    return len(done) >= (thread.enough or len(thread.needs))


def _outcome(scene: Scene, lead: Lead) -> LeadOutcome:
    party, at = scene.party, lead.hex or scene.party.at
    if lead.due and scene.game.day > lead.due:
        return "late"
    if not is_ready(scene, lead):
        return ""
    has_arrived = lead.hex == party.at == party.believed
    if (thread := spec_of(scene, lead)) and thread.false:
        return "false" if has_arrived else ""
    if thread and thread.needs and not (lead.hex or lead.about):
        return "done"
    if not lead.about:
        return "done" if has_arrived else ""
    if not (feature := _subject(scene, lead, at)):
        return ""
    if lead.name and (feature.parts or (feature.creature and not feature.person)):
        return "done" if feature.name in scene.true_map.state(at).cleared else ""
    return "done" if feature.name in scene.exploration(at).found else ""


def finish_ended_threads(play: Play) -> None:
    """End each thread that is settled, which may settle those that need it."""
    while ended := ended_threads(play):
        finish(play, *next(iter(ended.items())))
