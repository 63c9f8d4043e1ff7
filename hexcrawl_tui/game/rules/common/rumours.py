"""Rumours, and the party's leads: the rumours heard, trails crossed and threads taken up."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import find, fold
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Attempt, Card
from hexcrawl_tui.world.game import Plan
from hexcrawl_tui.world.party_map import best_sight
from hexcrawl_tui.world.records import Lead, SightLevel
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Feature, Rumour, Thread

FOLLOW = "accept"  # the choice on a rumour's card, which is that of taking up a thread
ASK = "ask"  # the approach that it is, if the rumour does not say where
PROVED_FALSE = "It proved false."  # the clue that ends a false rumour
REACH = 4  # hexes within which a new rumour's subject or a trail's end lies
TALK_REACH = 10  # hexes from its source, within which a rumour is told


@lru_cache(maxsize=4096)  # Every rumour's is wanted whenever the leads are listed.
def lead_id(about: str, text: str = "") -> str:
    """Give a lead's id. One made up in play is the only one on its subject, so needs no text."""
    return fold(f"{about} | {text}" if text else about)


def thread_id(name: str) -> str:
    return f"thread: {name}"


def thread_lead(name: str, thread: Thread, day: int) -> Lead:
    """Make the lead of a thread that is taken up on a day."""
    due = day + thread.due if thread.due else 0
    return replace(_lead_of(thread), day=day, name=name, person=thread.person, due=due)


def _lead_of(rumour: Rumour) -> Lead:
    return Lead(rumour.text, rumour.about, hex=Hex(rumour.hex) if rumour.hex else None)


def written_rumours(scene: Scene) -> dict[str, Rumour]:
    """Give the rumours in play by id, each about its subject's present name."""
    return _by_id(scene, scene.true_map.situation.rumours)


def _by_id(scene: Scene, written: Iterable[Rumour]) -> dict[str, Rumour]:
    rumours, renamed = {}, dict(scene.world.renamed.items())
    for one in written:
        name = renamed.get(fold(one.about)) if renamed else None
        stale = name and fold(one.about) not in scene.campaign.feature_hexes
        rumours[lead_id(one.about, one.text)] = replace(one, about=name) if stale else one
    return rumours


def leads(scene: Scene) -> dict[str, Lead]:
    """Give every rumour heard, trail crossed and thread taken up, by id, oldest first."""
    situation = scene.true_map.situation
    rumours = _by_id(scene, [one for one in situation.rumours if one.heard])
    known = {id: _lead_of(one) for id, one in rumours.items()}
    for name, thread in situation.threads.items():
        if thread.heard:
            known[thread_id(name)] = thread_lead(name, thread, 1)
    heard = sorted(scene.world.party_leads.items(), key=lambda pair: pair[1].rank or inf)
    return known | dict(heard)


def open_leads(scene: Scene, trails: bool = False) -> dict[str, Lead]:
    """Give the leads whose subject is still to be found, by that subject, latest first."""
    subjects = {
        fold(lead.about): lead
        for lead in reversed(leads(scene).values())
        if lead.about and not lead.done and (trails or not lead.quarry)
        if not (lead.hex and find(lead.about, scene.exploration(lead.hex).found))
    }
    return {lead.about: lead for lead in subjects.values()}


def subject_here(scene: Scene, subjects: Iterable[str]) -> str:
    """Give the first of `subjects` that an open lead places in the party's hex, if any."""
    here, held = scene.party.believed, leads(scene).values()
    placed = {fold(one.about) for one in held if not one.done and here in one.hexes}
    return next((name for name in subjects if fold(name) in placed), "")


def _leads_to(scene: Scene, about: str, quarry: Hex | None = None) -> dict[str, Lead]:
    return {
        id: lead
        for id, lead in leads(scene).items()
        if about and fold(lead.about) == fold(about) and lead.quarry == quarry
    }


def add_lead(scene: Scene, id: str, text: str, about: str, hex: str = "") -> None:
    """Hear a rumour. What the party has done about its subject holds for this one too."""
    earlier = next((one for one in _leads_to(scene, about).values() if not one.name), Lead(text))
    earlier = replace(earlier, hex=Hex(hex) if hex else earlier.hex)
    if id not in leads(scene):
        lead = replace(earlier, text=text, about=about, day=scene.game.day, rank=0)
        scene.world.party_leads[id] = lead


def update_leads(scene: Scene, lead: Lead) -> None:
    """Record a lead's searches, its clues and whether it is done, for all about its subject.

    A named thread is not ended here, since it has a reward to pay.
    """
    for id, one in _leads_to(scene, lead.about, lead.quarry).items():
        done = one.done if one.name else lead.done
        learnt = replace(one, searched=lead.searched, clues=lead.clues, left=lead.left, done=done)
        scene.world.party_leads[id] = learnt


def close_lead(scene: Scene, about: str) -> None:
    """Mark every rumour about a subject as done."""
    for id, lead in _leads_to(scene, about).items():
        if not lead.name:
            scene.world.party_leads[id] = replace(lead, done=True)


def nearby_land(scene: Scene) -> list[Hex]:
    return list(filter(scene.true_map.is_land, scene.layout.within(scene.party.at, REACH, 1)))


def _local_talk(scene: Scene) -> list[tuple[str, Rumour]]:
    """List the unheard rumours of the nearest source. One without a source is second to here's."""

    def distance(rumour: Rumour) -> int:
        return scene.layout.distance(scene.party.at, Hex(rumour.source)) if rumour.source else 1

    known = leads(scene)
    unheard = [(id, one) for id, one in written_rumours(scene).items() if id not in known]
    nearest = min([TALK_REACH, *(distance(one) for _, one in unheard)])
    return [(id, one) for id, one in unheard if distance(one) == nearest]


def hear_rumour(play: Play, invent: bool, opening: str = "") -> str:
    """Hear one of the GM's rumours or, once those run out and if allowed, a new one."""
    stream, unheard, truth = play.stream("rumour"), _local_talk(play), ""
    clues: tuple[str, ...] = ()
    if unheard:
        id, rumour = stream.choice(unheard)
        text, false, truth = rumour.text, rumour.false, rumour.note
        add_lead(play, id, text, rumour.about, rumour.hex)
        if play.campaign.solo and not rumour.about and _has_visited(play, Hex(rumour.hex)):
            play.world.party_leads[id] = replace(leads(play)[id], done=True)
        clues = (f"It points to {play.label(Hex(rumour.hex))}.",) if rumour.hex else ()
    elif invent and (made := _invent(play, stream)):
        text, about, false = made
        clues = (f"It would be within {REACH} hexes of {play.label(play.party.believed)}.",)
        id = lead_id(about)
        play.world.party_leads[id] = Lead(text, about, play.game.day, clues=clues)
    else:
        play.tell("There is no talk that the party has not heard.")
        return "nothing new"
    note = f"It is {'false' if false else 'true'}. {truth}".strip()
    tell_lead(play, id, Card("A rumour", f"{opening} {text}".strip(), clues, note), "Rumour")
    return text


def _has_visited(scene: Scene, hex: Hex) -> bool:
    sight = best_sight(scene.world, hex)
    return sight is not None and sight.level == SightLevel.VISITED


def tell_lead(play: Play, id: str, card: Card, title: str) -> None:
    """Show the card of something heard, and log it. A solo player may choose to follow it."""
    lead = leads(play)[id]
    way = _way_to_follow(play, lead) if play.campaign.solo else ""
    choice = play.show_card(card, options={"on": "go on"} | ({FOLLOW: way} if way else {}))
    play.tell(card.text, "rumour", title=title, gm=card.note)
    if choice == FOLLOW and lead.hexes:
        # It waits, as a halted journey does, for the rest of the action and for any food or sleep.
        play.party.plan = Plan(lead.hexes[0], running=False)
        play.tell(f"The party means to go to {play.label(lead.hexes[0])}.")
    elif choice == FOLLOW:
        play.attempts.append((ASK, Attempt(card, {ASK: 0}, subject=lead.about)))


def _way_to_follow(scene: Scene, lead: Lead) -> str:
    """Give the label of the choice that follows a lead, if there is anywhere to follow it to."""
    if lead.done or scene.party.believed in lead.hexes:
        return ""
    if lead.hexes:
        return "follow it"
    is_here = find(lead.about, scene.exploration(scene.party.at).found)
    return "ask the way" if lead.about in open_leads(scene) and not is_here else ""


def _invent(play: Play, stream: Stream) -> tuple[str, str, bool] | None:
    """Make up a rumour, as its text, its subject and whether it is false. None if none fits.

    A true rumour's subject is placed on the map at once, at most one to a hex.
    """
    true_map, tables = play.true_map, play.campaign.tables
    known = {fold(lead.about) for lead in leads(play).values()}
    free = [
        hex
        for hex in nearby_land(play)
        if not any(feature.kind == "secret" for feature in true_map.written_key(hex).features)
    ]
    if not free:
        return None
    from hexcrawl_tui.world.generation.places import make_secret, rumour_text

    hex, false = stream.choice(free), stream.die(100) <= play.house.false_rumours
    area = true_map.area_around(hex, stream)
    secrets = (make_secret(area, hex) for _ in range(10))
    if (secret := next((one for one in secrets if fold(one.name) not in known), None)) is None:
        return None
    secret = play.keep("secret", secret, Feature)
    if not false:
        true_map.bring_into_play(hex)
        true_map.update_state(hex, secret=secret)
    text = rumour_text(tables, stream, secret.name, true_map.terrain_or_default(hex))
    return play.keep("rumour", text, str), secret.name, false
