"""Rolls the approach that a solo player chose, and makes what comes of it happen."""

from collections.abc import Callable
from typing import NamedTuple

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.text import count, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Attempt, Card
from hexcrawl_tui.game.rules.common import creatures
from hexcrawl_tui.game.rules.common.belongings import award
from hexcrawl_tui.game.rules.common.discovery import FEATURE, defenders, unfound
from hexcrawl_tui.game.rules.common.events import BAND
from hexcrawl_tui.game.rules.common.fights.starting import add_foes
from hexcrawl_tui.game.rules.common.insides import PART
from hexcrawl_tui.game.rules.common.moving_world.developments import overcome
from hexcrawl_tui.game.rules.common.moving_world.people import change_opinion
from hexcrawl_tui.game.rules.common.party import heal, hit_points, recover, skill_name, wound
from hexcrawl_tui.game.rules.common.rumours import ASK, hear_rumour, open_leads
from hexcrawl_tui.game.rules.common.searching import SIGNS, narrow_search
from hexcrawl_tui.game.rules.common.solo.approaches import OWN, PRICE, best_try, solo_rules
from hexcrawl_tui.game.rules.common.solo.choices import (
    encounter_attempt,
    offer_approaches,
    places_on,
    thread_hints,
)
from hexcrawl_tui.game.rules.common.solo.notes import without_rulings
from hexcrawl_tui.game.rules.common.treasure import (
    come_upon,
    earned_here,
    give,
    on_offer,
    take_loot,
    take_spoils,
)
from hexcrawl_tui.world.game import Encounter, Fight, Happening, Loot
from hexcrawl_tui.world.specs import Character, Feature

WOUND, MENDING, FOOD = parse_dice("1d6"), parse_dice("1d6"), 2  # the last in days
THANKS = parse_dice("2d4")  # gold
MOST_LEADS = 6  # that are open, beyond which talk brings no more
_RESULTS = {"won": "it went well", "lost": "it went badly", "neither": "nothing came of it"}


class Deed(NamedTuple):
    """An attempt, with who made it."""

    play: Play
    attempt: Attempt
    who: Character

    @property
    def met(self) -> Encounter:
        return self.attempt.card.encounter or Encounter("", "")


def settle_attempts(play: Play) -> None:
    """Roll each approach that has been chosen. One can lead to a card with more."""
    while play.attempts and not play.game.fight:
        _settle(play, *play.attempts.pop(0))
    play.attempts.clear()
    if play.is_live and play.travellers and not play.game.fight:
        _collect_loot(play)


def _collect_loot(play: Play) -> None:
    """Take what has been earned here, such as the hoard of a place that is now cleared."""
    first = len(play.entries)
    for loot in earned_here(play):
        take_loot(play, loot)
    if gains := [one.text for one in play.entries[first:] if one.public]:
        play.show_card(Card("Spoils", "\n".join(gains)), "outcome")


def _settle(play: Play, name: str, attempt: Attempt) -> None:
    approach, who, won = solo_rules().approaches[name], play.travellers[0], True
    if name == OWN:
        result = play.choose(
            "result", "How did it go?", list(_RESULTS), "neither", lambda one: (_RESULTS[one], "")
        )
        if result == "neither":
            return
        won = result == "won"
    elif approach.skill:
        who, throw = best_try(play, name, attempt.ways[name])
        won = play.roll("try", f"{who.name}, {skill_name(approach.skill)}", throw).passed
    deed, first = Deed(play, attempt, who), len(play.entries)
    effects = (*approach.always, *(approach.wins if won else approach.costs))
    if table := play.campaign.tables.get(f"solo {name} {'won' if won else 'lost'}"):
        play.narrate(play.roller("outcome", hero=who.name).roll(table).text)
    _settle_stake(deed, is_kept=won or "reward" in effects)
    for effect in effects:
        if effect in RESULTS:
            RESULTS[effect](deed)
    if won and approach.skill:
        award(play, approach.experience)
    if told := play.told_since(first):
        story = "\n".join(one.text for one in told if one.kind != "step")
        facts = tuple(one.text for one in told if one.kind == "step")
        play.show_card(Card(attempt.card.title, story, facts), "outcome")
    for effect in effects:
        if effect in SEQUELS and hit_points(play, who) != 0:
            SEQUELS[effect](deed)


def _settle_stake(deed: Deed, is_kept: bool) -> None:
    """Be given an encounter's gift, or else lose all that it had on offer."""
    play, loot = deed.play, deed.met.loot
    if loot is None or loot.carried:
        return
    if is_kept and loot.outright:
        come_upon(play, loot)
    elif not is_kept and loot == play.party.within_reach:
        play.party.within_reach = None


def _open_note(deed: Deed) -> None:
    """Tell the note of what is on the card. A hex's own waits until nothing in it is unfound."""
    play, attempt, at = deed.play, deed.attempt, deed.play.party.at
    notes = [attempt.note]
    if attempt.place:
        notes = [one.note for one in places_on(play, attempt.card)]
        if not (play.in_settlement or unfound(play, "landmark", "hidden", "secret")):
            notes.append(play.key_here.note)
    if attempt.place or attempt.subject in play.true_map.situation.people:
        names = attempt.card.places if attempt.place else [attempt.subject]
        examined = dict.fromkeys((*play.exploration(at).examined, *names))
        play.update_exploration(at, examined=tuple(examined))
    notes = [told for one in notes if (told := without_rulings(one))]
    for note in notes or (["It is no more than it seems."] if attempt.place else []):
        play.narrate(note)


def _reward(deed: Deed) -> None:
    """Take what there is to be had and nobody guards."""
    play, offers = deed.play, on_offer(deed.play)
    if deed.attempt.place:
        whens = {one.gives.when for one in places_on(play, deed.attempt.card) if one.gives}
        for loot in offers:
            if loot.when in whens and not loot.carried:
                take_loot(play, loot)
        return
    promised, waiting = deed.met.loot, (play.party.within_reach, *offers)
    if promised and promised in waiting and (promised.when or not deed.met.creature):
        take_loot(play, promised)


def _thanks(deed: Deed) -> None:
    """Be given a little gold by those who promised nothing."""
    play, loot = deed.play, deed.met.loot
    if play.party.coin is not None and not (loot and loot.when):
        give(play, Loot(coin=play.roll("loot", "Gold", THANKS, minor=True).total))


def _loot(deed: Deed) -> None:
    if not deed.met.creature:
        return
    take_spoils(deed.play)
    for loot in on_offer(deed.play):
        if loot.carried:
            take_loot(deed.play, loot)


def _clue(deed: Deed) -> None:
    if deed.attempt.ways.keys() & {SIGNS, ASK}:
        narrow_search(deed.play, deed.attempt.subject)


def _hurt(deed: Deed) -> None:
    play, who = deed.play, deed.who
    if who.hp is None:
        _drop(deed)
        return
    damage = play.roll("damage", "Wound", WOUND, minor=True).total
    play.tell(f"{who.name} takes {damage}, and has {wound(play, who, damage)} of {who.hp} hp.")


def _mend(deed: Deed) -> None:
    play, who = deed.play, deed.who
    recover(play, [who], resting=False)
    if hit_points(play, who) != who.hp:
        now = heal(play, who, play.roll("mending", "Mending", MENDING, minor=True).total)
        play.tell(f"{who.name} is back to {now} of {who.hp} hp.")


def _drop(deed: Deed) -> None:
    """Lose a ration or, with none to lose, a little gold."""
    play, party = deed.play, deed.play.party
    if party.rations and play.house.has_rations:
        party.rations -= 1
        play.tell(f"Lost: a ration, which leaves {count(party.rations, 'ration')}.")
    else:
        _pay(deed)


def _pay(deed: Deed) -> None:
    party = deed.play.party
    if party.coin:
        party.coin -= (paid := min(PRICE, party.coin))
        deed.play.tell(f"It costs {paid} gold.")


def _change_opinion(deed: Deed, by: int, why: str) -> None:
    """Move the opinion of whoever leads a band, lives at a feature or is spoken to."""
    play, met = deed.play, deed.met
    band = play.true_map.situation.bands.get(met.title) if met.kind == BAND else None
    hosts = (one.person for one in play.key_here.features if one.name == met.title)
    change_opinion(play, band.leader if band else next(hosts, deed.attempt.subject), by, why)


def _get_past(deed: Deed, kinds: tuple[str, ...]) -> None:
    if deed.met.creature and deed.met.kind in kinds and not deed.attempt.place:
        overcome(deed.play, deed.met, by_force=False)


def _rumour(deed: Deed) -> None:
    if len(open_leads(deed.play)) < MOST_LEADS:
        hear_rumour(deed.play, invent=True)


def _fight(deed: Deed) -> None:
    deed.play.game.fight = Fight()
    add_foes(deed.play, deed.met)


def _provoke(deed: Deed) -> None:
    if deed.attempt.hostile and deed.met.creature:
        _fight(deed)
    else:
        _drop(deed)


def _occupants(deed: Deed) -> None:
    play = deed.play
    cleared = play.true_map.state(play.party.at).cleared
    places = places_on(play, deed.attempt.card) if deed.attempt.place else []
    # Those who hold a place with an inside are met in its parts.
    held = (one for one in places if one.creature and not one.parts and one.name not in cleared)
    if feature := next(held, None):
        confront(play, feature)


def confront(play: Play, feature: Feature) -> None:
    """Show the card of those who hold a place."""
    if (kind := creatures.look_up(play, feature.creature)) is None:
        return
    met = defenders(play, feature)
    table = play.campaign.tables[creatures.reaction_table(play, kind)]
    reaction = play.roll_table("reaction", table, minor=True).text.rstrip(".")
    host = play.true_map.situation.people.get(feature.person)
    bestiary = play.campaign.bestiary
    who = feature.person if host and met.number == 1 else creatures.headcount(bestiary, met)
    text = f"At {mid_sentence(feature.name)}: {who}."
    facts = (f"Reaction: {reaction}.", *thread_hints(play, [feature]))
    card = Card(feature.name, text, facts, encounter=met, figures=creatures.figures(bestiary, met))
    attempt = encounter_attempt(play, card, host.note if host else "", reaction, can_pass=False)
    offer_approaches(play, attempt, "keep")
    play.game.encounter = met
    play.tell(text, "encounter")
    creatures.remember_meeting(play, met, kind, reaction)


# Effects that the outcome's card tells of.
RESULTS: dict[str, Callable[[Deed], None]] = {
    "note": _open_note,
    "reward": _reward,
    "thanks": _thanks,
    "hurt": _hurt,
    "mend": _mend,
    "drop": _drop,
    "pay": _pay,
    "food": lambda deed: give(deed.play, Loot(days=FOOD)),
    "befriend": lambda deed: _change_opinion(deed, 1, "A fair meeting"),
    "offend": lambda deed: _change_opinion(deed, -1, "Hard words"),
}
# Effects that follow it, and may have cards of their own.
SEQUELS: dict[str, Callable[[Deed], None]] = {
    "settle": lambda deed: _get_past(deed, (FEATURE, PART)),
    "pass": lambda deed: _get_past(deed, (PART,)),
    "rumour": _rumour,
    "clue": _clue,
    "loot": _loot,
    "fight": _fight,
    "provoke": _provoke,
    "occupants": _occupants,
    "enter": lambda deed: deed.play.report(Happening.GOING_IN),
}
