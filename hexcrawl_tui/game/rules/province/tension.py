"""The Tension Pool, its complications, and the trails that they leave to be tracked."""

from collections.abc import Callable

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.hexes import COMPASS
from hexcrawl_tui.basics.tables import Gives, Row
from hexcrawl_tui.basics.text import count, fold, listing, mid_sentence
from hexcrawl_tui.game.engine.procedure import AGAIN
from hexcrawl_tui.game.engine.prompts import Attempt, Card, Throw
from hexcrawl_tui.game.rules.common import creatures
from hexcrawl_tui.game.rules.common.days import season_weathers, set_weather
from hexcrawl_tui.game.rules.common.events import roll_encounter, run_encounter
from hexcrawl_tui.game.rules.common.party import exhaust, recover
from hexcrawl_tui.game.rules.common.rumours import (
    PROVED_FALSE,
    hear_rumour,
    lead_id,
    nearby_land,
    open_leads,
    update_leads,
)
from hexcrawl_tui.game.rules.common.searching import choose_lead, whereabouts
from hexcrawl_tui.game.rules.common.solo.choices import (
    encounter_attempt,
    offer_approaches,
    show_event,
)
from hexcrawl_tui.game.rules.common.treasure import come_upon, loot_of
from hexcrawl_tui.game.rules.province.sectors import hiding_places
from hexcrawl_tui.game.rules.province.state import Complication, ProvincePlay, draw_unmet
from hexcrawl_tui.world.game import Encounter, Outcome
from hexcrawl_tui.world.records import Lead


def pool(play: ProvincePlay) -> Outcome | None:
    """Add a die. The last one rolls the pool and empties it; recklessness rolls and keeps it."""
    state, now = play.state, play.state.now
    state.tension, now.dice = state.tension + 1, now.dice - 1
    full = state.tension >= play.house.pool
    outcome = Outcome(count(state.tension, "die", "dice"))
    if full or (now.reckless and not now.dice):
        throw = Throw(parse_dice(f"{state.tension}d6"), each=True)
        faces = play.roll("pool", "Tension Pool", throw).faces
        state.tension = 0 if full else state.tension
        outcome = Outcome(f"rolled: {_roll_complication(play) if 1 in faces else 'calm'}")
    return AGAIN if now.dice > 0 else outcome


def _roll_complication(play: ProvincePlay) -> str:
    total = play.roll("complication", "Complication", parse_dice("d12")).total
    lows = play.house.complications
    kinds = sorted(lows, key=lows.__getitem__)
    kind = next((kind for kind in reversed(kinds) if total >= lows[kind]), kinds[0])
    _EFFECTS[kind](play)
    return kind


def _draw_row(play: ProvincePlay, kind: str, **known: str) -> Row:
    return draw_unmet(play, "complication", f"complication {kind}", **known)


def _announce(
    play: ProvincePlay, title: str, row: Row, effect: str, approach: str = "watch"
) -> None:
    show_event(play, Card(title, row.text, (effect,) if effect else ()), approach)
    play.tell(f"{row.text} {effect}".strip(), "event", title=title)


def _each(play: ProvincePlay) -> str:
    return " each" if len(play.travellers) > 1 else ""


def _exhaustion(play: ProvincePlay) -> None:
    row, effect = _draw_row(play, "exhaustion"), f"A level of exhaustion{_each(play)}."
    play.tell(f"{row.text} {effect}", "event", title="Worn down")
    exhaust(play, play.travellers)  # before the card, as it lowers the odds that that shows
    show_event(play, Card("Worn down", row.text, (effect,)), "shelter")


def _environment(play: ProvincePlay) -> None:
    others = [n for n, name in enumerate(season_weathers(play)) if name != play.game.weather]
    if others:
        set_weather(play, play.stream("weather").choice(others))
    weather = play.game.weather or "foul"
    row = _draw_row(play, "environment", weather=weather)
    effect = "" if weather in row.text else f"Weather: {weather}."
    _announce(play, "The weather turns", row, effect, "shelter")


def _expiration(play: ProvincePlay) -> None:
    party, state = play.party, play.state
    stores = [name for name in play.house.supplies if play.supply(name)]
    choices = ["", *stores] if party.rations or state.fresh else stores  # "" stands for a ration.
    if not choices:
        play.tell("Something would spoil, but the party has nothing left to lose.")
        return
    if name := play.stream("expiration").choice(choices):
        party.supplies[name] = play.supply(name) - 1
    elif party.rations:
        party.rations -= 1
    else:
        state.fresh -= 1
    row = _draw_row(play, "expiration", supply=f"some of the {name}" if name else "a ration")
    _announce(play, "Something is lost", row, f"Lost: 1 {name or 'ration'}.", "gather")


def _setback(play: ProvincePlay) -> None:
    if play.state.now.night and play.in_settlement and play.game.action != "travel":
        play.tell("Something passes in the dark, but the settlement is safe.")
        return
    table = play.true_map.encounters(play.party.at)
    run_encounter(play, lambda: ("encounter", roll_encounter(play, table)))


def _sign(play: ProvincePlay) -> None:
    if play.stream("sign").die(2) == 1 or not cross_trail(play):
        hear_rumour(play, invent=True, opening=_draw_row(play, "sign").text)


def _advantage(play: ProvincePlay) -> None:
    row, travellers = _draw_row(play, "advantage"), play.travellers
    if row.kind == "food":
        play.party.rations += (rations := play.house.boon_rations * len(travellers))
        _announce(play, "A boon", row, f"Gained: {count(rations, 'ration')}.")
    elif row.kind == "reveal":
        sectors = hiding_places(play, play.party.at)
        play.update_exploration(play.party.at, hinted=True)
        which = f"{'sectors' if len(sectors) > 1 else 'sector'} {listing(map(str, sectors))}"
        nothing = "Nothing more is hidden in this hex's sectors."
        hint = f"Something is hidden in {which} of this hex." if sectors else nothing
        _announce(play, "A boon", row, hint)
    else:
        _announce(play, "A boon", row, f"A level of exhaustion less{_each(play)}.")
        recover(play, travellers, resting=False)


_EFFECTS: dict[Complication, Callable[[ProvincePlay], None]] = {
    "exhaustion": _exhaustion,
    "environment": _environment,
    "expiration": _expiration,
    "setback": _setback,
    "sign": _sign,
    "advantage": _advantage,
}


def cross_trail(play: ProvincePlay) -> bool:
    """Come upon a new trail, whose end is fixed at once. False if there can be none."""
    row, at = draw_unmet(play, "quarry", "quarry"), play.party.at
    ends = [hex for hex in nearby_land(play) if play.layout.distance(at, hex) <= 2]
    is_stale = play.has_come_up(row) or row.name in open_leads(play, trails=True)
    if not ends or not row.name or is_stale:
        return False
    if row.unique:
        play.world.scenes[row.scene] = play.game.day
    end = play.stream("quarry").choice(ends)
    play.world.party_leads[lead_id(row.name)] = Lead(
        row.text,
        row.name,
        play.game.day,
        quarry=end,
        ending=row.note,
        loot=loot_of(play, row),
        creature=row.creature,
        number=row.number,
    )
    note = f"It ends in {play.label(end)}."
    show_event(play, Card(f"A trail: {row.name}", row.text, ("It can be tracked.",), note))
    play.tell(row.text, "rumour", title=row.name, gm=note)
    return True


def _end_card(play: ProvincePlay, lead: Lead, text: str) -> Card:
    """Make the card of a trail's end, with whoever is there to fight."""
    kind, there = creatures.look_up(play, lead.creature), Encounter(text, "trail", title=lead.about)
    if kind is None:
        return Card(lead.about, text)
    # The trail has loot of its own, so no treasure is rolled.
    there = replace(creatures.with_creatures(play, there, kind, lead.number, Gives()), loot=None)
    figures = creatures.figures(play.campaign.bestiary, there)
    return Card(lead.about, text, encounter=there, figures=figures)


def track(play: ProvincePlay) -> Outcome:
    """Roll to learn that the quarry is here, or which way it went. It never uncovers a feature."""
    lead, at = choose_lead(play, "Track what?", trails=True), play.party.at
    name = mid_sentence(lead.about)
    roll = play.roll("track", f"Track {name}", Throw(parse_dice("d6"), dc=play.house.track))
    if not roll.passed:
        play.tell(f"The party cannot pick up the trail of {name}.")
        return Outcome("no trail")
    hex, here = whereabouts(play, lead), play.label(at)
    is_at_end = hex == at == lead.quarry
    if hex is None:
        text, clue = f"Every sign of {name} comes to nothing. There is no such thing.", PROVED_FALSE
    elif hex != at:
        way = COMPASS[play.layout.bearing(at, hex)]
        text, clue = f"The signs of {name} lead {way}.", f"From {here}, {way}."
    elif lead.quarry:
        text, clue = lead.ending or f"Here the trail ends, at {name}.", f"It ended in {here}."
    else:
        text, clue = f"{lead.about} is somewhere in this hex. It will take a search.", f"In {here}."
    clues = tuple(dict.fromkeys((*lead.clues, clue)))
    update_leads(play, replace(lead, done=hex is None or is_at_end, clues=clues))
    card = _end_card(play, lead, text) if is_at_end else Card(lead.about, text)
    attempt = encounter_attempt(play, card, "") if card.encounter else Attempt(card, {})
    offer_approaches(play, attempt)
    play.tell(text, "event", title="" if fold(name) in fold(text) else f"Tracking {name}")
    if is_at_end:
        come_upon(play, lead.loot)
    return Outcome(clue)
