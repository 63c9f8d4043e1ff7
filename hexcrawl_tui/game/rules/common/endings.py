"""The death of a party, and its successors."""

from collections.abc import Callable

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Step
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common.movement import place
from hexcrawl_tui.game.rules.common.party import rejoin
from hexcrawl_tui.game.rules.common.rule_set import READY_PARTY
from hexcrawl_tui.world.game import Outcome


def _ending(play: Play) -> Outcome:
    """Nobody is left on the road. If anyone was left behind, the story goes on with them."""
    game, game.party.plan = play.game, None
    if waiting := [one for one in play.living if play.member(one).left_at]:
        hex = play.member(waiting[0]).left_at or game.party.at
        game.party.lost, game.party.rations = False, 0
        play.tell("Nobody comes back. The story goes on with those who were left behind.", "event")
        place(play, hex, hex)
        rejoin(play, [one for one in waiting if play.member(one).left_at == hex])
        return Outcome("those left behind go on")
    found = sum(len(known.found) for _, known in play.world.party_exploration.items())
    fallen = listing(one.name for one in game.party.recruits or play.characters.values())
    text = (
        f"On day {game.day} the road ends for {fallen}. Their map, with "
        f"{count(found, 'place')} on it, will come into other hands."
    )
    play.show_card(Card("The end of the road", text))
    play.tell(text, "event", title="The end of the road")
    return Outcome("the party is dead")


def recruiting(arrive: Callable[[Play], None]) -> Step:
    def recruit(play: Play) -> Outcome:
        """Newcomers with the old party's skills and map set out from the start."""
        if play.living:
            raise Refusal("A new party sets out only when nobody of the old one is alive.")
        game, sheets = play.game, play.campaign.spec.party or READY_PARTY
        names = [name.strip() for name in (play.given("names") or "").split(",") if name.strip()]
        rolled = (play.roller("name").roll("person name").text for _ in range(20 * len(sheets)))
        while len(names) < len(sheets):
            names.append(
                next((name for name in rolled if name not in (*names, *play.characters)), "")
            )
        if len({*names, *play.campaign.party, ""}) <= len(names) + len(play.campaign.party):
            raise Refusal("Each newcomer needs a name that nobody else has had.")
        play.party.recruits = tuple(
            replace(sheets[number % len(sheets)], name=name, absent=False)
            for number, name in enumerate(names)
        )
        play.party.members = {
            name: one for name, one in play.party.members.items() if name in play.campaign.party
        }
        play.party.rations = max(play.campaign.spec.start.rations, play.house.buy_days * len(names))
        play.party.lost, play.party.supplies, play.party.trail, play.party.believed_trail = (
            False,
            {},
            [],
            [],
        )
        game.state = play.state = type(game.state)()
        play.tell(f"A new party sets out: {listing(names)}.", "event")
        place(play, play.campaign.start, play.campaign.start)
        arrive(play)
        return Outcome(listing(names))

    return Step("recruit", "A new party", recruit)


ENDING = Step("ending", "The end", _ending)
