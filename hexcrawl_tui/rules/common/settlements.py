"""A visit to a settlement."""

from typing import Any

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.game import Outcome
from hexcrawl_tui.rules.common.party import food_days
from hexcrawl_tui.rules.common.ruleset import Choice, Order
from hexcrawl_tui.text import count

VISIT = Choice("visit", "supplies and a rumour", Order("visit"))


def needs_market(scene: Scene[Any, Any]) -> bool:
    """Whether a visit is the obvious thing to do."""
    low = food_days(scene) * 2 < scene.house.buy_days
    return scene.in_settlement and low and scene.game.action != "visit"


def require_settlement(scene: Scene[Any, Any]) -> None:
    if not scene.in_settlement:
        raise Refusal("There is no settlement here to visit.")


def buy(play: Play[Any, Any], food: bool = True) -> Outcome:
    """Prices are the table's business. By default the party fills up for `buy_days`."""
    require_settlement(play)
    game, mouths, days = play.game, len(play.travellers), play.house.buy_days
    bought = []
    if food:
        question = f"Buy how many rations? The party has {game.rations}, and eats {mouths} a day."
        amount = play.number("buy", question, max(mouths * days - game.rations, 0))
        game.rations += amount
        bought += [count(amount, "ration")] * bool(amount)
    for name, supply in play.house.supplies.items():
        have, need = play.supply(name), (supply.daily + supply.each * mouths) * days
        question = f"Buy how much {name}? The party has {have}."
        amount = play.number(f"buy.{name}", question, max(max(need, supply.start) - have, 0))
        game.supplies[name] = have + amount
        bought += [f"{amount} {name}"] * bool(amount)
    if bought:
        play.tell(f"The party buys {', '.join(bought)}.")
    return Outcome(", ".join(bought) or "nothing")
