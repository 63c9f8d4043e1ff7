"""Trails, and tracking them."""

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.hexes import COMPASS, Hex
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.engine.prompts import Card, Throw
from hexcrawl_tui.game.rules.common.rumours import (
    PROVED_FALSE,
    choose_lead,
    lead_id,
    nearby_land,
    open_leads,
    update_leads,
)
from hexcrawl_tui.game.rules.province.state import ProvincePlay, ProvinceScene, unmet
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.generation.places import mid_sentence
from hexcrawl_tui.world.records import Lead


def cross_trail(play: ProvincePlay) -> bool:
    """Come upon a new trail, whose end is fixed at once. False if there can be none."""
    row, at = unmet(play, "quarry", "quarry"), play.party.at
    ends = [hex for hex in nearby_land(play) if play.layout.distance(at, hex) <= 2]
    if not ends or not row.name or row.name in open_leads(play, trails=True):
        return False
    end = play.stream("quarry").choice(ends)
    play.world.party_leads[lead_id(row.name)] = Lead(
        row.text, row.name, play.game.day, quarry=end, ending=row.note
    )
    note = f"It ends in {play.label(end)}."
    play.show_card(Card(f"A trail: {row.name}", row.text, ("It can be tracked.",), note))
    play.tell(row.text, "rumour", title=row.name, gm=note)
    return True


def _whereabouts(scene: ProvinceScene, lead: Lead) -> Hex | None:
    """Where a trail ends or a rumour's subject lies. A false rumour's lies nowhere."""
    if lead.quarry:
        return lead.quarry
    wanted = fold(lead.about)
    secrets = (hex for hex, state in scene.world.hex_states.items() if state.secret)
    for hex in (*secrets, *scene.campaign.keys):
        if any(fold(one.name) == wanted for one in scene.true_map.written_key(hex).features):
            return hex
    return None


def track(play: ProvincePlay) -> Outcome:
    """Says that the quarry is here, or which way it went. It never uncovers a feature."""
    lead, at = choose_lead(play, "Track what?", trails=True), play.party.at
    name = mid_sentence(lead.about)
    roll = play.roll("track", f"Track {name}", Throw(parse_dice("d6"), dc=play.house.track))
    if not roll.passed:
        play.tell(f"The party cannot pick up the trail of {name}.")
        return Outcome("no trail")
    hex, here = _whereabouts(play, lead), play.label(at)
    if hex is None:
        text, clue = f"Every sign of {name} comes to nothing. There is no such thing.", PROVED_FALSE
    elif hex != at:
        way = COMPASS[play.layout.bearing(at, hex)]
        text, clue = f"The signs of {name} lead {way}.", f"From {here}, {way}."
    elif lead.quarry:
        text, clue = lead.ending or f"Here the trail ends, at {name}.", f"It ended in {here}."
    else:
        text, clue = f"{lead.about} is somewhere in this hex. It will take a search.", f"In {here}."
    done, clues = hex is None or hex == at == lead.quarry, tuple(dict.fromkeys((*lead.clues, clue)))
    update_leads(play, replace(lead, done=done, clues=clues))
    play.show_card(Card(lead.about, text))
    play.tell(text, "event", title="" if fold(name) in fold(text) else f"Tracking {name}")
    return Outcome(clue)
