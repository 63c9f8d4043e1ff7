"""Fits approaches to what is on a card, and shows them with their odds and stakes."""

from msgspec.structs import replace

from hexcrawl_tui.basics.text import capitalize, fold, join_parts, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Attempt, Card
from hexcrawl_tui.game.rules.common import creatures
from hexcrawl_tui.game.rules.common.party import is_wounded, skill_name
from hexcrawl_tui.game.rules.common.rumours import leads
from hexcrawl_tui.game.rules.common.solo.approaches import (
    FIGHT,
    INSIDE,
    MOOD_DC,
    OWN,
    PRICE,
    best_try,
    fight_odds,
    hardships,
    mood_of,
    solo_rules,
)
from hexcrawl_tui.game.rules.common.solo.oracle import consult
from hexcrawl_tui.game.rules.common.treasure import TAKE, is_guarded
from hexcrawl_tui.world.game import Encounter, Loot
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Feature

GO_ON = {"on": "go on"}
ORACLE = "oracle"
FAIR_CHANCE = 0.495  # shown as 50%, at which Enter tries something that could be left alone
SPARE_DAYS = 3  # of food, with less than which Enter stakes none
UNSEEN_DC = -4  # for getting away from those who have not seen the party
DC_PER_TIER = 2


def encounter_attempt(
    play: Play, card: Card, note: str, reaction: str = "", asks: bool = False, can_pass: bool = True
) -> Attempt:
    """Say what can be tried on the card of an encounter. `note` is what engaging may open."""
    met, mood = card.encounter or Encounter(card.text, ""), mood_of(reaction)
    wants_help = bool(met.loot and met.loot.when) and not asks  # An errand is taken up instead.
    if not (met.creature and play.campaign.solo):
        talk = {"talk": -MOOD_DC * mood, "slip": 0} if reaction else {}
        return Attempt(card, talk | {"talk" if asks else "look": 0}, note)
    if met.loot and met.loot.carried and not met.loot.when:  # Their pockets cannot be seen into.
        hidden = creatures.loot_line(met)
        card = replace(card, figures=tuple(one for one in card.figures if one != hidden))
    creature = play.campaign.bestiary[met.creature]
    danger = DC_PER_TIER * (creatures.treasure_tier(creature, met.number) - 1)
    mind, away = creatures.mind_table(creature), UNSEEN_DC if met.unseen else 0
    can_pay = (play.party.coin or 0) >= PRICE and play.house.has_rations
    fitting = {
        "talk": not mind,
        "calm": mind == creatures.ANIMAL,
        "help": wants_help and mood >= 0,
        "trade": not mind and mood >= 0 and can_pay and not wants_help,
        "slip": (met.unseen or mood >= 0) and can_pass,
        "flee": mood < 0 and not met.unseen,
        FIGHT: True,
    }
    peace = danger - MOOD_DC * mood
    harder = {"talk": peace, "calm": peace, "slip": (creature.perception or 10) - 10 + away}
    ways = {name: harder.get(name, 0) for name, fits in fitting.items() if fits}
    return Attempt(card, ways, note, pressing=mood < 0 and not met.unseen, hostile=mood < 0)


def place_attempt(play: Play, card: Card) -> Attempt:
    """Say what can be tried on the card of a place. That does not depend on what it hides."""
    features = places_on(play, card)
    is_town = play.in_settlement and all(is_the_town(play, one) for one in features)
    ways = {} if is_town else {"look": 0}
    if any(one.parts for one in features):
        ways[INSIDE] = 0
    if play.campaign.solo:
        card = replace(card, figures=thread_hints(play, features), encounter=None)
    return Attempt(card, ways, place=True, slight=not features)


def thread_hints(scene: Scene, features: list[Feature]) -> tuple[str, ...]:
    """Say what is left to do at these places to finish the threads that lead to them."""
    tasks = {
        fold(one.name): "go through to the end of" if one.parts else "win over or beat what holds"
        for one in features
        if one.parts or is_guarded(one)
    }
    return tuple(
        f"To finish {lead.name}, {tasks[fold(lead.about)]} {mid_sentence(lead.about)}."
        for lead in leads(scene).values()
        if lead.name and not lead.done and fold(lead.about) in tasks
    )


def show_event(play: Play, card: Card, approach: str = "watch") -> None:
    """Show the card of something that has happened, which a solo player may do something about."""
    offer_approaches(play, Attempt(card, {approach: 0}, slight=True))


def is_the_town(scene: Scene, feature: Feature) -> bool:
    key = scene.known_key(scene.party.at)
    return key.settlement and feature.name == key.name


def places_on(play: Play, card: Card) -> list[Feature]:
    return [one for one in play.key_here.features if one.name in card.places]


def offer_approaches(
    play: Play, attempt: Attempt, key: str = "card", options: dict[str, str] = GO_ON
) -> str:
    """Show a card with its own `options` and, in solo play, with an attempt's approaches.

    An approach counts as the first option, and is rolled when the step is over.
    """
    plain, is_asked = next(iter(options)), play.is_asked(key)
    if not (play.campaign.solo and is_asked and play.travellers) or play.imagined:
        return play.show_card(attempt.card, key, options)
    if not attempt.ways:
        return play.show_card(attempt.card, key, options, attempt.way_out if play.is_live else "")
    approaches = solo_rules().approaches
    labels = {name: approaches[name].label for name in attempt.ways}
    odds = {name: _odds(play, attempt, name) for name in attempt.ways}
    own = {plain if attempt.pressing else OWN: approaches[OWN].label}
    # Loot is earned here, but a script may still take it.
    kept = {one: label for one, label in options.items() if one != TAKE or not play.is_live}
    offered = {plain: kept[plain]} | labels | own | {k: v for k, v in kept.items() if k != plain}
    gap = [""] if attempt.card.figures else []
    figures = *attempt.card.figures, *gap, *_stakes(play, attempt, odds)
    card = replace(attempt.card, figures=figures)
    default = _default(play, attempt) or plain
    choice = play.show_card(card, key, offered | {ORACLE: "ask the oracle"}, default, odds)
    if choice == ORACLE:
        choice = play.show_card(_with_oracle(play, card), key, offered, default, odds)
    if choice not in labels | own or (choice == plain and play.game.fight):
        return choice
    play.attempts.append((OWN if choice in own else choice, attempt))
    return plain


def unstaked_loot(play: Play, met: Encounter) -> Loot | None:
    """Give an encounter's loot, unless it is a gift that waits on the approach just chosen."""
    return None if play.attempts and met.loot and met.loot.outright else met.loot


def _with_oracle(play: Play, card: Card) -> Card:
    """Ask the oracle about a card, and add the answer to it, with words to read it by."""
    answer = consult(play, f"{card.title}: is there more to it than meets the eye?")
    words = play.roller("prompt").roll("prompt").text
    play.tell(words, "oracle", title="Inspiration")
    said = f"More to it than meets the eye? {answer} Inspiration: {words}"
    return replace(card, facts=(*card.facts, said))


def _odds(play: Play, attempt: Attempt, name: str) -> str:
    if name == FIGHT and attempt.card.encounter:
        return fight_odds(play, attempt.card.encounter)
    if not solo_rules().approaches[name].skill:
        return ""
    return f"{best_try(play, name, attempt.ways[name])[1].chance:.0%}"


def _stakes(play: Play, attempt: Attempt, odds: dict[str, str]) -> list[str]:
    """Write a line for each approach, and one for whatever makes them harder."""
    lines, troubles = [], []
    for name, harder in attempt.ways.items():
        one = solo_rules().approaches[name]
        risk = "a fight" if attempt.hostile and "provoke" in one.costs else one.risk
        terms = join_parts(skill_name(one.skill), odds[name])
        stakes = f"{one.hope}; or {risk}" if risk else one.hope
        lines.append(f"{capitalize(one.label)}{f' ({terms})' if terms else ''}: {stakes}.")
        if one.skill:
            who = best_try(play, name, harder)[0]
            troubles += hardships(play, who, one.skill)
            troubles += ["exhaustion"] if play.member(who).exhaustion else []
    return [*lines, f"Made harder: {', '.join(dict.fromkeys(troubles))}."] if troubles else lines


def _default(play: Play, attempt: Attempt) -> str:
    """Choose for Enter: the safest way out of trouble, or else a fair chance for the unhurt."""
    met, approaches = attempt.card.encounter, solo_rules().approaches
    if attempt.pressing and FIGHT in attempt.ways and met and fight_odds(play, met) == "easy":
        return FIGHT
    chances = {
        name: best_try(play, name, harder)[1].chance or 0
        for name, harder in attempt.ways.items()
        if approaches[name].skill and name != "trade"
        if not (attempt.hostile and "provoke" in approaches[name].costs)
    }
    if not attempt.pressing:
        if attempt.slight or any(is_wounded(play, one) for one in play.travellers):
            return ""
        is_short = play.house.eats and play.party.rations < SPARE_DAYS * len(play.travellers)
        chances = {
            name: chance
            for name, chance in chances.items()
            if chance >= FAIR_CHANCE and name != "slip"
            if not (is_short and "drop" in approaches[name].costs)
        }
        if "help" in chances:
            return "help"
    return max(chances, key=chances.__getitem__, default=attempt.way_out)
