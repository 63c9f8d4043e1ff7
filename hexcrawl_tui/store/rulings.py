"""Changes a roll that has been made, by winding its action back and playing it again."""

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
_RULED = "ruled"  # a stand-in input that logs a ruling, so that later replays log it too


class Past(NamedTuple):
    """The saved game before an action began, and the inputs and rulings since."""

    game: Data
    world: World
    page: int  # the id of the journal's last record then
    turn: int  # and of the history's
    inputs: tuple[Input, ...]
    rulings: dict[str, str]  # by the id of the roll


def changeable_rolls(log: Iterable[Entry], game: Game) -> list[Entry]:
    """List the rolls of the last action. The party's ending does not count as one."""
    last = game.actions - 1 if game.action == ENDING else game.actions
    rolls = []
    for entry in islice(log, MAX_ENTRIES_BACK):
        if entry.kind == "fight":  # It may follow from any roll before it.
            break
        if entry.roll and (action := action_of(entry.roll.id)) > 0:
            if action < last:
                break
            rolls.append(entry)
    return rolls


def present(save: Save) -> Past:
    header = save.header
    return Past(header.game, save.world.copy(), header.page, header.turn, (), {})


def wind_back(save: Save, action: int) -> Past:
    """Undo, on a copy, to just before the action of this number began."""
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


def change_roll(driver: Driver, past: Past, entry: Entry, answer: str, salt: int) -> Past:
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
    """Replay only the inputs that were no part of the action."""
    free_actions = tuple(one for one in past.inputs if one.action in (*AT_ANY_TIME, _RULED))
    return _replay(driver, past._replace(inputs=free_actions), "")


def _replay(driver: Driver, past: Past, ruled: str) -> Past:
    """Give the same answers while the same questions come. Returns only the inputs used."""
    driver.strict, used, stopped = False, [], False
    driver.play.game.rulings |= past.rulings
    for input in past.inputs:
        stopped = stopped or (input.action == CONTINUE and _must_stop(driver, input, ruled))
        if input.action == _RULED:
            [(who, text)] = input.answers
            driver.log_ruling(text, public=who == "public")
        elif input.action in AT_ANY_TIME or not stopped:
            driver.apply(input)
        else:
            continue
        used.append(input)
    return past._replace(inputs=tuple(used))


def _must_stop(driver: Driver, input: Input, ruled: str) -> bool:
    """Whether the question is not the one answered before, or is a card that may have changed."""
    if (paused := driver.paused()) is None:
        return True
    keys = [fold(key).removeprefix(EDGE) for key, _ in input.answers]
    if keys and fold(paused.prompt.key) not in keys:
        return True
    return paused.prompt.card is not None and _has_rolled(driver, ruled)


def _has_rolled(driver: Driver, id: str) -> bool:
    scene = paused.scene if (paused := driver.paused()) else driver.play
    return any(entry.roll and entry.roll.id == id for entry in scene.entries)
