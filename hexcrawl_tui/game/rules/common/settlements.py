"""A visit to a settlement."""

from collections.abc import Callable
from math import ceil

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, fold, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import P, Step, skipped
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common import supplies
from hexcrawl_tui.game.rules.common.movement import learn_position
from hexcrawl_tui.game.rules.common.moving_world.people import combine_cards, meet, residents
from hexcrawl_tui.game.rules.common.moving_world.threads import (
    new_people_and_threads,
    show_offers,
    work_here,
)
from hexcrawl_tui.game.rules.common.party import daily_rations, food_days, heal, hit_points
from hexcrawl_tui.game.rules.common.rule_set import MenuItem, RuleSet, menu_item
from hexcrawl_tui.game.rules.common.rumours import hear_rumour
from hexcrawl_tui.world.game import Happening, Outcome
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character

VISIT_DETAIL = "supplies and news"  # in the menu
WORK = "work"  # an action of every rule set


def _is_low_on_food(scene: Scene) -> bool:
    return daily_rations(scene) > 0 and food_days(scene) * 2 < scene.house.buy_days


def work_items(scene: Scene) -> list[MenuItem]:
    """Give the menu's line for working, if there is work to be had here."""
    if not (scene.in_settlement and supplies.can_earn(scene)):
        return []
    return [menu_item(WORK, f"for up to {_wages(scene)} gold")]


def needs_work(scene: Scene) -> bool:
    """Say whether the party is in a settlement, low on food, and must earn the price of more."""
    if not (work_items(scene) and _is_low_on_food(scene)):
        return False
    wanted = supplies.shortfall(scene, supplies.RATIONS)
    return supplies.affordable(scene, supplies.RATIONS, wanted) < wanted


def needs_market(scene: Scene) -> bool:
    """Say whether the party is in a settlement, low on food, able to pay and yet to shop."""
    if not scene.in_settlement or Happening.SHOPPED in scene.game.happened:
        return False
    return _is_low_on_food(scene) and supplies.can_get_food(scene) and not needs_work(scene)


def _wages(scene: Scene) -> int:
    return scene.house.wage * len(scene.travellers)


def earn_wages(rules: RuleSet, play: Play) -> Outcome:
    """Pay the party for the time that then passes, as it does in a rest."""
    if not play.in_settlement:
        raise Refusal("There is no settlement here to work in.")
    if not supplies.can_earn(play):
        raise Refusal("Work needs a purse, and prices and a wage in the house rules.")
    earned = ceil(_wages(play) * rules.working_time(play))
    play.party.coin = (play.party.coin or 0) + earned
    play.tell(f"Odd jobs bring in {earned} gold." if earned else "It is too late to find work.")
    return Outcome(f"{earned} gold")


def require_settlement(scene: Scene) -> None:
    if not scene.in_settlement:
        raise Refusal("There is no settlement here to visit.")


def _ask_the_way(play: Play) -> Outcome:
    require_settlement(play)
    learn_position(play)
    return Outcome(play.label(play.party.at))


WHEREABOUTS = Step(
    "whereabouts", "Ask the way", _ask_the_way, "A lost party is told where it really is.",
    optional=True,
)  # fmt: skip


def buy(play: Play, food: bool = True) -> Outcome:
    """Ask how much to buy: by default, enough for `buy_days`, or what the purse will pay for.

    The day's first visit asks only about what is short, and a second about everything.
    """
    require_settlement(play)
    play.report(Happening.SHOPPED)
    party, purse = play.party, play.party.coin
    is_second, play.game.market_day = play.game.market_day == play.game.day, play.game.day

    def is_wanted(key: str, name: str) -> bool:
        return is_second or fold(key) in play.pending.answers or supplies.shortfall(play, name) > 0

    wants_food = food and is_wanted("buy", supplies.RATIONS)
    wanted = [name for name in play.house.supplies if is_wanted(f"buy.{name}", name)]
    if not (wants_food or wanted) and (food or play.house.supplies):
        return skipped("well stocked; visit again for more")
    bought = []
    if wants_food:
        has = f"The party has {party.rations}, and eats {daily_rations(play)} a day."
        if amount := _buy_supply(play, "buy", supplies.RATIONS, f"Buy how many rations? {has}"):
            bought.append(count(amount, "ration"))
    for name in wanted:
        question = f"Buy how much {name.lower()}? The party has {supplies.amount_text(play, name)}."
        if amount := _buy_supply(play, f"buy.{name}", name, question):
            bought.append(f"{amount} {name}")
    spent = (purse or 0) - (party.coin or 0)
    paid = f" for {spent} gold, and has {party.coin} left" if spent else ""
    if bought:
        play.tell(f"The party buys {', '.join(bought)}{paid}.")
    return Outcome(", ".join(bought) or "nothing")


def _buy_supply(play: Play, key: str, name: str, question: str) -> int:
    """Ask how much of one supply to buy, and pay for it. Gives the amount that was bought."""
    party, price = play.party, supplies.price_of(play, name)
    if price:
        question += f" Each is {float(price):g} gold."
    usual = supplies.affordable(play, name, supplies.shortfall(play, name))
    amount = supplies.add(play, name, play.number(key, question, usual))
    if party.coin is not None:
        if (cost := ceil(amount * price)) > party.coin:
            most = supplies.affordable(play, name, amount)
            raise Refusal(f"That costs {cost} gold. The party has {party.coin}, enough for {most}.")
        party.coin -= cost
    return amount


def _patients(scene: Scene) -> list[Character]:
    """List the wounded, if there is a healer here."""
    if scene.key_here.healing is None:
        return []
    return [one for one in scene.travellers if hit_points(scene, one) != one.hp]


def _see_healer(play: Play) -> Outcome:
    """Give back all their hit points to those who are chosen, for the healer's fee."""
    party, wounded = play.party, {one.name: one for one in _patients(play)}
    fee = (play.key_here.healing or 0) if supplies.pays(play) else 0
    question = "Who sees the healer?" + (f" It is {fee} gold each, of {party.coin}." if fee else "")
    if not (names := play.choose_several("healer", question, list(wounded))):
        return skipped("nobody")
    if party.coin is not None:
        if (cost := fee * len(names)) > party.coin:
            raise Refusal(f"That costs {cost} gold. The party has {party.coin}.")
        party.coin -= cost
    for name in names:
        heal(play, wounded[name], wounded[name].hp or 0)
    play.tell(f"A healer tends {listing(names)}{f', for {fee * len(names)} gold' if fee else ''}.")
    return Outcome(listing(names))


HEALER = Step("healer", "See a healer", _see_healer, "If there is one, for a fee.", _patients)


def _has_townsfolk(scene: Scene) -> bool:
    return bool(scene.key_here.trouble or residents(scene) or work_here(scene))


def has_news(scene: Scene) -> bool:
    """Say whether a visit would meet somebody new, or hear of new work."""
    return scene.in_settlement and any(new_people_and_threads(scene))


def _talk(play: Play) -> Outcome:
    """Hear the settlement's trouble, meet its people, and be offered their work."""
    require_settlement(play)
    key, names = play.key_here, residents(play)
    is_new = any(play.world.party_people.get(name) is None for name in names) or not names
    if key.trouble:
        play.tell(key.trouble, title="Trouble")
    meetings = [meet(play, name) for name in names]
    card = combine_cards(Card(key.name or "The settlement", key.trouble), *meetings)
    if (work := work_here(play)) or is_new:
        show_offers(play, card, work)
    return Outcome(listing(names) or "the talk of the place")


TOWNSFOLK = Step(
    "townsfolk", "Meet people", _talk, "They tell of their trouble, and offer work.", _has_townsfolk
)


def visit_steps(food: bool, invents: Callable[[P], bool]) -> tuple[Step[P], ...]:
    """Make a visit's steps. `invents` says whether to make up rumours once the GM's run out."""
    return (
        TOWNSFOLK,
        Step("buy", "Buy supplies", lambda play: buy(play, food)),
        HEALER,
        Step("rumour", "Hear a rumour", lambda play: Outcome(hear_rumour(play, invents(play)))),
    )
