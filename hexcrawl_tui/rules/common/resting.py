"""Actions of the rule sets that count in whole days."""

from collections.abc import Callable
from typing import Any

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.procedure import Step
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.game import Outcome
from hexcrawl_tui.rules.common.ruleset import Choice, Order
from hexcrawl_tui.rules.common.rumours import choose_lead, hear, open_leads, search
from hexcrawl_tui.rules.common.settlements import VISIT, buy

REST = Choice("rest", "end the day", Order("rest"))
WAIT = Choice("wait", "let days pass", Order("wait"))


def day_long_search(day_begun: Callable[[Any], object]) -> Step:
    def step(play: Play[Any, Any]) -> Outcome:
        if day_begun(play):
            raise Refusal("A search takes a whole day, and this one has begun. Rest first.")
        return search(play, choose_lead(play, "Search for what?"))

    return Step("search", "Search", step, "A d6 finds a rumoured secret, if it is in this hex.")


def visit(food: bool, invents: Callable[[Any], bool]) -> tuple[Step, ...]:
    """`invents` says whether a rumour is made up, with its secret, once the GM's run out."""
    return (
        Step("buy", "Buy supplies", lambda play: buy(play, food)),
        Step("rumour", "Hear a rumour", lambda play: Outcome(hear(play, invents(play)))),
    )


def other_choices(scene: Scene[Any, Any], day_begun: bool, visit: Choice = VISIT) -> list[Choice]:
    """What there is to do besides travelling and resting."""
    choices = [visit] if scene.in_settlement else []
    if not day_begun and open_leads(scene):
        choices.append(Choice("search", "for a rumour, all day", Order("search")))
    return [*choices, WAIT]
