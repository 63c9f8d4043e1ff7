"""A visit to a settlement."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import P, Step
from hexcrawl_tui.game.rules.common import supplies
from hexcrawl_tui.game.rules.common.movement import learn_position
from hexcrawl_tui.game.rules.common.party import daily_rations, food_days
from hexcrawl_tui.game.rules.common.rumours import hear_rumour
from hexcrawl_tui.world.game import Happening, Outcome
from hexcrawl_tui.world.scene import Scene

VISIT_DETAIL = "supplies and news"  # in the menu


def needs_market(scene: Scene) -> bool:
    """Say whether the party is in a settlement, low on food, and has not just shopped."""
    low = daily_rations(scene) > 0 and food_days(scene) * 2 < scene.house.buy_days
    return scene.in_settlement and low and Happening.SHOPPED not in scene.game.happened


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
    """Ask how much to buy: by default, enough for `buy_days`. Prices are left to the table."""
    require_settlement(play)
    play.report(Happening.SHOPPED)
    party = play.party
    bought = []
    if food:
        daily = daily_rations(play)
        question = f"Buy how many rations? The party has {party.rations}, and eats {daily} a day."
        amount = play.number("buy", question, supplies.shortfall(play, supplies.RATIONS))
        party.rations += amount
        if amount:
            bought.append(count(amount, "ration"))
    for name in play.house.supplies:
        question = f"Buy how much {name}? The party has {supplies.amount_text(play, name)}."
        amount = play.number(f"buy.{name}", question, supplies.shortfall(play, name))
        amount = supplies.add(play, name, amount)
        if amount:
            bought.append(f"{amount} {name}")
    if bought:
        play.tell(f"The party buys {', '.join(bought)}.")
    return Outcome(", ".join(bought) or "nothing")


def visit_steps(food: bool, invents: Callable[[P], bool]) -> tuple[Step[P], ...]:
    """Make a visit's steps. `invents` says whether to make up rumours once the GM's run out."""
    return (
        Step("buy", "Buy supplies", lambda play: buy(play, food)),
        Step("rumour", "Hear a rumour", lambda play: Outcome(hear_rumour(play, invents(play)))),
    )
