"""The death of a party, and its successors."""

from collections.abc import Callable
from itertools import cycle
from typing import cast

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, listing, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Step
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common.movement import place_party
from hexcrawl_tui.game.rules.common.party import rejoin_here
from hexcrawl_tui.game.rules.common.rule_set import READY_PARTY
from hexcrawl_tui.game.rules.common.rumours import leads
from hexcrawl_tui.game.rules.common.solo.heroes import PRONOUNS
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.specs import Pronouns


def _ending(play: Play) -> Outcome:
    """Go on with those who were left behind or, if there are none, tell of the party's end."""
    party = play.party
    party.plan = None
    if hex := next(filter(None, (play.member(one).left_at for one in play.living)), None):
        party.lost, party.rations = False, 0
        play.tell("Nobody comes back. The story goes on with those who were left behind.", "event")
        place_party(play, hex, hex)
        rejoin_here(play)
        return Outcome("those left behind go on")
    found = sum(len(known.found) for known in play.world.party_exploration.values())
    fallen = listing(one.name for one in party.recruits or play.characters.values())
    text = (
        f"On day {play.game.day} the road ends for {fallen}. The map, with "
        f"{count(found, 'place')} on it, will come into other hands."
    )
    play.show_card(Card("The end of the road", text))
    play.tell(text, "event", title="The end of the road")
    return Outcome("the party is dead")


def _new_party_text(play: Play, names: list[str]) -> str:
    if not (play.campaign.solo and len(names) == 1):
        return f"A new party sets out: {listing(names)}."
    threads = [one.name for one in leads(play).values() if one.name and not one.done]
    unfinished = f", and what was left undone: {listing(threads)}" if threads else ""
    return f"{names[0]} inherits the map{unfinished}."


def recruit(arrive: Callable[[Play], None], play: Play) -> Outcome:
    """Start newcomers from the campaign's first hex, with the old party's skills and map."""
    if play.living:
        raise Refusal("A new party sets out only when nobody of the old one is alive.")
    party, campaign = play.party, play.campaign
    sheets = campaign.spec.party or READY_PARTY
    names = [name.strip() for name in (play.given("names") or "").split(",") if name.strip()]
    rolled = (play.roller("name").roll("person name").text for _ in range(20 * len(sheets)))
    while len(names) < len(sheets):
        names.append(next((name for name in rolled if name not in (*names, *play.characters)), ""))
    if "" in names or len(set(names) - campaign.party.keys()) < len(names):
        raise Refusal("Each newcomer needs a name that nobody else has had.")
    party.recruits = tuple(
        replace(sheet, name=name, absent=False) for name, sheet in zip(names, cycle(sheets))
    )
    if campaign.solo and len(names) == 1:
        said = play.given("pronouns") or play.stream("pronouns").choice(PRONOUNS)
        pronouns = cast("Pronouns", pick(said, PRONOUNS, "pronouns"))
        party.recruits = (replace(party.recruits[0], pronouns=pronouns),)
    party.members = {name: one for name, one in party.members.items() if name in campaign.party}
    party.rations = max(campaign.spec.start.rations, play.house.buy_days * len(names))
    if party.coin is not None:  # They inherit the purse, topped up to what the first party had.
        party.coin = max(party.coin, campaign.spec.start.coin or 0)
    party.conditions, party.opened = {}, {}
    party.lost, party.supplies, party.trail, party.believed_trail = False, {}, [], []
    play.game.state = play.state = type(play.state)()
    play.tell(_new_party_text(play, names), "event")
    place_party(play, campaign.start, campaign.start)
    arrive(play)
    return Outcome(listing(names))


ENDING = Step("ending", "The end", _ending)
