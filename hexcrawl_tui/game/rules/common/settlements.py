"""A visit to a settlement."""

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Step
from hexcrawl_tui.game.rules.common.party import daily_rations, food_days
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, MenuItem
from hexcrawl_tui.world.game import Happening, Outcome
from hexcrawl_tui.world.party_map import correct_map, look_around
from hexcrawl_tui.world.scene import Scene

VISIT = MenuItem("visit", "supplies and news", ActionCall("visit"))


def needs_market(scene: Scene) -> bool:
    """Whether a visit is the obvious thing to do."""
    low = daily_rations(scene) > 0 and food_days(scene) * 2 < scene.house.buy_days
    return scene.in_settlement and low and Happening.SHOPPED not in scene.game.happened


def require_settlement(scene: Scene) -> None:
    if not scene.in_settlement:
        raise Refusal("There is no settlement here to visit.")


def _ask_the_way(play: Play) -> Outcome:
    require_settlement(play)
    party = play.party
    believed, party.lost = party.believed, False
    correct_map(play)
    look_around(play)
    if believed != party.at:
        news = f"this is {play.label(party.at)}, and not {play.label(believed)}"
        play.tell(f"The party learns that {news}. It puts its map right.", "move")
    return Outcome(play.label(party.at))


WHEREABOUTS = Step(
    "whereabouts", "Ask the way", _ask_the_way, "A lost party is told where it really is.",
    optional=True,
)  # fmt: skip


def buy(play: Play, food: bool = True) -> Outcome:
    """Prices are the table's business. By default the party fills up for `buy_days`."""
    require_settlement(play)
    play.report(Happening.SHOPPED)
    party, mouths, days = play.party, len(play.travellers), play.house.buy_days
    bought = []
    if food:
        daily = daily_rations(play)
        question = f"Buy how many rations? The party has {party.rations}, and eats {daily} a day."
        amount = play.number("buy", question, max(daily * days - party.rations, 0))
        party.rations += amount
        bought += [count(amount, "ration")] * bool(amount)
    for name, supply in play.house.supplies.items():
        have, need = play.supply(name), (supply.daily + supply.each * mouths) * days
        question = f"Buy how much {name}? The party has {have}."
        amount = play.number(f"buy.{name}", question, max(max(need, supply.start) - have, 0))
        party.supplies[name] = have + amount
        bought += [f"{amount} {name}"] * bool(amount)
    if bought:
        play.tell(f"The party buys {', '.join(bought)}.")
    return Outcome(", ".join(bought) or "nothing")
