"""Who is in a fight, their initiative, whose turn it is, and how the fight stands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, find, listing, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import D20, DISADVANTAGE, Throw
from hexcrawl_tui.game.rules.common.party import check, hit_points
from hexcrawl_tui.world.creatures import Attack, Creature
from hexcrawl_tui.world.creatures.bestiary import plural_of
from hexcrawl_tui.world.game import Fight, Foe
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character
from hexcrawl_tui.world.weapons import parse_weapon

Result = Literal["", "won", "lost"]
UNNAMED = "Foe"  # what a creature is called if its scene does not say what it is


class Fighter(NamedTuple):
    """A character or a foe, as they are at this moment. Any figure may be unknown."""

    name: str
    number: int  # within their own side
    who: Character | Foe
    ac: int | None
    hp: int | None
    most_hp: int | None
    out: str  # why they take no more part, such as "down" or "fled"
    attacks: tuple[Attack, ...]
    routine: tuple[Attack, ...]  # the attacks of a usual turn

    @property
    def is_foe(self) -> bool:
        return isinstance(self.who, Foe)

    @property
    def bloodied(self) -> bool:
        return self.hp is not None and self.most_hp is not None and 2 * self.hp <= self.most_hp


def current_fight(scene: Scene) -> Fight:
    if scene.game.fight is None:
        raise Refusal("There is no fight. Start one, as in: fight creature=wolf number=3")
    return scene.game.fight


def characters(scene: Scene) -> list[Fighter]:
    return [_character(scene, one, number) for number, one in enumerate(scene.travellers, 1)]


def _character(scene: Scene, one: Character, number: int) -> Fighter:
    hp, attacks = hit_points(scene, one), _weapon_attacks(one.attack)
    out = "down" if hp == 0 else ""
    return Fighter(one.name, number, one, one.ac, hp, one.hp, out, attacks, attacks)


@lru_cache(maxsize=256)
def _weapon_attacks(written: str) -> tuple[Attack, ...]:
    if not written:
        return ()
    name, bonus, damage = parse_weapon(written)
    return (Attack(name=name, bonus=bonus, damage=damage),)


def foes(scene: Scene) -> list[Fighter]:
    fight = current_fight(scene)
    return [_foe(fight, one, number) for number, one in enumerate(fight.foes, 1)]


def _foe(fight: Fight, one: Foe, number: int) -> Fighter:
    creature = fight.creatures[one.creature]
    attacks = creature.attacks
    routine = tuple(
        next(attack for attack in attacks if find(name, [attack.name]))
        for name in creature.multiattack
    )
    routine = routine or tuple(attack for attack in attacks if not attack.uses)[:1] or attacks[:1]
    hp = None if one.hp is None else max(one.hp - one.damage, 0)
    out = one.out or ("down" if hp == 0 else "")
    return Fighter(one.name, number, one, creature.ac, hp, one.hp, out, attacks, routine)


def headcount(some: Sequence[Foe]) -> str:
    """Write foes as `2 Wolves and 1 Ogre`, or one alone by its name."""
    if len(some) == 1:
        return "a foe" if some[0].name == UNNAMED else some[0].name
    kinds = Counter(one.called for one in some)
    return listing(count(number, name, plural_of(name)) for name, number in kinds.items())


def standing(fighters: Iterable[Fighter]) -> list[Fighter]:
    return [one for one in fighters if not one.out]


def in_order(scene: Scene) -> list[Fighter]:
    """List everyone by initiative. Characters win ties."""
    initiative = current_fight(scene).initiative
    return sorted([*characters(scene), *foes(scene)], key=lambda one: -initiative.get(one.name, 0))


def result(scene: Scene) -> Result:
    """Say how the fight has gone for the party, once one side has nobody standing."""
    if not standing(characters(scene)):
        return "lost"
    return "" if standing(foes(scene)) else "won"


def acting(scene: Scene) -> Fighter | None:
    """Give whoever's turn it is, or None once the fight is decided."""
    order, turn = in_order(scene), current_fight(scene).turn
    if len({one.is_foe for one in standing(order)}) < 2:
        return None
    at = next((n for n, one in enumerate(order) if one.name == turn), 0)
    return standing(order[at:] + order[:at])[0]


def opponents(scene: Scene, fighter: Fighter) -> list[Fighter]:
    return characters(scene) if fighter.is_foe else foes(scene)


def usual_target(scene: Scene, fighter: Fighter) -> Fighter:
    """Give a fighter's last target if it stands, or else a new one, which differs between foes."""
    others = standing(opponents(scene, fighter))
    last = current_fight(scene).targets.get(fighter.name)
    fresh = others[(fighter.number - 1) % len(others)] if fighter.is_foe else others[0]
    return next((one for one in others if one.name == last), fresh)


def find_fighter(scene: Scene, word: str, numbered: list[Fighter]) -> Fighter:
    """Find anyone by their name, or one of `numbered` by their number."""
    if by_number := [one for one in numbered if str(one.number) == word.strip()]:
        return by_number[0]
    everyone = {one.name: one for one in in_order(scene)}
    return everyone[pick(word, everyone, "fighter")]


def roll_for_characters(play: Play) -> None:
    fight = current_fight(play)
    for one in play.travellers:
        throw, label = check(play, one, "initiative"), f"{one.name}, initiative"
        fight.initiative[one.name] = play.roll(f"initiative.{one.name}", label, throw).total


def roll_for_group(play: Play, called: str, creature: Creature, is_surprised: bool) -> int:
    throw = Throw(D20[DISADVANTAGE if is_surprised else 0], creature.initiative)
    label = f"{called}, initiative"
    return play.roll("initiative", label, throw, secret=not play.campaign.solo).total


def roll_for_sides(play: Play) -> None:
    """Roll a die for each side, and give the turn to the first of the winners."""
    die, secret = parse_dice("d6"), not play.campaign.solo
    ours = play.roll("initiative.party", "The party, initiative", die).total
    theirs = play.roll("initiative", "The foes, initiative", die, secret=secret).total
    set_initiative(play, characters(play), ours)
    set_initiative(play, foes(play), theirs)
    current_fight(play).turn = ""


def set_initiative(play: Play, fighters: Iterable[Fighter], number: int) -> None:
    current_fight(play).initiative |= {one.name: number for one in fighters}


def finish_turn(play: Play, name: str) -> None:
    """Pass the turn to the next who is standing after `name`, in a new round if need be."""
    fight, order = current_fight(play), in_order(play)
    later = standing(order[[one.name for one in order].index(name) + 1 :])
    fight.turn, fight.attacks_made = (later or standing(order) or order)[0].name, 0
    if not later and not result(play):
        fight.round += 1
        if play.house.side_initiative:
            roll_for_sides(play)
