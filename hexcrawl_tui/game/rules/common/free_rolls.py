"""Dice, tables and the oracle, which can be rolled at any moment."""

from hexcrawl_tui.basics.dice import is_dice, parse_dice, parse_labelled
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import one_line, parse_bool, parse_int, pick
from hexcrawl_tui.game.engine.play import Play, dice_within
from hexcrawl_tui.game.engine.prompts import Throw
from hexcrawl_tui.world.journal import Entry

LIKELIHOODS = {"certain": 90, "likely": 70, "even": 50, "unlikely": 30, "remote": 10}


def is_public(play: Play) -> bool:
    """What the GM writes or rolls is theirs alone unless they say so. Solo, nothing is."""
    said = play.given("public")
    return parse_bool(said, "public") if said else play.campaign.solo


def roll(play: Play) -> None:
    """Free dice, or any table, with a label, a modifier or other dice."""
    dice, name, secret = play.given("dice"), play.given("table"), not is_public(play)
    modifier = parse_int(play.given("modifier") or "0", "modifier", -1_000_000)
    if dice and not name and not is_dice(dice) and play.campaign.tables.get(dice):
        dice, name = None, dice
    table = play.campaign.tables[name] if name else None
    thrown, label = (table.dice, "") if table and not dice else parse_labelled(dice or "d20")
    label = one_line(f"{label} {play.given('label') or ''}")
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
        Entry(
            game.day,
            "oracle",
            row.text,
            play.party.at,
            play.party.believed,
            not secret,
            row.name,
            row.note,
        )
    )


def oracle(play: Play) -> None:
    """A d100 under the likelihood is yes. The outer fifths add "and", the inner "but", and
    doubles a twist."""
    question = (play.given("question") or "").strip()
    odds = pick(play.given("likelihood") or play.given("odds") or "even", LIKELIHOODS, "likelihood")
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
    play.log(
        Entry(game.day, "oracle", answer, play.party.at, play.party.believed, not secret, question)
    )


def inspire(play: Play) -> None:
    words = play.roller("prompt").roll("prompt").text
    (play.tell if is_public(play) else play.tell_gm)(words, "oracle", title="Inspiration")
