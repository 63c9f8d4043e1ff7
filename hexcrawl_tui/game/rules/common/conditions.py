"""Named conditions, of a character or of the whole party. Exhaustion is one that is built in."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import msgpack

from hexcrawl_tui.basics.text import capitalize, find, fold, listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.party import exhaust, recover, slowest_feet
from hexcrawl_tui.world.house import Condition
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character

EXHAUSTION = "exhaustion"
_UNDEFINED = Condition()
_encode = msgpack.Encoder().encode


class PartyFacts(NamedTuple):
    """What the rules of travel ask about the travellers as a whole."""

    words: frozenset[str]  # their conditions and traits
    people: int
    feet: int  # the slowest one's speed


def party_facts(scene: Scene) -> PartyFacts:
    def work_out() -> PartyFacts:
        travellers = scene.travellers
        words = condition_words(scene, travellers).union(*(one.traits for one in travellers))
        return PartyFacts(frozenset(words), len(travellers), slowest_feet(scene))

    return scene.campaign.cached(_encode((scene.party.members, scene.party.recruits)), work_out)


def condition_words(scene: Scene, characters: Iterable[Character]) -> set[str]:
    """Name the conditions that any of these characters has."""
    words: set[str] = set()
    for member in map(scene.member, characters) if scene.party.members else ():
        words.update(map(fold, member.conditions), [EXHAUSTION] if member.exhaustion else [])
    return words


def _definition(scene: Scene, written: str) -> tuple[str, Condition]:
    conditions = scene.house.conditions
    name = written if written in conditions else find(written, conditions) or written
    return name, conditions.get(name, _UNDEFINED)


def level_of(scene: Scene, who: Character, written: str) -> int:
    if fold(written) == EXHAUSTION:
        return scene.member(who).exhaustion
    name, condition = _definition(scene, written)
    return (scene.party if condition.party else scene.member(who)).conditions.get(name, 0)


def change_condition(
    play: Play, characters: Sequence[Character], written: str, amount: int | None
) -> str:
    """Add levels of a condition, or with `None` clear it. Logs the change, and says it briefly."""
    if fold(written) == EXHAUSTION:
        return _change_exhaustion(play, characters, amount)
    name, condition = _definition(play, written)
    changed = {}
    for one in characters[:1] if condition.party else characters:
        before = (play.party if condition.party else play.member(one)).conditions.get(name, 0)
        after = 0 if amount is None else max(before + amount, 0)
        after = min(after, condition.most or after)
        if after != before:
            levels = (play.party if condition.party else play.edit_member(one)).conditions
            changed[one.name] = levels[name] = after
            if not after:
                del levels[name]
    if not changed or not condition.shown:
        return ""
    whom = "the party" if condition.party else listing(changed)
    if not any(changed.values()):
        play.tell(f"Cleared of {name}: {whom}.")
        return f"no {name}"
    if condition.party:
        text = condition_label(name, *changed.values())
    else:
        counted = name in play.house.conditions or max(changed.values()) > 1
        named = (f"{who} {level}" if counted else who for who, level in changed.items())
        text = f"{name}: {', '.join(named)}"
    play.tell(f"The party is marked: {text}." if condition.party else f"{capitalize(text)}.")
    for one in characters:
        if condition.deadly and level_of(play, one, name) >= condition.deadly:
            play.edit_member(one).dead = True
            play.tell(f"{one.name} dies ({name}).", "event")
    return text


def _change_exhaustion(play: Play, characters: Sequence[Character], amount: int | None) -> str:
    if amount is not None and amount > 0:
        for _ in range(min(amount, play.house.exhaustion.death)):
            exhaust(play, [one for one in characters if not play.member(one).dead])
        return f"exhaustion for {listing(one.name for one in characters)}"
    worst = max((play.member(one).exhaustion for one in characters), default=0)
    levels = worst if amount is None else min(-amount, max(worst, 1))
    better = [name for _ in range(levels) for name in recover(play, characters)]
    return f"{listing(dict.fromkeys(better))} recovering" if better else ""


def condition_label(name: str, level: int) -> str:
    return name if level == 1 else f"{name} {level}"


def conditions_text(levels: dict[str, int]) -> str:
    return ", ".join(condition_label(name, level) for name, level in levels.items())


def shown_conditions(scene: Scene, levels: dict[str, int]) -> dict[str, int]:
    """Leave out the conditions that a rule file only counts with."""
    return {name: level for name, level in levels.items() if _definition(scene, name)[1].shown}


def clear_at_dawn(scene: Scene) -> None:
    for name, condition in scene.house.conditions.items():
        if condition.clears == "dawn":
            scene.party.conditions.pop(name, None)
            for member in scene.party.members.values():
                member.conditions.pop(name, None)
