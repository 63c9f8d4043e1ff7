"""What characters gather: experience and items. The party has items in common, and a purse."""

from collections.abc import Sequence

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.text import find, fold, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character


def experience(scene: Scene, who: Character) -> int:
    """Give a character's experience: their sheet's, and what they have gained in play."""
    return max(who.xp + scene.member(who).xp, 0)


def award_experience(play: Play, characters: Sequence[Character], each: int) -> None:
    for one in characters:
        play.edit_member(one).xp += each
    if characters and each:
        play.tell(f"{each} experience for {listing(one.name for one in characters)}.")


def items_of(scene: Scene, who: Character | None) -> list[str]:
    """List what a character carries or, for nobody, what the party has in common."""
    if who is None:
        return list(scene.party.items)
    member, kept = scene.member(who), list(who.items)
    for item in member.parted_with:
        if item in kept:
            kept.remove(item)
    return [*kept, *member.items]


def add_item(scene: Scene, who: Character | None, item: str) -> None:
    (scene.edit_member(who) if who else scene.party).items.append(item)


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
