"""The shape of `[creatures.NAME]`, in a campaign and in the shipped bestiary alike."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from hexcrawl_tui.basics.dice import is_dice
from hexcrawl_tui.basics.text import find, join_parts

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
Treasure = Literal["none", "purse", "goods", "remains", "grave", "hoard"]
TREASURES: tuple[str, ...] = get_args(Treasure)
# How `stats` may give a figure itself, which the stat line then does not repeat.
_IN_STATS = {
    "AC": r"\bAC\b",
    "HP": r"\b(?:HP|HD)\b",
    "speed": r"\b(?:speed|MV|move)\b",
    "morale": r"\b(?:morale|ML)\b",
}


class Attack(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """One way of doing harm. It is rolled with a `bonus`, or its target rolls a `save`."""

    name: Annotated[str, Meta(min_length=1)]
    bonus: int | None = None
    save: str = ""  # an ability, such as "Dex"
    dc: int | None = None
    half: bool = False  # A successful save still takes half the damage.
    damage: str = ""  # dice
    type: str = ""
    extra: str = ""  # dice of a second type, dealt as well
    extra_type: str = ""
    range: int | None = None  # in feet, if it is shot or thrown
    effect: str = ""  # such as "prone", or "paralyzed (Con DC 10)"
    uses: str = ""  # such as "recharge 5-6", or "1/day"

    def __post_init__(self) -> None:
        _check_dice(damage=self.damage, extra=self.extra)

    def summary(self, times: int = 1) -> str:
        """Describe the attack in a few words: `2 x Rend +7 (2d8+5)`."""
        words = [f"{times} x {self.name}" if times > 1 else self.name]
        if self.bonus is not None:
            words.append(f"{self.bonus:+}")
        if self.dc is not None:
            words.append(f"{self.save} DC {self.dc}".strip())
        damage = join_parts(self.damage, self.extra, between=" + ")
        if details := join_parts(damage, self.effect, self.uses, between=", "):
            words.append(f"({details})")
        return " ".join(words)


class Creature(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A kind of creature. Every figure is optional, so that it can be from any game."""

    plural: str = ""  # by default, made from the name
    aliases: tuple[str, ...] = ()  # in the singular
    size: str = ""
    type: str = ""
    challenge: str | int | float = ""
    xp: Annotated[int, Meta(ge=0)] | None = None  # for beating it; by default, from its challenge
    ac: int | None = None
    hp: Annotated[int, Meta(ge=1)] | None = None
    hit_dice: str = ""
    initiative: int = 0
    speed: int | dict[str, int] = field(default_factory=dict)  # in feet, on foot or by each means
    scores: tuple[int, int, int, int, int, int] | None = None  # Str, Dex, Con, Int, Wis, Cha
    perception: int | None = None  # passive
    attacks: tuple[Attack, ...] = ()
    multiattack: tuple[str, ...] = ()  # the attacks of one round, by name, if it makes several
    traits: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    resistant: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    stats: str = ""  # free text, shown after the figures
    habitats: tuple[str, ...] = ()  # basic terrains, "river" and "settlement"
    number: str = "1"  # dice: how many appear
    morale: Annotated[int, Meta(ge=2, le=12)] | None = None  # It gives up if 2d6 rolls over this.
    treasure: Treasure = "none"

    def __post_init__(self) -> None:
        _check_dice(hit_dice=self.hit_dice, number=self.number)
        for name in self.multiattack:
            if not find(name, (attack.name for attack in self.attacks)):
                raise ValueError(f'multiattack names "{name}", which is not among its attacks')

    def stat_line(self) -> str:
        """Give what a fight needs on one line, with the attacks of a usual round first."""
        figures = {
            "AC": self.ac,
            "HP": self.hp or self.hit_dice,
            "speed": self._speeds(),
            "morale": self.morale,
        }
        known = [
            f"{label} {value}"
            for label, value in figures.items()
            if value not in (None, "") and not re.search(_IN_STATS[label], self.stats, re.I)
        ]
        are_told = all(one.damage and _stats_give(one.damage, self.stats) for one in self.attacks)
        attacks = "" if are_told else self._attack_line()
        return join_parts(", ".join(known), attacks, self.stats, between="; ")

    def details(self) -> str:
        """Give what the stat line leaves out: challenge, traits, and what harms it."""
        parts = {
            "Challenge ": str(self.challenge),
            "": ", ".join(self.traits),
            "Vulnerable: ": ", ".join(self.vulnerable),
            "Resists: ": ", ".join(self.resistant),
            "Immune: ": ", ".join(self.immune),
        }
        return " ".join(f"{label}{text}." for label, text in parts.items() if text)

    def _speeds(self) -> str:
        speeds = {"walk": self.speed} if isinstance(self.speed, int) else self.speed
        return "/".join(
            str(feet) if means == "walk" else f"{means} {feet}" for means, feet in speeds.items()
        )

    def _attack_line(self) -> str:
        usual: list[str] = []
        others: list[str] = []
        for attack in self.attacks:
            if times := sum(1 for name in self.multiattack if find(name, [attack.name])):
                usual.append(attack.summary(times))
            else:
                others.append(attack.summary())
        return join_parts(" and ".join(usual), *others, between=" or ")


def _stats_give(dice: str, stats: str) -> bool:
    return dice.removeprefix("1") in stats.replace(" ", "")


def _check_dice(**written: str) -> None:
    for key, text in written.items():
        if text and not is_dice(text):
            raise ValueError(f'{key} takes dice, such as "2d6+1", not "{text[:80]}"')
