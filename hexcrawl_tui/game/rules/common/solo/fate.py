"""What becomes of a solo character who falls, and of one who has earned a level."""

from msgspec.structs import replace

from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import AGAIN, Step, skipped
from hexcrawl_tui.game.engine.prompts import D20, Card, Throw
from hexcrawl_tui.game.rules.common.party import heal, hit_points, skill_name, wound
from hexcrawl_tui.game.rules.common.solo.approaches import privations, solo_rules
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character

SCARRED = "scarred"  # the condition that counts a character's falls
LIFE_DC, DC_PER_SCAR = 5, 4
WEARING_LEVEL = 6
LEVEL_EXPERIENCE = 300  # for the second level. The third takes twice as much again, and so on.
LEVEL_HIT_POINTS, LEVEL_BONUS = 5, 2


def wear_down(play: Play) -> None:
    """At dawn, take a hit point for each level of a want that has gone far, and cannot kill."""
    for who in play.travellers:
        wants = privations(play, who)
        if not play.house.exhaustion.deadly:
            wants["exhaustion"] = play.member(who).exhaustion
        name = max(wants, key=wants.__getitem__, default="")
        if who.hp and (level := wants.get(name, 0)) >= WEARING_LEVEL:
            left = wound(play, who, level)
            play.warn("Failing", f"{who.name} is failing ({name} {level}), and has {left} hp.")


def tend_the_fallen(play: Play, beaten: bool = False) -> None:
    """Roll for the life of each who is at 0 hit points. A `beaten` party loses half its gold."""
    for who in [one for one in play.travellers if hit_points(play, one) == 0]:
        member = play.edit_member(who)
        scars = member.conditions.get(SCARRED, 0)
        throw = Throw(D20[0], who.constitution, LIFE_DC + DC_PER_SCAR * scars)
        lives = play.roll("life", f"{who.name}, to live", throw).passed
        text = play.roller("fate", hero=who.name).roll("solo lives" if lives else "solo dies").text
        if lives:
            member.conditions[SCARRED] = scars + 1
            heal(play, who, max((who.hp or 0) // 4, 1))
            odds = replace(throw, dc=LIFE_DC + DC_PER_SCAR * (scars + 1)).chance
            text += f" The chance of living through another fall is {odds:.0%}."
        member.dead = not lives
        play.tell(text, "event")
    if beaten and play.party.coin and play.travellers:
        play.party.coin -= (lost := play.party.coin - play.party.coin // 2)
        play.tell(f"{lost} gold is gone from the purse.")


def _growing(scene: Scene) -> list[Character]:
    """List those who have earned a level in play, and have yet to take it."""

    def is_due(who: Character) -> bool:
        member = scene.member(who)
        return 2 * member.xp >= LEVEL_EXPERIENCE * member.level * (member.level + 1)

    return list(filter(is_due, scene.travellers))


def _grow(play: Play) -> Outcome | None:
    who = _growing(play)[0]
    member = play.edit_member(who)
    skills = dict.fromkeys(one.skill for one in solo_rules().approaches.values() if one.skill)
    options = {one: f"{skill_name(one)} {who.bonus(one):+}" for one in skills}
    text = play.roller("growth", hero=who.name).roll("solo grows").text
    gains = f"{count(LEVEL_HIT_POINTS, 'more hit point')}, +1 to hit and to damage"
    card = Card(f"Level {member.level + 1}", text, (f"{gains}, and +{LEVEL_BONUS} to a skill.",))
    skill = play.show_card(card, "skill", options, min(skills, key=who.bonus))
    member.level += 1
    for name, gain in (("hp", LEVEL_HIT_POINTS), ("attack", 1), (skill, LEVEL_BONUS)):
        member.growth[name] = member.growth.get(name, 0) + gain
    news = f"Level {member.level}: {skill_name(skill)} is now {who.bonus(skill) + LEVEL_BONUS:+}."
    play.narrate(f"{text} {news}")
    return AGAIN if _growing(play) else skipped("")


def _may_grow(play: Play) -> bool:
    return play.campaign.solo and play.is_asked("skill") and bool(_growing(play))


GROWTH = Step("growth", "A new level", _grow, when=_may_grow, listed=False)
