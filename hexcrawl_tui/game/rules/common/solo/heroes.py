"""A solo player's character, rolled or their own."""

from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.world.specs import Character, Pronouns

PRONOUNS: tuple[Pronouns, ...] = ("she", "he", "they")
# Each can find the way and feed one mouth, since there is nobody else to do it.
_TRAVELLER = Character(
    "Nobody", role="guide", survival=4, constitution=2, traits=("ranger", "cook")
)
CALLINGS = {
    "ranger": replace(
        _TRAVELLER, survival=5, perception=4, stealth=4, investigation=1, animal_handling=4,
        skills={"athletics": 2}, hp=28, ac=15, attack="Longbow +6 1d8+4",
    ),
    "sellsword": replace(
        _TRAVELLER, constitution=4, perception=2, investigation=1, animal_handling=1,
        skills={"athletics": 5, "persuasion": 2}, hp=36, ac=17, attack="Longsword +6 1d10+4",
    ),
    "envoy": replace(
        _TRAVELLER, perception=3, investigation=3, history=3, stealth=1, animal_handling=2,
        skills={"persuasion": 6, "athletics": 1}, hp=26, ac=15, attack="Rapier +5 1d8+3",
    ),
    "burglar": replace(
        _TRAVELLER, stealth=6, perception=3, investigation=4,
        skills={"athletics": 3, "persuasion": 2}, hp=24, ac=15, attack="Long knife +6 2d6+3",
    ),
    "scholar": replace(
        _TRAVELLER, investigation=6, history=6, perception=3, animal_handling=2,
        skills={"persuasion": 3}, hp=24, ac=14, attack="Crossbow +5 1d8+3",
    ),
}  # fmt: skip


class Wishes(NamedTuple):
    """What a player has said of their character. The rest is rolled."""

    name: str = ""
    pronouns: Pronouns | None = None
    calling: str = ""


def make_hero(tables: Library, seed: int, wishes: Wishes) -> Character:
    stream = Stream(seed, "hero")
    name = Roller(tables, stream).expand("[given name] [family name]")
    sheet = CALLINGS[wishes.calling or stream.choice(list(CALLINGS))]
    pronouns = wishes.pronouns or stream.choice(PRONOUNS)
    return replace(sheet, name=wishes.name or name, pronouns=pronouns)
