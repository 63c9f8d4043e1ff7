"""Rumours, and the secrets that they lead to."""

from typing import Any

from msgspec.structs import replace

from hexcrawl_tui.dice import Stream, parse_dice
from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.prompts import Card, Throw
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.game import Outcome
from hexcrawl_tui.model.world import Lead
from hexcrawl_tui.rules.common.finding import show, unfound
from hexcrawl_tui.text import count, fold
from hexcrawl_tui.worldgen.places import make_secret, mid_sentence, rumour_text

FALSE = "It proved false."  # the clue that ends a false rumour
REACH = 4  # hexes within which a new rumour's subject or a trail's end lies


def lead_id(about: str, text: str = "") -> str:
    return fold(about or text)[:80]


def leads(scene: Scene[Any, Any]) -> dict[str, Lead]:
    """Every rumour heard and trail crossed, oldest first."""
    known = {
        lead_id(rumour.about, rumour.text): Lead(rumour.text, rumour.about)
        for rumour in scene.campaign.sheet.rumours
        if rumour.heard
    }
    return known | dict(scene.world.leads.items())


def open_leads(scene: Scene[Any, Any], trails: bool = False) -> dict[str, Lead]:
    """Those that have a subject which is still to be found, by that subject, latest first."""
    return {
        lead.about: lead
        for lead in reversed(leads(scene).values())
        if lead.about and not lead.done and (trails or not lead.quarry)
    }


def close_lead(scene: Scene[Any, Any], about: str) -> None:
    if lead := leads(scene).get(lead_id(about)):
        scene.world.leads[lead_id(about)] = replace(lead, done=True)


def nearby_land(scene: Scene[Any, Any]) -> list[Hex]:
    rings = (scene.layout.ring(scene.game.at, radius) for radius in range(1, REACH + 1))
    return [hex for ring in rings for hex in ring if scene.atlas.is_land(hex)]


def hear(play: Play[Any, Any], invent: bool, opening: str = "") -> str:
    """Hear one of the GM's rumours or, once those run out and if allowed, a new one."""
    stream, known = play.stream("rumour"), leads(play)
    unheard = [r for r in play.campaign.sheet.rumours if lead_id(r.about, r.text) not in known]
    if unheard:
        rumour = stream.choice(unheard)
        text, about, false = rumour.text, rumour.about, rumour.false
    elif invent and (made := _invent(play, stream)):
        text, about, false = made
    else:
        play.tell("There is no talk that the party has not heard.")
        return "nothing new"
    near = f"It would be within {REACH} hexes of {play.name(play.game.believed)}."
    clues = () if unheard else (near,)
    play.world.leads[lead_id(about, text)] = Lead(text, about, play.game.day, clues=clues)
    note = "It is false." if false else "It is true."
    play.hold(Card("A rumour", f"{opening} {text}".strip(), clues, note))
    play.tell(f"{opening} {text}".strip(), "rumour", title="Rumour", gm=note)
    return text


def _invent(play: Play[Any, Any], stream: Stream) -> tuple[str, str, bool] | None:
    """A true rumour's subject is placed as the rumour is made, at most one to a hex."""
    atlas, tables, known = play.atlas, play.campaign.tables, leads(play)
    free = [
        hex
        for hex in nearby_land(play)
        if not any(feature.kind == "secret" for feature in atlas.written_key(hex).features)
    ]
    if not free:
        return None
    hex, false = stream.choice(free), stream.die(100) <= play.house.false_rumours
    secrets = (make_secret(tables, atlas.lineage(hex), stream) for _ in range(10))
    if (secret := next((one for one in secrets if lead_id(one.name) not in known), None)) is None:
        return None
    if not false:
        atlas.fix(hex)
        atlas.note(hex, secret=secret)
    return rumour_text(tables, stream, secret.name, atlas.ground(hex)), secret.name, false


def choose_lead(play: Play[Any, Any], question: str, trails: bool = False) -> Lead:
    if not (known := open_leads(play, trails)):
        what = "trail to follow" if trails else "rumour to look into. Settlements have them"
        raise Refusal(f"The party knows of no {what}.")

    def describe(about: str) -> tuple[str, str]:
        times = known[about].searched.count(play.game.believed)
        return about, f"searched here {count(times, 'time')}" if times else ""

    return known[play.choose("for", question, list(known), "", describe)]


def search(play: Play[Any, Any], lead: Lead) -> Outcome:
    """A miss and an absence read exactly alike."""
    throw = Throw(parse_dice("d6"), dc=play.house.search, blind=True)
    name = mid_sentence(lead.about)
    passed = play.roll("search", f"Search for {name}", throw).passed
    features = play.atlas.written_key(play.game.at).features
    here = [one for one in features if fold(one.name) == fold(lead.about)]
    searched = (*lead.searched, play.game.believed)
    play.world.leads[lead_id(lead.about)] = replace(
        lead, searched=searched, done=passed and bool(here)
    )
    if passed and here:
        show(play, [one for one in unfound(play, here[0].kind) if one in here])
        return Outcome(f"found {lead.about}")
    play.tell(f"The search finds no sign of {name}.")
    return Outcome("missed it" if here else "it is not here", "no sign")
