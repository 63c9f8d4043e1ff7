"""The oracle, whose twists are tied to what the party knows."""

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.text import fold, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.rumours import leads

LIKELIHOODS = {"certain": 90, "likely": 70, "even": 50, "unlikely": 30, "remote": 10}


def consult(play: Play, question: str, odds: str = "even", secret: bool = False) -> str:
    """Answer a yes-or-no question, and log it. A d100 up to the likelihood is yes.

    The outer fifth of each answer's range adds "and", the inner fifth "but", and doubles a twist.
    """
    chance = LIKELIHOODS[odds]
    total = play.roll("oracle", f"Oracle, {odds}", parse_dice("d100"), secret=secret).total
    yes = total <= chance
    depth = (chance - total) / chance if yes else (total - chance - 1) / (100 - chance)
    answer = "Yes" if yes else "No"
    if depth >= 0.8:
        answer += ", and..."
    else:
        answer += ", but..." if depth < 0.2 else "."
    if total % 11 == 0:
        twist = play.roller("twist").roll("oracle twist").text
        answer += f" A twist: {twist} {_tie_in(play)}".rstrip()
    play.log(play.entry("oracle", answer, not secret, question, ""))
    return answer


def _tie_in(play: Play) -> str:
    """Give a sentence on an open thread, an acquaintance or a faction that has been heard of."""
    held = leads(play).values()
    heard = fold(" ".join(one.text for one in held))
    factions = map(mid_sentence, play.true_map.situation.factions)
    known = {
        "thread": [one.name or one.about for one in held if not one.done],
        "person": list(play.world.party_people),
        "faction": [name for name in factions if fold(name) in heard],
    }
    if not (kinds := [kind for kind, names in known.items() if any(names)]):
        return ""
    stream = play.stream("tie")
    kind = stream.choice(kinds)
    subject = stream.choice([name for name in known[kind] if name])
    return play.roller("tie", subject=subject).roll(f"oracle twist {kind}").text
