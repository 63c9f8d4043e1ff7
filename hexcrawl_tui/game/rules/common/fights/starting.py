"""Starts a fight, or adds foes to one, and rolls initiative."""

import re

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import capitalize, fold, one_line, parse_int, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.discovery import defenders
from hexcrawl_tui.game.rules.common.fights.blows import tell
from hexcrawl_tui.game.rules.common.fights.fighters import (
    UNNAMED,
    current_fight,
    headcount,
    roll_for_characters,
    roll_for_group,
    roll_for_sides,
)
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.creatures.bestiary import plural_of
from hexcrawl_tui.world.game import Encounter, Foe

MAX_FOES = 100
MAX_NAME = 40


def add_foes(play: Play, met: Encounter | None) -> None:
    """Bring in the `creature` that is named, or that of a `feature`, or else what was `met`."""
    if not play.travellers:
        raise Refusal("Nobody is there to fight.")
    fight, named = current_fight(play), play.given("creature")
    called, opening = one_line(play.given("name") or "")[:MAX_NAME], not fight.foes
    if feature := play.given("feature"):
        met = _occupants(play, feature)
    is_own = called and {"hp", "ac", "stats"} & play.pending.answers.keys()
    if named or is_own or not (met and met.creature):
        met = None
    if met and opening:
        fight.title, fight.met = met.title, met
    kind, creature = _creature(play, met.creature if met else named, called)
    dice = play.given("number") or str(met.number if met and met.number else 1)
    number = parse_dice(dice).roll(play.stream("number"))
    if not 1 <= number <= MAX_FOES - len(fight.foes):
        raise Refusal(f"A fight takes from 1 to {MAX_FOES} foes. Say how many with number=")
    called = called or _called(play, kind, creature, met)
    while fight.creatures.setdefault(kind, creature) != creature:
        kind += "'"  # It has the name of one that is there already, but other figures.
    if play.house.side_initiative:  # Those who join act with their side.
        initiative = fight.initiative.get(fight.foes[0].name, 0) if fight.foes else 0
    else:
        if opening:
            roll_for_characters(play)
        initiative = roll_for_group(play, called, creature, bool(met and met.unseen))
    for _ in range(number):
        alone = opening and number == 1 and called not in play.characters
        name = called if alone else f"{called} {len(fight.foes) + 1}"
        fight.foes.append(Foe(name, called, kind, _hit_points(play, creature)))
        fight.initiative[name] = initiative
    if opening and play.house.side_initiative:
        roll_for_sides(play)
    who = headcount(fight.foes[-number:])
    tell(play, f"A fight begins with {who}." if opening else f"Into the fight: {who}.")


def _occupants(play: Play, name: str) -> Encounter:
    """Give who is at a feature that the party has found in its hex."""
    found = play.exploration(play.party.at).found
    held = {one.name: one for one in play.key_here.features if one.creature and one.name in found}
    feature = held[pick(name, held, "found feature here with a creature called")]
    play.campaign.bestiary.pick(feature.creature)  # It refuses one that does not exist.
    return defenders(play, feature)


def _creature(play: Play, name: str | None, called: str) -> tuple[str, Creature]:
    """Give the bestiary's creature, or a bare one, with any figures that were given for it."""
    bestiary, figures = play.campaign.bestiary, dict[str, object]()
    if not (name or called):
        raise Refusal("Say who the foes are, as in: fight creature=wolf number=3")
    for key, least in (("hp", 1), ("ac", -100)):
        if value := play.given(key):
            figures[key] = parse_int(value, key, least)
    if stats := play.given("stats"):
        figures["stats"] = one_line(stats)[:1000]
    if name:
        return bestiary.pick(name), replace(bestiary[name], **figures)
    return called, replace(Creature(), **figures)


def _called(play: Play, kind: str, creature: Creature, met: Encounter | None) -> str:
    """Name foes as their scene does, since what they fight as may be a secret."""
    if met is None or play.campaign.solo:
        return kind
    told = fold(f"{met.title} {met.text}")
    for name in (kind, *creature.aliases, kind.partition(" of ")[0].split()[-1]):
        forms = "|".join(re.escape(fold(one)) for one in (name, plural_of(name)))
        if re.search(rf"\b({forms})\b", told):
            return capitalize(name)
    return UNNAMED


def _hit_points(play: Play, creature: Creature) -> int | None:
    if creature.hp is None and creature.hit_dice:
        return max(parse_dice(creature.hit_dice).roll(play.stream("hit dice")), 1)
    return creature.hp
