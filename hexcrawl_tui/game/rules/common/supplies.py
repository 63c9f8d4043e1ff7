"""Rations and the other supplies: how much there is, how long it lasts, and using it."""

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import partial
from math import ceil

from hexcrawl_tui.basics.dice import Dice
from hexcrawl_tui.basics.text import count, find, fold, join_parts, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import P, Step
from hexcrawl_tui.game.rules.common.party import daily_rations, exhaust
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.house import USAGE_DICE, House
from hexcrawl_tui.world.scene import Scene

RATIONS = "rations"
STEPS_DOWN = 2  # A usage die steps down on this or less.


def supply_named(house: House, written: str) -> str:
    return find(written, house.supplies) or RATIONS


def stock(scene: Scene, name: str) -> int:
    return scene.party.rations if name == RATIONS else scene.supply(name)


def _put(scene: Scene, name: str, amount: int) -> None:
    if name == RATIONS:
        scene.party.rations = amount
    else:
        scene.party.supplies[name] = amount


def daily_need(scene: Scene, name: str) -> int:
    return daily_rations(scene) if name == RATIONS else scene.need(name)


def _uses_left(scene: Scene, name: str) -> int:
    """Count the uses in a supply, less those taken from the unit that is open."""
    uses = 1 if name == RATIONS else scene.house.supplies[name].uses
    return max(stock(scene, name) * uses - scene.party.opened.get(name, 0), 0)


def _is_die(scene: Scene, name: str) -> bool:
    return name != RATIONS and scene.house.supplies[name].die


def days_left(scene: Scene, name: str) -> int | None:
    """Count the days that a supply will last, on average for a die. None if it is not used up."""
    if not (need := daily_need(scene, name)):
        return None
    if _is_die(scene, name):
        return sum(size // STEPS_DOWN for size in USAGE_DICE if size <= stock(scene, name))
    return _uses_left(scene, name) // need


def fewest_days(scene: Scene) -> int | None:
    """Count the days until the first of the supplies that each person needs runs out."""
    personal = [name for name, supply in scene.house.supplies.items() if supply.each]
    days = [days_left(scene, name) for name in (RATIONS, *personal)]
    return min([number for number in days if number is not None], default=None)


def amount_text(scene: Scene, name: str) -> str:
    amount = stock(scene, name)
    return f"d{amount}" if amount and _is_die(scene, name) else str(amount)


def gauge(scene: Scene, name: str) -> str:
    """Give a supply's amount and the days that it will last, as in `12 (3 days)`."""
    days, amount = days_left(scene, name), amount_text(scene, name)
    return amount if days is None else f"{amount} ({count(days, 'day')})"


def shortfall(scene: Scene, name: str) -> int:
    """Give what would fill a supply: to its `days`, or else for as long as a visit buys."""
    if name == RATIONS:
        return max(daily_rations(scene) * scene.house.buy_days - scene.party.rations, 0)
    supply = scene.house.supplies[name]
    if supply.die:
        return sum(scene.supply(name) < size <= supply.start for size in USAGE_DICE)
    full = ceil(scene.need(name) * (supply.days or scene.house.buy_days) / supply.uses)
    return max(max(full, supply.start) - scene.supply(name), 0)


def pays(scene: Scene) -> bool:
    """Say whether things cost the party gold."""
    return scene.party.coin is not None and scene.house.prices


def price_of(scene: Scene, name: str) -> Fraction:
    """Give the gold that one of a supply costs here. It is free to a party with no purse."""
    house = scene.house
    if not pays(scene):
        return Fraction(0)
    usual = house.ration_price if name == RATIONS else house.supplies[name].price
    return Fraction(str(usual)) * scene.key_here.prices / 100


def affordable(scene: Scene, name: str, wanted: int) -> int:
    """Give as much of what is `wanted` as the purse will pay for."""
    price = price_of(scene, name)
    return min(wanted, (scene.party.coin or 0) // price) if price else wanted


def can_earn(scene: Scene) -> bool:
    """Say whether the party can work for gold in a settlement."""
    return pays(scene) and scene.house.wage > 0


def can_get_food(scene: Scene) -> bool:
    """Say whether a settlement is any use for food: the party can earn, or buy a day's rations."""
    return can_earn(scene) or affordable(scene, RATIONS, day := daily_rations(scene)) == day


def add(scene: Scene, name: str, amount: int) -> int:
    """Change a supply, as far as it can be carried or lost, and give the change that was made.

    A die changes by so many sizes.
    """
    before = stock(scene, name)
    if _is_die(scene, name):
        rank = sum(size <= before for size in USAGE_DICE) - 1
        new_rank = min(max(rank + amount, 0), len(USAGE_DICE) - 1)
        _put(scene, name, USAGE_DICE[new_rank])
        return new_rank - rank
    if name != RATIONS and scene.house.supplies[name].days:
        amount = min(amount, shortfall(scene, name))
    _put(scene, name, max(before + amount, 0))
    return stock(scene, name) - before


def use_share(play: Play, name: str, times: int | Fraction = 1) -> tuple[str, int]:
    """Use a day's share of a supply. Gives its line for the log, and how many people it served."""
    people, before = len(play.travellers), amount_text(play, name)
    need, have = ceil(daily_need(play, name) * times), _uses_left(play, name)
    if not need:
        return "", people
    if not have:
        return f"no {name}", 0
    if _is_die(play, name):
        die = Dice.flat(stock(play, name))
        if play.roll(f"use.{fold(name)}", name, die).total <= STEPS_DOWN:
            add(play, name, -1)
        return f"{name} {before} > {amount_text(play, name)}", people
    left = max(have - need, 0)
    uses = 1 if name == RATIONS else play.house.supplies[name].uses
    _put(play, name, ceil(left / uses))
    play.party.opened.pop(name, None)
    if left % uses:
        play.party.opened[name] = uses - left % uses
    return f"{name} {before} > {amount_text(play, name)}", min(people * have // need, people)


def warn_if_last(play: Play, name: str) -> None:
    """After a full share, stop a journey once as a supply runs out."""
    if days_left(play, name) == 0:
        play.warn(f"Short of {name}", f"Too little is left for another day: {name}.")


def _use_stores(used_elsewhere: Collection[str], play: Play) -> Outcome:
    lines, short = [], []
    for name, supply in play.house.supplies.items():
        if fold(name) in used_elsewhere or play.in_settlement:
            continue
        had_any = play.supply(name) > 0
        line, served = use_share(play, name)
        lines.append(line)
        if served < len(play.travellers) and (had_any or supply.exhausts):
            short.append(name)
    if text := join_parts(*lines, between=", "):
        play.tell(f"Stores: {text}.", "meal")
    if short:
        play.warn("Stores run out", f"There is not enough {listing(short)}.")
        if any(play.house.supplies[name].exhausts for name in short):
            exhaust(play, play.travellers)
    return Outcome(text or "none used")


def stores_step(
    used_elsewhere: Collection[str] = (), when: Callable[[P], bool] | None = None
) -> Step[P]:
    """Make the step that uses the day's share of each supply that no other step does."""

    def is_due(play: P) -> bool:
        others = any(fold(name) not in used_elsewhere for name in play.house.supplies)
        return others and (when is None or when(play))

    run = partial(_use_stores, used_elsewhere)
    return Step("stores", "Other stores", run, "Use the day's share of each.", is_due)
