"""Actions of the rule sets that count in whole days."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.engine.procedure import P, Step
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, MenuItem
from hexcrawl_tui.game.rules.common.rumours import choose_lead, hear, open_leads, search
from hexcrawl_tui.game.rules.common.settlements import VISIT, buy
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.scene import Scene

REST = MenuItem("rest", "end the day", ActionCall("rest"))
WAIT = MenuItem("wait", "let days pass", ActionCall("wait"))


def day_long_search(day_begun: Callable[[P], object]) -> Step[P]:
    def step(play: P) -> Outcome:
        if day_begun(play):
            raise Refusal("A search takes a whole day, and this one has begun. Rest first.")
        return search(play, choose_lead(play, "Search for what?"))

    return Step("search", "Search", step, "A d6 finds a rumoured secret, if it is in this hex.")


def visit(food: bool, invents: Callable[[P], bool]) -> tuple[Step[P], ...]:
    """`invents` says whether a rumour is made up, with its secret, once the GM's run out."""
    return (
        Step("buy", "Buy supplies", lambda play: buy(play, food)),
        Step("rumour", "Hear a rumour", lambda play: Outcome(hear(play, invents(play)))),
    )


def other_choices(scene: Scene, day_begun: bool, visit: MenuItem = VISIT) -> list[MenuItem]:
    """What there is to do besides travelling and resting."""
    choices = [visit] if scene.in_settlement else []
    if not day_begun and open_leads(scene):
        choices.append(MenuItem("search", "for a rumour, all day", ActionCall("search")))
    return [*choices, WAIT]
