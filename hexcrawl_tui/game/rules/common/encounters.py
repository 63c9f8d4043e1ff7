"""An encounter's card, and what the log says of it."""

from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import fold, sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.world.game import Encounter, Outcome

_VERDICTS = {"on": "go on", "reroll": "reroll", "ignore": "ignore"}


def present(play: Play, kind: str, row: Row, stealth: int | None) -> Outcome | None:
    """Put an encounter to the GM, and log it if it is kept. Gives `None` if it is rerolled."""
    text = row.text or row.name
    if row.quiet:
        play.game.encounter = Encounter(text, "nothing")
        if text:
            play.tell(text)
        return Outcome("nothing")
    unseen = stealth is not None and row.perception is not None and stealth > row.perception
    facts, numbers = _circumstances(play, row, stealth, unseen)
    note = "\n".join(filter(None, (numbers, row.note)))
    verdict = play.show_card(Card(row.name or "Encounter", text, facts, note), "keep", _VERDICTS)
    if verdict == "on":
        play.game.encounter = Encounter(text, kind, unseen)
        known = len(facts) if play.campaign.solo else unseen  # A solo player read the card.
        gm = " ".join(filter(None, (*facts[known:], numbers, row.note)))
        told = " ".join((sentence(text), *facts[:known])) if known else text
        play.tell(told, "encounter", title=row.name if row.text else "", gm=gm)
        return Outcome((row.name or text) + ", seen first" * unseen)
    play.tell_gm(f"The GM {verdict}s this: {text}", "ruling")
    return Outcome("ignored", "nothing") if verdict == "ignore" else None


def _circumstances(
    play: Play, row: Row, stealth: int | None, unseen: bool
) -> tuple[tuple[str, ...], str]:
    """Who saw whom, how they take it and how far off they are; and the numbers behind that."""
    if row.perception is None:
        return (), ""
    reaction, distance = _reaction(play, row), _rolled(play, "distance")
    sighting = "The party sees them first, unseen." if unseen else "Each side sees the other."
    against = "" if stealth is None else f" against Stealth {stealth}"
    facts = sighting, reaction and f"Reaction: {reaction.rstrip('.')}.", f"Distance: {distance}."
    return tuple(filter(None, facts)), f"Passive Perception {row.perception}{against}."


def _reaction(play: Play, row: Row) -> str:
    """The row's own if it has one, and nothing if it wants none."""
    if row.reaction is True:
        return _rolled(play, "reaction")
    return "" if row.reaction is False or fold(row.reaction) == "none" else row.reaction


def _rolled(play: Play, table: str) -> str:
    return play.roll_table(table, play.campaign.tables[table], minor=True).text
