"""Bands that walk the map. Where one is depends only on the day, so nothing has to move it."""

from functools import lru_cache
from itertools import pairwise

from hexcrawl_tui.basics.hexes import Hex, Layout
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import count, sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.events import BAND, present_encounter
from hexcrawl_tui.game.rules.common.moving_world.people import meet
from hexcrawl_tui.world.records import Meeting, Sign
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Band

SIGN_DAYS = 3  # for which a band's signs can be read
REPEAT_DAYS = 7  # before a band, or its signs, are told of again
STOP_DAYS = 30  # before a band that has been met stops a journey or a wait again


@lru_cache(maxsize=1024)
def _circuit(layout: Layout, route: tuple[str, ...]) -> tuple[Hex, ...]:
    """List the hexes of one whole round of a route."""
    stops = list(map(Hex, route))
    path = stops[:1] + [hex for a, b in pairwise(stops) for hex in layout.line(a, b)[1:]]
    if len(path) < 2:
        return tuple(path)
    return tuple(path[:-1] if path[0] == path[-1] else path + path[-2:0:-1])


def _hex_on(layout: Layout, band: Band, day: int) -> Hex | None:
    circuit = _circuit(layout, band.route)
    return circuit[(day - 1) // band.days % len(circuit)] if circuit and day > 0 else None


def position(scene: Scene, name: str) -> Hex | None:
    """Give a band's hex today. None if it has no route, or has been broken up."""
    if scene.world.beaten_bands.get(name):
        return None
    return _hex_on(scene.layout, scene.true_map.situation.bands[name], scene.game.day)


def _days_since(scene: Scene, last: Meeting | Sign | None) -> float:
    return abs(scene.game.day - last.day) if last else float("inf")


def bands_to_tell_of(scene: Scene) -> dict[str, int]:
    """Give the bands that are in the party's hex or have left signs, with the days since."""
    layout, world, at, today = scene.layout, scene.world, scene.party.at, scene.game.day
    found = {}
    for name, band in scene.true_map.situation.bands.items():
        if at not in _circuit(layout, band.route) or world.beaten_bands.get(name):
            continue
        if _days_since(scene, world.party_sightings.get(name)) < REPEAT_DAYS:
            continue
        reads_signs = band.sign and _days_since(scene, world.party_signs.get(name)) >= REPEAT_DAYS
        ages = range(SIGN_DAYS + 1 if reads_signs and not scene.in_settlement else 1)
        if here := [age for age in ages if _hex_on(layout, band, today - age) == at]:
            found[name] = here[0]
    return found


def come_across_bands(play: Play) -> None:
    for name, age in bands_to_tell_of(play).items():
        if age:
            _find_sign(play, name, age)
        elif not play.game.fight:
            _meet_band(play, name)


def _find_sign(play: Play, name: str, age: int) -> None:
    sign = sentence(play.true_map.situation.bands[name].sign)
    play.world.party_signs[name] = Sign(play.game.day, play.party.believed, sign)
    now = play.label(position(play, name) or play.party.at)
    text = f"{sign} The signs are {count(age, 'day')} old."
    play.tell(text, "event", gm=f"Left by {name}, now in {now}.")


def _meet_band(play: Play, name: str) -> None:
    band, plan = play.true_map.situation.bands[name], play.party.plan
    is_familiar = _days_since(play, play.world.party_sightings.get(name)) < STOP_DAYS
    play.world.party_sightings[name] = Meeting(play.game.day, play.party.believed)
    if is_familiar and plan and plan.running:
        play.tell(f"Seen again: {name}.")
        return
    row = Row(name=name, text=band.text, note=band.note, creature=band.creature, number=band.number)
    present_encounter(play, BAND, row, leader=meet(play, band.leader))
