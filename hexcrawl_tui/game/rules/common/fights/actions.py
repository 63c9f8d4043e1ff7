"""What can be done in a fight."""

from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, one_line, parse_int, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import EDGES
from hexcrawl_tui.game.rules.common.fights import ending
from hexcrawl_tui.game.rules.common.fights.blows import (
    apply_damage,
    change_hit_points,
    check_morale,
    morale_is_due,
    ready_attack,
    strike,
    tell,
)
from hexcrawl_tui.game.rules.common.fights.fighters import (
    Fighter,
    acting,
    characters,
    current_fight,
    find_fighter,
    finish_turn,
    foes,
    in_order,
    opponents,
    result,
    set_initiative,
    standing,
    usual_target,
)
from hexcrawl_tui.game.rules.common.fights.starting import add_foes
from hexcrawl_tui.world.creatures import Attack
from hexcrawl_tui.world.game import Foe

START = "fight"
MAX_WORD = 24
HELPLESS = {
    "asleep", "incapacitated", "paralysed", "paralyzed", "petrified", "stunned", "unconscious",
}  # fmt: skip


def _whose_turn(play: Play) -> Fighter:
    if (fighter := acting(play)) is None:
        raise Refusal(f"The fight is {result(play)}. End it with: end")
    return fighter


def attack(play: Play) -> None:
    """Play the turn: with `damage` alone as it was settled at the table, or else with dice."""
    fight, attacker = current_fight(play), _whose_turn(play)
    if word := play.given("target"):
        target = find_fighter(play, word, opponents(play, attacker))
        if target.out:
            raise Refusal(f"{target.name} is out of the fight. Choose another target.")
    else:
        target = usual_target(play, attacker)
    fight.targets[attacker.name] = target.name
    damage = parse_int(word, "damage") if (word := play.given("damage")) else None
    edge = EDGES[pick(word, EDGES, "edge")] if (word := play.given("edge")) else 0
    by_name = {one.name: one for one in attacker.attacks}
    chosen = by_name[pick(word, by_name, "attack")] if (word := play.given("with")) else None
    if "roll" in play.pending.answers:
        _one_attack(play, attacker, target, chosen, damage)
    elif damage is not None:
        apply_damage(play, attacker, target, damage)
        finish_turn(play, attacker.name)
    else:
        _roll_turn(play, attacker, target, chosen, edge)


def _one_attack(
    play: Play, attacker: Fighter, target: Fighter, chosen: Attack | None, damage: int | None
) -> None:
    """Make the turn's next attack with a real d20. The turn ends with its last."""
    fight = current_fight(play)
    if not attacker.routine:
        raise Refusal(f"{attacker.name} has no attack to roll. Give the damage alone.")
    usual = attacker.routine[min(fight.attacks_made, len(attacker.routine) - 1)]
    strike(play, attacker, target, chosen or usual, 0, damage)
    fight.turn, fight.attacks_made = attacker.name, fight.attacks_made + 1
    if fight.attacks_made >= len(attacker.routine) or (chosen or usual) not in attacker.routine:
        finish_turn(play, attacker.name)


def _roll_turn(
    play: Play, attacker: Fighter, target: Fighter, chosen: Attack | None = None, edge: int = 0
) -> None:
    """Play what is left of a turn with the app's dice. Shaken foes first check their morale."""
    fight = current_fight(play)
    if attacker.is_foe and morale_is_due(play):
        check_morale(play)
        attacker = find_fighter(play, attacker.name, [])
    able = not attacker.out and HELPLESS.isdisjoint(fight.conditions.get(attacker.name, ()))
    if able and not (chosen or fight.attacks_made):
        chosen = ready_attack(play, attacker)
    attacks = (chosen,) if chosen else attacker.routine[fight.attacks_made :]
    for one in attacks if able else ():
        if result(play):
            break
        target = find_fighter(play, target.name, [])
        target = usual_target(play, attacker) if target.out else target
        strike(play, attacker, target, one, edge, None)
    finish_turn(play, attacker.name)


def _roll_turns(play: Play, goes_on: Callable[[Fighter], bool]) -> None:
    while (fighter := acting(play)) and goes_on(fighter):
        _roll_turn(play, fighter, usual_target(play, fighter))


def play_foes(play: Play) -> None:
    """Play turns with the app's dice until it is a character's."""
    if not (fighter := _whose_turn(play)).is_foe:
        raise Refusal(f"It is {fighter.name}'s turn.")
    _roll_turns(play, lambda one: one.is_foe)


def play_round(play: Play) -> None:
    """Play the rest of the round with the app's dice. The party may be given a `target`."""
    _whose_turn(play)
    if not any(one.routine for one in standing(characters(play))):
        raise Refusal("Nobody who is standing has an attack on their sheet for the app to roll.")
    fight = current_fight(play)
    if word := play.given("target"):
        target = find_fighter(play, word, foes(play))
        fight.targets |= {one.name: target.name for one in characters(play)}
    this_round = fight.round
    _roll_turns(play, lambda _: fight.round == this_round)


def morale(play: Play) -> None:
    if not standing(foes(play)):
        raise Refusal("No foe is standing.")
    check_morale(play)


def initiative(play: Play) -> None:
    """Give fighters the initiative that was rolled at the table, as in `Bryn=17`."""
    fight = current_fight(play)
    if not play.pending.answers:
        raise Refusal("Say whose, as in: initiative Bryn=17")
    order, now = standing(in_order(play)), acting(play)
    by_sides = play.house.side_initiative
    is_under_way = now is not None and now.name != order[0].name
    has_begun = is_under_way or (fight.round > 1 and not by_sides)
    for word in list(play.pending.answers):
        fighter = find_fighter(play, word, foes(play))
        side = foes(play) if fighter.is_foe else characters(play)
        number = parse_int(play.given(word) or "", "initiative", -100, 1000)
        set_initiative(play, side if by_sides else [fighter], number)
    fight.turn = now.name if now and has_begun else ""


def adjust(play: Play) -> None:
    """Change a fighter out of turn: their `hp`, a `condition`, or whether a foe is `out`."""
    fight, now = current_fight(play), acting(play)
    fighter = find_fighter(play, play.given("who") or "", foes(play))
    hp, condition, out = play.given("hp"), play.given("condition"), play.given("out")
    if not (hp or condition or out):
        raise Refusal("Say what changes, with hp=-3, condition=prone or out=fled.")
    if hp:
        _adjust_hit_points(play, fighter, hp.strip())
    if word := fold(one_line(condition or ""))[:MAX_WORD]:
        had = fight.conditions.get(fighter.name, ())
        kept = tuple(one for one in had if one != word)
        fight.conditions[fighter.name] = kept if word in had else (*had, word)
        tell(play, f"{fighter.name} is {'no longer ' if word in had else ''}{word}.")
    if word := fold(one_line(out or ""))[:MAX_WORD]:
        _put_out(play, fighter, word)
    if now and find_fighter(play, now.name, []).out:
        finish_turn(play, now.name)


def _adjust_hit_points(play: Play, fighter: Fighter, change: str) -> None:
    if change[:1] not in ("+", "-"):
        raise Refusal("hp takes a change, such as hp=-3 or hp=+5.")
    by = parse_int(change, "hp", -1_000_000)
    falls = change_hit_points(play, fighter, by)
    tell(play, f"{fighter.name} {'regains' if by > 0 else 'takes'} {abs(by)}.{falls}")


def _put_out(play: Play, fighter: Fighter, word: str) -> None:
    """Take a foe out of the fight with a word for why, or with `no` bring it back."""
    if not isinstance(foe := fighter.who, Foe):
        raise Refusal("Only a foe can be put out. A character is down at 0 hit points.")
    if word == "no" and fighter.hp == 0:
        raise Refusal(f"{foe.name} has no hit points left. Heal it to bring it back.")
    foe.out = "" if word == "no" else word
    tell(play, f"{foe.name} is {f'out of the fight: {word}' if foe.out else 'back in the fight'}.")


FIGHT_ACTIONS: dict[str, Callable[[Play], None]] = {
    START: lambda play: add_foes(play, None),
    "attack": attack,
    "pass": lambda play: finish_turn(play, _whose_turn(play).name),
    "foes": play_foes,
    "round": play_round,
    "morale": morale,
    "initiative": initiative,
    "adjust": adjust,
    "flee": ending.flee,
    "end": ending.end,
}
