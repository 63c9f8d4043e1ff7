"""What characters gather: experience and items. The party has items in common, and a purse."""

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.text import find, fold, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character

_BY_CHALLENGE = {  # from the System Reference Document
    "0": 10, "1/8": 25, "0.125": 25, "1/4": 50, "0.25": 50, "1/2": 100, "0.5": 100, "1": 200,
    "2": 450, "3": 700, "4": 1100, "5": 1800, "6": 2300, "7": 2900, "8": 3900, "9": 5000,
    "10": 5900, "11": 7200, "12": 8400, "13": 10_000, "14": 11_500, "15": 13_000, "16": 15_000,
    "17": 18_000, "18": 20_000, "19": 22_000, "20": 25_000, "21": 33_000, "22": 41_000,
    "23": 50_000, "24": 62_000, "25": 75_000, "26": 90_000, "27": 105_000, "28": 120_000,
    "29": 135_000, "30": 155_000,
}  # fmt: skip
_FOR_EACH_HIT_POINT = 5


def experience(scene: Scene, who: Character) -> int:
    """Give a character's experience: their sheet's, and what they have gained in play."""
    return max(who.xp + scene.member(who).xp, 0)


def experience_for(creature: Creature) -> int:
    """Give the experience for beating a creature: its own, or by its challenge or hit points."""
    if creature.xp is not None:
        return creature.xp
    return _BY_CHALLENGE.get(str(creature.challenge), (creature.hp or 0) * _FOR_EACH_HIT_POINT)


def award(play: Play, each: int) -> None:
    """Give each traveller experience, if the app keeps their numbers."""
    travellers = play.travellers
    if each and play.house.experience and any(one.hp for one in travellers):
        for one in travellers:
            play.edit_member(one).xp += each
        play.tell(f"{each} experience for {listing(one.name for one in travellers)}.")


def items_of(scene: Scene, who: Character | None) -> list[str]:
    """List what a character carries or, for nobody, what the party has in common."""
    if who is None:
        return list(scene.party.items)
    member, kept = scene.member(who), list(who.items)
    for item in member.parted_with:
        if item in kept:
            kept.remove(item)
    return [*kept, *member.items]


def remove_item(scene: Scene, who: Character | None, words: str) -> str:
    """Take away the item that has this name, or the only one with these words in it."""
    items = items_of(scene, who)
    alike = list(dict.fromkeys(one for one in items if fold(words) in fold(one)))
    if (item := find(words, items)) is None:
        if len(alike) > 1:
            raise Refusal(f'"{words[:80]}" could be {listing(alike)}. Say more of it.')
        if not alike:
            owner = who.name if who else "The party"
            raise Refusal(f'{owner} has no "{words[:80]}". {suggest(words, items)}')
        item = alike[0]
    if who and item not in scene.member(who).items:
        scene.edit_member(who).parted_with.append(item)
    else:
        (scene.edit_member(who) if who else scene.party).items.remove(item)
    return item


def set_purse(play: Play, coin: int | None) -> None:
    """Put so much in the purse. With `None` the party keeps no purse."""
    if play.party.coin is None and coin is not None and play.house.prices:
        play.tell("The party now keeps a purse, and pays for its supplies.")
    play.party.coin = coin
