"""The Tension Pool and its complications."""

from collections.abc import Callable

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import count, listing
from hexcrawl_tui.game.engine.procedure import AGAIN
from hexcrawl_tui.game.engine.prompts import Card, Throw
from hexcrawl_tui.game.rules.common.days import season_weathers, set_weather
from hexcrawl_tui.game.rules.common.events import run_encounter
from hexcrawl_tui.game.rules.common.party import exhaust, recover
from hexcrawl_tui.game.rules.common.rumours import hear_rumour
from hexcrawl_tui.game.rules.province.sectors import hiding_places
from hexcrawl_tui.game.rules.province.state import Complication, ProvincePlay, unmet
from hexcrawl_tui.game.rules.province.trails import cross_trail
from hexcrawl_tui.world.game import Outcome


def pool(play: ProvincePlay) -> Outcome | None:
    """Add a die. The last one rolls the pool and empties it; recklessness rolls and keeps it."""
    state, now = play.state, play.state.now
    state.tension, now.dice = state.tension + 1, now.dice - 1
    full = state.tension >= play.house.pool
    outcome = Outcome(count(state.tension, "die", "dice"))
    if full or (now.reckless and not now.dice):
        faces = play.roll(
            "pool", "Tension Pool", Throw(parse_dice(f"{state.tension}d6"), each=True)
        ).faces
        state.tension = 0 if full else state.tension
        outcome = Outcome(f"rolled: {_complicate(play) if 1 in faces else 'calm'}")
    return AGAIN if now.dice > 0 else outcome


def _complicate(play: ProvincePlay) -> str:
    total, lows = (
        play.roll("complication", "Complication", parse_dice("d12")).total,
        play.house.complications,
    )
    kinds = sorted(lows, key=lows.__getitem__)
    kind = next((kind for kind in reversed(kinds) if total >= lows[kind]), kinds[0])
    _EFFECTS[kind](play)
    return kind


def _row(play: ProvincePlay, kind: str, **known: str) -> Row:
    return unmet(play, "complication", f"complication {kind}", **known)


def _befall(play: ProvincePlay, title: str, row: Row, effect: str) -> None:
    play.show_card(Card(title, row.text, (effect,) if effect else ()))
    play.tell(f"{row.text} {effect}".strip(), "event", title=title)


def _exhaustion(play: ProvincePlay) -> None:
    _befall(play, "Worn down", _row(play, "exhaustion"), "A level of exhaustion each.")
    exhaust(play, play.travellers)


def _environment(play: ProvincePlay) -> None:
    others = [
        petal for petal, name in enumerate(season_weathers(play)) if name != play.game.weather
    ]
    if others:
        set_weather(play, play.stream("weather").choice(others))
    weather = play.game.weather or "foul"
    row = _row(play, "environment", weather=weather)
    _befall(play, "The weather turns", row, f"Weather: {weather}." * (weather not in row.text))


def _expiration(play: ProvincePlay) -> None:
    party, state = play.party, play.state
    stores = [name for name in play.house.supplies if play.supply(name)]
    if not (choices := [""] * bool(party.rations or state.fresh) + stores):
        play.tell("Something would spoil, but the party has nothing left to lose.")
        return
    if name := play.stream("expiration").choice(choices):
        party.supplies[name] = play.supply(name) - 1
    elif party.rations:
        party.rations -= 1
    else:
        state.fresh -= 1
    row = _row(play, "expiration", supply=f"some of the {name}" if name else "a ration")
    _befall(play, "Something is lost", row, f"Lost: 1 {name or 'ration'}.")


def _setback(play: ProvincePlay) -> None:
    at = play.party.at
    if play.state.now.night and play.in_settlement and play.game.action != "travel":
        play.tell("Something passes in the dark, but the settlement is safe.")
        return
    table = play.true_map.encounters(at)
    faction = play.true_map.region(at).faction.partition(":")[0] or "the local lord"
    run_encounter(play, lambda: ("encounter", play.roll_table("encounter", table, faction=faction)))


def _sign(play: ProvincePlay) -> None:
    if play.stream("sign").die(2) == 1 or not cross_trail(play):
        hear_rumour(play, invent=True, opening=_row(play, "sign").text)


def _advantage(play: ProvincePlay) -> None:
    row, travellers = _row(play, "advantage"), play.travellers
    if row.kind == "food":
        play.party.rations += (rations := play.house.boon_rations * len(travellers))
        _befall(play, "A boon", row, f"Gained: {count(rations, 'ration')}.")
    elif row.kind == "reveal":
        sectors = hiding_places(play, play.party.at)
        play.update_exploration(play.party.at, hinted=True)
        which = f"sector{'s' * (len(sectors) > 1)} {listing(map(str, sectors))}"
        hint = f"Something is hidden in {which} of this hex."
        _befall(
            play,
            "A boon",
            row,
            hint if sectors else "Nothing more is hidden in this hex's sectors.",
        )
    else:
        _befall(play, "A boon", row, "A level of exhaustion less each.")
        recover(play, travellers, resting=False)


_EFFECTS: dict[Complication, Callable[[ProvincePlay], None]] = {
    "exhaustion": _exhaustion,
    "environment": _environment,
    "expiration": _expiration,
    "setback": _setback,
    "sign": _sign,
    "advantage": _advantage,
}
