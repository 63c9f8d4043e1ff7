"""Searches for what a rumour or a thread tells of."""

from collections.abc import Callable

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, fold, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import P, Step
from hexcrawl_tui.game.engine.prompts import Throw
from hexcrawl_tui.game.rules.common.discovery import show_features, unfound
from hexcrawl_tui.game.rules.common.rumours import open_leads, update_leads
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.records import Lead

SEARCH_RULE = "A d6 finds a rumoured secret, if it is in this hex."


def choose_lead(play: Play, question: str, trails: bool = False) -> Lead:
    """Ask which of the open leads to follow."""
    if not (known := open_leads(play, trails)):
        what = "trail to follow" if trails else "rumour to look into. Settlements have them"
        raise Refusal(f"The party knows of no {what}.")

    def describe(about: str) -> tuple[str, str]:
        times = known[about].searched.count(play.party.believed)
        return about, f"searched here {count(times, 'time')}" if times else ""

    return known[play.choose("for", question, list(known), "", describe)]


def search(play: Play) -> Outcome:
    """Search this hex for a rumour's subject. To players, a miss reads just like an absence."""
    lead = choose_lead(play, "Search for what?")
    throw = Throw(parse_dice("d6"), dc=play.house.search, blind=True)
    name = mid_sentence(lead.about)
    passed = play.roll("search", f"Search for {name}", throw).passed
    features = play.true_map.written_key(play.party.at).features
    here = [one for one in features if fold(one.name) == fold(lead.about)]
    searched = (*lead.searched, play.party.believed)
    update_leads(play, replace(lead, searched=searched, done=passed and bool(here)))
    if passed and here:
        show_features(play, [one for one in unfound(play, here[0].kind) if one in here])
        return Outcome(f"found {lead.about}")
    play.tell(f"The search finds no sign of {name}.")
    return Outcome("missed it" if here else "it is not here", "no sign")


def whole_day_search(day_begun: Callable[[P], object]) -> Step[P]:
    """Make the step of a search that takes all day."""

    def run(play: P) -> Outcome:
        if day_begun(play):
            raise Refusal("A search takes a whole day, and this one has begun. Rest first.")
        return search(play)

    return Step("search", "Search", run, SEARCH_RULE)
