"""A character's attack, read from the words on their sheet."""

import re
from typing import NamedTuple

from hexcrawl_tui.basics.dice import is_dice
from hexcrawl_tui.basics.errors import Refusal

_DICE = r"\d*d\d+(?:\s*[+-]\s*\d*d?\d+)*"
_BONUS = r"[+-]\s?\d{1,3}\b"
_DAMAGE = re.compile(rf"(?<!\w){_DICE}(?!\w)", re.IGNORECASE)
_FLAT_DAMAGE = re.compile(r"(?<=[\s(])(?<![+-] )\d+(?=\)?$)")


class Weapon(NamedTuple):
    name: str
    bonus: int | None  # to hit. Some games have no such roll.
    damage: str  # dice

    def improved(self, gain: int) -> str:
        """Write the attack with a gain to hit and, if it has dice, to its damage."""
        to_hit = "" if self.bonus is None else f" {self.bonus + gain:+}"
        dice, plus, flat = self.damage.rpartition("+")
        if not (plus and flat.isdecimal()):
            dice, flat = self.damage, "0"
        damage = f"{dice}+{int(flat) + gain}" if "d" in dice.lower() else self.damage
        return f"{self.name}{to_hit} {damage}"


def parse_weapon(written: str) -> Weapon:
    """Read an attack such as `Sword +5 1d8+3`, `Bow +4 to hit (1d6 + 2)` or just `d6`."""
    text = written.replace("−", "-").replace("–", "-").strip()
    damage = _DAMAGE.search(text) or _FLAT_DAMAGE.search(text)
    if damage is None or not is_dice(damage[0]) or re.search(r"\d", text[damage.end() :]):
        raise ValueError(
            f'attack takes a name, a bonus and then damage, as in "Sword +5 1d8+3", '
            f'not "{written[:80]}"'
        )
    name, bonus = text[: damage.start()], None
    if bonuses := list(re.finditer(_BONUS, name)):  # An earlier one is in a name: "Sword +1".
        name, bonus = name[: bonuses[-1].start()], int(bonuses[-1][0].replace(" ", ""))
    return Weapon(name.strip(" ,:;(") or "Attack", bonus, damage[0].replace(" ", ""))


def typed_weapon(typed: str) -> Weapon:
    """Read an attack that was typed, and refuse one that is none."""
    try:
        return parse_weapon(typed)
    except ValueError as error:
        raise Refusal(f"An {error}.") from None
