"""Hit points, for the characters whose sheets have them."""

from math import ceil

from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character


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
