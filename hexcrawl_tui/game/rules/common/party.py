"""Checks, exhaustion, death, and those who are left behind."""

from collections.abc import Iterable

from hexcrawl_tui.basics.text import count, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import D20, DISADVANTAGE, Throw
from hexcrawl_tui.world.house import Exhaustion
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character, Mount

PERIL = 3  # hungry days from death, at which the warnings begin


def d20(
    rules: Exhaustion, level: int, bonus: int, dc: int | None, edge: int, save: bool, blind: bool
) -> Throw:
    """A check or a save by someone with `level` exhaustion."""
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
    """A character's check. Constitution is a save."""
    level, save = scene.member(who).exhaustion, skill == "constitution"
    return d20(scene.house.exhaustion, level, who.bonus(skill), dc, edge, save, blind)


def check_rank(throw: Throw) -> tuple[float, float]:
    """Sorts checks by their odds, and then by their average."""
    return throw.chance or 0, throw.modifier + {1: 3.3, 2: -3.3}.get(throw.edge or 0, 0)


def skill_name(skill: str) -> str:
    return skill.replace("_", " ").title()


def mount_of(scene: Scene, rider: Character) -> Mount | None:
    if rider.mount and scene.member(rider).mount_exhaustion < scene.house.exhaustion.death:
        return rider.mount
    return None


def feet(scene: Scene, who: Character) -> int:
    """A traveller's speed, or their mount's, after exhaustion."""
    rules, condition, mount = scene.house.exhaustion, scene.member(who), mount_of(scene, who)
    speed, level = (
        (mount.speed, condition.mount_exhaustion) if mount else (who.speed, condition.exhaustion)
    )
    if rules.rules == "5.2.1":
        return int(max(speed - rules.feet * level, 0))
    return 0 if level >= rules.no_speed else speed // 2 if level >= rules.half_speed else speed


def exhaust(play: Play, characters: Iterable[Character]) -> None:
    """A level each."""
    characters = list(characters)
    for one in characters:
        play.edit_member(one).exhaustion += 1
    levels = [f"{one.name} {play.member(one).exhaustion}" for one in characters]
    if levels:
        play.tell(f"Exhaustion rises: {', '.join(levels)}.", "warning")
    for one in characters:
        if (
            play.house.exhaustion.deadly
            and play.member(one).exhaustion >= play.house.exhaustion.death
        ):
            play.edit_member(one).dead = True
            play.tell(f"{one.name} dies of exhaustion.", "event")


def recover(play: Play, characters: Iterable[Character], resting: bool = True) -> list[str]:
    """A level less for each, and for their mounts. Gives the names of those who are the better."""
    vital = ((name, one) for name, one in play.house.supplies.items() if one.exhausts)
    short = any(play.supply(name) < one.need(len(play.travellers)) for name, one in vital)
    if resting and short and not play.in_settlement:  # or thirst would never pass one level
        return []
    better = []
    for one in characters:
        condition = play.member(one)
        if condition.exhaustion:
            condition.exhaustion -= 1
            better.append(one.name)
        if condition.mount_exhaustion and (mount := mount_of(play, one)):
            condition.mount_exhaustion -= 1
            better.append(mount.name)
    if better:
        play.tell(f"One level of exhaustion less for {listing(better)}.")
    return better


def leave_behind(play: Play, characters: list[Character]) -> None:
    """They wait here with their share of the rations, rounded down."""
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
    """They come back with their rations, and to their old roles if nobody has taken them."""
    taken = {play.role(one) for one in play.travellers}
    for one in characters:
        member = play.edit_member(one)
        play.party.rations += member.rations
        member.left_at, member.left_astray, member.rations = None, None, 0
        if play.role(one) in taken:
            member.role = "none"
    if characters:
        play.tell(f"Back with the party: {listing(one.name for one in characters)}.", "event")


def daily_rations(scene: Scene) -> int:
    """What the party eats in a day out of its packs."""
    if scene.has_trait("provider") or not scene.house.eats:
        return 0
    return len(scene.travellers)


def starvation_warning(scene: Scene, hungry: Iterable[Character]) -> str:
    """A sentence to add to news of hunger, if it is about to kill: a journey goes on at a key."""
    rules = scene.house.exhaustion
    spare = {one.name: rules.death - scene.member(one).exhaustion - 1 for one in hungry}
    if not rules.deadly or not 0 < (least := min(spare.values())) <= PERIL:
        return ""
    weakest = listing(name for name, levels in spare.items() if levels == least)
    return f" {count(least, 'more hungry day')} will kill {weakest}."


def food_days(scene: Scene, fresh: int = 0) -> int:
    return int((scene.party.rations + fresh) // max(len(scene.travellers), 1))


def warn_if_short(play: Play) -> None:
    """To be called after a full meal, so that a journey stops once as the food runs out."""
    if food_days(play) == 0:
        left = play.party.rations
        few = f"{count(left, 'ration')} will not feed the party for another day."
        play.warn("Food runs short", few if left else "That was the last of the food.")
