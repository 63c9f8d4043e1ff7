"""Foraging, cooking, and the night's meal and sleep."""

from hexcrawl_tui.basics.dice import MAX_DICE, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, listing, parse_int
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.engine.prompts import Throw
from hexcrawl_tui.game.rules.common.movement import terrain_here
from hexcrawl_tui.game.rules.common.party import exhaust, recover, starvation_warning, warn_if_short
from hexcrawl_tui.game.rules.province.state import ProvincePlay, ProvinceScene, watches
from hexcrawl_tui.world.game import Happening, Outcome


def forage_throw(scene: ProvinceScene) -> Throw:
    house = scene.house
    bonus = house.terrain[scene.campaign.plays_as[terrain_here(scene)]].forage
    if scene.has_trait("ranger"):
        bonus += house.ranger
    return Throw(parse_dice("d6"), bonus, house.forage + scene.weather.forage)


def can_live_off_the_land(scene: ProvinceScene) -> bool:
    """Say whether a whole day's foraging here feeds the party, on average."""
    throw = forage_throw(scene)
    odds = throw.dice.odds
    mean = sum(odds[face] * _rations_found(face + throw.modifier, throw) for face in odds)
    return mean * (len(watches(scene)) - 1) >= len(scene.travellers)


def _rations_found(total: int, throw: Throw) -> int:
    return max(total - (throw.dc or 0) + 1, 0)


def forage(play: ProvincePlay) -> Outcome:
    throw = forage_throw(play)
    found = _rations_found(play.roll("forage", "Forage", throw).total, throw)
    play.state.fresh += found
    result = count(found, "fresh ration") if found else "nothing"
    play.tell(f"Foraging yields {result}.")
    return Outcome(result)


def cook(play: ProvincePlay) -> Outcome:
    if not (fresh := play.state.fresh):
        raise Refusal("There are no fresh rations to cook.")
    amount = play.number("amount", f"Cook how many of the {fresh}?", fresh, most=fresh)
    return _cook(play, amount)


def _cook(play: ProvincePlay, amount: int) -> Outcome:
    if not (amount := min(amount, MAX_DICE)):
        raise Refusal("Cooking takes at least one fresh ration.")
    least = play.house.cooking - (play.house.cook if play.has_trait("cook") else 0)
    throw = Throw(parse_dice(f"{amount}d6"), each=True)
    faces = play.roll("cook", f"Cook, {least}+ keeps", throw).faces
    kept = len([face for face in faces if face >= least])
    play.state.fresh -= amount
    play.party.rations += kept
    result = f"{count(kept, 'lasting ration')}, {amount - kept} burnt"
    play.tell(f"The fire yields {result}.")
    return Outcome(result)


def eat(play: ProvincePlay, on_the_road: bool = False) -> Outcome:
    """Eat a ration each, fresh ones first. If there are too few, the most exhausted eat."""
    party, state = play.party, play.state
    if play.in_settlement and not on_the_road:
        return skipped("fed in the settlement")
    if play.has_trait("provider"):
        return Outcome("a provider feeds everyone")
    queue = sorted(play.travellers, key=lambda one: -play.member(one).exhaustion)
    fresh = min(state.fresh, len(queue))
    lasting = min(party.rations, len(queue) - fresh)
    state.fresh, party.rations = state.fresh - fresh, party.rations - lasting
    unfed = [one for one in play.travellers if one in queue[fresh + lasting :]]
    state.now.hungry = [one.name for one in unfed]
    if state.now.hungry:
        play.report(Happening.HUNGRY)
        whom = f" for {listing(state.now.hungry)}" if fresh + lasting else ""
        play.warn("Hunger", f"There is nothing to eat{whom}.{starvation_warning(play, unfed)}")
        return Outcome(f"{listing(state.now.hungry)} hungry")
    left = f", and has {count(party.rations, 'lasting ration')} left" if party.rations else ""
    play.tell(f"The party eats{left}.", "meal")
    if lasting:
        warn_if_short(play)
    eaten = {"fresh": fresh, "lasting": lasting}
    return Outcome(listing(f"{number} {kind}" for kind, number in eaten.items() if number))


def leftovers(play: ProvincePlay) -> Outcome:
    """Offer to cook the fresh rations that are left. Any that are not cooked spoil."""
    if not (fresh := play.state.fresh):
        return skipped("none")
    question = f"Cook the {count(fresh, 'fresh ration')} left over?"
    labels = {"yes": ("cook", ""), "no": ("leave them", "they spoil")}
    answer = play.choose("cooking", question, list(labels), "yes", labels.__getitem__, routine=True)
    if answer == "yes":
        outcome = _cook(play, parse_int(play.given("amount") or str(fresh), "amount", 1, fresh))
    else:
        outcome = Outcome("spoilt")
    if play.state.fresh:
        play.tell(f"Spoilt: {count(play.state.fresh, 'fresh ration')}.")
    play.state.fresh = 0
    return outcome


def sleep(play: ProvincePlay) -> Outcome:
    """Remove a level of exhaustion from those who ate and slept, and add one to the rest."""
    now = play.state.now
    worse = [one for one in play.travellers if now.awake or one.name in now.hungry]
    if now.awake:
        play.tell("Nobody has slept.", "warning")
    exhaust(play, worse)
    recover(play, [one for one in play.travellers if one not in worse])
    if now.awake:
        return Outcome("none")
    return Outcome("hungry" if worse else "sound")
