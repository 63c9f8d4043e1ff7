"""What a solo player can try on a card, and the odds of it."""

import re
from functools import cache
from math import ceil
from pathlib import Path

import msgspec
import rtoml
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import is_dice, parse_dice
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Throw
from hexcrawl_tui.game.rules.common.party import check, check_rank, hit_points, is_wounded
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.game import Encounter
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character, Feature, Part

FIGHT, INSIDE, OWN = "fight", "inside", "own"
DEADLY, UNKNOWN = "deadly", "unknown odds"
HARDSHIP = 2  # what each takes off a check
MOOD_DC = 3  # added for the hostile, and taken off for the friendly
PRICE = 3  # gold, of a trade on the road
USUAL_AC = 12


class Approach(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    hope: str
    risk: str = ""
    skill: str = ""
    dc: int = 11
    experience: int = 25  # for each traveller, if its check is passed
    always: tuple[str, ...] = ()
    wins: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()


class SoloRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of approaches.toml."""

    hostile: str
    friendly: str
    foul_weather: str
    approaches: dict[str, Approach]


@cache
def solo_rules() -> SoloRules:
    return msgspec.convert(rtoml.load(Path(__file__).with_suffix(".toml")), SoloRules)


def mood_of(reaction: str) -> int:
    """Read a reaction as hostile (-1), wary (0) or friendly (1)."""
    if re.search(solo_rules().hostile, reaction, re.IGNORECASE):
        return -1
    return 1 if re.search(solo_rules().friendly, reaction, re.IGNORECASE) else 0


def is_foul(scene: Scene) -> bool:
    is_foul_day = re.search(solo_rules().foul_weather, scene.game.weather) is not None
    return is_foul_day and not scene.in_settlement


def privations(scene: Scene, who: Character) -> dict[str, int]:
    """Give the levels of hunger and the like that the rules only count, and leave to a GM."""
    rules, member = scene.house.conditions, scene.member(who)
    return {
        name: level
        for name, level in member.conditions.items()
        if (one := rules.get(name)) and one.shown and not (one.rolls or one.deadly or one.most)
    }


def hardships(play: Play, who: Character, skill: str) -> list[str]:
    """Name what makes a check harder. The dark hides a sneak, and so does foul weather."""
    hidden = skill == "stealth"
    holding = {
        "wounds": is_wounded(play, who),
        play.game.weather: is_foul(play) and not hidden,
        "the dark": play.dark and not hidden,
    }
    return [*(name for name, holds in holding.items() if holds), *privations(play, who)]


def best_try(play: Play, name: str, harder: int) -> tuple[Character, Throw]:
    """Give the traveller who is likeliest to succeed at an approach, and their check."""
    approach = solo_rules().approaches[name]

    def throw(who: Character) -> Throw:
        usual = check(play, who, approach.skill, approach.dc + harder)
        penalty = HARDSHIP * len(hardships(play, who, approach.skill))
        return replace(usual, modifier=usual.modifier - penalty)

    who = max(play.travellers, key=lambda one: check_rank(throw(one)))
    return who, throw(who)


def _damage_a_round(bonus: int | None, damage: str, ac: int | None) -> float:
    if not damage:
        return 0
    hits = 1 if bonus is None else min(max((21 + bonus - (ac or USUAL_AC)) / 20, 0.05), 0.95)
    return parse_dice(damage).mean * hits


def _threat(creature: Creature, ac: int | None) -> float:
    usual = [one for one in creature.attacks if not one.uses][:1]
    blows = max(len(creature.multiattack), 1)
    return blows * sum(_damage_a_round(one.bonus, one.damage, ac) for one in usual)


def is_deadly(scene: Scene, place: Feature) -> bool:
    """Say whether the party would be likely to lose a fight with any who are at or in a place."""
    bestiary = scene.campaign.bestiary
    holders: tuple[Feature | Part, ...] = (place, *place.parts)
    for one in holders:
        if one.creature and (kind := bestiary.find(one.creature)):
            dice = str(one.number or bestiary[kind].number).strip("[]")
            number = ceil(parse_dice(dice).mean) if is_dice(dice) else 1
            met = Encounter("", "", creature=kind, number=number)
            if fight_odds(scene, met) in (DEADLY, UNKNOWN):
                return True
    return False


def fight_odds(scene: Scene, met: Encounter) -> str:
    """Judge a fight by the share of its hit points that the party would lose in winning it."""
    creature, party = scene.campaign.bestiary[met.creature], scene.travellers
    weapons = [one.weapon for one in party if one.weapon and hit_points(scene, one)]
    dealt = sum(_damage_a_round(one.bonus, one.damage, creature.ac) for one in weapons)
    if not (dealt and creature.hp):
        return UNKNOWN
    rounds_each = max(creature.hp / dealt, 1 / len(weapons))
    # Foes fall one after another, so the last strikes for the longest.
    taken = _threat(creature, party[0].ac) * rounds_each * met.number * (met.number + 1) / 2
    share = taken / sum(hit_points(scene, one) or 0 for one in party)
    verdicts = (0.35, "easy"), (0.7, "risky"), (1.3, "even")
    return next((word for most, word in verdicts if share < most), DEADLY)
