"""What the party learns of the moving world as an action ends, and what a won fight changes."""

from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Step, skipped
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common.discovery import FEATURE, show_features
from hexcrawl_tui.game.rules.common.events import BAND
from hexcrawl_tui.game.rules.common.insides import PART, open_sites, pass_part
from hexcrawl_tui.game.rules.common.moving_world.bands import (
    REPEAT_DAYS,
    bands_to_tell_of,
    come_across_bands,
)
from hexcrawl_tui.game.rules.common.moving_world.clocks import arrived_news, clear_site, hear_news
from hexcrawl_tui.game.rules.common.moving_world.people import (
    change_opinion,
    combine_cards,
    meet,
    residents,
)
from hexcrawl_tui.game.rules.common.moving_world.threads import (
    ended_threads,
    finish_ended_threads,
    new_people_and_threads,
    show_offers,
)
from hexcrawl_tui.game.rules.common.treasure import come_upon, take_spoils
from hexcrawl_tui.world.game import Encounter, Happening, Outcome
from hexcrawl_tui.world.scene import Scene

BEATEN_OPINION = -2  # the change in those whom the party beats in a fight


def _has_changed_here(scene: Scene) -> bool:
    at = scene.party.at
    return bool(scene.unseen_changes(at)) and scene.exploration(at).entered


def _people_to_meet_again(scene: Scene) -> list[str]:
    """Name those who live out here, and whom a travelling party has not seen for a while."""
    if scene.in_settlement or Happening.TRAVELLED not in scene.game.happened:
        return []
    at = scene.party.at
    there = set(scene.exploration(at).found) - set(scene.true_map.state(at).cleared)
    hosts = (one.person for one in scene.key_here.features if one.name in there)
    return [
        name
        for name in (*residents(scene), *hosts)
        if (known := scene.world.party_people.get(name))
        and name in scene.true_map.situation.people
        and scene.game.day - known.last >= REPEAT_DAYS
    ]


def _has_developments(play: Play) -> bool:
    if play.imagined or not play.travellers:
        return False
    return bool(
        _has_changed_here(play)
        or (not play.in_settlement and any(new_people_and_threads(play)))
        or _people_to_meet_again(play)
        or bands_to_tell_of(play)
        or arrived_news(play)
        or ended_threads(play)
    )


def _tell_developments(play: Play) -> Outcome:
    if _has_changed_here(play):
        show_features(play, [])
    people, threads = new_people_and_threads(play)
    if (people or threads) and not play.in_settlement:  # There, a visit shows them.
        card = Card([*people, *threads][0], "")
        show_offers(play, combine_cards(card, *[meet(play, name) for name in people]), threads)
    for name in _people_to_meet_again(play):
        meet(play, name)
    hear_news(play)
    finish_ended_threads(play)
    come_across_bands(play)
    return skipped("")


DEVELOPMENTS = Step(
    "developments", "The world moves", _tell_developments, when=_has_developments, listed=False
)


def overcome(play: Play, met: Encounter, by_force: bool = True) -> None:
    """Break up the band, clear the lair or pass the part whose creatures are dealt with."""
    at, name, sites = play.party.at, met.title, open_sites(play)
    features = {one.name: one for one in play.key_here.features}
    loser = ""
    if met.kind == BAND and (band := play.true_map.situation.bands.get(name)):
        play.world.beaten_bands[name], loser = play.game.day, band.leader
    elif met.kind == PART and name in sites:
        come_upon(play, met.loot, stays=True)
        pass_part(play, sites[name])
        if play.campaign.solo:
            play.report(Happening.GOING_IN)
        play.game.encounter = None
    elif met.kind == FEATURE and name in features:
        loser = features[name].person
        if name not in sites:
            clear_site(play, at, features[name])
    if by_force:
        take_spoils(play)
        change_opinion(play, loser, BEATEN_OPINION, "Beaten by the party in a fight")
    finish_ended_threads(play)
