"""A visit to a settlement."""

from typing import Any

from hexcrawl_tui.engine.chart import look, put_right
from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.procedure import Step
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.game import Outcome
from hexcrawl_tui.rules.common.party import daily_rations, food_days
from hexcrawl_tui.rules.common.ruleset import Choice, Order
from hexcrawl_tui.text import count

VISIT = Choice("visit", "supplies and news", Order("visit"))


def needs_market(scene: Scene[Any, Any]) -> bool:
    """Whether a visit is the obvious thing to do."""
    low = daily_rations(scene) > 0 and food_days(scene) * 2 < scene.house.buy_days
    return scene.in_settlement and low and scene.game.action != "visit"


def require_settlement(scene: Scene[Any, Any]) -> None:
    if not scene.in_settlement:
        raise Refusal("There is no settlement here to visit.")


def _ask_the_way(play: Play[Any, Any]) -> Outcome:
    require_settlement(play)
    game = play.game
    believed, game.lost = game.believed, False
    put_right(play)
    look(play)
    if believed != game.at:
        news = f"this is {play.name(game.at)}, and not {play.name(believed)}"
        play.tell(f"The party learns that {news}. It puts its map right.", "move")
    return Outcome(play.name(game.at))


WHEREABOUTS = Step(
    "whereabouts", "Ask the way", _ask_the_way, "A lost party is told where it really is.",
    optional=True,
)  # fmt: skip


def buy(play: Play[Any, Any], food: bool = True) -> Outcome:
    """Prices are the table's business. By default the party fills up for `buy_days`."""
    require_settlement(play)
    game, mouths, days = play.game, len(play.travellers), play.house.buy_days
    bought = []
    if food:
        daily = daily_rations(play)
        question = f"Buy how many rations? The party has {game.rations}, and eats {daily} a day."
        amount = play.number("buy", question, max(daily * days - game.rations, 0))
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
