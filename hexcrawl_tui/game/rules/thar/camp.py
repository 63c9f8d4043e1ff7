"""Steps 7 to 10, which happen wherever the party has got to, and the night."""

from functools import partial

from hexcrawl_tui.basics.text import count, listing
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.engine.prompts import EDGES
from hexcrawl_tui.game.rules.common import days
from hexcrawl_tui.game.rules.common.discovery import obvious_features, show_features, unfound
from hexcrawl_tui.game.rules.common.events import by_stealth, run_encounter
from hexcrawl_tui.game.rules.common.movement import recognise_landmark
from hexcrawl_tui.game.rules.common.party import (
    exhaust,
    food_days,
    recover,
    starvation_warning,
    warn_if_short,
)
from hexcrawl_tui.game.rules.thar.hunting import forage_dc
from hexcrawl_tui.game.rules.thar.roles import role_roll
from hexcrawl_tui.game.rules.thar.state import Day, Pass, TharPlay, TharScene, pace_of
from hexcrawl_tui.game.rules.thar.travel import march_dc
from hexcrawl_tui.world.game import Happening, Outcome
from hexcrawl_tui.world.party_map import known_landmarks
from hexcrawl_tui.world.specs import Feature


def _is_lodged(play: TharPlay) -> bool:
    """Say whether the whole day is spent in a settlement, where the party is fed and safe."""
    return not play.state.today.passes and play.in_settlement


def supplies(play: TharPlay) -> Outcome:
    """Eat the day's rations or, with too few, forage or go hungry."""
    party, travellers = play.party, play.travellers
    if play.state.today.passes > 1:
        return skipped("eaten today")
    if _is_lodged(play):
        return skipped("fed in the settlement")
    if play.has_trait("provider"):
        return Outcome("a provider feeds everyone")
    before = party.rations
    party.rations = max(before - len(travellers), 0)
    if before >= len(travellers):
        play.tell(f"The party eats, and has {count(party.rations, 'ration')} left.", "meal")
        warn_if_short(play)
        return Outcome(f"{before} > {party.rations}, {count(food_days(play), 'day')}")
    fed, how = _forage(play)
    if fed:
        play.tell("The hunt feeds everyone.")
        return Outcome(f"fed, {how}")
    play.state.today.hungry = True
    play.report(Happening.HUNGRY)
    cause = "The hunt fails" if play.holders("hunter") else "Nobody hunts"
    play.warn("Hunger", f"{cause}, and everyone goes hungry.{starvation_warning(play, travellers)}")
    exhaust(play, travellers)
    return Outcome(f"hungry, {how}")


def _forage(play: TharPlay) -> tuple[bool, str]:
    """Say whether the hunter feeds the party, and why. A day spent hunting has had its roll."""
    if (passed := play.state.today.hunt_passed) is not None:
        return passed, "after the hunt"
    roll = role_roll(play, "hunter", "forage", {"survival": 0}, forage_dc(play))
    return (roll.passed, f"{roll.total} vs {roll.dc}") if roll else (False, "no hunter")


def stealth(play: TharPlay) -> Outcome:
    if (edge := pace_of(play).stealth) == "none" or play.imagined:
        return skipped(f"none at a {play.state.today.pace}")
    roll = role_roll(play, "guide", "stealth", {"stealth": EDGES.get(edge, 0)})
    play.state.now.stealth = roll.total if roll else None
    return Outcome(str(roll.total)) if roll else skipped("no guide")


def encounter(play: TharPlay) -> Outcome:
    if _is_lodged(play):
        return skipped("safe in the settlement")
    table, hiding = play.true_map.encounters(play.party.at), play.state.now.stealth
    sighting = partial(by_stealth, stealth=hiding)
    return run_encounter(play, lambda: ("encounter", play.roll_table("encounter", table)), sighting)


def spot(play: TharPlay) -> Outcome:
    """Roll to spot the hex's features. A known landmark tells the party where it is."""
    party = play.party
    known, sought = known_landmarks(play, party.at), unfound(play, "landmark", "hidden")
    if play.imagined and not (known or sought):  # Nobody would see the dice.
        return Outcome(show_features(play, []))
    free = bool(known) and not party.lost
    edge, roll = pace_of(play).perception, None
    if (sought or not free) and edge != "none":
        # By a known landmark, the mere roll would tell the players that something is hidden.
        skills = {"perception": EDGES.get(edge, 0)}
        roll = role_roll(play, "spotter", "spot", skills, blind=True, secret=free)

    def spotted(features: list[Feature]) -> list[Feature]:
        return [one for one in features if roll and roll.total >= spot_dc(play, one)]

    in_town = play.in_settlement and play.house.obvious_settlements
    known = known if free or in_town else spotted(known)
    if known:
        recognise_landmark(play, known[0].name, play.state.now.entered)
    elif in_town and play.state.now.entered and play.exploration(party.at).entered:
        play.tell(f"The party comes to {play.key_here.name or 'the settlement'} again.")
    seen = [*obvious_features(play), *spotted(sought)]
    found = show_features(play, [one for one in sought if one in seen])
    if found or known:
        return Outcome(f"found {found}" if found else f"knows {known[0].name}")
    if roll is None:
        return skipped("no spotter" if edge != "none" else "not at this pace")
    missed = f"missed {listing(one.name for one in sought)}" if sought else "nothing"
    return Outcome(f"{roll.total}: {missed}", f"{roll.total}: nothing")


def spot_dc(scene: TharScene, feature: Feature) -> int:
    usual = scene.house.landmark_dc if feature.kind == "landmark" else scene.house.hidden_dc
    return (usual if feature.dc is None else feature.dc) + scene.weather.spot


def _marched_all_night(scene: TharScene) -> bool:
    return march_dc(scene) > scene.house.march.last_rested_dc + 1


def _sleeps_hungry(scene: TharScene) -> bool:
    return scene.state.today.hungry and not scene.in_settlement


def long_rest(play: TharPlay) -> Outcome:
    if _marched_all_night(play):
        play.tell("The march has taken the night, and nobody rests.")
        return skipped("marched all night")
    if _sleeps_hungry(play):
        return skipped("too hungry")
    recovered = recover(play, play.travellers)
    return Outcome(f"{listing(recovered)} recovering" if recovered else "rested")


def dawn(play: TharPlay) -> Outcome:
    rested = not (_marched_all_night(play) or _sleeps_hungry(play))
    play.state.today, play.state.now = Day(), Pass()
    return days.dawn(play, rested)
