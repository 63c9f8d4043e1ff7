"""Rumours, and searches for what they tell of. A lead is a rumour heard or a trail crossed."""

from collections.abc import Callable
from math import inf

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import count, fold, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import P, Step
from hexcrawl_tui.game.engine.prompts import Card, Throw
from hexcrawl_tui.game.rules.common.discovery import show_features, unfound
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.generation.places import make_secret, rumour_text
from hexcrawl_tui.world.records import Lead
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Feature, Rumour

PROVED_FALSE = "It proved false."  # the clue that ends a false rumour
SEARCH_RULE = "A d6 finds a rumoured secret, if it is in this hex."
REACH = 4  # hexes within which a new rumour's subject or a trail's end lies


def lead_id(about: str, text: str = "") -> str:
    """Give a lead's id. One made up in play is the only one on its subject, so needs no text."""
    return fold(f"{about} | {text}" if text else about)


def written_rumours(scene: Scene) -> dict[str, Rumour]:
    """Give the GM's rumours by id, each about its subject's present name."""
    rumours = {}
    for one in scene.campaign.spec.rumours:
        name = scene.world.renamed.get(fold(one.about))
        stale = name and fold(one.about) not in scene.campaign.feature_hexes
        rumours[lead_id(one.about, one.text)] = replace(one, about=name) if stale else one
    return rumours


def leads(scene: Scene) -> dict[str, Lead]:
    """Give every rumour heard and trail crossed, by id, oldest first."""
    any_heard = any(one.heard for one in scene.campaign.spec.rumours)
    rumours = written_rumours(scene) if any_heard else {}
    known = {id: Lead(one.text, one.about) for id, one in rumours.items() if one.heard}
    heard = sorted(scene.world.party_leads.items(), key=lambda pair: pair[1].rank or inf)
    return known | dict(heard)


def open_leads(scene: Scene, trails: bool = False) -> dict[str, Lead]:
    """Give the leads whose subject is still to be found, by that subject, latest first."""
    subjects = {
        fold(lead.about): lead
        for lead in reversed(leads(scene).values())
        if lead.about and not lead.done and (trails or not lead.quarry)
    }
    return {lead.about: lead for lead in subjects.values()}


def _leads_to(scene: Scene, about: str, quarry: Hex | None = None) -> dict[str, Lead]:
    return {
        id: lead
        for id, lead in leads(scene).items()
        if about and fold(lead.about) == fold(about) and lead.quarry == quarry
    }


def add_lead(scene: Scene, id: str, text: str, about: str) -> None:
    """Hear a rumour. What the party has done about its subject holds for this one too."""
    earlier = next(iter(_leads_to(scene, about).values()), Lead(text))
    if id not in leads(scene):
        lead = replace(earlier, text=text, about=about, day=scene.game.day, rank=0)
        scene.world.party_leads[id] = lead


def update_leads(scene: Scene, lead: Lead) -> None:
    """Record a lead's searches, its clues and whether it is done, for all about its subject."""
    for id, one in _leads_to(scene, lead.about, lead.quarry).items():
        scene.world.party_leads[id] = replace(
            one, searched=lead.searched, clues=lead.clues, done=lead.done
        )


def close_lead(scene: Scene, about: str) -> None:
    """Mark every rumour about a subject as done."""
    for id, lead in _leads_to(scene, about).items():
        scene.world.party_leads[id] = replace(lead, done=True)


def nearby_land(scene: Scene) -> list[Hex]:
    rings = (scene.layout.ring(scene.party.at, radius) for radius in range(1, REACH + 1))
    return [hex for ring in rings for hex in ring if scene.true_map.is_land(hex)]


def hear_rumour(play: Play, invent: bool, opening: str = "") -> str:
    """Hear one of the GM's rumours or, once those run out and if allowed, a new one."""
    stream, known = play.stream("rumour"), leads(play)
    unheard = [(id, one) for id, one in written_rumours(play).items() if id not in known]
    clues: tuple[str, ...] = ()
    if unheard:
        id, rumour = stream.choice(unheard)
        text, false = rumour.text, rumour.false
        add_lead(play, id, text, rumour.about)
    elif invent and (made := _invent(play, stream)):
        text, about, false = made
        clues = (f"It would be within {REACH} hexes of {play.label(play.party.believed)}.",)
        play.world.party_leads[lead_id(about)] = Lead(text, about, play.game.day, clues=clues)
    else:
        play.tell("There is no talk that the party has not heard.")
        return "nothing new"
    note = "It is false." if false else "It is true."
    play.show_card(Card("A rumour", f"{opening} {text}".strip(), clues, note))
    play.tell(f"{opening} {text}".strip(), "rumour", title="Rumour", gm=note)
    return text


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


def choose_lead(play: Play, question: str, trails: bool = False) -> Lead:
    """Ask which of the open leads to follow."""
    if not (known := open_leads(play, trails)):
        what = "trail to follow" if trails else "rumour to look into. Settlements have them"
        raise Refusal(f"The party knows of no {what}.")

    def describe(about: str) -> tuple[str, str]:
        times = known[about].searched.count(play.party.believed)
        return about, f"searched here {count(times, 'time')}" if times else ""

    return known[play.choose("for", question, list(known), "", describe)]


def search(play: Play) -> Outcome:
    """Search this hex for a rumour's subject. To players, a miss reads just like an absence."""
    lead = choose_lead(play, "Search for what?")
    throw = Throw(parse_dice("d6"), dc=play.house.search, blind=True)
    name = mid_sentence(lead.about)
    passed = play.roll("search", f"Search for {name}", throw).passed
    features = play.true_map.written_key(play.party.at).features
    here = [one for one in features if fold(one.name) == fold(lead.about)]
    searched = (*lead.searched, play.party.believed)
    update_leads(play, replace(lead, searched=searched, done=passed and bool(here)))
    if passed and here:
        show_features(play, [one for one in unfound(play, here[0].kind) if one in here])
        return Outcome(f"found {lead.about}")
    play.tell(f"The search finds no sign of {name}.")
    return Outcome("missed it" if here else "it is not here", "no sign")


def whole_day_search(day_begun: Callable[[P], object]) -> Step[P]:
    """Make the step of a search that takes all day."""

    def run(play: P) -> Outcome:
        if day_begun(play):
            raise Refusal("A search takes a whole day, and this one has begun. Rest first.")
        return search(play)

    return Step("search", "Search", run, SEARCH_RULE)
