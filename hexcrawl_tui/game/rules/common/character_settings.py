"""The keys of `set` for a character: `hp.NAME`, `xp.NAME`, `condition.NAME` and `item.NAME`."""

import re
from collections.abc import Callable

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.text import find, fold, one_line, parse_amount, parse_int
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.belongings import experience, remove_item
from hexcrawl_tui.game.rules.common.conditions import (
    EXHAUSTION,
    change_condition,
    level_of,
    shown_conditions,
)
from hexcrawl_tui.game.rules.common.party import heal, hit_points
from hexcrawl_tui.world.specs import Character

MAX_WORDS = 200  # characters, in an item or a condition
_LEVEL = re.compile(r"(.+?)(?: (\d{1,3}))?")


def _set_hp(play: Play, who: Character | None, value: str) -> str:
    """Set hit points. A change, or `full`, stops at 0 and at the sheet's number."""
    results = []
    for one in [who] if who else play.travellers:
        now = hit_points(play, one)
        if now is None or one.hp is None:
            continue
        if fold(value) == "full":
            change = one.hp
        elif value.startswith(("+", "-")):
            change = parse_int(value, "hp", -1_000_000)
        else:
            change = parse_int(value, f"{one.name}'s hp", 0, one.hp) - now
        results.append(f"{'' if who else one.name} {heal(play, one, change)}/{one.hp}".strip())
    if not results:
        whom = f"{who.name} has no" if who else "Nobody has"
        raise Refusal(f"{whom} hit points. Write them on the party sheet, or as hp in [[party]].")
    return f"{value}, making {', '.join(results)}"


def _set_xp(play: Play, who: Character | None, value: str) -> str:
    for one in [who] if who else play.travellers:
        play.edit_member(one).xp = parse_amount(value, "xp", experience(play, one)) - one.xp
    return value if who else f"{value} each"


def _words(value: str, what: str) -> tuple[bool, str]:
    """Read `words`, `+words` or `-words`, as whether to add, and the words."""
    words = one_line(value[1:] if value.startswith(("+", "-")) else value)
    if not 0 < len(words) <= MAX_WORDS:
        raise Refusal(f"{what} takes some words, of up to {MAX_WORDS} characters.")
    return not value.startswith("-"), words


def _set_item(play: Play, who: Character | None, value: str) -> str:
    adds, words = _words(value, "item")
    owner = who.name if who else "The party"
    if adds:
        (play.edit_member(who) if who else play.party).items.append(words)
        play.tell(f"{owner} gains {words}.")
    else:
        play.tell(f"{owner} parts with {remove_item(play, who, words)}.")
    return ""


def _set_conditions(play: Play, who: Character | None, value: str) -> str:
    """Apply a list such as `poisoned, Fatigue 2, -prone`, or `none`. Each logs its own change."""
    for part in value.split(","):
        if fold(part) == "none":
            _clear_conditions(play, who)
        else:
            _set_condition(play, [who] if who else play.travellers, part.strip())
    return ""


def _held_conditions(play: Play, characters: list[Character]) -> list[str]:
    own = (name for one in characters for name in play.member(one).conditions)
    return list(dict.fromkeys((*own, *play.party.conditions)))


def _clear_conditions(play: Play, who: Character | None) -> None:
    characters = [who] if who else play.travellers
    for name in _held_conditions(play, characters):
        if shown_conditions(play, {name: 1}) and not (who and name in play.party.conditions):
            change_condition(play, characters, name, None)


def _set_condition(play: Play, characters: list[Character], part: str) -> None:
    adds, words = _words(part, "condition")
    parts = _LEVEL.fullmatch(words)
    assert parts
    held = _held_conditions(play, characters)
    name = find(parts[1], held) or parts[1]
    if fold(name) == EXHAUSTION:
        raise Refusal("Exhaustion has a key of its own, as in: set exhaustion.NAME=2")
    if not adds:
        if name not in held:
            raise Refusal(f'There is no condition "{name[:80]}" to clear. {suggest(name, held)}')
        change_condition(play, characters, name, -int(parts[2]) if parts[2] else None)
        return
    for one in characters:
        now = level_of(play, one, name)
        change_condition(play, [one], name, (int(parts[2]) if parts[2] else max(now, 1)) - now)


# Each takes a character or, for the whole party, None. It gives the ruling's words for the log,
# or none if it has logged the change itself.
CHARACTER_SETTERS: dict[str, Callable[[Play, Character | None, str], str]] = {
    "hp": _set_hp,
    "xp": _set_xp,
    "condition": _set_conditions,
    "item": _set_item,
}
