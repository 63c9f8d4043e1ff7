"""Ties an oracle's twist to something that the party knows of."""

from hexcrawl_tui.basics.text import fold, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.rumours import leads


def tie_in(play: Play) -> str:
    """Give a sentence on an open thread, an acquaintance or a faction that has been heard of."""
    held = leads(play).values()
    heard = fold(" ".join(one.text for one in held))
    factions = map(mid_sentence, play.true_map.situation.factions)
    known = {
        "thread": [one.name or one.about for one in held if not one.done],
        "person": [name for name, _ in play.world.party_people.items()],
        "faction": [name for name in factions if fold(name) in heard],
    }
    if not (kinds := [kind for kind, names in known.items() if any(names)]):
        return ""
    stream = play.stream("tie")
    kind = stream.choice(kinds)
    subject = stream.choice([name for name in known[kind] if name])
    return play.roller("tie", subject=subject).roll(f"oracle twist {kind}").text
