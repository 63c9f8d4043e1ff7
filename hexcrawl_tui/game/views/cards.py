"""The cards that a display for the players keeps in sight."""

from itertools import islice, takewhile

from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.views.view import View

_TITLES = {
    "encounter": "Encounter",
    "discovery": "A new place",
    "event": "Event",
    "rumour": "Rumour",
}
_SEARCHED = 300  # entries of the log


def current_cards(view: View) -> list[Card]:
    """Give the card at the prompt, or else those last told in one hex, today or yesterday.

    Players with a GM get a card once it is kept, as until then the GM may reroll or ignore it.
    """
    if card := view.prompt.card:
        return [card]
    recent = (one for one in islice(view.log(), _SEARCHED) if one.day >= view.day - 1)
    told = [one for one in recent if one.kind in _TITLES]
    together = takewhile(lambda one: (one.day, one.at) == (told[0].day, told[0].at), told)
    return [Card(one.title or _TITLES[one.kind], one.text) for one in together][::-1]
