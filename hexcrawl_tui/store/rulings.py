"""A ruling changes a roll that has been made, so its action is wound back and played again."""

from collections.abc import Iterable
from typing import NamedTuple

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.journal import Roll
from hexcrawl_tui.model.world import World
from hexcrawl_tui.storage.records import Input
from hexcrawl_tui.storage.save import Save
from hexcrawl_tui.storage.splices import Data, merge
from hexcrawl_tui.store.driver import AT_ANY_TIME, CONTINUE, Driver


class Past(NamedTuple):
    """The game before an action began, and what has been put in since."""

    game: Data
    world: World
    page: int
    turn: int
    inputs: tuple[Input, ...]
    rulings: dict[str, str]


def wind_back(save: Save, action: int) -> Past:
    head = save.head
    past = Past(head.game, save.world.draft(), head.page, head.turn, (), {})
    replayed_since = None  # While this is set, a later turn has replaced these turns' inputs.
    for turn in save.turns():
        inputs, rulings = past.inputs, past.rulings
        if replayed_since is None:
            inputs, rulings = turn.inputs + inputs, (turn.rulings or {}) | rulings
            replayed_since = None if turn.rulings is None else turn.since
        if turn.unworld:
            past.world.change(turn.unworld)
        game = merge(past.game, turn.undo)
        past = Past(game, past.world, turn.pages[0], turn.parent, inputs, rulings)
        if turn.parent == replayed_since:
            replayed_since = None
        if replayed_since is None and game.get("actions", 0) < action:
            return past
    raise Refusal("That is from before the history that this campaign has kept.")


def replay(driver: Driver, inputs: Iterable[Input], ruled: str) -> tuple[Input, ...]:
    """Give the same answers while the same questions come, and hold on any card that follows
    the ruled roll. Gives the inputs that were used."""
    driver.strict, used, held = False, [], False
    for input in inputs:
        if input.action == CONTINUE:
            paused = driver.paused()
            keys = [key for key, _ in input.answers]
            held = held or paused is None or bool(keys and paused.prompt.key not in keys)
            if paused and paused.prompt.card:
                held = held or any(e.roll and e.roll.id == ruled for e in paused.scene.entries)
        if not held or input.action in AT_ANY_TIME:
            driver.apply(input)
            used.append(input)
    return tuple(used)


def ruling_text(label: str, roll: Roll, rerolled: bool) -> str:
    return f"The GM {'rerolls' if rerolled else 'overrules'} {label}, which was {roll.total}."
