"""A ruling changes a roll that has been made, so its action is wound back and played again."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.files.saves.save import Save
from hexcrawl_tui.files.saves.splices import Data, merge
from hexcrawl_tui.files.saves.upgrades import upgraded_game
from hexcrawl_tui.game.engine.play import REROLL
from hexcrawl_tui.store.driver import AT_ANY_TIME, CONTINUE, EDGE, ENDING, Driver
from hexcrawl_tui.world.game import Game
from hexcrawl_tui.world.journal import Entry, action_of
from hexcrawl_tui.world.records import World

MAX_ENTRIES_BACK = 1000  # entries of the log, within which a roll can still be changed
_BEARING = "bearing"
_RULED = "ruled"  # among inputs, the log's line about a ruling, which every later replay keeps


class Past(NamedTuple):
    """The game before an action began, and what has been put in since."""

    game: Data
    world: World
    page: int
    turn: int
    inputs: tuple[Input, ...]
    rulings: dict[str, str]


def changeable_rolls(log: Iterable[Entry], game: Game) -> list[Entry]:
    """The rolls of the last action. The party's end is not an action of its own choosing."""
    last, rolls = game.actions - (game.action == ENDING), []
    for entry in islice(log, MAX_ENTRIES_BACK):
        if entry.roll and (action := action_of(entry.roll.id)) > 0:
            if action < last:
                break
            rolls.append(entry)
    return rolls


def present(save: Save) -> Past:
    return Past(save.header.game, save.world.copy(), save.header.page, save.header.turn, (), {})


def wind_back(save: Save, action: int) -> Past:
    past = present(save)
    replayed_since = None  # While this is set, a later turn has replaced these turns' inputs.
    for turn in save.turns():
        inputs, rulings = past.inputs, past.rulings
        if replayed_since is None:
            inputs, rulings = turn.inputs + inputs, (turn.rulings or {}) | rulings
            replayed_since = None if turn.rulings is None else turn.since
        if turn.unworld:
            past.world.apply(turn.unworld)
        game = merge(past.game, turn.undo)
        past = Past(game, past.world, turn.pages[0], turn.parent, inputs, rulings)
        if turn.parent == replayed_since:
            replayed_since = None
        if replayed_since is None and upgraded_game(game).get("actions", 0) < action:
            return past
    raise Refusal("That is from before the history that this campaign has kept.")


def with_bearing(past: Past, game: Game) -> Past:
    """Spell out a bearing that was taken by default, since the default may have changed since."""
    asked = [n for n, one in enumerate(past.inputs) if _BEARING in dict(one.answers)]
    if not asked or (game.pending and _BEARING in game.pending.answers):
        return past
    inputs, last = list(past.inputs), asked[-1]
    if last > 0 and inputs[last].answers == ((_BEARING, ""),):
        inputs[last] = replace(inputs[last], answers=((_BEARING, game.party.bearing),))
    return past._replace(inputs=tuple(inputs))


def rule(driver: Driver, past: Past, entry: Entry, answer: str, salt: int) -> Past:
    """Play `past` again with a roll changed. `salt` makes each reroll differ from the last."""
    assert entry.roll
    roll, solo = entry.roll, driver.play.campaign.solo
    text = f"The GM {'overrules' if answer else 'rerolls'} {entry.text}, which was {roll.total}."
    line = Input(_RULED, (("public" if solo and entry.public else "secret", text),))
    rulings = past.rulings | {roll.id: answer or f"{REROLL} {salt}"}
    past = _replay(driver, past._replace(inputs=(*past.inputs, line), rulings=rulings), roll.id)
    if not _has_rolled(driver, roll.id):
        raise Refusal("The campaign has changed since that roll, so it cannot be made again. Undo.")
    return past


def call_off(driver: Driver, past: Past) -> Past:
    """Play again only what was no part of the action."""
    asides = tuple(one for one in past.inputs if one.action in (*AT_ANY_TIME, _RULED))
    return _replay(driver, past._replace(inputs=asides), "")


def _replay(driver: Driver, past: Past, ruled: str) -> Past:
    """Give the same answers while the same questions come. The inputs that were used are kept."""
    driver.strict, used, held = False, [], False
    driver.play.game.rulings |= past.rulings
    for input in past.inputs:
        held = held or (input.action == CONTINUE and _must_hold(driver, input, ruled))
        if input.action == _RULED:
            [(who, text)] = input.answers
            driver.remark(text, public=who == "public")
        elif input.action in AT_ANY_TIME or not held:
            driver.apply(input)
        else:
            continue
        used.append(input)
    return past._replace(inputs=tuple(used))


def _must_hold(driver: Driver, input: Input, ruled: str) -> bool:
    """The question is not the one that was answered, or is a card that the ruling may change."""
    if (paused := driver.paused()) is None:
        return True
    keys = [fold(key).removeprefix(EDGE) for key, _ in input.answers]
    if keys and fold(paused.prompt.key) not in keys:
        return True
    return paused.prompt.card is not None and _has_rolled(driver, ruled)


def _has_rolled(driver: Driver, id: str) -> bool:
    paused = driver.paused()
    return any(
        e.roll and e.roll.id == id for e in (paused.scene if paused else driver.play).entries
    )
