"""Rumours, and the secrets that they lead to."""

from math import inf
from typing import Any

from msgspec.structs import replace

from hexcrawl_tui.dice import Stream, parse_dice
from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.prompts import Card, Throw
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.game import Outcome
from hexcrawl_tui.model.sheets import Feature, Rumour
from hexcrawl_tui.model.world import Lead
from hexcrawl_tui.rules.common.finding import show, unfound
from hexcrawl_tui.text import count, fold
from hexcrawl_tui.worldgen.places import make_secret, mid_sentence, rumour_text

FALSE = "It proved false."  # the clue that ends a false rumour
REACH = 4  # hexes within which a new rumour's subject or a trail's end lies


def lead_id(about: str, text: str = "") -> str:
    """A trail, or a rumour made up in play, is the only one about its subject and needs no text."""
    return fold(f"{about} | {text}" if text else about)


def written(scene: Scene[Any, Any]) -> dict[str, Rumour]:
    """The GM's rumours by their ids, each about its subject's present name."""
    rumours = {}
    for one in scene.campaign.sheet.rumours:
        name = scene.world.renamed.get(fold(one.about))
        stale = name and fold(one.about) not in scene.campaign.feature_hexes
        rumours[lead_id(one.about, one.text)] = replace(one, about=name) if stale else one
    return rumours


def leads(scene: Scene[Any, Any]) -> dict[str, Lead]:
    """Every rumour heard and trail crossed, oldest first."""
    rumours = written(scene) if any(one.heard for one in scene.campaign.sheet.rumours) else {}
    known = {id: Lead(one.text, one.about) for id, one in rumours.items() if one.heard}
    return known | dict(sorted(scene.world.leads.items(), key=lambda pair: pair[1].rank or inf))


def open_leads(scene: Scene[Any, Any], trails: bool = False) -> dict[str, Lead]:
    """Those that have a subject which is still to be found, by that subject, latest first."""
    subjects = {
        fold(lead.about): lead
        for lead in reversed(leads(scene).values())
        if lead.about and not lead.done and (trails or not lead.quarry)
    }
    return {lead.about: lead for lead in subjects.values()}


def _leads_to(scene: Scene[Any, Any], about: str, quarry: Hex | None = None) -> dict[str, Lead]:
    return {
        id: lead
        for id, lead in leads(scene).items()
        if about and fold(lead.about) == fold(about) and lead.quarry == quarry
    }


def add_lead(scene: Scene[Any, Any], id: str, text: str, about: str) -> None:
    """Hear a rumour. What the party has done about its subject holds for this one too."""
    earlier = next(iter(_leads_to(scene, about).values()), Lead(text))
    if id not in leads(scene):
        scene.world.leads[id] = replace(earlier, text=text, about=about, day=scene.game.day, rank=0)


def follow_up(scene: Scene[Any, Any], lead: Lead) -> None:
    """Record a lead's searches, its clues and whether it is done, for all about its subject."""
    for id, one in _leads_to(scene, lead.about, lead.quarry).items():
        scene.world.leads[id] = replace(
            one, searched=lead.searched, clues=lead.clues, done=lead.done
        )


def close_lead(scene: Scene[Any, Any], about: str) -> None:
    for id, lead in _leads_to(scene, about).items():
        scene.world.leads[id] = replace(lead, done=True)


def nearby_land(scene: Scene[Any, Any]) -> list[Hex]:
    rings = (scene.layout.ring(scene.game.at, radius) for radius in range(1, REACH + 1))
    return [hex for ring in rings for hex in ring if scene.atlas.is_land(hex)]


def hear(play: Play[Any, Any], invent: bool, opening: str = "") -> str:
    """Hear one of the GM's rumours or, once those run out and if allowed, a new one."""
    stream, known = play.stream("rumour"), leads(play)
    unheard = [(id, one) for id, one in written(play).items() if id not in known]
    clues: tuple[str, ...] = ()
    if unheard:
        id, rumour = stream.choice(unheard)
        text, false = rumour.text, rumour.false
        add_lead(play, id, text, rumour.about)
    elif invent and (made := _invent(play, stream)):
        text, about, false = made
        clues = (f"It would be within {REACH} hexes of {play.name(play.game.believed)}.",)
        play.world.leads[lead_id(about)] = Lead(text, about, play.game.day, clues=clues)
    else:
        play.tell("There is no talk that the party has not heard.")
        return "nothing new"
    note = "It is false." if false else "It is true."
    play.hold(Card("A rumour", f"{opening} {text}".strip(), clues, note))
    play.tell(f"{opening} {text}".strip(), "rumour", title="Rumour", gm=note)
    return text


def _invent(play: Play[Any, Any], stream: Stream) -> tuple[str, str, bool] | None:
    """A true rumour's subject is placed as the rumour is made, at most one to a hex."""
    atlas, tables = play.atlas, play.campaign.tables
    known = {fold(lead.about) for lead in leads(play).values()}
    free = [
        hex
        for hex in nearby_land(play)
        if not any(feature.kind == "secret" for feature in atlas.written_key(hex).features)
    ]
    if not free:
        return None
    hex, false = stream.choice(free), stream.die(100) <= play.house.false_rumours
    secrets = (make_secret(tables, atlas.lineage(hex), stream) for _ in range(10))
    if (secret := next((one for one in secrets if fold(one.name) not in known), None)) is None:
        return None
    secret = play.keep("secret", secret, Feature)
    if not false:
        atlas.fix(hex)
        atlas.note(hex, secret=secret)
    text = rumour_text(tables, stream, secret.name, atlas.ground(hex))
    return play.keep("rumour", text, str), secret.name, false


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
    follow_up(play, replace(lead, searched=searched, done=passed and bool(here)))
    if passed and here:
        show(play, [one for one in unfound(play, here[0].kind) if one in here])
        return Outcome(f"found {lead.about}")
    play.tell(f"The search finds no sign of {name}.")
    return Outcome("missed it" if here else "it is not here", "no sign")
