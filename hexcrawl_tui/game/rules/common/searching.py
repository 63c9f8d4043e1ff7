"""Searches for what a rumour or a thread tells of."""

from collections.abc import Callable
from itertools import chain

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import COMPASS, Hex, hex_at, position
from hexcrawl_tui.basics.text import count, find, fold, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import P, Step
from hexcrawl_tui.game.engine.prompts import Attempt, Card, Throw
from hexcrawl_tui.game.engine.summaries import add_to_history
from hexcrawl_tui.game.rules.common.discovery import show_features, unfound
from hexcrawl_tui.game.rules.common.rumours import (
    PROVED_FALSE,
    open_leads,
    subject_here,
    update_leads,
)
from hexcrawl_tui.game.rules.common.solo.choices import offer_approaches
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import Lead
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.stock import block_hexes

SIGNS = "signs"  # what a solo player can try after a miss
BONUS_PER_SEARCH, MOST_BONUSES = 3, 3  # to that, for the searches before
DECOYS = 2  # wrong hexes in a first clue
SEARCH_RULE = "A d6 finds a rumoured secret, if it is in this hex."


def choose_lead(play: Play, question: str, trails: bool = False) -> Lead:
    """Ask which of the open leads to follow."""
    if not (known := open_leads(play, trails)):
        what = "trail to follow" if trails else "rumour to look into. Settlements have them"
        raise Refusal(f"The party knows of no {what}.")

    def describe(about: str) -> tuple[str, str]:
        times = known[about].searched.count(play.party.believed)
        return about, f"searched here {count(times, 'time')}" if times else ""

    return known[play.choose("for", question, list(known), subject_here(play, known), describe)]


def search(play: Play) -> Outcome:
    """Search this hex for a rumour's subject. To players, a miss reads just like an absence."""
    lead = choose_lead(play, "Search for what?")
    throw = Throw(parse_dice("d6"), dc=play.house.search, blind=True)
    name = mid_sentence(lead.about)
    passed = play.roll("search", f"Search for {name}", throw).passed
    here = [one for one in play.key_here.features if fold(one.name) == fold(lead.about)]
    searched = (*lead.searched, play.party.believed)
    update_leads(play, replace(lead, searched=searched, done=passed and bool(here)))
    if passed and here:
        show_features(play, [one for one in unfound(play, here[0].kind) if one in here])
        return Outcome(f"found {lead.about}")
    play.tell(text := f"The search finds no sign of {name}.")
    if play.campaign.solo and play.is_asked(SIGNS):
        easier = BONUS_PER_SEARCH * min(len(lead.searched), MOST_BONUSES)
        card = Card(lead.about, text, (*lead.clues[-1:], "Each search makes the signs plainer."))
        offer_approaches(play, Attempt(card, {SIGNS: -easier}, subject=lead.about), SIGNS)
    return Outcome("missed it" if here else "it is not here", "no sign")


def whereabouts(scene: Scene, lead: Lead) -> Hex | None:
    """Find where a trail ends or a rumour's subject lies. A false rumour's lies nowhere."""
    if lead.quarry:
        return lead.quarry
    wanted = fold(lead.about)
    changed = (hex for hex, one in scene.world.hex_states.items() if one.secret or one.changes)
    written = (*changed, *scene.campaign.keys, *scene.world.keys)
    # A block's rumours come into play together, and its hexes only one at a time.
    blocks = list(scene.world.situations) if scene.campaign.stocked else []
    keys = chain(
        ((hex, scene.true_map.written_key(hex)) for hex in written),
        ((hex, scene.true_map.key(hex)) for block in blocks for hex in block_hexes(Hex(block))),
    )
    holding = (hex for hex, key in keys for one in key.features if fold(one.name) == wanted)
    return next(holding, None)


def narrow_search(play: Play, about: str) -> None:
    """Find a lead's subject if it is here. If not, leave three hexes to search, and then one."""
    lead, at, name = open_leads(play)[about], play.party.at, mid_sentence(about)
    here = [one for one in unfound(play, "landmark", "hidden", "secret") if find(about, [one.name])]
    if here:
        update_leads(play, replace(lead, done=True))
        show_features(play, here)
        return
    if (hex := whereabouts(play, lead)) is None:
        text = f"Every sign of {name} comes to nothing. There is no such thing."
        update_leads(play, replace(lead, done=True, clues=(*lead.clues, PROVED_FALSE)))
    else:
        around = [
            one for one in play.layout.neighbours(hex) if one != at and play.true_map.is_land(one)
        ]
        decoys = [] if lead.left or lead.hex else play.stream("decoys").shuffled(around)[:DECOYS]
        left = tuple(sorted(_as_believed(play, one) for one in (hex, *decoys)))
        clue = f"It is in {' or '.join(map(play.label, left))}."
        way = COMPASS[play.layout.bearing(at, hex)]
        text = f"The signs of {name} lead {way}. {clue}"
        clues = tuple(dict.fromkeys((*lead.clues, clue)))
        update_leads(play, replace(lead, clues=clues, left=left))
        for one in left:
            reminder = Entry(play.game.day, "event", f"Search here for {name}", one, one, True)
            add_to_history(play.world, reminder)
    play.show_card(Card(about, text))
    play.narrate(text)


def _as_believed(scene: Scene, hex: Hex) -> Hex:
    """Give where a true hex lies on the map of a party that may be astray."""
    layout, party = scene.layout, scene.party
    axial = (layout.to_axial(*position(one)) for one in (hex, party.at, party.believed))
    q, r = (there - here + believed for there, here, believed in zip(*axial, strict=True))
    return hex_at(*layout.from_axial(q, r))


def whole_day_search(day_begun: Callable[[P], object]) -> Step[P]:
    """Make the step of a search that takes all day."""

    def run(play: P) -> Outcome:
        if day_begun(play):
            raise Refusal("A search takes a whole day, and this one has begun. Rest first.")
        return search(play)

    return Step("search", "Search", run, SEARCH_RULE)
