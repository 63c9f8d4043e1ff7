"""Dice, tables and the oracle, which can be rolled at any moment."""

from typing import Any

from hexcrawl_tui.dice import is_dice, parse_dice, parse_labelled
from hexcrawl_tui.engine.play import Play, dice_within
from hexcrawl_tui.engine.prompts import Throw
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.journal import Entry
from hexcrawl_tui.text import one_line, pick, truth, whole

AnyPlay = Play[Any, Any]
LIKELIHOODS = {"certain": 90, "likely": 70, "even": 50, "unlikely": 30, "remote": 10}


def is_public(play: AnyPlay) -> bool:
    """What the GM writes or rolls is theirs alone unless they say so. Solo, nothing is."""
    said = play.settled("public")
    return truth(said, "public") if said else play.campaign.solo


def roll(play: AnyPlay) -> None:
    """Free dice, or any table, with a label, a modifier or other dice."""
    dice, name, secret = play.settled("dice"), play.settled("table"), not is_public(play)
    modifier = whole(play.settled("modifier") or "0", "modifier", -1_000_000)
    if dice and not name and not is_dice(dice) and play.campaign.tables.get(dice):
        dice, name = None, dice
    table = play.campaign.tables[name] if name else None
    thrown, label = (table.dice, "") if table and not dice else parse_labelled(dice or "d20")
    label = one_line(f"{label} {play.settled('label') or ''}")
    throw = Throw(thrown, modifier)
    if table is None:
        play.roll("roll", label or "Roll", throw, secret=secret)
        return
    total = play.roll("roll", label or table.name, throw, secret=secret).total
    roller = play.roller("roll")
    row = roller.read(table, total)
    if roller.failure:
        raise Refusal(roller.failure)
    play.log_within(dice_within(roller, secret))
    play.log_faults(roller)
    game = play.game
    play.log(
        Entry(game.day, "oracle", row.text, game.at, game.believed, not secret, row.name, row.note)
    )


def oracle(play: AnyPlay) -> None:
    """A d100 under the likelihood is yes. The outer fifths add "and", the inner "but", and
    doubles a twist."""
    question = (play.settled("question") or "").strip()
    odds = pick(
        play.settled("likelihood") or play.settled("odds") or "even", LIKELIHOODS, "likelihood"
    )
    secret, chance = not is_public(play), LIKELIHOODS[odds]
    total = play.roll("oracle", f"Oracle, {odds}", parse_dice("d100"), secret=secret).total
    yes = total <= chance
    depth = (chance - total) / chance if yes else (total - chance - 1) / (100 - chance)
    answer = ("Yes" if yes else "No") + (
        ", and..." if depth >= 0.8 else ", but..." if depth < 0.2 else "."
    )
    if total % 11 == 0:
        answer += f" A twist: {play.roller('twist').roll('oracle twist').text}"
    game = play.game
    play.log(Entry(game.day, "oracle", answer, game.at, game.believed, not secret, question))


def inspire(play: AnyPlay) -> None:
    words = play.roller("prompt").roll("prompt").text
    (play.tell if is_public(play) else play.confide)(words, "oracle", title="Inspiration")
