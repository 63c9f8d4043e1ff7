"""Checks, exhaustion, hunger, hit points, and those who are left behind."""

from collections.abc import Iterable, Mapping
from math import ceil

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, listing
from hexcrawl_tui.game.engine.play import Play, names_in
from hexcrawl_tui.game.engine.prompts import ADVANTAGE, D20, DISADVANTAGE, Throw
from hexcrawl_tui.world.house import Exhaustion
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import NO_ROLE, Character, Mount

WARNING_DAYS = 3  # hungry days from death, at which the warnings begin
_EDGE_AVERAGES = {ADVANTAGE: 3.3, DISADVANTAGE: -3.3}  # what each adds to a d20


def d20_throw(
    rules: Exhaustion, level: int, bonus: int, dc: int | None, edge: int, save: bool, blind: bool
) -> Throw:
    """Make a check or a save for someone with `level` exhaustion."""
    if rules.rules == "5.2.1":
        bonus -= rules.penalty * level
    elif level >= (rules.saves if save else rules.checks):
        edge |= DISADVANTAGE
    return Throw(D20[edge], bonus, dc, edge, blind)


def check(
    scene: Scene,
    who: Character,
    skill: str,
    dc: int | None = None,
    edge: int = 0,
    blind: bool = False,
) -> Throw:
    """Make a character's skill check, ready to roll. Constitution is a save."""
    level, save = scene.member(who).exhaustion, skill == "constitution"
    bonus = who.bonus(skill) + condition_bonus(scene, who)
    return d20_throw(scene.house.exhaustion, level, bonus, dc, edge, save, blind)


def condition_bonus(scene: Scene, who: Character) -> int:
    """Sum what a character's conditions, and the party's, add to their checks."""
    if not (conditions := scene.house.conditions):
        return 0
    levels = scene.party.conditions | scene.member(who).conditions
    return sum(conditions[name].rolls * n for name, n in levels.items() if name in conditions)


def set_role(scene: Scene, who: Character, role: str) -> None:
    scene.edit_member(who).role = None if role == who.role else role


def give_roles(play: Play, given: Mapping[str, str]) -> list[Character]:
    """Give out the roles that `given` has names for. Returns those who took one or lost one."""
    travellers = {one.name: one for one in play.travellers}
    assigned = [role for role in play.house.roles if role in given]
    named = {role: names_in(given[role], list(travellers)) for role in assigned}
    changed = []
    for name, one in travellers.items():
        if len(roles := [role for role in named if name in named[role]]) > 1:
            raise Refusal(f"Nobody holds two roles, and {name} was given {' and '.join(roles)}.")
        if roles or play.role(one) in named:
            set_role(play, one, roles[0] if roles else NO_ROLE)
            changed.append(one)
    return changed


def check_rank(throw: Throw) -> tuple[float, float]:
    """Give a key that sorts checks by their odds, and then by their average."""
    return throw.chance or 0, throw.modifier + _EDGE_AVERAGES.get(throw.edge or 0, 0)


def best_at(scene: Scene, skill: str, dc: int | None, edge: int = 0) -> Character:
    """Give the traveller who is likeliest to pass a check."""
    return max(scene.travellers, key=lambda one: check_rank(check(scene, one, skill, dc, edge)))


def skills_in_use(scene: Scene) -> list[str]:
    """List the usual skills, and any that a house step or a character has."""
    further = sorted(skill for one in scene.characters.values() for skill in one.skills)
    return list(dict.fromkeys((*scene.house.skills, *further)))


def skill_name(skill: str) -> str:
    return skill.replace("_", " ").title().replace(" Of ", " of ")


def mount_of(scene: Scene, rider: Character) -> Mount | None:
    """Give a rider's mount, if they have one and it is alive."""
    if rider.mount and scene.member(rider).mount_exhaustion < scene.house.exhaustion.death:
        return rider.mount
    return None


def speed_in_feet(scene: Scene, who: Character) -> int:
    """Give a traveller's speed, or their mount's, after exhaustion."""
    rules, condition = scene.house.exhaustion, scene.member(who)
    mount = who.mount and mount_of(scene, who)
    speed = mount.speed if mount else who.speed
    level = condition.mount_exhaustion if mount else condition.exhaustion
    if rules.rules == "5.2.1":
        return int(max(speed - rules.feet * level, 0))
    if level >= rules.no_speed:
        return 0
    return speed // 2 if level >= rules.half_speed else speed


def slowest_feet(scene: Scene) -> int:
    return min((speed_in_feet(scene, one) for one in scene.travellers), default=0)


def exhaust(play: Play, characters: Iterable[Character]) -> None:
    """Add a level of exhaustion to each character, which may kill them."""
    characters, rules = list(characters), play.house.exhaustion
    for one in characters:
        play.edit_member(one).exhaustion += 1
    levels = [f"{one.name} {play.member(one).exhaustion}" for one in characters]
    if levels:
        play.tell(f"Exhaustion rises: {', '.join(levels)}.", "warning")
    for one in characters:
        if rules.deadly and play.member(one).exhaustion >= rules.death:
            play.edit_member(one).dead = True
            play.tell(f"{one.name} dies of exhaustion.", "event")


def recover(play: Play, characters: Iterable[Character], resting: bool = True) -> list[str]:
    """Remove a level of exhaustion from each character and mount. Returns those who had one."""
    vital = (name for name, one in play.house.supplies.items() if one.exhausts)
    short = any(play.supply(name) < play.need(name) for name in vital)
    if resting and short and not play.in_settlement:  # or thirst would never pass one level
        return []
    recovered = []
    for one in characters:
        member = play.member(one)
        if member.exhaustion:
            member.exhaustion -= 1
            recovered.append(one.name)
        if member.mount_exhaustion and (mount := mount_of(play, one)):
            member.mount_exhaustion -= 1
            recovered.append(mount.name)
    if recovered:
        play.tell(f"One level of exhaustion less for {listing(recovered)}.")
    return recovered


def leave_behind(play: Play, characters: list[Character]) -> None:
    """Leave characters in this hex with their share of the rations, rounded down."""
    share = play.party.rations * len(characters) // max(len(play.travellers), 1)
    play.party.rations -= share
    for number, one in enumerate(characters):
        member = play.edit_member(one)
        member.left_at = play.party.at
        member.left_astray = play.party.believed if play.party.believed != play.party.at else None
        member.rations = (share + number) // len(characters)
    names = listing(one.name for one in characters)
    play.tell(f"Left behind with {count(share, 'ration')}: {names}.", "event")


def rejoin(play: Play, characters: list[Character]) -> None:
    """Bring characters back with their rations, to their old roles if nobody has taken them."""
    taken = {play.role(one) for one in play.travellers}
    for one in characters:
        member = play.edit_member(one)
        play.party.rations += member.rations
        member.left_at, member.left_astray, member.rations = None, None, 0
        if play.role(one) in taken:
            member.role = NO_ROLE
    if characters:
        play.tell(f"Back with the party: {listing(one.name for one in characters)}.", "event")


def rejoin_here(play: Play) -> None:
    """Bring back everyone who was left behind in the party's hex."""
    if play.party.members:
        rejoin(play, [one for one in play.living if play.member(one).left_at == play.party.at])


def daily_rations(scene: Scene) -> int:
    """Count the rations that the party eats in a day."""
    if scene.has_trait("provider") or not scene.house.eats:
        return 0
    return len(scene.travellers)


def starvation_warning(scene: Scene, hungry: Iterable[Character]) -> str:
    """Give a sentence to add to news of hunger, if it is about to kill someone."""
    rules = scene.house.exhaustion
    spare = {one.name: rules.death - scene.member(one).exhaustion - 1 for one in hungry}
    if not rules.deadly or not 0 < (least := min(spare.values())) <= WARNING_DAYS:
        return ""
    weakest = listing(name for name, levels in spare.items() if levels == least)
    return f" {count(least, 'more hungry day')} will kill {weakest}."


def food_days(scene: Scene, fresh: int = 0) -> int:
    return int((scene.party.rations + fresh) // max(len(scene.travellers), 1))


def warn_if_short(play: Play) -> None:
    """Warn if the food will not last another day. Call it after a full meal."""
    if food_days(play) == 0:
        left = play.party.rations
        few = f"{count(left, 'ration')} will not feed the party for another day."
        play.warn("Food runs short", few if left else "That was the last of the food.")


def hit_points(scene: Scene, who: Character) -> int | None:
    """Give a character's hit points now, or None if their sheet has none. At 0 they are down."""
    now = scene.member(who).hp
    return who.hp if now is None or who.hp is None else min(now, who.hp)


def is_wounded(scene: Scene, who: Character) -> bool:
    """Say whether a character has lost half their hit points."""
    now = hit_points(scene, who)
    return now is not None and who.hp is not None and 2 * now <= who.hp


def heal(scene: Scene, who: Character, amount: int) -> int | None:
    """Add hit points, up to the sheet's, and give the new number. It logs nothing."""
    now = hit_points(scene, who)
    if now is None or who.hp is None:
        return None
    now = min(max(now + amount, 0), who.hp)
    scene.edit_member(who).hp = None if now == who.hp else now
    return now


def wound(scene: Scene, who: Character, amount: int) -> int | None:
    """Take hit points, down to 0, and give the new number. It logs nothing."""
    return heal(scene, who, -amount)


def heal_overnight(play: Play) -> None:
    """Give the wounded the house's share of their hit points, rounded up."""
    healed = [
        f"{one.name} {heal(play, one, ceil(one.hp * play.house.healing / 100))}/{one.hp}"
        for one in play.living
        if play.house.healing and one.hp and hit_points(play, one) != one.hp
    ]
    if healed:
        play.tell(f"Rest heals: {', '.join(healed)}.")
