"""Attacks, wounds and morale, and what the log says of them."""

import re

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.text import capitalize, fold, join_parts
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import D20, Throw
from hexcrawl_tui.game.rules.common.fights.fighters import (
    Fighter,
    current_fight,
    foes,
    headcount,
    standing,
)
from hexcrawl_tui.game.rules.common.party import d20_throw, heal
from hexcrawl_tui.world.creatures import Attack, Creature
from hexcrawl_tui.world.creatures.creature import ABILITIES
from hexcrawl_tui.world.game import Foe
from hexcrawl_tui.world.journal import Roll
from hexcrawl_tui.world.scene import Scene

_RECHARGE = re.compile(r"recharge\s*([1-6])", re.IGNORECASE)
_DAILY = re.compile(r"(\d{1,3})\s*/\s*day", re.IGNORECASE)
_DICE = re.compile(r"(\d*)d(?=\d)")


def tell(play: Play, text: str, figures: str = "") -> None:
    """Log a blow. Its `figures` are for whoever runs the foes: the GM, or a solo player."""
    if play.campaign.solo:
        play.tell(f"{text} {figures}".strip(), "fight")
    else:
        play.tell(text, "fight", gm=figures)


def roll_for(play: Play, fighter: Fighter, key: str, label: str, throw: Throw) -> Roll:
    """Roll for a fighter. Players with a GM see neither a foe's dice nor what their own need."""
    has_gm = not play.campaign.solo
    throw = replace(throw, blind=has_gm)
    return play.roll(key, f"{fighter.name}, {label}", throw, secret=has_gm and fighter.is_foe)


def d20_for(play: Play, fighter: Fighter, bonus: int, dc: int | None, edge: int = 0) -> Throw:
    """Make an attack roll or a save. A real d20 is typed alone, with any edge already taken."""
    level = 0 if isinstance(fighter.who, Foe) else play.member(fighter.who).exhaustion
    throw = d20_throw(play.house.exhaustion, level, bonus, dc, edge, save=True, blind=False)
    return replace(throw, dice=D20[0]) if "roll" in play.pending.answers else throw


def change_hit_points(play: Play, fighter: Fighter, by: int) -> str:
    """Wound or heal a fighter. Returns a sentence to add if that brings them down."""
    who = fighter.who
    if isinstance(who, Foe):
        who.damage = max(who.damage - by, 0)
        who.damage = who.damage if who.hp is None else min(who.damage, who.hp)
    else:
        heal(play, who, by)
    falls = fighter.hp is not None and 0 < fighter.hp <= -by
    return f" {fighter.name} falls." if falls else ""


def apply_damage(
    play: Play, attacker: Fighter, target: Fighter, damage: int, figures: str = ""
) -> None:
    """Apply and log a hit or, with no damage, a miss."""
    if damage:
        falls = change_hit_points(play, target, -damage)
        tell(play, f"{attacker.name} hits {target.name} for {damage}.{falls}", figures)
    else:
        tell(play, f"{attacker.name} misses {target.name}.", figures)


def strike(
    play: Play, attacker: Fighter, target: Fighter, attack: Attack, edge: int, damage: int | None
) -> None:
    """Roll one attack, and its `damage` unless that is given.

    An attack with neither a bonus nor a save always hits. Against a figure that is on no sheet,
    the dice are only read out.
    """
    if attack.uses and isinstance(foe := attacker.who, Foe):
        foe.spent[attack.name] = foe.spent.get(attack.name, 0) + 1
    hit: bool | None = True
    critical, figures = False, [attack.name]
    if attack.bonus is not None:
        throw = d20_for(play, attacker, attack.bonus, target.ac, edge)
        roll = roll_for(play, attacker, "roll", attack.name, throw)
        natural = roll.total - roll.modifier if roll.faces else None
        critical = natural == 20 and play.house.criticals
        hit = None if target.ac is None else roll.passed
        if natural in (1, 20):
            hit = natural == 20
        figures.append(f"{'critical ' if critical else ''}{roll.total} to hit")
    elif attack.dc is not None:
        hit = _fails_save(play, target, attack)
        figures.append(f"{attack.save} DC {attack.dc}{', half on a save' if attack.half else ''}")
    if hit is False and not attack.half:
        apply_damage(play, attacker, target, 0, ", ".join(figures))
        return
    if damage is None:
        damage = _roll_damage(play, attacker, attack, critical)
    if hit is None and damage:
        figures.append(f"{damage} {attack.type or 'damage'}")
    if hit is not False and attack.effect:
        figures.append(attack.effect)
    damage = damage // 2 if hit is False else damage
    if hit is None:
        tell(play, f"{attacker.name} attacks {target.name}.", ", ".join(figures))
    elif damage:
        apply_damage(play, attacker, target, damage, ", ".join(figures))
    else:
        tell(play, f"{attacker.name} hits {target.name}.", ", ".join(figures))


def ready_attack(play: Play, attacker: Fighter) -> Attack | None:
    """Give a damaging attack of limited uses that a foe can make now. Rolls for any recharge."""
    if not isinstance(foe := attacker.who, Foe):
        return None
    for attack in attacker.attacks:
        if not (attack.uses and attack.damage) or attack in attacker.routine:
            continue
        if foe.spent.get(attack.name) and (recharge := _RECHARGE.search(attack.uses)):
            throw = Throw(parse_dice("d6"), dc=int(recharge[1]), happens=True)
            if roll_for(play, attacker, "recharge", f"{attack.name} recharge", throw).passed:
                del foe.spent[attack.name]
        daily = _DAILY.match(attack.uses)
        if foe.spent.get(attack.name, 0) < (int(daily[1]) if daily else 1):
            return attack
    return None


def _fails_save(play: Play, target: Fighter, attack: Attack) -> bool | None:
    """Roll a character's save. None if it is for somebody at the table to roll."""
    if isinstance(target.who, Foe) or target.hp is None:
        return None
    ability = next((one for one in ABILITIES if one[:3] == fold(attack.save)[:3]), "")
    throw = d20_for(play, target, target.who.bonus(ability or fold(attack.save)), attack.dc)
    return not roll_for(play, target, "roll", f"{attack.save} save", throw).passed


def _roll_damage(play: Play, attacker: Fighter, attack: Attack, critical: bool) -> int:
    """Roll an attack's damage. A critical hit has twice the dice."""
    text = join_parts(attack.damage, attack.extra, between="+").lower()
    if critical:
        text = _DICE.sub(lambda found: f"{2 * int(found[1] or 1)}d", text)
    if not text:
        return 0
    return max(roll_for(play, attacker, "damage", "damage", Throw(parse_dice(text))).total, 0)


def _setbacks(everyone: list[Fighter]) -> int:
    """Count what has shaken the foes: their first loss, and the loss of half of them.

    A lone foe is shaken by the loss of half its hit points.
    """
    if len(everyone) == 1:
        return 1 if everyone[0].bloodied else 0
    lost = len(everyone) - len(standing(everyone))
    return 2 if 2 * lost >= len(everyone) else min(lost, 1)


def morale_scores(everyone: list[Fighter], creatures: dict[str, Creature]) -> dict[str, int]:
    """Give the morale of each standing foe that has any, by name."""
    return {
        one.name: score
        for one in standing(everyone)
        if isinstance(one.who, Foe) and (score := creatures[one.who.creature].morale) is not None
    }


def morale_is_due(scene: Scene) -> bool:
    fight, everyone = current_fight(scene), foes(scene)
    shaken = _setbacks(everyone) > fight.setbacks_faced
    return shaken and bool(morale_scores(everyone, fight.creatures))


def check_morale(play: Play) -> None:
    """Roll 2d6 once for all the foes. Those whose morale it is over give up."""
    fight, everyone = current_fight(play), foes(play)
    total = play.roll("roll", "Morale", parse_dice("2d6"), secret=not play.campaign.solo).total
    scores = morale_scores(everyone, fight.creatures)
    broken = [one for one in fight.foes if total > scores.get(one.name, total)]
    for one in broken:
        one.out = "fled"
    fight.setbacks_faced = _setbacks(foes(play))
    against = " or ".join(map(str, sorted(set(scores.values()))))
    figures = f"Morale {total}" + (f" against {against}" if against else "")
    if broken:
        verb = "flees" if len(broken) == 1 else "flee"
        tell(play, f"{capitalize(headcount(broken))} {verb}.", figures)
    else:
        (play.tell if play.campaign.solo else play.tell_gm)(f"They fight on. {figures}", "fight")
